//! The rows in which groups are sought: a bounded sample, complete, tamed, on a few axes.

use rand::RngExt;

use super::taming::Taming;
use super::vectors::{self, add_scaled, projected};
use super::ward::Tree;
use crate::math::{Matrix, principal_axes, random};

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
    /// two whole numbers is no gap.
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
    pub fn new(prototypes: &Matrix, data: &Matrix, best: &[u32], seed: u32) -> Self {
        let mut random = random::seeded(seed, "segments");
        let chosen = random::sample(data.rows(), most_rows(data.cols()), &mut random);
        let best: Vec<u32> = chosen.iter().map(|&row| best[row]).collect();
        let mut exact = data.select(&chosen);
        let tamings: Vec<Taming> = exact.transposed().iter().map(Taming::of).collect();
        let variance: f64 = tamings.iter().map(Taming::variance).sum();
        let unit_length = if variance > 0.0 { variance.sqrt() } else { 1.0 };
        let tame = |row: &mut [f64], fill: &[f64]| {
            for ((value, fill), taming) in row.iter_mut().zip(fill).zip(&tamings) {
                *value = taming.apply(if value.is_nan() { *fill } else { *value }) / unit_length;
            }
        };
        exact
            .iter_mut()
            .zip(&best)
            .for_each(|(row, &unit)| tame(row, prototypes.row(unit as usize)));
        let mut tamed = prototypes.clone();
        tamed.iter_mut().zip(prototypes.iter()).for_each(|(row, prototype)| tame(row, prototype));
        let mut spread = exact.clone();
        for row in spread.iter_mut() {
            for (value, taming) in row.iter_mut().zip(&tamings).filter(|cell| cell.1.step > 0.0) {
                *value += taming.step / unit_length * (random.random::<f64>() - 0.5);
            }
        }
        let mut views = [spread, exact, tamed];
        if data.cols() > AXES {
            let axes = principal_axes(&views[1], AXES).vectors;
            views.iter_mut().for_each(|view| *view = projected(view, &axes));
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
        Self { tree: Tree::new(&centres, &hits), rows, best, prototypes, centres }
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
