//! The competition step (§3.2, step 2) over one share of the rows.

use std::ops::Range;

use bytemuck::cast;

use super::tally::{FixedPoint, Tally};
use super::{Assignment, Lattice};
use crate::math::Matrix;
use crate::math::search::Search;
use crate::math::task::{Pace, ranges};

/// After a competition in which this share of the rows changed unit, the winners are worse hints
/// for the next than the search's own guesses.
const UPHEAVAL: f64 = 0.85;
/// Rows are recounted this many at a time.
const BATCH: usize = 256;

/// Some rows, their two best units as of the last competition, and the tally of those.
pub(super) struct Share {
    search: Search,
    pub lattice: Lattice,
    pub fixed: FixedPoint,
    winners: Vec<[u32; 2]>,
    /// Each row's link, or the tally's spare one.
    links: Vec<u16>,
    /// The rows that changed unit in the last competition.
    moved: usize,
    tally: Tally,
}

impl Share {
    pub fn new(search: Search, lattice: Lattice, fixed: FixedPoint) -> Self {
        let (rows, tally) = (search.rows(), Tally::new(&lattice, &fixed));
        let (winners, links) =
            (vec![[lattice.units() as u32; 2]; rows], vec![lattice.links().len() as u16; rows]);
        Self { search, lattice, fixed, winners, links, moved: 0, tally }
    }

    /// Finds each row's two best units, and tallies them. Only rows that changed are recounted.
    pub async fn compete(&mut self, prototypes: &Matrix) -> Tally {
        let upheaval = self.moved as f64 > UPHEAVAL * self.winners.len() as f64;
        let is_first = self.winners[0][0] as usize == self.lattice.units();
        let guess = is_first || (upheaval && self.search.guesses_well());
        let winners =
            self.search.best_two(prototypes, if guess { &[] } else { &self.winners }).await;
        let mut pace = Pace::default();
        self.moved = 0;
        for batch in ranges(winners.len(), BATCH) {
            let moved = self.recount(batch, &winners);
            self.moved += moved;
            pace.spend(8 * (moved * prototypes.cols() + BATCH)).await;
        }
        self.winners = winners;
        self.tally.published()
    }

    /// Brings the tally up to date with the `winners` of a `batch`, and counts the rows moved.
    #[inline(never)]
    fn recount(&mut self, batch: Range<usize>, winners: &[[u32; 2]]) -> usize {
        let (mut changed, mut count) = ([0; BATCH], 0);
        for row in batch {
            changed[count % BATCH] = row;
            count += usize::from(cast::<_, u64>(winners[row]) != cast::<_, u64>(self.winners[row]));
        }
        let (counts, mut moved) = (&mut self.tally.link_counts, 0);
        for at in 0..count {
            let row = changed[at];
            let [best, second] = winners[row];
            let link = self.lattice.link_or_count(best as usize, second as usize);
            let before = usize::from(std::mem::replace(&mut self.links[row], link as u16));
            counts[before] = counts[before].wrapping_sub(1);
            counts[link] = counts[link].wrapping_add(1);
            changed[moved] = row;
            moved += usize::from(best != self.winners[row][0]);
        }
        for &row in &changed[..moved] {
            let (from, to) = (self.winners[row][0] as usize, winners[row][0] as usize);
            self.tally.move_row(&self.fixed, self.search.row(row), from, to);
        }
        moved
    }

    /// The last competition, row by row.
    pub async fn assignment(&self, prototypes: &Matrix) -> Assignment {
        Assignment::of(self.search.cells(), &self.winners, prototypes).await
    }
}
