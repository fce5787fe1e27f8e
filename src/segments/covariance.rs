//! The spread of rows around their groups' centres, and the axes in which it is round.

use super::vectors::{add_scaled, dot};
use crate::math::Matrix;

/// Added to each variance, as a share of the data's total, so that none is zero.
const LEAST_VARIANCE: f64 = 1e-9;

/// L⁻¹ for the covariance LLᵀ of `rows` rows with the lower triangle of `scatter`: it maps them
/// to unit variance in every direction.
///
/// The covariance is shrunk toward a ball by as many rows as there are columns. Without that, a
/// few rows in many columns always have a direction that seems to separate them.
pub fn whitening(scatter: &Matrix, rows: f64) -> Matrix {
    let cols = scatter.cols();
    let ball = (0..cols).map(|axis| scatter.row(axis)[axis]).sum::<f64>() / rows;
    let weight = rows + cols as f64;
    let mut inverse = Matrix::zeros(cols, cols);
    for axis in 0..cols {
        let covariances: Vec<f64> =
            scatter.row(axis)[..axis].iter().map(|sum| sum / weight).collect();
        let mut left = (scatter.row(axis)[axis] + ball) / weight;
        let mut next = vec![0.0; cols];
        next[axis] = 1.0;
        for earlier in inverse.iter().take(axis) {
            let factor = dot(&earlier[..axis], &covariances);
            left -= factor * factor;
            add_scaled(&mut next, -factor, earlier);
        }
        add_scaled(inverse.row_mut(axis), 1.0 / (left.max(0.0) + LEAST_VARIANCE).sqrt(), &next);
    }
    inverse
}

/// scatter += weight · offset · offsetᵀ, on the lower triangle.
pub fn add_outer(scatter: &mut Matrix, weight: f64, offset: &[f64]) {
    for (axis, sums) in scatter.iter_mut().enumerate() {
        add_scaled(&mut sums[..=axis], weight * offset[axis], offset);
    }
}
