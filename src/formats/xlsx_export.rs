//! Exported rows as an xlsx workbook.

use rust_xlsxwriter::{ExcelDateTime, Format, Workbook, Worksheet, XlsxError};

use super::{Error, Result};
use crate::limits::{Limit, limit};

const ROWS: Limit = limit((1 << 20) - 1, "rows in a workbook", "export them as CSV");
/// The writer holds every cell, and then the sheet's XML, in memory.
const CELLS: Limit = limit(5_000_000, "cells in an exported workbook", "export the rows as CSV");

/// A workbook of what [`crate::table::Table::export_typed`] made. No cell becomes a formula.
pub fn workbook(typed: &[u8]) -> Result<Vec<u8>> {
    let records = || csv::ReaderBuilder::new().has_headers(false).from_reader(typed).into_records();
    let (mut rows, mut cells) = (0_u64, 0);
    for record in records() {
        (rows, cells) = (rows + 1, cells + record.map_err(unwritable)?.len() as u64);
    }
    ROWS.check(rows.saturating_sub(1))?;
    CELLS.check(cells)?;

    let mut book = Workbook::new();
    let sheet = book.add_worksheet().set_name("Rows").map_err(unwritable)?;
    sheet.set_freeze_panes(1, 0).map_err(unwritable)?;
    sheet.set_row_format(0, &Format::new().set_bold()).map_err(unwritable)?;
    for (row, record) in (0..).zip(records()) {
        for (column, cell) in (0..=u16::MAX).zip(&record.map_err(unwritable)?) {
            write(sheet, row, column, cell).map_err(unwritable)?;
        }
    }
    book.save_to_buffer().map_err(unwritable)
}

fn write(
    sheet: &mut Worksheet,
    row: u32,
    column: u16,
    cell: &str,
) -> std::result::Result<(), XlsxError> {
    let (digits, sign) = cell.split_once(' ').unwrap_or((cell, ""));
    let shown_as = |pattern: &str| Format::new().set_num_format(pattern);
    match (digits.parse::<f64>(), sign) {
        (Err(_), _) => match cell.strip_prefix('\'').unwrap_or(cell) {
            truth @ ("TRUE" | "FALSE") => sheet.write_boolean(row, column, truth == "TRUE"),
            text if let Some((moment, pattern)) = moment(text) => {
                // In too narrow a column a date is shown as ####.
                sheet.set_column_width(column, if pattern.len() > 10 { 20 } else { 11 })?;
                sheet.write_datetime_with_format(row, column, moment, &shown_as(pattern))
            }
            text => sheet.write_string(row, column, text),
        },
        (Ok(number), "") => sheet.write_number(row, column, number),
        (Ok(number), "%") => {
            sheet.write_number_with_format(row, column, number, &shown_as("0.0##%"))
        }
        (Ok(number), sign) => {
            let format = shown_as(&format!("\"{sign}\"#,##0.00"));
            sheet.write_number_with_format(row, column, number, &format)
        }
    }
    .map(drop)
}

/// A date or time as a workbook's are read, and the format that shows it as it was typed.
fn moment(text: &str) -> Option<(ExcelDateTime, &'static str)> {
    let fits = |(form, typed): (u8, u8)| {
        if form.is_ascii_alphabetic() { typed.is_ascii_digit() } else { form == typed }
    };
    let pattern = ["yyyy-mm-dd", "yyyy-mm-dd hh:mm:ss", "hh:mm:ss"]
        .into_iter()
        .find(|form| form.len() == text.len() && form.bytes().zip(text.bytes()).all(fits))?;
    // Spreadsheets disagree on the days of 1900, and would show 24:00 as another time.
    let is_day = !pattern.starts_with('y') || text > "1901";
    let is_time = !pattern.ends_with('s') || text[text.len() - 8..] < *"24";
    (is_day && is_time).then_some((ExcelDateTime::parse_from_str(text).ok()?, pattern))
}

fn unwritable(cause: impl ToString) -> Error {
    Error::Unwritable(cause.to_string().trim_end_matches('.').to_owned())
}
