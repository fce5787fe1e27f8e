//! The kernel K = exp(−d²/λ²), sixteen units at a time, so that no M × M matrix ever exists.

use wide::{f32x4, i32x4};

use super::paths::{Lanes, Patch, Paths};
use super::relaxation::temperature;
use super::{Lattice, Relaxation};

/// exp(−this) is the precision of an `f32`.
pub(super) const PRECISION: f32 = 16.7;
/// exp(−x) is zero in an `f64` beyond this.
const LAST_EXPONENT: f32 = 745.0;

/// The kernel of one epoch.
pub(super) struct Neighbourhood<'a> {
    pub paths: Paths<'a>,
    /// 1/λ², times α² for SOM(α), whose links then count as 1 long.
    sharpness: f32,
    /// Room for the units of a window that are wanted.
    listed: Vec<u32>,
}

impl<'a> Neighbourhood<'a> {
    #[inline(never)]
    pub fn new(
        lattice: &'a Lattice,
        relaxation: Relaxation,
        link_counts: &[u32],
        radius: f64,
    ) -> Self {
        let (alpha, paths) = match relaxation {
            Relaxation::Uniform { alpha, distance } => (alpha, Paths::uniform(lattice, distance)),
            Relaxation::DataDriven { .. } => {
                (1.0, Paths::learned(lattice, &relaxation.link_lengths(link_counts)))
            }
        };
        let rate = (alpha / temperature(radius)).clamp(1e-12, 1e12);
        Self { paths, sharpness: (rate * rate) as f32, listed: vec![0; lattice.units()] }
    }

    /// Lists K from the units of `patch` to the units that are `wanted`.
    ///
    /// Each lane is divided by its largest weight, which would otherwise underflow far from
    /// the data; the divisors are returned as exponents. `range` gives each unit of the patch a
    /// bound on its distance to the nearest wanted one, and a cut: weights below exp(−cut) of the
    /// largest are zero. So is a whole lane whose largest is zero in an `f64`.
    pub fn weigh(
        &mut self,
        patch: &Patch,
        range: impl Fn(usize) -> (f32, f32),
        wanted: impl Fn(usize) -> bool,
        weights: [&mut Vec<(u32, f32x4)>; 4],
    ) -> Lanes {
        let (mut cuts, mut last) = ([0.0; 16], 0.0_f32);
        for (lane_cut, unit) in cuts.iter_mut().zip(patch.as_flattened()) {
            let (gap, cut) = unit.map_or((0.0, 0.0), &range);
            (*lane_cut, last) =
                (cut, last.max((gap * gap * self.sharpness).min(LAST_EXPONENT) + cut));
        }
        let cuts: Lanes = bytemuck::cast(cuts);
        self.paths.measure(patch, (last / self.sharpness).sqrt() * 1.001 + 0.001);
        let (mut listed, mut nearest) = (0, [f32x4::splat(f32::INFINITY); 4]);
        for &unit in &self.paths.window {
            self.listed[listed] = unit;
            listed += usize::from(wanted(unit as usize));
        }
        for &unit in &self.listed[..listed] {
            let distances = &self.paths.distances[unit as usize];
            nearest
                .iter_mut()
                .zip(distances)
                .for_each(|(nearest, d)| *nearest = nearest.fast_min(*d));
        }
        let offsets = nearest.map(|nearest| nearest * nearest * f32x4::splat(self.sharpness));
        for (square, weights) in weights.into_iter().enumerate() {
            let alive = offsets[square].simd_le(f32x4::splat(LAST_EXPONENT));
            self.list_weights(square, listed, nearest[square], alive & cuts[square], weights);
        }
        offsets
    }

    /// The weights from one square to the first `listed` units, where any is within its `cut`.
    #[inline(never)]
    fn list_weights(
        &self,
        square: usize,
        listed: usize,
        nearest: f32x4,
        cut: f32x4,
        weights: &mut Vec<(u32, f32x4)>,
    ) {
        let (sharpness, distances, mut count) =
            (f32x4::splat(self.sharpness), &self.paths.distances[..], 0);
        weights.resize(listed, Default::default());
        for &unit in &self.listed[..listed] {
            let distance = distances[unit as usize][square];
            let exponent = (distance - nearest) * (distance + nearest) * sharpness;
            weights[count] = (unit, exponent);
            count += usize::from(exponent.simd_lt(cut).any());
        }
        weights.truncate(count);
        for (_, weight) in weights {
            let counts = weight.simd_lt(cut);
            *weight = decay(*weight & counts) & counts;
        }
    }

    /// The number of units that the last patch looked at.
    pub fn window_size(&self) -> usize {
        self.paths.window.len()
    }
}

/// exp(−x) for x from 0 to 80, as 2ⁿ·exp(r) with |r| ≤ ½·ln 2 and Taylor's series for exp(r).
/// Plain multiplications and additions give the same bits everywhere.
fn decay(x: f32x4) -> f32x4 {
    const LN_2: [f32; 2] = [355.0 / 512.0, -2.121_944_4e-4];
    const SERIES: [f32; 6] = [1.0 / 120.0, 1.0 / 24.0, 1.0 / 6.0, 0.5, 1.0, 1.0];
    let rounder = f32x4::splat((3 << 22) as f32);
    let rounded = rounder - x * f32x4::LOG2_E;
    let n = rounded - rounder;
    let r = n * f32x4::splat(-LN_2[0]) - x - n * f32x4::splat(LN_2[1]);
    let series =
        SERIES.iter().fold(f32x4::splat(1.0 / 720.0), |sum, term| sum * r + f32x4::splat(*term));
    bytemuck::cast(bytemuck::cast::<_, i32x4>(series) + (bytemuck::cast::<_, i32x4>(rounded) << 23))
}
