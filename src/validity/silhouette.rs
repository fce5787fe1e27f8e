//! The silhouette of Rousseeuw 1987.

use wide::f64x8;

use super::distance::Tiles;
use super::partition::renumbered;
use super::ratio;
use crate::math::{Matrix, add_scaled, random};

/// The most rows that the silhouette compares: 5,000 up to 16 columns, then 20,000/√columns,
/// which holds the work constant, but never under 1,000.
pub fn silhouette_rows(cols: usize) -> usize {
    ((20_000.0 / (cols as f64).sqrt()) as usize).clamp(1_000, 5_000)
}

/// The mean of [`row_silhouette`], over a seeded sample past [`silhouette_rows`].
pub fn silhouette(data: &Matrix, labels: &[u32], seed: u32) -> f64 {
    let mut random = random::seeded(seed, "silhouette");
    let chosen = random::sample(data.rows(), silhouette_rows(data.cols()), &mut random);
    let (clusters, sizes) = renumbered(chosen.iter().map(|&row| labels[row].into()));
    let mut members = vec![vec![]; sizes.len()];
    chosen.iter().zip(clusters).for_each(|(&row, cluster)| members[cluster as usize].push(row));
    let grouped = data.select(&members.concat());
    let of_row: Vec<usize> = (0..sizes.len()).flat_map(|c| vec![c; sizes[c]]).collect();
    let sums = distance_sums(&grouped, &of_row, &sizes);
    let each = of_row
        .iter()
        .enumerate()
        .map(|(row, &own)| row_silhouette(own, &sizes, |cluster| sums.row(cluster)[row]));
    ratio(each.sum(), of_row.len() as f64)
}

/// (b − a)/max(a, b), with a the row's mean distance to the rest of its `own` cluster and b that
/// to the nearest other. It is 0 for a row alone in its cluster, or with no other cluster.
#[inline]
pub fn row_silhouette(own: usize, sizes: &[usize], distance_sum: impl Fn(usize) -> f64) -> f64 {
    let inside = distance_sum(own) / (sizes[own] as f64 - 1.0);
    let others = (0..sizes.len()).filter(|&cluster| cluster != own && sizes[cluster] > 0);
    let means = others.map(|cluster| distance_sum(cluster) / sizes[cluster] as f64);
    let outside = means.fold(f64::INFINITY, f64::min);
    ratio(outside - inside, inside.max(outside))
}

/// For each cluster, every row's summed distance to its rows. The rows come cluster by cluster,
/// so that each pair is measured once and added in runs.
fn distance_sums(grouped: &Matrix, of_row: &[usize], sizes: &[usize]) -> Matrix {
    let mut sums = Matrix::zeros(sizes.len(), grouped.rows());
    let mut tiles = Tiles::new(grouped);
    let mut left = sizes.to_vec();
    for (row, &own) in of_row.iter().enumerate() {
        let mut later = tiles.distances(grouped.row(row), row + 1);
        add_scaled(&mut sums.row_mut(own)[row + 1..], 1.0, later);
        left[own] -= 1;
        for (cluster, &count) in left.iter().enumerate().skip(own) {
            let (run, rest) = later.split_at(count);
            sums.row_mut(cluster)[row] += total(run);
            later = rest;
        }
    }
    sums
}

/// A sum in eight interleaved parts.
fn total(values: &[f64]) -> f64 {
    let (eights, rest) = values.as_chunks::<8>();
    let sums = eights.iter().fold(f64x8::ZERO, |sums, eight| sums + f64x8::from_array(*eight));
    sums.as_array().iter().chain(rest).sum()
}
