//! All that an update needs to know of a competition: sums and counts per unit and per link.
//!
//! The sums are integers. Integer addition is exact and associative, so a row can be taken out
//! again without a trace, and parts tallied by different workers add up to the same bits.

use serde::{Deserialize, Serialize};

use super::Lattice;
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
}

/// The totals of some rows.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Tally {
    /// Per unit and column, the sum in ticks of the rows that the unit wins.
    pub sums: Vec<i64>,
    /// Per unit and column, how many of those rows lack the cell. Empty for complete data.
    pub missing: Vec<u32>,
    /// Per unit, the rows that it wins.
    pub hits: Vec<u32>,
    /// Per link, the paper's N(i, j).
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

    /// Adds `row` to the totals of `unit` (`SIGN` = 1), or takes it out again (−1).
    pub fn count_row<const SIGN: i32>(&mut self, fixed: &FixedPoint, row: &[f64], unit: usize) {
        let cells = unit * row.len()..(unit + 1) * row.len();
        let columns = row.iter().zip(&fixed.centre).zip(&fixed.scale);
        for (sum, ((x, centre), scale)) in self.sums[cells.clone()].iter_mut().zip(columns) {
            let rounded = (x - centre) * scale + ROUNDER;
            let ticks = (rounded.to_bits() as i64).wrapping_sub(ROUNDER.to_bits() as i64);
            *sum = sum.wrapping_add(if x.is_nan() { 0 } else { ticks }.wrapping_mul(SIGN.into()));
        }
        if fixed.has_missing {
            for (missing, x) in self.missing[cells].iter_mut().zip(row) {
                *missing = missing.wrapping_add_signed(SIGN * i32::from(x.is_nan()));
            }
        }
        self.hits[unit] = self.hits[unit].wrapping_add_signed(SIGN);
    }

    /// Counts a row with these two best units on their link, or takes it out again.
    pub fn count_pair<const SIGN: i32>(&mut self, lattice: &Lattice, [best, second]: [u32; 2]) {
        if let Some(link) = lattice.link(best as usize, second as usize) {
            self.link_counts[link] = self.link_counts[link].wrapping_add_signed(SIGN);
        }
    }
}
