//! Finding the column names among titles, export details and rows of units.
//!
//! The rows further down show which columns hold numbers. The data begin where those columns
//! first hold numbers, and the header is the row above with the most different names.

use std::ops::Range;

use super::cell::{is_among, is_missing_number, is_word};
use super::grid::Grid;
use super::series;

/// The records that are looked at. A preamble may take half of them.
const WINDOW: usize = 400;

/// The top of a file.
pub struct Top<'a> {
    grid: &'a Grid,
    /// The records looked at.
    count: usize,
    /// The positions that hold numbers or dates further down.
    numeric: Vec<usize>,
    /// How many cells a typical row fills.
    filled: usize,
}

impl<'a> Top<'a> {
    pub fn of(grid: &'a Grid) -> Self {
        let count = grid.records().len().min(WINDOW);
        let mut top = Self { grid, count, numeric: vec![], filled: 0 };
        // In a short file the lower half may be all footer, so the widest rows speak.
        let widest = (count / 4..count).map(|record| top.filled(record)).max().unwrap_or(0);
        let mut body: Vec<usize> = (0..count).filter(|&r| 2 * top.filled(r) > widest).collect();
        body.drain(..body.len() / 2);
        top.filled = body.iter().map(|&record| top.filled(record)).min().unwrap_or(0);
        let extent = body.iter().map(|&record| grid.records()[record].extent).max().unwrap_or(0);
        top.numeric = (0..extent as usize)
            .filter(|&position| {
                let (values, words) = kinds(body.iter().map(|&record| grid.cell(record, position)));
                values > 0 && values >= words
            })
            .collect();
        top
    }

    /// The record with the column names, if there is one.
    pub fn header(&self, delimiter: Option<char>) -> Option<usize> {
        let start = self.after_details();
        let Some(data) = (start..self.count).find(|&record| self.is_data(record)) else {
            return self.best_names(start..self.count.min(start + 10));
        };
        let has_names = self.kinds(data).1 > 0
            || series::are_names(self.grid, data, data + 1..self.count.min(data + 30));
        if self.is_one_column() {
            // Titles are as wide as the name, which stands last, or last but for its unit.
            let mut above = (start..data).rev();
            return above.clone().find(|&record| !self.has_only_units(record)).or(above.next());
        }
        let rows = self.grid.records();
        let is_short_title = |record: usize| {
            self.is_spaced(record)
                && !self.is_spaced(data)
                && rows[record].extent < rows[data].extent
        };
        // One name over two cells is no title if the cells may be halves of 1,5.
        let is_halved = |&record: &usize| {
            let end = self.grid.cell(data, 1);
            (delimiter == Some(',')
                && rows[data].extent == 2
                && rows[record].row + 1 == rows[data].row)
                && (is_word(self.grid.cell(record, 0)) && !is_word(self.grid.cell(data, 0)))
                && (end.starts_with(|c: char| c.is_ascii_digit()) && !end.contains('.'))
        };
        let above = self.best_names(start..data).filter(|&r| self.is_wide(r) && !is_short_title(r));
        let above = above.or((start..data).next_back().filter(is_halved));
        match above {
            Some(record) if !has_names || self.filled(record) >= self.filled(data) => above,
            _ if has_names => Some(data),
            _ => above,
        }
    }

    /// The first record of a table without a header.
    pub fn first_data(&self) -> usize {
        let is_title = |record| !self.is_data(record) && self.grid.cells(record).any(is_word);
        (0..self.count).find(|&record| !is_title(record)).unwrap_or(0)
    }

    /// Whether a record under the header gives units or descriptions.
    pub fn is_units(&self, record: usize) -> bool {
        let (values, words) = self.kinds(record);
        let has_unit = self.numeric.iter().any(|&at| is_unit(self.grid.cell(record, at)));
        let is_dashes = self.grid.cells(record).all(|cell| cell.chars().all(|c| "-–—".contains(c)));
        values == 0 && (words >= 2 || (words == 1 && has_unit) || is_dashes)
    }

    fn has_only_units(&self, record: usize) -> bool {
        self.grid.cells(record).all(|cell| cell.is_empty() || is_unit(cell) || !is_word(cell))
    }

    fn is_one_column(&self) -> bool {
        self.filled == 1 && self.numeric == [0] && self.grid.records()[self.count - 1].extent == 1
    }

    /// Whether a record opens with a word and has a space after its first and last delimiters, as
    /// a title with commas in it does.
    fn is_spaced(&self, record: usize) -> bool {
        let last = self.grid.records()[record].extent as usize - 1;
        let is_spaced = |position| self.grid.typed(record, position).starts_with(' ');
        is_spaced(1) && is_spaced(last) && is_word(self.grid.cell(record, 0))
    }

    /// Whether the records from `start` on are titles that a comma has made as wide as the
    /// `names` under them.
    fn are_split_titles(&self, start: usize, names: usize) -> bool {
        let (mut are_titles, mut has_data, mut has_names) = (true, false, false);
        for record in start..names {
            are_titles &= self.is_spaced(record) || self.grid.records()[record].extent == 1;
            has_data |= self.kinds(record).0 > 0;
            has_names |= !is_word(self.grid.cell(record, 0)) || self.kinds(record) == (0, 2);
        }
        let has_title = are_titles && (start..names).any(|record| self.is_spaced(record));
        let is_like_them = self.is_spaced(names) && (has_data || self.filled > 3);
        let names_a_pair = self.filled == 2 && self.kinds(names).1 == 2 && !has_names;
        ((has_title && !is_like_them) || names_a_pair) && !self.has_only_units(names)
    }

    /// Skips lines such as "Rows,150" that stand apart from the header or are narrower.
    fn after_details(&self) -> usize {
        let records = self.grid.records();
        let (mut start, mut widest) = (0, 0);
        for record in 1..self.count.saturating_sub(1).min(30) {
            widest = widest.max(records[record - 1].extent);
            let stands_apart = records[record].row > records[record - 1].row + 1;
            let is_wider = records[record].extent > widest;
            let (values, words) = self.kinds(record);
            let names_numbers = values == 0 && words > 0 && words == self.numeric.len();
            let is_early = 2 * record < self.count;
            let is_first = (names_numbers && (is_wider || (stands_apart && is_early)))
                || (values == 0 && words > 0 && self.are_split_titles(start, record));
            if is_first && self.is_wide(record) {
                start = record;
            }
            if (start..=record).filter(|&record| self.is_data(record)).count() > 4 {
                break;
            }
        }
        start
    }

    /// The first of the records with the most different names.
    fn best_names(&self, records: Range<usize>) -> Option<usize> {
        records.rev().max_by_key(|&record| {
            let mut names: Vec<&str> = self.grid.cells(record).collect();
            // A group name above several columns repeats, and so counts once.
            names.dedup();
            let is_comment = names[0].starts_with('#') && names.len() == 1;
            let names = names.iter().filter(|name| !name.is_empty()).count();
            (!is_comment && self.kinds(record).1 > 0, names, self.grid.records()[record].extent)
        })
    }

    /// Whether a record has values in the numeric columns, and is no title.
    pub fn is_data(&self, record: usize) -> bool {
        let (values, words) = self.kinds(record);
        let is_title = record == 0 && self.count > 1 && self.is_spaced(0) && !self.is_spaced(1);
        values > 0 && values >= words && self.is_wide(record) && !is_title
    }

    fn is_wide(&self, record: usize) -> bool {
        let reaches_last = self.numeric.last().is_some_and(|&last| {
            self.numeric.len() <= 2 && !self.grid.cell(record, last).is_empty()
        });
        2 * self.filled(record) > self.filled || reaches_last
    }

    fn filled(&self, record: usize) -> usize {
        self.grid.cells(record).filter(|cell| !cell.is_empty()).count()
    }

    /// How many values and how many words a record has in the numeric columns.
    fn kinds(&self, record: usize) -> (usize, usize) {
        kinds(self.numeric.iter().map(|&position| self.grid.cell(record, position)))
    }
}

fn is_unit(cell: &str) -> bool {
    const UNITS: &str = "mm cm m km mg g kg t ml l s ms min h % °c °f k usd eur $ € £ years";
    cell.starts_with(['(', '[']) || is_among(cell, UNITS)
}

fn kinds<'a>(cells: impl Iterator<Item = &'a str>) -> (usize, usize) {
    cells.filter(|cell| !is_missing_number(cell)).fold((0, 0), |(values, words), cell| {
        if is_word(cell) { (values, words + 1) } else { (values + 1, words) }
    })
}
