//! The rows in which groups are sought: a bounded sample, complete, tamed, on a few axes.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::taming::Taming;
use super::vectors::{self, add_scaled};
use super::ward::Tree;
use crate::math::random::{self, Random};
use crate::math::{Axes, Matrix, Summary, products};

/// The most principal axes that are kept.
pub const AXES: usize = 12;
/// In a unit's centre, its prototype counts as this many rows.
const PROTOTYPE_WEIGHT: f64 = 0.5;

/// The most rows that are looked at: a million cells, within 500 to 4,000 rows.
fn most_rows(cols: usize) -> usize {
    (1_000_000 / cols).clamp(500, 4_000)
}

/// Rows and units in one space, whose total variance is at most about 1.
pub struct Sample {
    /// Counts, ratings and flags are spread evenly over their step, so that the emptiness between
    /// two whole numbers is no gap. Filled cells are spread too.
    pub rows: Matrix,
    /// Each row's best unit.
    pub best: Vec<u32>,
    pub prototypes: Matrix,
    /// Where each unit's rows lie, unspread. The neighbourhood pulls a prototype away from that.
    pub centres: Matrix,
    /// Ward's tree over the centres.
    pub tree: Tree,
}

impl Sample {
    /// Draws from `data`. A missing cell takes the value of the row's `best` prototype.
    pub async fn new(prototypes: &Matrix, data: &Matrix, best: &[u32], seed: u32) -> Self {
        let mut random = random::seeded(seed, "segments");
        let chosen = random::sample(data.rows(), most_rows(data.cols()), &mut random);
        let best: Vec<u32> = chosen.iter().map(|&row| best[row]).collect();
        let mut views = tamed(data.select(&chosen), prototypes.clone(), &best, &mut random);
        if data.cols() > AXES {
            let axes = Axes::of(&views[1], &Summary::of(&views[1]).await, AXES).await.vectors;
            views.iter_mut().for_each(|view| *view = products(view, &axes));
        }
        let [rows, exact, prototypes] = views;
        let hits = vectors::sizes(&best, prototypes.rows());
        let mut centres = prototypes.clone();
        for (row, &unit) in exact.iter().zip(&best) {
            let unit = unit as usize;
            let share = 1.0 / (f64::from(hits[unit]) + PROTOTYPE_WEIGHT);
            add_scaled(centres.row_mut(unit), share, row);
            add_scaled(centres.row_mut(unit), -share, prototypes.row(unit));
        }
        Self { tree: Tree::new(&centres, &hits).await, rows, best, prototypes, centres }
    }

    /// Each row's cluster when the tree is cut into at most `count`.
    pub fn ward_labels(&self, count: usize) -> Vec<u32> {
        vectors::through(&self.tree.cut(count), &self.best)
    }

    /// The fewest rows that make a group: 5, or more if the groups could pass their limit.
    pub fn least_group(&self) -> usize {
        self.rows.rows().div_ceil(crate::limits::CLUSTERS.most as usize).max(5)
    }
}

/// The rows spread, the rows as they are, and the prototypes, all complete and tamed.
fn tamed(
    mut rows: Matrix,
    mut prototypes: Matrix,
    best: &[u32],
    random: &mut Random,
) -> [Matrix; 3] {
    let tamings: Vec<Taming> = rows.transposed().iter().map(Taming::of).collect();
    let variance: f64 = tamings.iter().map(Taming::variance).sum();
    let scale = if variance > 0.0 { 1.0 / variance.sqrt() } else { 1.0 };
    for row in rows.iter_mut().chain(prototypes.iter_mut()) {
        row.iter_mut()
            .zip(&tamings)
            .for_each(|(value, taming)| *value = scale * taming.apply(*value));
    }
    let mut spread = rows.clone();
    for (column, taming) in tamings.iter().enumerate() {
        if taming.has_missing {
            fill(
                [&mut spread, &mut rows],
                column,
                |row| prototypes.row(best[row] as usize)[column],
                random,
            );
        }
        for row in spread.iter_mut().take_while(|_| taming.step > 0.0) {
            row[column] += scale * taming.step * (random.random::<f64>() - 0.5);
        }
    }
    [spread, rows, prototypes]
}

/// Fills a column's missing cells with what is `expected` of each row. The spread rows also take
/// another row's departure from that, or the filled rows of a unit would form a clump.
fn fill(
    [spread, rows]: [&mut Matrix; 2],
    column: usize,
    expected: impl Fn(usize) -> f64,
    random: &mut Random,
) {
    let each = rows.iter().enumerate().map(|(index, row)| row[column] - expected(index));
    let departures: Vec<f64> = each.filter(|departure| !departure.is_nan()).collect();
    for (index, (row, spread)) in rows.iter_mut().zip(spread.iter_mut()).enumerate() {
        if row[column].is_nan() {
            row[column] = expected(index);
            spread[column] = row[column] + departures.choose(random).unwrap_or(&0.0);
        }
    }
}
