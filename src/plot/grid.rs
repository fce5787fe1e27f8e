//! A lattice laid out on the page: row 0 at the top, column 0 at the left.

use std::f64::consts::TAU;

use super::Drawn;
use super::colour::Colour;
use super::pen::{Pen, Point, Rect};
use crate::som::{Lattice, LatticeShape};

pub(super) struct Grid {
    /// Each unit's centre.
    pub centres: Vec<Point>,
    /// The distance between neighbours.
    pub step: f64,
    /// What the cells cover.
    pub bounds: Rect,
    /// A cell's corners around its centre, for a step of 1.
    corners: Vec<Point>,
}

impl Grid {
    pub fn new(lattice: &Lattice, rect: Rect) -> Self {
        let corners: Vec<Point> = match lattice.shape() {
            LatticeShape::Hexagonal => {
                (0..6).map(|i| polar([0.0; 2], 1.0 / 3_f64.sqrt(), f64::from(i) / 6.0)).collect()
            }
            LatticeShape::Square => vec![[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]],
        };
        let positions: Vec<Point> =
            (0..lattice.units()).map(|unit| lattice.position(unit)).collect();
        let most = |points: &[Point], axis: usize| {
            points.iter().map(|point| point[axis]).fold(0.0, f64::max)
        };
        let reach = [0, 1].map(|axis| most(&corners, axis));
        let [width, height] = [0, 1].map(|axis| most(&positions, axis) + 2.0 * reach[axis]);
        let step = (rect.width() / width).min(rect.height() / height);
        let bounds = Rect::around(rect.centre(), width * step, height * step);
        let centre = |[x, y]: Point| {
            [bounds.left + (x + reach[0]) * step, bounds.top + (y + reach[1]) * step]
        };
        Self { centres: positions.into_iter().map(centre).collect(), step, bounds, corners }
    }

    /// Fills a unit's cell, shrunk to `size`.
    pub fn cell(&self, pen: &Pen, unit: usize, size: f64, colour: Colour) {
        // Large cells keep a hairline apart. Small ones overlap, or smoothing would show seams.
        let across = size * self.step + if self.step > 11.0 { -0.9 } else { 0.4 };
        let [x, y] = self.centres[unit];
        let corners: Vec<Point> =
            self.corners.iter().map(|[dx, dy]| [x + dx * across, y + dy * across]).collect();
        pen.polygon(&corners, colour);
    }

    pub fn cells(&self, pen: &Pen, colour: impl Fn(usize) -> Colour) {
        (0..self.centres.len()).for_each(|unit| self.cell(pen, unit, 1.0, colour(unit)));
    }

    /// A link's line or, where it wraps round a torus, its two stubs.
    pub fn link(&self, a: usize, b: usize) -> Vec<[Point; 2]> {
        let (from, to) = (self.centres[a], self.centres[b]);
        let offset = [0, 1].map(|axis| to[axis] - from[axis]);
        let wraps = offset.map(|along| along.abs() > 1.01 * self.step);
        if wraps == [false; 2] {
            return vec![[from, to]];
        }
        let half = [0, 1].map(|axis| {
            if wraps[axis] { -0.45 * self.step * offset[axis].signum() } else { offset[axis] / 2.0 }
        });
        vec![
            [from, [from[0] + half[0], from[1] + half[1]]],
            [to, [to[0] - half[0], to[1] - half[1]]],
        ]
    }

    /// A slice of a disc on a unit, between two shares of a full turn.
    pub fn wedge(&self, pen: &Pen, unit: usize, size: f64, [from, to]: [f64; 2], colour: Colour) {
        let (centre, radius) = (self.centres[unit], size * 0.47 * self.step);
        if to - from > 0.999 {
            return pen.dot(centre, radius, colour);
        }
        let pieces = ((to - from) * 20.0).ceil().max(1.0);
        let arc = (0..=pieces as usize)
            .map(|i| polar(centre, radius, from + (to - from) * i as f64 / pieces));
        pen.polygon(&arc.chain([centre]).collect::<Vec<_>>(), colour);
    }

    pub fn drawn(&self, title: impl Into<String>, description: impl Into<String>) -> Drawn {
        Drawn::new(title, description).marked(&self.centres, self.step / 2.0)
    }
}

/// The point at a share of a clockwise turn from straight up.
fn polar([x, y]: Point, radius: f64, turn: f64) -> Point {
    let (sin, cos) = libm::sincos(turn * TAU);
    [x + radius * sin, y - radius * cos]
}
