//! Measurements are trained on; IDs, dates, classes and text are not.

use hexloom::table::Role::{Feature, Id, Ignored, Label};
use hexloom::table::{Choices, Role, Scale};

use super::{beside_x, open, open_choosing, open_with, roles, values, with_role};
use crate::support;

fn role(name: &str, cells: &str) -> Role {
    roles(&open(beside_x(name, &cells.split('|').collect::<Vec<_>>())))[1]
}

#[test]
fn every_sample_trains_on_its_measurements_alone() {
    for entry in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/samples")).unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        if name.ends_with(".csv") {
            let table = open(support::text(&format!("samples/{name}")));
            assert_eq!(values(&table), support::sample(&name).0.values(), "{name}");
            let label = table.labels().map(|labels| labels.column);
            let expected = match &*name {
                "housing.csv" => None,
                "penguins.csv" => Some("species"),
                _ => Some("class"),
            };
            assert_eq!(label.as_deref(), expected);
        }
    }
}

#[test]
fn a_measurement_stays_though_unique_sorted_or_oddly_named() {
    for name in ["depth", "time", "Number of rooms", "acid", "Quality index"] {
        assert_eq!(role(name, "1|2|3|4"), Feature, "{name}");
    }
    assert_eq!(role("Year_Birth", "1957|1954|1965"), Feature);
    assert_eq!(role("Atomic number", "1|6|8"), Feature);
    assert_eq!(role("NO", "12|40|7"), Feature);
    assert_eq!(role("t", "1700000000|1700000001"), Feature);
    assert_eq!(role("Complain", "0|1|0|0"), Feature);
    for name in ["phone minutes", "Lines of code", "Sales to date", "spend per customer id"] {
        assert_eq!(role(name, "12000|40000|70000"), Feature, "{name}");
    }
}

#[test]
fn ids_are_known_by_name_or_form() {
    for name in ["ID", "CustomerID", "userid", "id_client", "Sample Number", "Order No."] {
        assert_eq!(role(name, "55|12|55|7"), Id, "{name}");
    }
    for name in ["#", "No.", "index", "Unnamed: 0", "row", "patient"] {
        assert_eq!(role(name, "1|2|3|4"), Id, "{name}");
    }
    assert_eq!(role("agent", "007|013|120"), Id);
    assert_eq!(role("name", "Ada|Bo|Cy"), Id);
}

#[test]
fn dates_codes_prose_and_constants_are_ignored() {
    for dates in [
        "04-09-2012|08-03-2014|04-09-2012",
        "2007-11-11T10:00:00Z|2007-11-12T10:00:00Z",
        "18.00.00|19.00.00",
        "9:30 AM|10:15 PM",
        "5 Jan 2024|March 3, 2021",
        "2024-01|2024-02",
    ] {
        assert_eq!(role("when", dates), Ignored, "{dates}");
    }
    assert_eq!(role("Year", "2007|2008"), Ignored);
    assert_eq!(role("order_date", "20240105|20240211"), Ignored);
    assert_eq!(role("ZIP", "90210|10001"), Ignored);
    assert_eq!(role("mass", "3 kg|12 kg|500 g"), Ignored);
    assert_eq!(role("fee", "3|3|3"), Ignored);
    assert_eq!(role("Comments", "late|late|late|lost"), Ignored);
}

#[test]
fn class_is_the_label_and_otherwise_the_likeliest_text() {
    let file = "ok,isle,CLASS,x\nTRUE,a,10,1\nFALSE,b,2,2\nTRUE,c,2.0,4\nTRUE,a,10,5\nTRUE,b,2,7\n";
    assert_eq!(open(file).labels().unwrap().names, ["2", "10"]);
    assert_eq!(roles(&open(file.replace("CLASS", "y"))), [Ignored, Label, Feature, Feature]);
    let chosen = open_choosing(file, &with_role("ok", Label));
    assert_eq!(roles(&chosen), [Label, Ignored, Ignored, Feature]);
}

#[test]
fn a_few_regions_make_a_better_label_than_many_names() {
    let line =
        |row: usize| format!("n{}x,{},{}\n", row % 20, ["east", "west", "north"][row % 3], row % 7);
    let file = String::from_iter(["who,region,x\n".into()].into_iter().chain((0..60).map(line)));
    assert_eq!(roles(&open(file)), [Ignored, Label, Feature]);
}

#[test]
fn text_becomes_one_feature_a_value_on_request() {
    let file = beside_x("sex", &["male", "female", "Male", ""]);
    let prepared = open_choosing(file, &with_role("sex", Feature)).prepare(Scale::None).unwrap();
    assert_eq!(prepared.features[1].name(), "sex = female");
    let expected = "[0.5, 0.0, 1.0, 1.5, 1.0, 0.0, 2.5, 0.0, 1.0, 3.5, NaN, NaN]";
    assert_eq!(format!("{:?}", prepared.data.values()), expected);
    let new = open("sex,x\nFEMALE,1\nother,2\n").prepare_like(&prepared.features).unwrap().0;
    assert_eq!(new.data.values(), [1.0, 1.0, 0.0, 2.0, 0.0, 0.0]);
}

#[test]
fn a_refused_choice_changes_nothing() {
    let mut table = open(beside_x("name", &(0..300).map(|n| format!("n{n}")).collect::<Vec<_>>()));
    let before = table.preview();
    for (column, words) in [("nmae", "the columns are 'x', 'name'"), ("name", "too many different")]
    {
        let error = table.choose(&with_role(column, Feature)).unwrap_err();
        assert!(error.to_string().contains(words), "{error}");
        assert_eq!(table.preview(), before);
    }
}

#[test]
fn row_numbers_phones_and_days_are_known_in_more_forms() {
    for name in ["Lp.", "Sıra", "Código", "编号"] {
        assert_eq!((role(name, "1|2|3"), role(name, "5|2|9")), (Id, Feature), "{name}");
    }
    assert_eq!(role("顧客番号", "5|2|9"), Id);
    assert_eq!(role("Mobile", "9876543210|9123456780"), Ignored);
    assert_eq!(role("Mobile", "1200|5400"), Feature);
    assert_eq!(role("Start", "20230623|20231112|20240317|19991231|20240101"), Ignored);
    assert_eq!(role("Start", "20230623|20231112|20240317|19991231|20240000"), Feature);
}

#[test]
fn an_exported_maps_results_are_not_trained_on() {
    let table = open("distance,unit,unit_row,unit_col,distance 2\n5,1,1,0,0.5\n7,4,0,1,0.7\n");
    assert_eq!(roles(&table), [Feature, Ignored, Ignored, Ignored, Ignored]);
}

#[test]
fn the_first_of_som_paks_labels_is_the_label() {
    let table = open("2\n1 2 north a\n3 4 south b\n5 7 north c\n2 1 south a\n");
    assert_eq!(roles(&table), [Feature, Feature, Label, Ignored]);
}

#[test]
fn a_label_may_have_256_numbers_however_they_are_spelled_and_no_more() {
    let file = |classes: usize| {
        let spelled = |row: usize| format!("{}{}", row % classes, [".5", ".50"][row / classes]);
        let cells = (0..2 * classes).map(spelled).chain(["-7".into()]);
        beside_x("kind", &cells.collect::<Vec<_>>())
    };
    let choices = Choices { missing: vec!["-7".into()], ..with_role("kind", Label) };
    assert_eq!(open_choosing(file(256), &choices).labels().unwrap().names.len(), 256);
    let refusal = open_with(file(257), &Default::default(), &choices).unwrap_err();
    assert!(refusal.contains("256"), "{refusal}");
}
