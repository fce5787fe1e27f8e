use hexloom::math::{Matrix, random};
use hexloom::som::{LatticeShape, Map, Params, Polish};

use super::measure::{cross_validated_errors, geometric_mean, trained};
use super::tables::normals;
use crate::support::{sample, zscored};

fn polished(data: &Matrix, params: &Params, seed: u32) -> [Map; 2] {
    let (map, assignment) = trained(data, params);
    [map.clone(), Polish::new(map, data.clone().into(), &assignment, seed).finish()]
}

#[test]
fn held_out_general_error_falls() {
    let runs = ["target", "tetra", "iris", "housing"]
        .map(|name| cross_validated_errors(&zscored(&sample(name).0), 1));
    let [before, after] = [0, 1].map(|at| geometric_mean(runs.map(|run| run[at])));
    assert!(after <= 0.2 && after < before / 4.0, "{runs:?}");
}

#[test]
fn fresh_rows_are_less_torn_on_every_lattice_even_with_missing_cells() {
    let random = &mut random::seeded(1, "lattices");
    let [mut data, fresh] = [(); 2].map(|()| Matrix::new(3, normals(3 * 3_000, random)));
    data.iter_mut().step_by(10).for_each(|row| row[1] = f64::NAN);
    for shape in [LatticeShape::Hexagonal, LatticeShape::Square] {
        for torus in [false, true] {
            let maps = polished(
                &data,
                &Params { shape, torus, grid: Some((12, 10)), ..Params::default() },
                1,
            );
            let [before, after] = maps.map(|map| map.quality(&fresh, &map.assign(&fresh)));
            assert!(
                after.te < 0.8 * before.te && after.qe < 1.1 * before.qe,
                "{before:?} {after:?}"
            );
        }
    }
}

#[test]
fn the_seed_alone_decides_the_result() {
    let data = zscored(&sample("iris").0);
    let [first, again, other] =
        [1, 1, 2].map(|seed| polished(&data, &Params::default(), seed)[1].prototypes.clone());
    assert_eq!(first, again);
    assert_ne!(first, other);
}

#[test]
fn progress_rises_to_one_and_a_finished_run_stays_put() {
    let data = zscored(&sample("iris").0);
    let (map, assignment) = trained(&data, &Params::default());
    let mut polish = Polish::new(map, data.into(), &assignment, 1);
    let mut shares = vec![polish.progress()];
    while !polish.step() {
        shares.push(polish.progress());
    }
    assert!(shares.is_sorted() && shares.len() >= 60 && polish.progress() == 1.0);
    assert_eq!(polish.map().prototypes.clone(), polish.finish().prototypes);
}
