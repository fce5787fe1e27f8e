//! Tests of reading files, understanding tables and exporting rows.

mod exports;
mod forms;
mod layouts;
mod matching;
mod missing;
mod narrow;
mod numbers;
mod programs;
mod properties;
mod refusals;
mod roles;
mod scaling;
mod workbooks;

use hexloom::formats::{self, ReadOptions};
use hexloom::table::{Choices, Role, Scale, Table};

/// Opens a file as the page does; an error is its message.
fn open_with(
    file: impl AsRef<[u8]>,
    options: &ReadOptions,
    choices: &Choices,
) -> Result<Table, String> {
    let plain = formats::read(file.as_ref(), "file", options).map_err(|error| error.to_string())?;
    Table::read(plain.csv, plain.source, choices).map_err(|error| error.to_string())
}

fn open_choosing(file: impl AsRef<[u8]>, choices: &Choices) -> Table {
    open_with(file, &ReadOptions::default(), choices).unwrap()
}

fn open(file: impl AsRef<[u8]>) -> Table {
    open_choosing(file, &Choices::default())
}

/// The features in the file's units, row after row.
fn values(table: &Table) -> Vec<f64> {
    table.prepare(Scale::None).unwrap().data.values().to_vec()
}

fn names(table: &Table) -> Vec<String> {
    table.preview().columns.into_iter().map(|column| column.name).collect()
}

fn roles(table: &Table) -> Vec<Role> {
    table.preview().columns.into_iter().map(|column| column.role).collect()
}

fn with_role(column: &str, role: Role) -> Choices {
    Choices { roles: [(column.to_owned(), role)].into(), ..Choices::default() }
}

/// A CSV of one named column beside a measurement.
fn beside_x(name: &str, cells: &[impl ToString]) -> String {
    let row = |(row, cell): (usize, &_)| format!("{row}.5,\"{}\"\n", ToString::to_string(cell));
    format!("x,{name}\n") + &cells.iter().enumerate().map(row).collect::<String>()
}

/// The names, marked with their roles, and the features; or else the message.
fn reading(file: &str) -> Result<(String, Vec<f64>), String> {
    let table = open_with(file, &ReadOptions::default(), &Choices::default())?;
    let prepared = table.prepare(Scale::None).map_err(|error| error.to_string())?;
    let columns = table.preview().columns.into_iter();
    let named = columns.map(|c| match c.role {
        Role::Feature => c.name,
        role => format!("{}:{role:?}", c.name),
    });
    Ok((named.collect::<Vec<_>>().join("|"), prepared.data.values().to_vec()))
}

/// Asserts each file's [`reading`], and lists all that are wrong.
#[track_caller]
fn assert_read(cases: &[(impl AsRef<str>, &str, &[f64])]) {
    let mut wrong = String::new();
    for (file, names, values) in cases {
        let (file, expected) = (file.as_ref(), Ok::<_, String>((names, values)));
        let got = format!("{:?}", reading(file));
        if got != format!("{expected:?}") {
            wrong += &format!("{file:?}\n    {got}\n");
        }
    }
    assert!(wrong.is_empty(), "misread:\n{wrong}");
}

/// Asserts that a file is refused, on opening or on preparing, with a message that says `words`.
#[track_caller]
fn assert_refused(file: impl AsRef<[u8]>, words: &str) {
    let prepared = open_with(file, &ReadOptions::default(), &Choices::default())
        .and_then(|table| table.prepare(Scale::Zscore).map_err(|error| error.to_string()));
    let message = prepared.expect_err(words);
    assert!(message.contains(words), "'{message}' lacks '{words}'");
}
