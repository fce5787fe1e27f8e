use hexloom::math::{Matrix, random};
use hexloom::segments::Rule;

use super::measure::{FCPS, REAL, agreement, kmeans_agreement, mean, segmented};
use super::tables::{KINDS, normals, table};
use crate::support::{sample, zscored};

#[test]
fn gaps_finds_the_fcps_classes_raw_and_zscored() {
    for scale in [Matrix::clone, zscored] {
        let runs = FCPS.map(|name| {
            let (data, groups) = sample(name);
            let (ari, count) = agreement(&scale(&data), &groups, Rule::Gaps);
            assert_eq!(count == 1, name == "golfball", "{name}");
            ari
        });
        assert!(mean(runs) >= 0.92, "{runs:?}");
    }
}

#[test]
fn auto_beats_kmeans_told_the_count_on_real_tables() {
    let sets = REAL.map(sample).map(|(data, groups)| (zscored(&data), groups));
    let auto = mean(sets.iter().map(|(data, groups)| agreement(data, groups, Rule::Auto).0));
    assert!(
        auto > mean(sets.iter().map(|(data, groups)| kmeans_agreement(data, groups))),
        "{auto}"
    );
}

#[test]
fn auto_keeps_rings_and_spirals_whole() {
    for name in ["moons", "rings", "spirals", "chainlink", "atom", "lsun"] {
        let (data, groups) = sample(name);
        let (ari, _) = agreement(&zscored(&data), &groups, Rule::Auto);
        assert!(ari > 0.95, "{name}: {ari}");
    }
}

#[test]
fn auto_finds_most_groups_in_generated_tables() {
    let tables = KINDS.into_iter().flat_map(|kind| [table(kind, 1_000), table(kind, 1_001)]);
    let auto = mean(tables.map(|(data, groups)| agreement(&data, &groups, Rule::Auto).0));
    assert!(auto > 0.7, "{auto}");
}

#[test]
fn many_groups_are_found_from_a_sample_of_a_long_table() {
    let (rows, cols, count) = (12_000, 16, 20);
    let random = &mut random::seeded(1, "many");
    let centres = normals(count * cols, random);
    let cells = normals(rows * cols, random).into_iter().zip(centres.iter().cycle());
    let data = Matrix::new(cols, cells.map(|(noise, centre)| noise + 3.0 * centre).collect());
    let groups: Vec<u32> = (0..rows).map(|row| (row % count) as u32).collect();
    let (found, labels) = segmented(&data, Rule::Auto);
    assert_eq!((found.count, found.natural_gaps), (count, true));
    assert!(hexloom::validity::adjusted_rand(&groups, &labels) > 0.98);
}
