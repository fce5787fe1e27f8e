//! The fast search against a plain one.

use std::sync::Arc;

use hexloom::math::random::{Random, normal, seeded};
use hexloom::math::search::{Search, Wanted, best_two};
use hexloom::math::task::complete;
use hexloom::math::{Matrix, squared_distance};
use proptest::prelude::*;
use rand::RngExt;

use super::{changed, clustered, with_holes};
use crate::support::quick;

fn plain_best_two(data: &Matrix, prototypes: &Matrix) -> Vec<[u32; 2]> {
    let winners = |row| {
        let mut ranked: Vec<(f64, u32)> =
            prototypes.iter().map(|w| squared_distance(row, w)).zip(0..).collect();
        ranked.sort_by(|a, b| a.partial_cmp(b).unwrap());
        [ranked[0].1, ranked[1].1]
    };
    data.iter().map(winners).collect()
}

#[derive(Clone, Copy, Debug)]
enum Kind {
    Clustered,
    Noisy,
    /// Few values, so that rows repeat and distances tie exactly.
    Tied,
    /// Ties that only the last bits of an `f64` break.
    NearlyTied,
    BadlyScaled,
    FarFromZero,
    WithOutliers,
    /// Groups so far apart that each is a single point in a sketch.
    Islands,
    /// On a plane, with neighbours a few ticks apart.
    Dense,
    /// Near a line, with few places along it, so that what lies off the line decides.
    Beads,
    /// At whole steps on a plane, so that distances tie and nothing lies off the axes.
    Steps,
}

fn table(kind: Kind, rows: usize, cols: usize, random: &mut Random) -> Matrix {
    let base = clustered(rows, cols, random.random());
    let direction: Vec<f64> = (0..cols).map(|_| normal(random)).collect();
    changed(&base, |row, column, x| match kind {
        Kind::Clustered => x,
        Kind::Noisy => normal(random),
        Kind::Tied => (x / 8.0).round(),
        Kind::NearlyTied => (x / 8.0).round() + 1e-9 * normal(random),
        Kind::BadlyScaled => x * 10_f64.powi(column as i32 % 7 * 4 - 12),
        Kind::FarFromZero => 1.7e9 + x * 1e-3,
        Kind::WithOutliers => x * if row % 67 == 5 { 10_f64.powi(row as i32 % 23) } else { 1.0 },
        Kind::Islands => x + (row % 3) as f64 * 1e7 * direction[column],
        Kind::Dense => base.row(row)[column % 2] * direction[column] + (row % 2) as f64 * 2e3,
        Kind::Beads => (row % 3) as f64 * 5.0 * direction[column] + normal(random).signum(),
        Kind::Steps => {
            let [across, down] = [0, cols - 1].map(|at| base.row(row)[at].round());
            across * direction[column] + down * direction[cols - 1 - column]
        }
    })
}

/// Rows, means of two rows, and copies of other prototypes.
fn prototypes_among(data: &Matrix, units: usize, random: &mut Random) -> Matrix {
    let mut prototypes: Vec<Vec<f64>> = vec![];
    for unit in 0..units {
        let [a, b] = [0; 2].map(|_| data.row(random.random_range(0..data.rows())));
        prototypes.push(match random.random_range(0..8) {
            0 if unit > 0 => prototypes[random.random_range(0..unit)].clone(),
            0..4 => a.to_vec(),
            _ => a.iter().zip(b).map(|(a, b)| (a + b) / 2.0).collect(),
        });
    }
    Matrix::from_rows(&prototypes)
}

proptest! {
    #![proptest_config(quick(300))]

    #[test]
    fn pruning_never_changes_the_best_two(
        kind in prop::sample::select(&[
            Kind::Clustered, Kind::Noisy, Kind::Tied, Kind::NearlyTied, Kind::BadlyScaled,
            Kind::FarFromZero, Kind::WithOutliers, Kind::Islands, Kind::Dense, Kind::Beads,
            Kind::Steps,
        ][..]),
        rows in 1..300_usize,
        cols in prop_oneof![4 => 1..10_usize, 4 => 10..40_usize, 3 => 90..140_usize, 1 => 250..290_usize],
        units in prop_oneof![2..40_usize, 40..330_usize],
        missing in prop::sample::select(&[0.0, 0.0, 0.05, 0.6][..]),
        seed: u32,
    ) {
        let mut random = seeded(seed, "search test");
        let whole = table(kind, rows, cols, &mut random);
        let prototypes = prototypes_among(&whole, units, &mut random);
        let data = Arc::new(with_holes(&whole, missing));
        let expected = plain_best_two(&data, &prototypes);
        prop_assert_eq!(&best_two(&data, &prototypes), &expected);

        let search = complete(Search::new(data.clone(), 0..rows));
        let poor_hints = vec![[units as u32 - 1, 0]; rows];
        for hints in [&expected, &poor_hints] {
            prop_assert_eq!(&complete(search.best_two(&prototypes, hints, Wanted::BestTwo)), &expected);
            let found = complete(search.best_two(&prototypes, hints, Wanted::Best));
            for ([best, other], expected) in found.into_iter().zip(&expected) {
                prop_assert_eq!(best, expected[0]);
                prop_assert!(other != best && other < units as u32);
            }
        }
    }
}

proptest! {
    #![proptest_config(quick(40))]

    #[test]
    fn a_prototype_may_lie_anywhere_in_a_long_rows_holes(
        cols in 96..200_usize,
        missing in 0.01..0.12,
        likeness in 0.0..1.0_f64,
        stretch in prop::sample::select(&[0.0, 1.0, 3.0, 30.0][..]),
        seed: u32,
    ) {
        let (whole, mut random) = (clustered(120, cols, seed), seeded(seed, "hole test"));
        let (data, mut prototypes) = (with_holes(&whole, missing), vec![]);
        for row in (0..10).cycle().take(300) {
            let group = whole.select(&Vec::from_iter((row % 5..120).step_by(5))).column_means();
            let (other, step) = (whole.row(random.random_range(0..120)), 0.2 * normal(&mut random));
            let in_holes = 1.0 + stretch * normal(&mut random);
            prototypes.push(Vec::from_iter((0..cols).map(|j| {
                let near = likeness * whole.row(row)[j] + (1.0 - likeness) * group[j];
                let factor = if data.row(row)[j].is_nan() { in_holes } else { 1.0 };
                near + factor * step * (other[j] - near)
            })));
        }
        let prototypes = Matrix::from_rows(&prototypes);
        prop_assert_eq!(best_two(&data, &prototypes), plain_best_two(&data, &prototypes));
    }
}

#[test]
fn winners_do_not_depend_on_the_magnitude() {
    let data = clustered(200, 12, 1);
    let prototypes = prototypes_among(&data, 50, &mut seeded(1, "magnitude"));
    let expected = plain_best_two(&data, &prototypes);
    for power in [-990, -600, -100, 100, 600, 1000] {
        let scaled = |matrix| changed(matrix, |_, _, x| x * 2_f64.powi(power));
        assert_eq!(best_two(&scaled(&data), &scaled(&prototypes)), expected, "2^{power}");
    }
}

#[test]
fn copies_of_a_tiny_row_beat_a_near_copy() {
    let tiny = |rows: &[[f64; 1]]| changed(&Matrix::from_rows(rows), |_, _, x| x * 1e-200);
    let prototypes = tiny(&[[1.0 + 1e-12], [1.0], [1.0], [1.0]]);
    assert_eq!(best_two(&tiny(&[[1.0], [5.0], [9.0]]), &prototypes)[0], [1, 2]);
}

#[test]
fn rows_and_prototypes_may_be_worlds_apart() {
    let near = clustered(40, 12, 2);
    for factor in [1e-30, 1e9, 1e30, 1e100] {
        let far = changed(&near, |_, _, x| x * factor);
        assert_eq!(best_two(&near, &far), plain_best_two(&near, &far));
        assert_eq!(best_two(&far, &near), plain_best_two(&far, &near));
    }
    assert!(best_two(&Matrix::zeros(0, 12), &near).is_empty());
}
