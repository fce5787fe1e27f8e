//! From columns to a scaled matrix, for training or to match a saved model.

use super::column::Column;
use super::error::listed;
use super::reader::Reader;
use super::{Error, Feature, Result, Role, Scale, Table, roles};
use crate::limits::{CELLS, COLUMNS, Limit};
use crate::math::task::{Pace, complete, pause, pieces};
use crate::math::{Matrix, range};

/// Reading a cell takes about as long as this many multiply-adds.
const COST_OF_READING: usize = 128;
/// Scaled values lie within this size, and some differ by more than its inverse, because
/// learners square them in single precision.
const LARGEST_SCALED: f64 = 1e15;

pub(super) const FEATURES: Limit =
    Limit { unit: "features", advice: "use fewer text columns as features", ..COLUMNS };
const FEATURE_CELLS: Limit =
    Limit { advice: "use fewer rows, or fewer text columns as features", ..CELLS };

/// The numbers that a learner sees.
#[derive(Clone, Debug, PartialEq)]
pub struct Prepared {
    /// Scaled values, NaN where missing, of the rows that have any value.
    pub data: Matrix,
    /// Those rows' places in the table.
    pub rows: Vec<usize>,
    /// One for each column of `data`.
    pub features: Vec<Feature>,
}

impl Table {
    /// Scales the feature columns.
    pub fn prepare(&self, scale: Scale) -> Result<Prepared> {
        complete(self.prepare_in_pieces(scale))
    }

    /// [`Table::prepare`], with pauses.
    pub async fn prepare_in_pieces(&self, scale: Scale) -> Result<Prepared> {
        let mut sources = vec![];
        for column in self.columns_with(Role::Feature) {
            sources.extend(self.features_of(column).into_iter().map(|feature| (column, feature)));
        }
        if sources.is_empty() {
            return Err(self.why_no_feature());
        }
        let prepared = self.fill(sources, Some(scale)).await?;
        let data = &prepared.data;
        let widths = (0..data.cols()).map(|at| range(data.iter().map(|row| row[at])));
        let mut widths = widths.map(|(low, high)| high - low);
        if data.rows() < 2 {
            Err(Error::OneRow)
        } else if widths.clone().any(|width| width * LARGEST_SCALED > 1.0) {
            Ok(prepared)
        } else if widths.any(|width| width > 0.0) {
            Err(Error::BelowScale)
        } else {
            Err(Error::IdenticalRows)
        }
    }

    fn features_of(&self, column: &Column) -> Vec<Feature> {
        let missing = self.choices.missing.clone();
        let feature = Feature { column: column.name.clone(), missing, ..Feature::default() };
        match column.numbers() {
            Some(numbers) => {
                vec![Feature { code: numbers.missing_code(), decimal: numbers.decimal, ..feature }]
            }
            None => (column.values.iter().flat_map(|values| &values.names))
                .map(|name| Feature { category: Some(name.clone()), ..feature.clone() })
                .collect(),
        }
    }

    fn why_no_feature(&self) -> Error {
        let is_constant = |(column, verdict): (&Column, &roles::Verdict)| {
            column.numbers().is_some() && verdict.reason == roles::CONSTANT
        };
        match (self.columns.iter().zip(&self.verdicts).any(is_constant), self.rows()) {
            (true, 1) => Error::OneRow,
            (true, _) => Error::IdenticalRows,
            _ => {
                Error::NoFeature(listed(&self.columns.iter().map(|c| &*c.name).collect::<Vec<_>>()))
            }
        }
    }

    /// Builds the matrix, first fitting each feature if a scale is given.
    pub(super) async fn fill(
        &self,
        sources: Vec<(&Column, Feature)>,
        scale: Option<Scale>,
    ) -> Result<Prepared> {
        let width = sources.len();
        FEATURES.check(width as u64)?;
        FEATURE_CELLS.check(width as u64 * self.rows() as u64)?;
        let (mut readers, mut features) = (vec![], vec![]);
        for (column, feature) in &sources {
            readers.push(Reader::new(self, column, feature)?);
            features.push(feature.clone());
        }

        let (mut cells, mut rows) = (Vec::with_capacity(width * self.rows()), vec![]);
        for piece in pieces(self.rows(), COST_OF_READING * width) {
            for row in piece {
                if read_row(&readers, row, &mut cells)? {
                    rows.push(row);
                }
            }
            pause().await;
        }
        let mut data = Matrix::new(width, cells);

        if let Some(scale) = scale {
            let mut pace = Pace::default();
            for (at, feature) in features.iter_mut().enumerate() {
                let values = data.iter().map(|row| row[at]).filter(|value| !value.is_nan());
                feature.fit(values.collect(), scale);
                pace.spend(32 * rows.len()).await;
            }
        }
        for piece in pieces(rows.len(), 8 * width) {
            for index in piece {
                for ((cell, feature), reader) in
                    data.row_mut(index).iter_mut().zip(&features).zip(&readers)
                {
                    *cell = (*cell - feature.centre) / feature.spread;
                    if cell.abs() > LARGEST_SCALED {
                        let (column, row, cell) = reader.place(rows[index]);
                        return Err(Error::OutOfScale { column, row, cell });
                    }
                }
            }
            pause().await;
        }
        Ok(Prepared { data, rows, features })
    }
}

/// Appends a `row` to `cells` if it has any value, and tells whether it has.
fn read_row(readers: &[Reader], row: usize, cells: &mut Vec<f64>) -> Result<bool> {
    let first = cells.len();
    for reader in readers {
        cells.push(reader.read(row)?);
    }
    let has_value = cells[first..].iter().any(|value| !value.is_nan());
    if !has_value {
        cells.truncate(first);
    }
    Ok(has_value)
}
