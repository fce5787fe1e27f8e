//! The sparse, filtered embedding equals one made from dense matrices and a full eigensolver.

use hexloom::math::{Matrix, squared_distance, task};
use hexloom::neat_clu::embed;
use nalgebra::DMatrix;

use crate::support::{sample, zscored};

fn plain_embedding(data: &Matrix, k: usize) -> DMatrix<f64> {
    let rows = data.rows();
    let size = 1 + (rows / 10).clamp(8, 28);
    let mut profiles = DMatrix::<f64>::zeros(rows, rows);
    for row in 0..rows {
        let gap = |other: &usize| squared_distance(data.row(row), data.row(*other));
        let mut order = Vec::from_iter(0..rows);
        order.sort_by(|a, b| gap(a).total_cmp(&gap(b)));
        (0..size).for_each(|rank| profiles[(row, order[rank])] = (size - rank) as f64);
        profiles.row_mut(row).normalize_mut();
    }
    let weights = (&profiles * profiles.transpose()).map_with_location(|a, b, cosine| {
        let joined = a != b && profiles[(a, b)] + profiles[(b, a)] > 0.0;
        if joined { cosine.powi(18) } else { 0.0 }
    });
    let degrees = weights.column_sum();
    let affinity = weights.map_with_location(|a, b, w| w / (degrees[a] * degrees[b]).sqrt());
    let solved = affinity.symmetric_eigen();
    let mut order = Vec::from_iter(0..rows);
    order.sort_by(|&a, &b| solved.eigenvalues[b].total_cmp(&solved.eigenvalues[a]));
    let mut points = solved.eigenvectors.select_columns(&order[..k]);
    for mut point in points.row_iter_mut() {
        point.normalize_mut();
    }
    points
}

#[test]
fn the_embedded_points_lie_as_far_apart_as_the_plain_twins() {
    for (name, k) in [("wine", 3), ("rings_noisy", 2), ("leaf", 6)] {
        let data = zscored(&sample(name).0);
        let points = task::complete(embed(data.clone(), k, 1));
        let fast = DMatrix::from_row_slice(data.rows(), k, points.values());
        let plain = plain_embedding(&data, k);
        // Products of points do not depend on the eigenvectors' signs or rotation.
        let gap = (&fast * fast.transpose() - &plain * plain.transpose()).amax();
        assert!(gap < 0.01, "{name}: {gap}");
    }
}
