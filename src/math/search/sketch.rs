//! Short stand-ins for rows and prototypes, which are never farther apart than the originals.
//!
//! A sketch is a point's coordinates along the frame's axes, and then the length of what those
//! leave out. It is pulled into the frame's ball and rounded to whole ticks. Only the rounding
//! can lengthen a distance, by at most one tick in each coordinate: see [`rounding_error`].

use std::ops::Range;

use wide::f32x4;

use super::frame::{Frame, RADIUS};
use super::holes::{self, Hole};
use crate::math::Matrix;
use crate::math::products::{dot, products};
use crate::math::task::{Pace, ranges};

/// Two coordinates of a sketch.
pub type Pair = [i16; 2];

/// Points in a [`Frame`], all measured in its ticks.
pub struct Points {
    quads: usize,
    pairs: usize,
    cells: Vec<f32x4>,
    sketches: Vec<Pair>,
    /// Each point's distance from the origin, and its sketch's squared.
    lengths: Vec<(f32, i32)>,
    holes: Vec<Hole>,
    /// Where each point's holes end.
    hole_ends: Vec<u32>,
}

/// One of the [`Points`].
pub struct Point<'a> {
    /// All its cells, padded with zeros; NaN where one is missing.
    pub cells: &'a [f32x4],
    pub sketch: &'a [Pair],
    /// Its distance from the origin.
    pub length: f32,
    /// The squared length of the sketch.
    pub square: i32,
    pub holes: &'a [Hole],
}

/// The most by which two sketches of `pairs` can be farther apart than their points.
/// A quarter of a tick covers all arithmetic in `f64`.
pub fn rounding_error(pairs: usize) -> f32 {
    (2.0 * pairs as f32).sqrt() + 0.25
}

impl Points {
    pub async fn new(frame: &Frame, data: &Matrix, rows: Range<usize>) -> Self {
        let (count, quads, pairs) = (rows.len(), data.cols().div_ceil(4), frame.pairs());
        let mut points = Self {
            quads,
            pairs,
            cells: vec![f32x4::ZERO; count * quads],
            sketches: vec![[0; 2]; count * pairs],
            lengths: Vec::with_capacity(count),
            holes: vec![],
            hole_ends: Vec::with_capacity(count + 1),
        };
        points.hole_ends.push(0);
        let mut pace = Pace::default();
        for chunk in ranges(count, (4096 / data.cols().max(1)).max(4)) {
            points.add(frame, data, rows.start + chunk.start..rows.start + chunk.end);
            pace.spend(chunk.len() * (32 * data.cols() + 128)).await;
        }
        points
    }

    fn add(&mut self, frame: &Frame, data: &Matrix, rows: Range<usize>) {
        let mut ticks = Vec::with_capacity(rows.len() * data.cols());
        for row in rows {
            ticks.extend(
                data.row(row)
                    .iter()
                    .zip(&frame.origin)
                    .map(|(x, origin)| (x - origin) * frame.scale),
            );
        }
        let (mut ticks, first) = (Matrix::new(data.cols(), ticks), self.lengths.len());
        for (index, row) in (first..).zip(ticks.iter_mut()) {
            let cells: &mut [f32] = bytemuck::cast_slice_mut(&mut self.cells[index * self.quads..]);
            cells.iter_mut().zip(&*row).for_each(|(cell, x)| *cell = *x as f32);
            holes::fill(row, frame.axes.as_ref(), &mut self.holes);
            self.hole_ends.push(self.holes.len() as u32);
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
        let rounded = self.sketches[self.lengths.len() * self.pairs..].as_flattened_mut();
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

    pub fn len(&self) -> usize {
        self.lengths.len()
    }

    pub fn has_holes(&self) -> bool {
        !self.holes.is_empty()
    }

    #[inline]
    pub fn cells(&self, index: usize) -> &[f32x4] {
        &self.cells[index * self.quads..][..self.quads]
    }

    #[inline]
    pub fn sketch(&self, index: usize) -> &[Pair] {
        &self.sketches[index * self.pairs..][..self.pairs]
    }

    #[inline]
    pub fn get(&self, index: usize) -> Point<'_> {
        let (length, square) = self.lengths[index];
        let holes = &self.holes[self.hole_ends[index] as usize..self.hole_ends[index + 1] as usize];
        Point { cells: self.cells(index), sketch: self.sketch(index), length, square, holes }
    }
}
