//! Writing the plain CSV that every format turns into.

use super::{Plain, Result};
use crate::limits::{FILE_BYTES, Limit};
use crate::table::Source;
use crate::table::grid::check_size;

/// A workbook stores a repeated text once, so its cells can hold far more than its file.
pub const TEXT_BYTES: Limit = Limit { unit: "bytes of text in the cells", ..FILE_BYTES };

const IN_MEMORY: &str = "writing to memory cannot fail";

/// Takes rows in rising order, and refuses as soon as they pass a limit.
pub struct Writer {
    csv: csv::Writer<Vec<u8>>,
    last_row: usize,
    filled_rows: u64,
    width: u64,
    cells: u64,
    bytes: u64,
}

impl Writer {
    pub fn new() -> Self {
        let csv = csv::WriterBuilder::new().flexible(true).from_writer(vec![]);
        Self { csv, last_row: 0, filled_rows: 0, width: 0, cells: 0, bytes: 0 }
    }

    /// Writes the file's row number `row`, after an empty row for each that was passed over.
    pub fn row(&mut self, row: usize, cells: &[impl AsRef<str>]) -> Result<()> {
        let cells = || cells.iter().map(AsRef::as_ref);
        let extent = cells().rposition(|cell| !cell.is_empty()).map_or(0, |last| last as u64 + 1);
        self.filled_rows += u64::from(extent > 0);
        self.width = self.width.max(extent);
        self.cells += extent;
        self.bytes += cells().map(|cell| cell.len() as u64).sum::<u64>();
        check_size(self.filled_rows, self.width, self.cells)?;
        TEXT_BYTES.check(self.bytes)?;
        for _ in self.last_row + 1..row {
            self.csv.write_record([""]).expect(IN_MEMORY);
        }
        self.csv.write_record(cells()).expect(IN_MEMORY);
        self.last_row = row;
        Ok(())
    }

    pub fn finish(self, source: Source) -> Plain {
        Plain { csv: self.csv.into_inner().expect(IN_MEMORY), source }
    }
}
