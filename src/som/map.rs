//! A lattice with a prototype at each unit.

use super::Lattice;
use crate::math::task::{complete, pause, pieces};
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
        complete(self.compete(data))
    }

    /// [`Map::assign`], with pauses.
    pub async fn compete(&self, data: &Matrix) -> Assignment {
        let winners = search::find_best_two(data, &self.prototypes).await;
        Assignment::of(data.values(), &winners, &self.prototypes).await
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

    /// The assignment of the rows with these `cells`, whose two best units are `winners`.
    pub(super) async fn of(cells: &[f64], winners: &[[u32; 2]], prototypes: &Matrix) -> Self {
        let (cols, mut found) = (prototypes.cols(), Self::default());
        for piece in pieces(winners.len(), 4 * cols + 8) {
            for row in piece {
                let [best, second] = winners[row];
                let (cells, prototype) =
                    (&cells[row * cols..][..cols], prototypes.row(best as usize));
                found.best.push(best);
                found.second.push(second);
                found.squared_distance.push(squared_distance(cells, prototype));
            }
            pause().await;
        }
        found
    }
}
