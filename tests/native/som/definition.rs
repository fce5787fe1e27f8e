//! Each epoch against the paper's formulas, computed row by row with Dijkstra's paths.

use hexloom::math::random::{seeded, shuffled};
use hexloom::math::{Matrix, squared_distance};
use hexloom::som::{
    Epochs, GridDistance, LatticeShape, Map, Observation, Params, Relaxation, Start, Update,
    link_counts,
};
use proptest::prelude::*;

use super::{clustered, train, watch, with_holes};
use crate::support::{assert_close, quick};

fn kernel(map: &Map, seen: &Observation, params: &Params, unit: usize) -> Vec<f64> {
    params.relaxation.kernel(&map.lattice, &seen.link_lengths, seen.radius, unit)
}

/// The weighted means, and the cost. A cell is NaN where the fast update may leave it
/// out or cut it short: where the weight of the rows that have it is negligible.
fn plain_batch(data: &Matrix, map: &Map, seen: &Observation, params: &Params) -> (Matrix, f64) {
    let (best, mut moved, mut cost) = (map.assign(data).best, map.prototypes.clone(), 0.0);
    for (unit, prototype) in moved.iter_mut().enumerate() {
        let kernel = kernel(map, seen, params, unit);
        let weighted = || data.iter().zip(best.iter().map(|&best| kernel[best as usize]));
        cost += weighted().map(|(row, k)| k * squared_distance(row, prototype)).sum::<f64>();
        let largest = weighted().map(|(_, k)| k).fold(0.0, f64::max);
        for (column, cell) in prototype.iter_mut().enumerate().filter(|_| largest > 0.0) {
            let present = || weighted().filter(|(row, _)| !row[column].is_nan());
            let total: f64 = present().map(|(_, k)| k).sum();
            let mean = present().map(|(row, k)| k * row[column]).sum::<f64>() / total;
            *cell = if total > 1e-2 * largest && total > 1e-300 { mean } else { f64::NAN };
        }
    }
    (moved, cost / (2_f64.sqrt() * seen.radius * data.rows() as f64))
}

fn assert_near(got: &Matrix, expected: &Matrix, tolerance: f64) {
    for (got, expected) in got.values().iter().zip(expected.values()).filter(|(_, x)| !x.is_nan()) {
        assert!((got - expected).abs() < tolerance, "got {got}, expected {expected}");
    }
}

prop_compose! {
    fn any_params()(
        relaxation in prop_oneof![
            (0.05..2.0).prop_map(|sigma| Relaxation::DataDriven { sigma }),
            (0.4..6.0).prop_map(|alpha| Relaxation::Uniform { alpha, distance: GridDistance::Hops }),
            (0.4..6.0).prop_map(|alpha| Relaxation::Uniform { alpha, distance: GridDistance::Euclidean }),
        ],
        shape in prop::sample::select(&[LatticeShape::Hexagonal, LatticeShape::Square][..]),
        start in prop::sample::select(&[Start::Axes, Start::Random][..]),
        torus: bool, rows in 1..36_usize, cols in 2..20_usize, seed: u32,
    ) -> Params {
        let grid = Some(if torus { (rows.max(3).next_multiple_of(2), cols.max(3)) } else { (rows, cols) });
        Params { relaxation, shape, start, torus, grid, seed, epochs: Epochs::Count(2), ..Params::default() }
    }
}

proptest! {
    #![proptest_config(quick(40))]

    #[test]
    fn a_batch_epoch_follows_the_paper(params in any_params(), rows in 2..200_usize, cols in prop_oneof![2 => 1..12_usize, 1 => 60..70_usize, 1 => 195..205_usize], holes: bool) {
        let data = with_holes(&clustered(rows, cols, params.seed), if holes { 0.1 } else { 0.0 });
        for [(map, seen), (next, _)] in watch(&data, &params).array_windows() {
            let assignment = map.assign(&data);
            prop_assert_eq!(&seen.hits, &assignment.hits(map.lattice.units()));
            prop_assert_eq!(&seen.link_counts, &link_counts(&map.lattice, &assignment));
            prop_assert_eq!(seen.quality, map.quality(&data, &assignment));
            let (moved, cost) = plain_batch(&data, map, seen, &params);
            assert_near(&next.prototypes, &moved, 2e-3);
            assert_close(seen.cost + 1.0, cost + 1.0, 1e-3);
        }
    }
}

#[test]
fn late_epochs_in_which_few_rows_move_follow_the_paper_watched_or_not() {
    for relaxation in [Relaxation::default(), Relaxation::NONE] {
        for (cols, missing) in [(5, 0.0), (100, 0.05), (240, 0.0), (251, 0.05)] {
            let data = with_holes(&clustered(150, cols, 4), missing);
            // The radius starts at 3, so a wide DDR-SOM changes its way of blending.
            let (grid, epochs) = (Some((18, 3)), Epochs::Count(18));
            let params = Params { relaxation, grid, epochs, ..Params::default() };
            let history = watch(&data, &params);
            for [(map, seen), (next, _)] in history.array_windows() {
                let (moved, cost) = plain_batch(&data, map, seen, &params);
                assert_near(&next.prototypes, &moved, 2e-3);
                assert_close(seen.cost, cost, 1e-3);
            }
            assert_eq!(train(&data, &params).0, history[18].0);
        }
    }
}

#[test]
fn an_online_epoch_follows_kohonens_rule() {
    let data = with_holes(&clustered(60, 7, 5), 0.1);
    for (torus, relaxation) in [(false, Relaxation::default()), (true, Relaxation::NONE)] {
        let (update, epochs, grid) = (Update::Online, Epochs::Count(1), Some((14, 5)));
        let params =
            Params { update, epochs, grid, torus, relaxation, seed: 3, ..Params::default() };
        let history = watch(&data, &params);
        let (mut map, seen) = history[0].clone();
        for (visit, row) in shuffled(60, &mut seeded(3, "online order")).into_iter().enumerate() {
            let best = map.assign(&data.select(&[row])).best[0] as usize;
            let (kernel, rate) =
                (kernel(&map, &seen, &params, best), 0.5 - 0.49 * visit as f64 / 60.0);
            for (prototype, k) in map.prototypes.iter_mut().zip(kernel) {
                let cells = prototype.iter_mut().zip(data.row(row)).filter(|(_, x)| !x.is_nan());
                cells.for_each(|(w, x)| *w += rate * k * (x - *w));
            }
        }
        assert_near(&history[1].0.prototypes, &map.prototypes, 1e-4);
    }
}
