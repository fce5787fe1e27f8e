//! Why a table is refused.

use thiserror::Error;

use crate::limits::OverLimit;

/// A refusal. Rows are numbered as in the file, from 1.
#[derive(Clone, Debug, Error, PartialEq)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum Error {
    #[error(transparent)]
    OverLimit(#[from] OverLimit),
    #[error("The text is not UTF-8: save it as UTF-8, or set encoding.")]
    NotUtf8,
    #[error("The file is empty: open one with rows of numbers.")]
    Empty,
    #[error(
        "The file has column names but no rows of data: add rows, or set header to 0 if it has no names."
    )]
    NoRows,
    #[error("Row {0} opens a quote that is not closed: close it or remove it.")]
    OpenQuote(u32),
    #[error(
        "Row {0} is empty or past the end: set header to the row of the column names, or to 0 if there is none."
    )]
    NoSuchHeader(u32),
    #[error(
        "Row {row} has {cells} cells but the header has {names}: put quotes around cells that hold the delimiter, or set delimiter or header."
    )]
    LongRow { row: u32, cells: usize, names: usize },
    #[error("There is no column '{name}': the columns are {known}.")]
    UnknownColumn { name: String, known: String },
    #[error("Columns '{0}' and '{1}' are both set as the label: choose one.")]
    TwoLabels(String, String),
    #[error(
        "Column '{column}' has too many different values to be {role}: choose one with at most {most}."
    )]
    TooManyValues { column: String, role: &'static str, most: usize },
    #[error("Column '{0}' has no values: ignore it.")]
    EmptyColumn(String),
    #[error(
        "Column '{column}', row {row}: '{cell}' is {fault}; mark it as missing, or ignore the column."
    )]
    Stray { column: String, row: u32, cell: String, fault: &'static str },
    #[error(
        "Column '{column}', row {row}: '{cell}' could have decimals or thousands; set decimal to comma or point."
    )]
    AmbiguousDecimal { column: String, row: u32, cell: String },
    #[error(
        "Column '{column}', row {row}: '{cell}' lacks the percent sign of other cells; write them alike, or ignore the column."
    )]
    BareNumber { column: String, row: u32, cell: String },
    #[error(
        "There is no numeric column to train on among {0}: make one a feature, or set delimiter or header if the columns look wrong."
    )]
    NoFeature(String),
    #[error("Only one row has values to train on: add more rows.")]
    OneRow,
    #[error(
        "All rows are identical in the numeric columns, so there is nothing to learn: add rows that differ, or make another column a feature."
    )]
    IdenticalRows,
    #[error(
        "Column '{column}', row {row}: '{cell}' is too large to compute with at this scale; mark it as missing, or train with scale zscore."
    )]
    OutOfScale { column: String, row: u32, cell: String },
    #[error("The values differ too little to compute with at this scale: set scale to zscore.")]
    BelowScale,
    #[error("The model needs {needed}, which the file lacks: its columns are {known}.")]
    MissingColumns { needed: String, known: String },
    #[error("The model's scaling of its columns is damaged: save the model again.")]
    DamagedFeatures,
}

/// A cell or name cut to fit into a one-line message.
pub(crate) fn excerpt(text: &str) -> String {
    let mut characters = text.chars().map(|c| if c.is_control() { ' ' } else { c });
    let start: String = characters.by_ref().take(60).collect();
    if characters.next().is_some() { start + "…" } else { start }
}

/// The first few names, quoted.
pub(crate) fn listed(names: &[impl AsRef<str>]) -> String {
    const MOST: usize = 12;
    let quoted = names.iter().take(MOST).map(|name| format!("'{}'", excerpt(name.as_ref())));
    let list = quoted.collect::<Vec<_>>().join(", ");
    if names.len() > MOST { format!("{list} and {} more", names.len() - MOST) } else { list }
}
