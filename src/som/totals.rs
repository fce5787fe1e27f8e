//! The units' totals in `f32`, laid out so that many weighted sums of them are quick.

use wide::{f64x2, i32x4};

use super::blend::Terms;
use super::tally::{FixedPoint, Tally};
use super::{Assignment, panels};
use crate::math::floats::Strip;
use crate::math::lanes::{floater, widen};
use crate::math::{Matrix, zoom};

/// The units' totals as `f32`, kept from one epoch to the next. A unit's line holds its sums in
/// ticks, its squares, and then its row count: one per column if cells are missing. Only units
/// with rows have a valid line.
pub(super) struct Totals {
    fixed: FixedPoint,
    /// Each column's tick.
    ticks: Vec<f64>,
    /// Panel after panel, each for every unit.
    strips: Vec<Strip>,
    /// The strips in a panel, and in a line.
    panel: usize,
    pub width: usize,
    /// The [`Tally::turnover`] of the last update.
    turnover: Vec<u32>,
    /// What the squares are multiplied by, to fit an `f32`.
    square_scale: f64,
}

impl Totals {
    pub fn new(fixed: FixedPoint) -> Self {
        let ticks = fixed.scale.iter().map(|scale| 1.0 / scale).collect();
        let (strips, turnover) = (vec![], vec![]);
        Self { fixed, ticks, strips, panel: 0, width: 0, turnover, square_scale: 1.0 }
    }

    /// The length of a line, without its padding.
    pub fn cells(&self) -> usize {
        self.ticks.len() + 1 + if self.fixed.has_missing { self.ticks.len() } else { 1 }
    }

    /// Per unit, Σ‖x − centre‖² over the rows that it wins.
    pub fn squares(&self, prototypes: &Matrix, tally: &Tally, assignment: &Assignment) -> Vec<f64> {
        let cols = self.ticks.len();
        let shift = |(unit, prototype)| {
            let totals = |column| {
                let cell: usize = unit * cols + column;
                (
                    tally.sums[cell] as f64,
                    f64::from(tally.hits()[unit] - tally.missing.get(cell).unwrap_or(&0)),
                )
            };
            -shift_of_squares(prototype, &self.fixed, totals)
        };
        let mut squares: Vec<f64> = prototypes.iter().enumerate().map(shift).collect();
        for (&unit, distance) in assignment.best.iter().zip(&assignment.squared_distance) {
            squares[unit as usize] += distance;
        }
        squares
    }

    /// Catches up with the training's `tally`, laid out for [`panels`] or for [`Terms::blend`].
    #[inline(never)]
    pub fn update(&mut self, tally: &Tally, squares: &[f64], in_panels: bool) {
        let (units, cols) = (tally.hits().len(), self.ticks.len());
        let panel = if in_panels { panels::STRIPS } else { 1 };
        let write_sums = if in_panels { write_sums::<{ panels::STRIPS }> } else { write_sums::<1> };
        let is_new = std::mem::replace(&mut self.panel, panel) != panel;
        if is_new {
            self.width = self.cells().div_ceil(8 * panel) * panel;
            self.strips = vec![Strip::default(); units * self.width];
        }
        self.square_scale = zoom(squares) * 1e18;
        // The end of a line, from the first panel that holds more than sums.
        let (whole, odd) = (cols / (8 * panel) * panel, cols % (8 * panel));
        let mut end = vec![Strip::default(); self.width - whole];
        for (unit, &hits) in tally.hits().iter().enumerate().filter(|(_, hits)| **hits > 0) {
            let cells = unit * cols..(unit + 1) * cols;
            if is_new || self.turnover[unit] != tally.turnover[unit] {
                write_sums(&mut self.strips[unit * panel..], &tally.sums[cells.clone()], units);
            } else if squares.is_empty() {
                continue;
            }
            let line: &mut [f32] = bytemuck::cast_slice_mut(&mut end);
            let sums = &tally.sums[cells.end - odd..cells.end];
            line.iter_mut().zip(sums).for_each(|(cell, sum)| *cell = *sum as f32);
            line[odd] = squares.get(unit).map_or(0.0, |squares| squares * self.square_scale) as f32;
            line[odd + 1] = hits as f32;
            let (missing, rest) = tally.missing.get(cells).unwrap_or_default().as_chunks::<4>();
            let (counts, last) = line[odd + 1..].split_at_mut(4 * missing.len());
            for (counts, missing) in counts.as_chunks_mut().0.iter_mut().zip(missing) {
                let present = i32x4::splat(hits as i32) - bytemuck::cast::<_, i32x4>(*missing);
                *counts = present.round_float().to_array();
            }
            last.iter_mut().zip(rest).for_each(|(count, missing)| *count = (hits - missing) as f32);
            for (at, strip) in (whole..).zip(&end) {
                self.strips[(at / panel * units + unit) * panel + at % panel] = *strip;
            }
        }
        self.turnover = tally.turnover.clone();
    }

    /// The weighted sum of the units' lines, for each lane of a patch's `terms`.
    pub fn blend(&self, terms: &[Terms; 4], lines: &mut [Strip]) {
        if self.panel > 1 {
            return panels::blend(terms, &self.strips, lines);
        }
        let width = self.width;
        for (index, strips) in self.strips.chunks_exact(self.strips.len() / width).enumerate() {
            for (square, terms) in terms.iter().enumerate() {
                let lines = &mut lines[4 * square * width + index..];
                terms.blend(strips, lines, width);
            }
        }
    }

    /// The weighted sum of squared distances from the rows of a blended `line` to `prototype`.
    pub fn cost(&self, line: &[f32], prototype: &[f64]) -> f64 {
        let (squares, counts) = (f64::from(line[prototype.len()]), &line[prototype.len() + 1..]);
        let count = |column| counts[if self.fixed.has_missing { column } else { 0 }].into();
        let shift =
            shift_of_squares(prototype, &self.fixed, |column| (line[column].into(), count(column)));
        (squares / self.square_scale + shift).max(0.0)
    }

    /// Writes the mean of a blended `line` to `cells`. A cell without weight stays as it is in
    /// `prototype`.
    #[inline(never)]
    pub fn write_mean(&self, line: &[f32], prototype: &[f64], cells: &mut [f64]) {
        let (cols, has_missing) = (cells.len(), self.fixed.has_missing);
        let counts = &line[cols + 1..];
        if !has_missing && counts[0] == 0.0 {
            return cells.copy_from_slice(prototype);
        }
        let columns = [&self.ticks[..], &self.fixed.centre[..]];
        let (pairs, rest) = cells.as_chunks_mut::<2>();
        let (ticks, centres, sums) = (
            &columns[0].as_chunks().0[..pairs.len()],
            &columns[1].as_chunks().0[..pairs.len()],
            &line.as_chunks().0[..pairs.len()],
        );
        if has_missing {
            for (at, (counts, before)) in
                counts.as_chunks().0.iter().zip(prototype.as_chunks().0).enumerate()
            {
                let (counts, before) = (widen(*counts), f64x2::from_array(*before));
                let mean = mean(sums[at], 1.0 / counts, ticks[at], centres[at]);
                pairs[at] = counts.simd_gt(f64x2::ZERO).select(mean, before).to_array();
            }
        } else {
            let share = f64x2::splat(1.0 / f64::from(counts[0]));
            for at in 0..pairs.len() {
                pairs[at] = mean(sums[at], share, ticks[at], centres[at]).to_array();
            }
        }
        if let [cell] = rest {
            let (last, count) = (cols - 1, counts[if has_missing { cols - 1 } else { 0 }]);
            let mean = f64::from(line[last]) / f64::from(count) * columns[0][last];
            *cell = if count > 0.0 { columns[1][last] + mean } else { prototype[last] };
        }
    }
}

/// Writes the whole panels of a unit's `sums`, `units` apart.
#[inline(never)]
fn write_sums<const STRIPS: usize>(strips: &mut [Strip], sums: &[i64], units: usize) {
    let (float, panels, mut at) = (floater(), strips.as_chunks_mut::<STRIPS>().0, 0);
    for sums in sums.as_chunks().0.as_chunks().0.as_chunks::<2>().0.as_chunks::<STRIPS>().0 {
        for (strip, [left, right]) in panels[at].iter_mut().zip(sums) {
            *strip = [float(left), float(right)];
        }
        at += units;
    }
}

/// Two cells of a mean: a `share` of their `sums`, taken from ticks back to the data's units.
#[inline(always)]
fn mean(sums: [f32; 2], share: f64x2, ticks: [f64; 2], centres: [f64; 2]) -> f64x2 {
    f64x2::from_array(centres) + widen(sums) * share * f64x2::from_array(ticks)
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
