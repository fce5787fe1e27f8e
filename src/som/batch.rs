//! The adaptation step (§3.2, step 3), and the cost that it lowers (§2).
//!
//! wᵢ = Σₖ K(i, u*(xₖ))·xₖ / Σₖ K(i, u*(xₖ)). Rows with the same best unit share a weight, so
//! both sums run over the units' totals instead of the rows.

use serde::{Deserialize, Serialize};
use wide::f32x4;

use super::messages::{Adaptation, raw};
use super::neighbourhood::{Neighbourhood, PRECISION};
use super::tally::{FixedPoint, Tally};
use super::{Assignment, Lattice};
use crate::math::task::Pace;
use crate::math::{Matrix, zoom};

/// Eight columns of a unit's totals.
type Strip = [f32x4; 2];

/// The units' totals as `f32`. A unit's line holds its sums in ticks, its squares, and then its
/// row count: one per column if cells are missing.
struct Totals<'a> {
    fixed: &'a FixedPoint,
    /// Strip after strip, each for every unit.
    strips: Vec<Strip>,
    units: usize,
    /// What the squares are multiplied by, to fit an `f32`.
    square_scale: f64,
    /// Each column's tick.
    ticks: Vec<f64>,
}

/// Every `of`th patch of the lattice, from the `index`th on.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Part {
    pub index: usize,
    pub of: usize,
}

/// Where the units of a [`Part`] go.
#[derive(Serialize, Deserialize)]
pub(super) struct Moves {
    #[serde(with = "raw")]
    units: Vec<u32>,
    #[serde(with = "raw")]
    prototypes: Vec<f64>,
    /// Σₖ K(i, u*(xₖ))·‖xₖ − wᵢ‖² of each unit i before its move, if the cost is wanted.
    #[serde(with = "raw")]
    costs: Vec<f64>,
}

impl Moves {
    /// The successors of all `prototypes`, and their costs summed in the order of the units.
    pub fn join(parts: &[Self], prototypes: &Matrix) -> (Matrix, f64) {
        let (mut rows, mut costs) =
            (vec![&[][..]; prototypes.rows()], vec![0.0; prototypes.rows()]);
        for part in parts {
            let units = || part.units.iter().map(|&unit| unit as usize);
            units()
                .zip(part.prototypes.chunks(prototypes.cols()))
                .for_each(|(unit, row)| rows[unit] = row);
            units().zip(&part.costs).for_each(|(unit, cost)| costs[unit] = *cost);
        }
        (Matrix::new(prototypes.cols(), rows.concat()), costs.iter().sum())
    }
}

/// Moves a `part` of the `prototypes`.
pub(super) async fn adapt(
    lattice: &Lattice,
    prototypes: &Matrix,
    fixed: &FixedPoint,
    Adaptation { tally, relaxation, radius, squares }: &Adaptation,
    part: Part,
) -> Moves {
    let totals = Totals::new(tally, fixed, squares);
    let mut neighbourhood = Neighbourhood::new(lattice, *relaxation, &tally.link_counts, *radius);
    // A unit's total weight is at least its own hits, or 1. What the busiest unit would add
    // beyond the cut is less than one rounding of that.
    let busiest = tally.hits.iter().fold(1, |most, &hits| hits.max(most)) as f32;
    let cut = |unit: usize| PRECISION + libm::logf(busiest / tally.hits[unit].max(1) as f32);
    let gaps = neighbourhood.paths.gaps(&tally.hits);

    let cells = Vec::with_capacity(prototypes.values().len() / part.of);
    let mut moves = Moves { units: vec![], prototypes: cells, costs: vec![] };
    let (mut weights, mut pace) = (Default::default(), Pace::default());
    let mut lines = vec![Strip::default(); 4 * totals.width()];
    for patch in neighbourhood.paths.patches().skip(part.index).step_by(part.of) {
        let offsets = neighbourhood.weigh(
            &patch,
            |unit| (gaps[unit], cut(unit)),
            |unit| tally.hits[unit] > 0,
            &mut weights,
        );
        for ((square, weights), offsets) in patch.iter().zip(&weights).zip(offsets) {
            totals.blend(weights, &mut lines);
            for ((unit, line), offset) in
                square.iter().zip(lines.chunks(totals.width())).zip(offsets.to_array())
            {
                let Some(unit) = *unit else { continue };
                let (line, prototype) = (bytemuck::cast_slice(line), prototypes.row(unit));
                moves.units.push(unit as u32);
                totals.append_mean(line, prototype, &mut moves.prototypes);
                if !squares.is_empty() {
                    moves.costs.push(libm::exp(-f64::from(offset)) * totals.cost(line, prototype));
                }
            }
        }
        let blended: usize = weights.iter().map(|weights| weights.len() + 16).sum();
        pace.spend(blended * 16 * totals.width() + 128 * neighbourhood.window_size()).await;
    }
    moves
}

/// Per unit, Σ‖x − centre‖² over the rows that it wins.
pub(super) fn squares(
    prototypes: &Matrix,
    tally: &Tally,
    fixed: &FixedPoint,
    assignment: &Assignment,
) -> Vec<f64> {
    let cols = fixed.centre.len();
    let shift = |(unit, prototype)| {
        let totals = |column| {
            let cell: usize = unit * cols + column;
            (
                tally.sums[cell] as f64,
                f64::from(tally.hits[unit] - tally.missing.get(cell).unwrap_or(&0)),
            )
        };
        -shift_of_squares(prototype, fixed, totals)
    };
    let mut squares: Vec<f64> = prototypes.iter().enumerate().map(shift).collect();
    for (&unit, distance) in assignment.best.iter().zip(&assignment.squared_distance) {
        squares[unit as usize] += distance;
    }
    squares
}

/// Σ‖x − w‖² − Σ‖x − centre‖² for rows with these `totals`: each column's sum and count.
fn shift_of_squares(
    prototype: &[f64],
    fixed: &FixedPoint,
    totals: impl Fn(usize) -> (f64, f64),
) -> f64 {
    let term = |(column, w): (usize, &f64)| {
        let ((sum, count), w) = (totals(column), w - fixed.centre[column]);
        w * (count * w - 2.0 * sum / fixed.scale[column])
    };
    prototype.iter().enumerate().map(term).sum()
}

impl<'a> Totals<'a> {
    #[inline(never)]
    fn new(tally: &Tally, fixed: &'a FixedPoint, squares: &[f64]) -> Self {
        let square_scale = zoom(squares) * 1e18;
        let (units, cols) = (tally.hits.len(), fixed.centre.len());
        let width = (cols + 1 + if fixed.has_missing { cols } else { 1 }).next_multiple_of(8);
        let mut strips = vec![Strip::default(); units * width / 8];
        let mut line = Vec::with_capacity(width);
        for (unit, &hits) in tally.hits.iter().enumerate().filter(|(_, hits)| **hits > 0) {
            let cells = unit * cols..(unit + 1) * cols;
            line.clear();
            line.extend(tally.sums[cells.clone()].iter().map(|&sum| sum as f32));
            line.push(squares.get(unit).map_or(0.0, |squares| squares * square_scale) as f32);
            match tally.missing.get(cells) {
                Some(missing) => line.extend(missing.iter().map(|missing| (hits - missing) as f32)),
                None => line.push(hits as f32),
            }
            line.resize(width, 0.0);
            for (strips, cells) in strips.chunks_exact_mut(units).zip(line.as_chunks::<8>().0) {
                strips[unit] = bytemuck::cast(*cells);
            }
        }
        let ticks = fixed.scale.iter().map(|scale| 1.0 / scale).collect();
        Self { fixed, strips, units, square_scale, ticks }
    }

    /// The strips in a line.
    fn width(&self) -> usize {
        self.strips.len() / self.units
    }

    /// The weighted sum of the units' lines, for each of four lanes of weights.
    fn blend(&self, weights: &[(u32, f32x4)], lines: &mut [Strip]) {
        let width = self.width();
        for (index, strips) in self.strips.chunks_exact(self.units).enumerate() {
            let sums = blend_strip(weights, strips);
            (0..4).for_each(|lane| lines[lane * width + index] = sums[lane]);
        }
    }

    /// The weighted sum of squared distances from the rows of a blended `line` to `prototype`.
    fn cost(&self, line: &[f32], prototype: &[f64]) -> f64 {
        let (squares, counts) = (f64::from(line[prototype.len()]), &line[prototype.len() + 1..]);
        let count = |column| counts[if self.fixed.has_missing { column } else { 0 }].into();
        let shift =
            shift_of_squares(prototype, self.fixed, |column| (line[column].into(), count(column)));
        (squares / self.square_scale + shift).max(0.0)
    }

    /// Appends the mean of a blended `line` to `cells`. A cell without weight stays as it is in
    /// `prototype`.
    #[inline(never)]
    fn append_mean(&self, line: &[f32], prototype: &[f64], cells: &mut Vec<f64>) {
        let counts = &line[prototype.len() + 1..];
        let columns = line.iter().zip(&self.fixed.centre).zip(&self.ticks);
        let mean = |((sum, centre), tick): ((&f32, &f64), &f64), share: f64| {
            centre + f64::from(*sum) * share * tick
        };
        if self.fixed.has_missing {
            cells.extend(columns.zip(counts).zip(prototype).map(|((column, &count), &before)| {
                if count > 0.0 { mean(column, 1.0 / f64::from(count)) } else { before }
            }));
        } else if counts[0] > 0.0 {
            let share = 1.0 / f64::from(counts[0]);
            cells.extend(columns.map(|column| mean(column, share)));
        } else {
            cells.extend_from_slice(prototype);
        }
    }
}

/// One strip of [`Totals::blend`]. In a function of its own, V8 keeps the sums in registers.
#[inline(never)]
fn blend_strip(weights: &[(u32, f32x4)], strips: &[Strip]) -> [Strip; 4] {
    let mut sums = [Strip::default(); 4];
    for (unit, weights) in weights {
        let [left, right] = strips[*unit as usize];
        for (sum, weight) in sums.iter_mut().zip(weights.as_array()) {
            sum[0] += left * f32x4::splat(*weight);
            sum[1] += right * f32x4::splat(*weight);
        }
    }
    sums
}
