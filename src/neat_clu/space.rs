//! The points on which partitions are judged, laid out to score thousands of them.

use wide::{f32x4, f64x2, u32x8};

use super::subsets::{Quad, Subsets, add};
use crate::math::Matrix;
use crate::validity::distance::{Tiles, squared};
use crate::validity::{self, Scatter};

/// The most rows that the silhouette and S_Dbw look at, as they cost far more than the scatter.
const COMPARED_ROWS: usize = 500;
/// A power of two that is at least any K, so that an index needs no bounds check.
const SLOTS: usize = crate::limits::CLUSTERS.most as usize;

/// Rows take turns among this many sets of sums, so that an addition seldom waits for the last.
const BANKS: usize = 4;

/// [`Subsets`] serve up to this many clusters, and this many [`Quad`]s, which take a megabyte.
const FEW_CLUSTERS: usize = 5;
const FEW_QUADS: usize = 1 << 13;

/// Centred points in random order, so that the first rows are a fair sample.
pub struct Space {
    points: Matrix,
    /// Four columns at a time: all rows' first four, then all rows' next four.
    quads: Vec<Quad>,
    /// For each four columns, or for none.
    subsets: Vec<Subsets>,
    total_scatter: f64,
    compared: Matrix,
    /// Between the compared rows, in units of the largest norm; empty until first needed.
    distances: Vec<f32>,
    /// For each cluster, each compared row's summed distance to its rows.
    distance_sums: Vec<f32>,
    /// Each cluster's rows, as last counted.
    sizes: Vec<usize>,
    sums: Box<[[Quad; BANKS]; SLOTS]>,
}

impl Space {
    pub fn new(mut points: Matrix, k: usize) -> Self {
        let (rows, mean) = (points.rows(), points.column_means());
        let total_scatter = points.iter().map(|row| squared(row, &mean)).sum();
        let mut quads = vec![[0.0; 4]; points.cols().div_ceil(4) * rows];
        for (index, row) in points.iter_mut().enumerate() {
            for (column, value) in row.iter_mut().enumerate() {
                *value -= mean[column];
                quads[column / 4 * rows + index][column % 4] = *value;
            }
        }
        let quads: Vec<Quad> = quads.into_iter().map(bytemuck::cast).collect();
        let mut subsets = vec![];
        if k <= FEW_CLUSTERS && quads.len() <= FEW_QUADS {
            subsets.extend(quads.chunks_exact(rows).map(Subsets::new));
        }
        Self {
            compared: points.select(&(0..rows.min(COMPARED_ROWS)).collect::<Vec<_>>()),
            points,
            quads,
            subsets,
            total_scatter,
            distances: vec![],
            distance_sums: vec![],
            sizes: vec![0; k],
            sums: Box::new([Default::default(); SLOTS]),
        }
    }

    pub fn points(&self) -> &Matrix {
        &self.points
    }

    pub fn compared_rows(&self) -> usize {
        self.compared.rows()
    }

    /// Each cluster's size. The scores below are of the labels last counted.
    pub fn count(&mut self, labels: &[u32]) -> &[usize] {
        self.sizes[0] = labels.len();
        for cluster in 1..self.sizes.len() {
            self.sizes[cluster] = occurrences(labels, cluster as u32);
            self.sizes[0] -= self.sizes[cluster];
        }
        &self.sizes
    }

    /// As the points are centred, S_B = Σ‖sum of a cluster's rows‖²/nᵢ, and S_W is the rest.
    pub fn scatter(&mut self, labels: &[u32]) -> Scatter {
        let largest =
            (0..self.sizes.len()).fold(0, |a, b| if self.sizes[b] > self.sizes[a] { b } else { a });
        let mut between = f64x2::ZERO;
        let mut count = |sum: Quad, size: usize| {
            between += (sum[0] * sum[0] + sum[1] * sum[1]) / size.max(1) as f64;
        };
        for subsets in &self.subsets {
            // All sums add up to zero, so the largest cluster's follows from the others'.
            let mut others = Quad::default();
            for (cluster, &size) in self.sizes.iter().enumerate() {
                if cluster != largest && size > 0 {
                    let sum = subsets.sum(labels, cluster as u32);
                    others = add(others, sum);
                    count(sum, size);
                }
            }
            count(others, self.sizes[largest]);
        }
        for quads in self.quads.chunks_exact(labels.len()).skip(self.subsets.len()) {
            let sums = &mut *self.sums;
            sums[..self.sizes.len()].fill(Default::default());
            let mut gather = |quads: &[Quad], labels: &[u32]| {
                for (bank, (quad, &label)) in quads.iter().zip(labels).enumerate() {
                    let sum = &mut sums[label as usize % SLOTS][bank];
                    *sum = add(*sum, *quad);
                }
            };
            let (quads, labels) = (quads.as_chunks::<BANKS>(), labels.as_chunks::<BANKS>());
            quads.0.iter().zip(labels.0).for_each(|(quads, labels)| gather(quads, labels));
            gather(quads.1, labels.1);
            for (banks, &size) in sums.iter().zip(&self.sizes) {
                count(add(add(banks[0], banks[1]), add(banks[2], banks[3])), size);
            }
        }
        let between = between.to_array().iter().sum::<f64>().min(self.total_scatter);
        let clusters = self.sizes.iter().filter(|&&size| size > 0).count();
        Scatter { between, within: self.total_scatter - between, rows: labels.len(), clusters }
    }

    pub fn s_dbw(&self, labels: &[u32]) -> f64 {
        validity::s_dbw(&self.compared, labels)
    }

    pub fn silhouette(&mut self, labels: &[u32]) -> f64 {
        let rows = labels.len();
        if self.distances.is_empty() {
            let mut tiles = Tiles::new(&self.compared);
            let unit = self.total_scatter.sqrt().max(f64::MIN_POSITIVE);
            for row in self.compared.iter() {
                self.distances
                    .extend(tiles.distances(row, 0).iter().map(|gap| (gap / unit) as f32));
            }
        }
        self.distance_sums.clear();
        self.distance_sums.resize(self.sizes.len() * rows, 0.0);
        for (distances, &label) in self.distances.chunks_exact(rows).zip(labels) {
            let sums = &mut self.distance_sums[label as usize * rows..][..rows];
            add_distances(sums, distances);
        }
        let each = labels.iter().enumerate().map(|(row, &own)| {
            let sum = |cluster: usize| self.distance_sums[cluster * rows + row].into();
            validity::row_silhouette(own as usize, &self.sizes, sum)
        });
        each.sum::<f64>() / rows as f64
    }
}

/// How many of `labels` are `cluster`.
fn occurrences(labels: &[u32], cluster: u32) -> usize {
    let (eights, rest) = labels.as_chunks::<8>();
    let mut counts = u32x8::ZERO;
    for &eight in eights {
        // A match is all ones, which is −1.
        counts -= u32x8::from_array(eight).simd_eq(u32x8::splat(cluster));
    }
    let count: u32 = counts.to_array().iter().sum();
    count as usize + rest.iter().filter(|&&label| label == cluster).count()
}

/// Adds one row's distances to a cluster's sums, four at a time.
#[inline(always)]
fn add_distances(sums: &mut [f32], distances: &[f32]) {
    let ((sum_fours, sum_rest), (fours, rest)) = (sums.as_chunks_mut(), distances.as_chunks());
    for (sum, four) in sum_fours.iter_mut().zip(fours) {
        *sum = (f32x4::from_array(*sum) + f32x4::from_array(*four)).to_array();
    }
    sum_rest.iter_mut().zip(rest).for_each(|(sum, distance)| *sum += distance);
}
