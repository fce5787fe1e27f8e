//! The size of the map and its first prototypes, as the SOM Toolbox chooses them.

use rand::RngExt;

use super::{Lattice, LatticeShape, Params};
use crate::math::{Axes, Matrix, random};

/// The automatic size stops growing here.
const MOST_AUTOMATIC_UNITS: f64 = 2000.0;

/// About 5√N units, snapped to a near-square.
fn wanted_units(rows: usize) -> f64 {
    let wanted = (5.0 * (rows as f64).sqrt()).ceil().min(MOST_AUTOMATIC_UNITS);
    let side = wanted.sqrt().round();
    side * (wanted / side).round()
}

/// Rows and columns for `rows` data rows, in the ratio of the `deviations` along the first
/// two axes. Data that is nearly a line gets a near-square.
pub(super) fn automatic_grid(rows: usize, deviations: &[f64], params: &Params) -> (usize, usize) {
    let units = wanted_units(rows);
    let ratio = match *deviations {
        [first, second, ..] if first > 0.0 && second * units.sqrt() >= first => first / second,
        _ => 1.0,
    };
    let hexagonal = params.shape == LatticeShape::Hexagonal;
    let row_height = if hexagonal { 0.75_f64.sqrt() } else { 1.0 };
    let cols = (units / ratio * row_height).sqrt().round();
    let (rows, cols) = ((units / cols).round() as usize, cols as usize);
    if params.torus {
        (rows.max(3).next_multiple_of(if hexagonal { 2 } else { 1 }), cols.max(3))
    } else {
        (rows, cols)
    }
}

/// A rectangle of ± one deviation on the first two axes, the first along the longer side.
pub(super) fn along_axes(lattice: &Lattice, axes: &Axes, flip_second: bool) -> Matrix {
    let spread = |index: usize, count: usize| {
        if count > 1 { 2.0 * index as f64 / (count - 1) as f64 - 1.0 } else { 0.0 }
    };
    let mut prototypes = Matrix::zeros(lattice.units(), axes.mean.len());
    for (unit, prototype) in prototypes.iter_mut().enumerate() {
        let (row, col) = lattice.row_col(unit);
        let (down, across) = (spread(row, lattice.rows()), spread(col, lattice.cols()));
        let (first, second) =
            if lattice.rows() >= lattice.cols() { (down, across) } else { (across, down) };
        let places = [first, if flip_second { -second } else { second }];
        prototype.copy_from_slice(&axes.mean);
        for ((place, deviation), axis) in
            places.iter().zip(&axes.deviations).zip(axes.vectors.iter())
        {
            prototype.iter_mut().zip(axis).for_each(|(x, axis)| *x += place * deviation * axis);
        }
    }
    prototypes
}

/// A row drawn at random for each unit, its missing cells filled from `mean`.
pub(super) fn on_random_rows(units: usize, data: &Matrix, mean: &[f64], seed: u32) -> Matrix {
    let mut random = random::seeded(seed, "map start");
    let rows: Vec<usize> =
        (0..units).map(|_| random.random_range(0..data.rows() as u32) as usize).collect();
    data.select(&rows).filled(mean)
}
