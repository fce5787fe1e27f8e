//! Bounds for rows with missing cells.
//!
//! Fill the holes of a row x with any values f, to get a whole row x̂. Its distance over the
//! cells that it has is then ‖x̂ − w‖² − Σ (fⱼ − wⱼ)², summed over the holes. The sketches bound
//! the first term from below, and the second is short enough to compute.

use bytemuck::cast;
use wide::{f32x4, i32x4};

use super::groups::{Groups, LANES};
use super::sketch::Points;
use crate::math::Matrix;
use crate::math::products::dot;

/// Each round moves the fillings nearer to the frame's axes, which tightens the bounds.
const FILLING_ROUNDS: usize = 3;

/// A missing cell, and the value that stands in for it in the sketch.
#[derive(Clone, Copy)]
pub struct Hole {
    column: u32,
    filling: f32,
}

/// Fills the missing cells of a centred `row`, and appends them to `holes`.
pub fn fill(row: &mut [f64], axes: Option<&Matrix>, holes: &mut Vec<Hole>) {
    if !dot(row, row).is_nan() {
        return;
    }
    let first = holes.len();
    for (column, cell) in (0..).zip(row.iter_mut()).filter(|(_, cell)| cell.is_nan()) {
        *cell = 0.0;
        holes.push(Hole { column, filling: 0.0 });
    }
    let Some(axes) = axes else { return };
    let mut along: Vec<f64> = axes.iter().map(|axis| dot(axis, row)).collect();
    for _ in 0..FILLING_ROUNDS {
        for hole in &mut holes[first..] {
            let column = hole.column as usize;
            let entries = || axes.iter().map(|axis| axis[column]);
            hole.filling =
                entries().zip(&along).map(|(entry, along)| entry * along).sum::<f64>() as f32;
            let change = f64::from(hole.filling) - row[column];
            entries().zip(&mut along).for_each(|(entry, along)| *along += entry * change);
            row[column] = hole.filling.into();
        }
    }
}

/// The prototypes' own cells, laid out like their [`Groups`].
#[derive(Default)]
pub struct Columns {
    cols: usize,
    /// Per group and column: the members' cells.
    cells: Vec<[f32x4; 4]>,
    /// Per four groups and column: each group's lowest and highest cell.
    ranges: Vec<[f32x4; 2]>,
}

impl Columns {
    pub fn new(prototypes: &Points, groups: &Groups) -> Self {
        let (cols, count) = (4 * prototypes.cells(0).len(), groups.members.len());
        let mut cells = vec![[f32x4::ZERO; 4]; count * cols];
        let mut ranges = vec![[f32x4::ZERO; 2]; count.div_ceil(4) * cols];
        for group in 0..count {
            let member =
                |lane| groups.member(group, lane).or(groups.member(group, 0)).unwrap_or_default();
            let members: [_; LANES] =
                std::array::from_fn(|lane| prototypes.cells(member(lane) as usize));
            for quad in 0..cols / 4 {
                let quads: [f32x4; LANES] = std::array::from_fn(|lane| members[lane][quad]);
                let low = quads.into_iter().fold(quads[0], f32x4::fast_min).to_array();
                let high = quads.into_iter().fold(quads[0], f32x4::fast_max).to_array();
                let turned = cast::<_, [[f32x4; 4]; 4]>(quads).map(f32x4::transpose);
                for i in 0..4 {
                    cells[group * cols + 4 * quad + i] =
                        [turned[0][i], turned[1][i], turned[2][i], turned[3][i]];
                    let range: &mut [[f32; 4]; 2] =
                        bytemuck::cast_mut(&mut ranges[group / 4 * cols + 4 * quad + i]);
                    (range[0][group % 4], range[1][group % 4]) = (low[i], high[i]);
                }
            }
        }
        Self { cols, cells, ranges }
    }

    /// Σ (fⱼ − wⱼ)² for the members of `group`.
    #[inline(always)]
    pub fn to_members(&self, holes: &[Hole], group: usize) -> [f32x4; 4] {
        let (cells, mut sums) = (&self.cells[group * self.cols..], [f32x4::ZERO; 4]);
        for hole in holes {
            for (sum, cell) in sums.iter_mut().zip(&cells[hole.column as usize]) {
                let gap = *cell - f32x4::splat(hole.filling);
                *sum += gap * gap;
            }
        }
        sums
    }

    /// The most that this sum can be in each of `four` groups.
    #[inline(always)]
    pub fn to_boxes(&self, holes: &[Hole], four: usize) -> f32x4 {
        holes.iter().fold(f32x4::ZERO, |sum, hole| {
            let ([low, high], filling) =
                (self.ranges[four * self.cols + hole.column as usize], f32x4::splat(hole.filling));
            let gap = (filling - low).fast_max(high - filling);
            sum + gap * gap
        })
    }
}

/// Lower bounds on squared distances over the present cells, from the `sketched` squared
/// distances, their `error` in ticks, and the sums over the `holes`.
///
/// The bounds are the bits of floats. As integers, those compare with a positive float's bits
/// as the floats do. The first term is shrunk by more than `f32` can get wrong in either.
#[inline(always)]
pub fn bounds(sketched: i32x4, error: f32, over_holes: f32x4, holes: usize) -> i32x4 {
    let shrink = f32x4::splat(1.0 - (holes + 16) as f32 * f32::EPSILON);
    let whole =
        (sketched.round_float().sqrt() * shrink - f32x4::splat(error)).fast_max(f32x4::ZERO);
    cast(whole * whole - over_holes)
}
