use hexloom::math::{Matrix, random, squared_distance};
use hexloom::segments::{Rule, Segmenter};
use hexloom::som::{Lattice, LatticeShape, Map};
use hexloom::validity::adjusted_rand;
use proptest::prelude::*;

use super::tables::normals;
use crate::support::quick;

/// A one-column map of `prototypes`, analysed with `hits` rows on each of them.
fn segmenter(prototypes: &Matrix, hits: &[usize]) -> Segmenter {
    let lattice = Lattice::new(hits.len(), 1, LatticeShape::Square, false).unwrap();
    let map = Map { lattice, prototypes: prototypes.clone() };
    let rows: Vec<usize> = (0..hits.len()).flat_map(|unit| vec![unit; hits[unit]]).collect();
    let data = prototypes.select(&rows);
    Segmenter::new(&map, &data, &map.assign(&data), 1)
}

/// Merges the two clusters that add least to the sum of squares, until `count` are left.
fn slow_ward(points: &Matrix, hits: &[usize], count: usize) -> Vec<u32> {
    let scatter = |rows: &[usize]| {
        let members = points.select(rows);
        let mean = members.column_means();
        members.iter().map(|row| squared_distance(row, &mean)).sum::<f64>()
    };
    let mut clusters: Vec<Vec<usize>> =
        (0..hits.len()).map(|unit| vec![unit; hits[unit]]).collect();
    while clusters.len() > count {
        let growth = |&(a, b): &(usize, usize)| {
            let (a, b) = (&clusters[a][..], &clusters[b][..]);
            scatter(&[a, b].concat()) - scatter(a) - scatter(b)
        };
        let pairs = (0..clusters.len()).flat_map(|b| (0..b).map(move |a| (a, b)));
        let (a, b) = pairs.min_by(|x, y| growth(x).total_cmp(&growth(y))).unwrap();
        let absorbed = clusters.remove(b);
        clusters[a].extend(absorbed);
    }
    let cluster_of =
        |unit| clusters.iter().position(|cluster| cluster.contains(&unit)).unwrap() as u32;
    (0..hits.len()).map(cluster_of).collect()
}

proptest! {
    #![proptest_config(quick(40))]

    #[test]
    fn chains_give_the_same_cut_as_the_definition(
        hits in prop::collection::vec(1..6_usize, 8..24), cols in 1..7_usize, count in 2..7_usize, seed: u32,
    ) {
        let points = Matrix::new(cols, normals(hits.len() * cols, &mut random::seeded(seed, "ward")));
        let found = segmenter(&points, &hits).cut(Rule::Count(count)).unwrap();
        prop_assert_eq!(found.count, count);
        prop_assert!(adjusted_rand(&found.of_unit, &slow_ward(&points, &hits, count)) > 1.0 - 1e-12);
    }
}

#[test]
fn hits_weigh_the_merges_and_order_the_segments() {
    let points = Matrix::new(1, vec![0.0, 2.0, 5.0]);
    let cut = |hits| segmenter(&points, hits).cut(Rule::Count(2)).unwrap().of_unit;
    assert_eq!(cut(&[1, 1, 1]), [0, 0, 1]);
    // Joining 0 and 2 now costs 5·6/11·4 = 10.9, and joining 2 and 5 costs 6/7·9 = 7.7.
    assert_eq!(cut(&[5, 6, 1]), [1, 0, 0]);
}

#[test]
fn an_unused_unit_follows_the_nearest_used_one() {
    let points = Matrix::new(1, vec![0.0, 4.0, 6.0, 10.0, 99.0]);
    let found = segmenter(&points, &[2, 0, 0, 1, 0]).cut(Rule::Count(2)).unwrap();
    assert_eq!(found.of_unit, [0, 0, 1, 1, 1]);
}

#[test]
fn a_large_wide_map_is_cut_on_its_leading_axes() {
    let (units, cols) = (3_000, 100);
    let mut points = Matrix::new(cols, normals(units * cols, &mut random::seeded(1, "wide")));
    let groups: Vec<u32> = (0..units as u32).map(|unit| unit % 3).collect();
    points.iter_mut().zip(&groups).for_each(|(row, &group)| row[90 + group as usize] += 20.0);
    let found = segmenter(&points, &vec![1; units]).cut(Rule::Count(3)).unwrap();
    assert_eq!(adjusted_rand(&found.of_unit, &groups), 1.0);
}

#[test]
fn an_impossible_count_is_refused_with_what_would_fit() {
    let segmenter = segmenter(&Matrix::new(1, vec![0.0, 1.0, 2.0]), &[3, 0, 1]);
    let refusal = |count| segmenter.cut(Rule::Count(count)).unwrap_err().to_string();
    assert_eq!(segmenter.cut(Rule::Count(2)).unwrap().count, 2);
    assert_eq!(refusal(0), "A map cannot be cut into 0 segments: ask for 1 or more.");
    assert_eq!(refusal(3), "This map has too few units in use for 3 segments: ask for at most 2.");
    assert_eq!(refusal(65), "65 clusters is over the limit of 64: ask for fewer.");
}
