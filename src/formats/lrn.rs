//! The `.lrn` files of Ultsch's ESOM tools and the FCPS data sets.
//!
//! Four `%` lines give the row count, the column count, the columns' types and their names.
//! Lines that start with `#` are comments.

use super::plain::Writer;
use super::{Error, Plain, Result, text};
use crate::limits::{COLUMNS, ROWS};
use crate::table::{Role, Source};

fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    text::lines(text).filter(|(_, line)| !line.starts_with('#'))
}

/// Whether the text opens with a `%` line that holds a count.
pub fn is_lrn(text: &str) -> bool {
    let count = lines(text).next().and_then(|(_, line)| line.strip_prefix('%'));
    count.is_some_and(|count| count.trim().parse::<u64>().is_ok())
}

pub fn read(text: &str) -> Result<Plain> {
    let mut lines = lines(text);
    let mut header = || {
        let (number, line) = lines.next().ok_or(Error::LrnHeader)?;
        Ok::<_, Error>((number, line.strip_prefix('%').ok_or(Error::LrnHeader)?.trim()))
    };
    let promised: u64 = header()?.1.parse().map_err(|_| Error::LrnHeader)?;
    let width: u64 = header()?.1.parse().map_err(|_| Error::LrnHeader)?;
    ROWS.check(promised)?;
    COLUMNS.check(width)?;
    let declared = width as usize;
    let types = cells(header()?.1, declared);
    let (row, names) = header()?;
    let names = cells(names, declared);
    if types.len() != declared || names.len() != declared {
        return Err(Error::LrnHeader);
    }
    let mut writer = Writer::new();
    writer.row(row, &names)?;
    let mut found = 0;
    for (line, text) in lines {
        let cells = cells(text, declared);
        if cells.len() != declared {
            return Err(Error::LineLength {
                line,
                found: text.split_whitespace().count(),
                declared,
            });
        }
        writer.row(line, &cells)?;
        found += 1;
    }
    if found != promised {
        return Err(Error::LrnRows { promised, found });
    }
    let roles = types.into_iter().map(role).collect();
    Ok(writer.finish(Source { header: Some(row as u32), roles, ..Source::default() }))
}

/// Tabs separate the cells, so names may hold spaces; files typed by hand use spaces alone.
fn cells(line: &str, declared: usize) -> Vec<&str> {
    let mut cells: Vec<&str> = line.split('\t').map(str::trim).take(declared + 2).collect();
    cells.pop_if(|last| last.is_empty() && line.matches('\t').count() == declared);
    if cells.len() == declared {
        cells
    } else {
        line.split_whitespace().take(declared + 1).collect()
    }
}

fn role(column_type: &str) -> Role {
    match column_type {
        "1" => Role::Feature,
        "3" => Role::Label,
        "9" => Role::Id,
        _ => Role::Ignored,
    }
}
