//! Exports hold every row as typed, and nothing that a spreadsheet would run.

use std::io::Cursor;

use calamine::{Data, Reader, Xlsx};
use hexloom::formats;
use hexloom::table::{Added, Cell};

use super::open;

const FILE: &str = "id,=x,cluster,share\n007,-1.50,=1+1,12%\n008,,@cmd,-\n\
                    12345678901234567890,9,\"'a, \"\"b\"\"\",-5%\n";

fn added(row: usize) -> Cell {
    [Cell::Number(-2.5), Cell::Empty, Cell::Text("-A1".into())][row].clone()
}

const ADDED: [Added; 1] = [Added { name: "cluster", cell: &added }];

#[test]
fn csv_is_as_typed_but_for_formulas() {
    let expected = "id,'=x,cluster,share,cluster 2\n007,-1.50,'=1+1,12%,-2.5\n008,,'@cmd,-,\n\
                    12345678901234567890,9,\"'a, \"\"b\"\"\",-5%,'-A1\n";
    assert_eq!(String::from_utf8(open(FILE).export(&ADDED)).unwrap(), expected);
}

#[test]
fn csv_beyond_ascii_announces_its_encoding() {
    assert_eq!(open("größe;y\n1,5;2\n").export(&[]), "\u{feff}größe,y\n\"1,5\",2\n".as_bytes());
}

#[test]
fn a_workbook_has_numbers_as_numbers_and_the_rest_as_text() {
    let bytes = formats::workbook(&open(FILE).export_typed(&ADDED)).unwrap();
    let mut book = Xlsx::new(Cursor::new(bytes)).unwrap();
    let (text, number) = (|text: &str| Data::String(text.into()), Data::Float);
    let expected = [
        ["id", "=x", "cluster", "share", "cluster 2"].map(text),
        [text("007"), number(-1.5), text("=1+1"), number(0.12), number(-2.5)],
        [text("008"), Data::Empty, text("@cmd"), text("-"), Data::Empty],
        [text("12345678901234567890"), number(9.0), text("'a, \"b\""), number(-0.05), text("-A1")],
    ];
    assert_eq!(book.worksheet_range("Rows").unwrap().rows().collect::<Vec<_>>(), expected);
    assert!(book.worksheet_formula("Rows").unwrap().is_empty());
}

#[test]
fn postcodes_are_all_text_if_one_starts_with_a_zero() {
    let table = open("zip,x\n01097,1\n99935,2\n");
    assert_eq!(
        String::from_utf8(table.export_typed(&[])).unwrap(),
        "'zip,'x\n'01097,1\n'99935,2\n"
    );
    assert!(table.preview().columns[0].summary.starts_with("01097"));
}

#[test]
fn more_rows_than_a_sheet_has_are_refused() {
    let error = formats::workbook("1\n".repeat((1 << 20) + 1).as_bytes()).unwrap_err();
    assert!(error.to_string().ends_with("export them as CSV."));
}

#[test]
fn dates_and_truths_keep_their_type_in_a_workbook() {
    let cells = [
        "2024-03-17",
        "2024-03-17 08:30:05",
        "08:30:05",
        "TRUE",
        "2024-02-30",
        "25:00:00",
        "1850-01-01",
    ];
    let table = open(super::beside_x("when", &cells));
    let book = formats::workbook(&table.export_typed(&[])).unwrap();
    let sheet = Xlsx::new(Cursor::new(&book)).unwrap().worksheet_range("Rows").unwrap();
    let is_text = Vec::from_iter(sheet.rows().skip(1).map(|row| matches!(row[1], Data::String(_))));
    assert_eq!(is_text, [false, false, false, false, true, true, true]);
    let again = open(book);
    assert_eq!(Vec::from_iter((0..cells.len()).map(|row| again.row(row).remove(1))), cells);
}
