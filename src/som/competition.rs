//! The competition step (§3.2, step 2) over one share of the rows.

use std::ops::Range;

use bytemuck::cast;
use wide::f32x4;

use super::tally::{FixedPoint, Tally};
use super::{Assignment, Lattice};
use crate::math::Matrix;
use crate::math::search::{Search, Wanted};
use crate::math::task::{Pace, ranges};

/// After a competition in which this share of the rows changed unit, the winners are worse hints
/// for the next than the search's own guesses.
const UPHEAVAL: f64 = 0.85;
/// Rows are recounted this many at a time.
const BATCH: usize = 256;
/// Longer rows are moved unit by unit, so that the totals which they touch stay in the cache,
/// and together where they go the same way.
const SHORT_ROW: usize = 64;

/// Some rows, their two best units as of the last competition, and the tally of those.
pub(super) struct Share {
    search: Search,
    pub lattice: Lattice,
    fixed: FixedPoint,
    /// The rows, as they are tallied.
    ticks: Vec<f32x4>,
    winners: Vec<[u32; 2]>,
    /// Each row's link, or the tally's spare one.
    links: Vec<u16>,
    /// The rows that changed unit in the last competition.
    moved: usize,
    pub tally: Tally,
}

impl Share {
    pub async fn new(search: Search, lattice: Lattice, fixed: FixedPoint) -> Self {
        let (rows, tally) = (search.rows(), Tally::new(&lattice, &fixed));
        let (winners, links) =
            (vec![[lattice.units() as u32; 2]; rows], vec![lattice.links().len() as u16; rows]);
        let (mut ticks, mut pace) = (Vec::with_capacity(rows * fixed.width()), Pace::default());
        for row in search.cells().chunks_exact(fixed.centre.len()) {
            fixed.append(row, &mut ticks);
            pace.spend(8 * row.len() + 64).await;
        }
        Self { search, lattice, fixed, ticks, winners, links, moved: 0, tally }
    }

    /// Finds each row's two best units, and tallies them. Only rows that changed are recounted.
    /// The links' counts hold only if both units are `wanted`.
    pub async fn compete(&mut self, prototypes: &Matrix, wanted: Wanted) {
        let upheaval = self.moved as f64 > UPHEAVAL * self.winners.len() as f64;
        let is_first = self.winners[0][0] as usize == self.lattice.units();
        let guess = is_first || (upheaval && self.search.guesses_well());
        let winners =
            self.search.best_two(prototypes, if guess { &[] } else { &self.winners }, wanted).await;
        let (mut moved, mut pace) = (Vec::new(), Pace::default());
        for batch in ranges(winners.len(), BATCH) {
            self.recount_links(batch, &winners, &mut moved);
            pace.spend(8 * BATCH).await;
        }
        let is_wide = prototypes.cols() > SHORT_ROW;
        if is_wide {
            moved = by_unit(&moved, &self.winners, prototypes.rows() + 1);
            moved = by_unit(&moved, &winners, prototypes.rows());
        }
        for batch in moved.chunks(BATCH) {
            self.move_rows(batch, &winners, is_wide);
            pace.spend(8 * BATCH * prototypes.cols()).await;
        }
        (self.moved, self.winners) = (moved.len(), winners);
    }

    /// Counts a `batch` of rows for the links of their `winners`, and lists those that `moved`
    /// to another unit.
    #[inline(never)]
    fn recount_links(&mut self, batch: Range<usize>, winners: &[[u32; 2]], moved: &mut Vec<usize>) {
        let (mut changed, mut count) = ([0; BATCH], 0);
        for row in batch {
            changed[count % BATCH] = row;
            count += usize::from(cast::<_, u64>(winners[row]) != cast::<_, u64>(self.winners[row]));
        }
        let mut kept = 0;
        for at in 0..count {
            let row = changed[at];
            let [best, second] = winners[row];
            let link = self.lattice.link_or_count(best as usize, second as usize);
            let before = usize::from(std::mem::replace(&mut self.links[row], link as u16));
            self.tally.move_link(before, link);
            changed[kept] = row;
            kept += usize::from(best != self.winners[row][0]);
        }
        moved.extend_from_slice(&changed[..kept]);
    }

    #[inline(never)]
    fn move_rows(&mut self, rows: &[usize], winners: &[[u32; 2]], is_wide: bool) {
        let way = |row: usize| [self.winners[row][0] as usize, winners[row][0] as usize];
        let (tally, fixed) = (&mut self.tally, &self.fixed);
        let cells = |row: usize| &self.ticks[row * fixed.width()..][..fixed.width()];
        if fixed.has_missing {
            rows.iter().for_each(|&row| tally.move_holes(fixed, self.search.holes(row), way(row)));
        }
        if !is_wide {
            return rows.iter().for_each(|&row| tally.move_rows(fixed, [cells(row)], way(row)));
        }
        for party in rows.chunk_by(|&a, &b| way(a) == way(b)).flat_map(|party| party.chunks(4)) {
            let way = way(party[0]);
            match *party {
                [a, b, c, d] => {
                    tally.move_rows(fixed, [cells(a), cells(b), cells(c), cells(d)], way)
                }
                [a, b, ..] => tally.move_rows(fixed, [cells(a), cells(b)], way),
                _ => {}
            }
            if let [last] | [_, _, last] = *party {
                tally.move_rows(fixed, [cells(last)], way);
            }
        }
    }

    /// The last competition, row by row.
    pub async fn assignment(&self, prototypes: &Matrix) -> Assignment {
        Assignment::of(self.search.cells(), &self.winners, prototypes).await
    }
}

/// The `rows` in the order of their best units, by a stable counting sort.
fn by_unit(rows: &[usize], winners: &[[u32; 2]], units: usize) -> Vec<usize> {
    let (mut starts, mut sorted) = (vec![0; units + 1], vec![0; rows.len()]);
    rows.iter().for_each(|&row| starts[winners[row][0] as usize + 1] += 1);
    (0..units).for_each(|unit| starts[unit + 1] += starts[unit]);
    for &row in rows {
        let start = &mut starts[winners[row][0] as usize];
        (sorted[*start], *start) = (row, *start + 1);
    }
    sorted
}
