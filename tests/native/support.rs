//! Samples and fixtures, shared by the tests and the benchmarks.
#![allow(dead_code, reason = "each binary uses a part")]

use std::collections::BTreeMap;

use hexloom::math::Matrix;

pub fn text(path: &str) -> String {
    std::fs::read_to_string(format!("{}/{path}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// The rows of a CSV in `tests/fixtures/`, by column name.
pub fn fixture(name: &str) -> Vec<BTreeMap<String, String>> {
    let text = text(&format!("tests/fixtures/{name}"));
    csv::Reader::from_reader(text.as_bytes()).deserialize().map(Result::unwrap).collect()
}

/// A sample's unscaled measurements and its classes (all 0 if it has none), without the
/// rows that lack a measurement.
pub fn sample(name: &str) -> (Matrix, Vec<u32>) {
    let text = text(&format!("samples/{}.csv", name.trim_end_matches(".csv")));
    let mut reader = csv::Reader::from_reader(text.as_bytes());
    let header = reader.headers().unwrap().clone();
    let class = header.iter().position(|name| ["class", "species"].contains(&name));
    let measured = |&column: &usize| {
        Some(column) != class && !["island", "sex", "year"].contains(&&header[column])
    };
    let (mut rows, mut classes, mut names) = (vec![], vec![], BTreeMap::new());
    for record in reader.records().map(Result::unwrap) {
        let row = (0..header.len()).filter(measured).map(|column| record[column].parse().ok());
        if let Some(row) = row.collect::<Option<Vec<f64>>>() {
            let next = names.len() as u32;
            classes.push(*names.entry(class.map(|c| record[c].to_owned())).or_insert(next));
            rows.push(row);
        }
    }
    (Matrix::from_rows(&rows), classes)
}

/// Z-scores with divisor N − 1.
pub fn zscored(data: &Matrix) -> Matrix {
    let mut scaled = data.clone();
    for (column, mean) in data.column_means().into_iter().enumerate() {
        let squares: f64 = data.iter().map(|row| (row[column] - mean).powi(2)).sum();
        let deviation = (squares / (data.rows() - 1) as f64).sqrt();
        for row in scaled.iter_mut() {
            row[column] = (row[column] - mean) / if deviation > 0.0 { deviation } else { 1.0 };
        }
    }
    scaled
}

/// A fixed seed and a small case count, so that property tests are repeatable and quick.
/// `PROPTEST_CASES` raises the count for a long run.
pub fn quick(cases: u32) -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        cases: std::env::var("PROPTEST_CASES").map_or(cases, |cases| cases.parse().unwrap()),
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}

#[track_caller]
pub fn assert_close(got: f64, expected: f64, relative: f64) {
    let gap = (got - expected).abs();
    assert!(gap <= relative * expected.abs().max(1e-12), "got {got}, expected {expected}");
}
