//! Tests of the maps.

mod golden;
mod search;

use std::sync::Arc;

use hexloom::math::Matrix;
use hexloom::math::random::{normal, seeded};
use hexloom::som::{Assignment, Map, Params, Training};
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
