use hexloom::run::{CountOr, Report, Run};

use super::{sample, table, trained};
use crate::support::assert_close;

fn report(run: &Run) -> Report {
    run.outcome().unwrap().report(true)
}

fn exported(csv: &str, run: &Run) -> Vec<Vec<String>> {
    let bytes = run.outcome().unwrap().export(&table(csv), false).unwrap();
    let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(&bytes[..]);
    reader.deserialize().map(Result::unwrap).collect()
}

#[test]
fn no_row_is_dropped_and_one_without_a_value_says_why() {
    let csv = "id,x\n007,1\n008,\n009,9\n";
    for spec in
        ["{}", r#"{"method":"som"}"#, r#"{"method":"neat","k":2}"#, r#"{"method":"kmeans","k":2}"#]
    {
        let run = trained(&table(csv), spec);
        let assigned: Vec<bool> = report(&run).clusters.iter().map(Option::is_some).collect();
        assert_eq!(assigned, [true, false, true]);
        let rows = exported(csv, &run);
        assert_eq!(
            rows.iter().map(|row| row[0].as_str()).collect::<Vec<_>>(),
            ["id", "007", "008", "009"]
        );
        assert_eq!(
            (rows[2][2].as_str(), rows[2].last().unwrap().as_str()),
            ("", "no value in any feature")
        );
    }
}

#[test]
fn tooltip_export_report_and_model_agree_on_row_and_column() {
    let csv = crate::support::text("samples/lsun.csv");
    let data = hexloom::run::Data::new(&table(&csv), Default::default()).unwrap();
    let mut run = trained(&table(&csv), r#"{"grid":[7,11]}"#);
    let map = report(&run).map.unwrap();
    let model: serde_json::Value =
        serde_json::from_str(&run.outcome().unwrap().model().to_json()).unwrap();
    assert_eq!(
        (map.rows, map.cols, &model["map"]["rows"], &model["map"]["cols"]),
        (7, 11, &7.into(), &11.into())
    );
    let Some(hexloom::run::Snapshot::Map(epoch)) = run.snapshot() else { panic!("a map") };
    for (row, unit) in exported(&csv, &run)[1..].iter().zip(map.units) {
        let unit = unit.unwrap() as usize;
        let tip = epoch.unit(data.scene(), unit).unwrap();
        assert_eq!(row[5..8], [unit, unit % 7, unit / 7].map(|number| number.to_string()));
        assert_eq!((tip.row, tip.col), (unit % 7, unit / 7));
        assert_eq!(
            tip.prototype.iter().map(|cell| cell.1).collect::<Vec<_>>(),
            map.prototypes[unit]
        );
    }
}

#[test]
fn prototypes_are_in_the_files_units_and_qe_is_named_both_ways() {
    let (iris, _) = crate::support::sample("iris");
    let report = report(&trained(&sample("iris"), r#"{"scale":"none"}"#));
    let map = report.map.unwrap();
    let gap = |(row, unit): (&[f64], &Option<u32>)| {
        hexloom::math::squared_distance(row, &map.prototypes[unit.unwrap() as usize])
    };
    let squares: Vec<f64> = iris.iter().zip(&map.units).map(gap).collect();
    assert_close(map.quality.qe, squares.iter().sum::<f64>() / 150.0, 1e-6);
    assert_close(
        map.quality.mean_distance,
        squares.iter().map(|square| square.sqrt()).sum::<f64>() / 150.0,
        1e-6,
    );
    assert!(
        report.remarks[0].contains("mean distance")
            && report.remarks[0].contains("mean squared distance")
    );
}

#[test]
fn a_constant_column_is_named_and_changes_nothing() {
    let plain = crate::support::text("samples/hepta.csv");
    let with: String = plain
        .lines()
        .enumerate()
        .map(|(i, line)| format!("{},{line}\n", if i == 0 { "batch" } else { "7" }))
        .collect();
    let (plain, with) =
        (report(&trained(&table(&plain), "{}")), report(&trained(&table(&with), "{}")));
    assert_eq!(with.columns[0].role, hexloom::table::Role::Ignored);
    assert_eq!(with.map.unwrap().prototypes, plain.map.unwrap().prototypes);
}

#[test]
fn polish_trains_on_all_rows_and_is_always_tested_on_held_out_ones() {
    let wine = sample("wine");
    let polished = report(&trained(&wine, r#"{"polish":true,"holdOut":0}"#)).map.unwrap();
    assert_eq!(polished.held_out.unwrap().rows, 36);
    let [plain, tested] =
        ["{}", r#"{"holdOut":0.5}"#].map(|spec| report(&trained(&wine, spec)).map.unwrap());
    assert_eq!(plain.prototypes, tested.prototypes);
    assert!(plain.held_out.is_none() && tested.held_out.unwrap().quality.qe > plain.quality.qe);
}

#[test]
fn a_held_out_share_is_scored_for_the_network_and_for_k_means() {
    let report = report(&trained(&sample("blobs5"), r#"{"method":"neat","k":5,"holdOut":0.2}"#));
    let held = report.held_out.unwrap();
    assert_eq!((held.rows, report.clusters.iter().flatten().count()), (60, 300));
    assert!(held.model.ari.unwrap() > 0.9 && held.kmeans.unwrap().ari.unwrap() > 0.9);
}

#[test]
fn regrouping_equals_training_with_that_count_and_names_reach_rows_and_model() {
    let csv = crate::support::text("samples/iris.csv");
    let mut run = trained(&table(&csv), "{}");
    run.regroup(Some(CountOr::Count(4))).unwrap();
    let direct = trained(&table(&csv), r#"{"segments":4}"#);
    assert_eq!(
        run.outcome().unwrap().model().to_json(),
        direct.outcome().unwrap().model().to_json()
    );
    run.rename(&[" ".into(), "=small".into()]).unwrap();
    assert_eq!(
        run.outcome().unwrap().model().names,
        ["Segment A", "=small", "Segment C", "Segment D"]
    );
    let rows = exported(&csv, &run);
    assert_eq!(rows.iter().find(|row| row[5] == "1").unwrap()[6], "'=small");
    assert!(run.rename(&vec![String::new(); 5]).is_err());
    let cross = report(&run).cross_table.unwrap();
    assert_eq!(
        (0..3).map(|class| cross.counts.iter().map(|row| row[class]).sum()).collect::<Vec<u32>>(),
        [50; 3]
    );
}

#[test]
fn labels_are_never_exported_beside_other_rows() {
    let mut iris = sample("iris");
    let run = trained(&iris, "{}");
    for header in [0, 60] {
        iris.choose(&hexloom::table::Choices { header: Some(header), ..Default::default() })
            .unwrap();
        assert!(
            run.outcome()
                .unwrap()
                .export(&iris, false)
                .unwrap_err()
                .to_string()
                .contains("other rows")
        );
    }
}

#[test]
fn a_groups_fingerprint_follows_its_rows() {
    let fingerprints = |csv: &str| {
        let report =
            trained(&table(csv), r#"{"method":"kmeans","k":2}"#).outcome().unwrap().report(false);
        std::collections::BTreeSet::from_iter(report.groups.iter().map(|group| group.fingerprint))
    };
    let halves = fingerprints("x\n1\n2\n11\n12\n");
    assert_eq!(halves, fingerprints("y,z\n9,9\n8,9\n1,2\n1,1\n"));
    assert!(halves.is_disjoint(&fingerprints("x\n1\n11\n2\n12\n")));
}

#[test]
fn scores_that_would_mislead_are_explained_or_left_out() {
    let remarks = |spec| {
        trained(&table("x\n1\n2\n3\n11\n12\n13\n"), spec)
            .outcome()
            .unwrap()
            .report(false)
            .remarks
            .concat()
    };
    for spec in [r#"{"polish":true}"#, r#"{"method":"kmeans","k":2,"holdOut":0.2}"#] {
        assert!(remarks(spec).contains("too few to score"), "{spec}");
    }
    assert!(
        remarks(r#"{"method":"neat","k":2,"mode":"shapes","generations":2}"#)
            .contains("favours round")
    );
}
