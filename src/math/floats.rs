//! Rows in `f32`, for matrix products that need speed more than digits.
//!
//! Every sum has one fixed order.

use bytemuck::{cast, cast_slice, cast_slice_mut};
use wide::{f32x4, f64x2, f64x4};

use super::Matrix;
use super::lanes::{narrower, widen};
use super::task::ranges;

/// The most products that a lane of [`Floats::products`] sums in `f32`, before it goes on in `f64`.
pub const RUN: usize = 32;

/// Rows of `f32`s, each padded with zeros to a multiple of eight.
#[derive(Default)]
pub struct Floats {
    /// The length of a row, in fours.
    width: usize,
    rows: usize,
    values: Vec<f32x4>,
}

impl Floats {
    pub fn of(matrix: &Matrix) -> Self {
        let mut floats = Self::default();
        floats.reset(matrix.rows(), matrix.cols());
        let origin = vec![0.0; matrix.cols()];
        for (index, row) in matrix.iter().enumerate() {
            floats.set(index, row, &origin, 1.0);
        }
        floats
    }

    /// Makes room for `rows` rows to be [`set`](Self::set).
    pub fn reset(&mut self, rows: usize, cols: usize) {
        (self.rows, self.width) = (rows, 2 * cols.div_ceil(8));
        self.values.resize(rows * self.width, f32x4::ZERO);
    }

    #[inline(always)]
    pub fn rows(&self) -> usize {
        self.rows
    }

    #[inline(always)]
    pub fn row(&self, index: usize) -> &[f32x4] {
        &self.values[index * self.width..][..self.width]
    }

    #[inline(always)]
    pub fn row_mut(&mut self, index: usize) -> &mut [f32x4] {
        &mut self.values[index * self.width..][..self.width]
    }

    /// Makes a row (`cells` − `origin`)·`zoom`, and tells whether a cell is missing.
    #[inline(never)]
    pub fn set(&mut self, index: usize, cells: &[f64], origin: &[f64], zoom: f64) -> bool {
        let (row, mut missing) = (self.row_mut(index), f32x4::ZERO);
        if let Some(last) = row.last_chunk_mut() {
            *last = [f32x4::ZERO; 2];
        }
        let (eights, origins) = (cells.as_chunks::<8>().0, origin.as_chunks::<8>().0);
        let narrow = narrower();
        let gap = |x: f64x4, origin: f64x4| narrow((x - origin) * zoom);
        for ((two, x), origin) in row.as_chunks_mut().0.iter_mut().zip(eights).zip(origins) {
            let (x, origin) = (cast::<_, [f64x4; 2]>(*x), cast::<_, [f64x4; 2]>(*origin));
            *two = [gap(x[0], origin[0]), gap(x[1], origin[1])];
            missing += two[0] * two[0] + two[1] * two[1];
        }
        let (row, mut missing) = (cast_slice_mut::<_, f32>(row), missing.is_nan().any());
        for column in 8 * eights.len()..cells.len() {
            row[column] = ((cells[column] - origin[column]) * zoom) as f32;
            missing |= row[column].is_nan();
        }
        missing
    }

    /// The dot product of each row with each of the `others`.
    pub fn products(&self, others: &Self) -> Matrix {
        let mut products = Matrix::zeros(self.rows, others.rows);
        for four in ranges(self.rows, 4) {
            for two in ranges(others.rows, 2) {
                let tile = self.dot_tile(four.start, others, two.start);
                for (index, at) in four.clone().zip(0..4) {
                    let row = products.row_mut(index);
                    (row[two.start], row[two.end - 1]) = (tile[0][at], tile[1][at]);
                }
            }
        }
        products
    }

    /// The row at `index`, or else the last, in twos.
    #[inline(always)]
    fn row_or_last(&self, index: usize, twos: usize) -> &[[f32x4; 2]] {
        &self.row(index.min(self.rows - 1)).as_chunks().0[..twos]
    }

    /// The dot products of four rows from the `first` on with two of the `others`.
    #[inline(never)]
    fn dot_tile(&self, first: usize, others: &Self, other: usize) -> [[f64; 4]; 2] {
        let (twos, mut totals) = (self.width / 2, [[f64x2::ZERO; 2]; 2]);
        let (a, b) = (self.row_or_last(first, twos), self.row_or_last(first + 1, twos));
        let (c, d) = (self.row_or_last(first + 2, twos), self.row_or_last(first + 3, twos));
        let (left, right) = (others.row_or_last(other, twos), others.row_or_last(other + 1, twos));
        let mut sums = [[f32x4::ZERO; 4]; 2];
        for at in 0..twos {
            for half in 0..2 {
                for (lane, row) in [a, b, c, d].into_iter().enumerate() {
                    sums[0][lane] += row[at][half] * left[at][half];
                    sums[1][lane] += row[at][half] * right[at][half];
                }
            }
            if (at + 1) % (RUN / 2) == 0 || at + 1 == twos {
                totals = [flush(totals[0], sums[0]), flush(totals[1], sums[1])];
                sums = [[f32x4::ZERO; 4]; 2];
            }
        }
        cast(totals)
    }

    /// Adds to each row of `total` a sum of these rows, weighted by one column of `weights`.
    /// These sums stay in `f32`.
    pub fn add_mixtures(&self, weights: &Matrix, total: &mut Self) {
        let mut fours = vec![[0.0; 4]; self.rows];
        for four in ranges(weights.cols(), 4) {
            for (weights, row) in fours.iter_mut().zip(weights.iter()) {
                weights
                    .iter_mut()
                    .zip(&row[four.clone()])
                    .for_each(|(to, from)| *to = *from as f32);
            }
            for strip in 0..self.width / 2 {
                for (index, [left, right]) in four.clone().zip(&self.mixed_tile(&fours, strip)) {
                    let row = total.row_mut(index);
                    row[2 * strip] += left;
                    row[2 * strip + 1] += right;
                }
            }
        }
    }

    /// The first `cols` columns in `f64`.
    pub fn widened(&self, cols: usize) -> Matrix {
        let mut matrix = Matrix::zeros(self.rows, cols);
        for (index, row) in matrix.iter_mut().enumerate() {
            let cells: &[f32] = cast_slice(self.row(index));
            row.iter_mut().zip(cells).for_each(|(to, from)| *to = (*from).into());
        }
        matrix
    }

    #[inline(never)]
    fn mixed_tile(&self, weights: &[[f32; 4]], strip: usize) -> [[f32x4; 2]; 4] {
        let (mut sums, strips) = ([[f32x4::ZERO; 2]; 4], self.values.as_chunks::<2>().0);
        for (row, weights) in weights.iter().enumerate() {
            let [left, right] = strips[row * (self.width / 2) + strip];
            for (sum, weight) in sums.iter_mut().zip(weights) {
                *sum = [sum[0] + left * *weight, sum[1] + right * *weight];
            }
        }
        sums
    }

    /// Takes from one row its parts `along` the `axes`, and returns the length of what is left.
    #[inline(never)]
    pub fn deflate(&mut self, index: usize, axes: &Self, along: &[f64]) -> f32 {
        let (row, mut squares) = (self.row_mut(index).as_chunks_mut::<2>().0, [f32x4::ZERO; 2]);
        let twos = row.len();
        for (first, along) in (0..).step_by(3).zip(along.chunks(3)) {
            let mut three = [f32x4::ZERO; 3];
            three.iter_mut().zip(along).for_each(|(to, from)| *to = f32x4::splat(*from as f32));
            let (a, b) = (axes.row_or_last(first, twos), axes.row_or_last(first + 1, twos));
            let c = axes.row_or_last(first + 2, twos);
            for at in 0..twos {
                for half in 0..2 {
                    row[at][half] -=
                        a[at][half] * three[0] + b[at][half] * three[1] + c[at][half] * three[2];
                }
            }
        }
        for [left, right] in row {
            squares = [squares[0] + *left * *left, squares[1] + *right * *right];
        }
        cast_slice::<_, f32>(&[squares[0] + squares[1]]).iter().sum::<f32>().sqrt()
    }
}

/// Adds the lanes of each of four `sums` to its total.
#[inline(always)]
fn flush(totals: [f64x2; 2], [a, b, c, d]: [f32x4; 4]) -> [f64x2; 2] {
    let (left, right) =
        (a.interleave_low(c) + a.interleave_high(c), b.interleave_low(d) + b.interleave_high(d));
    let [low, high]: [[f32; 2]; 2] = cast(left.interleave_low(right) + left.interleave_high(right));
    [totals[0] + widen(low), totals[1] + widen(high)]
}
