//! The cells of a file as typed, in one buffer.

use csv_core::{ReadFieldResult, ReaderBuilder};

use super::cell::{is_blank, trimmed};
use super::{Error, Result};
use crate::limits::{CELLS, COLUMNS, ROWS, UNPACKED_BYTES};

/// Rows that titles, the header and footers may take beyond the limits on data rows.
const SPARE_ROWS: u64 = 1_000;

/// The rows that hold something, each without its trailing empty cells.
#[derive(Debug)]
pub(crate) struct Grid {
    text: String,
    /// Cell `i` is `text[bounds[i]..bounds[i + 1]]`.
    bounds: Vec<u32>,
    records: Vec<Record>,
    /// The number of the last row with a cell or a delimiter.
    pub last_row: u32,
}

/// One row of the file.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Record {
    first_cell: u32,
    /// The cells up to the last that holds something.
    pub extent: u32,
    /// The cells that were typed, trailing empty ones too.
    pub fields: u32,
    /// Its number as a spreadsheet would show it.
    pub row: u32,
}

/// Refuses a file whose filled rows cannot hold a table within the limits. The exact check
/// follows once titles and footers are known; this one bounds memory until then.
pub(crate) fn check_size(records: u64, width: u64, cells: u64) -> Result<()> {
    COLUMNS.check(width)?;
    if records > ROWS.most + SPARE_ROWS {
        ROWS.check(records - 1)?;
    }
    if cells > CELLS.most + SPARE_ROWS * width {
        CELLS.check(cells - width)?;
    }
    Ok(())
}

impl Grid {
    /// Splits delimited text. A space as the delimiter stands for any run of spaces.
    pub fn split(input: &[u8], delimiter: u8, quote: u8) -> Result<Self> {
        UNPACKED_BYTES.check(input.len() as u64)?;
        let mut input = input.strip_prefix("\u{feff}".as_bytes()).unwrap_or(input);
        let mut reader = ReaderBuilder::new().delimiter(delimiter).quote(quote).build();
        let mut builder = Builder::new(input.len());
        let mut after_return = false;
        while let Some((&byte, rest)) = input.split_first() {
            // The reader would skip empty lines without counting them.
            if byte == b'\r' || byte == b'\n' {
                builder.row += u32::from(byte == b'\r' || !after_return);
                (input, after_return) = (rest, byte == b'\r');
                continue;
            }
            loop {
                input = without_padding(input, delimiter, quote);
                let (typed, is_last) = builder.read_cell(&mut reader, input, quote)?;
                input = &input[typed.len()..];
                if is_last {
                    after_return = typed.ends_with(b"\r");
                    break;
                }
            }
            builder.end_record();
        }
        builder.finish()
    }

    /// The rows that hold something.
    pub fn records(&self) -> &[Record] {
        &self.records
    }

    /// One cell as typed; empty past the record's end.
    #[inline(always)]
    pub fn typed(&self, record: usize, position: usize) -> &str {
        let record = self.records[record];
        if position >= record.extent as usize {
            return "";
        }
        let cell = record.first_cell as usize + position;
        &self.text[self.bounds[cell] as usize..self.bounds[cell + 1] as usize]
    }

    /// What one cell says, without padding.
    pub fn cell(&self, record: usize, position: usize) -> &str {
        trimmed(self.typed(record, position))
    }

    /// A record's cells, without padding.
    pub fn cells(&self, record: usize) -> impl Iterator<Item = &str> {
        (0..self.records[record].extent as usize).map(move |position| self.cell(record, position))
    }

    /// The cells at one position of some records.
    pub fn column<'a>(&'a self, records: &'a [u32], position: usize) -> Cells<'a> {
        Cells { grid: self, records, position }
    }
}

/// One column's cells, without padding.
#[derive(Clone, Copy)]
pub(crate) struct Cells<'a> {
    grid: &'a Grid,
    records: &'a [u32],
    position: usize,
}

impl<'a> Cells<'a> {
    pub fn iter(self) -> impl ExactSizeIterator<Item = &'a str> {
        (0..self.records.len()).map(move |row| self.get(row))
    }

    /// All the cells. In a wide table each lies in memory of its own, and a loop that only
    /// gathers them waits for many at once.
    #[inline(never)]
    pub fn gathered(self) -> Vec<&'a str> {
        let mut cells: Vec<_> = self
            .records
            .iter()
            .map(|&record| self.grid.typed(record as usize, self.position))
            .collect();
        cells.iter_mut().for_each(|cell| *cell = trimmed(cell));
        cells
    }

    pub fn get(self, row: usize) -> &'a str {
        self.grid.cell(self.records[row] as usize, self.position)
    }

    /// The number that a table row has in the file.
    pub fn file_row(self, row: usize) -> u32 {
        self.grid.records[self.records[row] as usize].row
    }
}

/// Skips spaces that only align a cell: before a quote, or between space-delimited cells.
fn without_padding(input: &[u8], delimiter: u8, quote: u8) -> &[u8] {
    let rest = &input[input.iter().take_while(|&&byte| byte == b' ').count()..];
    let is_padding = match rest.first() {
        None | Some(b'\r' | b'\n') => false,
        Some(&next) => next == quote || delimiter == b' ',
    };
    if is_padding { rest } else { input }
}

/// Gathers cells. Past a limit it only counts them, so that the refusal gives the true size.
struct Builder {
    text: Vec<u8>,
    used: usize,
    bounds: Vec<u32>,
    records: Vec<Record>,
    row: u32,
    last_row: u32,
    fields: u32,
    extent: u32,
    first_cell: usize,
    filled_rows: u64,
    width: u64,
    cells: u64,
}

impl Builder {
    fn new(bytes: usize) -> Self {
        Self {
            text: vec![0; bytes + 1],
            used: 0,
            bounds: vec![0],
            records: vec![],
            row: 1,
            last_row: 0,
            fields: 0,
            extent: 0,
            first_cell: 0,
            filled_rows: 0,
            width: 0,
            cells: 0,
        }
    }

    /// Returns the input that the cell took, and whether it ends its row.
    fn read_cell<'a>(
        &mut self,
        reader: &mut csv_core::Reader,
        input: &'a [u8],
        quote: u8,
    ) -> Result<(&'a [u8], bool)> {
        let (result, read, written) = reader.read_field(input, &mut self.text[self.used..]);
        let ended = matches!(result, ReadFieldResult::Field { .. }) && read > 0;
        let cell = &self.text[self.used..][..written];
        let typed = &input[..read - usize::from(ended)];
        // A stray quote swallows the rows after it, up to the next quote or the end.
        if typed.first() == Some(&quote) && (!ended || cell.iter().any(|b| b"\r\n".contains(b))) {
            let quotes = |bytes: &[u8]| bytes.iter().filter(|&&byte| byte == quote).count();
            if quotes(typed) != 2 + 2 * quotes(cell) || !typed.trim_ascii_end().ends_with(&[quote])
            {
                return Err(Error::OpenQuote(self.row));
            }
        }
        self.fields += 1;
        if !is_blank(cell) {
            self.extent = self.fields;
        }
        if u64::from(self.fields) <= COLUMNS.most {
            self.used += written;
            self.bounds.push(self.used as u32);
        }
        Ok((&input[..read], result != ReadFieldResult::Field { record_end: false }))
    }

    fn end_record(&mut self) {
        let Self { extent, fields, row, .. } = *self;
        if extent > 0 || fields > 1 {
            self.last_row = row;
        }
        self.filled_rows += u64::from(extent > 0);
        self.width = self.width.max(extent.into());
        self.cells += u64::from(extent);
        if extent > 0 && check_size(self.filled_rows, self.width, self.cells).is_ok() {
            self.records.push(Record { first_cell: self.first_cell as u32, extent, fields, row });
            self.first_cell += extent as usize;
        }
        self.bounds.truncate(self.first_cell + 1);
        self.used = self.bounds[self.first_cell] as usize;
        (self.fields, self.extent, self.row) = (0, 0, row + 1);
    }

    fn finish(mut self) -> Result<Grid> {
        check_size(self.filled_rows, self.width, self.cells)?;
        self.text.truncate(self.used);
        self.bounds.shrink_to_fit();
        let text = String::from_utf8(self.text).map_err(|_| Error::NotUtf8)?;
        if !self.bounds.iter().all(|&bound| text.is_char_boundary(bound as usize)) {
            return Err(Error::NotUtf8);
        }
        Ok(Grid { text, bounds: self.bounds, records: self.records, last_row: self.last_row })
    }
}
