//! A dense table of numbers.

use serde::{Deserialize, Serialize};

use super::dot;
use crate::validity::distance::squared;

/// Rows of equal length, stored one after another. NaN marks a missing cell.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Matrix {
    cols: usize,
    values: Vec<f64>,
}

impl Matrix {
    /// Cuts `values` into rows of `cols` cells.
    ///
    /// # Panics
    /// If the values do not fill whole rows.
    pub fn new(cols: usize, values: Vec<f64>) -> Self {
        assert!(values.len().is_multiple_of(cols), "the values must fill whole rows");
        Self { cols, values }
    }

    /// A matrix of zeros.
    pub fn zeros(rows: usize, cols: usize) -> Self {
        Self::new(cols, vec![0.0; rows * cols])
    }

    /// Copies rows that all have the length of the first.
    pub fn from_rows<Row: AsRef<[f64]>>(rows: &[Row]) -> Self {
        let cols = rows.first().map_or(0, |row| row.as_ref().len());
        Self::new(cols, rows.iter().flat_map(|row| row.as_ref().iter().copied()).collect())
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.values.len().checked_div(self.cols).unwrap_or(0)
    }

    /// The number of columns.
    #[inline(always)]
    pub fn cols(&self) -> usize {
        self.cols
    }

    /// One row.
    #[inline(always)]
    pub fn row(&self, index: usize) -> &[f64] {
        &self.values[index * self.cols..index * self.cols + self.cols]
    }

    /// One row, to change.
    #[inline(always)]
    pub fn row_mut(&mut self, index: usize) -> &mut [f64] {
        &mut self.values[index * self.cols..index * self.cols + self.cols]
    }

    /// The rows in order.
    pub fn iter(&self) -> std::slice::ChunksExact<'_, f64> {
        self.values.chunks_exact(self.cols.max(1))
    }

    /// The rows in order, to change.
    pub fn iter_mut(&mut self) -> std::slice::ChunksExactMut<'_, f64> {
        self.values.chunks_exact_mut(self.cols.max(1))
    }

    /// All cells, row after row.
    pub fn values(&self) -> &[f64] {
        &self.values
    }

    /// All cells, to change.
    pub fn values_mut(&mut self) -> &mut [f64] {
        &mut self.values
    }

    /// The cells of some consecutive rows.
    pub fn cells_of(&self, rows: std::ops::Range<usize>) -> &[f64] {
        &self.values[rows.start * self.cols..rows.end * self.cols]
    }

    /// A copy of the rows at `indices`, in that order.
    pub fn select(&self, indices: &[usize]) -> Self {
        let mut values = Vec::with_capacity(indices.len() * self.cols);
        indices.iter().for_each(|&index| values.extend_from_slice(self.row(index)));
        Self::new(self.cols, values)
    }

    /// The matrix with its columns as rows.
    pub fn transposed(&self) -> Self {
        let mut values = Vec::with_capacity(self.values.len());
        (0..self.cols).for_each(|column| values.extend(self.iter().map(|row| row[column])));
        Self::new(self.rows(), values)
    }

    /// Whether any cell is missing.
    pub fn has_missing(&self) -> bool {
        // A sum of squares is NaN only if a cell is.
        self.values.chunks(1024).any(|values| dot(values, values).is_nan())
    }

    /// Each column's mean over the cells that are present; 0 where none is.
    pub fn column_means(&self) -> Vec<f64> {
        let mut sums = vec![0.0; self.cols];
        let mut counts = vec![0.0_f64; self.cols];
        for row in self.iter() {
            for ((sum, count), value) in sums.iter_mut().zip(&mut counts).zip(row) {
                *sum += if value.is_nan() { 0.0 } else { *value };
                *count += if value.is_nan() { 0.0 } else { 1.0 };
            }
        }
        sums.iter().zip(counts).map(|(sum, count)| sum / count.max(1.0)).collect()
    }

    /// The matrix with each missing cell replaced by its column's entry in `fill`.
    pub fn filled(mut self, fill: &[f64]) -> Self {
        for row in self.iter_mut() {
            for (value, fill) in row.iter_mut().zip(fill).filter(|(value, _)| value.is_nan()) {
                *value = *fill;
            }
        }
        self
    }
}

/// Squared Euclidean distance over the cells that both rows have.
pub fn squared_distance(a: &[f64], b: &[f64]) -> f64 {
    let whole = squared(a, b);
    if !whole.is_nan() {
        return whole;
    }
    a.iter().zip(b).map(|(a, b)| (a - b) * (a - b)).map(|d| if d.is_nan() { 0.0 } else { d }).sum()
}
