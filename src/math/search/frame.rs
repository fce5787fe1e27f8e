//! The coordinates that the search works in, fitted to a sample of the rows.
//!
//! Any origin, any scale and any orthonormal axes give the same winners. The fit only decides
//! how much can be skipped.

use std::ops::Range;

use crate::math::axes::MOST_SOLVED_COLUMNS;
use crate::math::floats::{Floats, RUN};
use crate::math::products::subtract;
use crate::math::task::pause;
use crate::math::{Axes, Matrix, Summary, ranked};

/// Sketches lie in a ball of this radius, so that their differences fit an `i16` and their
/// squared distances an `i32`.
pub const RADIUS: f64 = 16_000.0;

/// The sample has up to this many rows and, if it keeps 128 rows, this many cells.
const SAMPLE_ROWS: usize = 4096;
const SAMPLE_CELLS: usize = 1 << 18;
/// Up to this many columns, a sketch would be no shorter than the row.
const FEW_COLUMNS: usize = 8;
/// From this many columns on, a row costs more to read than its sketch to compare.
const MANY_COLUMNS: usize = 96;
/// The most axes in a short sketch. With the residual they make sixteen coordinates.
const MOST_AXES: usize = 15;

/// An origin, a unit of length (the tick), and the axes that most rows lie along.
pub struct Frame {
    pub origin: Vec<f64>,
    /// Ticks per unit of the data.
    pub scale: f64,
    /// Orthonormal rows; `None` where the columns themselves serve.
    pub axes: Option<Floats>,
    /// The axes' entries, column by column.
    pub entries: Floats,
}

impl Frame {
    pub async fn fit(data: &Matrix, rows: Range<usize>) -> Self {
        let wanted =
            (SAMPLE_CELLS / data.cols().max(1)).clamp(128, SAMPLE_ROWS).min(rows.len() / 4 + 64);
        let step = rows.len().div_ceil(wanted).max(1);
        let mut sample = data.select(&Vec::from_iter(rows.step_by(step)));
        let mut summary = Summary::of(&sample).await;
        let usual = usual_rows(&sample, &summary);
        if usual.len() < sample.rows() {
            sample = sample.select(&usual);
            summary = Summary::of(&sample).await;
        }
        let lengths = lengths(&sample, &summary.mean, summary.zoom());
        let longest = lengths.iter().fold(0.0, |longest, length| length.max(longest));
        let scale = RADIUS / 1.5 * summary.zoom() / if longest > 0.0 { longest } else { 1.0 };

        let mut axes = None;
        if data.cols() > FEW_COLUMNS && longest.is_normal() {
            let count =
                if data.cols() <= MOST_SOLVED_COLUMNS { data.cols() } else { MOST_AXES + 1 };
            let found = Axes::with_spares(&sample, &summary, count, 0).await;
            let total =
                lengths.iter().map(|length| length * length).sum::<f64>() / lengths.len() as f64;
            let share = |deviation: &f64| {
                (deviation * summary.zoom()) * (deviation * summary.zoom()) / total
            };
            let shares: Vec<f64> = found.deviations.iter().map(share).collect();
            axes = axes_to_keep(&shares, data.cols())
                .map(|count| found.vectors.select(&Vec::from_iter(0..count)));
            pause().await;
        }
        let entries = Floats::of(&axes.as_ref().map(Matrix::transposed).unwrap_or_default());
        Self { origin: summary.mean, scale, axes: axes.as_ref().map(Floats::of), entries }
    }

    /// The numbers in a sketch.
    pub fn coordinates(&self) -> usize {
        self.axes.as_ref().map_or(self.origin.len(), |axes| axes.rows() + 1)
    }

    /// Whether the axes are so few for the columns that distances are better measured by
    /// [`Residuals`](super::residual::Residuals).
    pub fn has_few_axes(&self) -> bool {
        self.axes.as_ref().is_some_and(|axes| axes.rows() <= MOST_AXES)
            && self.origin.len() >= MANY_COLUMNS
    }

    /// The most by which `f32` moves a point in splitting it into coordinates and a residual, as
    /// a share of its distance from the origin. `docs/search.md` adds up the terms.
    pub fn blur(&self) -> f32 {
        let (axes, cols) =
            (self.axes.as_ref().map_or(0, Floats::rows) as f32, self.origin.len() as f32);
        let coordinate = ((cols / 4.0).min(RUN as f32) + 9.0) / 2.0;
        ((2.0 * axes).sqrt() * coordinate + axes + cols / 32.0 + 8.0) * f32::EPSILON
    }

    /// The most by which two sketches can be farther apart than their points: for each, its blur
    /// and half a tick in each coordinate, and a quarter for all other arithmetic.
    pub fn rounding_error(&self) -> f32 {
        (self.coordinates() as f32).sqrt() + 2.0 * RADIUS as f32 * self.blur() + 0.25
    }
}

/// How many axes are worth a sketch, given their `shares` of the variance: those before the last
/// threefold drop if they hold 80%. Without such a drop, a wide table gets all that fit if they
/// hold half, and on average four times as much as each axis left out. Sketches come in fours,
/// so a narrow table's count is rounded up to fill them.
/// Failing both, all axes are kept if they are known,
/// which puts the variance in the leading coordinates, where the boxes are.
fn axes_to_keep(shares: &[f64], cols: usize) -> Option<usize> {
    let held = |count: usize| shares[..count].iter().sum::<f64>();
    let is_drop = |&count: &usize| shares[count - 1] > 3.0 * shares[count].max(1e-6);
    let drop = (1..=MOST_AXES.min(cols - 3)).rfind(is_drop).filter(|&count| held(count) >= 0.8);
    let stands_out = |&count: &usize| {
        let (kept, left) = (held(count), 1.0 - held(count));
        kept >= 0.5 && kept * (cols - count) as f64 >= 4.0 * left * count as f64
    };
    let all_that_fit = (cols > MOST_AXES + 5).then_some(MOST_AXES).filter(stands_out);
    let rotation = (shares.len() == cols).then_some(cols - 1);
    let filled = |count| if cols < MANY_COLUMNS { count | 3 } else { count };
    drop.map(filled).filter(|&count| count < cols).or(all_that_fit).or(rotation)
}

/// The rows that are at most twice as far from the centre as 98% of them.
fn usual_rows(sample: &Matrix, summary: &Summary) -> Vec<usize> {
    let lengths = lengths(sample, &summary.centre, summary.zoom());
    let usual = ranked(&mut lengths.clone(), lengths.len() * 49 / 50).filter(|&usual| usual > 0.0);
    let inside = |&row: &usize| usual.is_none_or(|usual| lengths[row] <= 2.0 * usual);
    (0..sample.rows()).filter(inside).collect()
}

/// Each row's zoomed distance from `centre`.
fn lengths(rows: &Matrix, centre: &[f64], zoom: f64) -> Vec<f64> {
    let mut gaps = centre.to_vec();
    let length = |row: &[f64]| {
        let mut square = subtract(&mut gaps, row, centre, zoom);
        if square.is_nan() {
            square = gaps.iter().map(|gap| if gap.is_nan() { 0.0 } else { gap * gap }).sum();
        }
        square.sqrt()
    };
    rows.iter().map(length).collect()
}
