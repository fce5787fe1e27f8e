//! Every row as typed, with columns of results added.

use super::column::Column;
use super::name::Unique;
use super::number::{Readings, is_currency_sign, is_zero_padded};
use super::{Table, cell};

/// A column of results.
pub struct Added<'a> {
    /// Its name. If the table has such a column already, a number is appended.
    pub name: &'a str,
    /// Its cell in each table row.
    pub cell: &'a dyn Fn(usize) -> Cell,
}

/// One result.
#[derive(Clone, Debug, PartialEq)]
pub enum Cell {
    /// No result.
    Empty,
    /// A number; one that is not finite is left empty.
    Number(f64),
    /// Text.
    Text(String),
}

/// Where a cell of the export comes from.
#[derive(Clone, Copy)]
enum Origin<'a> {
    Text,
    Number,
    Column(&'a Column),
}

impl Table {
    /// The rows as CSV that a spreadsheet opens safely: text that it would run as a formula
    /// gets an apostrophe in front.
    pub fn export(&self, added: &[Added]) -> Vec<u8> {
        let mut csv = self.write(added, &|text, _, out| {
            if is_formula(text) {
                out.push('\'');
            }
            out.push_str(text);
        });
        // Without a byte-order mark Excel reads UTF-8 in the system's code page.
        if !csv.is_ascii() {
            csv.splice(..0, "\u{feff}".bytes());
        }
        csv
    }

    /// The rows for `formats::workbook`: CSV in which text starts with an apostrophe, and a
    /// number may be followed by a space and the percent or currency sign that it had.
    pub fn export_typed(&self, added: &[Added]) -> Vec<u8> {
        self.write(added, &|text, origin, out| match origin {
            _ if text.is_empty() => {}
            Origin::Number => out.push_str(text),
            Origin::Column(column) if let Some(value) = amount(column, cell::trimmed(text)) => {
                out.push_str(&value.to_string());
                if let Some(sign) = text.chars().find(|&c| c == '%' || is_currency_sign(c)) {
                    out.extend([' ', sign]);
                }
            }
            _ => {
                out.push('\'');
                out.push_str(text);
            }
        })
    }

    fn write(&self, added: &[Added], render: &dyn Fn(&str, Origin, &mut String)) -> Vec<u8> {
        const IN_MEMORY: &str = "rows of equal length are written to memory";
        let mut writer = csv::Writer::from_writer(vec![]);
        let mut rendered = String::new();
        let mut put = |writer: &mut csv::Writer<_>, text: &str, origin| {
            rendered.clear();
            render(text, origin, &mut rendered);
            writer.write_field(&rendered).expect(IN_MEMORY);
        };
        let mut unique = Unique::default();
        for heading in &self.layout.headings {
            let is_blank = heading.typed.trim().is_empty();
            put(&mut writer, if is_blank { &heading.name } else { &heading.typed }, Origin::Text);
            unique.name(&heading.name);
        }
        added.iter().for_each(|added| put(&mut writer, &unique.name(added.name), Origin::Text));
        writer.write_record(None::<&[u8]>).expect(IN_MEMORY);
        for row in 0..self.rows() {
            for column in &self.columns {
                put(&mut writer, self.typed(row, column), Origin::Column(column));
            }
            for added in added {
                match (added.cell)(row) {
                    Cell::Number(value) if value.is_finite() => {
                        put(&mut writer, &value.to_string(), Origin::Number);
                    }
                    Cell::Text(text) => put(&mut writer, &text, Origin::Text),
                    _ => put(&mut writer, "", Origin::Text),
                }
            }
            writer.write_record(None::<&[u8]>).expect(IN_MEMORY);
        }
        writer.into_inner().expect(IN_MEMORY)
    }
}

/// Whether a spreadsheet would run a cell. Negative numbers and lone dashes are harmless.
fn is_formula(typed: &str) -> bool {
    let text = cell::trimmed(typed);
    text.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
        && !Readings::of(text).is_number()
        && !text.bytes().all(|byte| byte == b'-')
}

/// A cell's number, unless a spreadsheet would lose some of it: the zeros of 007, the plus of a
/// phone number, the digits after the fifteenth, or the name of a currency.
fn amount(column: &Column, cell: &str) -> Option<f64> {
    let numbers = column.numbers().filter(|numbers| !numbers.are_codes())?;
    let value = Readings::of(cell).under(numbers.decimal.unwrap_or_default());
    let has_exponent = cell.contains(['e', 'E']) && !numbers.are_whole;
    let is_long = value.abs() >= 1e15 && cell.bytes().all(|b| b.is_ascii_digit() || b == b'-');
    let is_phone = cell.starts_with('+') && value >= 1e6 && !has_exponent;
    let has_name = cell.chars().any(|c| c.is_alphabetic() && !matches!(c, 'e' | 'E'));
    Some(value).filter(|v| !(v.is_nan() || is_zero_padded(cell) || is_long || is_phone || has_name))
}
