//! Short stand-ins for rows and prototypes, which are never farther apart than the originals.
//!
//! A sketch is a point's coordinates along the frame's axes, and then the length of what those
//! leave out. It is pulled into the frame's ball and rounded to whole ticks. Only the rounding
//! can lengthen a distance, by at most one tick in each coordinate.

use std::ops::Range;

use wide::f32x4;

use super::frame::{Frame, RADIUS};
use super::holes::{self, Hole};
use crate::math::Matrix;
use crate::math::products::{dot, products, update};
use crate::math::task::{Pace, ranges};

/// Four coordinates of a sketch.
pub type Quad = [i16; 4];

/// Points in a [`Frame`], all measured in its ticks.
pub struct Points {
    /// The length of a point's cells and of its sketch, in fours.
    width: usize,
    quads: usize,
    cells: Vec<f32x4>,
    sketches: Vec<Quad>,
    /// Each point's distance from the origin, and its sketch's squared.
    lengths: Vec<(f32, i32)>,
    holes: Vec<Hole>,
    /// Where each point's holes begin, and where the last one's end.
    hole_starts: Vec<u32>,
}

impl Points {
    pub async fn new(frame: &Frame, data: &Matrix, rows: Range<usize>) -> Self {
        let (count, width, quads) =
            (rows.len(), data.cols().div_ceil(4), frame.coordinates().div_ceil(4));
        let mut points = Self {
            width,
            quads,
            cells: Vec::with_capacity(count * width),
            sketches: Vec::with_capacity(count * quads),
            lengths: Vec::with_capacity(count),
            holes: vec![],
            hole_starts: Vec::with_capacity(count + 1),
        };
        points.hole_starts.push(0);
        let mut pace = Pace::default();
        // Products take four rows at a time.
        for chunk in ranges(count, 4 * (1024 / data.cols().max(1)).max(1)) {
            points.add(frame, data, rows.start + chunk.start..rows.start + chunk.end);
            pace.spend(chunk.len() * (32 * data.cols() + 128)).await;
        }
        points
    }

    #[inline(never)]
    fn add(&mut self, frame: &Frame, data: &Matrix, rows: Range<usize>) {
        let (mut ticks, first) = (Matrix::zeros(rows.len(), data.cols()), self.lengths.len());
        let scale = frame.scale;
        self.cells.resize((first + ticks.rows()) * self.width, f32x4::ZERO);
        self.sketches.resize((first + ticks.rows()) * self.quads, [0; 4]);
        for (offset, row) in ticks.iter_mut().enumerate() {
            update(row, [data.row(rows.start + offset), &frame.origin], |_, x, origin| {
                (x - origin) * scale
            });
            let cells: &mut [f32] =
                bytemuck::cast_slice_mut(&mut self.cells[(first + offset) * self.width..]);
            cells.iter_mut().zip(&*row).for_each(|(cell, x)| *cell = *x as f32);
            holes::fill(row, frame.axes.as_ref(), &mut self.holes);
            self.hole_starts.push(self.holes.len() as u32);
        }
        match &frame.axes {
            None => ticks.iter().for_each(|row| self.add_sketch(row, dot(row, row))),
            Some(axes) => {
                let mut sketch = vec![];
                for (row, along) in ticks.iter().zip(products(&ticks, axes).iter()) {
                    let square = dot(row, row);
                    sketch.clear();
                    sketch.push((square - dot(along, along)).max(0.0).sqrt());
                    sketch.extend_from_slice(along);
                    self.add_sketch(&sketch, square);
                }
            }
        }
    }

    /// Rounds the next sketch, of this `square` length. One too long to measure stays zero.
    fn add_sketch(&mut self, sketch: &[f64], square: f64) {
        let length = square.sqrt();
        let shrink = if length > RADIUS { RADIUS / length } else { 1.0 };
        let rounded = self.sketches[self.lengths.len() * self.quads..].as_flattened_mut();
        let mut rounded_square = 0;
        if length.is_finite() {
            for (rounded, x) in rounded.iter_mut().zip(sketch) {
                // Adding 1.5·2⁵² leaves the nearest integer in the low bits.
                *rounded = (x * shrink + (3_u64 << 51) as f64).to_bits() as i16;
                rounded_square += i32::from(*rounded) * i32::from(*rounded);
            }
        }
        self.lengths.push((length as f32, rounded_square));
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.lengths.len()
    }

    #[inline(always)]
    pub fn quads(&self) -> usize {
        self.quads
    }

    /// All cells of a point, padded with zeros; NaN where one is missing.
    #[inline(always)]
    pub fn cells(&self, index: usize) -> &[f32x4] {
        &self.cells[index * self.width..][..self.width]
    }

    /// A point's distance from the origin.
    #[inline(always)]
    pub fn length(&self, index: usize) -> f32 {
        self.lengths[index].0
    }

    #[inline(always)]
    pub fn sketch(&self, index: usize) -> &[Quad] {
        &self.sketches[index * self.quads..][..self.quads]
    }

    #[inline(always)]
    pub fn sketches(&self, range: Range<usize>) -> &[Quad] {
        &self.sketches[range.start * self.quads..range.end * self.quads]
    }

    /// The squared length of a point's sketch.
    #[inline(always)]
    pub fn square(&self, index: usize) -> i32 {
        self.lengths[index].1
    }

    #[inline(always)]
    pub fn holes(&self, index: usize) -> &[Hole] {
        &self.holes[self.hole_starts[index] as usize..self.hole_starts[index + 1] as usize]
    }

    #[inline(always)]
    pub fn has_holes(&self, range: Range<usize>) -> bool {
        self.hole_starts[range.start] != self.hole_starts[range.end]
    }
}
