//! One sheet of an xlsx or ods workbook.

use std::collections::BTreeSet;
use std::io::Cursor;

use calamine::{Data, ExcelDateTime, Ods, Reader, SheetType, SheetVisible, Xlsx};

use super::archive::{self, Kind, damaged};
use super::plain::{TEXT_BYTES, Writer};
use super::{Error, Plain, Result};
use crate::limits::COLUMNS;
use crate::table::{self, Decimal, Source, excerpt, listed};

/// The rows of an Excel sheet.
const SHEET_ROWS: usize = 1 << 20;
/// A sheet with numbers in so many rows is data, not a cover or a page of notes.
const DATA_ROWS: usize = 5;

type Bytes<'a> = Cursor<&'a [u8]>;

/// Reads the `wanted` sheet, or else the first visible one that holds data.
pub fn read(bytes: &[u8], wanted: Option<&str>) -> Result<Plain> {
    match archive::inspect(bytes)? {
        Kind::Xlsx => {
            let book = Xlsx::new(Cursor::new(bytes)).map_err(|_| Error::DamagedWorkbook)?;
            choose(book, wanted, copy_xlsx)
        }
        Kind::Ods => choose(Ods::new(Cursor::new(bytes)).map_err(damaged)?, wanted, copy_ods),
    }
}

fn choose<'a, Book: Reader<Bytes<'a>>>(
    mut book: Book,
    wanted: Option<&str>,
    copy: fn(&mut Book, &str, &mut Sheet) -> Result<()>,
) -> Result<Plain> {
    let all = book.sheets_metadata().iter().filter(|sheet| sheet.typ == SheetType::WorkSheet);
    let sheets: Vec<String> = all.clone().map(|sheet| sheet.name.clone()).collect();
    let candidates = match wanted {
        Some(wanted) => vec![find(&sheets, wanted)?],
        None => {
            all.filter(|s| s.visible == SheetVisible::Visible).map(|s| s.name.clone()).collect()
        }
    };
    let mut best: Option<(String, Sheet)> = None;
    for name in candidates {
        let mut sheet = Sheet::new();
        copy(&mut book, &name, &mut sheet)?;
        sheet.end_row()?;
        let is_data = sheet.numeric_rows >= DATA_ROWS;
        if best.as_ref().is_none_or(|(_, best)| sheet.promise() > best.promise()) {
            best = Some((name, sheet));
        }
        if is_data {
            break;
        }
    }
    let (name, sheet) = best.ok_or(table::Error::Empty)?;
    let fractions = Vec::from_iter(sheet.fractions);
    let decimal = (!fractions.is_empty()).then_some(Decimal::Point);
    Ok(sheet.writer.finish(Source {
        sheets,
        sheet: Some(name),
        decimal,
        fractions,
        ..Source::default()
    }))
}

fn find(sheets: &[String], wanted: &str) -> Result<String> {
    let named = sheets.iter().find(|name| name.to_lowercase() == wanted.to_lowercase());
    let numbered = || sheets.get(wanted.parse::<usize>().ok()?.checked_sub(1)?);
    let unknown = || Error::UnknownSheet { name: excerpt(wanted), known: listed(sheets) };
    named.or_else(numbered).cloned().ok_or_else(unknown)
}

/// Streams the cells, so that the range that the sheet declares is never allocated.
fn copy_xlsx(book: &mut Xlsx<Bytes>, name: &str, sheet: &mut Sheet) -> Result<()> {
    let mut cells = book.worksheet_cells_reader(name).map_err(damaged)?;
    while let Some(cell) = cells.next_cell().map_err(damaged)? {
        let (row, column) = cell.get_position();
        sheet.put(row as usize, column as usize, &cell.get_value().clone().into())?;
    }
    Ok(())
}

fn copy_ods(book: &mut Ods<Bytes>, name: &str, sheet: &mut Sheet) -> Result<()> {
    let range = book.worksheet_range(name).map_err(damaged)?;
    let (top, left) = range.start().unwrap_or_default();
    let mut cells = range.used_cells();
    cells.try_for_each(|(row, at, value)| sheet.put(top as usize + row, left as usize + at, value))
}

/// Gathers cells, which come row by row, into CSV.
struct Sheet {
    writer: Writer,
    row: usize,
    cells: Vec<String>,
    row_bytes: u64,
    row_has_number: bool,
    numeric_rows: usize,
    /// The columns in which a true number was written with a point.
    fractions: BTreeSet<usize>,
}

impl Sheet {
    fn new() -> Self {
        let (writer, cells) = (Writer::new(), vec![]);
        Self {
            writer,
            row: 0,
            cells,
            row_bytes: 0,
            row_has_number: false,
            numeric_rows: 0,
            fractions: BTreeSet::new(),
        }
    }

    /// How much the sheet looks like data.
    fn promise(&self) -> (usize, usize) {
        (self.numeric_rows, self.row)
    }

    fn put(&mut self, row: usize, column: usize, value: &Data) -> Result<()> {
        let text = as_text(value);
        if text.is_empty() {
            return Ok(());
        }
        if !(self.row..SHEET_ROWS).contains(&row) {
            return Err(Error::DamagedWorkbook);
        }
        if row > self.row {
            self.end_row()?;
            self.row = row;
        }
        self.row_bytes += text.len() as u64;
        TEXT_BYTES.check(self.row_bytes)?;
        COLUMNS.check(column as u64 + 1)?;
        self.row_has_number |= text.parse::<f64>().is_ok();
        if matches!(value, Data::Float(number) if number.fract() != 0.0) {
            self.fractions.insert(column);
        }
        self.cells.resize(self.cells.len().max(column + 1), String::new());
        self.cells[column] = text;
        Ok(())
    }

    fn end_row(&mut self) -> Result<()> {
        if !self.cells.is_empty() {
            self.writer.row(self.row + 1, &self.cells)?;
        }
        self.cells.clear();
        self.row_bytes = 0;
        self.numeric_rows += usize::from(std::mem::take(&mut self.row_has_number));
        Ok(())
    }
}

fn as_text(value: &Data) -> String {
    match value {
        Data::Bool(true) => "TRUE".into(),
        Data::Bool(false) => "FALSE".into(),
        Data::Float(number) if *number != 0.0 && !(1e-9..1e21).contains(&number.abs()) => {
            format!("{number:e}")
        }
        Data::DateTime(moment) => date_text(moment),
        // ods writes a time of day as PT18H30M00S.
        Data::DurationIso(time) => time.replace(['H', 'M'], ":").replace(['P', 'T', 'S'], ""),
        other => other.to_string(),
    }
}

/// ISO 8601, without the part that the cell does not have.
fn date_text(moment: &ExcelDateTime) -> String {
    const LAST_DAY: f64 = 2_958_466.0;
    let days = moment.as_f64();
    if moment.is_duration() || !(1.0..LAST_DAY).contains(&days) {
        let seconds = (days.abs() * 86_400.0).round() as u64;
        let sign = if days < 0.0 { "-" } else { "" };
        return format!("{sign}{:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
    }
    match moment.to_ymd_hms_milli() {
        (year, month, day, 0, 0, 0, _) => format!("{year}-{month:02}-{day:02}"),
        (year, month, day, hour, minute, second, _) => {
            format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}")
        }
    }
}
