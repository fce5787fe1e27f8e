//! No input panics, and what is written is read back.

use hexloom::formats::{self, ReadOptions};
use hexloom::table::{Choices, Decimal, Role, Scale, Source, Table};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::{open, open_choosing, open_with, values};
use crate::support::quick;

/// Text put together from the pieces that the parsers care about.
fn soup() -> impl Strategy<Value = String> {
    const PIECES: &str = ",|,|,|;|\t| |\n|\n|\n|\r|\"|'|1|2|0|007|-200|999|.|.5|1,234|e|1e99|1e-320|-|−|+|(|)|%|$|€|\
                          x|NA|Total|id|class|é|年|\u{a0}|\u{feff}|\0|#|#n |% |sep=|:|/|Jan|=|inf";
    vec(select(PIECES.split('|').collect::<Vec<_>>()), 0..60).prop_map(|pieces| pieces.concat())
}

/// Rows of two or more numbers.
fn numbers() -> impl Strategy<Value = Vec<Vec<f64>>> {
    let number = (-1_000_000_000..1_000_000_000_i64).prop_map(|n| (2 * n + 1) as f64 / 1e4);
    (2..6_usize).prop_flat_map(move |width| vec(vec(number.clone(), width), 2..12))
}

fn lines(rows: &[Vec<f64>], delimiter: &str, write: impl Fn(f64) -> String) -> String {
    let line = |row: &Vec<f64>| row.iter().map(|&v| write(v)).collect::<Vec<_>>().join(delimiter);
    rows.iter().map(|row| line(row) + "\n").collect()
}

/// Does all that the page can do with a table, and checks that a model reads it as training did.
fn exercise(mut table: Table) {
    for _ in 0..2 {
        let preview = table.preview();
        assert!(table.find("1", 3).len() <= 3);
        assert!(table.labels().is_none_or(|labels| labels.of_row.len() == table.rows()));
        let export = table.export(&[]);
        assert_eq!(csv::Reader::from_reader(&*export).records().count(), table.rows());
        for scale in [Scale::Zscore, Scale::Robust, Scale::Range, Scale::None] {
            let Ok(prepared) = table.prepare(scale) else { continue };
            assert!(!prepared.data.values().iter().any(|value| value.is_infinite()));
            let again = table.prepare_like(&prepared.features).unwrap().0;
            assert_eq!(format!("{again:?}"), format!("{prepared:?}"));
        }
        let able =
            preview.columns.into_iter().filter(|column| column.roles.contains(&Role::Feature));
        let roles = able.map(|column| (column.name, Role::Feature)).collect();
        table.choose(&Choices { roles, ..Choices::default() }).unwrap();
    }
}

proptest! {
    #![proptest_config(quick(300))]

    #[test]
    fn any_text_opens_or_gets_one_sentence(
        opening in select(&["", "a,b\n1,2\n", "2\n#n a b\n1 2\n", "% 2\n% 2\n% 9 1\n% k x\n", "% 1\n% "][..]),
        rest in soup(),
    ) {
        match open_with(opening.to_owned() + &rest, &ReadOptions::default(), &Choices::default()) {
            Ok(table) => exercise(table),
            Err(message) => prop_assert!(message.ends_with('.') && !message.contains('\n')),
        }
    }

    #[test]
    fn any_cells_come_back_as_typed(cells in vec(soup(), 1..6)) {
        let row = |(row, cell): (usize, &String)| format!("{row},{row},\"{}\",1\n", cell.replace('"', "\"\""));
        let csv = "a,b,c,d\n".to_owned() + &cells.iter().enumerate().map(row).collect::<String>();
        let table = Table::read(csv.into(), Source::default(), &Choices::default()).unwrap();
        prop_assert_eq!((0..table.rows()).map(|row| table.row(row).remove(2)).collect::<Vec<_>>(), cells);
        prop_assert!(formats::workbook(&table.export_typed(&[])).is_ok());
        exercise(table);
    }

    #[test]
    fn a_number_survives_any_dress(
        rows in numbers(),
        (group, mark) in select(&[("", "."), (",", "."), ("'", "."), (".", ","), (" ", ","), ("", ",")][..]),
        (minus, close) in select(&[("-", ""), ("−", ""), ("(", ")"), ("", "-")][..]),
        currency in select(&["", "$", "€ ", "CHF "][..]),
    ) {
        let write = |value: f64| {
            let whole = hexloom::limits::grouped(value.abs() as u64).replace(',', group);
            let fraction = &format!("{:.4}", value.abs().fract())[2..];
            let size = format!("{currency}{whole}{mark}{fraction}");
            if value < 0.0 { format!("{minus}{size}{close}") } else { size }
        };
        let decimal = Some(if mark == "," { Decimal::Comma } else { Decimal::Point });
        let file = "sep=;\n".to_owned() + &lines(&rows, ";", write);
        prop_assert_eq!(values(&open(&file)), rows.concat());
        prop_assert_eq!(values(&open_choosing(file, &Choices { decimal, ..Choices::default() })), rows.concat());
    }

    #[test]
    fn lrn_and_som_pak_files_round_trip(rows in numbers(), delimiter in select(&["\t", " "][..])) {
        let (count, width) = (rows.len(), rows[0].len());
        let body = lines(&rows, delimiter, |value| value.to_string());
        let (types, names) = (vec!["1"; width].join(delimiter), vec!["c"; width].join(delimiter));
        for header in [format!("{width}\n"), format!("% {count}\n% {width}\n% {types}\n% {names}\n")] {
            prop_assert_eq!(values(&open(header + &body)), rows.concat());
        }
    }
}
