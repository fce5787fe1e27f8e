//! A table as the learners see it. Several runs share one.

use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};

use super::{Error, Result, Scene};
use crate::math::task::complete;
use crate::math::{Matrix, random};
use crate::table::{Feature, Prepared, Preview, Role, Scale, Table};
use crate::validity::adjusted_rand;

/// The scaled rows that have a value, and what is known about them.
pub struct Data {
    /// One row for each entry of `rows`. NaN marks a missing cell.
    pub matrix: Arc<Matrix>,
    /// Each row's place in the table.
    pub rows: Vec<usize>,
    /// How each column of the matrix was made.
    pub features: Vec<Feature>,
    /// The label column, which is never trained on.
    pub classes: Option<Classes>,
    /// The table's columns and their roles.
    pub preview: Preview,
    scene: OnceLock<Scene>,
}

/// The known group of each row.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Classes {
    /// The column's name.
    pub column: String,
    /// Its distinct values.
    pub names: Vec<String>,
    /// Each row's index into `names`.
    pub of_row: Vec<Option<u32>>,
}

/// Rows to train on, and rows to test on.
pub(super) struct Split {
    pub kept: Vec<usize>,
    pub held: Vec<usize>,
}

impl Data {
    /// Scales the table's features.
    pub fn new(table: &Table, scale: Scale) -> Result<Self> {
        complete(Self::in_pieces(table, scale))
    }

    /// [`Data::new`], with pauses.
    pub async fn in_pieces(table: &Table, scale: Scale) -> Result<Self> {
        Ok(Self::from_prepared(table, table.prepare_in_pieces(scale).await?, table.preview()))
    }

    /// Reads and scales the table as a model's features say.
    pub(super) fn like(table: &Table, features: &[Feature]) -> Result<Self> {
        let (prepared, preview) = table.prepare_like(features)?;
        Ok(Self::from_prepared(table, prepared, preview))
    }

    fn from_prepared(table: &Table, prepared: Prepared, preview: Preview) -> Self {
        let Prepared { data, rows, features } = prepared;
        let is_label =
            |name: &str| preview.columns.iter().any(|c| c.name == name && c.role == Role::Label);
        let classes = table.labels().filter(|labels| is_label(&labels.column)).map(|labels| {
            Classes { column: labels.column, names: labels.names, of_row: labels.of_row }
                .select(&rows)
        });
        Self { matrix: Arc::new(data), rows, features, classes, preview, scene: OnceLock::new() }
    }

    /// What figures show of the rows.
    pub fn scene(&self) -> &Scene {
        self.scene.get_or_init(|| Scene::of(self))
    }

    /// Each feature's scaled mean in the training data, which stands in for a missing cell.
    pub(super) fn means(&self) -> Vec<f64> {
        self.features.iter().map(Feature::scaled_mean).collect()
    }

    /// The matrix with the column's mean in each missing cell.
    pub(super) fn complete(&self) -> Arc<Matrix> {
        if !self.matrix.has_missing() {
            return self.matrix.clone();
        }
        Arc::new(Matrix::clone(&self.matrix).filled(&self.means()))
    }

    /// Holds out a seeded `share` of the rows, at least one; none if the share is 0.
    pub(super) fn split(&self, share: f64, seed: u32) -> Result<Option<Split>> {
        if share == 0.0 {
            return Ok(None);
        }
        let rows = self.matrix.rows();
        let count = ((share * rows as f64).round() as usize).max(1);
        if rows < count + 2 {
            return Err(Error::TooFewToHoldOut { rows });
        }
        let held = random::sample(rows, count, &mut random::seeded(seed, "held-out rows"));
        let kept = (0..rows).filter(|row| held.binary_search(row).is_err()).collect();
        Ok(Some(Split { kept, held }))
    }
}

impl Classes {
    pub(super) fn select(&self, rows: &[usize]) -> Self {
        let of_row = rows.iter().map(|&row| self.of_row[row]).collect();
        Self { column: self.column.clone(), names: self.names.clone(), of_row }
    }

    /// The adjusted Rand index with `labels`, over the rows that have a class.
    pub(super) fn agreement(&self, labels: &[u32]) -> f64 {
        let (classes, labels): (Vec<u32>, Vec<u32>) = self.paired(labels).unzip();
        adjusted_rand(&classes, &labels)
    }

    /// For each of `groups` groups, how many of its rows have each class.
    pub(super) fn counts(&self, labels: &[u32], groups: usize) -> Vec<Vec<u32>> {
        let mut counts = vec![vec![0; self.names.len()]; groups];
        self.paired(labels).for_each(|(class, label)| counts[label as usize][class as usize] += 1);
        counts
    }

    fn paired(&self, labels: &[u32]) -> impl Iterator<Item = (u32, u32)> {
        self.of_row.iter().zip(labels).filter_map(|(class, &label)| Some(((*class)?, label)))
    }
}
