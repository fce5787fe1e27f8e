//! Reading a new table the way that a saved model read its training rows.

use std::ops::Range;

use super::column::{Column, Numbers};
use super::error::{excerpt, listed};
use super::name::Finder;
use super::number::Readings;
use super::prepare::FEATURES;
use super::roles::Verdict;
use super::{ColumnPreview, Decimal, Error, Feature, Prepared, Preview, Result, Role, Table};
use crate::limits::counted;
use crate::math::task::complete;

/// The two readings of 1.234 differ a thousandfold. One fits a model if it is within this factor
/// of the training rows' size, which leaves the other at least fifty times off.
const FITTING: f64 = 20.0;
/// New rows are unlike the training rows if their mean is this many deviations away.
const UNLIKE: f64 = 5.0;

const USED: Verdict = Verdict { role: Role::Feature, reason: "The model uses it" };
const UNUSED: Verdict = Verdict { role: Role::Ignored, reason: "The model does not use it" };

impl Table {
    /// Reads and scales the columns that a model was trained on, whatever their order and roles.
    /// The preview tells what was done with each.
    pub fn prepare_like(&self, features: &[Feature]) -> Result<(Prepared, Preview)> {
        let columns = self.columns_of(features)?;
        let mut sources = vec![];
        for (&index, feature) in columns.iter().zip(features) {
            let decimal = self.decimal_like(&self.columns[index], feature)?;
            sources.push((&self.columns[index], Feature { decimal, ..feature.clone() }));
        }
        let mut prepared = complete(self.fill(sources, None))?;

        let mut verdicts = self.verdicts.clone();
        verdicts.iter_mut().filter(|v| v.role == Role::Feature).for_each(|v| *v = UNUSED);
        columns.iter().for_each(|&index| verdicts[index] = USED);
        let mut preview = self.preview_of(&verdicts, true);
        let mut first = 0;
        for same in columns.chunk_by(PartialEq::eq) {
            let own = first..first + same.len();
            first = own.end;
            self.add_surprises(
                &self.columns[same[0]],
                &prepared,
                own,
                &mut preview.columns[same[0]],
            );
        }
        prepared.features = features.to_vec();
        Ok((prepared, preview))
    }

    /// Each feature's column.
    fn columns_of(&self, features: &[Feature]) -> Result<Vec<usize>> {
        FEATURES.check(features.len() as u64)?;
        let is_sound = |feature: &Feature| {
            let numbers = [feature.centre, feature.spread, feature.mean, feature.deviation];
            numbers.iter().all(|n| n.is_finite())
                && feature.spread > 0.0
                && feature.missing.len() <= 1000
        };
        if features.is_empty() || !features.iter().all(is_sound) {
            return Err(Error::DamagedFeatures);
        }
        let finder = Finder::new(self.columns.iter().map(|column| &*column.name).collect());
        let (mut columns, mut absent) = (vec![], vec![]);
        for feature in features {
            match finder.position(&feature.column) {
                Some(index) => columns.push(index),
                None => absent.push(&*feature.column),
            }
        }
        absent.dedup();
        if !absent.is_empty() {
            return Err(Error::MissingColumns { needed: listed(&absent), known: finder.known() });
        }
        Ok(columns)
    }

    /// The decimal mark of a column. Where neither the file nor the user shows it, the file may
    /// come from another country than the training rows did, so only their size can tell.
    fn decimal_like(&self, column: &Column, feature: &Feature) -> Result<Option<Decimal>> {
        let cells = self.cells(column.position);
        let Some(numbers @ &Numbers { decimal: None, ambiguous: Some(row), .. }) =
            column.numbers().filter(|_| feature.category.is_none())
        else {
            return Ok(column.numbers().and_then(|numbers| numbers.decimal));
        };
        let size = feature.mean.abs().max(feature.deviation);
        let is_usual = !self.is_in_doubt(numbers, cells) && feature.decimal != Some(Decimal::Comma);
        let fits = |&mark: &Decimal| {
            let open = cells.iter().map(Readings::of).filter(|cell| cell.is_ambiguous());
            let (count, sum) = open
                .fold((0.0, 0.0), |(count, sum), cell| (count + 1.0, sum + cell.under(mark).abs()));
            (size / FITTING..size * FITTING).contains(&(sum / count))
        };
        match [Decimal::Point, Decimal::Comma].into_iter().find(|mark| is_usual || fits(mark)) {
            None => Err(self.in_doubt(column, row)),
            mark => Ok(mark),
        }
    }

    /// Notes what the model, whose `own` features come from `column`, does not expect there.
    fn add_surprises(
        &self,
        column: &Column,
        prepared: &Prepared,
        own: Range<usize>,
        preview: &mut ColumnPreview,
    ) {
        let (cells, data) = (self.cells(column.position), &prepared.data);
        let (feature, notes) = (&prepared.features[own.start], &mut preview.notes);
        let (mut present, mut sum) = (0, 0.0);
        for value in data.iter().map(|row| row[own.start]).filter(|value| !value.is_nan()) {
            (present, sum) = (present + 1, sum + value);
        }
        preview.missing = self.rows() - present;
        if let Some(&Numbers { decimal: None, ambiguous: Some(row), .. }) = column.numbers()
            && let Some(mark) = feature.decimal
        {
            let (cell, row) = (cells.get(row), cells.file_row(row));
            let value = Readings::of(cell).under(mark);
            notes.push(format!(
                "'{}' in row {row} is read as {value}; set decimal if it is not.",
                excerpt(cell)
            ));
        }
        // A new file may be too short to show that its 999 is a code, but the model knows.
        if present < column.present {
            let cells = counted(column.present - present, "cell");
            notes.push(format!("The model's marker for a missing value stands in {cells}."));
        }
        if present == 0 {
            notes.push("It has no value, so the other columns label the rows.".into());
        } else if feature.category.is_some() {
            let is_new = |&row: &usize| {
                own.clone().all(|at| prepared.features[at].unscale(data.row(row)[at]) < 0.5)
            };
            let new: Vec<usize> = (0..data.rows()).filter(is_new).collect();
            if let Some(&first) = new.first() {
                let (count, first) =
                    (counted(new.len(), "cell"), excerpt(cells.get(prepared.rows[first])));
                notes.push(format!("Values that the model never saw, such as '{first}', count as none of its own ({count})."));
            }
        } else if (feature.unscale(sum / present as f64) - feature.mean).abs()
            > UNLIKE * feature.deviation
        {
            notes.push(
                "Its values are far from those that the model learned; check their unit.".into(),
            );
        }
    }
}
