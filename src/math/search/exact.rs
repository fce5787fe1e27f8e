//! The definition of "nearest": the smallest sum of squared differences in `f64`, and the lowest
//! index among equals.

use crate::math::{Matrix, update, zoom};

/// Prototypes, and a power of two that keeps the squares of their differences in range.
pub struct Exact<'a> {
    prototypes: &'a Matrix,
    zoom: Option<f64>,
}

impl<'a> Exact<'a> {
    pub fn new(prototypes: &'a Matrix) -> Self {
        Self { prototypes, zoom: None }
    }

    /// The two nearest to `row` among at least two different `units`.
    pub fn best_two(&mut self, row: &[f64], units: impl Iterator<Item = u32>) -> [u32; 2] {
        let zoom = *self.zoom.get_or_insert_with(|| zoom(&spreads(self.prototypes)));
        let mut best = [(f64::INFINITY, u32::MAX); 2];
        for unit in units {
            let gaps =
                row.iter().zip(self.prototypes.row(unit as usize)).map(|(x, w)| (x - w) * zoom);
            let entry = (gaps.map(|gap| if gap.is_nan() { 0.0 } else { gap * gap }).sum(), unit);
            if entry < best[0] {
                best = [entry, best[0]];
            } else if entry < best[1] {
                best[1] = entry;
            }
        }
        best.map(|(_, unit)| unit)
    }
}

/// Each column's largest difference from the first prototype.
fn spreads(prototypes: &Matrix) -> Vec<f64> {
    let mut spreads = vec![0.0; prototypes.cols()];
    for prototype in prototypes.iter() {
        update(&mut spreads, [prototype, prototypes.row(0)], |spread, w, first| {
            let gap = (w - first).abs();
            spread.fast_max(gap & gap.simd_eq(gap))
        });
    }
    spreads
}
