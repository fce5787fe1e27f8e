//! A batch of rows, and the lists that carry it from one stage of the search to the next.

use std::ops::Range;

use bytemuck::cast;

use super::Wanted;
use super::groups::{Lanes, below};
use super::holes::Hole;
use super::leak::Leak;
use super::podium::Podium;
use super::sketch::Points;

/// The most rows in a batch. A visit names a row in its high bits and a box or group in the rest.
pub const BATCH: usize = 32;
pub const GROUP_BITS: usize = 11;

/// Where the search for one row stands.
#[derive(Clone, Copy, Default)]
pub struct Row {
    pub podium: Podium,
    /// The lowest bound that proves a prototype to take no wanted place.
    pub limit: i32,
    /// The squared length of the row's sketch.
    pub square: i32,
    /// The group of each hint that was measured, and its bit there.
    pub hinted: [(u32, u32); 2],
}

impl Row {
    /// A bit for each member of `group` that its bound leaves in the running, and is no hint.
    #[inline(always)]
    pub fn open_lanes(&self, bounds: Lanes, group: usize) -> u32 {
        let hinted = |(theirs, bit): (u32, u32)| if theirs as usize == group { bit } else { 0 };
        let near = |quarter: usize| below(bounds[quarter], self.limit) << (4 * quarter);
        (near(0) | near(1) | near(2) | near(3)) & !(hinted(self.hinted[0]) | hinted(self.hinted[1]))
    }
}

/// A visit to a group, with the bounds of its members.
#[derive(Clone, Copy, Default)]
pub struct Find {
    pub bounds: Lanes,
    pub visit: u16,
    /// A bit for each member that is near enough and was not hinted.
    pub lanes: u32,
}

/// Some consecutive rows, their images among `points`, and their hints.
pub struct Batch<'a> {
    pub cells: &'a [f64],
    pub points: &'a Points,
    pub range: Range<usize>,
    pub hints: Option<&'a [[u32; 2]]>,
}

impl Batch<'_> {
    /// The length of a sketch, which the compiler knows if `QUADS` does.
    #[inline(always)]
    pub fn quads<const QUADS: usize>(&self) -> usize {
        if QUADS > 0 { QUADS } else { self.points.quads() }
    }

    #[inline(always)]
    pub fn holes(&self, offset: usize) -> &[Hole] {
        self.points.holes(self.range.start + offset)
    }

    #[inline(always)]
    pub fn leak(&self, offset: usize) -> Option<&Leak> {
        self.points.leak(self.range.start + offset)
    }
}

/// [`Row::limit`]: a squared distance between sketches. With `HOLES` it is the bits of a
/// positive float, which the bits of other floats compare with as those floats do.
#[inline(always)]
pub fn limit<const HOLES: bool>(podium: &Podium, wanted: Wanted, rounding_error: f32) -> i32 {
    let reach = podium.reach(wanted) + if HOLES { 0.0 } else { rounding_error };
    if HOLES {
        ((reach * reach).to_bits() as i32).wrapping_add(1)
    } else {
        (reach * reach + 1.0) as i32
    }
}

/// A visit of a row to a box or group.
#[inline(always)]
pub fn pack(row: usize, group: usize) -> u16 {
    (row << GROUP_BITS | group) as u16
}

/// A visit's row and group.
#[inline(always)]
pub fn unpack(visit: u16) -> (usize, usize) {
    (usize::from(visit) >> GROUP_BITS, usize::from(visit) % (1 << GROUP_BITS))
}

/// Writes `first` plus the position of each of four `bits` to `list`, and counts them.
#[inline(always)]
pub fn write_positions(list: &mut [u16], bits: u32, first: u16) -> usize {
    static POSITIONS: [u64; 16] = {
        let (mut table, mut index) = ([0; 16], 0_usize);
        while index < 16 * 4 {
            let (bits, bit) = (index / 4, index % 4);
            table[bits] |=
                ((bits >> bit & 1) as u64 * bit as u64) << (16 * (bits % (1 << bit)).count_ones());
            index += 1;
        }
        table
    };
    let positions = POSITIONS[bits as usize % 16] + u64::from(first) * 0x0001_0001_0001_0001;
    list.copy_from_slice(&cast::<_, [u16; 4]>(positions));
    bits.count_ones() as usize
}
