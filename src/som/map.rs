//! A lattice with a prototype at each unit.

use super::Lattice;
use crate::math::{Matrix, search, squared_distance};

/// A self-organizing map.
#[derive(Clone, Debug, PartialEq)]
pub struct Map {
    /// The units and their links.
    pub lattice: Lattice,
    /// One row per unit, in the space of the data.
    pub prototypes: Matrix,
}

/// The outcome of a competition, row by row.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Assignment {
    /// The unit with the nearest prototype, u*. The lowest index wins a tie.
    pub best: Vec<u32>,
    /// The next nearest, u**.
    pub second: Vec<u32>,
    /// The squared distance to the best unit, over the cells that the row has.
    pub squared_distance: Vec<f64>,
}

impl Map {
    /// The two best units of each row. A row's answer depends on that row and the prototypes
    /// alone, so it is the same in training and from a saved model.
    pub fn assign(&self, data: &Matrix) -> Assignment {
        let winners = search::best_two(data, &self.prototypes);
        let mut assignment = Assignment::default();
        assignment.extend(data.iter(), &winners, &self.prototypes);
        assignment
    }

    /// Each prototype's mean distance to its neighbours' prototypes.
    pub fn u_matrix(&self) -> Vec<f64> {
        let gap = |a, b| squared_distance(self.prototypes.row(a), self.prototypes.row(b)).sqrt();
        let height = |unit| {
            let total: f64 = self.lattice.neighbours(unit).map(|other| gap(unit, other)).sum();
            total / self.lattice.neighbours(unit).count() as f64
        };
        (0..self.lattice.units()).map(height).collect()
    }
}

impl Assignment {
    /// The number of rows that each unit wins.
    pub fn hits(&self, units: usize) -> Vec<u32> {
        let mut hits = vec![0; units];
        self.best.iter().for_each(|&unit| hits[unit as usize] += 1);
        hits
    }

    /// Appends `rows`, whose two best units are `winners`.
    pub(super) fn extend<'a>(
        &mut self,
        rows: impl Iterator<Item = &'a [f64]>,
        winners: &[[u32; 2]],
        prototypes: &Matrix,
    ) {
        self.best.extend(winners.iter().map(|[best, _]| best));
        self.second.extend(winners.iter().map(|[_, second]| second));
        let distance = |(row, [best, _]): (_, &[u32; 2])| {
            squared_distance(row, prototypes.row(*best as usize))
        };
        self.squared_distance.extend(rows.zip(winners).map(distance));
    }
}
