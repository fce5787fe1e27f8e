//! Where a table's columns lie, and how far they reach.

use super::Matrix;
use super::task::{pause, pieces};

/// The rows that the centre is taken from.
const CENTRE_SAMPLE: usize = 15;

/// What one pass over a table tells about each column.
#[derive(Clone, Debug)]
pub struct Summary {
    /// The mean of the cells that are present; 0 where none is.
    pub mean: Vec<f64>,
    /// A typical value, which outliers do not move: the median of a few evenly spaced rows.
    pub centre: Vec<f64>,
    /// The largest distance of a cell from the centre.
    pub reach: Vec<f64>,
    /// Whether any cell is missing.
    pub has_missing: bool,
}

impl Summary {
    /// Summarises `data`.
    pub async fn of(data: &Matrix) -> Self {
        let cols = data.cols();
        let centre: Vec<f64> = (0..cols).map(|column| typical(data, column)).collect();
        let (mut sums, mut counts, mut reach) = (vec![0.0; cols], vec![0.0; cols], vec![0.0; cols]);
        for piece in pieces(data.rows(), 4 * cols) {
            piece.for_each(|row| add(data.row(row), &centre, &mut sums, &mut counts, &mut reach));
            pause().await;
        }
        let mean = (0..cols).map(|j| centre[j] + sums[j] / counts[j].max(1.0)).collect();
        let has_missing = counts.iter().any(|&count| count < data.rows() as f64);
        Self { mean, centre, reach, has_missing }
    }

    /// The power of two that brings the widest column's reach to about 1.
    pub fn zoom(&self) -> f64 {
        zoom(&self.reach)
    }
}

fn add(row: &[f64], centre: &[f64], sums: &mut [f64], counts: &mut [f64], reach: &mut [f64]) {
    let totals = sums.iter_mut().zip(counts).zip(reach);
    for ((value, centre), ((sum, count), reach)) in row.iter().zip(centre).zip(totals) {
        let offset = value - centre;
        *sum += if offset.is_nan() { 0.0 } else { offset };
        *count += if offset.is_nan() { 0.0 } else { 1.0 };
        *reach = if offset.abs() > *reach { offset.abs() } else { *reach };
    }
}

fn typical(data: &Matrix, column: usize) -> f64 {
    let cells = |step| {
        (0..data.rows()).step_by(step).map(|row| data.row(row)[column]).filter(|x| !x.is_nan())
    };
    let mut sample: Vec<f64> = cells(data.rows().div_ceil(CENTRE_SAMPLE).max(1)).collect();
    sample.sort_unstable_by(f64::total_cmp);
    sample.get(sample.len() / 2).copied().or_else(|| cells(1).next()).unwrap_or(0.0)
}

/// The power of two that brings the largest of `values` into ½…1 in size; 1 if all are zero.
///
/// Multiplying by it rounds nothing, and keeps squares from overflowing or vanishing.
pub fn zoom(values: &[f64]) -> f64 {
    let largest = values.iter().fold(0.0, |most, x| if x.abs() > most { x.abs() } else { most });
    libm::scalbn(1.0, (-libm::frexp(largest).1).clamp(-900, 900))
}
