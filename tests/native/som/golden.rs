//! Results that other programs computed: an `f64` NumPy implementation, and the SOM Toolbox.

use std::sync::Arc;

use hexloom::som::{Epochs, GridDistance, Params, Relaxation, Training, general_error};

use super::train;
use crate::support::{assert_close, fixture, sample, zscored};

fn toolbox_params(method: &str) -> Params {
    let number = |prefix| {
        method
            .strip_prefix(prefix)
            .map(|rest: &str| rest.trim_end_matches(')').parse::<f64>().unwrap())
    };
    let relaxation = match (method, number("SOM("), number("DDR(1/")) {
        ("SOM", ..) => Relaxation::NONE,
        ("SOM-toolbox", ..) => {
            Relaxation::Uniform { alpha: 1.0, distance: GridDistance::Euclidean }
        }
        (_, Some(alpha), _) => Relaxation::Uniform { alpha, distance: GridDistance::Hops },
        (.., Some(inverse)) => Relaxation::DataDriven { sigma: 1.0 / inverse },
        _ => panic!("unknown method {method}"),
    };
    Params { relaxation, epochs: Epochs::Toolbox, ..Params::default() }
}

#[test]
fn all_56_golden_runs_hold() {
    let runs = fixture("golden.csv");
    assert_eq!(runs.len(), 56);
    let mut baseline = None;
    for run in runs {
        let data = zscored(&sample(&run["data"]).0);
        let (map, assignment) = train(&data, &toolbox_params(&run["method"]));
        let (quality, units) = (map.quality(&data, &assignment), map.lattice.units());
        let expected = |column: &str| run[column].parse::<f64>().unwrap();
        let counts = [quality.te * data.rows() as f64, quality.ne * units as f64].map(f64::round);
        let grid = [map.lattice.rows() as f64, map.lattice.cols() as f64];
        assert_eq!(grid, ["rows", "cols"].map(expected), "{run:?}");
        assert_eq!(counts, ["te_rows", "unused_units"].map(expected), "{run:?}");
        assert_close(quality.qe, expected("qe"), 1e-5);
        baseline = if run["method"] == "SOM" { Some(quality) } else { baseline };
        let ge = general_error(&quality, &baseline.unwrap(), data.rows(), units);
        assert_close(ge, expected("ge"), 1e-3);
    }
}

#[test]
fn iris_gives_the_toolbox_figures() {
    let data = Arc::new(zscored(&sample("iris").0));
    let mut training = Training::new(data.clone(), &toolbox_params("SOM-toolbox")).unwrap();
    while !training.is_trained() {
        training.step();
    }
    assert_eq!(training.epoch(), 23);
    let (map, assignment) = training.finish();
    let quality = map.quality(&data, &assignment);
    assert_eq!((map.lattice.rows(), map.lattice.cols()), (11, 6));
    assert_close(quality.mean_distance, 0.392465, 1e-5);
    assert_eq!((quality.te, quality.ne), (1.0 / 150.0, 10.0 / 66.0));
}
