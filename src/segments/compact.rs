//! A few compact segments, for data that has no groups of its own.

use std::ops::RangeInclusive;

use super::sample::Sample;
use super::vectors::{self, least};
use crate::math::{Matrix, random};
use crate::{kmeans, validity};

/// Enough segments to say more than "high and low", and few enough to name.
pub const COUNTS: RangeInclusive<usize> = 3..=6;
/// Rounds of k-means that round off Ward's clusters.
const ROUNDS: usize = 8;
/// What one segment holds beyond this share of the rows is taken off the silhouette, which alone
/// favours cutting off the tails.
const FAIR_SHARE: f64 = 0.6;
/// Rows on which the counts are compared.
const JUDGED_ROWS: usize = 400;

/// Each unit's segment: Ward's clusters, rounded off by k-means, at the best silhouette.
pub fn segments(sample: &Sample, seed: u32) -> Vec<u32> {
    let chosen =
        random::sample(sample.rows.rows(), JUDGED_ROWS, &mut random::seeded(seed, "compact"));
    let judged = sample.rows.select(&chosen);
    let scored = |count| {
        let centroids = centroids(sample, count);
        let labels = kmeans::label(&centroids, &judged);
        let largest = vectors::sizes(&labels, count).into_iter().max().unwrap_or(0);
        let excess = (f64::from(largest) / labels.len() as f64 - FAIR_SHARE).max(0.0);
        let score = validity::silhouette(&judged, &labels, seed) - excess;
        (kmeans::label(&centroids, &sample.centres), -score)
    };
    least(COUNTS.map(scored)).map_or_else(Vec::new, |best| best.0)
}

fn centroids(sample: &Sample, count: usize) -> Matrix {
    let means = |labels: &[u32]| vectors::means(&sample.rows, labels, vectors::count(labels));
    let start = means(&sample.ward_labels(count));
    (0..ROUNDS).fold(start, |centroids, _| means(&kmeans::label(&centroids, &sample.rows)))
}
