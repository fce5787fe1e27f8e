//! The spectral embedding of Ng, Jordan and Weiss 2001, in which connected shapes become tight
//! groups: the top K eigenvectors of the graph's affinity, with each row scaled to length 1.
//!
//! The wanted eigenvalues crowd just below 1, where plain subspace iteration would take many
//! thousands of products. A Chebyshev filter (Zhou and Saad 2007) needs about their square root.

use super::graph::{Edge, affinity};
use crate::math::task::Pace;
use crate::math::{Matrix, add_scaled, eigen, orthonormal, products, random};
use crate::validity::distance::squared;

/// Vectors carried beyond the K wanted, which widen the gap that the filter works on.
const SPARE_VECTORS: usize = 6;
const MOST_ROUNDS: u32 = 12;
const MOST_DEGREE: f64 = 200.0;
/// A filter may stretch one vector e¹⁴ times more than another; more would round the other away.
const MOST_LOG_GAIN: f64 = 14.0;
/// The residual ‖Av − λv‖ at which a vector is settled.
const TOLERANCE: f64 = 1e-6;

/// One point in `k` dimensions for each row of `data`.
pub async fn embed(data: Matrix, k: usize, seed: u32) -> Matrix {
    let edges = affinity(&data).await;
    let (rows, size) = (data.rows(), data.rows().min(k + SPARE_VECTORS));
    let (mut random, mut pace) = (random::seeded(seed, "embedding"), Pace::default());
    // One vector a row.
    let mut basis =
        Matrix::new(rows, (0..size * rows).map(|_| random::normal(&mut random)).collect());
    for round in 1..=MOST_ROUNDS {
        basis = orthonormal(basis);
        pace.spend(8 * size * size * rows).await;
        let values;
        (values, basis) = rayleigh_ritz(&edges, &basis);
        if round == MOST_ROUNDS || is_settled(&edges, &basis, &values[..k]) {
            break;
        }
        basis = filter(&edges, &basis, values[size - 1], &mut pace).await;
    }
    let mut points = basis.select(&Vec::from_iter(0..k)).transposed();
    for point in points.iter_mut() {
        let length = point.iter().map(|x| x * x).sum::<f64>().sqrt().max(f64::MIN_POSITIVE);
        point.iter_mut().for_each(|x| *x /= length);
    }
    points
}

/// Adds `scale`·A·`columns` to `sums`. Both hold one vector a column.
fn add_product(edges: &[Edge], scale: f64, columns: &Matrix, sums: &mut Matrix) {
    for &Edge { ends: [a, b], weight } in edges {
        for (to, from) in [(a, b), (b, a)] {
            add_scaled(sums.row_mut(to), scale * weight, columns.row(from));
        }
    }
}

/// A applied to each vector of `basis`.
fn image(edges: &[Edge], basis: &Matrix) -> Matrix {
    let mut sums = Matrix::zeros(basis.cols(), basis.rows());
    add_product(edges, 1.0, &basis.transposed(), &mut sums);
    sums.transposed()
}

/// The best guesses at A's eigenvalues and eigenvectors within an orthonormal basis, largest first.
fn rayleigh_ritz(edges: &[Edge], basis: &Matrix) -> (Vec<f64>, Matrix) {
    let mut projected = products(basis, &image(edges, basis));
    // A + I has no negative eigenvalue, which `eigen` would report as 0.
    (0..basis.rows()).for_each(|index| projected.row_mut(index)[index] += 1.0);
    let (values, rotation) = eigen(&projected);
    (values.iter().map(|value| value - 1.0).collect(), products(&rotation, &basis.transposed()))
}

fn is_settled(edges: &[Edge], basis: &Matrix, values: &[f64]) -> bool {
    image(edges, basis).iter().zip(basis.iter()).zip(values).all(|((image, vector), value)| {
        let scaled: Vec<f64> = vector.iter().map(|x| x * value).collect();
        squared(image, &scaled) < TOLERANCE * TOLERANCE
    })
}

/// Applies a Chebyshev polynomial of A that stays within ±1 for the eigenvalues from −1 to `cut`,
/// and grows as fast as any can above them: T₁ = S and Tₙ₊₁ = 2S·Tₙ − Tₙ₋₁, where
/// S = (A − centre)/radius.
async fn filter(edges: &[Edge], basis: &Matrix, cut: f64, pace: &mut Pace) -> Matrix {
    let cut = cut.clamp(-0.5, 1.0 - 1e-9);
    let (centre, radius) = ((cut - 1.0) / 2.0, (cut + 1.0) / 2.0);
    let top = (1.0 - centre) / radius;
    let degree = (MOST_LOG_GAIN / libm::log(top + (top * top - 1.0).sqrt())).min(MOST_DEGREE);
    let (mut older, mut newer) = (Matrix::zeros(basis.cols(), basis.rows()), basis.transposed());
    for order in 0..degree as u32 {
        let scale = if order == 0 { 1.0 } else { 2.0 } / radius;
        for (older, newer) in older.values_mut().iter_mut().zip(newer.values()) {
            *older = -scale * centre * newer - *older;
        }
        add_product(edges, scale, &newer, &mut older);
        std::mem::swap(&mut older, &mut newer);
        pace.spend(4 * edges.len() * basis.rows()).await;
    }
    newer.transposed()
}
