use hexloom::run::Model;
use proptest::prelude::*;
use serde_json::Value;

use super::{sample, table, trained};
use crate::support::{quick, text};

const STORED: [&str; 4] = ["ddr", "som", "neat", "kmeans"];

fn stored(method: &str) -> String {
    text(&format!("tests/fixtures/v1/{method}.json"))
}

fn saved(csv: &str, spec: &str) -> Model {
    Model::from_json(&trained(&table(csv), spec).outcome().unwrap().model().to_json()).unwrap()
}

#[test]
fn a_saved_model_gives_its_training_rows_the_same_labels() {
    let holed = text("samples/penguins.csv").replace(",3800,", ",NA,").replace(",18.5,", ",,");
    for spec in [
        "{}",
        r#"{"method":"som","scale":"robust","torus":true,"grid":[6,8],"polish":true}"#,
        r#"{"method":"neat","generations":20,"holdOut":0.2}"#,
        r#"{"method":"neat","generations":20,"mode":"paper","scale":"none"}"#,
        r#"{"method":"neat","generations":10,"mode":"shapes"}"#,
        r#"{"method":"kmeans","scale":"range"}"#,
    ] {
        let before = trained(&table(&holed), spec).outcome().unwrap().report(true);
        let after = saved(&holed, spec).apply(&table(&holed)).unwrap().report(true);
        assert_eq!(after.clusters, before.clusters, "{spec}");
        assert_eq!(after.map.map(|map| map.units), before.map.map(|map| map.units));
    }
}

#[test]
fn a_model_keeps_its_scaling_and_matches_columns_by_name() {
    let model =
        saved("x,y\n0,1\n10,2\n", r#"{"scale":"range","grid":[2,1],"method":"som","alpha":10}"#);
    let map = model.apply(&table("note,y,x\nnew,2,8\n")).unwrap().report(true).map.unwrap();
    assert!((map.prototypes[map.units[0].unwrap() as usize][0] - 10.0).abs() < 1e-9);
    let refusal = model.apply(&table("y,z\n1,2\n3,4\n")).err().unwrap().to_string();
    assert!(refusal.contains("'x'"), "{refusal}");
}

#[test]
fn a_models_missing_code_is_named_when_a_new_file_has_it() {
    let line = |row: u32| {
        format!(
            "{},{}.5\n",
            if row.is_multiple_of(9) { -200 } else { (row * 7 % 13) as i32 },
            row % 11
        )
    };
    let model = saved(&("heat,flow\n".to_owned() + &(0..60).map(line).collect::<String>()), "{}");
    let report = model.apply(&table("heat,flow\n-200,1.5\n")).unwrap().report(true);
    assert_eq!(report.columns[0].missing, 1);
    assert!(report.notes.iter().any(|note| note.starts_with("heat: ") && note.contains("1 cell")));
}

#[test]
fn large_close_values_keep_their_own_winners_after_save_and_load() {
    let csv = "x\n1700000000\n1700000001\n";
    let feature = hexloom::table::Choices {
        roles: [("x".into(), hexloom::table::Role::Feature)].into(),
        ..Default::default()
    };
    let rows = hexloom::table::Table::read(csv.into(), Default::default(), &feature).unwrap();
    let run = trained(&rows, r#"{"scale":"none","grid":[2,1],"method":"som","alpha":10}"#);
    let model = Model::from_json(&run.outcome().unwrap().model().to_json()).unwrap();
    let map = model.apply(&rows).unwrap().report(true).map.unwrap();
    assert_ne!(map.units[0], map.units[1]);
    assert_eq!(map.quality.qe, 0.0);
}

#[test]
fn stored_version_1_models_open_whole_and_label_as_they_did() {
    let labels: Value = serde_json::from_str(&text("tests/fixtures/v1/iris-labels.json")).unwrap();
    for method in STORED {
        let model = Model::from_json(&stored(method)).unwrap();
        let parse = |json: &str| serde_json::from_str::<Value>(json).unwrap();
        assert_eq!(parse(&model.to_json()), parse(&stored(method)));
        let clusters = model.apply(&sample("iris")).unwrap().report(true).clusters;
        assert_eq!(
            clusters.iter().map(|cluster| cluster.unwrap().to_string()).collect::<String>(),
            labels[method]
        );
    }
}

#[test]
fn what_is_not_a_whole_model_of_this_version_is_refused_with_the_cause() {
    let good = stored("ddr");
    for (json, words) in [
        (good.replace(r#""version":1"#, r#""version":2"#), "format version 2"),
        (good.replace(r#""version":1"#, r#""version":0"#), "damaged"),
        (good[..good.len() / 2].to_owned(), "damaged"),
        (good.replace(r#""rows":4"#, r#""rows":4000000"#), "limit of 10,000"),
        (good.replace(r#""rows":4"#, r#""rows":5"#), "one prototype for each unit"),
        (r#"{"name":"hexloom"}"#.to_owned(), "not a Hexloom model"),
        ("x,y\n1,2\n".to_owned(), "not a Hexloom model"),
    ] {
        let refusal = Model::from_json(&json).err().unwrap().to_string();
        assert!(refusal.contains(words), "{refusal}");
    }
}

/// The pointer to every value in a document.
fn pointers(value: &Value, at: String, all: &mut Vec<String>) {
    match value {
        Value::Array(items) => items
            .iter()
            .enumerate()
            .take(3)
            .for_each(|(i, item)| pointers(item, format!("{at}/{i}"), all)),
        Value::Object(fields) => {
            fields.iter().for_each(|(name, item)| pointers(item, format!("{at}/{name}"), all))
        }
        _ => {}
    }
    all.push(at);
}

const ODD: [&str; 14] = [
    "null",
    "0",
    "1",
    "-1",
    "3",
    "63",
    "4294967295",
    "18446744073709551615",
    "1e308",
    "-1e308",
    "1e-320",
    "[]",
    "[[]]",
    "\"x\"",
];

proptest! {
    #![proptest_config(quick(1500))]

    #[test]
    fn an_edited_model_is_refused_or_labels_every_row(
        method in 0..STORED.len(),
        edits in prop::collection::vec((any::<prop::sample::Index>(), 0..ODD.len()), 1..3),
    ) {
        let mut file: Value = serde_json::from_str(&stored(STORED[method])).unwrap();
        for (place, odd) in edits {
            let mut all = vec![];
            pointers(&file, String::new(), &mut all);
            *file.pointer_mut(place.get::<String>(&all)).unwrap() = serde_json::from_str(ODD[odd]).unwrap();
        }
        let rows = table("sepal_length,sepal_width,petal_length,petal_width\n5.1,3.5,1.4,0.2\n6.3,,6.0,2.5\n5.9,3.1,4.2,1.3\n");
        match Model::from_json(&file.to_string()).and_then(|model| model.apply(&rows)) {
            Err(refusal) => prop_assert!(refusal.to_string().ends_with('.')),
            Ok(outcome) => {
                let report = outcome.report(true);
                prop_assert!(report.clusters.iter().all(|cluster| (cluster.unwrap() as usize) < report.groups.len()));
                prop_assert_eq!(outcome.export(&rows, false).unwrap().iter().filter(|&&byte| byte == b'\n').count(), 4);
            }
        }
    }
}

#[test]
fn a_lone_new_row_is_described_against_the_training_rows() {
    let csv = "x,y\n1,5\n2,5.1\n1.5,4.9\n11,5\n12,5.1\n11.5,4.9\n";
    let report = saved(csv, r#"{"scale":"range","segments":2}"#)
        .apply(&table("x,y\n12,5\n"))
        .unwrap()
        .report(true);
    assert_eq!(report.groups[report.clusters[0].unwrap() as usize].profile.description, "high x");
    assert!(!report.remarks.concat().contains("variance"));
}
