//! k-means ends at a fixed point of Lloyd's iteration, at any size.

use hexloom::kmeans::{self, KMeans};
use hexloom::math::{Matrix, random, squared_distance};
use hexloom::validity::adjusted_rand;
use proptest::prelude::*;

use crate::support::quick;

fn centroids(data: &Matrix, k: usize) -> Matrix {
    KMeans::new(data.clone().into(), k, 1).unwrap().finish()
}

/// How far a plain step of Lloyd's iteration would move the centroids, squared.
fn unrest(data: &Matrix, centroids: &Matrix) -> f64 {
    let labels = kmeans::label(centroids, data);
    let moved = |(cluster, centroid)| {
        let rows: Vec<usize> = (0..data.rows()).filter(|&row| labels[row] == cluster).collect();
        squared_distance(&data.select(&rows).column_means(), centroid)
    };
    (0..).zip(centroids.iter()).map(moved).sum()
}

proptest! {
    #![proptest_config(quick(40))]

    #[test]
    fn each_centroid_is_the_mean_of_its_nearest_rows(
        rows in prop::collection::vec(prop::array::uniform5(-9.0..9.0), 8..90),
        k in 2..8_usize,
    ) {
        let data = Matrix::from_rows(&rows);
        prop_assert!(unrest(&data, &centroids(&data, k)) < 1e-20);
    }
}

/// One column of well-separated groups, one after another, and each row's group.
pub fn groups_in_a_line(groups: u32, each: u32) -> (Matrix, Vec<u32>) {
    let mut random = random::seeded(1, "test");
    let classes: Vec<u32> = (0..groups * each).map(|row| row / each).collect();
    let place = |&class: &u32| f64::from(class * 30) + random::normal(&mut random);
    (Matrix::new(1, classes.iter().map(place).collect()), classes)
}

#[test]
fn a_large_table_is_finished_on_all_its_rows() {
    let (data, classes) = groups_in_a_line(4, 7_500);
    let found = centroids(&data, 4);
    assert_eq!(adjusted_rand(&kmeans::label(&found, &data), &classes), 1.0);
    assert!(unrest(&data, &found) < 1e-18);
}

#[test]
fn fewer_distinct_rows_than_clusters_leaves_clusters_empty() {
    let data = Matrix::new(1, vec![1.7e9, 1.7e9, 1.7e9 + 1.0, 1.7e9 + 1.0]);
    assert_eq!(adjusted_rand(&kmeans::label(&centroids(&data, 4), &data), &[0, 0, 1, 1]), 1.0);
}

#[test]
fn what_cannot_be_clustered_is_refused_with_its_value() {
    for (last, k, words) in [
        (2.0, 1, "K is 1,"),
        (2.0, 4, "K is 4, but there are only 3 rows"),
        (2.0, 65, "65 clusters is over the limit of 64"),
        (f64::NAN, 2, "value NaN"),
        (-1e200, 2, "value -1e200"),
    ] {
        let refusal = KMeans::new(Matrix::new(1, vec![0.0, 1.0, last]).into(), k, 1).err().unwrap();
        assert!(refusal.to_string().contains(words), "{refusal}");
    }
}
