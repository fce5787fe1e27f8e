//! The result of a run as plain data: what `--json` prints.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::outcome::{Account, Outcome};
use super::{Classes, Spec, words};
use crate::math::Matrix;
use crate::neat_clu::{Evolution, NodeKind};
use crate::segments::{Profile, profiles};
use crate::som::{Assignment, Map, Quality};
use crate::table::Role;
use crate::validity::Scores;

/// What was read, what was learned, and how good it is.
#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Report {
    /// The settings, with their defaults written out.
    pub spec: Spec,
    /// The table's rows.
    pub rows: usize,
    /// The table's columns.
    pub columns: Vec<ColumnReport>,
    /// Each row's cluster, in file order; null where the row has no value.
    pub clusters: Vec<Option<u32>>,
    /// Each cluster's name, size and profile.
    pub groups: Vec<Group>,
    /// The partition's scores, on the scaled data.
    pub scores: Scores,
    /// The adjusted Rand index with the label column.
    pub ari: Option<f64>,
    /// The clusters against the label column.
    pub cross_table: Option<CrossTable>,
    /// For `ddr` and `som`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub map: Option<MapReport>,
    /// For `neat`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub evolution: Option<EvolutionReport>,
    /// For `neat` and `kmeans` with a held-out share.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub held_out: Option<HeldOutClusters>,
    /// What was noticed while reading the file.
    pub notes: Vec<String>,
    /// The result in plain words.
    pub remarks: Vec<String>,
    /// Filled in by whoever has a clock.
    pub seconds: Seconds,
}

/// What became of a column.
#[derive(Clone, Debug, Serialize, Tsify)]
pub struct ColumnReport {
    /// The header.
    pub name: String,
    /// How it was used.
    pub role: Role,
    /// Why.
    pub reason: String,
    /// Its missing cells.
    pub missing: usize,
}

/// A cluster or segment.
#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Group {
    /// The user's name for it, or a letter.
    pub name: String,
    /// A hash of its rows' places in the table, to know it again in another run.
    pub fingerprint: u32,
    /// Its size, and what sets it apart.
    #[serde(flatten)]
    pub profile: Profile,
}

/// Counts of rows by cluster and class.
#[derive(Clone, Debug, Serialize, Tsify)]
pub struct CrossTable {
    /// The label column.
    pub column: String,
    /// Its values.
    pub classes: Vec<String>,
    /// For each cluster, its rows in each class.
    pub counts: Vec<Vec<u32>>,
}

/// A trained map.
#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct MapReport {
    /// Rows of units. A unit's index is col · rows + row.
    pub rows: usize,
    /// Columns of units.
    pub cols: usize,
    /// Passes over the rows; null for a model that was applied.
    pub epochs: Option<u32>,
    /// The errors on the rows labelled.
    #[serde(flatten)]
    pub quality: Quality,
    /// Whether the data has gaps of its own; null for a model that was applied.
    pub natural_gaps: Option<bool>,
    /// The errors of a second map on rows that it did not see.
    pub held_out: Option<HeldOutMap>,
    /// Each row's best unit; null where the row has no value.
    pub units: Vec<Option<u32>>,
    /// The name of each entry of a prototype.
    pub features: Vec<String>,
    /// Each unit's prototype, in the file's own units.
    pub prototypes: Vec<Vec<f64>>,
    /// Each unit's segment.
    pub segments: Vec<u32>,
}

/// A map's errors on rows that it was not trained on.
#[derive(Clone, Debug, Serialize, Tsify)]
pub struct HeldOutMap {
    /// The rows held out.
    pub rows: usize,
    /// Ne alone is that of the training rows: a few rows cannot reach every unit.
    #[serde(flatten)]
    pub quality: Quality,
}

impl HeldOutMap {
    pub(super) async fn new(map: &Map, trained: &Assignment, held: &Matrix) -> Self {
        let hits = trained.hits(map.lattice.units());
        let ne = hits.iter().filter(|&&hits| hits == 0).count() as f64 / hits.len() as f64;
        let quality = map.assess(held, &map.compete(held).await).await;
        Self { rows: held.rows(), quality: Quality { ne, ..quality } }
    }
}

/// An evolved network.
#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct EvolutionReport {
    /// Generations after the first.
    pub generations: u32,
    /// The champion's fitness.
    pub fitness: f64,
    /// Its hidden nodes.
    pub hidden_nodes: usize,
    /// Its enabled links.
    pub links: usize,
    /// The rows that evolution saw, where that was a sample.
    pub sampled_rows: Option<usize>,
    /// k-means on the same data.
    pub kmeans: Verdict,
}

impl EvolutionReport {
    pub(super) fn new(evolution: &Evolution, kmeans: Verdict) -> Self {
        let champion = evolution.champion();
        Self {
            generations: evolution.generation(),
            fitness: evolution.record().best,
            hidden_nodes: champion
                .nodes()
                .iter()
                .filter(|node| node.kind == NodeKind::Hidden)
                .count(),
            links: champion.links().len(),
            sampled_rows: evolution.sampled_rows(),
            kmeans,
        }
    }
}

/// Scores on rows that training did not see.
#[derive(Clone, Debug, Serialize, Tsify)]
pub struct HeldOutClusters {
    /// The rows held out.
    pub rows: usize,
    /// The run's own method.
    pub model: Verdict,
    /// The k-means beside an evolved network.
    pub kmeans: Option<Verdict>,
}

/// How good a partition is.
#[derive(Clone, Debug, Default, Serialize, Deserialize, Tsify)]
pub struct Verdict {
    /// By its own shape.
    pub scores: Scores,
    /// Against the label column.
    pub ari: Option<f64>,
}

impl Verdict {
    pub(super) async fn of(
        rows: &Matrix,
        labels: &[u32],
        classes: Option<&Classes>,
        seed: u32,
    ) -> Self {
        let ari = classes.map(|classes| classes.agreement(labels));
        Self { scores: Scores::work_out(rows, labels, seed).await, ari }
    }
}

/// Time taken.
#[derive(Clone, Copy, Debug, Default, Serialize, Tsify)]
pub struct Seconds {
    /// From the file's bytes to typed columns.
    pub read: f64,
    /// From the scaled matrix to the trained prototypes or network.
    pub train: f64,
}

impl Outcome {
    /// The report. Without `in_full`, the lists with an entry for each row or unit are empty.
    pub fn report(&self, in_full: bool) -> Report {
        let (data, model) = (&self.data, self.model());
        let Verdict { scores, ari } = self.verdict().clone();
        let count = model.names.len();
        let profiles = profiles(&data.matrix, &self.labels, count, &data.features);
        let mut fingerprints = vec![0_u32; count];
        for (&row, &label) in data.rows.iter().zip(&self.labels) {
            let hash = &mut fingerprints[label as usize];
            *hash = (hash.rotate_left(5) ^ (row as u32 + 1)).wrapping_mul(0x9e37_79b9);
        }
        let columns = &data.preview.columns;
        let (evolution, held_out) = match &self.account {
            Account::Clusters { evolution, held_out } => (evolution.clone(), held_out.clone()),
            _ => (None, None),
        };
        let mut report = Report {
            spec: model.spec.clone(),
            rows: data.preview.rows,
            columns: (columns.iter().cloned())
                .map(|c| ColumnReport {
                    name: c.name,
                    role: c.role,
                    reason: c.reason,
                    missing: c.missing,
                })
                .collect(),
            clusters: if in_full { self.per_table_row(&self.labels) } else { Vec::new() },
            groups: (model.names.iter().cloned().zip(fingerprints).zip(profiles))
                .map(|((name, fingerprint), profile)| Group { name, fingerprint, profile })
                .collect(),
            cross_table: data.classes.as_ref().map(|classes| CrossTable {
                column: classes.column.clone(),
                classes: classes.names.clone(),
                counts: classes.counts(&self.labels, count),
            }),
            map: self.map_report(in_full),
            notes: data
                .preview
                .notes
                .iter()
                .cloned()
                .chain(
                    columns
                        .iter()
                        .flat_map(|c| c.notes.iter().map(|note| format!("{}: {note}", c.name))),
                )
                .collect(),
            remarks: Vec::new(),
            seconds: Seconds::default(),
            scores,
            ari,
            evolution,
            held_out,
        };
        report.remarks = words::remarks(&report);
        report
    }

    fn map_report(&self, in_full: bool) -> Option<MapReport> {
        let (map, segments, assignment) = self.map()?;
        let features = &self.data.features;
        let mut report = MapReport {
            rows: map.lattice.rows(),
            cols: map.lattice.cols(),
            quality: self.quality()?,
            features: features.iter().map(|feature| feature.name()).collect(),
            epochs: None,
            natural_gaps: None,
            held_out: None,
            units: Vec::new(),
            prototypes: Vec::new(),
            segments: segments.to_vec(),
        };
        if let Account::Map { epochs, natural_gaps, held_out } = &self.account {
            (report.epochs, report.natural_gaps) = (Some(*epochs), Some(*natural_gaps));
            report.held_out.clone_from(held_out);
        }
        if in_full {
            let unscaled =
                |row: &[f64]| row.iter().zip(features).map(|(&x, f)| f.unscale(x)).collect();
            report.prototypes = map.prototypes.iter().map(unscaled).collect();
            report.units = self.per_table_row(&assignment.best);
        }
        Some(report)
    }
}
