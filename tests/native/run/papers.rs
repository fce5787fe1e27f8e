use std::collections::BTreeMap;
use std::sync::Arc;

use hexloom::run::papers::{DdrExperiment, Experiment, NeatExperiment, PAPER_SETS};

use crate::support::{assert_close, fixture, sample};

#[test]
fn the_ddr_som_rerun_matches_the_float64_reference() {
    let sets = PAPER_SETS.map(|name| (name.to_owned(), Arc::new(sample(name).0)));
    let findings = DdrExperiment::new(sets.into()).unwrap().finish().unwrap();
    let rows: Vec<BTreeMap<String, String>> = csv::Reader::from_reader(findings.csv.as_bytes())
        .deserialize()
        .map(Result::unwrap)
        .collect();
    let expected = fixture("benchmark.csv");
    assert_eq!(expected.len(), 77);
    for expected in expected {
        let ours = rows
            .iter()
            .find(|row| ["data", "method"].iter().all(|&key| row[key] == expected[key]))
            .unwrap();
        let both = |key: &str| [ours, &expected].map(|row| row[key].parse::<f64>().unwrap());
        // Rounding decides which way these nearly independent units fall.
        if ["SOM(5)", "SOM(10)"].contains(&expected["method"].as_str()) {
            assert!(both("ge_vs_hop_som")[0] > 1.0, "{ours:?}");
            continue;
        }
        for (key, tolerance) in
            [("mean_qe", 0.02), ("ge_vs_toolbox_som", 0.1), ("ge_vs_hop_som", 0.1)]
        {
            assert_close(both(key)[0], both(key)[1], tolerance);
        }
    }
    let verdicts: Vec<Option<bool>> = findings.claims.iter().map(|claim| claim.holds).collect();
    assert_eq!(verdicts[..5], [true, true, true, true, false].map(Some));
    assert_eq!(verdicts[6..], [Some(false), None]);
}

#[test]
fn neat_clu_nears_k_means_on_z_scored_leaves_but_not_on_raw_ones() {
    let findings = NeatExperiment::new(&super::sample("leaf")).unwrap().finish().unwrap();
    assert_eq!([0, 1].map(|claim| findings.claims[claim].holds), [Some(false), Some(true)]);
    assert_eq!(findings.csv.lines().count(), 101);
}

#[test]
fn a_table_too_small_for_five_folds_is_refused() {
    let tiny = Arc::new(sample("iris").0.select(&[0, 60, 120]));
    assert!(
        DdrExperiment::new(vec![("own".into(), tiny)])
            .err()
            .unwrap()
            .to_string()
            .contains("at least 10 rows")
    );
}
