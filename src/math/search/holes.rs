//! Bounds for rows with missing cells.
//!
//! Fill the holes of a row x with any values f, to get a whole row x̂. Its distance over the
//! cells that it has is then ‖x̂ − w‖² − Σ (fⱼ − wⱼ)², summed over the holes. The sketches bound
//! the first term from below, and the second is short enough to compute.

use bytemuck::{cast, cast_slice, cast_slice_mut};
use wide::{f32x4, i32x4};

use super::boxes::Boxes;
use super::groups::LANES;
use super::sketch::Points;
use crate::math::floats::Floats;

/// Each round moves the fillings nearer to the frame's axes, which tightens the bounds.
const FILLING_ROUNDS: usize = 3;

/// A missing cell, and the value that stands in for it in the sketch.
#[derive(Clone, Copy)]
pub struct Hole {
    pub column: u32,
    filling: f32,
}

/// Sets the missing cells of a `row` to zero, and appends them to `holes`.
pub fn empty(row: &mut [f32x4], holes: &mut Vec<Hole>) {
    for (first, four) in (0..).step_by(4).zip(row) {
        let mut missing = four.is_nan().to_bitmask();
        *four &= four.simd_eq(*four);
        while missing != 0 {
            holes.push(Hole { column: first + missing.trailing_zeros(), filling: 0.0 });
            missing &= missing - 1;
        }
    }
}

/// Fills the empty `holes` of a `row` that lies this far `along` the axes, whose `entries` are
/// given column by column.
#[inline(never)]
pub fn fill(row: &mut [f32x4], along: &[f64], entries: &Floats, holes: &mut [Hole]) {
    let (row, mut place) = (cast_slice_mut::<_, f32>(row), vec![f32x4::ZERO; entries.row(0).len()]);
    cast_slice_mut(&mut place)
        .iter_mut()
        .zip(along)
        .for_each(|(to, from): (&mut f32, _)| *to = *from as f32);
    for _ in 0..FILLING_ROUNDS {
        for hole in &mut *holes {
            let (cell, entries) =
                (&mut row[hole.column as usize], entries.row(hole.column as usize));
            let products = entries.iter().zip(&place).map(|(entry, place)| *entry * *place);
            let [a, b, c, d] = products.fold(f32x4::ZERO, |sum, product| sum + product).to_array();
            hole.filling = (a + c) + (b + d);
            let change = hole.filling - std::mem::replace(cell, hole.filling);
            entries.iter().zip(&mut place).for_each(|(entry, place)| *place += *entry * change);
        }
    }
}

/// Σ (fⱼ − wⱼ)² for a prototype with these `cells`.
#[inline(never)]
pub fn over_holes(holes: &[Hole], cells: &[f32x4]) -> f32 {
    let gap = |hole: &Hole| cast_slice::<_, f32>(cells)[hole.column as usize] - hole.filling;
    holes.iter().map(gap).map(|gap| gap * gap).sum()
}

/// The prototypes' own cells, laid out like their groups and [`Boxes`].
#[derive(Default)]
pub struct Columns {
    cols: usize,
    /// Per group and column: the members' cells.
    cells: Vec<[f32x4; 4]>,
    /// Per four boxes and column: each box's lowest and highest cell.
    ranges: Vec<[f32x4; 2]>,
    /// The most that a residual can be long: per group for its members, and per four for its boxes.
    pub member_residuals: Vec<[f32x4; 4]>,
    pub box_residuals: Vec<f32x4>,
}

impl Columns {
    pub fn new(prototypes: &Points, boxes: &Boxes) -> Self {
        let cells_of = |unit: &u32| prototypes.cells(*unit as usize);
        let residual = |unit: &u32| prototypes.longest_residual(*unit as usize);
        let cols = 4 * prototypes.cells(0).len();
        let mut columns = Self { cols, ..Self::default() };
        for members in boxes.order.chunks(LANES) {
            let mut residuals = [0.0; LANES];
            residuals.iter_mut().zip(members).for_each(|(to, unit)| *to = residual(unit));
            columns.member_residuals.push(cast(residuals));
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
            let mut residuals = [0.0; 4];
            for (lane, run) in four.iter().enumerate() {
                residuals[lane] = boxes.order[run.clone()].iter().map(residual).fold(0.0, f32::max);
                for cells in boxes.order[run.clone()].iter().map(cells_of) {
                    for ([low, high], cell) in extremes.iter_mut().zip(cells) {
                        (low[lane], high[lane]) =
                            (low[lane].fast_min(*cell), high[lane].fast_max(*cell));
                    }
                }
            }
            columns.box_residuals.push(cast(residuals));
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

/// Lower bounds on the first term, from the `sketched` squared distances and their `error` in
/// ticks. They are lowered by more than `f32` can get wrong in either term.
#[inline(always)]
pub fn whole_squares(sketched: i32x4, error: f32, holes: usize) -> f32x4 {
    let shrink = f32x4::splat(1.0 - (holes + 16) as f32 * f32::EPSILON);
    let whole =
        (sketched.round_float().sqrt() * shrink - f32x4::splat(error)).fast_max(f32x4::ZERO);
    whole * whole
}
