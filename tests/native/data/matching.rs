//! New rows are read as a model's training rows were, and what surprises it is said.

use hexloom::table::{Feature, Role, Scale};

use super::{open, open_choosing, with_role};

fn features(file: &str) -> Vec<Feature> {
    open(file).prepare(Scale::None).unwrap().features
}

/// The first value, and the notes of the first column.
fn first(file: &str, features: &[Feature]) -> Result<(f64, String), String> {
    let (prepared, preview) = open(file).prepare_like(features).map_err(|e| e.to_string())?;
    Ok((prepared.data.values()[0], preview.columns[0].notes.join(" ")))
}

#[test]
fn an_open_decimal_mark_is_settled_by_the_size_of_the_training_rows() {
    for training in
        ["a;b\n20.000,5;1\n50.000;2\n", "a,b\n20000.5,1\n50000,2\n", "a,b\n20000,1\n50000,2\n"]
    {
        for new in ["a;b\n18.011;1\n", "a;b\n18,011;1\n", "a,b\n\"18,011\",1\n"] {
            let (value, notes) = first(new, &features(training)).unwrap();
            assert_eq!(value, 18_011.0, "{training} {new}");
            assert!(notes.contains("in row 2 is read as 18011;"), "{notes}");
        }
    }
    for training in ["a;b\n20,5;1\n50;2\n", "a,b\n20.5,1\n50,2\n"] {
        for new in ["a;b\n18.011;1\n", "a;b\n18,011;1\n", "a,b\n18.011,1\n"] {
            assert_eq!(first(new, &features(training)).unwrap().0, 18.011, "{training} {new}");
        }
    }
}

#[test]
fn a_files_own_mark_holds_and_a_size_that_tells_nothing_is_refused() {
    let features = features("a;b\n30,5;1\n50;2\n");
    assert_eq!(first("a;b\n1.234;0,5\n", &features).unwrap().0, 1234.0);
    assert!(first("a;b\n1.234;1\n", &features).unwrap_err().contains("set decimal"));
}

#[test]
fn the_columns_have_the_roles_that_the_model_gives_them() {
    let (_, preview) = open("a,b,c\n1,2,3\n4,2,6\n").prepare_like(&features("b\n1\n3\n")).unwrap();
    let roles = Vec::from_iter(preview.columns.iter().map(|column| column.role));
    assert_eq!(roles, [Role::Ignored, Role::Feature, Role::Ignored]);
}

#[test]
fn blank_columns_other_units_and_new_categories_are_noted() {
    let numbers = features("a,b\n1,1\n3,2\n");
    assert_eq!(first("a,b\n2,1\n", &numbers).unwrap().1, "");
    assert!(first("a,b\n,1\n", &numbers).unwrap().1.contains("no value"));
    assert!(first("a,b\n200,1\n", &numbers).unwrap().1.contains("check their unit"));

    let plans = open_choosing("plan,b\nBasic,1\nPlus,2\n", &with_role("plan", Role::Feature));
    let plans = plans.prepare(Scale::Zscore).unwrap().features;
    assert_eq!(first("plan,b\nPlus,1\n,2\n", &plans).unwrap().1, "");
    let notes = first("plan,b\nPlus,1\nGold,2\n", &plans).unwrap().1;
    assert!(notes.contains("'Gold'") && notes.contains("1 cell"), "{notes}");
}
