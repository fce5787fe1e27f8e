//! Measuring a workbook before it is opened, since a small zip file can stand for a huge sheet.

use std::io::{self, BufReader, Cursor, Read};

use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

use super::plain::TEXT_BYTES;
use super::{Error, Result};
use crate::limits::{Limit, UNPACKED_BYTES, limit};

/// calamine holds every sheet of an ods file at once, gaps included, at about 100 bytes a cell.
const ODS_CELLS: Limit =
    limit(8_000_000, "cells in the sheets of an ods file", "save the sheet as xlsx or CSV");

pub enum Kind {
    Xlsx,
    Ods,
}

/// Tells the kind of workbook, and refuses one that is damaged or would not fit into memory.
pub fn inspect(bytes: &[u8]) -> Result<Kind> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let kind = if archive.index_for_name("content.xml").is_some() {
        Kind::Ods
    } else if archive.index_for_name("[Content_Types].xml").is_some() {
        Kind::Xlsx
    } else {
        return Err(Error::NotWorkbook);
    };
    let mut unpacked = 0_u64;
    for index in 0..archive.len() {
        unpacked = unpacked.saturating_add(archive.by_index_raw(index).map_err(damaged)?.size());
    }
    UNPACKED_BYTES.check(unpacked)?;
    // The sizes are only claims until each part has been unpacked.
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(damaged)?;
        let size = part.size();
        if io::copy(&mut part.take(size + 1), &mut io::sink()).map_err(damaged)? != size {
            return Err(Error::DamagedWorkbook);
        }
    }
    if let Kind::Ods = kind {
        measure_ods(archive.by_name("content.xml").map_err(damaged)?)?;
    }
    Ok(kind)
}

pub fn damaged<Cause>(_: Cause) -> Error {
    Error::DamagedWorkbook
}

/// Adds up the sheets' areas and texts, with their repeated rows and cells written out.
fn measure_ods(content: impl Read) -> Result<()> {
    let mut reader = quick_xml::Reader::from_reader(BufReader::new(content));
    reader.config_mut().expand_empty_elements = true;
    let mut buffer = vec![];
    let (mut earlier_sheets, mut area, mut text) = (0, 0, 0_u64);
    let (mut row, mut rows, mut column, mut columns, mut width) = (0, 1, 0, 1, 0);
    loop {
        buffer.clear();
        let bytes = match reader.read_event_into(&mut buffer).map_err(damaged)? {
            Event::Eof => return Ok(()),
            Event::Text(content) => content.len() as u64,
            Event::Start(tag) => match tag.name().0 {
                "table:table" => {
                    (earlier_sheets, area, row, width) = (earlier_sheets + area, 0, 0, 0);
                    0
                }
                "table:table-row" => {
                    rows = count(&tag, "table:number-rows-repeated");
                    (row, column, columns) = (row + rows, 0, 1);
                    0
                }
                "table:table-cell" | "table:covered-table-cell" => {
                    columns = count(&tag, "table:number-columns-repeated");
                    column += columns;
                    let mut attributes = tag.attributes().flatten();
                    if attributes
                        .any(|a| a.key.0.starts_with("office:") || a.key.0 == "table:formula")
                    {
                        width = column.max(width);
                        area = u64::saturating_mul(row, width);
                        ODS_CELLS.check(area.saturating_add(earlier_sheets))?;
                    }
                    let texts = tag.attributes().flatten();
                    let texts =
                        texts.filter(|a| a.key.0.ends_with("value") || a.key.0 == "table:formula");
                    texts.map(|attribute| attribute.value.len() as u64).sum()
                }
                "text:s" => count(&tag, "text:c"),
                _ => 0,
            },
            Event::End(tag) if tag.name().0.ends_with("table-cell") => {
                columns = 0;
                0
            }
            _ => 0,
        };
        text = text.saturating_add(bytes.saturating_mul(rows).saturating_mul(columns));
        TEXT_BYTES.check(text)?;
    }
}

fn count(tag: &BytesStart, name: &str) -> u64 {
    let attribute = tag.try_get_attribute(name).ok().flatten();
    attribute.and_then(|count| count.value.parse::<u64>().ok()).map_or(1, |n| n.min(1 << 32))
}
