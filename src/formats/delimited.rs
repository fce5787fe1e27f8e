//! Text with a delimiter between its cells.

use csv_nose::{Quote, Sniffer};

use super::plain::Writer;
use super::sample::Sample;
use super::{Error, Plain, Result};
use crate::table::grid::Grid;
use crate::table::{self, Readings, Source, excerpt};

/// How a file's lines are split.
struct Dialect {
    delimiter: u8,
    quote: u8,
    /// The delimiter that tells the file's conventions for numbers.
    reported: u8,
}

/// Reads text with the delimiter that the user, a `sep=` line or the sniffer names.
pub fn read(text: &str, chosen: Option<&str>) -> Result<Plain> {
    let (declared, text) = split_sep_line(text);
    let Dialect { delimiter, quote, reported } = match chosen.or(declared) {
        Some(name) => {
            let delimiter = delimiter_named(name)?;
            Dialect { delimiter, quote: b'"', reported: delimiter }
        }
        None => sniff(text)?,
    };
    let source = Source { delimiter: Some(reported.into()), ..Source::default() };
    if (delimiter, quote) == (b',', b'"') {
        return Ok(Plain { csv: text.into(), source });
    }
    let grid = Grid::split(text.as_bytes(), delimiter, quote)?;
    let mut writer = Writer::new();
    let mut cells = vec![];
    let widest = grid.records().iter().map(|record| record.extent).max().unwrap_or(0);
    let header = if delimiter == b' ' { last_wordy_record(&grid) } else { 0 };
    for (index, record) in grid.records().iter().enumerate() {
        cells.clear();
        cells.extend((0..record.fields.min(widest + 1)).map(|at| grid.typed(index, at as usize)));
        let is_longer = record.extent > grid.records()[header].extent && cells[0] != "#";
        if index < header && (is_longer || cells[0].ends_with([',', ':'])) {
            // The spaces of a title separate no cells.
            writer.row(record.row as usize, &[cells.join(" ")])?;
        } else {
            writer.row(record.row as usize, &cells)?;
        }
    }
    if grid.records().last().is_some_and(|last| last.row < grid.last_row) {
        writer.row(grid.last_row as usize, &["", ""])?;
    }
    Ok(writer.finish(source))
}

/// The last of the first few records that has no number: the header, or the units under it.
fn last_wordy_record(grid: &Grid) -> usize {
    let is_wordy = |&record: &usize| !grid.cells(record).any(|cell| Readings::of(cell).is_number());
    (0..grid.records().len().saturating_sub(1).min(10)).rfind(is_wordy).unwrap_or(0)
}

/// Excel's first line `sep=;`. Its line end stays, so that the rows keep their numbers.
fn split_sep_line(text: &str) -> (Option<&str>, &str) {
    let (line, rest) = text.split_at(text.find(['\r', '\n']).unwrap_or(text.len()));
    let line = line.trim_start_matches('"');
    match (line.get(..4), line.get(4..5)) {
        (Some(key), Some(delimiter)) if key.eq_ignore_ascii_case("sep=") => (Some(delimiter), rest),
        _ => (None, text),
    }
}

fn delimiter_named(name: &str) -> Result<u8> {
    match name.to_ascii_lowercase().as_bytes() {
        b"tab" | b"\\t" => Ok(b'\t'),
        b"space" => Ok(b' '),
        b"comma" => Ok(b','),
        b"semicolon" => Ok(b';'),
        b"pipe" => Ok(b'|'),
        &[byte] if !byte.is_ascii_alphanumeric() && !b"\"\r\n".contains(&byte) => Ok(byte),
        _ => Err(Error::BadDelimiter(excerpt(name))),
    }
}

/// A sample without quotes says nothing of the rest of the file, so the usual quote stays in force.
fn sniff(text: &str) -> Result<Dialect> {
    let sample = Sample::of(text);
    if sample.is_empty() {
        return Err(table::Error::Empty.into());
    }
    let found = Sniffer::new().sniff_bytes(sample.shown()?.as_bytes()).ok();
    let found =
        found.filter(|found| found.dialect.delimiter.is_ascii()).ok_or(Error::NoDelimiter)?;
    let quote = if let Quote::Some(quote) = found.dialect.quote { quote } else { b'"' };
    let delimiter = found.dialect.delimiter;
    Ok(if found.num_fields > 1 {
        Dialect { delimiter, quote, reported: delimiter }
    } else {
        // One column is read as pasted cells are, so that its commas stay in it.
        let reported = if sample.has_bare_commas() { b'\t' } else { delimiter };
        Dialect { delimiter: b'\t', quote, reported }
    })
}
