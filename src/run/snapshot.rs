//! One round of a run, with all that its figures need.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::Verdict;
use crate::math::Matrix;
use crate::neat_clu::{Clusterer, GenerationRecord};
use crate::som::{Map, Quality, Relaxation};

/// A round of either kind of learner.
#[derive(Clone, Serialize, Deserialize)]
#[allow(clippy::large_enum_variant, reason = "only a few exist at a time")]
pub enum Snapshot {
    /// An epoch of a map.
    Map(MapSnapshot),
    /// A generation of NEAT-CLU, or the result of k-means.
    Clusters(ClusterSnapshot),
}

/// A map after some epochs, and the competition among its prototypes as they now are.
#[derive(Clone, Serialize, Deserialize)]
pub struct MapSnapshot {
    /// The lattice and the scaled prototypes.
    #[serde(with = "super::model::saved_map")]
    pub map: Map,
    /// How the links get their lengths.
    pub relaxation: Relaxation,
    /// The kernel's radius in the coming update.
    pub radius: f64,
    /// The rows that each unit wins.
    pub hits: Vec<u32>,
    /// N(i, j) for each link.
    pub link_counts: Vec<u32>,
    /// v for each link.
    pub link_lengths: Vec<f64>,
    /// The errors of this map.
    pub quality: Quality,
    /// The errors of the epochs so far.
    pub history: Vec<Measures>,
    /// The number of epochs in the whole run.
    pub epochs: u32,
    /// Each unit's segment; empty until the run ends.
    pub segments: Vec<u32>,
    /// The segments' names.
    pub names: Vec<String>,
    /// Each unit's count of rows in each class; empty until the run ends.
    pub class_counts: Vec<Vec<u32>>,
}

/// One epoch's point on the curves.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Measures {
    /// The updates done.
    pub epoch: u32,
    /// Qe, Te and Ne.
    pub quality: Quality,
    /// The paper's cost function.
    pub cost: f64,
}

/// The best network so far, beside k-means.
#[derive(Clone, Serialize, Deserialize)]
pub struct ClusterSnapshot {
    /// The best network; none in a run of k-means alone.
    pub champion: Option<Clusterer>,
    /// The scaled centroids of k-means.
    pub centroids: Matrix,
    /// The generations so far.
    pub history: Vec<GenerationRecord>,
    /// The number of generations in the whole run.
    pub generations: u32,
    /// The champion's scores, then those of k-means: on the scene's rows until the run ends.
    pub verdicts: Vec<Verdict>,
    /// The rows that evolution sees, where that is a sample.
    pub sampled_rows: Option<usize>,
    /// The clusters' names.
    pub names: Vec<String>,
}

/// The few numbers of a round that the page shows as text.
#[derive(Clone, Debug, Default, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Glance {
    /// A map's rows and columns.
    pub grid: Option<[usize; 2]>,
    /// A map's errors.
    pub quality: Option<Quality>,
    /// The champion's scores, then those of k-means.
    pub verdicts: Vec<Verdict>,
    /// The rows that evolution sees, where that is a sample.
    pub sampled_rows: Option<usize>,
}

impl Snapshot {
    /// The numbers to show as text.
    pub fn glance(&self) -> Glance {
        match self {
            Self::Map(epoch) => Glance {
                grid: Some([epoch.map.lattice.rows(), epoch.map.lattice.cols()]),
                quality: Some(epoch.quality),
                ..Glance::default()
            },
            Self::Clusters(generation) => Glance {
                verdicts: generation.verdicts.clone(),
                sampled_rows: generation.sampled_rows,
                ..Glance::default()
            },
        }
    }
}

impl MapSnapshot {
    /// Moves the prototypes and links a `share` of the way to the `next` epoch's.
    pub fn blend(&mut self, next: &Self, share: f64) {
        let values = self.map.prototypes.iter_mut().flatten().chain(&mut self.link_lengths);
        for (value, next) in
            values.zip(next.map.prototypes.values().iter().chain(&next.link_lengths))
        {
            *value += share * (next - *value);
        }
    }

    /// The method as the paper names it.
    pub fn title(&self) -> String {
        super::words::title(self.relaxation)
    }
}
