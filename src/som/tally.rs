//! All that an update needs to know of a competition: sums and counts per unit and per link.
//!
//! The sums are integers. Integer addition is exact and associative, so a row can be taken out
//! again without a trace, and parts tallied by different workers add up to the same bits.

use bytemuck::cast;
use serde::{Deserialize, Serialize};
use wide::{f64x4, i64x4, u32x4};

use super::Lattice;
use super::messages::raw;
use crate::math::lanes::ROUNDER;
use crate::math::{Summary, zoom};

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

    /// Adds the cells of some `rows`, in ticks, to `gains`, and takes them from `losses`.
    #[inline(always)]
    fn transfer<const ROWS: usize>(
        &self,
        rows: [&[f64]; ROWS],
        gains: &mut [i64],
        losses: &mut [i64],
    ) {
        let (cols, count) = (self.centre.len(), self.centre.len() / 4);
        let (centres, scales) =
            (&self.centre.as_chunks().0[..count], &self.scale.as_chunks().0[..count]);
        let (gain_fours, loss_fours) =
            (&mut gains.as_chunks_mut().0[..count], &mut losses.as_chunks_mut().0[..count]);
        let mut fours = [centres; ROWS];
        for at in 0..ROWS {
            fours[at] = &rows[at].as_chunks().0[..count];
        }
        let none = i64x4::splat((ROUNDER.to_bits() as i64).wrapping_mul(-(ROWS as i64)));
        for i in 0..count {
            let (centre, scale) = (f64x4::from_array(centres[i]), f64x4::from_array(scales[i]));
            let mut sum = none;
            for row in fours {
                sum += ticks(f64x4::from_array(row[i]), centre, scale);
            }
            gain_fours[i] = (i64x4::from_array(gain_fours[i]) + sum).to_array();
            loss_fours[i] = (i64x4::from_array(loss_fours[i]) - sum).to_array();
        }
        for i in 4 * count..cols {
            let mut sum = none;
            for row in rows {
                sum += ticks(row[i].into(), self.centre[i].into(), self.scale[i].into());
            }
            gains[i] += sum.as_array()[0];
            losses[i] -= sum.as_array()[0];
        }
    }
}

/// Four cells in ticks, plus the bits of [`ROUNDER`]. A missing cell has no ticks.
#[inline(always)]
fn ticks(x: f64x4, centre: f64x4, scale: f64x4) -> i64x4 {
    cast(((x - centre) & x.simd_eq(x)) * scale + f64x4::splat(ROUNDER))
}

/// The totals of some rows. After the units comes a spare one that rows come from, and after the
/// links a spare one for the rows whose two best units have none. Their totals wrap around.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Tally {
    /// Per unit and column, the sum in ticks of the rows that the unit wins.
    #[serde(with = "raw")]
    pub sums: Vec<i64>,
    /// Per unit and column, how many of those rows lack the cell. Empty for complete data.
    #[serde(with = "raw")]
    pub missing: Vec<u32>,
    #[serde(with = "raw")]
    hits: Vec<u32>,
    #[serde(with = "raw")]
    link_counts: Vec<u32>,
}

impl Tally {
    /// The tally of no rows.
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
        fn add(to: &mut [u32], from: &[u32]) {
            to.iter_mut().zip(from).for_each(|(to, from)| *to = to.wrapping_add(*from));
        }
        self.sums.iter_mut().zip(&other.sums).for_each(|(to, from)| *to = to.wrapping_add(*from));
        add(&mut self.missing, &other.missing);
        add(&mut self.hits, &other.hits);
        add(&mut self.link_counts, &other.link_counts);
    }

    /// Moves some `rows` from the totals of one unit to those of another.
    #[inline(never)]
    pub fn move_rows<const ROWS: usize>(
        &mut self,
        fixed: &FixedPoint,
        rows: [&[f64]; ROWS],
        [from, to]: [usize; 2],
    ) {
        let cells = |unit: usize| unit * fixed.centre.len()..(unit + 1) * fixed.centre.len();
        let [gains, losses] =
            self.sums.get_disjoint_mut([cells(to), cells(from)]).expect("two units");
        fixed.transfer(rows, gains, losses);
        self.hits[to] += ROWS as u32;
        self.hits[from] = self.hits[from].wrapping_sub(ROWS as u32);
        if let Ok([gains, losses]) = self.missing.get_disjoint_mut([cells(to), cells(from)]) {
            rows.iter().for_each(|row| transfer_holes(row, gains, losses));
        }
    }

    /// Per unit, the rows that it wins.
    pub fn hits(&self) -> &[u32] {
        &self.hits[..self.hits.len() - 1]
    }

    /// Per link, the paper's N(i, j).
    pub fn link_counts(&self) -> &[u32] {
        &self.link_counts[..self.link_counts.len() - 1]
    }

    /// Moves a row from one link's count to another's.
    #[inline(always)]
    pub fn move_link(&mut self, from: usize, to: usize) {
        self.link_counts[from] = self.link_counts[from].wrapping_sub(1);
        self.link_counts[to] = self.link_counts[to].wrapping_add(1);
    }
}

/// Counts the missing cells of `row` in `gains`, and no longer in `losses`.
#[inline(never)]
fn transfer_holes(row: &[f64], gains: &mut [u32], losses: &mut [u32]) {
    let (xs, rest) = row.as_chunks::<4>();
    let (gains, losses) = (gains.as_chunks_mut(), losses.as_chunks_mut());
    for ((x, gain), loss) in xs.iter().zip(gains.0).zip(losses.0) {
        // A true lane is −1.
        let [a, _, b, _, c, _, d, _] = cast::<_, [u32; 8]>(f64x4::from_array(*x).is_nan());
        *gain = (u32x4::from_array(*gain) - u32x4::from_array([a, b, c, d])).to_array();
        *loss = (u32x4::from_array(*loss) + u32x4::from_array([a, b, c, d])).to_array();
    }
    for ((x, gain), loss) in rest.iter().zip(gains.1).zip(losses.1) {
        (*gain, *loss) = (*gain + u32::from(x.is_nan()), loss.wrapping_sub(x.is_nan().into()));
    }
}
