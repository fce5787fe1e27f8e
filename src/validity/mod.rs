//! How good a partition is: cluster validity indices, and agreement between two partitions.
//!
//! Every function takes a matrix without missing cells and one label a row, in any numbering.
//!
//! ```
//! use hexloom::{math::Matrix, validity::Scores};
//!
//! let data = Matrix::new(1, vec![0.0, 1.0, 10.0, 11.0]);
//! let scores = Scores::of(&data, &[0, 0, 7, 7], 1);
//! assert_eq!((scores.clusters, scores.calinski_harabasz), (2, 200.0));
//! ```

mod agreement;
pub mod distance;
mod partition;
mod s_dbw;
mod scatter;
mod silhouette;

use serde::{Deserialize, Serialize};

pub use agreement::adjusted_rand;
use partition::Partition;
pub use scatter::Scatter;
pub use silhouette::{row_silhouette, silhouette, silhouette_rows};

use crate::math::Matrix;
use crate::math::task::{complete, pause};

/// Every index of one partition. All are finite.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, tsify::Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Scores {
    /// Clusters that hold a row.
    pub clusters: usize,
    /// Calinski-Harabasz; higher is better.
    pub calinski_harabasz: f64,
    /// Mean silhouette, from −1 to 1; higher is better.
    pub silhouette: f64,
    /// Davies-Bouldin; lower is better.
    pub davies_bouldin: f64,
    /// S_Dbw; lower is better.
    pub s_dbw: f64,
    /// The share of the scatter that lies between clusters.
    pub explained_variance: f64,
}

impl Scores {
    /// Scores a partition. The `seed` picks the silhouette's sample of a large table.
    pub fn of(data: &Matrix, labels: &[u32], seed: u32) -> Self {
        complete(Self::work_out(data, labels, seed))
    }

    /// [`Scores::of`], with pauses.
    pub async fn work_out(data: &Matrix, labels: &[u32], seed: u32) -> Self {
        let silhouette = silhouette(data, labels, seed);
        pause().await;
        let partition = Partition::new(data, labels);
        pause().await;
        let scatter = partition.scatter();
        Self {
            clusters: scatter.clusters,
            calinski_harabasz: scatter.calinski_harabasz(),
            silhouette,
            davies_bouldin: partition.davies_bouldin(),
            s_dbw: s_dbw::of(&partition),
            explained_variance: scatter.explained_variance(),
        }
    }
}

/// See [`Scatter::calinski_harabasz`].
pub fn calinski_harabasz(data: &Matrix, labels: &[u32]) -> f64 {
    Partition::new(data, labels).scatter().calinski_harabasz()
}

/// See [`Scatter::explained_variance`].
pub fn explained_variance(data: &Matrix, labels: &[u32]) -> f64 {
    Partition::new(data, labels).scatter().explained_variance()
}

/// Davies and Bouldin 1979: the mean over clusters of the largest (sᵢ + sⱼ)/‖mᵢ − mⱼ‖, with s
/// a cluster's mean distance to its centroid m. It is 0 for one cluster.
pub fn davies_bouldin(data: &Matrix, labels: &[u32]) -> f64 {
    Partition::new(data, labels).davies_bouldin()
}

/// Halkidi and Vazirgiannis 2001: scatter within clusters plus density between them.
pub fn s_dbw(data: &Matrix, labels: &[u32]) -> f64 {
    s_dbw::of(&Partition::new(data, labels))
}

/// A quotient, or 0 where it has no finite value.
fn ratio(numerator: f64, denominator: f64) -> f64 {
    Some(numerator / denominator).filter(|ratio| ratio.is_finite()).unwrap_or(0.0)
}
