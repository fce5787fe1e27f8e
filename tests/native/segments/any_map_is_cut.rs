use hexloom::math::{Matrix, random};
use hexloom::segments::{Rule, Segmenter};
use hexloom::som::{Epochs, Lattice, LatticeShape, Map, Params, Polish, Training};
use hexloom::validity::adjusted_rand;
use proptest::prelude::*;

use super::measure::{segmented, trained};
use super::tables::normals;
use crate::support::{quick, sample, zscored};

fn awkward_table() -> impl Strategy<Value = Matrix> {
    let cell = prop_oneof![4 => -3.0..3.0_f64, 6 => (0..2).prop_map(f64::from), 1 => Just(f64::NAN), 1 => Just(1e6)];
    (prop::collection::vec(cell, 32..400), 1..17_usize, 2..60_usize).prop_map(
        |(mut cells, cols, rows)| {
            cells.truncate(cols * rows.min(cells.len() / cols));
            cells
                .iter_mut()
                .step_by(cols)
                .filter(|cell| cell.is_nan())
                .for_each(|cell| *cell = 0.5);
            Matrix::new(cols, cells)
        },
    )
}

proptest! {
    #![proptest_config(quick(150))]

    #[test]
    fn every_segment_holds_rows_and_sizes_fall(data in awkward_table(), grid in (2..9_usize, 1..9_usize)) {
        let params = Params { grid: Some(grid), epochs: Epochs::Count(4), ..Params::default() };
        let (map, assignment) = Training::new(data.clone().into(), &params).unwrap().finish();
        let segmenter = Segmenter::new(&map, &data, &assignment, 1);
        let most = assignment.hits(map.lattice.units()).iter().filter(|&&hits| hits > 0).count();
        prop_assert_eq!(segmenter.cut(Rule::Count(most)).unwrap().count, most);
        for rule in [Rule::Auto, Rule::Gaps, Rule::Count(most.min(3))] {
            let found = segmenter.cut(rule).unwrap();
            let mut sizes = vec![0; found.count];
            hexloom::segments::of_rows(&found.of_unit, &assignment).iter().for_each(|&segment| sizes[segment as usize] += 1);
            prop_assert_eq!(found.of_unit.len(), map.lattice.units());
            prop_assert!(sizes.is_sorted_by(|a, b| a >= b) && !sizes.contains(&0), "{:?}", sizes);
        }
        let polished = Polish::new(map, data.into(), &assignment, 1).finish();
        prop_assert!(polished.prototypes.values().iter().all(|value| value.is_finite()));
    }
}

#[test]
fn a_map_with_one_used_unit_is_one_segment() {
    let lattice = Lattice::new(2, 1, LatticeShape::Hexagonal, false).unwrap();
    let map = Map { lattice, prototypes: Matrix::new(1, vec![0.0, 100.0]) };
    for cells in [vec![1.0], vec![1.0; 30], normals(30, &mut random::seeded(1, "one unit"))] {
        let data = Matrix::new(1, cells);
        let found = Segmenter::new(&map, &data, &map.assign(&data), 1).cut(Rule::Auto).unwrap();
        assert_eq!((found.of_unit, found.count, found.natural_gaps), (vec![0, 0], 1, false));
    }
}

#[test]
fn two_rows_are_two_segments_but_no_evidence_of_a_gap() {
    let (found, labels) = segmented(&Matrix::new(2, vec![0.0, 0.0, 1.0, 1.0]), Rule::Auto);
    assert_eq!((found.count, found.natural_gaps), (2, false));
    assert_ne!(labels[0], labels[1]);
}

#[test]
fn the_origin_and_the_unit_of_measure_do_not_matter() {
    let data = zscored(&sample("penguins").0);
    for rule in [Rule::Auto, Rule::Gaps, Rule::Count(3)] {
        let (_, expected) = segmented(&data, rule);
        for (factor, shift) in [(1e-60, 0.0), (1e60, 0.0), (1.0, 1.7e9)] {
            let moved = Matrix::new(
                data.cols(),
                data.values().iter().map(|x| x * factor + shift).collect(),
            );
            let agreement = adjusted_rand(&expected, &segmented(&moved, rule).1);
            assert!(agreement > 0.95, "{rule:?} × {factor} + {shift}: {agreement}");
        }
    }
}

#[test]
fn more_units_than_rows_make_no_more_segments() {
    let (data, groups) = sample("hepta");
    let (map, assignment) = trained(
        &data,
        &Params { grid: Some((30, 30)), epochs: Epochs::Count(30), ..Params::default() },
    );
    let found = Segmenter::new(&map, &data, &assignment, 1).cut(Rule::Auto).unwrap();
    assert_eq!(
        adjusted_rand(&hexloom::segments::of_rows(&found.of_unit, &assignment), &groups),
        1.0
    );
}
