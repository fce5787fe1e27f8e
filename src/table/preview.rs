//! What Hexloom understood of a table, for the user to check.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::cell::is_word;
use super::column::{Column, Content, Numbers};
use super::error::excerpt;
use super::grid::Cells;
use super::number::{Readings, fault};
use super::roles::{self, Verdict};
use super::{Decimal, Role, Table};
use crate::limits::counted;

/// A table at a glance.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Preview {
    /// The number of data rows.
    pub rows: usize,
    /// The columns, in file order.
    pub columns: Vec<ColumnPreview>,
    /// A workbook's sheets.
    pub sheets: Vec<String>,
    /// The sheet that was read.
    pub sheet: Option<String>,
    /// Sentences on the rows that were left out, and on what else concerns the whole file.
    pub notes: Vec<String>,
}

/// A column at a glance.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ColumnPreview {
    /// A name that no other column has.
    pub name: String,
    /// What it is used for.
    pub role: Role,
    /// Why it has that role.
    pub reason: String,
    /// The number of missing cells.
    pub missing: usize,
    /// The roles that it can take.
    pub roles: Vec<Role>,
    /// Counts in equal bins of its numbers, or of its commonest words.
    pub histogram: Vec<u32>,
    /// Its range, or its commonest words.
    pub summary: String,
    /// A number that looks like a code for missing values, whether it is kept or not.
    pub code: Option<f64>,
    /// The first word among its numbers, if that blocks training.
    pub stray: Option<String>,
    /// Sentences on codes, stray words and odd values.
    pub notes: Vec<String>,
}

impl Table {
    /// What was understood.
    pub fn preview(&self) -> Preview {
        self.preview_of(&self.verdicts, false)
    }

    /// The preview with these roles. `for_model`, an open decimal mark is not remarked on.
    pub(super) fn preview_of(&self, verdicts: &[Verdict], for_model: bool) -> Preview {
        let mut notes = self.layout.notes.clone();
        if let (Some(sheet), count @ 2..) = (&self.source.sheet, self.source.sheets.len()) {
            notes.push(format!("Read '{sheet}', one of {count} sheets; set sheet for another."));
        }
        let columns = self.columns.iter().zip(verdicts);
        Preview {
            rows: self.rows(),
            columns: columns
                .map(|(column, &verdict)| self.describe(column, verdict, for_model))
                .collect(),
            sheets: self.source.sheets.clone(),
            sheet: self.source.sheet.clone(),
            notes,
        }
    }

    fn describe(&self, column: &Column, verdict: Verdict, for_model: bool) -> ColumnPreview {
        let all = [Role::Feature, Role::Label, Role::Id, Role::Ignored];
        let mut preview = ColumnPreview {
            name: column.name.clone(),
            role: verdict.role,
            reason: verdict.reason.into(),
            missing: column.missing,
            roles: all.into_iter().filter(|&role| roles::check(column, role).is_ok()).collect(),
            ..ColumnPreview::default()
        };
        let cells = self.cells(column.position);
        match (&column.content, &column.values) {
            _ if column.present == 0 => {}
            (Content::Numbers(numbers), _)
                if verdict.role == Role::Feature || !numbers.are_codes() =>
            {
                preview.histogram = numbers.histogram.clone();
                preview.summary = format!("{} to {}", short(numbers.low), short(numbers.high));
                preview.code = numbers.code.map(|(code, _)| code);
                if verdict.role == Role::Feature {
                    preview.stray = numbers.stray.map(|row| cells.get(row).to_owned());
                    preview.notes = self.remarks(numbers, cells, for_model);
                }
                if let Some((code, count)) = numbers.code {
                    let fate = match numbers.keeps_code {
                        true => "kept as a real number",
                        false => "read as missing; keep the code if it is a real number",
                    };
                    preview
                        .notes
                        .insert(0, format!("{code} in {} is {fate}.", counted(count, "cell")));
                }
            }
            (Content::Text { .. }, Some(values)) => {
                let mut left = values.counts.clone();
                let mut names = vec![];
                while let Some(top) = (0..left.len()).rev().max_by_key(|&index| left[index])
                    && names.len() < left.len().min(16)
                {
                    preview.histogram.push(std::mem::take(&mut left[top]));
                    names.push(&*values.names[top]);
                }
                preview.summary = examples(&names);
            }
            _ => {
                let first: Vec<&str> =
                    cells.iter().filter(|cell| !cell.is_empty()).take(4).collect();
                preview.summary = examples(&first);
            }
        }
        if [roles::MIXED, roles::WITH_UNITS].contains(&verdict.reason)
            && let Some(row) = cells.iter().position(is_word)
        {
            let (cell, row) = (excerpt(cells.get(row)), cells.file_row(row));
            preview.notes.push(format!("It is not trained on, since cells such as '{cell}' in row {row} are no plain numbers."));
        }
        preview
    }

    /// Sentences on the cells of a feature that may be misread or mistyped.
    fn remarks(&self, numbers: &Numbers, cells: Cells, for_model: bool) -> Vec<String> {
        let mut notes = vec![];
        let mut note = |row, remark: &str| {
            let (cell, row) = (excerpt(cells.get(row)), cells.file_row(row));
            notes.push(format!("'{cell}' in row {row} {remark}."));
        };
        if let Some(row) = numbers.stray {
            let (fault, count) = (fault(cells.get(row)), counted(numbers.strays, "such cell"));
            note(row, &format!("is {fault} ({count}); mark it as missing, or ignore the column"));
        }
        if let Some(row) = numbers.bare {
            note(row, "lacks the percent sign of other cells");
        }
        if let Some(row) = numbers.ambiguous.filter(|_| !for_model || numbers.decimal.is_some()) {
            let has_comma = cells.get(row).contains(',');
            let value = Readings::of(cells.get(row)).under(Decimal::Comma);
            // Points group thousands mostly where semicolons part the cells.
            let is_odd = match has_comma {
                true => 100.0 * value.abs() <= numbers.high,
                false => matches!(self.source.delimiter, None | Some(',')),
            };
            match (numbers.decimal, numbers.proven) {
                _ if self.is_in_doubt(numbers, cells) => {
                    note(row, "could have decimals or thousands; set decimal to comma or point");
                }
                (None, _) if has_comma => {
                    note(row, "is read as thousands; set decimal to comma if it is not");
                }
                (Some(Decimal::Comma), None) if self.choices.decimal.is_none() => note(
                    row,
                    &format!(
                        "is read as {value}, since other columns have decimal commas; set decimal to point if it is not"
                    ),
                ),
                (_, Some(Decimal::Comma)) if is_odd => {
                    note(row, &format!("is read as {value}, since its column has decimal commas"));
                }
                _ => {}
            }
        }
        if let Some(row) = numbers.outlier {
            note(row, "is far from the other values, and is kept");
        }
        notes
    }
}

fn examples(cells: &[&str]) -> String {
    let first: Vec<String> = cells.iter().take(3).map(|cell| excerpt(cell)).collect();
    first.join(", ") + if cells.len() > 3 { ", …" } else { "" }
}

/// A number to about six digits.
fn short(value: f64) -> String {
    if value == 0.0 || (1e-4..1e15).contains(&value.abs()) {
        let scale =
            libm::pow(10.0, (5.0 - libm::log10(value.abs()).floor()).clamp(0.0, 9.0)).round();
        ((value * scale).round() / scale).to_string()
    } else {
        format!("{value:.2e}")
    }
}
