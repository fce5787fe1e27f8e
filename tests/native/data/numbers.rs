//! Numbers are read as people type them, and never guessed at silently.

use hexloom::table::{Choices, Decimal};

use super::{assert_refused, beside_x, open, open_choosing, values};

#[test]
fn dressed_numbers_have_their_plain_value() {
    for (cell, expected) in [
        ("1,234.5", 1234.5),
        ("1.234,5", 1234.5),
        ("1 234,5", 1234.5),
        ("1\u{202f}234", 1234.0),
        ("1'234'567.5", 1_234_567.5),
        ("12,34,567", 1_234_567.0),
        ("−4.5", -4.5),
        ("(1,200.50)", -1200.5),
        ("$ (3.00)", -3.0),
        ("45-", -45.0),
        ("-$5", -5.0),
        ("€ 3,5", 3.5),
        ("R$ 7", 7.0),
        ("CHF 12.-", 12.0),
        ("3 kr", 3.0),
        ("12.3%", 0.123),
        ("1,5E-3", 0.0015),
        (",5", 0.5),
        ("-,5", -0.5),
        ("-1234,567", -1234.567),
        ("0,12500000000000000000000000000000000", 0.125),
        ("+7", 7.0),
        ("\u{a0}8\u{200b}", 8.0),
    ] {
        assert_eq!(values(&open(beside_x("y", &[cell, "1", "0"])))[1], expected, "{cell}");
    }
}

#[test]
fn what_is_nearly_a_number_is_named() {
    for cell in [
        "1,23,4", "1,", "1,-2", "1.2.3", "12 34", "--5", "5%%", "<5", "3-4", "0x1F", "12 kg",
        "USD-100",
    ] {
        assert_refused(
            beside_x("y", &["1", cell, "2"]),
            &format!("row 3: '{cell}' is not a number"),
        );
    }
    for cell in ["inf", "-Infinity", "1e999", "1e308"] {
        assert_refused(beside_x("y", &["1", cell, "2"]), "infinite or too large");
    }
    assert_refused(beside_x("y", &["1.5", "2,5", "3.5"]), "'2,5' is written with another decimal");
}

#[test]
fn other_columns_settle_the_decimal_mark() {
    assert_eq!(values(&open("a;b\n1.234;0,5\n2.500;1\n")), [1234.0, 0.5, 2500.0, 1.0]);
    assert_eq!(values(&open("a;b\n1.234;0.5\n2.500;1\n")), [1.234, 0.5, 2.5, 1.0]);
}

#[test]
fn thousands_among_decimal_commas_are_never_decimals_silently() {
    let note = |file| open(file).preview().columns[0].notes.join(" ");
    assert!(note("a;b\n1,360;0,5\n2,125;1\n").contains("read as 1.36, since other columns"));
    assert!(note("a;b\n980,5;1\n1,360;2\n").contains("read as 1.36, since its column"));
    assert_eq!(note("a;b\n0,125;1\n1,360;2\n"), "");
    let file = "a;b\n1,360;0,5\n950;1\n";
    assert_refused(file, "'1,360' could have decimals or thousands");
    let point = Choices { decimal: Some(Decimal::Point), ..Choices::default() };
    assert_eq!(values(&open_choosing(file, &point)), [1360.0, 0.5, 950.0, 1.0]);
}

#[test]
fn an_ambiguous_mark_is_refused_until_it_is_set() {
    for (file, point, comma) in
        [("a;b\n1.234;1\n2;2\n", 1.234, 1234.0), ("a\tb\n1,234\t1\n2\t2\n", 1234.0, 1.234)]
    {
        assert_refused(file, "set decimal to comma or point");
        for (decimal, expected) in [(Decimal::Point, point), (Decimal::Comma, comma)] {
            let choices = Choices { decimal: Some(decimal), ..Choices::default() };
            assert_eq!(values(&open_choosing(file, &choices))[0], expected);
        }
    }
}

#[test]
fn thousands_in_a_comma_separated_file_are_pointed_out() {
    let table = open("a,b\n\"1,234\",1\n2,2\n");
    assert_eq!(values(&table)[0], 1234.0);
    assert!(table.preview().columns[0].notes[0].contains("read as thousands"));
}

#[test]
fn thousands_that_one_cell_decides_are_pointed_out() {
    let notes = &open(beside_x("y", &["1.125", "2", "2,5"])).preview().columns[1].notes;
    assert!(notes[0].starts_with("'1.125' in row 2 is read as 1125"), "{notes:?}");
}

#[test]
fn a_percentage_without_its_sign_is_refused_where_it_could_be_either() {
    assert_refused(beside_x("y", &["4.3%", "2.2", "8%"]), "row 3: '2.2' lacks the percent sign");
    assert_eq!(values(&open("y\n50%\n0\n0.25\n")), [0.5, 0.0, 0.25]);
}

#[test]
fn a_column_is_not_lost_to_its_words_or_units_silently() {
    for unit in ["k", " kg"] {
        let cell = |n: usize| format!("{}{}", 100 + n, ["", unit, unit][n % 3]);
        let table = open(beside_x("y", &Vec::from_iter((0..90).map(cell))));
        let notes = &table.preview().columns[1].notes;
        assert!(notes[0].contains(&format!("'101{unit}' in row 3")), "{notes:?}");
    }
}

#[test]
fn the_yen_of_a_japanese_code_page_and_the_lira_are_currencies() {
    assert_eq!(values(&open(beside_x("y", &["\\11,812", "\\950"]))), [0.5, 11812.0, 1.5, 950.0]);
    assert_eq!(values(&open("y;z\n12.537,77 TL;1\n8,5 TL;2\n")), [12537.77, 1.0, 8.5, 2.0]);
}
