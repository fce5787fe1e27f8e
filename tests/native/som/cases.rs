//! Small inputs that map libraries are known to get wrong.

use std::sync::Arc;

use hexloom::math::{Matrix, principal_axes};
use hexloom::som::{Epochs, GridDistance, Map, Params, Relaxation, Start, Training, Update};

use super::{changed, clustered, sheet, train, watch};
use crate::support::{assert_close, sample, zscored};

fn two_units<const COLS: usize>(prototypes: [[f64; COLS]; 2]) -> Map {
    Map { lattice: sheet(2, 1), prototypes: Matrix::from_rows(&prototypes) }
}

#[test]
fn the_start_lies_in_the_plane_of_the_first_two_axes() {
    let offsets = [[6.0, 6.0, 3.0], [2.0, -4.0, 4.0], [2.0, -1.0, -2.0]];
    let rows = [1.0, -1.0].map(|sign| offsets.map(|offset| offset.map(|x| 100.0 + sign * x)));
    for (grid, far_corner) in [((5, 3), 4), ((3, 5), 12)] {
        let params = Params { grid: Some(grid), ..Params::default() };
        let start = &watch(&Matrix::from_rows(rows.as_flattened()), &params)[0].0.prototypes;
        start.iter().for_each(|w| assert_close(2.0 * w[0] - w[1] - 2.0 * w[2], -100.0, 1e-12));
        for (column, part) in [2.0, 2.0, 1.0].iter().enumerate() {
            let long_side = start.row(far_corner)[column] - start.row(0)[column];
            assert_close(long_side, 2.0 * 27_f64.sqrt() * part / 3.0, 1e-12);
        }
    }
}

#[test]
fn iterated_axes_of_a_wide_table_match_the_solved_ones() {
    let narrow = clustered(600, 120, 3);
    let wide =
        Matrix::from_rows(&Vec::from_iter(narrow.iter().map(|row| [row, &[7.0; 30]].concat())));
    let (solved, iterated) = (principal_axes(&narrow, 2), principal_axes(&wide, 2));
    for axis in 0..2 {
        assert_close(iterated.variances[axis], solved.variances[axis], 1e-4);
        let pairs = solved.vectors.row(axis).iter().zip(iterated.vectors.row(axis));
        assert_close(pairs.map(|(a, b)| a * b).sum(), 1.0, 1e-6);
    }
}

#[test]
fn degenerate_tables_train_to_finite_maps() {
    let nan = f64::NAN;
    let tables = [
        clustered(30, 1, 1),
        changed(&Matrix::zeros(30, 3), |row, column, _| (row * (column + 1)) as f64),
        clustered(3, 10, 1),
        clustered(2, 200, 1),
        Matrix::zeros(5, 200),
        Matrix::from_rows(&[[1.0, nan, nan], [nan, 2.0, nan], [3.0, nan, nan]]),
        changed(&clustered(30, 12, 1), |_, _, x| x * 1e-310),
        changed(&clustered(30, 12, 1), |_, _, x| x * 1e138),
    ];
    for (index, data) in tables.iter().enumerate() {
        for (start, update, torus) in
            [(Start::Axes, Update::Batch, false), (Start::Random, Update::Online, true)]
        {
            for (map, seen) in watch(data, &Params { start, update, torus, ..Params::default() }) {
                let figures = [seen.cost, seen.quality.qe, seen.quality.explained_variance];
                assert!(
                    map.prototypes.values().iter().chain(&figures).all(|x| x.is_finite()),
                    "table {index}"
                );
            }
        }
    }
}

#[test]
fn a_constant_column_changes_nothing() {
    let data = zscored(&sample("iris").0);
    let padded = Matrix::from_rows(&Vec::from_iter(data.iter().map(|row| [row, &[5.0]].concat())));
    let ((_, expected), (map, assignment)) =
        (train(&data, &Params::default()), train(&padded, &Params::default()));
    assert_eq!(assignment.best, expected.best);
    assert!(map.prototypes.iter().all(|prototype| prototype[4] == 5.0));
}

#[test]
fn units_without_weight_keep_their_prototype() {
    // α = 100 at radius 1 is the kernel of radius 0.01.
    for alpha in [100.0, 1e300] {
        let relaxation = Relaxation::Uniform { alpha, distance: GridDistance::Hops };
        let params = Params {
            relaxation,
            grid: Some((20, 20)),
            epochs: Epochs::Count(1),
            ..Params::default()
        };
        let history = watch(&Matrix::new(1, vec![0.0, 1.0]), &params);
        let [(before, seen), (after, _)] = &history[..] else { panic!("one epoch") };
        for unit in (0..400).filter(|&unit| seen.hits[unit] == 0) {
            assert_eq!(after.prototypes.row(unit), before.prototypes.row(unit));
        }
        assert!(after.prototypes.values().iter().all(|x| x.is_finite()));
    }
}

#[test]
fn timestamps_one_second_apart_are_told_apart() {
    let map = two_units([[1_700_000_000.0], [1_700_000_001.0]]);
    let assignment = map.assign(&map.prototypes);
    assert_eq!((assignment.best, assignment.squared_distance), (vec![0, 1], vec![0.0, 0.0]));
}

#[test]
fn a_map_does_not_depend_on_the_unit_or_the_zero_of_its_data() {
    let data = changed(&clustered(300, 5, 4), |_, _, x| (x * 1024.0).round() / 1024.0);
    let expected = train(&data, &Params::default()).1.best;
    for (factor, offset) in [(2_f64.powi(-700), 0.0), (2_f64.powi(400), 0.0), (1.0, 1.7e9)] {
        let moved = changed(&data, |_, _, x| x * factor + offset);
        let (map, assignment) = train(&moved, &Params::default());
        assert_eq!(assignment.best, expected, "{factor:e} {offset:e}");
        assert_eq!(map.assign(&moved), assignment);
    }
}

#[test]
fn missing_cells_are_left_out_of_the_distance() {
    let assignment =
        two_units([[0.0, 0.0], [10.0, 10.0]]).assign(&Matrix::from_rows(&[[f64::NAN, 9.0]]));
    assert_eq!((assignment.best, assignment.squared_distance), (vec![1], vec![1.0]));
}

#[test]
fn both_mean_distances_are_reported() {
    let (map, data) =
        (two_units([[0.0, 0.0], [50.0, 50.0]]), Matrix::from_rows(&[[3.0, 4.0], [0.0, 1.0]]));
    let quality = map.quality(&data, &map.assign(&data));
    assert_eq!((quality.mean_distance, quality.qe, quality.ne), (3.0, 13.0, 0.5));
    assert_close(quality.explained_variance, 1.0 - 13.0 / 4.5, 1e-12);
}

#[test]
fn bad_settings_are_refused_with_their_value() {
    let refusal = |data: &Matrix, params| {
        Training::new(Arc::new(data.clone()), &params).err().unwrap().to_string()
    };
    let (data, usual) = (clustered(2, 600, 1), Params::default);
    let uniform = |alpha| Relaxation::Uniform { alpha, distance: GridDistance::Hops };
    let refused = [
        (Params { relaxation: Relaxation::DataDriven { sigma: f64::NAN }, ..usual() }, "σ is NaN"),
        (Params { relaxation: Relaxation::DataDriven { sigma: 0.0 }, ..usual() }, "σ is 0"),
        (Params { relaxation: uniform(f64::INFINITY), ..usual() }, "α is inf"),
        (Params { grid: Some((1, 1)), ..usual() }, "1x1"),
        (Params { grid: Some((0, usize::MAX)), ..usual() }, "fewer than two units"),
        (Params { grid: Some((usize::MAX, usize::MAX)), ..usual() }, "limit of 10,000"),
        (Params { grid: Some((100, 100)), ..usual() }, "6,000,000 prototype cells"),
        (Params { grid: Some((80, 80)), ..usual() }, "160,000 epochs"),
        (Params { grid: Some((5, 4)), torus: true, ..usual() }, "5 rows"),
        (Params { grid: Some((4, 2)), torus: true, ..usual() }, "4x2"),
        (Params { epochs: Epochs::Count(0), ..usual() }, "0 epochs"),
        (Params { epochs: Epochs::Count(u32::MAX), ..usual() }, "4,294,967,295"),
    ];
    for (params, expected) in refused {
        let message = refusal(&data, params);
        assert!(message.contains(expected), "{message}");
    }
    assert!(refusal(&clustered(1, 2, 1), usual()).contains("two rows"));
    assert!(refusal(&Matrix::new(1, vec![0.0, -1e200]), usual()).contains("1e200"));
    for cells in [[f64::INFINITY; 2], [0.0, f64::NEG_INFINITY]] {
        assert!(refusal(&Matrix::new(1, cells.into()), usual()).contains("inf"));
    }
    assert!(Training::new(Arc::new(Matrix::new(1, vec![-9e139, 9e139])), &usual()).is_ok());
}
