//! From plain CSV to typed columns to a scaled matrix, and back to labelled rows.
//!
//! `grid` splits the text into cells, `layout` finds the table among them, `column` surveys
//! each column, `roles` decides what it is for, `reader` turns its cells into numbers, and
//! `prepare` scales those. `matching` reads them as a saved model does.

mod cell;
mod code;
mod column;
mod error;
mod export;
mod feature;
pub(crate) mod grid;
mod header;
mod layout;
mod matching;
mod name;
mod number;
mod prepare;
mod preview;
mod reader;
mod roles;
mod series;
mod settings;
mod totals;
mod values;

pub use error::Error;
#[cfg(feature = "formats")]
pub(crate) use error::{excerpt, listed};
pub use export::{Added, Cell};
pub use feature::Feature;
#[cfg(feature = "formats")]
pub(crate) use number::{Readings, is_zero_padded};
pub use prepare::Prepared;
pub use preview::{ColumnPreview, Preview};
pub use settings::{Choices, Decimal, Role, Scale, Source};

use column::Column;
use grid::Grid;
use layout::Layout;
use roles::Verdict;

/// A result whose error is one sentence about a table.
pub type Result<T> = std::result::Result<T, Error>;

/// A table as it was typed, with what Hexloom understood of it.
///
/// ```
/// use hexloom::table::{Choices, Scale, Source, Table};
///
/// let csv = b"id,x\n007,1\n008,\n009,9\n".to_vec();
/// let table = Table::read(csv, Source::default(), &Choices::default())?;
/// let prepared = table.prepare(Scale::Range)?;
/// assert_eq!(prepared.data.values(), [0.0, 1.0]);
/// assert_eq!(prepared.rows, [0, 2]);
/// # Ok::<(), hexloom::table::Error>(())
/// ```
#[derive(Debug)]
pub struct Table {
    grid: Grid,
    source: Source,
    choices: Choices,
    layout: Layout,
    columns: Vec<Column>,
    verdicts: Vec<Verdict>,
}

/// The known class of each row, which colours pictures and is never trained on.
#[derive(Clone, Debug, PartialEq)]
pub struct Labels {
    /// The name of the label column.
    pub column: String,
    /// The classes: numbers in rising order, words alphabetically.
    pub names: Vec<String>,
    /// Each table row's index into `names`.
    pub of_row: Vec<Option<u32>>,
}

impl Table {
    /// Reads UTF-8 text with commas between the cells.
    ///
    /// A table that cannot be trained on yet still opens, so that the user can mend it.
    pub fn read(csv: Vec<u8>, source: Source, choices: &Choices) -> Result<Self> {
        let grid = Grid::split(&csv, b',', b'"')?;
        drop(csv);
        let (layout, columns, verdicts) = understand(&grid, &source, choices)?;
        Ok(Self { grid, source, choices: choices.clone(), layout, columns, verdicts })
    }

    /// Replaces the choices. After an error the table is unchanged.
    pub fn choose(&mut self, choices: &Choices) -> Result<()> {
        if choices.reads_like(&self.choices) {
            self.verdicts = roles::decide(&self.columns, &self.source, choices)?;
        } else {
            (self.layout, self.columns, self.verdicts) =
                understand(&self.grid, &self.source, choices)?;
        }
        self.choices = choices.clone();
        Ok(())
    }

    /// The number of data rows.
    pub fn rows(&self) -> usize {
        self.layout.records.len()
    }

    /// A data row's number in the file, from 1, as a spreadsheet shows it.
    pub fn file_row(&self, row: usize) -> u32 {
        self.cells(0).file_row(row)
    }

    /// One row, as typed.
    pub fn row(&self, row: usize) -> Vec<String> {
        self.columns.iter().map(|column| self.typed(row, column).to_owned()).collect()
    }

    /// Up to `most` rows that hold `text` in any letter case: first those where it is a whole
    /// cell, then those where it is part of one.
    pub fn find(&self, text: &str, most: usize) -> Vec<usize> {
        let wanted = cell::folded(text.trim());
        let (mut whole, mut part) = (vec![], vec![]);
        for (row, &record) in self.layout.records.iter().enumerate() {
            if wanted.is_empty() || whole.len() == most {
                break;
            }
            let (mut equals, mut holds) = (false, false);
            for lower in self.grid.cells(record as usize).map(cell::folded) {
                equals |= lower == wanted;
                holds |= lower.contains(&wanted);
            }
            if equals {
                whole.push(row);
            } else if holds && part.len() < most {
                part.push(row);
            }
        }
        whole.into_iter().chain(part).take(most).collect()
    }

    /// The label column, if there is one.
    pub fn labels(&self) -> Option<Labels> {
        let column = self.columns_with(Role::Label).next()?;
        let values = column.values.as_ref()?;
        let cells = self.cells(column.position);
        Some(Labels {
            column: column.name.clone(),
            names: values.names.clone(),
            of_row: cells.iter().map(|cell| values.index_of(cell)).collect(),
        })
    }

    fn columns_with(&self, role: Role) -> impl Iterator<Item = &Column> {
        let pairs = self.columns.iter().zip(&self.verdicts);
        pairs.filter(move |(_, verdict)| verdict.role == role).map(|(column, _)| column)
    }

    fn typed(&self, row: usize, column: &Column) -> &str {
        self.grid.typed(self.layout.records[row] as usize, column.position)
    }

    fn cells(&self, position: usize) -> grid::Cells<'_> {
        self.grid.column(&self.layout.records, position)
    }
}

fn understand(
    grid: &Grid,
    source: &Source,
    choices: &Choices,
) -> Result<(Layout, Vec<Column>, Vec<Verdict>)> {
    let layout = Layout::find(grid, source, choices)?;
    let columns = column::survey(grid, &layout, source, choices)?;
    let verdicts = roles::decide(&columns, source, choices)?;
    Ok((layout, columns, verdicts))
}
