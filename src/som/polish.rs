//! Polish: sixty steps after training that mend the map's topology where rows see it torn.
//!
//! A row counts toward Te when its second-best unit is not linked to its best. Each step jitters
//! the rows, so that what is mended holds for rows like them too. Where a jittered row is torn or
//! nearly so, the linked runner-up is pulled toward it and the unlinked one is pushed away, while
//! each row holds its own best unit in place.

use std::sync::Arc;

use rand::RngExt;
use wide::f32x4;

use super::{Assignment, Map};
use crate::math::random::{self, Random};
use crate::math::{Matrix, update};
use crate::validity::distance::squared;

const STEPS: u32 = 60;
/// The first step's rate, which falls linearly to zero.
const RATE: f64 = 0.3;
/// A row is nearly torn unless its unlinked runner-up's squared distance is this many times the
/// linked one's.
const MARGIN: f64 = 1.6;
/// The weight of a nearly torn row, against 1 for a row that holds its best unit.
const MENDING: f64 = 4.0;
/// A row is compared only with this many units around its last best one.
const NEARBY: usize = 48;
/// Steps between two searches for the units around each unit.
const SURVEY_EVERY: u32 = 15;
/// A larger table gives each step a fresh sample: a million cells, within these rows a unit.
const ROWS_PER_UNIT: [usize; 2] = [4, 16];
/// Jitter is read from a random place in this many normal draws.
const NOISE: usize = 1 << 14;
/// Cells compared in one call of [`Polish::step`].
const WORK: usize = 20_000_000;

/// A run of polish.
pub struct Polish {
    map: Map,
    data: Arc<Matrix>,
    random: Random,
    /// Normal draws of deviation √(Qe/D).
    noise: Vec<f64>,
    /// Each row's best unit when it was last seen.
    homes: Vec<u32>,
    /// For each unit surveyed so far, the units around it.
    nearby: Vec<Vec<usize>>,
    /// The rows that this step has yet to visit, grouped by home.
    waiting: Vec<usize>,
    forces: Matrix,
    weights: Vec<f64>,
    steps_done: u32,
}

impl Polish {
    /// Prepares to polish `map`, given the rows that it was trained on and their `assignment`.
    pub fn new(map: Map, data: Arc<Matrix>, assignment: &Assignment, seed: u32) -> Self {
        let mut random = random::seeded(seed, "polish");
        let squares: f64 = assignment.squared_distance.iter().sum();
        let deviation = (squares / data.values().len().max(1) as f64).sqrt();
        let noise =
            (0..NOISE + data.cols()).map(|_| deviation * random::normal(&mut random)).collect();
        let units = map.lattice.units();
        Self {
            forces: Matrix::zeros(units, data.cols()),
            weights: vec![0.0; units],
            homes: assignment.best.clone(),
            nearby: vec![],
            waiting: vec![],
            steps_done: 0,
            map,
            data,
            random,
            noise,
        }
    }

    /// Does a bounded piece of work, and says whether the run is done.
    pub fn step(&mut self) -> bool {
        if self.steps_done == STEPS {
            return true;
        }
        if self.nearby.len() < self.weights.len() {
            self.survey();
            return false;
        }
        if self.waiting.is_empty() {
            self.draw_rows();
        }
        self.visit_rows();
        if self.waiting.is_empty() {
            self.move_units();
        }
        self.steps_done == STEPS
    }

    /// The share of the work that is done.
    pub fn progress(&self) -> f64 {
        f64::from(self.steps_done) / f64::from(STEPS)
    }

    /// The map as polished so far.
    pub fn map(&self) -> &Map {
        &self.map
    }

    /// Runs what is left, and gives the polished map.
    pub fn finish(mut self) -> Map {
        while !self.step() {}
        self.map
    }

    /// Lists, for some more units, the unit itself, its links, and the nearest other prototypes.
    fn survey(&mut self) {
        let Map { lattice, prototypes } = &self.map;
        let batch = (WORK / (lattice.units() * (prototypes.cols() + 16))).max(1);
        for unit in (self.nearby.len()..lattice.units()).take(batch) {
            let mut nearest: Vec<(f64, usize)> = Vec::with_capacity(NEARBY + 1);
            // Going outward in index order meets the nearest early, so few are inserted in vain.
            for other in (0..unit).rev().chain(unit..lattice.units()) {
                let tied = other == unit || lattice.linked(unit, other);
                let distance =
                    if tied { -1.0 } else { squared(prototypes.row(unit), prototypes.row(other)) };
                if nearest.get(NEARBY - 1).is_none_or(|farthest| distance < farthest.0) {
                    nearest.insert(
                        nearest.partition_point(|near| near.0 <= distance),
                        (distance, other),
                    );
                    nearest.truncate(NEARBY);
                }
            }
            self.nearby.push(nearest.iter().map(|near| near.1).collect());
        }
    }

    fn draw_rows(&mut self) {
        let mut by_home = vec![vec![]; self.weights.len()];
        let [least, most] = ROWS_PER_UNIT.map(|rows| rows * by_home.len());
        let most = (1_000_000 / self.data.cols()).clamp(least, most);
        for row in random::sample(self.data.rows(), most, &mut self.random) {
            by_home[self.homes[row] as usize].push(row);
        }
        self.waiting = by_home.concat();
    }

    fn visit_rows(&mut self) {
        let cols = self.data.cols();
        let mut around = Neighbourhood::default();
        let (mut row, mut jittered) = (vec![0.0; cols], vec![0.0; cols]);
        for _ in 0..(WORK / (2 * NEARBY * (cols + 8))).max(1) {
            let Some(index) = self.waiting.pop() else { break };
            let home = self.homes[index] as usize;
            if around.home != Some(home) {
                around.gather(home, &self.nearby[home], &self.map.prototypes);
            }
            let noise = &self.noise[self.random.random_range(0..NOISE as u32) as usize..];
            let cells = self.data.row(index).iter().zip(self.map.prototypes.row(home)).zip(noise);
            for ((x, y), ((cell, fill), noise)) in row.iter_mut().zip(&mut jittered).zip(cells) {
                *x = if cell.is_nan() { *fill } else { *cell };
                *y = *x + noise;
            }
            let best = self.nearby[home][nearest(&around.distances(&row)).0];
            self.homes[index] = best as u32;
            self.apply(best, &row, 1.0, 1.0);
            self.mend(&jittered, home, around.distances(&jittered));
        }
    }

    /// Pulls and pushes the runners-up of a `point` whose `distances` to `home`'s units are known.
    fn mend(&mut self, point: &[f64], home: usize, mut distances: [f32; NEARBY]) {
        let units = &self.nearby[home];
        let first = nearest(&distances).0;
        distances[first] = f32::INFINITY;
        let mut linked = [f32::INFINITY; NEARBY];
        for neighbour in self.map.lattice.neighbours(units[first]) {
            if let Some(place) = units.iter().position(|&unit| unit == neighbour) {
                std::mem::swap(&mut linked[place], &mut distances[place]);
            }
        }
        let ((a, to_a), (b, to_b)) = (nearest(&linked), nearest(&distances));
        if to_a.is_finite() && MARGIN * f64::from(to_a) > f64::from(to_b) {
            let (pulled, pushed) = (units[a], units[b]);
            self.apply(pulled, point, MARGIN * MENDING, MENDING);
            self.apply(pushed, point, -MENDING, MENDING);
        }
    }

    /// Adds strength·(point − prototype) to a unit's force.
    fn apply(&mut self, unit: usize, point: &[f64], strength: f64, weight: f64) {
        update(self.forces.row_mut(unit), [point, self.map.prototypes.row(unit)], |force, x, w| {
            force + (x - w) * strength
        });
        self.weights[unit] += weight;
    }

    fn move_units(&mut self) {
        let rate = RATE * (1.0 - self.progress());
        let units = self.map.prototypes.iter_mut().zip(self.forces.iter_mut());
        for ((prototype, forces), weight) in units.zip(&mut self.weights) {
            let factor = rate / (1.0 + std::mem::take(weight));
            prototype
                .iter_mut()
                .zip(forces)
                .for_each(|(w, force)| *w += factor * std::mem::take(force));
        }
        self.steps_done += 1;
        if self.steps_done.is_multiple_of(SURVEY_EVERY) {
            self.nearby.clear();
        }
    }
}

/// The prototypes around one unit, column by column in f32. They are measured from that unit, in
/// lengths of about their own reach, so that any data keeps its digits.
#[derive(Default)]
struct Neighbourhood {
    home: Option<usize>,
    origin: Vec<f64>,
    scale: f64,
    units: usize,
    columns: Vec<[f32; NEARBY]>,
}

impl Neighbourhood {
    fn gather(&mut self, home: usize, units: &[usize], prototypes: &Matrix) {
        (self.home, self.units) = (Some(home), units.len());
        prototypes.row(home).clone_into(&mut self.origin);
        let ends = [units[0], units[units.len() - 1]]
            .map(|end| squared(prototypes.row(end), &self.origin));
        let reach = (ends[0] + ends[1]).sqrt();
        self.scale = if reach > 0.0 { 1.0 / reach } else { 1.0 };
        self.columns.resize(prototypes.cols(), [0.0; NEARBY]);
        for (place, &unit) in units.iter().enumerate() {
            for ((column, w), origin) in
                self.columns.iter_mut().zip(prototypes.row(unit)).zip(&self.origin)
            {
                column[place] = ((w - origin) * self.scale) as f32;
            }
        }
    }

    /// Scaled squared distances to the units; infinite in the places that a small map leaves over.
    fn distances(&self, point: &[f64]) -> [f32; NEARBY] {
        let mut sums = [f32x4::ZERO; NEARBY / 4];
        for ((column, x), origin) in self.columns.iter().zip(point).zip(&self.origin) {
            let x = f32x4::splat(((x - origin) * self.scale) as f32);
            for (sum, four) in sums.iter_mut().zip(column.as_chunks::<4>().0) {
                let gap = f32x4::from_array(*four) - x;
                *sum += gap * gap;
            }
        }
        let mut distances: [f32; NEARBY] = bytemuck::cast(sums);
        distances[self.units..].fill(f32::INFINITY);
        distances
    }
}

/// The place of the least distance, and that distance; the first wins a tie.
fn nearest(distances: &[f32; NEARBY]) -> (usize, f32) {
    let fours: [f32x4; NEARBY / 4] = bytemuck::cast(*distances);
    let mut lanes = f32x4::splat(f32::INFINITY);
    for four in fours {
        lanes = four.simd_lt(lanes).select(four, lanes);
    }
    let lower = |least: f32, next: f32| if next < least { next } else { least };
    let [a, b, c, d] = lanes.to_array();
    let (least, mut places) = (lower(lower(a, b), lower(c, d)), 0);
    for (at, four) in fours.iter().enumerate() {
        places |= u64::from(four.simd_eq(f32x4::splat(least)).to_bitmask()) << (4 * at);
    }
    (places.trailing_zeros() as usize % 64, least)
}
