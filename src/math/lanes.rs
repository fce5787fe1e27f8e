//! What SIMD loops need and `wide` lacks: conversions, and a way to load memory ahead.

use bytemuck::{Pod, cast, cast_slice};
use wide::{f32x4, f64x2, f64x4, i32x4, i64x2};

/// Adding 1.5·2⁵² rounds a float below 2⁵¹ to an integer, and leaves that in the low bits.
pub const ROUNDER: f64 = (3_u64 << 51) as f64;

/// Four floats below 2³¹ in size, rounded to whole numbers and then to `f32`. LLVM would round
/// them directly only one at a time.
#[inline(always)]
pub fn narrow(four: f64x4) -> f32x4 {
    let [a, _, b, _, c, _, d, _] = cast::<_, [i32; 8]>(four + f64x4::splat(ROUNDER));
    i32x4::from_array([a, b, c, d]).round_float()
}

/// Two `f32`s as `f64`s, which LLVM would also convert one at a time.
#[inline(always)]
pub fn widen(two: [f32; 2]) -> f64x2 {
    cfg_select! {
        target_arch = "wasm32" => {
            use std::arch::wasm32::{f64x2_promote_low_f32x4, i64x2_splat};
            cast(f64x2_promote_low_f32x4(i64x2_splat(cast(two))))
        }
        _ => f64x2::from_array(two.map(f64::from)),
    }
}

/// Four integers as floats, each within two roundings. None may be within 2³¹ of the largest.
#[inline(always)]
pub fn to_floats(four: [i64; 4]) -> f32x4 {
    // The low halves count as signed, so the high ones are rounded to the nearest.
    let [left, right] = cast::<_, [i64x2; 2]>(four);
    let halves = |two: i64x2| cast::<_, [i32; 4]>(two + i64x2::splat(1 << 31));
    let ([a, b, c, d], [e, f, g, h]) = (halves(left), halves(right));
    let lows = i32x4::from_array([a, c, e, g]) ^ i32x4::splat(i32::MIN);
    i32x4::from_array([b, d, f, h]).round_float() * f32x4::splat(4_294_967_296.0)
        + lows.round_float()
}

/// Reads one word of each cache line of `values`. Wasm has no prefetch, and a loop this short
/// waits for many lines at once, where one that computes waits for a few.
#[inline(always)]
pub fn fetch<T: Pod>(values: &[T]) {
    fetch_words(cast_slice(values));
}

#[inline(never)]
fn fetch_words(words: &[u32]) {
    let (fours, rest) = words.as_chunks::<64>();
    let seen = fours.iter().fold(0, |seen, at| seen ^ at[0] ^ at[16] ^ at[32] ^ at[48]);
    std::hint::black_box(rest.chunks(16).fold(seen, |seen, line| seen ^ line[0]));
}
