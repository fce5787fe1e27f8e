//! The definition of "nearest": the smallest sum of squared differences in `f64`, and the lowest
//! index among equals.

use crate::math::products::subtract_present;
use crate::math::{Matrix, zoom};

/// Prototypes, and room for a row's differences from two of them.
pub struct Exact<'a> {
    prototypes: &'a Matrix,
    gaps: Vec<f64>,
}

impl<'a> Exact<'a> {
    pub fn new(prototypes: &'a Matrix) -> Self {
        Self { prototypes, gaps: vec![0.0; 2 * prototypes.cols()] }
    }

    /// The two nearest to `row` among at least two different `units`.
    pub fn best_two(&mut self, row: &[f64], units: impl Iterator<Item = u32>) -> [u32; 2] {
        // The winners are no farther than the first two prototypes, so the power of two that
        // suits those keeps their squares in range.
        let (gaps, second) = self.gaps.split_at_mut(row.len());
        subtract_present(gaps, row, self.prototypes.row(0), 1.0);
        subtract_present(second, row, self.prototypes.row(1), 1.0);
        let (zoom, gaps) = (zoom(&self.gaps), &mut self.gaps[..row.len()]);

        let mut best = [(f64::INFINITY, u32::MAX); 2];
        for unit in units {
            let entry =
                (subtract_present(gaps, row, self.prototypes.row(unit as usize), zoom), unit);
            if entry < best[0] {
                best = [entry, best[0]];
            } else if entry < best[1] {
                best[1] = entry;
            }
        }
        best.map(|(_, unit)| unit)
    }
}
