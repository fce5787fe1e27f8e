//! Weighted sums of the units' totals, four sums and eight columns at a time.
//!
//! Over links of one length, many units are equally far from each of four neighbours. Adding
//! their totals first, a·w + b·w = (a + b)·w, saves half of the multiplications.

use bytemuck::cast;
use wide::f32x4;

use crate::math::floats::{Strip, add_weighted};

/// The terms of four sums: units, with their weight in each sum.
#[derive(Clone, Default)]
pub(super) struct Terms {
    pub ones: Vec<(u32, f32x4)>,
    twos: Vec<([u32; 2], f32x4)>,
    fours: Vec<([[u32; 2]; 2], f32x4)>,
}

impl Terms {
    /// Drops the units that add less than one rounding to the total weight of every sum. With
    /// `lane_by_lane`, the others get no weight in those sums that they add so little to.
    #[inline(never)]
    pub fn drop_negligible(&mut self, hits: &[u32], lane_by_lane: bool) {
        let terms = &mut self.ones;
        let added =
            |&(unit, weights): &(u32, f32x4)| weights * f32x4::splat(hits[unit as usize] as f32);
        let total = terms.iter().fold(f32x4::ZERO, |total, term| total + added(term));
        let (least, mut count) = (total * f32x4::splat(f32::EPSILON / 2.0), 0);
        for at in 0..terms.len() {
            let term = terms[at];
            let counts = added(&term).simd_gt(least);
            terms[count] = (term.0, if lane_by_lane { term.1 & counts } else { term.1 });
            count += usize::from(counts.any());
        }
        terms.truncate(count);
    }

    /// Takes units with equal weights out of `ones`, to be added in twos and fours.
    pub fn collect_like_terms(&mut self) {
        pair_up(&mut self.ones, &mut self.twos);
        pair_up(&mut self.twos, &mut self.fours);
    }

    /// Writes the four sums of the units' `strips` to `lines`, `width` apart. In a function of
    /// its own, V8 keeps the sums in registers.
    #[inline(never)]
    pub fn blend(&self, strips: &[Strip], lines: &mut [Strip], width: usize) {
        let mut sums = [Strip::default(); 4];
        for (unit, weights) in &self.ones {
            add_weighted(&mut sums, strips[*unit as usize], weights.as_array());
        }
        for (two, weights) in &self.twos {
            add_weighted(&mut sums, sum_of_two(strips, two), weights.as_array());
        }
        for ([left, right], weights) in &self.fours {
            add_weighted(
                &mut sums,
                plus(sum_of_two(strips, left), sum_of_two(strips, right)),
                weights.as_array(),
            );
        }
        (0..4).for_each(|lane| lines[lane * width] = sums[lane]);
    }
}

/// Replaces `pairs` by pairs of `terms` with equal weights, and leaves the rest in `terms`.
#[inline(never)]
fn pair_up<Units: Copy>(terms: &mut Vec<(Units, f32x4)>, pairs: &mut Vec<([Units; 2], f32x4)>) {
    // By a hash of the weights, the last term that found no partner.
    let (mut waiting, mut kept) = ([u16::MAX; 256], 0);
    pairs.clear();
    for at in 0..terms.len() {
        let (units, weights) = terms[at];
        let [low, high] = cast::<_, [u64; 2]>(weights);
        let hash = (low ^ high.rotate_left(13)).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 56;
        let slot = &mut waiting[hash as usize];
        match terms[..kept].get_mut(usize::from(*slot)) {
            Some(other) if other.1.simd_eq(weights).all() => {
                pairs.push(([other.0, units], std::mem::take(&mut other.1)));
            }
            _ => (terms[kept], *slot, kept) = ((units, weights), kept as u16, kept + 1),
        }
    }
    let mut count = 0;
    for at in 0..kept {
        let term = terms[at];
        terms[count] = term;
        count += usize::from(term.1.simd_gt(f32x4::ZERO).any());
    }
    terms.truncate(count);
}

#[inline(always)]
fn sum_of_two(strips: &[Strip], units: &[u32; 2]) -> Strip {
    plus(strips[units[0] as usize], strips[units[1] as usize])
}

#[inline(always)]
fn plus(a: Strip, b: Strip) -> Strip {
    [a[0] + b[0], a[1] + b[1]]
}
