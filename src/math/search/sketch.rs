//! Short stand-ins for rows and prototypes, which are never farther apart than the originals.
//!
//! A sketch is a point's coordinates along the frame's axes, and then the length of what those
//! leave out. It is pulled into the frame's ball and rounded to whole ticks. Only the rounding
//! can lengthen a distance, by at most one tick in each coordinate.

use std::ops::Range;

use wide::f32x4;

use super::frame::{Frame, RADIUS};
use super::holes::{self, Hole};
use super::residual::{BLOCK, Residuals};
use crate::math::Matrix;
use crate::math::lanes::{ROUNDER, fetch};
use crate::math::products::{dot, products, subtract};
use crate::math::task::{Pace, ranges};

/// Four coordinates of a sketch.
pub type Quad = [i16; 4];

/// Points in a [`Frame`], all measured in its ticks.
pub struct Points {
    /// The length of a point's cells and of its sketch, in fours.
    width: usize,
    quads: usize,
    /// Empty if `residuals` stand in for them.
    cells: Vec<f32x4>,
    pub residuals: Option<Residuals>,
    sketches: Vec<Quad>,
    /// Each point's distance from the origin, and its sketch's squared.
    lengths: Vec<(f32, i32)>,
    holes: Vec<Hole>,
    /// Where each point's holes begin, and where the last one's end.
    hole_starts: Vec<u32>,
}

impl Points {
    /// The images of these `rows`. With `keep_cells`, residuals do not replace their cells.
    pub async fn new(frame: &Frame, data: &Matrix, rows: Range<usize>, keep_cells: bool) -> Self {
        let (count, cols, quads) = (rows.len(), data.cols(), frame.coordinates().div_ceil(4));
        let residuals = frame.few_axes().map(|axes| Residuals::new(axes, count));
        let width = if keep_cells || residuals.is_none() { cols.div_ceil(4) } else { 0 };
        let mut points = Self {
            width,
            quads,
            cells: Vec::with_capacity(count * width),
            sketches: Vec::with_capacity(count * quads),
            lengths: Vec::with_capacity(count),
            holes: vec![],
            hole_starts: Vec::with_capacity(count + 1),
            residuals,
        };
        points.hole_starts.push(0);
        // Products take four rows at a time.
        let at_a_time = (4 * (1024 / cols.max(1)).max(1)).min(count.max(1));
        let padded = cols.next_multiple_of(if points.residuals.is_some() { BLOCK } else { 4 });
        let (mut ticks, mut pace) = (Matrix::zeros(at_a_time, padded), Pace::default());
        for chunk in ranges(count, at_a_time) {
            points.add(frame, data, rows.start + chunk.start..rows.start + chunk.end, &mut ticks);
            pace.spend(chunk.len() * (32 * cols + 128)).await;
        }
        points
    }

    /// Adds some `rows`, by way of their `ticks`.
    #[inline(never)]
    fn add(&mut self, frame: &Frame, data: &Matrix, rows: Range<usize>, ticks: &mut Matrix) {
        let (cols, first) = (data.cols(), self.lengths.len());
        self.sketches.resize((first + rows.len()) * self.quads, [0; 4]);
        fetch(data.cells_of(rows.clone()));
        let mut squares = Vec::with_capacity(rows.len());
        for (row, index) in ticks.iter_mut().zip(rows) {
            let mut square = subtract(row, data.row(index), &frame.origin, frame.scale);
            let narrow = |&[a, b, c, d]: &[f64; 4]| {
                f32x4::from_array([a as f32, b as f32, c as f32, d as f32])
            };
            self.cells.extend(row.as_chunks().0[..self.width].iter().map(narrow));
            if square.is_nan() {
                holes::fill(&mut row[..cols], frame.axes.as_ref(), &mut self.holes);
                square = dot(row, row);
            }
            squares.push(square);
            self.hole_starts.push(self.holes.len() as u32);
        }
        let Some(axes) = &frame.axes else {
            return ticks
                .iter()
                .zip(squares)
                .for_each(|(row, square)| self.add_sketch(row, square));
        };
        let mut sketch = vec![];
        for ((row, square), along) in ticks.iter().zip(squares).zip(products(ticks, axes).iter()) {
            sketch.clear();
            sketch.push((square - dot(along, along)).max(0.0).sqrt());
            sketch.extend_from_slice(along);
            self.add_sketch(&sketch, square);
            if let Some(residuals) = &mut self.residuals {
                residuals.add(row, &sketch, square.sqrt() as f32);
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
                *rounded = (x * shrink + ROUNDER).to_bits() as i16;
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

    /// The numbers that a distance sums in `f32`.
    #[inline(always)]
    pub fn terms(&self) -> usize {
        4 * if self.residuals.is_some() { self.quads } else { self.width }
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
