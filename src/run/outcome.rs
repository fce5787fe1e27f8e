//! A model together with the rows that it has labelled, by training or by [`Model::apply`].

use std::sync::{Arc, OnceLock};

use super::report::{EvolutionReport, HeldOutClusters, HeldOutMap};
use super::{Data, Error, Learned, Model, Result, Spec, Verdict, words};
use crate::math::Matrix;
use crate::math::task::complete;
use crate::segments::{Segmentation, of_rows};
use crate::som::{Assignment, Map, Quality};
use crate::table::{Added, Cell, Table};

/// An exported column's name, and its cell in each labelled row.
type Column<'a> = (&'a str, Box<dyn Fn(usize) -> Cell + 'a>);

/// Labelled rows.
pub struct Outcome {
    pub(super) data: Arc<Data>,
    pub(super) labels: Vec<u32>,
    pub(super) account: Account,
    model: Model,
    assignment: Option<Assignment>,
    quality: Option<Quality>,
    verdict: OnceLock<Verdict>,
}

/// What only the training knows.
pub(super) enum Account {
    Map { epochs: u32, natural_gaps: bool, held_out: Option<HeldOutMap> },
    Clusters { evolution: Option<EvolutionReport>, held_out: Option<HeldOutClusters> },
    Applied,
}

impl Outcome {
    /// Labels the rows. A map's `assignment` saves a search where training has just made one.
    pub(super) async fn new(
        data: Arc<Data>,
        spec: &Spec,
        learned: Learned,
        assignment: Option<Assignment>,
        account: Account,
    ) -> Self {
        let (labels, quality, assignment) = match &learned {
            Learned::Map { map, segments } => {
                let found = match assignment {
                    Some(found) => found,
                    None => map.compete(&data.matrix).await,
                };
                let quality = map.assess(&data.matrix, &found).await;
                (of_rows(segments, &found), Some(quality), Some(found))
            }
            _ => (learned.label_in_pieces(&data.complete()).await, None, None),
        };
        let names = learned.default_names();
        let model = Model { spec: spec.clone(), features: data.features.clone(), names, learned };
        Self { data, labels, account, model, assignment, quality, verdict: OnceLock::new() }
    }

    /// What labels new rows in the same way.
    pub fn model(&self) -> &Model {
        &self.model
    }

    /// The map, each unit's segment and each row's best units.
    pub(super) fn map(&self) -> Option<(&Map, &[u32], &Assignment)> {
        let Learned::Map { map, segments } = &self.model.learned else { return None };
        Some((map, segments, self.assignment.as_ref()?))
    }

    pub(super) fn quality(&self) -> Option<Quality> {
        self.quality
    }

    pub(super) fn regroup(&mut self, segmentation: Segmentation, spec: &Spec) {
        if let (Learned::Map { segments, .. }, Some(found), Account::Map { natural_gaps, .. }) =
            (&mut self.model.learned, &self.assignment, &mut self.account)
        {
            (*segments, *natural_gaps) = (segmentation.of_unit, segmentation.natural_gaps);
            self.labels = of_rows(segments, found);
            self.model.names = self.model.learned.default_names();
            self.model.spec = spec.clone();
            self.verdict = OnceLock::new();
        }
    }

    pub(super) fn rename(&mut self, names: &[String]) -> Result<()> {
        let clusters = self.model.names.len();
        if names.len() > clusters {
            return Err(Error::TooManyNames { names: names.len(), clusters });
        }
        self.model.names = self.model.learned.default_names();
        for (name, new) in
            self.model.names.iter_mut().zip(names).filter(|(_, new)| !new.trim().is_empty())
        {
            name.clone_from(new);
        }
        Ok(())
    }

    /// The partition's scores. They are worked out on first use, as they cost more than a
    /// classroom map does.
    pub(super) fn verdict(&self) -> &Verdict {
        self.verdict.get_or_init(|| complete(self.judge()))
    }

    /// Works out [`Outcome::verdict`] now, with pauses.
    pub(super) async fn judge_ahead(&mut self) {
        self.verdict = self.judge().await.into();
    }

    async fn judge(&self) -> Verdict {
        let classes = self.data.classes.as_ref();
        Verdict::of(&self.complete(), &self.labels, classes, self.model.spec.seed()).await
    }

    /// The scores of the model, then those of the k-means beside it.
    pub(super) fn verdicts(&self) -> Vec<Verdict> {
        let mut verdicts = vec![self.verdict().clone()];
        if let Account::Clusters { evolution: Some(evolution), .. } = &self.account {
            verdicts.push(evolution.kmeans.clone());
        }
        verdicts
    }

    /// The rows with each missing cell taken from the best prototype, or else the column's mean.
    fn complete(&self) -> Arc<Matrix> {
        let Some((map, _, found)) = self.map().filter(|_| self.data.matrix.has_missing()) else {
            return self.data.complete();
        };
        let mut rows = Matrix::clone(&self.data.matrix);
        for (row, &unit) in rows.iter_mut().zip(&found.best) {
            let cells = row.iter_mut().zip(map.prototypes.row(unit as usize));
            cells.filter(|(cell, _)| cell.is_nan()).for_each(|(cell, fill)| *cell = *fill);
        }
        Arc::new(rows)
    }

    /// Spreads one value for each labelled row over the table's rows.
    pub(super) fn per_table_row(&self, values: &[u32]) -> Vec<Option<u32>> {
        let mut spread = vec![None; self.data.preview.rows];
        self.data.rows.iter().zip(values).for_each(|(&row, &value)| spread[row] = Some(value));
        spread
    }

    /// The best unit of a table row, if this is a map and the row has a value.
    pub fn unit_of(&self, row: usize) -> Option<u32> {
        Some(self.assignment.as_ref()?.best[self.data.rows.binary_search(&row).ok()?])
    }

    /// The table rows that any of `units` wins, in order.
    pub fn rows_of(&self, units: &[u32]) -> Result<Vec<usize>> {
        let (map, _, found) = self.map().ok_or(Error::NotAMap)?;
        let chosen: Vec<bool> =
            (0..map.lattice.units() as u32).map(|unit| units.contains(&unit)).collect();
        let rows = self.data.rows.iter().zip(&found.best);
        Ok(rows.filter(|&(_, &unit)| chosen[unit as usize]).map(|(&row, _)| row).collect())
    }

    /// Every row of the table as typed, with its cluster and, for a map, its place: as CSV,
    /// which is `typed` for `formats::workbook`.
    pub fn export(&self, table: &Table, typed: bool) -> Result<Vec<u8>> {
        if table.rows() != self.data.preview.rows {
            return Err(Error::TableChanged);
        }
        let labelled = self.per_table_row(&(0..self.labels.len() as u32).collect::<Vec<_>>());
        let number = |value: usize| Cell::Number(value as f64);
        let mut columns: Vec<Column> = vec![
            ("cluster", Box::new(|row| number(self.labels[row] as usize))),
            (
                "cluster_name",
                Box::new(|row| Cell::Text(self.model.names[self.labels[row] as usize].clone())),
            ),
        ];
        if let Some((map, _, found)) = self.map() {
            let place = |row: usize| map.lattice.row_col(found.best[row] as usize);
            columns.push(("unit", Box::new(move |row| number(found.best[row] as usize))));
            columns.push(("unit_row", Box::new(move |row| number(place(row).0))));
            columns.push(("unit_col", Box::new(move |row| number(place(row).1))));
            columns.push((
                "distance",
                Box::new(|row| Cell::Number(found.squared_distance[row].sqrt())),
            ));
        }
        let labelled = &labelled;
        let cells: Vec<_> = columns
            .iter()
            .map(|(_, cell)| {
                move |row: usize| labelled[row].map_or(Cell::Empty, |row| cell(row as usize))
            })
            .collect();
        let mut added: Vec<Added> =
            columns.iter().zip(&cells).map(|((name, _), cell)| Added { name, cell }).collect();
        let reason =
            |row: usize| labelled[row].map_or(Cell::Text(words::NO_VALUE.into()), |_| Cell::Empty);
        if labelled.contains(&None) {
            added.push(Added { name: "unassigned", cell: &reason });
        }
        Ok(if typed { table.export_typed(&added) } else { table.export(&added) })
    }
}
