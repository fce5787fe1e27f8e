//! What SIMD loops need and `wide` lacks: conversions, and constants that stay in registers.

use bytemuck::cast;
use wide::{f32x4, f64x2, f64x4, i32x4};

/// Adding 1.5·2⁵² rounds a float below 2⁵¹ to an integer, and leaves that in the low bits.
pub const ROUNDER: f64 = (3_u64 << 51) as f64;

/// A constant that a loop keeps in a register. V8 builds any other anew at each use, in three
/// instructions.
#[inline(always)]
pub fn held<T>(constant: T) -> T {
    std::hint::black_box(constant)
}

/// A function that rounds four `f64`s to `f32`s. LLVM converts them one at a time if it can see
/// how the halves are joined.
#[inline(always)]
pub fn narrower() -> impl Fn(f64x4) -> f32x4 {
    cfg_select! {
        target_arch = "wasm32" => {
            use std::arch::wasm32::{f32x4_demote_f64x2_zero as demote, i8x16_swizzle, u64x2, v128_or};
            let swap = held(u64x2(0x0f0e_0d0c_0b0a_0908, 0x0706_0504_0302_0100));
            move |four| {
                let [left, right] = cast(four);
                cast(v128_or(demote(left), i8x16_swizzle(demote(right), swap)))
            }
        }
        _ => |four: f64x4| f32x4::from_array(four.to_array().map(|x| x as f32)),
    }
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

/// A function that makes four integers floats, each within two roundings. None may be within 2³¹
/// of the largest.
#[inline(always)]
pub fn floater() -> impl Fn(&[[i64; 2]; 2]) -> f32x4 {
    let base = held(f32x4::splat(4_294_967_296.0));
    move |four: &[[i64; 2]; 2]| {
        let [lows, highs]: [i32x4; 2] = cfg_select! {
            // LLVM would gather the halves one at a time.
            target_arch = "wasm32" => {{
                use std::arch::wasm32::i32x4_shuffle as pick;
                let (left, right) = (cast(four[0]), cast(four[1]));
                cast([pick::<0, 2, 4, 6>(left, right), pick::<1, 3, 5, 7>(left, right)])
            }}
            _ => [0, 32].map(|shift| cast(four.map(|two| two.map(|x| (x >> shift) as i32)))),
        };
        // The low halves count as signed, so a negative one borrows from its high half.
        (highs - (lows >> 31_i32)).round_float() * base + lows.round_float()
    }
}
