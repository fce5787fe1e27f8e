//! Any file to plain CSV, and exported rows to a workbook.
//!
//! The CSV has one row for each row of the file, so that messages can name rows as the user
//! sees them. Titles, headers and numbers are left to [`crate::table`], whatever the format.

mod archive;
mod delimited;
mod error;
mod lrn;
mod plain;
mod sample;
mod sheets;
mod som_pak;
mod text;
mod xlsx_export;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

pub use error::Error;
pub use xlsx_export::workbook;

use crate::limits::FILE_BYTES;
use crate::table::Source;

/// A result whose error is one sentence about a file.
pub type Result<T> = std::result::Result<T, Error>;

/// The user's corrections. Whatever is left out is worked out from the file.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase", default, deny_unknown_fields)]
pub struct ReadOptions {
    /// A workbook's sheet, by name or by number from 1.
    pub sheet: Option<String>,
    /// One character, or "tab", "space", "comma", "semicolon" or "pipe".
    pub delimiter: Option<String>,
    /// An encoding's name, such as "utf-8", "windows-1252" or "utf-16le".
    pub encoding: Option<String>,
}

/// A file as [`crate::table::Table::read`] takes it.
#[derive(Clone, Debug, PartialEq)]
pub struct Plain {
    /// UTF-8, with commas between the cells.
    pub csv: Vec<u8>,
    /// What the file said beyond its cells.
    pub source: Source,
}

/// Reads delimited text, an xlsx or ods workbook, an `.lrn` file or a SOM_PAK file.
///
/// The content decides which it is; `file_name` only settles what the content leaves open.
pub fn read(bytes: &[u8], file_name: &str, options: &ReadOptions) -> Result<Plain> {
    FILE_BYTES.check(bytes.len() as u64)?;
    if bytes.starts_with(b"PK\x03\x04") {
        return sheets::read(bytes, options.sheet.as_deref());
    }
    if bytes.starts_with(b"\xd0\xcf\x11\xe0") {
        return Err(Error::OldWorkbook);
    }
    if options.sheet.is_some() {
        return Err(Error::NoSheets);
    }
    let text = text::decode(bytes, options.encoding.as_deref())?;
    let extension = file_name.rsplit('.').next().unwrap_or("").to_ascii_lowercase();
    match options.delimiter.as_deref() {
        None if lrn::is_lrn(&text) => lrn::read(&text),
        None if let Some(dimension) = som_pak::dimension(&text, &extension) => {
            som_pak::read(&text, dimension)
        }
        delimiter => delimited::read(&text, delimiter),
    }
}
