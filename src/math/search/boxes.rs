//! A tree of bounding boxes over the prototypes' sketches, four children to a box.
//!
//! The distance from a sketch to a box is never more than its distance to any sketch inside.
//! All arithmetic is exact, in integers.

use std::ops::Range;

use bytemuck::{cast, cast_mut, cast_slice};
use wide::{i16x8, i32x4};

use super::groups::{LANES, splat};
use super::sketch::{Points, Quad};
use crate::math::task::ranges;

/// Boxes have the first sixteen coordinates at most.
pub const MOST_QUADS: usize = 4;
/// The tree stops at a level with no more boxes than this.
const MOST_ROOTS: usize = 12;

/// Four [`Quad`]s: their first pairs, then their second pairs.
pub type Quarter = [i16x8; 2];
/// The coordinates that boxes have.
type Leading = [i16x8; 2];

pub struct Boxes {
    /// The prototypes, ordered so that each box holds a run of them.
    pub order: Vec<u32>,
    /// Each four of sibling boxes, level after level, as runs of `order`. The last four of a
    /// level may end in empty runs.
    pub fours: Vec<[Range<usize>; 4]>,
    /// The fours of each level, from the roots down. Box b of a level has four b of the next as
    /// its children, and box b of the last holds group b.
    pub levels: Vec<Range<usize>>,
    /// Per four: a bit for each box that is not empty.
    pub filled: Vec<u32>,
    /// Per four and quad: the low and high corners.
    pub corners: Vec<[Quarter; 2]>,
}

impl Boxes {
    pub fn new(prototypes: &Points) -> Self {
        let (units, quads) = (prototypes.len(), prototypes.quads().min(MOST_QUADS));
        let leading = |unit| {
            let quad = |at| prototypes.sketch(unit).get(at).copied().unwrap_or_default();
            cast::<[Quad; MOST_QUADS], _>(std::array::from_fn(quad))
        };
        let leading: Vec<Leading> = (0..units).map(leading).collect();
        let (mut order, mut size) = (Vec::from_iter(0..units as u32), LANES);
        while units.div_ceil(size) > MOST_ROOTS {
            size *= 4;
        }
        split(&mut order, size, &leading);

        let (mut fours, mut levels, mut filled, mut corners) = (vec![], vec![], vec![], vec![]);
        while size >= LANES {
            levels.push(fours.len()..fours.len() + units.div_ceil(4 * size));
            for all in ranges(units, 4 * size) {
                let edge = |at: usize| all.end.min(all.start + at * size);
                let four: [_; 4] = std::array::from_fn(|at| edge(at)..edge(at + 1));
                let mut theirs = [[Quarter::default(); 2]; MOST_QUADS];
                for (lane, run) in four.iter().enumerate().filter(|(_, run)| !run.is_empty()) {
                    let [low, high]: [[Quad; MOST_QUADS]; 2] =
                        cast(bounding_box(&order[run.clone()], &leading));
                    for (quad, [lows, highs]) in theirs.iter_mut().enumerate() {
                        set_lane(lows, lane, low[quad]);
                        set_lane(highs, lane, high[quad]);
                    }
                }
                corners.extend_from_slice(&theirs[..quads]);
                filled.push((1 << all.len().div_ceil(size)) - 1);
                fours.push(four);
            }
            size /= 4;
        }
        Self { order, fours, levels, filled, corners }
    }

    /// A group near `sketch`: the nearest root's nearest child, and so on down.
    #[inline(always)]
    pub fn descend(&self, sketch: &[Quad]) -> usize {
        let (mut choices, mut nearest) = (0..self.levels[0].len(), 0);
        for level in &self.levels {
            let mut least = i32x4::MAX;
            for four in choices {
                // A distance keeps its high bits, and the box's index takes the low ones.
                let distances =
                    to_boxes(&self.corners, sketch, level.start + four) & i32x4::splat(!0xfff);
                let keys =
                    distances | (i32x4::splat(4 * four as i32) + i32x4::from_array([0, 1, 2, 3]));
                let filled = i32x4::splat(self.filled[level.start + four] as i32)
                    & i32x4::from_array([1, 2, 4, 8]);
                least = least.min(filled.simd_eq(i32x4::ZERO).select(i32x4::MAX, keys));
            }
            nearest = least.reduce_min() as usize & 0xfff;
            choices = nearest..nearest + 1;
        }
        nearest
    }
}

/// The squared distances from a `sketch` of at most [`MOST_QUADS`] to a `four` of boxes.
#[inline(always)]
pub fn to_boxes(corners: &[[Quarter; 2]], sketch: &[Quad], four: usize) -> i32x4 {
    let mut sum = i32x4::ZERO;
    for (quad, [low, high]) in sketch.iter().zip(&corners[four * sketch.len()..][..sketch.len()]) {
        for (pair, x) in splat(quad).into_iter().enumerate() {
            let gap = x - x.max(low[pair]).min(high[pair]);
            sum += gap.dot(gap);
        }
    }
    sum
}

fn set_lane(lanes: &mut Quarter, lane: usize, quad: Quad) {
    let [first, second] = cast_mut::<_, [[[i16; 2]; 4]; 2]>(lanes);
    [first[lane], second[lane]] = cast(quad);
}

fn bounding_box(units: &[u32], leading: &[Leading]) -> [Leading; 2] {
    let (mut low, mut high) = ([i16x8::splat(i16::MAX); 2], [i16x8::splat(i16::MIN); 2]);
    for &unit in units {
        let [left, right] = leading[unit as usize];
        (low, high) =
            ([low[0].min(left), low[1].min(right)], [high[0].max(left), high[1].max(right)]);
    }
    [low, high]
}

/// Halves `units` across their widest coordinate, again and again, into whole boxes of `size`,
/// and those into whole smaller ones.
fn split(units: &mut [u32], mut size: usize, leading: &[Leading]) {
    if units.len() <= LANES {
        return;
    }
    while size >= units.len() {
        size /= 4;
    }
    let [low, high]: [[i16; 16]; 2] = cast(bounding_box(units, leading));
    let widest = (0..16).max_by_key(|&axis| high[axis] - low[axis]).unwrap_or(0);
    for unit in units.iter_mut() {
        let coordinate = cast_slice::<_, i16>(&leading[*unit as usize])[widest];
        *unit |= ((coordinate - low[widest]) as u32) << 16;
    }
    let half = units.len().div_ceil(size) / 2 * size;
    put_lowest_first(units, half);
    units.iter_mut().for_each(|unit| *unit &= 0xffff);
    let (left, right) = units.split_at_mut(half);
    split(left, size, leading);
    split(right, size, leading);
}

/// Moves the `count` lowest of some distinct `keys` to the front, by Hoare's quickselect. The
/// library's would add two kilobytes to the download.
fn put_lowest_first(mut keys: &mut [u32], mut count: usize) {
    while 0 < count && count < keys.len() {
        let [a, b, c] = [1, 2, 3].map(|quarters| keys[quarters * keys.len() / 4]);
        // The median of three, raised so that at least one key is below it.
        let pivot = a.max(b).min(a.min(b).max(c)).max(keys[0].min(keys[1]) + 1);
        let mut lower = 0;
        for at in 0..keys.len() {
            let key = keys[at];
            keys.swap(at, lower);
            lower += usize::from(key < pivot);
        }
        (keys, count) = if count <= lower {
            (&mut keys[..lower], count)
        } else {
            (&mut keys[lower..], count - lower)
        };
    }
}
