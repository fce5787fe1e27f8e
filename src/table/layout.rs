//! Which rows and columns of a file are the table. Every row left out is named in a note.

use super::cell::{is_word, trimmed};
use super::error::excerpt;
use super::grid::Grid;
use super::header::Top;
use super::name::{Unique, Words};
use super::number::Readings;
use super::{Choices, Error, Result, Source, totals};
use crate::limits::counted;
use crate::limits::{CELLS, ROWS};

/// The table's place in a grid.
#[derive(Debug, Default)]
pub struct Layout {
    /// The records that are data rows.
    pub records: Vec<u32>,
    /// The columns that have a name or a value.
    pub headings: Vec<Heading>,
    pub notes: Vec<String>,
}

/// A column's place and name.
#[derive(Debug)]
pub struct Heading {
    pub position: usize,
    /// The header cell as typed; empty if there is none.
    pub typed: String,
    /// A name that is neither empty nor shared with another column.
    pub name: String,
}

impl Layout {
    pub fn find(grid: &Grid, source: &Source, choices: &Choices) -> Result<Self> {
        if grid.records().is_empty() {
            return Err(Error::Empty);
        }
        let top = Top::of(grid);
        let header = match choices.header.or(source.header) {
            None => top.header(source.delimiter),
            Some(0) => None,
            Some(row) => {
                let record = grid.records().iter().position(|record| record.row == row);
                Some(record.ok_or(Error::NoSuchHeader(row))?)
            }
        };
        let mut layout =
            Self { records: (0..grid.records().len() as u32).collect(), ..Self::default() };
        layout.drop_top(grid, &top, header, choices);
        // A format that declares its columns has nothing but data below them.
        if source.header.is_none() {
            layout.drop_extras(grid, &top, header);
        }
        if layout.records.is_empty() {
            return Err(Error::NoRows);
        }
        ROWS.check(layout.records.len() as u64)?;
        let shift = match header {
            Some(header) if source.sheet.is_none() => layout.check_lengths(grid, header, source)?,
            _ => 0,
        };
        layout.name_columns(grid, header, shift);
        CELLS.check(layout.records.len() as u64 * layout.headings.len() as u64)?;
        Ok(layout)
    }

    fn drop_top(&mut self, grid: &Grid, top: &Top, header: Option<usize>, choices: &Choices) {
        let start = match (header, choices.header) {
            (Some(header), None) if top.is_data(header) => {
                let row = grid.records()[header].row;
                self.notes.push(format!("The numbers in row {row} are read as column names; set header to 0 if they are data."));
                header
            }
            (Some(header), _) => header,
            (None, Some(_)) => {
                let titles = grid.records().iter().take_while(|record| record.extent == 1);
                titles.count().min(top.first_data())
            }
            (None, None) => {
                self.notes.push("No column names were found; set header if a row has them.".into());
                top.first_data()
            }
        };
        let above: Vec<u32> = self.records.drain(..start).collect();
        self.note_left_out(grid, &above, "above the table");
        self.records.drain(..usize::from(header.is_some()));
    }

    /// Leaves out units, footers, comments, repeated headers and totals.
    fn drop_extras(&mut self, grid: &Grid, top: &Top, header: Option<usize>) {
        let rows = grid.records();
        self.note_empty_rows(grid, header);
        if let Some(header) = header {
            let candidates = self.records.iter().take(3.min(self.records.len().saturating_sub(1)));
            let count = candidates.take_while(|&&record| top.is_units(record as usize)).count();
            let units: Vec<u32> = self.records.drain(..count).collect();
            self.note_left_out(grid, &units, "as units or descriptions");
            let repeats = self.take(&|record| grid.cells(record).eq(grid.cells(header)));
            self.note_left_out(grid, &repeats, "as a repeat of the header");
        }
        let width = self.records.iter().map(|&record| rows[record as usize].extent).max();
        let comments = self.take(&|record| {
            let cell = grid.cell(record, 0);
            let is_alone = rows[record].extent == 1;
            (cell.starts_with("# ") && Some(rows[record].extent) < width)
                || (is_alone && cell.starts_with("```"))
        });
        self.note_left_out(grid, &comments, "as a comment");
        let footer = self.records.split_off(self.footer_start(grid, width.unwrap_or(0)));
        self.note_left_out(grid, &footer, "below the table");
        let totals = totals::take(grid, &mut self.records);
        self.note_left_out(grid, &totals, "as a total of other rows");
    }

    /// A spreadsheet saves an empty row as bare delimiters, so such a line is no row of data.
    fn note_empty_rows(&mut self, grid: &Grid, header: Option<usize>) {
        let Some(top) = header.or(self.records.first().map(|&first| first as usize)) else {
            return;
        };
        let rows = &grid.records()[top..];
        let empty = (grid.last_row - rows[0].row) as usize + 1 - rows.len();
        if empty > 0 {
            let unbroken = (rows[0].row..).zip(rows).take_while(|(row, record)| record.row == *row);
            let (count, row) = (counted(empty, "empty row"), rows[0].row + unbroken.count() as u32);
            self.notes.push(format!("Skipped {count}, first row {row}."));
        }
    }

    /// Where the remarks under the table begin. A row with an ID and no values is not one.
    fn footer_start(&self, grid: &Grid, width: u32) -> usize {
        const OPENINGS: &str = "source sources note notes generated exported created printed \
                                copyright confidential end total quelle";
        let rows = grid.records();
        let is_remark = |&&record: &&u32| {
            let mut filled = grid.cells(record as usize).filter(|cell| !cell.is_empty());
            let is_captioned = filled.next().is_some_and(is_word);
            let rest = filled.count() as u32;
            let has_colon = grid.cell(record as usize, 0).ends_with(':');
            is_captioned && (rest == 0 || (has_colon && rest + 1 < width))
        };
        let remarks = self.records.iter().skip(1).rev().take_while(is_remark).count();
        let end = self.records.len();
        let begins_footer = |&index: &usize| {
            let (above, record) = (self.records[index - 1] as usize, self.records[index] as usize);
            let cell = grid.cell(record, 0);
            let is_prose = cell.contains(' ') && !is_word(grid.cell(above, 0));
            (width > 1 && (rows[record].row > rows[above].row + 1 || is_prose))
                || (Words::of(cell).starts_with(OPENINGS) && cell.contains([' ', ':']))
                || (width > 1 && cell.starts_with(['*', '©', '(']))
        };
        (end - remarks..end).find(begins_footer).unwrap_or(end)
    }

    /// Refuses rows that have slid past the header, and returns how far right of its column each
    /// name stands: −1 where R has written none for the row names, 1 after NumPy's lone `#`.
    fn check_lengths(&mut self, grid: &Grid, header: usize, source: &Source) -> Result<isize> {
        let rows = grid.records();
        let names = rows[header].fields;
        let records = || self.records.iter().map(|&record| record as usize);
        // R's own delimiter is the space. Any other may be a decimal comma or an unnamed last column.
        let is_like_r = matches!(source.delimiter, Some(' '));
        let is_row_name = |(index, record): (usize, usize)| {
            let cell = grid.cell(record, 0);
            let is_number = cell.parse().is_ok_and(|n: usize| n == index + 1 || is_like_r);
            rows[record].fields == names + 1 && (is_word(cell) || is_number)
        };
        let long: Vec<usize> = records().filter(|&record| rows[record].extent > names).collect();
        let is_mostly_long = 2 * long.len() > self.records.len();
        if is_mostly_long && names > 1 && records().enumerate().all(is_row_name) {
            return Ok(-1);
        }
        if grid.cell(header, 0) == "#" && records().all(|record| rows[record].fields + 1 == names) {
            return Ok(1);
        }
        let has_slid = |&&record: &&usize| {
            is_mostly_long || Readings::of(grid.cell(record, names as usize)).is_number()
        };
        if let Some(&record) = long.iter().find(has_slid) {
            let (row, cells) = (rows[record].row, rows[record].extent as usize);
            return Err(Error::LongRow { row, cells, names: names as usize });
        }
        let short: Vec<usize> =
            records().filter(|&r| rows[r].fields < rows[header].extent).collect();
        for (records, length) in [(long, "more"), (short, "fewer")] {
            if let Some(&first) = records.first() {
                let (count, row) = (counted(records.len(), "row"), rows[first].row);
                self.notes.push(format!(
                    "Kept {count} with {length} cells than the header, first row {row}."
                ));
            }
        }
        Ok(0)
    }

    fn name_columns(&mut self, grid: &Grid, header: Option<usize>, shift: isize) {
        let mut is_used = vec![];
        for record in self.records.iter().map(|&record| record as usize) {
            let extent = grid.records()[record].extent as usize;
            is_used.resize(is_used.len().max(extent), false);
            for (position, is_used) in is_used[..extent].iter_mut().enumerate() {
                *is_used = *is_used || !grid.cell(record, position).is_empty();
            }
        }
        let named = header.map_or(0, |header| grid.records()[header].extent as usize);
        let named = named.saturating_add_signed(-shift);
        is_used.resize(is_used.len().max(named), false);
        let mut unique = Unique::default();
        for (position, is_used) in is_used.into_iter().enumerate() {
            let place = header.zip(position.checked_add_signed(shift));
            let typed = place.map_or(String::new(), |(header, at)| name_at(grid, header, at));
            let name = trimmed(&typed);
            // NumPy writes its header as a comment.
            let name = name
                .strip_prefix("# ")
                .filter(|rest| position == 0 && !rest.contains(' '))
                .unwrap_or(name);
            let name = match name.split_whitespace().collect::<Vec<_>>().join(" ") {
                name if !name.is_empty() => name,
                _ if is_used => format!("Column {}", self.headings.len() + 1),
                _ => continue,
            };
            self.headings.push(Heading { position, typed, name: unique.name(&name) });
        }
    }

    fn take(&mut self, is_taken: &dyn Fn(usize) -> bool) -> Vec<u32> {
        self.records.extract_if(.., |record| is_taken(*record as usize)).collect()
    }

    fn note_left_out(&mut self, grid: &Grid, records: &[u32], why: &str) {
        let Some(&first) = records.first() else { return };
        let row = grid.records()[first as usize].row;
        let start = excerpt(grid.cells(first as usize).find(|cell| !cell.is_empty()).unwrap_or(""));
        let more = if records.len() > 1 {
            format!(" and {} more", records.len() - 1)
        } else {
            String::new()
        };
        self.notes.push(format!("Left out row {row} ('{start}'){more} {why}."));
    }
}

/// A header cell as typed. Of two rows of names, survey tools leave gaps in the lower one, and
/// reports repeat its names under each group's.
fn name_at(grid: &Grid, header: usize, position: usize) -> String {
    let (rows, own) = (grid.records(), grid.typed(header, position));
    let has_names = |&above: &usize| {
        rows[above].row + 1 == rows[header].row
            && rows[above].extent > 2
            && !grid.typed(above, 1).starts_with(' ')
    };
    let Some(above) = header.checked_sub(1).filter(has_names) else { return own.into() };
    let name = trimmed(own);
    let group = (0..=position).rev().map(|at| grid.cell(above, at)).find(|cell| !cell.is_empty());
    match group {
        _ if name.is_empty() => grid.typed(above, position).into(),
        Some(group) if grid.cells(header).filter(|cell| *cell == name).count() > 1 => {
            format!("{group} {name}")
        }
        _ => own.into(),
    }
}
