//! The indices equal scikit-learn's, hand-worked values and plain twins.

use hexloom::kmeans::{self, KMeans};
use hexloom::math::{Matrix, squared_distance};
use hexloom::validity::{self, Scores, adjusted_rand};
use proptest::prelude::*;

use crate::support::{assert_close, fixture, quick, sample};

#[test]
fn scores_equal_scikit_learns_for_the_classes_and_for_k_means() {
    for expected in fixture("validity.csv") {
        let (data, classes) = sample(&expected["data"]);
        let mut labels = classes.clone();
        if expected["partition"] == "kmeans" {
            let k = *classes.iter().max().unwrap() as usize + 1;
            // Ten starts need not find the best partition of a set with many near-equal ones.
            let runs = (1..=10).map(|seed| KMeans::new(data.clone().into(), k, seed).unwrap());
            let partitions = runs.map(|run| kmeans::label(&run.finish(), &data));
            let score = |labels: &Vec<u32>| validity::calinski_harabasz(&data, labels);
            labels = partitions.max_by(|a, b| score(a).total_cmp(&score(b))).unwrap();
        }
        let scores = Scores::of(&data, &labels, 1);
        for (name, got) in [
            ("calinski_harabasz", scores.calinski_harabasz),
            ("silhouette", scores.silhouette),
            ("davies_bouldin", scores.davies_bouldin),
            ("ari_to_class", adjusted_rand(&labels, &classes)),
        ] {
            assert_close(got, expected[name].parse().unwrap(), 1e-7);
        }
    }
}

#[test]
fn label_numbers_and_a_large_offset_do_not_matter() {
    for offset in [0.0, 1.7e12] {
        let data = Matrix::new(1, [0.0, 1.0, 10.0, 11.0].map(|x| x + offset).to_vec());
        for labels in [[0, 0, 1, 1], [0, 0, 2, 2], [u32::MAX, u32::MAX, 5, 5]] {
            assert_eq!(validity::calinski_harabasz(&data, &labels), 200.0);
            assert_close(validity::explained_variance(&data, &labels), 100.0 / 101.0, 1e-12);
            assert_close(validity::davies_bouldin(&data, &labels), 0.1, 1e-12);
        }
    }
}

#[test]
fn degenerate_partitions_score_finitely() {
    let line = Matrix::new(1, vec![0.0, 1.0, 10.0, 11.0]);
    let one = Scores { clusters: 1, s_dbw: 1.0, ..Scores::default() };
    assert_eq!(Scores::of(&line, &[0; 4], 1), one);
    let singletons = Scores { clusters: 4, explained_variance: 1.0, ..Scores::default() };
    assert_eq!(Scores::of(&line, &[0, 1, 2, 3], 1), singletons);
    let perfect = Scores::of(&Matrix::new(1, vec![0.0, 0.0, 1.0, 1.0]), &[0, 0, 1, 1], 1);
    assert_close(perfect.calinski_harabasz, 2e12, 1e-9);
    assert_eq!(Scores::of(&Matrix::zeros(0, 2), &[], 1), Scores::default());
    assert_eq!(adjusted_rand(&[0; 4], &[3; 4]), 1.0);
}

#[test]
fn s_dbw_of_two_touching_clusters_is_as_worked_by_hand() {
    // Variances 6 and 6 against 15; the reach is √12/2, which holds one row at each centroid
    // (3 and 9) and two at their midpoint.
    let data = Matrix::new(1, vec![0.0, 3.0, 6.0, 6.0, 9.0, 12.0]);
    assert_close(validity::s_dbw(&data, &[0, 0, 0, 1, 1, 1]), 6.0 / 15.0 + 2.0, 1e-12);
}

#[test]
fn a_large_tables_silhouette_comes_from_a_seeded_sample() {
    // Two uniform stretches of length 1, 10 apart: a is 1/3 and b is 10, on average.
    let labels: Vec<u32> = (0..20_000).map(|row| row / 10_000).collect();
    let place = |row: u32| f64::from(row / 10_000 * 10) + f64::from(row % 10_000) / 1e4;
    let data = Matrix::new(1, (0..20_000).map(place).collect());
    let [first, again, other] = [1, 1, 2].map(|seed| validity::silhouette(&data, &labels, seed));
    assert!(first == again && first != other);
    assert_close(first, 1.0 - 1.0 / 30.0, 2e-3);
}

fn plain_silhouette(data: &Matrix, labels: &[u32]) -> f64 {
    let of_row = |row: usize| {
        let mean_to = |cluster: u32| {
            let others = (0..labels.len()).filter(|&at| at != row && labels[at] == cluster);
            let gaps: Vec<f64> =
                others.map(|at| squared_distance(data.row(row), data.row(at)).sqrt()).collect();
            (!gaps.is_empty()).then(|| gaps.iter().sum::<f64>() / gaps.len() as f64)
        };
        let outside = (0..5).filter(|&c| c != labels[row]).filter_map(mean_to).reduce(f64::min);
        mean_to(labels[row]).zip(outside).map_or(0.0, |(a, b)| (b - a) / a.max(b))
    };
    (0..labels.len()).map(of_row).sum::<f64>() / labels.len() as f64
}

proptest! {
    #![proptest_config(quick(60))]

    #[test]
    fn the_tiled_silhouette_equals_the_plain_one(
        cols in 1..7_usize,
        rows in prop::collection::vec((prop::array::uniform6(-9.0..9.0), 0..5_u32), 1..40),
    ) {
        let data = Matrix::from_rows(&rows.iter().map(|row| &row.0[..cols]).collect::<Vec<_>>());
        let labels: Vec<u32> = rows.iter().map(|row| row.1).collect();
        let gap = validity::silhouette(&data, &labels, 1) - plain_silhouette(&data, &labels);
        prop_assert!(gap.abs() < 1e-12);
    }
}
