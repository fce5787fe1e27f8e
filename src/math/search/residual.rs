//! Distances between long rows that lie near a few axes, from half the bytes of `f32` cells.
//!
//! A point is its part along the frame's axes plus a residual ρ of length r. For a row x and a
//! prototype w with unrounded sketches s,
//!
//! ‖x − w‖² = ‖sₓ − s_w‖² + 2(rₓ·r_w − ρₓ·ρ_w).
//!
//! The residuals are small, so `i16`s are precise enough for their product. If the stored ρ is
//! off by at most e and neither is longer than R, the product is off by at most eₓR_w + e_wRₓ.

use bytemuck::cast;
use wide::{f32x4, i16x8, i32x4};

use crate::math::lanes::held;

/// The length of a stored residual, in its own steps. The product of two fits an `i32`.
const STEPS: f32 = 32_000.0;
/// Keeps the step of a residual of nothing above zero, and covers what its length loses to
/// underflow.
const LEAST_LENGTH: f32 = 1e-12;

/// A point's unrounded sketch, what one step of its stored residual is, and the r, e and R above.
struct Head {
    sketch: [f32x4; 4],
    step: f32,
    length: f32,
    error: f32,
    reach: f32,
}

/// The unrounded sketches and the residuals of some points.
pub struct Residuals {
    /// The length of a residual, in sixteens.
    blocks: usize,
    heads: Vec<Head>,
    steps: Vec<[i16x8; 2]>,
}

impl Residuals {
    /// Makes room for `count` points.
    pub fn new(count: usize, cols: usize) -> Self {
        let blocks = cols.div_ceil(16);
        Self { blocks, heads: Vec::with_capacity(count), steps: Vec::with_capacity(count * blocks) }
    }

    /// Adds a point, from its `sketch` and its `residual`.
    #[inline(never)]
    pub fn add(&mut self, sketch: &[f64], residual: &[f32x4]) {
        let mut narrowed = [0.0; 16];
        narrowed.iter_mut().zip(sketch).for_each(|(narrowed, x)| *narrowed = *x as f32);
        let (length, step) = (narrowed[0], (narrowed[0] + LEAST_LENGTH) / STEPS);
        let error = LEAST_LENGTH + 0.53 * step * (4.0 * residual.len() as f32).sqrt();
        self.heads.push(Head {
            sketch: cast(narrowed),
            step,
            length,
            error,
            reach: length + error,
        });

        // Adding 1.5·2²³ leaves the nearest integer in the low bits.
        let (rounder, low) = held((f32x4::splat((3 << 22) as f32), i32x4::splat(0xffff)));
        let round = |x: f32x4| cast::<_, i32x4>(x * (1.0 / step) + rounder);
        let pack = |&[a, b]: &[f32x4; 2]| cast::<_, i16x8>(round(a) & low | round(b) << 16);
        let (blocks, last) = residual.as_chunks::<2>().0.as_chunks::<2>();
        self.steps.extend(blocks.iter().map(|[left, right]| [pack(left), pack(right)]));
        if let [last] = last {
            self.steps.push([pack(last), i16x8::ZERO]);
        }
    }

    pub fn length(&self, index: usize) -> f32 {
        self.heads[index].length
    }

    /// The squared distances from the point `index` to some `units` of the `others`, each with
    /// the most that the residuals can have put it off by.
    #[inline(always)]
    pub fn measure<const COUNT: usize>(
        &self,
        index: usize,
        others: &Self,
        units: [u32; COUNT],
    ) -> [(f32, f32); COUNT] {
        let steps = &self.steps[index * self.blocks..][..self.blocks];
        let mut their_steps = [steps; COUNT];
        for at in 0..COUNT {
            their_steps[at] = &others.steps[units[at] as usize * self.blocks..][..self.blocks];
        }
        let (products, x) = (products(steps, their_steps), &self.heads[index]);
        let mut measured = [(0.0, 0.0); COUNT];
        for at in 0..COUNT {
            let w = &others.heads[units[at] as usize];
            let square = |at: usize| (x.sketch[at] - w.sketch[at]) * (x.sketch[at] - w.sketch[at]);
            let [a, b, c, d] = ((square(0) + square(1)) + (square(2) + square(3))).to_array();
            let across = x.length * w.length - products[at] as f32 * x.step * w.step;
            measured[at] =
                ((a + c) + (b + d) + 2.0 * across, 2.0 * (x.error * w.reach + w.error * x.reach));
        }
        measured
    }
}

#[inline(never)]
fn products<const COUNT: usize>(
    row: &[[i16x8; 2]],
    others: [&[[i16x8; 2]]; COUNT],
) -> [i32; COUNT] {
    let (twos, last) = row.as_chunks::<2>();
    let (mut their_twos, mut sums) = ([twos; COUNT], [i32x4::ZERO; COUNT]);
    let product = |x: &[i16x8; 2], w: &[i16x8; 2]| x[0].dot(w[0]) + x[1].dot(w[1]);
    for at in 0..COUNT {
        their_twos[at] = &others[at].as_chunks::<2>().0[..twos.len()];
        if let [x] = last {
            sums[at] = product(x, &others[at][row.len() - 1]);
        }
    }
    for (at, x) in twos.iter().enumerate() {
        for (sum, w) in sums.iter_mut().zip(their_twos) {
            *sum += product(&x[0], &w[at][0]) + product(&x[1], &w[at][1]);
        }
    }
    let mut products = [0; COUNT];
    for (product, sum) in products.iter_mut().zip(sums) {
        let [a, b, c, d] = sum.to_array();
        *product = a.wrapping_add(b).wrapping_add(c).wrapping_add(d);
    }
    products
}
