//! The grid of units and the links between them.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::Error;
use crate::limits;

/// Which units touch.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum LatticeShape {
    /// Six neighbours; odd rows sit half a step to the right.
    #[default]
    Hexagonal,
    /// Four neighbours.
    Square,
}

/// A step from a unit to a neighbour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Edge {
    pub unit: u32,
    pub link: u32,
}

impl Edge {
    /// Stands where a unit has no neighbour.
    const NONE: Self = Self { unit: u32::MAX, link: u32::MAX };
}

/// A unit's edges: three that lead right or down, then the three opposite ones.
type Edges = [Edge; 6];

/// A sheet or torus of units. Unit index = column · rows + row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lattice {
    rows: usize,
    cols: usize,
    shape: LatticeShape,
    torus: bool,
    links: Vec<[u32; 2]>,
    edges: Vec<Edges>,
}

/// A shortest way along the links.
#[derive(Clone, Debug, PartialEq)]
pub struct Path {
    /// The units on the way, both ends included.
    pub units: Vec<usize>,
    /// The length of each step.
    pub lengths: Vec<f64>,
}

impl Lattice {
    /// A lattice of at least two units.
    pub fn new(rows: usize, cols: usize, shape: LatticeShape, torus: bool) -> Result<Self, Error> {
        limits::UNITS.check((rows as u64).saturating_mul(cols as u64))?;
        if rows * cols < 2 {
            return Err(Error::TooFewUnits(rows, cols));
        }
        if torus && rows.min(cols) < 3 {
            return Err(Error::SmallTorus(rows, cols));
        }
        if torus && shape == LatticeShape::Hexagonal && rows % 2 == 1 {
            return Err(Error::OddTorus(rows));
        }
        let edges = vec![[Edge::NONE; 6]; rows * cols];
        let mut lattice = Self { rows, cols, shape, torus, links: vec![], edges };
        (0..rows * cols).for_each(|unit| lattice.link_onward(unit));
        Ok(lattice)
    }

    /// Links `unit` to its neighbours on the right and in the next row.
    fn link_onward(&mut self, unit: usize) {
        let (row, col) = self.row_col(unit);
        let shift = row as isize % 2;
        let steps: &[(isize, isize)] = match self.shape {
            LatticeShape::Hexagonal => &[(0, 1), (1, shift - 1), (1, shift)],
            LatticeShape::Square => &[(0, 1), (1, 0)],
        };
        for (direction, (down, right)) in steps.iter().enumerate() {
            let place = |at: isize, size: usize| {
                (self.torus || (0..size as isize).contains(&at))
                    .then(|| at.rem_euclid(size as isize))
            };
            let (row, col) =
                (place(row as isize + down, self.rows), place(col as isize + right, self.cols));
            let Some((row, col)) = row.zip(col) else { continue };
            let (other, link) = (self.unit(row as usize, col as usize), self.links.len() as u32);
            self.edges[unit][direction] = Edge { unit: other as u32, link };
            self.edges[other][direction + 3] = Edge { unit: unit as u32, link };
            self.links.push([unit.min(other) as u32, unit.max(other) as u32]);
        }
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of columns.
    pub fn cols(&self) -> usize {
        self.cols
    }

    /// Hexagonal or square.
    pub fn shape(&self) -> LatticeShape {
        self.shape
    }

    /// Whether the lattice wraps around both ways.
    pub fn is_torus(&self) -> bool {
        self.torus
    }

    /// The number of units.
    pub fn units(&self) -> usize {
        self.edges.len()
    }

    /// The unit in this row and column.
    pub fn unit(&self, row: usize, col: usize) -> usize {
        col * self.rows + row
    }

    /// A unit's row and column.
    pub fn row_col(&self, unit: usize) -> (usize, usize) {
        (unit % self.rows, unit / self.rows)
    }

    /// A unit's x and y on the flat sheet, where neighbours are 1 apart.
    pub fn position(&self, unit: usize) -> [f64; 2] {
        let (row, col) = self.row_col(unit);
        let shifted = self.shape == LatticeShape::Hexagonal && row % 2 == 1;
        [col as f64 + if shifted { 0.5 } else { 0.0 }, row as f64 * self.row_height()]
    }

    pub(super) fn row_height(&self) -> f64 {
        match self.shape {
            LatticeShape::Hexagonal => 0.75_f64.sqrt(),
            LatticeShape::Square => 1.0,
        }
    }

    /// The straight-line distance between two units; on a torus, the shorter way round.
    pub fn straight_distance(&self, a: usize, b: usize) -> f64 {
        let (a, b) = (self.position(a), self.position(b));
        let gap = |axis: usize, size: f64| {
            let gap = (a[axis] - b[axis]).abs();
            if self.torus { gap.min(size - gap) } else { gap }
        };
        let (x, y) = (gap(0, self.cols as f64), gap(1, self.rows as f64 * self.row_height()));
        (x * x + y * y).sqrt()
    }

    /// The two ends of every link, the lower first.
    pub fn links(&self) -> &[[u32; 2]] {
        &self.links
    }

    /// A unit's edges, in the order of [`Edges`].
    pub(super) fn edges(&self, unit: usize) -> [Option<Edge>; 6] {
        self.edges[unit].map(|edge| (edge != Edge::NONE).then_some(edge))
    }

    /// The units that are linked to `unit`.
    pub fn neighbours(&self, unit: usize) -> impl Iterator<Item = usize> {
        self.edges(unit).into_iter().flatten().map(|edge| edge.unit as usize)
    }

    /// The index of the link between two units, if there is one.
    pub fn link(&self, a: usize, b: usize) -> Option<usize> {
        Some(self.link_or_count(a, b)).filter(|&link| link < self.links.len())
    }

    /// [`Lattice::link`], or the number of links if there is none. It takes no branch.
    #[inline]
    pub(super) fn link_or_count(&self, a: usize, b: usize) -> usize {
        let edges = &self.edges[a];
        edges.iter().fold(self.links.len(), |link, edge| {
            if edge.unit as usize == b { edge.link as usize } else { link }
        })
    }

    /// Whether two units are neighbours.
    pub fn linked(&self, a: usize, b: usize) -> bool {
        self.link(a, b).is_some()
    }

    /// A shortest path over the links' `lengths`, the paper's d_WM, or in hops without them.
    pub fn path(&self, from: usize, to: usize, lengths: Option<&[f64]>) -> Path {
        let ways = self.ways_to(to, lengths);
        let (mut path, mut unit) = (Path { units: vec![from], lengths: vec![] }, from);
        while let Some(edge) = ways[unit].1 {
            unit = edge.unit as usize;
            path.units.push(unit);
            path.lengths.push(lengths.map_or(1.0, |lengths| lengths[edge.link as usize]));
        }
        path
    }

    /// Every unit's distance from `goal` and its first step there, by Dijkstra's algorithm.
    pub(super) fn ways_to(&self, goal: usize, lengths: Option<&[f64]>) -> Vec<(f64, Option<Edge>)> {
        let mut ways = vec![(f64::INFINITY, None); self.units()];
        ways[goal].0 = 0.0;
        // Floats that are not negative sort as their bits do.
        let mut queue = BinaryHeap::from([Reverse((0_u64, goal as u32))]);
        while let Some(Reverse((_, unit))) = queue.pop() {
            for Edge { unit: next, link } in self.edges(unit as usize).into_iter().flatten() {
                let distance =
                    ways[unit as usize].0 + lengths.map_or(1.0, |all| all[link as usize]);
                if distance < ways[next as usize].0 {
                    ways[next as usize] = (distance, Some(Edge { unit, link }));
                    queue.push(Reverse((distance.to_bits(), next)));
                }
            }
        }
        ways
    }
}
