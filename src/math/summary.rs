//! Where a table's columns lie, and how far they reach.

use wide::{f64x2, f64x8};

use super::lanes::held;
use super::task::{pause, pieces};
use super::{Matrix, ranked};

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
        let mut totals = vec![[f64x2::ZERO; 3]; cols.div_ceil(2)];
        for piece in pieces(data.rows(), 4 * cols) {
            add(data.cells_of(piece), &centre, &mut totals);
            pause().await;
        }
        let column = |total: usize| {
            (0..cols).map(|j| totals[j / 2][total].to_array()[j % 2]).collect::<Vec<_>>()
        };
        let (sums, counts, reach) = (column(0), column(1), column(2));
        let mean = (0..cols).map(|j| centre[j] + sums[j] / counts[j].max(1.0)).collect();
        let has_missing = counts.iter().any(|&count| count < data.rows() as f64);
        Self { mean, centre, reach, has_missing }
    }

    /// The power of two that brings the widest column's reach to about 1.
    pub fn zoom(&self) -> f64 {
        zoom(&self.reach)
    }
}

/// Adds whole rows of `cells` to the sum, count and reach of each pair of columns.
#[inline(never)]
fn add(cells: &[f64], centre: &[f64], totals: &mut [[f64x2; 3]]) {
    let one = held(f64x2::ONE);
    let add = |[sum, count, reach]: &mut [f64x2; 3], offset: f64x2| {
        let present = offset.simd_eq(offset);
        *sum += offset & present;
        *count += one & present;
        *reach = reach.fast_max(offset.abs() & present);
    };
    let (centres, last_centre) = centre.as_chunks::<2>();
    for (pairs, last) in cells.chunks_exact(centre.len().max(1)).map(<[f64]>::as_chunks::<2>) {
        for ((pair, centre), totals) in pairs.iter().zip(centres).zip(&mut *totals) {
            add(totals, f64x2::from_array(*pair) - f64x2::from_array(*centre));
        }
        if let ([x], [centre]) = (last, last_centre) {
            add(&mut totals[pairs.len()], f64x2::splat(x - centre));
        }
    }
}

fn typical(data: &Matrix, column: usize) -> f64 {
    let cells = |step| {
        (0..data.rows()).step_by(step).map(|row| data.row(row)[column]).filter(|x| !x.is_nan())
    };
    let mut sample: Vec<f64> = cells(data.rows().div_ceil(CENTRE_SAMPLE).max(1)).collect();
    let middle = sample.len() / 2;
    ranked(&mut sample, middle).or_else(|| cells(1).next()).unwrap_or(0.0)
}

/// The power of two that brings the largest of `values` into ½…1 in size; 1 if all are zero.
///
/// Multiplying by it rounds nothing, and keeps squares from overflowing or vanishing.
pub fn zoom(values: &[f64]) -> f64 {
    libm::scalbn(1.0, (-libm::frexp(largest(values)).1).clamp(-900, 900))
}

/// The largest size among the `values` that are not NaN, or 0.
pub fn largest(values: &[f64]) -> f64 {
    let larger = |most: f64, x: &f64| if x.abs() > most { x.abs() } else { most };
    let (eights, rest) = values.as_chunks::<8>();
    let mut lanes = f64x8::ZERO;
    for size in eights.iter().map(|eight| f64x8::from_array(*eight).abs()) {
        lanes = lanes.fast_max(size & size.simd_eq(size));
    }
    lanes.as_array().iter().chain(rest).fold(0.0, larger)
}
