//! The indices that need only the scatter between and within clusters.

use super::ratio;

/// S_W counts as at least this share of the total, so that a perfect partition scores finitely.
const WITHIN_FLOOR: f64 = 1e-12;

/// A partition's sums of squares.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scatter {
    /// S_B = Σ nᵢ‖mᵢ − m‖².
    pub between: f64,
    /// S_W = Σ Σ ‖x − mᵢ‖².
    pub within: f64,
    /// N.
    pub rows: usize,
    /// k, the clusters that hold a row.
    pub clusters: usize,
}

impl Scatter {
    /// Caliński and Harabasz 1974: (S_B/S_W)·(N − k)/(k − 1). It is 0 when k is 1 or N.
    pub fn calinski_harabasz(&self) -> f64 {
        let within = self.within.max(WITHIN_FLOOR * (self.between + self.within));
        let (rows, clusters) = (self.rows as f64, self.clusters as f64);
        ratio(ratio(self.between, within) * (rows - clusters), clusters - 1.0)
    }

    /// S_B/(S_B + S_W), from 0 to 1.
    pub fn explained_variance(&self) -> f64 {
        ratio(self.between, self.between + self.within)
    }
}
