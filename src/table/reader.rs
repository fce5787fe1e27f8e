//! From a column's cells to a feature's numbers, in the file's units.

use super::cell::is_missing_text;
use super::column::{Column, Markers, Numbers};
use super::error::excerpt;
use super::grid::Cells;
use super::number::{Readings, fault};
use super::{Error, Feature, Result, Table, values};

/// Reads one feature.
pub(super) struct Reader<'a> {
    column: &'a Column,
    feature: &'a Feature,
    cells: Cells<'a>,
    markers: Markers<'a>,
    /// For each of the column's known values, whether it is the feature's category.
    is_category: Vec<bool>,
}

impl<'a> Reader<'a> {
    /// Refuses a column whose numbers could be read in two ways.
    pub fn new(table: &'a Table, column: &'a Column, feature: &'a Feature) -> Result<Self> {
        let cells = table.cells(column.position);
        let markers = Markers::new(feature.missing.iter().chain(&table.choices.missing));
        let mut is_category = vec![];
        if let Some(category) = feature.category.as_deref().map(values::key) {
            let names = column.values.iter().flat_map(|values| &values.names);
            is_category.extend(names.map(|name| values::key(name) == category));
        } else if let Some(numbers) = column.numbers() {
            if let (None, Some(row)) = (feature.decimal, numbers.ambiguous)
                && table.is_in_doubt(numbers, cells)
            {
                return Err(table.in_doubt(column, row));
            }
            if let Some(row) = numbers.bare {
                let (column, row, cell) = place(column, cells, row);
                return Err(Error::BareNumber { column, row, cell });
            }
        }
        Ok(Self { column, feature, cells, markers, is_category })
    }

    /// A row's value; NaN if it is missing.
    #[inline(always)]
    pub fn read(&self, row: usize) -> Result<f64> {
        let cell = self.cells.get(row);
        if let Some(category) = &self.feature.category {
            return Ok(self.indicator(cell, category));
        }
        let value = Readings::of(cell).under(self.feature.decimal.unwrap_or_default());
        match self.markers.read(cell, value) {
            Some(value) => Ok(if self.feature.code == Some(value) { f64::NAN } else { value }),
            None => {
                let fault = fault(cell);
                let (column, row, cell) = self.place(row);
                Err(Error::Stray { column, row, cell, fault })
            }
        }
    }

    /// 1 if the `cell` is `category`, 0 if it is another value, and NaN if it is missing.
    fn indicator(&self, cell: &str, category: &str) -> f64 {
        match self.column.values.as_ref().and_then(|values| values.index_of(cell)) {
            _ if cell == category => 1.0,
            _ if self.markers.has(cell) => f64::NAN,
            Some(index) => self.is_category[index as usize].into(),
            None if is_missing_text(cell) => f64::NAN,
            None => (values::key(cell) == values::key(category)).into(),
        }
    }

    /// A cell's column, row and text, for a message.
    pub fn place(&self, row: usize) -> (String, u32, String) {
        place(self.column, self.cells, row)
    }
}

impl Table {
    /// Whether nothing tells what 1.234 or 1,234 means here. A file with commas between its
    /// cells has decimal points, and only one with semicolons is likely to group with points.
    /// Dollars and pounds are grouped with commas.
    pub(super) fn is_in_doubt(&self, numbers: &Numbers, cells: Cells) -> bool {
        let (None, Some(row)) = (numbers.decimal, numbers.ambiguous) else { return false };
        match self.source.delimiter {
            _ if cells.get(row).starts_with(['$', '£']) && cells.get(row).contains(',') => false,
            None | Some(',') => false,
            Some(delimiter) => delimiter == ';' || cells.get(row).contains(','),
        }
    }

    pub(super) fn in_doubt(&self, column: &Column, row: usize) -> Error {
        let (column, row, cell) = place(column, self.cells(column.position), row);
        Error::AmbiguousDecimal { column, row, cell }
    }
}

fn place(column: &Column, cells: Cells, row: usize) -> (String, u32, String) {
    (excerpt(&column.name), cells.file_row(row), excerpt(cells.get(row)))
}
