//! The largest input that Hexloom takes. Each is checked before anything is allocated for it.

use thiserror::Error;

/// The most of one thing that Hexloom takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limit {
    /// The largest value that is accepted.
    pub most: u64,
    /// What is counted, in the plural.
    pub unit: &'static str,
    /// What the user can do about a refusal.
    pub advice: &'static str,
}

const MEGABYTE: u64 = 1 << 20;

/// Size of a file.
pub const FILE_BYTES: Limit = limit(256 * MEGABYTE, "bytes in a file", "split the file");
/// Size of a workbook once unzipped.
pub const UNPACKED_BYTES: Limit =
    limit(512 * MEGABYTE, "bytes in an unpacked workbook", "save the sheet as CSV");
/// Rows of a table.
pub const ROWS: Limit = limit(2_000_000, "rows", "open a sample of the rows");
/// Columns of a table, and features of a model.
pub const COLUMNS: Limit = limit(5_000, "columns", "remove some columns");
/// Rows times columns.
pub const CELLS: Limit = limit(25_000_000, "cells", "remove some rows or columns");
/// Units of a map.
pub const UNITS: Limit = limit(10_000, "map units", "choose a grid of up to 100x100");
/// Clusters or segments.
pub const CLUSTERS: Limit = limit(64, "clusters", "ask for fewer");
/// Genomes in a population.
pub const GENOMES: Limit = limit(2_000, "genomes", "choose a smaller population");
/// Epochs of a map, or generations of a population.
pub const STEPS: Limit = limit(100_000, "epochs or generations", "ask for fewer");

/// A limit of `most` of `unit`.
pub const fn limit(most: u64, unit: &'static str, advice: &'static str) -> Limit {
    Limit { most, unit, advice }
}

impl Limit {
    /// Refuses a `value` above the limit.
    pub fn check(self, value: u64) -> Result<(), OverLimit> {
        if value > self.most { Err(OverLimit { value, limit: self }) } else { Ok(()) }
    }
}

/// A refusal that gives the value, the limit and what would fit.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[error("{} {} is over the limit of {}: {}.", grouped(*value), limit.unit, grouped(limit.most), limit.advice)]
pub struct OverLimit {
    /// What was asked for.
    pub value: u64,
    /// The limit that it passes.
    pub limit: Limit,
}

/// A count with commas between the thousands.
pub fn grouped(count: u64) -> String {
    match count {
        0..1000 => count.to_string(),
        _ => format!("{},{:03}", grouped(count / 1000), count % 1000),
    }
}

/// A count with its noun: "1 row", "2,000 rows".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count as u64), if count == 1 { "" } else { "s" })
}
