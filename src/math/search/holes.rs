//! Bounds for rows with missing cells.
//!
//! Fill the holes of a row x with any values f, to get a whole row x̂. Its distance over the
//! cells that it has is then ‖x̂ − w‖² − Σ (fⱼ − wⱼ)², summed over the holes. The sketches bound
//! the first term from below, and the second is short enough to compute.

use bytemuck::cast;
use wide::{f32x4, i32x4};

use super::boxes::Boxes;
use super::groups::LANES;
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

/// The prototypes' own cells, laid out like their groups and [`Boxes`].
#[derive(Default)]
pub struct Columns {
    cols: usize,
    /// Per group and column: the members' cells.
    cells: Vec<[f32x4; 4]>,
    /// Per four boxes and column: each box's lowest and highest cell.
    ranges: Vec<[f32x4; 2]>,
}

impl Columns {
    pub fn new(prototypes: &Points, boxes: &Boxes) -> Self {
        let cells_of = |unit: &u32| prototypes.cells(*unit as usize);
        let cols = 4 * prototypes.cells(0).len();
        let mut columns = Self { cols, ..Self::default() };
        for members in boxes.order.chunks(LANES) {
            let members: [_; LANES] =
                std::array::from_fn(|lane| cells_of(&members[lane.min(members.len() - 1)]));
            for (quad, _) in members[0].iter().enumerate() {
                let turned = |at: usize| {
                    f32x4::transpose(std::array::from_fn(|lane| members[at + lane][quad]))
                };
                let [a, b, c, d] = [turned(0), turned(4), turned(8), turned(12)];
                columns
                    .cells
                    .extend((0..4).map(|column| [a[column], b[column], c[column], d[column]]));
            }
        }
        let mut extremes = vec![[[f32x4::ZERO; 4]; 2]; cols / 4];
        for four in &boxes.fours {
            extremes.fill([[f32x4::splat(f32::MAX); 4], [f32x4::splat(f32::MIN); 4]]);
            for (lane, run) in four.iter().enumerate() {
                for cells in boxes.order[run.clone()].iter().map(cells_of) {
                    for ([low, high], cell) in extremes.iter_mut().zip(cells) {
                        (low[lane], high[lane]) =
                            (low[lane].fast_min(*cell), high[lane].fast_max(*cell));
                    }
                }
            }
            for &[low, high] in &extremes {
                let turned = f32x4::transpose(low).into_iter().zip(f32x4::transpose(high));
                columns.ranges.extend(turned.map(|(low, high)| [low, high]));
            }
        }
        columns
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

    /// That sum for the member of `group` with this `bit`.
    #[inline(never)]
    pub fn to_member(&self, holes: &[Hole], (group, bit): (u32, u32)) -> f32 {
        let sums: [f32; LANES] = cast(self.to_members(holes, group as usize));
        sums[bit.trailing_zeros() as usize % LANES]
    }

    /// The most that this sum can be in each of a `four` of boxes.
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
