//! Why a file is refused.

use thiserror::Error;

use crate::limits::OverLimit;
use crate::table;

/// A refusal. Lines are numbered from 1.
#[derive(Clone, Debug, Error, PartialEq)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum Error {
    #[error(transparent)]
    OverLimit(#[from] OverLimit),
    #[error(transparent)]
    Table(#[from] table::Error),
    #[error(
        "The file is not text or a workbook (a picture, perhaps): open a CSV, xlsx or ods file, or set encoding if it is UTF-16 text."
    )]
    Binary,
    #[error("The file is {0}, not a table: save the data as CSV or xlsx.")]
    OtherText(&'static str),
    #[error(
        "'{0}' is not a known encoding: set encoding to a name such as utf-8, utf-16le or windows-1252."
    )]
    UnknownEncoding(String),
    #[error(
        "Line {line} is not valid {encoding} text: set encoding to the one that the file was saved in, such as windows-1252."
    )]
    Malformed { encoding: &'static str, line: usize },
    #[error(
        "'{0}' cannot separate cells: set delimiter to tab, space or one character such as ; or |."
    )]
    BadDelimiter(String),
    #[error(
        "It is unclear what separates the cells: set delimiter to comma, semicolon, tab or another character."
    )]
    NoDelimiter,
    #[error("The rows split evenly at both the comma and the {0}: set delimiter to {0} or comma.")]
    TwoDelimiters(&'static str),
    #[error(
        "Lines such as '{line}' could be one number or two: set delimiter to semicolon for one column, or to {mark} for two."
    )]
    OneNumberOrTwo { line: String, mark: &'static str },
    #[error("The workbook is damaged or cut short: save or download it again.")]
    DamagedWorkbook,
    #[error(
        "The file is a zip archive but no xlsx or ods workbook: unpack it, or save the data as xlsx or CSV."
    )]
    NotWorkbook,
    #[error(
        "The file is an old .xls workbook or has a password: save it as xlsx or CSV, without a password."
    )]
    OldWorkbook,
    #[error("The file is not a workbook, so it has no sheets: leave sheet unset.")]
    NoSheets,
    #[error("There is no sheet '{name}': set sheet to one of {known}.")]
    UnknownSheet { name: String, known: String },
    #[error(
        "The .lrn header is incomplete: it needs % lines with the row count, the column count, one type for each column and one name for each."
    )]
    LrnHeader,
    #[error(
        "The .lrn header promises {promised} rows but the file has {found}: mend the count, or fetch the whole file."
    )]
    LrnRows { promised: u64, found: u64 },
    #[error("Line {line} has {found} values but the file declares {declared}: mend that line.")]
    LineLength { line: usize, found: usize, declared: usize },
    #[error("The rows do not fit into a workbook ({0}): export them as CSV.")]
    Unwritable(String),
}
