//! What a partition is worth. K is the count of clusters asked for, and k the count that hold a row.

use serde::{Deserialize, Serialize};

use super::space::Space;

/// The index that evolution raises.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, tsify::Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Fitness {
    /// The paper's: w_ch·CH − w_k(K − k) − w_n(k − Σnᵢ/max n).
    #[serde(rename = "ch")]
    CalinskiHarabasz,
    /// S_B/S_T − (K − k), which is what k-means maximises.
    #[default]
    Variance,
    /// 1/(1 + S_Dbw), or −1 − (K − k) when clusters are missing.
    #[serde(rename = "sdbw")]
    SDbw,
    /// The mean silhouette − 2(K − k).
    Silhouette,
}

/// The weights of the paper's fitness.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, tsify::Tsify)]
#[serde(default, deny_unknown_fields)]
pub struct Weights {
    /// w_ch, on the Calinski-Harabasz score.
    pub ch: f64,
    /// w_k, on each missing cluster. CH grows with the rows, so a small one loses clusters.
    pub k: f64,
    /// w_n, on the disparity of sizes.
    pub n: f64,
}

impl Default for Weights {
    fn default() -> Self {
        Self { ch: 1.0, k: 1e9, n: 10.0 }
    }
}

/// A switch to another fitness in the course of a run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, tsify::Tsify)]
#[serde(deny_unknown_fields)]
pub struct FitnessChange {
    /// The first generation that it judges. That generation's parents are judged again by it.
    pub generation: u32,
    /// The new fitness.
    pub fitness: Fitness,
}

impl Fitness {
    /// The score, the charge for missing clusters and the charge for unequal sizes, which sum to
    /// the fitness.
    pub(super) fn terms(self, weights: &Weights, space: &mut Space, labels: &[u32]) -> [f64; 3] {
        let labels = match self {
            Self::CalinskiHarabasz | Self::Variance => labels,
            Self::SDbw | Self::Silhouette => &labels[..space.compared_rows()],
        };
        let sizes = space.count(labels);
        let empty = sizes.iter().filter(|&&size| size == 0).count();
        let (clusters, missing) = ((sizes.len() - empty) as f64, empty as f64);
        let (score, for_missing, for_sizes) = match self {
            Self::CalinskiHarabasz => {
                let largest = sizes.iter().max().map_or(1.0, |&size| size as f64);
                let disparity = clusters - labels.len() as f64 / largest;
                let score = space.scatter(labels).calinski_harabasz();
                (weights.ch * score, weights.k * missing, weights.n * disparity)
            }
            Self::Variance => (space.scatter(labels).explained_variance(), missing, 0.0),
            Self::SDbw if empty > 0 => (0.0, 1.0 + missing, 0.0),
            Self::SDbw => (1.0 / (1.0 + space.s_dbw(labels)), 0.0, 0.0),
            Self::Silhouette => (space.silhouette(labels), 2.0 * missing, 0.0),
        };
        // Subtracting from zero never gives −0.
        [score, 0.0 - for_missing, 0.0 - for_sizes]
    }
}
