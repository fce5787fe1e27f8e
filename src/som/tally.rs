//! All that an update needs to know of a competition: sums and counts per unit and per link.
//!
//! The sums are integers. Integer addition is exact and associative, so a row can be taken out
//! again without a trace, and parts tallied by different workers add up to the same bits.

use bytemuck::{cast, cast_slice};
use serde::{Deserialize, Serialize};
use wide::{f32x4, f64x2, f64x4, i64x2};

use super::Lattice;
use super::messages::raw;
use crate::math::lanes::{ROUNDER, held, narrower, widen};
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

    /// The length of a row of [`FixedPoint::append`], in fours.
    #[inline(always)]
    pub fn width(&self) -> usize {
        self.centre.len().div_ceil(4)
    }

    /// Appends a `row` to `ticks`. Its cells get the precision that their sums are blended with,
    /// so that moving the row reads half as many bytes. A missing cell has no ticks.
    #[inline(never)]
    pub fn append(&self, row: &[f64], ticks: &mut Vec<f32x4>) {
        let present = |four: f32x4| four & four.simd_eq(four);
        let (narrow, (fours, rest)) = (narrower(), row.as_chunks::<4>());
        let columns = self.centre.as_chunks().0.iter().zip(self.scale.as_chunks().0);
        ticks.extend(fours.iter().zip(columns).map(|(x, (centre, scale))| {
            let gap = f64x4::from_array(*x) - f64x4::from_array(*centre);
            present(narrow(gap * f64x4::from_array(*scale)))
        }));
        if !rest.is_empty() {
            let mut last = [0.0; 4];
            for (last, column) in last.iter_mut().zip(4 * fours.len()..row.len()) {
                *last = ((row[column] - self.centre[column]) * self.scale[column]) as f32;
            }
            ticks.push(present(f32x4::from_array(last)));
        }
    }
}

/// Adds one, two or four whole `rows`, rounded to ticks, to `gains`, and takes them from `losses`.
#[inline(always)]
fn transfer<const ROWS: usize>(rows: [&[f32x4]; ROWS], gains: &mut [i64], losses: &mut [i64]) {
    let (rounder, count) = (held(f64x2::splat(ROUNDER)), gains.len() / 4);
    let none = i64x2::ZERO - (cast::<_, i64x2>(rounder) << ROWS.ilog2());
    let gain_fours = &mut gains.as_chunks_mut().0.as_chunks_mut::<2>().0[..count];
    let loss_fours = &mut losses.as_chunks_mut().0.as_chunks_mut::<2>().0[..count];
    let mut fours: [&[[[f32; 2]; 2]]; ROWS] = [&[]; ROWS];
    for at in 0..ROWS {
        fours[at] = &cast_slice(rows[at])[..count];
    }
    for i in 0..count {
        for half in 0..2 {
            let mut sum = none;
            for row in fours {
                sum += cast::<_, i64x2>(widen(row[i][half]) + rounder);
            }
            gain_fours[i][half] = (i64x2::from_array(gain_fours[i][half]) + sum).to_array();
            loss_fours[i][half] = (i64x2::from_array(loss_fours[i][half]) - sum).to_array();
        }
    }
    for i in 4 * count..gains.len() {
        for row in rows {
            let ticks = f64::from(row[count].as_array()[i % 4]) + ROUNDER;
            let ticks = ticks.to_bits() as i64 - ROUNDER.to_bits() as i64;
            (gains[i], losses[i]) = (gains[i].wrapping_add(ticks), losses[i].wrapping_sub(ticks));
        }
    }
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
    /// Per unit, how often rows have come or gone. While that count stands, so do its totals.
    #[serde(with = "raw")]
    pub turnover: Vec<u32>,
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
            turnover: vec![0; lattice.units() + 1],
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
        add(&mut self.turnover, &other.turnover);
    }

    /// Moves some whole `rows` from the totals of one unit to those of another.
    #[inline(never)]
    pub fn move_rows<const ROWS: usize>(
        &mut self,
        fixed: &FixedPoint,
        rows: [&[f32x4]; ROWS],
        [from, to]: [usize; 2],
    ) {
        let [gains, losses] = two_units(&mut self.sums, fixed, [to, from]);
        transfer(rows, gains, losses);
        self.hits[to] += ROWS as u32;
        self.hits[from] = self.hits[from].wrapping_sub(ROWS as u32);
        for unit in [from, to] {
            self.turnover[unit] = self.turnover[unit].wrapping_add(1);
        }
    }

    /// Moves the missing cells of a row, in these `columns`, likewise.
    #[inline(always)]
    pub fn move_holes(
        &mut self,
        fixed: &FixedPoint,
        columns: impl Iterator<Item = usize>,
        [from, to]: [usize; 2],
    ) {
        let [gains, losses] = two_units(&mut self.missing, fixed, [to, from]);
        for column in columns {
            (gains[column], losses[column]) = (gains[column] + 1, losses[column].wrapping_sub(1));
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

/// The `cells` of two different `units`.
#[inline(always)]
fn two_units<'a, T>(cells: &'a mut [T], fixed: &FixedPoint, units: [usize; 2]) -> [&'a mut [T]; 2] {
    let of = |unit: usize| unit * fixed.centre.len()..(unit + 1) * fixed.centre.len();
    cells.get_disjoint_mut([of(units[0]), of(units[1])]).expect("two units")
}
