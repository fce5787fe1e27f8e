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

/// Eight columns of a row.
pub type Strip = [f32x4; 2];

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

    /// The row at `index`, or else the last.
    #[inline(always)]
    fn row_or_last(&self, index: usize, width: usize) -> &[f32x4] {
        &self.row(index.min(self.rows - 1))[..width]
    }

    /// The dot products of four rows from the `first` on with two of the `others`.
    #[inline(never)]
    fn dot_tile(&self, first: usize, others: &Self, other: usize) -> [[f64; 4]; 2] {
        let (width, mut totals) = (self.width, [[f64x2::ZERO; 2]; 2]);
        let (a, b) = (self.row_or_last(first, width), self.row_or_last(first + 1, width));
        let (c, d) = (self.row_or_last(first + 2, width), self.row_or_last(first + 3, width));
        let (left, right) =
            (others.row_or_last(other, width), others.row_or_last(other + 1, width));
        for run in ranges(width, RUN) {
            let mut sums = [[f32x4::ZERO; 4]; 2];
            for at in run {
                for (lane, row) in [a, b, c, d].into_iter().enumerate() {
                    sums[0][lane] += row[at] * left[at];
                    sums[1][lane] += row[at] * right[at];
                }
            }
            totals = [flush(totals[0], sums[0]), flush(totals[1], sums[1])];
        }
        cast(totals)
    }

    /// Adds to each row i of `total` the sum of these rows j, each times `weight(i, j)`, in `f32`.
    pub fn add_mixtures(&self, weight: &dyn Fn(usize, usize) -> f64, total: &mut Self) {
        let mut weights = vec![[0.0; 4]; self.rows];
        let rows = total.rows;
        total.values.resize(rows.next_multiple_of(4) * self.width, f32x4::ZERO);
        for (four, values) in ranges(rows, 4).zip(total.values.chunks_exact_mut(4 * self.width)) {
            for (j, weights) in weights.iter_mut().enumerate() {
                weights.iter_mut().zip(four.clone()).for_each(|(to, i)| *to = weight(i, j) as f32);
            }
            self.mix_four(&weights, values.as_chunks_mut().0);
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

    /// [`Floats::add_mixtures`] for `four` rows, one after another.
    #[inline(never)]
    fn mix_four(&self, weights: &[[f32; 4]], four: &mut [Strip]) {
        let (twos, strips) = (self.width / 2, self.values.as_chunks::<2>().0);
        for strip in 0..twos {
            let mut sums: [Strip; 4] =
                [four[strip], four[twos + strip], four[2 * twos + strip], four[3 * twos + strip]];
            let mut at = strip;
            for weights in weights {
                add_weighted(&mut sums, strips[at], weights);
                at += twos;
            }
            (0..4).for_each(|lane| four[lane * twos + strip] = sums[lane]);
        }
    }

    /// The length of one row.
    #[inline(never)]
    pub fn length(&self, index: usize) -> f32 {
        let (fours, rest) = self.row(index).as_chunks::<4>();
        let mut squares = [f32x4::ZERO; 4];
        squares.iter_mut().zip(rest).for_each(|(square, x)| *square = *x * *x);
        for four in fours {
            (0..4).for_each(|at| squares[at] += four[at] * four[at]);
        }
        let [a, b, c, d] = ((squares[0] + squares[1]) + (squares[2] + squares[3])).to_array();
        ((a + c) + (b + d)).sqrt()
    }
}

/// Adds a strip to each of four `sums`, times its weight there.
#[inline(always)]
pub fn add_weighted(sums: &mut [Strip; 4], [left, right]: Strip, weights: &[f32; 4]) {
    for (sum, weight) in sums.iter_mut().zip(weights) {
        *sum = [sum[0] + left * *weight, sum[1] + right * *weight];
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
