//! The neighbourhood radius of each epoch, as the SOM Toolbox sets it.

use super::Epochs;

/// The lengths of the rough phase and the fine phase.
pub(super) fn phases(epochs: Epochs, units: usize, rows: usize) -> [usize; 2] {
    let toolbox = [10, 40].map(|passes| (passes * units).div_ceil(rows));
    match epochs {
        Epochs::Default => [toolbox[0].max(10), toolbox[1].max(20)],
        Epochs::Toolbox => toolbox,
        Epochs::Count(count) => {
            let rough = (count.saturating_add(1) / 3) as usize;
            [rough, count as usize - rough]
        }
    }
}

/// From r₀ = ⌈longer side / 8⌉ down to r₁ = max(1, r₀/4) in the rough phase, then on to 1.
pub(super) fn radii([rough, fine]: [usize; 2], longer_side: usize) -> Vec<f64> {
    let first = longer_side.div_ceil(8) as f64;
    let middle = (first / 4.0).max(1.0);
    let line = |from: f64, to: f64, count: usize| {
        (0..count).map(move |epoch| from + (to - from) * epoch as f64 / (count - 1).max(1) as f64)
    };
    line(first, middle, rough).chain(line(middle, 1.0, fine)).collect()
}
