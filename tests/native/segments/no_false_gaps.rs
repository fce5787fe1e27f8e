use hexloom::math::{Matrix, random};
use hexloom::segments::Rule;

use super::measure::segmented;
use super::tables::normals;
use crate::support::{sample, zscored};

const ROWS: usize = 1_500;

/// One cloud in five correlated columns, each cell passed through `change(row, column, value)`.
fn cloud(change: impl Fn(usize, usize, f64) -> f64) -> Matrix {
    let random = &mut random::seeded(1, "cloud");
    let shared = normals(ROWS, random);
    let cell = |(at, own): (usize, f64)| change(at / 5, at % 5, 0.7 * (own + shared[at / 5]));
    Matrix::new(5, normals(ROWS * 5, random).into_iter().enumerate().map(cell).collect())
}

#[track_caller]
fn assert_partitioned_without_gaps(data: &Matrix) {
    assert_eq!(segmented(data, Rule::Gaps).0.count, 1);
    let (found, labels) = segmented(data, Rule::Auto);
    let largest = labels.iter().filter(|&&segment| segment == 0).count();
    assert!(!found.natural_gaps);
    assert!((2..=6).contains(&found.count), "{} segments", found.count);
    assert!(largest * 100 <= labels.len() * 85, "{largest} rows in one segment");
}

#[test]
fn an_even_surface_has_no_gap() {
    assert_partitioned_without_gaps(&sample("golfball").0);
}

#[test]
fn outliers_are_no_gap() {
    let wild = |row, column, value| if row < 6 && column == 0 { 60.0 + value } else { value };
    assert_partitioned_without_gaps(&zscored(&cloud(wild)));
}

#[test]
fn a_rare_flag_is_no_gap() {
    let flag = |row, column, value| if column == 0 { f64::from(row % 20 == 0) } else { value };
    assert_partitioned_without_gaps(&zscored(&cloud(flag)));
}

#[test]
fn the_steps_of_a_rating_are_no_gaps() {
    assert_partitioned_without_gaps(&zscored(&cloud(|_, _, value| value.round().clamp(-1.0, 1.0))));
}

#[test]
fn a_long_tail_is_no_gap() {
    assert_partitioned_without_gaps(&zscored(&cloud(|_, _, value| value.exp())));
}

#[test]
fn missing_cells_are_no_gap() {
    let blank =
        |row, column, value| if column > 0 && (row + column) % 3 == 0 { f64::NAN } else { value };
    assert_partitioned_without_gaps(&cloud(blank));
}
