//! What a node does to its weighted sum.
//!
//! The functions are SIMD polynomials and their quotients, within 1e-5 of the true ones and the same on every
//! platform. Each clamps its argument, so that no chain of nodes can overflow.

use std::f32::consts::{FRAC_1_PI, FRAC_PI_4, LN_2, LOG2_E, PI};

use serde::{Deserialize, Serialize};
use wide::f32x4;

/// The steepened sigmoid of §4.1.
const SIGMOID_SLOPE: f32 = 4.9;
/// The largest argument of the functions that do not level off by themselves.
const REACH: f32 = 1e4;
/// Adding 1.5·2²³ rounds to a whole number, and leaves that number in the lowest bits.
const ROUNDER: f32x4 = f32x4::splat(12_582_912.0);

/// A node's function.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, tsify::Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Activation {
    /// x. Output nodes, and only they, are linear.
    Linear,
    /// 1/(1 + exp(−4.9x)).
    Sigmoid,
    /// tanh x.
    Tanh,
    /// exp(−x²).
    Gaussian,
    /// x².
    Square,
    /// sin 2x.
    Sine,
    /// |x|.
    Abs,
}

impl Activation {
    /// The kinds that [`Growth::Join`](super::Growth::Join) draws from.
    pub const BENDING: [Self; 5] =
        [Self::Tanh, Self::Gaussian, Self::Square, Self::Sine, Self::Abs];

    /// The name that model files use.
    pub fn name(self) -> &'static str {
        ["linear", "sigmoid", "tanh", "gaussian", "square", "sine", "abs"][self as usize]
    }

    /// Replaces each sum by the node's answer to it.
    pub fn apply(self, sums: &mut [f32x4]) {
        match self {
            Self::Linear => {}
            Self::Sigmoid => replace(sums, |x| logistic(x, SIGMOID_SLOPE)),
            Self::Tanh => replace(sums, |x| logistic(x, 2.0) * 2.0 - 1.0),
            Self::Gaussian => replace(sums, |x| exp(-square(x))),
            Self::Square => replace(sums, square),
            Self::Sine => replace(sums, |x| sin(clamp(x, REACH) * 2.0)),
            Self::Abs => replace(sums, |x| clamp(x, REACH).abs()),
        }
    }

    /// The derivative at `sum`, where the node gave `answer`.
    #[inline]
    pub fn slope(self, sum: f32x4, answer: f32x4) -> f32x4 {
        let sum = clamp(sum, REACH);
        match self {
            Self::Linear => f32x4::ONE,
            Self::Sigmoid => answer * (f32x4::ONE - answer) * SIGMOID_SLOPE,
            Self::Tanh => f32x4::ONE - answer * answer,
            Self::Gaussian => sum * answer * -2.0,
            Self::Square => sum * 2.0,
            Self::Sine => sin((sum + FRAC_PI_4) * 2.0) * 2.0,
            Self::Abs => f32x4::ONE.copysign(sum),
        }
    }
}

#[inline]
fn replace(values: &mut [f32x4], function: impl Fn(f32x4) -> f32x4) {
    values.iter_mut().for_each(|value| *value = function(*value));
}

/// Platforms disagree on the minimum of a NaN, but no sum is one: inputs and weights are bounded.
#[inline]
fn clamp(x: f32x4, reach: f32) -> f32x4 {
    x.fast_max(f32x4::splat(-reach)).fast_min(f32x4::splat(reach))
}

#[inline]
fn square(x: f32x4) -> f32x4 {
    let x = clamp(x, REACH);
    x * x
}

/// 1/(1 + exp(−slope·x)), with a single division.
#[inline]
fn logistic(x: f32x4, slope: f32) -> f32x4 {
    let (above, below) = power_of_two(x * (-slope * LOG2_E));
    below / (below + above)
}

/// eˣ. It levels off beyond ±20.
#[inline]
pub fn exp(x: f32x4) -> f32x4 {
    let (above, below) = power_of_two(x * LOG2_E);
    above / below
}

/// 2ˣ as a fraction: 2ⁿ·eʳ, with Padé's eʳ ≈ (12 + 6r + r²)/(12 − 6r + r²) for |r| ≤ ½ ln 2.
#[inline]
fn power_of_two(x: f32x4) -> (f32x4, f32x4) {
    let x = clamp(x, 29.0);
    let rounded = x + ROUNDER;
    // r/ln 2, so each term below is divided by (ln 2)².
    let rest = x - (rounded - ROUNDER);
    let (even, odd) = (rest * rest + 12.0 / (LN_2 * LN_2), rest * (6.0 / LN_2));
    (f32x4::from_bits((even + odd).to_bits() + (rounded.to_bits() << 23)), even - odd)
}

/// sin x = (−1)ⁿ·sin(x − nπ), with Taylor's series within ±π/2.
#[inline]
fn sin(x: f32x4) -> f32x4 {
    let rounded = x * FRAC_1_PI + ROUNDER;
    let rest = x - (rounded - ROUNDER) * PI;
    let square = rest * rest;
    let tail = (square * (1.0 / 362_880.0) - 1.0 / 5_040.0) * square + 1.0 / 120.0;
    let series = (tail * square - 1.0 / 6.0) * square + 1.0;
    (rest * series) ^ f32x4::from_bits(rounded.to_bits() << 31)
}
