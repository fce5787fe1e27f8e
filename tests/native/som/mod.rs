//! Tests of the maps.

mod cases;
mod definition;
mod golden;
mod lattice;
mod repeatable;
mod search;

use std::sync::Arc;

use hexloom::math::Matrix;
use hexloom::math::random::{normal, seeded};
use hexloom::som::{Assignment, Lattice, LatticeShape, Map, Observation, Params, Step, Training};
use rand::RngExt;

fn train(data: &Matrix, params: &Params) -> (Map, Assignment) {
    Training::new(Arc::new(data.clone()), params).unwrap().finish()
}

/// Five groups in three hidden dimensions, mixed into every column, with a little noise.
fn clustered(rows: usize, cols: usize, seed: u32) -> Matrix {
    let mut random = seeded(seed, "clustered");
    let mut draw = || [0; 3].map(|_| normal(&mut random));
    let (centres, mixing) = ([0; 5].map(|_| draw()), Vec::from_iter((0..cols).map(|_| draw())));
    let mut data = Matrix::zeros(rows, cols);
    for (row, centre) in data.iter_mut().zip(centres.iter().cycle()) {
        let offset = draw();
        for (cell, mix) in row.iter_mut().zip(&mixing) {
            *cell = (0..3).map(|i| (4.0 * centre[i] + offset[i]) * mix[i]).sum::<f64>()
                + 0.3 * draw()[0];
        }
    }
    data
}

/// `data` with about this `share` of its cells missing.
fn with_holes(data: &Matrix, share: f64) -> Matrix {
    let mut random = seeded(0, "holes");
    let cells = data.values().iter().map(|&x| if random.random_bool(share) { f64::NAN } else { x });
    Matrix::new(data.cols(), cells.collect())
}

/// `data` with each cell changed, given its row, its column and its value.
fn changed(data: &Matrix, mut change: impl FnMut(usize, usize, f64) -> f64) -> Matrix {
    let cells = data.values().iter().enumerate();
    Matrix::new(
        data.cols(),
        cells.map(|(i, &x)| change(i / data.cols(), i % data.cols(), x)).collect(),
    )
}

/// The map and the observation at every epoch of `training`. `between` runs after each step.
fn history(mut training: Training, mut between: impl FnMut()) -> Vec<(Map, Observation)> {
    let mut history = vec![];
    loop {
        match training.step() {
            Step::Working => between(),
            Step::Epoch => history.push((training.map().clone(), training.observe())),
            Step::Done => return history,
        }
    }
}

fn watch(data: &Matrix, params: &Params) -> Vec<(Map, Observation)> {
    let params = Params { watched: true, ..params.clone() };
    history(Training::new(Arc::new(data.clone()), &params).unwrap(), || ())
}

fn sheet(rows: usize, cols: usize) -> Lattice {
    Lattice::new(rows, cols, LatticeShape::Hexagonal, false).unwrap()
}
