//! All that an update needs to know of a competition: sums and counts per unit and per link.
//!
//! The sums are integers. Integer addition is exact and associative, so a row can be taken out
//! again without a trace, and parts tallied by different workers add up to the same bits.

use serde::{Deserialize, Serialize};

use super::Lattice;
use super::messages::raw;
use crate::math::{Summary, zoom};

/// Adding 1.5·2⁵² rounds a float below 2⁵¹ to an integer, and leaves that in the low bits.
const ROUNDER: f64 = (3_u64 << 51) as f64;

/// Writes a cell as a whole number of ticks from its column's centre.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct FixedPoint {
    pub centre: Vec<f64>,
    /// Ticks per unit of each column: the largest power of two that no sum overflows with.
    pub scale: Vec<f64>,
    pub has_missing: bool,
}

impl FixedPoint {
    pub fn new(summary: &Summary, rows: usize) -> Self {
        let ticks = (1_u64 << (62 - rows.ilog2()).min(50)) as f64;
        let scale = summary.reach.iter().map(|&reach| zoom(&[reach]) * ticks).collect();
        Self { centre: summary.centre.clone(), scale, has_missing: summary.has_missing }
    }

    /// The cells of `row` in ticks; 0 where one is missing.
    fn ticks(&self, row: &[f64]) -> impl Iterator<Item = i64> {
        row.iter().zip(&self.centre).zip(&self.scale).map(|((x, centre), scale)| {
            let rounded =
                ((x - centre) * scale + ROUNDER).to_bits().wrapping_sub(ROUNDER.to_bits());
            if x.is_nan() { 0 } else { rounded as i64 }
        })
    }
}

/// The totals of some rows.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Tally {
    /// Per unit and column, the sum in ticks of the rows that the unit wins.
    #[serde(with = "raw")]
    pub sums: Vec<i64>,
    /// Per unit and column, how many of those rows lack the cell. Empty for complete data.
    #[serde(with = "raw")]
    pub missing: Vec<u32>,
    /// Per unit, the rows that it wins.
    #[serde(with = "raw")]
    pub hits: Vec<u32>,
    /// Per link, the paper's N(i, j).
    #[serde(with = "raw")]
    pub link_counts: Vec<u32>,
}

impl Tally {
    /// The tally of no rows.
    pub fn new(lattice: &Lattice, fixed: &FixedPoint) -> Self {
        let cells = lattice.units() * fixed.centre.len();
        Self {
            sums: vec![0; cells],
            missing: vec![0; if fixed.has_missing { cells } else { 0 }],
            hits: vec![0; lattice.units()],
            link_counts: vec![0; lattice.links().len()],
        }
    }

    /// Adds the tally of other rows.
    pub fn add(&mut self, other: &Self) {
        fn add<T: Copy + std::ops::AddAssign>(to: &mut [T], from: &[T]) {
            to.iter_mut().zip(from).for_each(|(to, from)| *to += *from);
        }
        add(&mut self.sums, &other.sums);
        add(&mut self.missing, &other.missing);
        add(&mut self.hits, &other.hits);
        add(&mut self.link_counts, &other.link_counts);
    }

    /// Adds `row` to the totals of unit `to`, and takes it out of those of another unit `from`.
    pub fn move_row(&mut self, fixed: &FixedPoint, row: &[f64], from: Option<usize>, to: usize) {
        let cells = |unit: usize| unit * row.len()..(unit + 1) * row.len();
        if let Some(from) = from {
            let [gains, losses] =
                self.sums.get_disjoint_mut([cells(to), cells(from)]).expect("two units");
            for ((gain, loss), ticks) in gains.iter_mut().zip(losses).zip(fixed.ticks(row)) {
                (*gain, *loss) = (*gain + ticks, *loss - ticks);
            }
            self.hits[from] -= 1;
        } else {
            self.sums[cells(to)]
                .iter_mut()
                .zip(fixed.ticks(row))
                .for_each(|(sum, ticks)| *sum += ticks);
        }
        self.hits[to] += 1;
        if fixed.has_missing {
            for (column, _) in row.iter().enumerate().filter(|(_, x)| x.is_nan()) {
                self.missing[cells(to).start + column] += 1;
                from.inspect(|&from| self.missing[cells(from).start + column] -= 1);
            }
        }
    }

    /// Counts a row with these two best units on their link, or takes it out again.
    pub fn count_pair<const SIGN: i32>(&mut self, lattice: &Lattice, [best, second]: [u32; 2]) {
        if let Some(link) = lattice.link(best as usize, second as usize) {
            self.link_counts[link] = self.link_counts[link].wrapping_add_signed(SIGN);
        }
    }
}
