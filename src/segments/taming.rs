//! Keeps outliers, rare flags and whole numbers from passing for groups.

use super::vectors::{least, pairs};

/// Beyond this many deviations from the mean, a value's distance grows only as its logarithm.
const KNEE: f64 = 3.0;
/// A column with at most this many values, each repeated, is a count or a rating.
const MOST_LEVELS: usize = 12;

/// How one column enters the search for groups.
pub struct Taming {
    mean: f64,
    deviation: f64,
    /// Shrinks a two-valued column until its step is two deviations, as it is in a balanced one.
    /// Z-scoring makes the step of a flag that 1% of the rows have ten deviations long.
    shrink: f64,
    /// The least step between a count's or rating's tamed values; 0 for a measurement.
    pub step: f64,
    pub has_missing: bool,
}

impl Taming {
    /// Learns from a column's values, of which NaN are missing.
    pub fn of(column: &[f64]) -> Self {
        let present: Vec<f64> = column.iter().copied().filter(|value| !value.is_nan()).collect();
        let origin = present.first().copied().unwrap_or(0.0);
        let count = present.len().max(1) as f64;
        let mean = origin + present.iter().map(|value| value - origin).sum::<f64>() / count;
        let squares: f64 = present.iter().map(|value| (value - mean) * (value - mean)).sum();
        let deviation = (squares / count).sqrt();
        let levels = levels(&present);
        let steps = pairs(levels.len()).map(|(a, b)| ((), (levels[a] - levels[b]).abs()));
        let step = least(steps).map_or(0.0, |least| least.1);
        let shrink = if levels.len() == 2 { 2.0 * deviation / step } else { 1.0 };
        Self {
            mean,
            deviation,
            shrink,
            has_missing: present.len() < column.len(),
            step: (step * shrink).min(2.0 * deviation),
        }
    }

    /// The column's variance before taming.
    pub fn variance(&self) -> f64 {
        self.deviation * self.deviation
    }

    /// A value's tamed offset from the column's mean. A missing one stays missing.
    pub fn apply(&self, value: f64) -> f64 {
        let offset = (value - self.mean) * self.shrink;
        if offset.is_nan() || offset.abs() <= KNEE * self.deviation {
            offset
        } else if self.deviation > 0.0 {
            let excess = offset.abs() / self.deviation - KNEE;
            (self.deviation * (KNEE + libm::log(1.0 + excess))).copysign(offset)
        } else {
            0.0
        }
    }
}

/// The distinct values, if they are few and occur four times each on average; otherwise none.
fn levels(values: &[f64]) -> Vec<f64> {
    let mut levels = vec![];
    for value in values {
        if !levels.contains(value) {
            levels.push(*value);
        }
        if levels.len() > MOST_LEVELS.min(values.len() / 4) {
            return vec![];
        }
    }
    levels
}
