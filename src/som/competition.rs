//! The competition step (§3.2, step 2) over one share of the rows.

use super::tally::{FixedPoint, Tally};
use super::{Assignment, Lattice};
use crate::math::Matrix;
use crate::math::search::Search;
use crate::math::task::{pause, pieces};

/// Some rows, their two best units as of the last competition, and the tally of those.
pub(super) struct Share {
    search: Search,
    pub lattice: Lattice,
    pub fixed: FixedPoint,
    winners: Vec<[u32; 2]>,
    pub tally: Tally,
}

impl Share {
    pub fn new(search: Search, lattice: Lattice, fixed: FixedPoint) -> Self {
        Self { tally: Tally::new(&lattice, &fixed), search, lattice, fixed, winners: vec![] }
    }

    /// Finds each row's two best units, and moves the rows that changed unit in the tally.
    pub async fn compete(&mut self, prototypes: &Matrix) {
        let winners = self.search.best_two(prototypes, &self.winners).await;
        for piece in pieces(winners.len(), 8 * prototypes.cols() + 32) {
            self.recount(piece.start, &winners[piece]);
            pause().await;
        }
        self.winners = winners;
    }

    /// Brings the tally up to date with the `winners` of the rows from `first` on.
    #[inline(never)]
    fn recount(&mut self, first: usize, winners: &[[u32; 2]]) {
        for (index, &now) in (first..).zip(winners) {
            let before = self.winners.get(index).copied();
            if before == Some(now) {
                continue;
            }
            self.tally.count_pair::<1>(&self.lattice, now);
            before.inspect(|&before| self.tally.count_pair::<-1>(&self.lattice, before));
            let from = before.map(|[best, _]| best as usize);
            if from != Some(now[0] as usize) {
                self.tally.move_row(&self.fixed, self.search.row(index), from, now[0] as usize);
            }
        }
    }

    /// The last competition, row by row.
    pub async fn assignment(&self, prototypes: &Matrix) -> Assignment {
        let mut assignment = Assignment::default();
        for piece in pieces(self.winners.len(), 4 * prototypes.cols() + 8) {
            let rows = piece.clone().map(|index| self.search.row(index));
            assignment.extend(rows, &self.winners[piece], prototypes);
            pause().await;
        }
        assignment
    }
}
