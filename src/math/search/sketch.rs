//! Short stand-ins for rows and prototypes, which are never farther apart than the originals.
//!
//! A sketch is a point's coordinates along the frame's axes, and then the length of what those
//! leave out. It is pulled into the frame's ball and rounded to whole ticks. Only the rounding
//! can lengthen a distance, by at most [`Frame::rounding_error`].

use std::ops::Range;

use wide::f32x4;

use super::frame::{Frame, RADIUS};
use super::holes::{self, Hole};
use super::leak::Leak;
use super::podium::Tolerance;
use super::residual::Residuals;
use crate::math::Matrix;
use crate::math::floats::Floats;
use crate::math::lanes::ROUNDER;
use crate::math::products::dot;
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
    /// How well the distances from these points are measured.
    pub tolerance: Tolerance,
    sketches: Vec<Quad>,
    /// Each point's distance from the origin, and its sketch's squared.
    lengths: Vec<(f32, i32)>,
    holes: Vec<Hole>,
    /// Where each point's holes begin, and where the last one's end.
    hole_starts: Vec<u32>,
    /// Up to the last point that has one.
    leaks: Vec<Option<Leak>>,
    blur: f32,
}

impl Points {
    /// The images of these `rows`. With `keep_cells`, residuals do not replace their cells.
    pub async fn new(frame: &Frame, data: &Matrix, rows: Range<usize>, keep_cells: bool) -> Self {
        let (count, cols, quads) = (rows.len(), data.cols(), frame.coordinates().div_ceil(4));
        let residuals = frame.has_few_axes().then(|| Residuals::new(count, cols));
        let tolerance = match residuals {
            Some(_) => Tolerance::new(16, frame.blur()),
            None => Tolerance::new(cols + 3, 0.0),
        };
        let width = if keep_cells || residuals.is_none() { cols.div_ceil(4) } else { 0 };
        let mut points = Self {
            width,
            quads,
            cells: Vec::with_capacity(count * width),
            sketches: Vec::with_capacity(count * quads),
            lengths: Vec::with_capacity(count),
            holes: vec![],
            leaks: vec![],
            blur: frame.blur(),
            hole_starts: Vec::with_capacity(count + 1),
            residuals,
            tolerance,
        };
        points.hole_starts.push(0);
        // Products take four rows at a time.
        let at_a_time = (4 * (1024 / cols.max(1)).max(1)).min(count.max(1));
        let (mut ticks, mut pace) = (Floats::default(), Pace::default());
        for chunk in ranges(count, at_a_time) {
            points.add(frame, data, rows.start + chunk.start..rows.start + chunk.end, &mut ticks);
            pace.spend(chunk.len() * (32 * cols + 128)).await;
        }
        points
    }

    /// Adds some `rows`, by way of their `ticks`.
    #[inline(never)]
    fn add(&mut self, frame: &Frame, data: &Matrix, rows: Range<usize>, ticks: &mut Floats) {
        let (cols, first) = (data.cols(), self.lengths.len());
        self.sketches.resize((first + rows.len()) * self.quads, [0; 4]);
        ticks.reset(rows.len(), cols);
        for (at, index) in rows.enumerate() {
            let has_holes = ticks.set(at, data.row(index), &frame.origin, frame.scale);
            self.cells.extend_from_slice(&ticks.row(at)[..self.width]);
            if has_holes {
                holes::empty(ticks.row_mut(at), &mut self.holes);
            }
            self.hole_starts.push(self.holes.len() as u32);
        }
        let Some(axes) = &frame.axes else {
            return ticks.widened(cols).iter().for_each(|sketch| self.add_sketch(sketch));
        };
        let mut sketch = vec![0.0; frame.coordinates()];
        let mut along = ticks.products(axes);
        if self.has_holes(first..first + ticks.rows()) {
            for (at, along) in along.iter().enumerate() {
                let [start, end] = [0, 1].map(|edge| self.hole_starts[first + at + edge] as usize);
                holes::fill(ticks.row_mut(at), along, &frame.entries, &mut self.holes[start..end]);
            }
            along = ticks.products(axes);
        }
        axes.add_mixtures(&|row, axis| -along.row(row)[axis], ticks);
        for (at, along) in along.iter().enumerate() {
            sketch[0] = ticks.length(at).into();
            sketch[1..].copy_from_slice(along);
            self.add_sketch(&sketch);
            if let Some(residuals) = &mut self.residuals {
                residuals.add(&sketch, ticks.row(at));
                let (holes, blur) = (self.holes(first + at), self.blur * self.length(first + at));
                if !holes.is_empty() {
                    let leak =
                        Leak::new(ticks.row(at), sketch[0] as f32, blur, holes, &frame.entries);
                    self.leaks.resize(first + at, None);
                    self.leaks.push(leak);
                }
            }
        }
    }

    /// Rounds the next `sketch`. One too long to measure stays zero.
    fn add_sketch(&mut self, sketch: &[f64]) {
        let length = dot(sketch, sketch).sqrt();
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

    /// What a point's holes can hide, if that is known and little.
    #[inline(always)]
    pub fn leak(&self, index: usize) -> Option<&Leak> {
        self.leaks.get(index)?.as_ref()
    }

    /// The most that a point's residual can be long, if the points have residuals.
    pub fn longest_residual(&self, index: usize) -> f32 {
        let length = self.residuals.as_ref().map_or(0.0, |residuals| residuals.length(index));
        length + self.blur * self.length(index)
    }

    #[inline(always)]
    pub fn has_holes(&self, range: Range<usize>) -> bool {
        self.hole_starts[range.start] != self.hole_starts[range.end]
    }
}
