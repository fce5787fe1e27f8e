//! Missing markers and codes are decided column by column.

use hexloom::table::{Choices, ColumnPreview, Scale};

use super::{assert_refused, beside_x, open, open_choosing, values};

fn column(cells: &[impl ToString]) -> ColumnPreview {
    open(beside_x("y", cells)).preview().columns.remove(1)
}

/// Forty values from `low` to `high`, skewed toward `low`, and then `extra`.
fn readings(low: f64, high: f64, extra: &[f64]) -> Vec<f64> {
    let spread = (0..40).map(|index| low + (high - low) * (f64::from(index) / 39.0).powi(2));
    spread.map(f64::round).chain(extra.iter().copied()).collect()
}

#[test]
fn usual_markers_are_missing_among_numbers() {
    let cells =
        ["1", "NA", "n/a", "", "-", "?", "NULL", "None", "#DIV/0!", "#N/A", "nan", ".", "2"];
    assert_eq!((column(&cells).missing, column(&cells).stray), (11, None));
}

#[test]
fn among_words_a_marker_may_be_meant() {
    assert_eq!(column(&["DE", "NA", "FR", "NA", ""]).missing, 1);
    assert_eq!(column(&["male", "NA", "female", "NA", ""]).missing, 3);
    assert_eq!(column(&["Mild", "None", "Severe", "None"]).missing, 0);
}

#[test]
fn a_stray_word_blocks_training_until_it_is_marked() {
    let file = beside_x("Income", &["1", "2", "n/a?", "4"]);
    assert_refused(&file, "Column 'Income', row 4: 'n/a?' is not a number");
    let mut table = open(&file);
    let stray = table.preview().columns.remove(1).stray.unwrap();
    table.choose(&Choices { missing: vec![stray], ..Choices::default() }).unwrap();
    assert!(values(&table)[5].is_nan());
}

#[test]
fn a_common_stray_word_does_not_turn_numbers_into_text() {
    let cells = ["<LOD", "1", "<LOD", "<LOD", "2", "<LOD", "3.5", "<LOD"];
    assert_eq!(column(&cells).stray.as_deref(), Some("<LOD"));
}

#[test]
fn a_code_is_round_or_nines_repeated_and_far() {
    for (low, high, code) in
        [(2.0, 1400.0, -200.0), (-5.0, 40.0, -200.0), (1e3, 9e4, -999.0), (18.0, 90.0, 999.0)]
    {
        let found = column(&readings(low, high, &[code, code]));
        assert_eq!((found.code, found.missing), (Some(code), 2));
    }
    for (low, high, extra) in [
        (2.0, 40.0, &[-200.0][..]),
        (2.0, 40.0, &[-217.0, -217.0]),
        (-180.0, 300.0, &[-200.0, -200.0]),
        (0.0, 1.0, &[-1.0, -1.0]),
        (0.0, 50_000.0, &[-100.0, -100.0]),
        (1.0, 8.0, &[24.0, 24.0]),
        (100.0, 800.0, &[999.0, 999.0]),
    ] {
        let found = column(&readings(low, high, extra));
        assert_eq!((found.code, found.missing), (None, 0), "{extra:?}");
    }
}

#[test]
fn a_price_of_all_nines_is_kept() {
    let price_list = [9.0, 19.0, 29.0, 49.0, 9.99, 19.0, 29.0, 49.0, 9.0, 99.0, 999.0, 999.0];
    for prices in [
        readings(10.0, 200.0, &[999.0, 999.0]),
        readings(700.0, 750.0, &[999.0, 999.0]),
        readings(300.0, 2000.0, &[9999.0, 9999.0]),
        vec![10.0, 20.0, 999.0, 999.0],
        price_list.into(),
    ] {
        assert_eq!(column(&prices).missing, 0, "{prices:?}");
    }
    let rows = readings(18.0, 90.0, &[999.0; 2]).into_iter().zip(readings(5.0, 400.0, &[999.0; 2]));
    let file: String = rows.map(|(age, price)| format!("{age},{price}\n")).collect();
    let columns = open(format!("age,price\n{file}")).preview().columns;
    assert_eq!([columns[0].missing, columns[1].missing], [2, 0]);
}

#[test]
fn a_code_is_said_whatever_the_role() {
    for name in ["age", "class"] {
        let table = open(beside_x(name, &readings(18.0, 90.0, &[999.0, 999.0])));
        assert!(table.preview().columns[1].notes[0].contains("999 in 2 cells is read as missing"));
    }
}

#[test]
fn a_code_of_other_columns_counts_even_once() {
    let table = open("a,b\n-200,5\n-200,900\n3,-200\n4,4000\n");
    assert_eq!(table.preview().columns[1].missing, 1);
}

#[test]
fn an_odd_value_is_pointed_out_and_kept() {
    let found = column(&readings(2e3, 16e4, &[666_666.0]));
    assert_eq!(found.missing, 0);
    assert_eq!(found.notes, ["'666666' in row 42 is far from the other values, and is kept."]);
}

#[test]
fn a_model_reads_codes_and_markers_as_it_was_trained() {
    let file = beside_x("y", &readings(2.0, 40.0, &[-200.0, -200.0]));
    let new_value = |choices: Choices, cell: &str| {
        let features = open_choosing(&file, &choices).prepare(Scale::None).unwrap().features;
        open(format!("y,x\n{cell},1\n")).prepare_like(&features).unwrap().0.data.values()[1]
    };
    assert!(new_value(Choices::default(), "-200.0").is_nan());
    assert!(
        new_value(Choices { missing: vec!["lost".into()], ..Choices::default() }, "lost").is_nan()
    );
    assert_eq!(
        new_value(Choices { keep_codes: vec!["y".into()], ..Choices::default() }, "-200"),
        -200.0
    );
}

#[test]
fn spreadsheet_errors_are_missing_in_any_language() {
    for error in ["#¡DIV/0!", "#WAARDE!", "#¿NOMBRE?", "#ЗНАЧ!", "#N/B"] {
        assert!(values(&open(super::beside_x("y", &["1", error, "3"])))[3].is_nan(), "{error}");
    }
}
