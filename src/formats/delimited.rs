//! Text with a delimiter between its cells.

use csv_nose::{Quote, Sniffer};

use super::plain::Writer;
use super::{Error, Plain, Result, text};
use crate::limits::COLUMNS;
use crate::table::grid::Grid;
use crate::table::{self, Source, excerpt};

/// The lines and bytes that the sniffer sees. It tries 33 dialects on each.
const SAMPLE_LINES: usize = 100;
const SAMPLE_BYTES: usize = 1 << 16;

/// Reads text with the delimiter that the user, a `sep=` line or the sniffer names.
pub fn read(text: &str, chosen: Option<&str>) -> Result<Plain> {
    let (declared, text) = split_sep_line(text);
    let (delimiter, quote) = match chosen.or(declared) {
        Some(name) => (delimiter_named(name)?, b'"'),
        None => sniff(text)?,
    };
    let source = Source { delimiter: Some(delimiter.into()), ..Source::default() };
    if (delimiter, quote) == (b',', b'"') {
        return Ok(Plain { csv: text.into(), source });
    }
    let grid = Grid::split(text.as_bytes(), delimiter, quote)?;
    let mut writer = Writer::new();
    let mut cells = vec![];
    let widest = grid.records().iter().map(|record| record.extent).max().unwrap_or(0);
    for (index, record) in grid.records().iter().enumerate() {
        cells.clear();
        cells.extend((0..record.fields.min(widest + 1)).map(|at| grid.typed(index, at as usize)));
        writer.row(record.row as usize, &cells)?;
    }
    Ok(writer.finish(source))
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

/// The delimiter and the quote. A sample without quotes says nothing of the rest of the file,
/// so the usual quote stays in force.
fn sniff(text: &str) -> Result<(u8, u8)> {
    let lines = sample(text);
    if lines.is_empty() {
        return Err(table::Error::Empty.into());
    }
    let sniffed = Sniffer::new().sniff_bytes(lines.join("\n").as_bytes());
    let dialect = sniffed.ok().map(|found| found.dialect).filter(|d| d.delimiter.is_ascii());
    let dialect = dialect.ok_or(Error::NoDelimiter)?;
    check_rivals(&lines, dialect.delimiter)?;
    Ok((dialect.delimiter, if let Quote::Some(quote) = dialect.quote { quote } else { b'"' }))
}

/// The table's first lines. Titles, which have far fewer separators, would mislead the sniffer,
/// and so would the runs of spaces that align columns.
fn sample(text: &str) -> Vec<String> {
    let (mut lines, mut bytes) = (vec![], 0);
    for (_, line) in text::lines(text).take(SAMPLE_LINES) {
        let line = &line[..line.floor_char_boundary(32 * COLUMNS.most as usize)];
        lines.push(line.split(' ').filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" "));
        bytes += line.len();
        if lines.len() > 3 && bytes > SAMPLE_BYTES {
            break;
        }
    }
    let separators = |line: &String| line.matches([',', ';', '\t', '|']).count();
    let typical = lines.get(lines.len() / 2).map_or(0, separators);
    lines.into_iter().skip_while(|line| 3 * separators(line) < typical).collect()
}

/// Refuses lines such as `1,5;2,5`, which split evenly at either mark into different numbers.
fn check_rivals(lines: &[String], delimiter: u8) -> Result<()> {
    let splits_evenly = |rival: char| {
        let count = |line: &String| -> usize {
            let unquoted = line.trim_end_matches([',', ';', '\t', '|']).split('"').step_by(2);
            unquoted.map(|part| part.matches(rival).count()).sum()
        };
        let last = lines.last().map_or(0, count);
        // A header without the rival shows that it is only part of some cells.
        let is_header = |line: &String| {
            line.matches(',').count() >= lines[lines.len() - 1].matches(',').count()
        };
        last > 0
            && lines
                .iter()
                .skip_while(|line| !is_header(line) && count(line) == 0)
                .all(|line| count(line) == last)
    };
    let rivals = [(';', "semicolon"), ('\t', "tab"), ('|', "pipe")];
    match rivals.into_iter().find(|&(rival, _)| delimiter == b',' && splits_evenly(rival)) {
        Some((_, name)) => Err(Error::TwoDelimiters(name)),
        None => Ok(()),
    }
}
