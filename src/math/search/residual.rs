//! Distances between long rows that lie near a few axes, from half the bytes of `f32` cells.
//!
//! A point is its part along the frame's axes plus a residual ρ of length r. For a row x and a
//! prototype w with unrounded sketches s,
//!
//! ‖x − w‖² = ‖sₓ − s_w‖² + 2(rₓ·r_w − ρₓ·ρ_w).
//!
//! The residuals are small, so `i16`s are precise enough for their product. If the stored ρ is
//! off by at most e and neither is longer than R, the product is off by at most eₓR_w + e_wRₓ.

use std::ops::Range;

use bytemuck::{cast, cast_slice_mut};
use wide::{f32x4, f64x4, i16x8, i32x4};

use super::podium::squared_distances;
use crate::math::Matrix;
use crate::math::lanes::{fetch, narrow};

/// Residuals are computed this many columns at a time.
pub const BLOCK: usize = 16;
/// The length of a stored residual, in its own steps. The product of two fits an `i32`.
const STEPS: f32 = 32_000.0;
/// A point is zoomed to this length, so that rounding its cells to whole numbers loses little.
const GRAINS: f32 = 2e9;
/// More than `f32` gets wrong in a residual, as a share of the point's distance from the origin.
/// Fifteen axes can come to 41 ε, and the residual's length in `f64` to 9 ε.
const BLUR: f32 = 64.0 * f32::EPSILON;
/// Keeps the step of a residual of nothing above zero.
const LEAST_BLUR: f32 = 1e-12;

/// What one step of a stored residual is, and the r, e and R above.
#[derive(Clone, Copy)]
struct Size {
    step: f32,
    length: f32,
    error: f32,
    reach: f32,
}

/// The unrounded sketches and the residuals of some points.
pub struct Residuals {
    /// The frame's axes, block after block.
    axes: Vec<[f32x4; 4]>,
    /// The length of a sketch in fours, and of a residual in blocks.
    quads: usize,
    blocks: usize,
    sketches: Vec<f32x4>,
    steps: Vec<[i16x8; 2]>,
    sizes: Vec<Size>,
}

impl Residuals {
    /// Makes room for `count` points.
    pub fn new(axes: &Matrix, count: usize) -> Self {
        let (quads, blocks) = ((axes.rows() + 1).div_ceil(4), axes.cols().div_ceil(BLOCK));
        let mut blocked = vec![[f32x4::ZERO; 4]; blocks * axes.rows()];
        let cells: &mut [f32] = cast_slice_mut(&mut blocked);
        for (index, axis) in axes.iter().enumerate() {
            for (column, entry) in axis.iter().enumerate() {
                cells[(column / BLOCK * axes.rows() + index) * BLOCK + column % BLOCK] =
                    *entry as f32;
            }
        }
        Self {
            axes: blocked,
            quads,
            blocks,
            sketches: Vec::with_capacity(count * quads),
            steps: Vec::with_capacity(count * blocks),
            sizes: Vec::with_capacity(count),
        }
    }

    /// Adds a point of this `length`, from its `cells`, padded to whole blocks, and its `sketch`.
    #[inline(never)]
    pub fn add(&mut self, cells: &[f64], sketch: &[f64], length: f32) {
        let first = self.sketches.len();
        self.sketches.resize(first + self.quads, f32x4::ZERO);
        let narrowed: &mut [f32] = cast_slice_mut(&mut self.sketches[first..]);
        narrowed.iter_mut().zip(sketch).for_each(|(narrowed, x)| *narrowed = *x as f32);
        let (rest, blur) = (narrowed[0], BLUR * length + LEAST_BLUR);
        let step = (rest + blur) / STEPS;
        let error = blur + 0.51 * step * (cells.len() as f32).sqrt();
        self.sizes.push(Size { step, length: rest, error, reach: rest + error });

        let zoom = f64::from(GRAINS / (length + blur));
        let mut along = [f32x4::ZERO; 16];
        along
            .iter_mut()
            .zip(&sketch[1..])
            .for_each(|(along, x)| *along = ((x * zoom) as f32).into());
        let first = self.steps.len();
        self.steps.resize(first + self.blocks, Default::default());
        let per_step = (1.0 / (zoom * f64::from(step))) as f32;
        write_steps(
            &mut self.steps[first..],
            cells,
            zoom,
            &self.axes,
            &along[..sketch.len() - 1],
            per_step,
        );
    }

    /// Brings the residuals of some `points` into the cache.
    pub fn fetch(&self, points: Range<usize>) {
        fetch(&self.steps[points.start * self.blocks..points.end * self.blocks]);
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
        let (quads, blocks) = (self.quads, self.blocks);
        let (sketch, steps) =
            (&self.sketches[index * quads..][..quads], &self.steps[index * blocks..][..blocks]);
        let (mut sketches, mut their_steps) = ([sketch; COUNT], [steps; COUNT]);
        for (at, unit) in units.iter().map(|&unit| unit as usize).enumerate() {
            sketches[at] = &others.sketches[unit * quads..][..quads];
            their_steps[at] = &others.steps[unit * blocks..][..blocks];
        }
        let products = products(steps, their_steps);
        let squares = squared_distances::<false, COUNT>(sketch, sketches);
        let mut measured = [(0.0, 0.0); COUNT];
        for at in 0..COUNT {
            let (x, w) = (self.sizes[index], others.sizes[units[at] as usize]);
            let across = x.length * w.length - products[at] as f32 * x.step * w.step;
            measured[at] =
                (squares[at] + 2.0 * across, 2.0 * (x.error * w.reach + w.error * x.reach));
        }
        measured
    }
}

/// Rounds what is left of the zoomed `cells` without their parts `along` the `axes`.
#[inline(never)]
fn write_steps(
    steps: &mut [[i16x8; 2]],
    cells: &[f64],
    zoom: f64,
    mut axes: &[[f32x4; 4]],
    along: &[f32x4],
    per_step: f32,
) {
    // Adding 1.5·2²³ leaves the nearest integer in the low bits.
    let (per_step, rounder) = (f32x4::splat(per_step), f32x4::splat((3 << 22) as f32));
    let round = |x: f32x4| cast::<_, i32x4>(x * per_step + rounder);
    let pack = |a, b| cast::<_, i16x8>(round(a) & i32x4::splat(0xffff) | round(b) << 16);
    for (steps, cells) in steps.iter_mut().zip(cells.as_chunks::<BLOCK>().0) {
        let [a, b, c, d] = cast::<_, [f64x4; 4]>(*cells);
        let mut left = [narrow(a * zoom), narrow(b * zoom), narrow(c * zoom), narrow(d * zoom)];
        for (axis, along) in axes.iter().zip(along) {
            (0..4).for_each(|at| left[at] -= axis[at] * *along);
        }
        *steps = [pack(left[0], left[1]), pack(left[2], left[3])];
        axes = &axes[along.len()..];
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
