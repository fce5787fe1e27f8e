//! Rows grouped by label, with the sizes and centroids that the indices share.

use super::distance::squared;
use super::{Scatter, ratio};
use crate::math::Matrix;

/// Labels renumbered from 0 in order of appearance, and the size of each cluster.
pub fn renumbered(labels: impl Iterator<Item = u64>) -> (Vec<u32>, Vec<usize>) {
    let (mut known, mut sizes) = (Vec::<(u64, u32)>::new(), Vec::new());
    let number = |label| {
        let place = known.binary_search_by_key(&label, |entry| entry.0).unwrap_or_else(|place| {
            known.insert(place, (label, sizes.len() as u32));
            sizes.push(0);
            place
        });
        sizes[known[place].1 as usize] += 1;
        known[place].1
    };
    (labels.map(number).collect(), sizes)
}

/// A matrix cut into clusters, none of them empty.
pub struct Partition<'a> {
    pub data: &'a Matrix,
    of_row: Vec<u32>,
    pub sizes: Vec<usize>,
    pub centroids: Matrix,
    /// The centroid of all rows.
    pub mean: Vec<f64>,
    /// Each row's squared distance to its centroid.
    pub squared_radii: Vec<f64>,
}

impl<'a> Partition<'a> {
    pub fn new(data: &'a Matrix, labels: &[u32]) -> Self {
        assert_eq!(data.rows(), labels.len(), "each row needs one label");
        let (of_row, sizes) = renumbered(labels.iter().map(|&label| label.into()));
        // Summing from the first row keeps the digits of values far from zero.
        let origin = data.iter().next().unwrap_or_default();
        let mut centroids = Matrix::zeros(sizes.len(), data.cols());
        for (row, &cluster) in data.iter().zip(&of_row) {
            let sums = centroids.row_mut(cluster as usize);
            for ((sum, value), origin) in sums.iter_mut().zip(row).zip(origin) {
                *sum += value - origin;
            }
        }
        let mean = origin.iter().enumerate().map(|(column, origin)| {
            origin + centroids.iter().map(|sums| sums[column]).sum::<f64>() / data.rows() as f64
        });
        let mean = mean.collect();
        for (sums, &size) in centroids.iter_mut().zip(&sizes) {
            sums.iter_mut()
                .zip(origin)
                .for_each(|(sum, origin)| *sum = origin + *sum / size as f64);
        }
        let radius = |(row, &cluster)| squared(row, centroids.row(cluster as usize));
        let squared_radii = data.iter().zip(&of_row).map(radius).collect();
        Self { data, of_row, sizes, centroids, mean, squared_radii }
    }

    /// Each row's cluster.
    pub fn clusters(&self) -> impl Iterator<Item = usize> {
        self.of_row.iter().map(|&cluster| cluster as usize)
    }

    /// The distance between two clusters' centroids.
    pub fn separation(&self, a: usize, b: usize) -> f64 {
        squared(self.centroids.row(a), self.centroids.row(b)).sqrt()
    }

    pub fn scatter(&self) -> Scatter {
        let weighted = |(centroid, &size)| size as f64 * squared(centroid, &self.mean);
        Scatter {
            between: self.centroids.iter().zip(&self.sizes).map(weighted).sum(),
            within: self.squared_radii.iter().sum(),
            rows: self.data.rows(),
            clusters: self.sizes.len(),
        }
    }

    /// Clusters with the same centroid are not compared, as in scikit-learn.
    pub fn davies_bouldin(&self) -> f64 {
        let count = self.sizes.len();
        let mut spreads = vec![0.0; count];
        for (cluster, radius) in self.clusters().zip(&self.squared_radii) {
            spreads[cluster] += radius.sqrt();
        }
        spreads.iter_mut().zip(&self.sizes).for_each(|(spread, &size)| *spread /= size as f64);
        let worst = |a: usize| {
            let overlap = |b: usize| ratio(spreads[a] + spreads[b], self.separation(a, b));
            (0..count).map(overlap).fold(0.0, f64::max)
        };
        ratio((0..count).map(worst).sum(), count as f64)
    }
}
