//! S_Dbw = Scat + Dens_bw, after Halkidi and Vazirgiannis, ICDM 2001.
//!
//! With σ a vector of column variances (divisor n) and c clusters:
//!
//! - Scat is the mean of ‖σ(cluster)‖/‖σ(all rows)‖.
//! - A point's density counts the rows within √(Σ‖σ(cluster)‖)/c of it: a cluster's own rows for
//!   its centroid, and both clusters' rows for the midpoint of two centroids.
//! - Dens_bw is the mean over pairs of the midpoint's density over the larger of the centroids'.
//!   A centroid with no row in reach counts as having one, where the paper would divide by zero.

use super::distance::squared;
use super::{Partition, ratio};
use crate::math::Matrix;

pub fn of(partition: &Partition) -> f64 {
    let count = partition.sizes.len() as f64;
    let (summed, overall) = variance_norms(partition);
    ratio(summed, count * overall) + density_between(partition, summed.sqrt() / count)
}

/// Σ‖σ(cluster)‖ and ‖σ(all rows)‖.
fn variance_norms(partition: &Partition) -> (f64, f64) {
    let Partition { data, sizes, centroids, mean, .. } = partition;
    let mut squares = Matrix::zeros(sizes.len(), data.cols());
    for (row, cluster) in data.iter().zip(partition.clusters()) {
        let cells = row.iter().zip(centroids.row(cluster));
        for (square, (value, centre)) in squares.row_mut(cluster).iter_mut().zip(cells) {
            *square += (value - centre) * (value - centre);
        }
    }
    let norm = |squares: &[f64], rows: usize| {
        squares.iter().map(|square| square * square).sum::<f64>().sqrt() / rows as f64
    };
    let (mut summed, mut overall) = (0.0, vec![0.0; data.cols()]);
    for ((squares, centroid), &size) in squares.iter().zip(centroids.iter()).zip(sizes) {
        summed += norm(squares, size);
        for (column, total) in overall.iter_mut().enumerate() {
            let shift = centroid[column] - mean[column];
            *total += squares[column] + size as f64 * shift * shift;
        }
    }
    (summed, norm(&overall, data.rows()))
}

fn density_between(partition: &Partition, reach: f64) -> f64 {
    let count = partition.sizes.len();
    let pairs = || (0..count).flat_map(|a| (0..count).map(move |b| (a, b)));
    let halves: Vec<f64> = pairs().map(|(a, b)| partition.separation(a, b) / 2.0).collect();
    // Entry (a, b) counts a's rows near the midpoint of a and b, which for a = b is a's centroid.
    let mut near = vec![0_u32; count * count];
    let rows = partition.data.iter().zip(&partition.squared_radii);
    for ((row, &own), a) in rows.zip(partition.clusters()) {
        let radius = own.sqrt();
        for (b, &half) in halves[a * count..][..count].iter().enumerate() {
            // The triangle inequality rules most midpoints out; Apollonius's theorem measures the rest.
            if (radius - half).abs() <= reach {
                let other = squared(row, partition.centroids.row(b));
                near[a * count + b] +=
                    u32::from((own + other) / 2.0 - half * half <= reach * reach);
            }
        }
    }
    let near = |a: usize, b: usize| f64::from(near[a * count + b]);
    let relative = |(a, b)| (near(a, b) + near(b, a)) / near(a, a).max(near(b, b)).max(1.0);
    let sum = pairs().filter(|(a, b)| a != b).map(relative).sum();
    ratio(sum, count as f64 * (count as f64 - 1.0))
}
