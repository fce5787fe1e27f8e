//! Matrix products in `f64`, summed in one fixed order.

use wide::{f64x2, f64x4, f64x8};

use super::Matrix;
use super::task::ranges;

/// A·Bᵀ.
pub(crate) fn products(a: &Matrix, b: &Matrix) -> Matrix {
    let mut products = Matrix::zeros(a.rows(), b.rows());
    add_products(a, b, &mut products, false);
    products
}

/// Adds A·Bᵀ to `total`, in tiles of 4 × 2 dot products; with `lower`, skips the tiles above
/// the diagonal.
pub(super) fn add_products(a: &Matrix, b: &Matrix, total: &mut Matrix, lower: bool) {
    for left in ranges(a.rows(), 4) {
        let a_rows = std::array::from_fn(|i| a.row((left.start + i).min(left.end - 1)));
        for right in ranges(if lower { left.end } else { b.rows() }, 2) {
            let tile = dot_tile(a_rows, [b.row(right.start), b.row(right.end - 1)]);
            for (i, dots) in left.clone().zip(tile) {
                right.clone().zip(dots).for_each(|(j, dot)| total.row_mut(i)[j] += dot);
            }
        }
    }
}

#[inline]
fn dot_tile(a: [&[f64]; 4], b: [&[f64]; 2]) -> [[f64; 2]; 4] {
    let length = b[0].len();
    let a_pairs: [_; 4] = std::array::from_fn(|i| &a[i].as_chunks::<2>().0[..length / 2]);
    let b_pairs: [_; 2] = std::array::from_fn(|j| &b[j].as_chunks::<2>().0[..length / 2]);
    let mut sums = [[f64x2::ZERO; 2]; 4];
    for k in 0..length / 2 {
        for (sums, a) in sums.iter_mut().zip(a_pairs) {
            for (sum, b) in sums.iter_mut().zip(b_pairs) {
                *sum += f64x2::from_array(a[k]) * f64x2::from_array(b[k]);
            }
        }
    }
    std::array::from_fn(|i| {
        std::array::from_fn(|j| {
            let [even, odd] = sums[i][j].to_array();
            even + odd + if length % 2 == 1 { a[i][length - 1] * b[j][length - 1] } else { 0.0 }
        })
    })
}

/// The dot product of two rows.
pub(crate) fn dot(a: &[f64], b: &[f64]) -> f64 {
    let ((a_fours, a_rest), (b_fours, b_rest)) = (a.as_chunks::<4>(), b.as_chunks::<4>());
    let mut sums = f64x4::ZERO;
    for (a, b) in a_fours.iter().zip(b_fours) {
        sums += f64x4::from_array(*a) * f64x4::from_array(*b);
    }
    sums.to_array().iter().sum::<f64>() + a_rest.iter().zip(b_rest).map(|(a, b)| a * b).sum::<f64>()
}

/// sum += factor · values, as far as the shorter goes.
#[inline(always)]
pub(crate) fn add_scaled(sum: &mut [f64], factor: f64, values: &[f64]) {
    let length = sum.len().min(values.len());
    let (pairs, rest) = values[..length].as_chunks::<2>();
    let (sum_pairs, sum_rest) = sum[..length].as_chunks_mut::<2>();
    for (sum, pair) in sum_pairs.iter_mut().zip(pairs) {
        *sum = (f64x2::from_array(*sum) + f64x2::from_array(*pair) * factor).to_array();
    }
    if let ([sum], [value]) = (sum_rest, rest) {
        *sum += factor * value;
    }
}

/// Replaces `values`, two at a time, by `rule` of them and their partners in `a` and `b`, which
/// are at least as long.
#[inline(always)]
pub(crate) fn update(
    values: &mut [f64],
    [a, b]: [&[f64]; 2],
    rule: impl Fn(f64x2, f64x2, f64x2) -> f64x2,
) {
    let (a, b) = (a[..values.len()].as_chunks::<2>(), b[..values.len()].as_chunks::<2>());
    let (pairs, rest) = values.as_chunks_mut::<2>();
    for (at, pair) in pairs.iter_mut().enumerate() {
        let old = f64x2::from_array(*pair);
        *pair = rule(old, f64x2::from_array(a.0[at]), f64x2::from_array(b.0[at])).to_array();
    }
    if let ([value], [a], [b]) = (rest, a.1, b.1) {
        *value = rule(f64x2::splat(*value), f64x2::splat(*a), f64x2::splat(*b)).to_array()[0];
    }
}

/// Writes (`row` − `origin`)·`zoom` to `gaps`, and returns their squared length.
#[inline(never)]
pub(super) fn subtract(gaps: &mut [f64], row: &[f64], origin: &[f64], zoom: f64) -> f64 {
    let (xs, x_rest) = row.as_chunks::<8>();
    let (eights, rest) = gaps[..row.len()].as_chunks_mut::<8>();
    let (origins, origin_rest) = origin[..row.len()].as_chunks::<8>();
    let mut squares = f64x8::ZERO;
    for at in 0..xs.len() {
        let gap = (f64x8::from_array(xs[at]) - f64x8::from_array(origins[at])) * zoom;
        squares += gap * gap;
        eights[at] = gap.to_array();
    }
    let mut square = squares.as_array().iter().sum::<f64>();
    for ((gap, x), origin) in rest.iter_mut().zip(x_rest).zip(origin_rest) {
        *gap = (x - origin) * zoom;
        square += *gap * *gap;
    }
    square
}
