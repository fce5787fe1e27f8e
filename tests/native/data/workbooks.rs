//! Workbooks read like their CSV, and oversized or damaged ones are refused.

use std::io::{Cursor, Write};

use hexloom::formats::ReadOptions;
use hexloom::table::{Choices, Decimal, Role};
use rust_xlsxwriter::{ExcelDateTime, Format, Formula, Workbook, Worksheet};
use zip::write::SimpleFileOptions;

use super::{assert_refused, names, open, open_choosing, open_with, roles, values};

fn xlsx(fill: impl FnOnce(&mut Worksheet)) -> Vec<u8> {
    let mut book = Workbook::new();
    book.add_worksheet().set_name("Cover").unwrap().write_row(0, 0, ["Version", "2"]).unwrap();
    fill(book.add_worksheet().set_name("Data").unwrap());
    book.save_to_buffer().unwrap()
}

fn zipped(parts: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(vec![]));
    for (name, text) in parts {
        archive.start_file(*name, SimpleFileOptions::default()).unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// An ods file of rows, each with how often it repeats.
fn ods(rows: &[(u64, &str)]) -> Vec<u8> {
    let row = |(times, cells): &(u64, &str)| {
        format!(
            r#"<table:table-row table:number-rows-repeated="{times}">{cells}</table:table-row>"#
        )
    };
    let rows: String = rows.iter().map(row).collect();
    let content = format!(
        r#"<office:document-content><table:table table:name="Data">{rows}</table:table></office:document-content>"#
    );
    zipped(&[
        ("mimetype", "application/vnd.oasis.opendocument.spreadsheet"),
        ("META-INF/manifest.xml", "<manifest:manifest/>"),
        ("content.xml", &content),
    ])
}

fn ods_number(value: f64, times: u64) -> String {
    format!(
        r#"<table:table-cell table:number-columns-repeated="{times}" office:value-type="float" office:value="{value}"/>"#
    )
}

fn ods_text(text: &str) -> String {
    format!(
        r#"<table:table-cell office:value-type="string"><text:p>{text}</text:p></table:table-cell>"#
    )
}

fn survey() -> Vec<u8> {
    xlsx(|sheet| {
        sheet.write(0, 1, "Survey").unwrap();
        sheet.write_row(2, 1, ["id", "day", "at", "ok", "x"]).unwrap();
        let (date, time) =
            (Format::new().set_num_format("d/m/yy"), Format::new().set_num_format("h:mm"));
        for row in 3..7 {
            let day = ExcelDateTime::from_ymd(2024, 2, row as u8).unwrap();
            sheet.write(row, 1, format!("00{row}")).unwrap();
            sheet.write_with_format(row, 2, &day, &date).unwrap();
            sheet.write_with_format(row, 3, f64::from(row) / 8.0, &time).unwrap();
            sheet.write(row, 4, row % 2 == 0).unwrap();
            sheet.write(row, 5, f64::from(row) + 0.125).unwrap();
        }
        sheet.write(6, 5, Formula::new("1/0").set_result("#DIV/0!")).unwrap();
    })
}

#[test]
fn an_xlsx_sheet_keeps_its_cell_types() {
    let table = open(survey());
    assert_eq!(table.row(0), ["003", "2024-02-03", "09:00:00", "FALSE", "3.125"]);
    assert_eq!(roles(&table), [Role::Id, Role::Ignored, Role::Ignored, Role::Label, Role::Feature]);
    assert_eq!((table.rows(), values(&table)), (4, vec![3.125, 4.125, 5.125]));
    assert_eq!(table.preview().sheet.as_deref(), Some("Data"));
}

#[test]
fn a_sheet_is_chosen_by_name_or_number() {
    let read = |sheet: &str| {
        let options = ReadOptions { sheet: Some(sheet.into()), ..ReadOptions::default() };
        open_with(survey(), &options, &Choices::default()).map(|table| table.rows())
    };
    assert_eq!((read("cover"), read("2")), (Ok(1), Ok(4)));
    assert!(read("0").unwrap_err().contains("set sheet to one of 'Cover', 'Data'"));
}

#[test]
fn an_ods_sheet_has_its_repeats_written_out() {
    let padding = r#"<table:table-cell table:number-columns-repeated="16384"/>"#;
    let header = ods_text("a") + &ods_text("b");
    let table = open(ods(&[
        (1, &header),
        (2, &ods_number(1.5, 2)),
        (1, &ods_number(4.0, 2)),
        (1_048_000, padding),
    ]));
    assert_eq!(names(&table), ["a", "b"]);
    assert_eq!(values(&table), [1.5, 1.5, 1.5, 1.5, 4.0, 4.0]);
}

#[test]
fn a_huge_range_in_a_small_file_is_refused() {
    let corner = |column| {
        xlsx(|sheet| {
            sheet.write_column(0, 0, 0..9).unwrap().write(1_048_575, column, 1).unwrap();
        })
    };
    assert_refused(corner(16_383), "16,384 columns is over the limit");
    assert_eq!(open(corner(4_000)).rows(), 10);
    assert_refused(ods(&[(1_000_000, &ods_number(1.0, 4_000))]), "4,000,000,000 cells");
    let far = [(1, &*ods_number(1.0, 4_000)), (1_000_000, ""), (1, &ods_number(1.0, 1))];
    assert_refused(ods(&far), "cells in the sheets");
    assert_refused(ods(&[(1_000_000, &ods_text(&"long ".repeat(200)))]), "bytes of text");
}

#[test]
fn a_workbook_that_unpacks_too_large_or_lies_about_it_is_refused() {
    for (size, words) in [(600_u32 << 20, "bytes in an unpacked workbook"), (10, "damaged")] {
        let mut bytes = survey();
        let entry = bytes.windows(4).position(|part| part == b"PK\x01\x02").unwrap();
        bytes[entry + 24..][..4].copy_from_slice(&size.to_le_bytes());
        assert_refused(bytes, words);
    }
}

#[test]
fn a_truncated_workbook_or_another_archive_is_refused() {
    let bytes = survey();
    for length in [4, 100, bytes.len() / 2, bytes.len() - 10] {
        assert_refused(&bytes[..length], "damaged or cut short");
    }
    assert_refused(zipped(&[("data.csv", "x\n1\n")]), "zip archive");
}

#[test]
fn no_text_and_no_setting_makes_thousands_of_a_true_fraction() {
    let book = |last: &str| {
        xlsx(|sheet| {
            sheet.write_row(0, 0, ["a", "b"]).unwrap();
            sheet.write_column(1, 0, [1.125, 2.0, 3.625, 1.0, 2.375]).unwrap();
            sheet.write_column(1, 1, ["1.125", "2", "3", "4", "5"]).unwrap();
            sheet.write_row(6, 0, [last, "6"]).unwrap();
        })
    };
    assert_refused(book("2,5"), "'2,5' is written with another decimal mark");
    let comma = Choices { decimal: Some(Decimal::Comma), ..Choices::default() };
    assert_eq!(values(&open_choosing(book("2"), &comma))[..2], [1.125, 1125.0]);
}
