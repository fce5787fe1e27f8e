//! The competition step (§3.2, step 2) over one share of the rows.

use std::ops::Range;
use std::sync::Arc;

use super::tally::{FixedPoint, Tally};
use super::{Assignment, Map};
use crate::math::Matrix;
use crate::math::search::Search;
use crate::math::task::{pause, pieces};

/// Some rows, their two best units as of the last competition, and the tally of those.
pub(super) struct Share {
    data: Arc<Matrix>,
    rows: Range<usize>,
    fixed: FixedPoint,
    search: Search,
    winners: Vec<[u32; 2]>,
    pub tally: Tally,
}

impl Share {
    pub async fn new(data: Arc<Matrix>, rows: Range<usize>, fixed: FixedPoint, map: &Map) -> Self {
        let search = Search::new(data.clone(), rows.clone()).await;
        Self { tally: Tally::new(&map.lattice, &fixed), data, rows, fixed, search, winners: vec![] }
    }

    /// Finds each row's two best units, and moves the rows that changed unit in the tally.
    pub async fn compete(&mut self, map: &Map) {
        let winners = self.search.best_two(&map.prototypes, &self.winners).await;
        for piece in pieces(winners.len(), 8 * self.data.cols() + 32) {
            piece.for_each(|index| self.recount(map, index, winners[index]));
            pause().await;
        }
        self.winners = winners;
    }

    fn recount(&mut self, map: &Map, index: usize, now: [u32; 2]) {
        let before = self.winners.get(index).copied();
        if before == Some(now) {
            return;
        }
        self.tally.count_pair::<1>(&map.lattice, now);
        before.inspect(|&before| self.tally.count_pair::<-1>(&map.lattice, before));
        if before.is_none_or(|before| before[0] != now[0]) {
            let row = self.data.row(self.rows.start + index);
            self.tally.count_row::<1>(&self.fixed, row, now[0] as usize);
            before
                .inspect(|before| self.tally.count_row::<-1>(&self.fixed, row, before[0] as usize));
        }
    }

    /// The last competition, row by row.
    pub async fn assignment(&self, map: &Map) -> Assignment {
        let mut assignment = Assignment::default();
        for piece in pieces(self.winners.len(), 4 * self.data.cols() + 8) {
            let rows = piece.clone().map(|index| self.data.row(self.rows.start + index));
            assignment.extend(rows, &self.winners[piece], &map.prototypes);
            pause().await;
        }
        assignment
    }
}
