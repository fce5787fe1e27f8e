//! Files of one or two columns, whose titles and numbers have as many marks as their rows.

use super::{assert_read, assert_refused, open, values};

const TITLES: [&str; 8] = [
    "",
    "Survey\n",
    "Survey of the north\n\n",
    "Survey, first wave\n",
    "Sales, 2024\n",
    "Sales, north, 2024\nDraft\n",
    "\"Sales, 2024\"\n",
    "Made on May 3, 2024\n\n",
];

#[test]
fn one_column_is_read_under_any_title_and_in_any_dress() {
    let mut cases = vec![];
    for cells in [
        "1.5\n1200\n-3\n",
        "1,5\n1200\n-3\n",
        "\"1,5\"\n1200\n-3\n",
        "1,50\n1.200,00\n-3,00\n",
        "1,50 €\n1 200,00 €\n-3,00 €\n",
        "$1.50\n$1,200.00\n-$3.00\n",
        "$1.50\n\"$1,200.00\"\n($3.00)\n",
        "CHF 1.50\nCHF 1'200.00\nCHF -3.00\n",
        "150 %\n120000 %\n-300 %\n",
    ] {
        let expected = &[1.5, 1200.0, -3.0][..];
        cases.push((cells.to_owned(), "Column 1", expected));
        for name in ["x", "net price", "Price, net"] {
            cases.extend(TITLES.map(|title| (format!("{title}{name}\n{cells}"), name, expected)));
        }
    }
    assert_read(&cases);
    assert_read(&[
        ("Body mass\n4,81\n76,54\n", "Body mass", &[4.81, 76.54]),
        ("Trial\nmass\n(kg)\n4\n7\n", "mass", &[4.0, 7.0]),
        ("$1,200\n$950\n", "Column 1", &[1200.0, 950.0]),
        ("1\n2\n3\n", "Column 1", &[1.0, 2.0, 3.0]),
    ]);
}

#[test]
fn two_columns_are_read_under_any_title() {
    let mut cases = vec![];
    for delimiter in [",", ";", "\t", " "] {
        for (table, names, expected) in [
            ("x,y\n1,2\n3,4\n5,7\n", "x|y", &[1.0, 2.0, 3.0, 4.0, 5.0, 7.0][..]),
            ("id,y\n4,2.5\n9,4\n5,7\n", "id:Id|y", &[2.5, 4.0, 7.0]),
            ("name,y\nAda,2\nBo,4\nCy,7\n", "name:Id|y", &[2.0, 4.0, 7.0]),
            ("y,class\n2,a\n4,b\n7,a\n", "y|class:Label", &[2.0, 4.0, 7.0]),
        ] {
            let table = table.replace(',', delimiter);
            cases.extend(TITLES.map(|title| (format!("{title}{table}"), names, expected)));
        }
    }
    assert_read(&cases);
    assert_read(&[
        ("Survey, first wave\nx, y\n1, 2\n3, 4\n", "x|y", &[1.0, 2.0, 3.0, 4.0]),
        ("Exported,2024-01-05\nx,y\n1,2\n3,4\n", "x|y", &[1.0, 2.0, 3.0, 4.0]),
        ("Trial\n1.5,2.5\n3,4\n", "Column 1|Column 2", &[1.5, 2.5, 3.0, 4.0]),
        ("Trial\n1;2\n3;4\n", "Column 1|Column 2", &[1.0, 2.0, 3.0, 4.0]),
        ("Trial\n\n1;\n3;4\n5;6\n", "Column 1|Column 2", &[1.0, f64::NAN, 3.0, 4.0, 5.0, 6.0]),
        ("x, y\ncm, kg\n1, 2\n3, 4\n", "x|y", &[1.0, 2.0, 3.0, 4.0]),
        ("x, y\n1.5,2\n3,4\n", "x|y", &[1.5, 2.0, 3.0, 4.0]),
    ]);
}

#[test]
fn decimal_commas_need_no_header_beside_another_delimiter() {
    for delimiter in [";", "\t", "|", " "] {
        let read = |file: &str| values(&open(file.replace(';', delimiter)));
        assert_eq!(read("1,5;2,5\n3,5;4,25\n"), [1.5, 2.5, 3.5, 4.25]);
        assert_eq!(read("21/01/2020;6,68;96,66\n2/08/2020;8,8;5,3\n"), [6.68, 96.66, 8.8, 5.3]);
    }
    assert_eq!(values(&open("Li, Bo\t1,5 €\nOz, Al\t2,5 €\n")), [1.5, 2.5]);
}

#[test]
fn a_header_shows_which_mark_is_inside_the_cells() {
    assert_eq!(values(&open("x,tags\n1.5,a;b\n2,c;d\n")), [1.5, 2.0]);
    assert_eq!(values(&open("x,picks,y\n1,2;3,4\n5,1;3,6\n")), [1.0, 4.0, 5.0, 6.0]);
    assert_eq!(values(&open("x;tags\n1;a,b\n2;c,d\n")), [1.0, 2.0]);
    assert_refused("1,a;b,2\n3,c;d,4\n", "set delimiter to semicolon or comma");
}

#[test]
fn a_line_that_may_be_one_number_or_two_is_refused() {
    for file in ["5,1\n4,9\n6,3\n", "Trial\n\n5,1\n4,9\n", "Mass, kg\n5,1\n4,9\n", "1 200\n3 450\n"]
    {
        assert_refused(file, "could be one number or two: set delimiter to semicolon");
    }
    assert_refused("mass\n4,81\n<0,5\n3,2\n", "set delimiter");
    assert_eq!(values(&open("5,1\n4,20\n")), [5.0, 1.0, 4.0, 20.0]);
    assert_eq!(values(&open("5,15\n4,05\n")), [5.15, 4.05]);
    assert_eq!(values(&open("x y\n1 200\n3 450\n")), [1.0, 200.0, 3.0, 450.0]);
}
