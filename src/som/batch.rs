//! The adaptation step (§3.2, step 3), and the cost that it lowers (§2).
//!
//! wᵢ = Σₖ K(i, u*(xₖ))·xₖ / Σₖ K(i, u*(xₖ)). Rows with the same best unit share a weight, so
//! both sums run over the units' totals instead of the rows.

use wide::f32x4;

use super::neighbourhood::Neighbourhood;
use super::tally::{FixedPoint, Tally};
use super::{Assignment, Map};
use crate::math::Matrix;
use crate::math::task::Pace;

/// −ln of the precision of an `f32`. Weights under exp(−this)/N of a unit's largest are
/// dropped: all N rows together could not move its sums by one rounding.
const PRECISION: f64 = 16.6;

/// Eight columns of a unit's totals.
type Strip = [f32x4; 2];

/// The units' totals as `f32`. A unit's line holds its sums in ticks, its squares, and then its
/// row count: one per column if cells are missing.
struct Totals<'a> {
    fixed: &'a FixedPoint,
    /// Strip after strip, each for every unit.
    strips: Vec<Strip>,
    units: usize,
}

/// The moved prototypes, and Σₖ Σᵢ K(i, u*(xₖ))·‖xₖ − wᵢ‖² of the unmoved ones if the
/// `assignment` is given.
pub(super) async fn adapt(
    map: &Map,
    tally: &Tally,
    fixed: &FixedPoint,
    neighbourhood: &mut Neighbourhood<'_>,
    assignment: Option<&Assignment>,
) -> (Matrix, f64) {
    let squares = assignment.map(|assignment| squares(map, tally, fixed, assignment));
    let square_scale = squares.as_deref().map_or(1.0, |squares| crate::math::zoom(squares) * 1e18);
    let totals = Totals::new(tally, fixed, |unit| {
        squares.as_ref().map_or(0.0, |all| all[unit] * square_scale)
    });
    let cut = (libm::log(tally.hits.iter().sum::<u32>().into()) + PRECISION) as f32;
    let gaps = neighbourhood.gaps(&tally.hits);

    let (mut moved, mut cost, mut pace) = (map.prototypes.clone(), 0.0, Pace::default());
    let mut weights = Default::default();
    let mut lines: [Vec<Strip>; 4] =
        std::array::from_fn(|_| vec![Strip::default(); totals.strips.len() / totals.units]);
    for patch in neighbourhood.patches() {
        let gap = patch.as_flattened().iter().flatten().fold(0.0, |gap, &unit| gaps[unit].max(gap));
        let offsets =
            neighbourhood.weigh(&patch, gap, cut, |unit| tally.hits[unit] > 0, &mut weights);
        for ((square, weights), offsets) in patch.iter().zip(&weights).zip(offsets) {
            totals.blend(weights, &mut lines);
            for ((unit, line), offset) in square.iter().zip(&lines).zip(offsets.to_array()) {
                let Some(unit) = *unit else { continue };
                let line = bytemuck::cast_slice(line);
                if squares.is_some() {
                    let weighted = f64::from(line[fixed.centre.len()]) / square_scale
                        + shift_of_squares(map.prototypes.row(unit), fixed, |column| {
                            totals.read(line, column)
                        });
                    cost += libm::exp(-f64::from(offset)) * weighted.max(0.0);
                }
                totals.write_mean(line, moved.row_mut(unit));
            }
            pace.spend(
                (weights.len() + 16) * 16 * lines[0].len() + 32 * neighbourhood.window_size(),
            )
            .await;
        }
    }
    (moved, cost)
}

/// Per unit, Σ‖x − centre‖² over the rows that it wins.
fn squares(map: &Map, tally: &Tally, fixed: &FixedPoint, assignment: &Assignment) -> Vec<f64> {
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
    let mut squares: Vec<f64> = map.prototypes.iter().enumerate().map(shift).collect();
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
    fn new(tally: &Tally, fixed: &'a FixedPoint, squares: impl Fn(usize) -> f64) -> Self {
        let (units, cols) = (tally.hits.len(), fixed.centre.len());
        let width = (cols + 1 + if fixed.has_missing { cols } else { 1 }).next_multiple_of(8);
        let mut strips = vec![Strip::default(); units * width / 8];
        let mut line = Vec::with_capacity(width);
        for (unit, &hits) in tally.hits.iter().enumerate().filter(|(_, hits)| **hits > 0) {
            let cells = unit * cols..(unit + 1) * cols;
            line.clear();
            line.extend(tally.sums[cells.clone()].iter().map(|&sum| sum as f32));
            line.push(squares(unit) as f32);
            match tally.missing.get(cells) {
                Some(missing) => line.extend(missing.iter().map(|missing| (hits - missing) as f32)),
                None => line.push(hits as f32),
            }
            line.resize(width, 0.0);
            for (strips, cells) in strips.chunks_exact_mut(units).zip(line.as_chunks::<8>().0) {
                strips[unit] = bytemuck::cast(*cells);
            }
        }
        Self { fixed, strips, units }
    }

    /// The weighted sum of the units' lines, for each of four lanes of weights.
    fn blend(&self, weights: &[(u32, f32x4)], lines: &mut [Vec<Strip>; 4]) {
        for (index, strips) in self.strips.chunks_exact(self.units).enumerate() {
            let mut sums = [Strip::default(); 4];
            for (unit, weights) in weights {
                let [left, right] = strips[*unit as usize];
                for (sum, weight) in sums.iter_mut().zip(weights.as_array()) {
                    sum[0] += left * f32x4::splat(*weight);
                    sum[1] += right * f32x4::splat(*weight);
                }
            }
            lines.iter_mut().zip(sums).for_each(|(line, sum)| line[index] = sum);
        }
    }

    /// A column's sum and count in a `line`.
    fn read(&self, line: &[f32], column: usize) -> (f64, f64) {
        let count = self.fixed.centre.len() + 1 + if self.fixed.has_missing { column } else { 0 };
        (line[column].into(), line[count].into())
    }

    /// Moves `prototype` to the mean of a blended `line`. A cell without weight stays put.
    fn write_mean(&self, line: &[f32], prototype: &mut [f64]) {
        for (column, cell) in prototype.iter_mut().enumerate() {
            let (sum, count) = self.read(line, column);
            if count > 0.0 {
                *cell = self.fixed.centre[column] + sum / (count * self.fixed.scale[column]);
            }
        }
    }
}
