//! The definition of "nearest": the smallest [`squared_distance`], and the lowest index among
//! equals.

use crate::math::products::subtract;
use crate::math::{Matrix, largest, squared_distance, zoom};

/// Squared distances of about this size need no zoom.
const IN_RANGE: std::ops::Range<f64> = 1e-6..1e100;

/// Prototypes, and room for a row's differences from one of them.
pub struct Exact<'a> {
    prototypes: &'a Matrix,
    gaps: Vec<f64>,
    zeros: Vec<f64>,
}

impl<'a> Exact<'a> {
    pub fn new(prototypes: &'a Matrix) -> Self {
        let zeros = vec![0.0; prototypes.cols()];
        Self { prototypes, gaps: zeros.clone(), zeros }
    }

    /// The two nearest to `row` among at least two different `units`.
    pub fn best_two(&mut self, row: &[f64], units: impl Iterator<Item = u32>) -> [u32; 2] {
        let square = |unit: u32| squared_distance(row, self.prototypes.row(unit as usize));
        // The winners are no farther than the first two prototypes, so the power of two that
        // suits those keeps their squares in range.
        let zoom = (!IN_RANGE.contains(&(square(0) + square(1)))).then(|| {
            zoom(&[0, 1].map(|unit| {
                subtract(&mut self.gaps, row, self.prototypes.row(unit), 1.0);
                largest(&self.gaps)
            }))
        });
        let mut best = [(f64::INFINITY, u32::MAX); 2];
        for unit in units {
            let zoomed = |zoom| {
                subtract(&mut self.gaps, row, self.prototypes.row(unit as usize), zoom);
                squared_distance(&self.gaps, &self.zeros)
            };
            let entry = (zoom.map_or_else(|| square(unit), zoomed), unit);
            if entry < best[0] {
                best = [entry, best[0]];
            } else if entry < best[1] {
                best[1] = entry;
            }
        }
        best.map(|(_, unit)| unit)
    }
}
