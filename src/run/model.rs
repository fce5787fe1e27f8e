//! What a run has learned, and the file that keeps it. `docs/files.md` describes the format.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::outcome::{Account, Outcome};
use super::{Data, Error, Result, Spec, words};
use crate::math::Matrix;
use crate::math::task::{complete, pause, pieces};
use crate::neat_clu::Clusterer;
use crate::segments::of_rows;
use crate::som::{Lattice, LatticeShape, Map};
use crate::table::{Feature, Table};
use crate::{kmeans, limits};

const FORMAT: &str = "hexloom-model";
const VERSION: u64 = 1;
const LARGEST: f64 = 1e150;

/// All that is needed to label new rows.
#[derive(Clone)]
pub struct Model {
    /// The settings that trained it.
    pub spec: Spec,
    /// The columns that it reads, and their scaling.
    pub features: Vec<Feature>,
    /// One name for each cluster.
    pub names: Vec<String>,
    /// The prototypes, network or centroids, in scaled units.
    pub learned: Learned,
}

/// The three ways in which a row gets its cluster.
#[derive(Clone)]
pub enum Learned {
    /// The segment of its best unit.
    Map {
        /// The trained map.
        map: Map,
        /// Each unit's segment.
        segments: Vec<u32>,
    },
    /// The output of an evolved network.
    Network(Clusterer),
    /// Its nearest centroid.
    Centroids(Matrix),
}

impl Learned {
    /// The cluster of each scaled row. Only a map takes missing cells.
    pub fn label(&self, rows: &Matrix) -> Vec<u32> {
        match self {
            Self::Map { map, segments } => of_rows(segments, &map.assign(rows)),
            Self::Network(network) => network.label(rows),
            Self::Centroids(centroids) => kmeans::label(centroids, rows),
        }
    }

    /// [`Learned::label`], with pauses.
    pub(super) async fn label_in_pieces(&self, rows: &Matrix) -> Vec<u32> {
        let mut labels = Vec::with_capacity(rows.rows());
        for piece in pieces(rows.rows(), (self.clusters() + 16) * (rows.cols() + 8)) {
            labels.extend(self.label(&Matrix::new(rows.cols(), rows.cells_of(piece).to_vec())));
            pause().await;
        }
        labels
    }

    /// A name for each cluster, until the user gives one.
    pub(super) fn default_names(&self) -> Vec<String> {
        let noun = if matches!(self, Self::Map { .. }) { "Segment" } else { "Cluster" };
        words::letters(noun, self.clusters())
    }

    fn clusters(&self) -> usize {
        match self {
            Self::Map { segments, .. } => {
                segments.iter().max().map_or(0, |&last| (last as usize).saturating_add(1))
            }
            Self::Network(network) => network.k,
            Self::Centroids(centroids) => centroids.rows(),
        }
    }
}

#[derive(Deserialize)]
struct Heading {
    format: String,
    version: u64,
}

#[derive(Serialize, Deserialize)]
struct File {
    format: String,
    version: u64,
    spec: Spec,
    columns: Vec<Feature>,
    names: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    map: Option<SavedMap>,
    #[serde(skip_serializing_if = "Option::is_none")]
    segments: Option<Vec<u32>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    network: Option<Clusterer>,
    #[serde(skip_serializing_if = "Option::is_none")]
    centroids: Option<Vec<Vec<f64>>>,
}

#[derive(Serialize, Deserialize)]
struct SavedMap {
    rows: usize,
    cols: usize,
    lattice: LatticeShape,
    torus: bool,
    prototypes: Vec<Vec<f64>>,
}

impl SavedMap {
    fn of(Map { lattice, prototypes }: &Map) -> Self {
        let (rows, cols, torus) = (lattice.rows(), lattice.cols(), lattice.is_torus());
        Self { rows, cols, lattice: lattice.shape(), torus, prototypes: nested(prototypes) }
    }

    fn into_map(self, features: usize) -> Result<Map> {
        let lattice = Lattice::new(self.rows, self.cols, self.lattice, self.torus)?;
        require(self.prototypes.len() == lattice.units(), "it needs one prototype for each unit")?;
        Ok(Map { lattice, prototypes: matrix(&self.prototypes, features)? })
    }
}

/// Serde for a [`Map`], which holds more than needs to be stored.
pub(super) mod saved_map {
    use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

    use super::{Map, SavedMap};

    pub fn serialize<S: Serializer>(map: &Map, serializer: S) -> Result<S::Ok, S::Error> {
        SavedMap::of(map).serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Map, D::Error> {
        let saved = SavedMap::deserialize(deserializer)?;
        let features = saved.prototypes.first().map_or(0, Vec::len);
        saved.into_map(features).map_err(D::Error::custom)
    }
}

fn nested(matrix: &Matrix) -> Vec<Vec<f64>> {
    matrix.iter().map(<[f64]>::to_vec).collect()
}

fn matrix(rows: &[Vec<f64>], features: usize) -> Result<Matrix> {
    let fits = rows.iter().all(|row| row.len() == features);
    require(fits, "each prototype or centroid needs one number for each column")?;
    require(
        rows.iter().flatten().all(|value| value.abs() < LARGEST),
        "it holds a number too large to square",
    )?;
    Ok(Matrix::from_rows(rows))
}

fn require(holds: bool, rule: &str) -> Result<()> {
    if holds { Ok(()) } else { Err(Error::DamagedModel(rule.into())) }
}

impl Model {
    /// The model file.
    pub fn to_json(&self) -> String {
        let mut file = File {
            format: FORMAT.into(),
            version: VERSION,
            spec: self.spec.clone(),
            columns: self.features.clone(),
            names: self.names.clone(),
            map: None,
            segments: None,
            network: None,
            centroids: None,
        };
        match &self.learned {
            Learned::Map { map, segments } => {
                (file.map, file.segments) = (Some(SavedMap::of(map)), Some(segments.clone()));
            }
            Learned::Network(network) => file.network = Some(network.clone()),
            Learned::Centroids(centroids) => file.centroids = Some(nested(centroids)),
        }
        serde_json::to_string(&file).expect("a model holds only text, numbers and lists")
    }

    /// Reads a model file, which is not trusted.
    pub fn from_json(json: &str) -> Result<Self> {
        limits::FILE_BYTES.check(json.len() as u64)?;
        let damaged = |error: serde_json::Error| Error::DamagedModel(error.to_string());
        match serde_json::from_str::<Heading>(json) {
            Ok(Heading { format, .. }) if format != FORMAT => return Err(Error::NotAModel),
            Ok(Heading { version: found, .. }) if found > VERSION => {
                return Err(Error::NewerVersion { kind: "model file", found, known: VERSION });
            }
            Ok(Heading { version: 0, .. }) => require(false, "there is no version 0")?,
            Err(_) if !json.contains(FORMAT) => return Err(Error::NotAModel),
            _ => {}
        }
        let File { spec, columns, names, map, segments, network, centroids, .. } =
            serde_json::from_str(json).map_err(damaged)?;
        limits::COLUMNS.check(columns.len() as u64)?;
        require(!columns.is_empty(), "it has no columns")?;
        let learned = match (map, segments, network, centroids) {
            (Some(map), Some(segments), None, None) => {
                let map = map.into_map(columns.len())?;
                require(
                    segments.len() == map.lattice.units(),
                    "it needs one segment for each unit",
                )?;
                Learned::Map { map, segments }
            }
            (None, None, Some(network), None) => {
                network.check(columns.len())?;
                Learned::Network(network)
            }
            (None, None, None, Some(rows)) => Learned::Centroids(matrix(&rows, columns.len())?),
            _ => {
                return Err(Error::DamagedModel(
                    "it needs a map with segments, a network or centroids".into(),
                ));
            }
        };
        limits::CLUSTERS.check(learned.clusters() as u64)?;
        require(
            !names.is_empty() && names.len() == learned.clusters(),
            "it needs one name for each cluster",
        )?;
        Ok(Self { spec, features: columns, names, learned })
    }

    /// Labels a table's rows. Columns match by name, in any order.
    pub fn apply(&self, table: &Table) -> Result<Outcome> {
        let data = Arc::new(Data::like(table, &self.features)?);
        let mut outcome =
            complete(Outcome::new(data, &self.spec, self.learned.clone(), None, Account::Applied));
        outcome.rename(&self.names)?;
        Ok(outcome)
    }
}
