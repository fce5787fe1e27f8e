//! All that an update needs to know of a competition: sums and counts per unit and per link.
//!
//! The sums are integers. Integer addition is exact and associative, so a row can be taken out
//! again without a trace, and parts tallied by different workers add up to the same bits.

use bytemuck::cast;
use serde::{Deserialize, Serialize};
use wide::{f64x2, i64x2};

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

    /// Adds the cells of `row`, in ticks, to `gains`, and takes them from `losses`.
    fn transfer(&self, row: &[f64], gains: &mut [i64], losses: &mut [i64]) {
        let ticks = |x: f64x2, centre: f64x2, scale: f64x2| {
            let rounded = (((x - centre) * scale) & x.simd_eq(x)) + f64x2::splat(ROUNDER);
            cast::<_, i64x2>(rounded) - cast::<_, i64x2>(f64x2::splat(ROUNDER))
        };
        let (half, last) = (row.len() / 2, row.len() - 1);
        let [xs, centres, scales] = [row, &self.centre, &self.scale];
        let (xs, centres, scales) = (
            &xs.as_chunks().0[..half],
            &centres.as_chunks().0[..half],
            &scales.as_chunks().0[..half],
        );
        let (gain_pairs, loss_pairs) =
            (&mut gains.as_chunks_mut().0[..half], &mut losses.as_chunks_mut().0[..half]);
        for i in 0..half {
            let ticks = ticks(
                f64x2::from_array(xs[i]),
                f64x2::from_array(centres[i]),
                f64x2::from_array(scales[i]),
            );
            gain_pairs[i] = (i64x2::from_array(gain_pairs[i]) + ticks).to_array();
            loss_pairs[i] = (i64x2::from_array(loss_pairs[i]) - ticks).to_array();
        }
        if row.len() % 2 == 1 {
            let [ticks, _] =
                ticks(row[last].into(), self.centre[last].into(), self.scale[last].into())
                    .to_array();
            (gains[last], losses[last]) = (gains[last] + ticks, losses[last] - ticks);
        }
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
    /// The tally of no rows, with a spare unit that rows come from and a spare link for those
    /// whose two best units have none.
    pub fn new(lattice: &Lattice, fixed: &FixedPoint) -> Self {
        let cells = (lattice.units() + 1) * fixed.centre.len();
        Self {
            sums: vec![0; cells],
            missing: vec![0; if fixed.has_missing { cells } else { 0 }],
            hits: vec![0; lattice.units() + 1],
            link_counts: vec![0; lattice.links().len() + 1],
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

    /// Moves `row` from the totals of one unit to those of another.
    #[inline(always)]
    pub fn move_row(&mut self, fixed: &FixedPoint, row: &[f64], from: usize, to: usize) {
        let cells = |unit: usize| unit * row.len()..(unit + 1) * row.len();
        let [gains, losses] =
            self.sums.get_disjoint_mut([cells(to), cells(from)]).expect("two units");
        fixed.transfer(row, gains, losses);
        (self.hits[to], self.hits[from]) = (self.hits[to] + 1, self.hits[from].wrapping_sub(1));
        if let Ok([gains, losses]) = self.missing.get_disjoint_mut([cells(to), cells(from)]) {
            for ((gain, loss), x) in gains.iter_mut().zip(losses).zip(row) {
                (*gain, *loss) =
                    (*gain + u32::from(x.is_nan()), loss.wrapping_sub(x.is_nan().into()));
            }
        }
    }

    /// The tally without its spare unit and link.
    pub fn published(&self) -> Self {
        let (units, links) = (self.hits.len() - 1, self.link_counts.len() - 1);
        let cells = units * (self.sums.len() / self.hits.len());
        Self {
            sums: self.sums[..cells].to_vec(),
            missing: self.missing.get(..cells).unwrap_or_default().to_vec(),
            hits: self.hits[..units].to_vec(),
            link_counts: self.link_counts[..links].to_vec(),
        }
    }
}
