//! Weighted sums of the units' totals, one sum and 48 columns at a time.
//!
//! Under a narrow kernel, a quarter of the terms that four neighbours share are nothing to any one
//! of them. A list for each sum leaves those out, which pays on wide tables.

use wide::f32x4;

use super::blend::Terms;
use crate::math::floats::Strip;

/// Beyond this radius a sum's terms overflow the nearest cache.
pub(super) const WIDEST_RADIUS: f64 = 2.0;
/// The strips in a panel: as many as one sum can keep in registers.
pub(super) const STRIPS: usize = 6;
type Panel = [Strip; STRIPS];

/// Writes the sum for each lane of a patch's `terms` to its line in `blended`. The `strips` hold
/// panel after panel, each for every unit.
#[inline(never)]
pub(super) fn blend(terms: &[Terms; 4], strips: &[Strip], blended: &mut [Strip]) {
    let (panels, blended): (&[Panel], _) = (strips.as_chunks().0, blended.as_chunks_mut().0);
    let width = blended.len() / 16;
    let mut own = vec![(0, 0.0); 4 * terms.iter().map(|terms| terms.ones.len()).sum::<usize>()];
    let mut ends = [0; 17];
    for lane in 0..16 {
        let mut count = ends[lane];
        for (unit, weights) in &terms[lane / 4].ones {
            let weight = weights.as_array()[lane % 4];
            own[count] = (*unit as usize, weight);
            count += usize::from(weight > 0.0);
        }
        ends[lane + 1] = count;
    }
    for (at, panels) in panels.chunks_exact(panels.len() / width).enumerate() {
        for lane in 0..16 {
            sum(&own[ends[lane]..ends[lane + 1]], panels, &mut blended[lane * width + at]);
        }
    }
}

/// In a function of its own, V8 keeps the sum in registers.
#[inline(never)]
fn sum(terms: &[(usize, f32)], panels: &[Panel], total: &mut Panel) {
    let mut sum = [Strip::default(); STRIPS];
    for &(at, weight) in terms {
        let weight = f32x4::splat(weight);
        for (sum, [left, right]) in sum.iter_mut().zip(&panels[at]) {
            *sum = [sum[0] + *left * weight, sum[1] + *right * weight];
        }
    }
    *total = sum;
}
