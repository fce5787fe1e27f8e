//! The prototypes' sketches in groups of sixteen near neighbours, each with a bounding box.
//!
//! All arithmetic here is exact, in integers. The distance from a sketch to a box is never more
//! than its distance to any sketch inside.

use bytemuck::cast;
use wide::{i16x8, i32x4};

use super::sketch::{Pair, Point, Points};

/// The prototypes in a group, and the boxes in a shelf.
pub const LANES: usize = 16;
/// Groups are split and boxed along this many pairs at most.
const MOST_BOXED_PAIRS: usize = 8;

/// One number for each prototype of a group, or each box of a shelf.
pub type Lanes = [i32x4; 4];
/// One [`Pair`] for each.
type PairLanes = [i16x8; 4];

pub struct Groups {
    /// The prototypes, group after group. The last one is repeated to fill its group.
    pub members: Vec<[u16; LANES]>,
    pairs: usize,
    /// Per group and pair: −2 times the members' coordinates.
    coordinates: Vec<PairLanes>,
    /// Per group: the members' squared lengths.
    squares: Vec<Lanes>,
    boxed_pairs: usize,
    /// Per shelf and boxed pair: the boxes' low and high corners.
    corners: Vec<[PairLanes; 2]>,
}

impl Groups {
    pub fn new(prototypes: &Points, pairs: usize) -> Self {
        let boxed_pairs = pairs.min(MOST_BOXED_PAIRS);
        let leading = |unit| {
            let mut leading = [[0; 2]; MOST_BOXED_PAIRS];
            leading.iter_mut().zip(prototypes.sketch(unit)).for_each(|(to, from)| *to = *from);
            cast(leading)
        };
        let leading: Vec<[i16x8; 2]> = (0..prototypes.len()).map(leading).collect();
        let mut order = Vec::from_iter(0..prototypes.len() as u32);
        split(&mut order, &leading);

        let fill =
            |group: &[u32]| std::array::from_fn(|lane| group[lane.min(group.len() - 1)] as u16);
        let members: Vec<[u16; LANES]> = order.chunks(LANES).map(fill).collect();
        let mut coordinates = vec![[[0; 2]; LANES]; members.len() * pairs];
        let mut squares = vec![[0; LANES]; members.len()];
        let mut corners = vec![[[[0; 2]; LANES]; 2]; members.len().div_ceil(LANES) * boxed_pairs];
        for (group, units) in order.chunks(LANES).enumerate() {
            for (lane, &unit) in members[group].iter().enumerate() {
                let point = prototypes.get(unit.into());
                squares[group][lane] = point.square;
                for (lanes, pair) in coordinates[group * pairs..].iter_mut().zip(point.sketch) {
                    lanes[lane] = [-2 * pair[0], -2 * pair[1]];
                }
            }
            let [low, high]: [[Pair; MOST_BOXED_PAIRS]; 2] = cast(bounding_box(units, &leading));
            for (pair, corners) in
                corners[group / LANES * boxed_pairs..][..boxed_pairs].iter_mut().enumerate()
            {
                (corners[0][group % LANES], corners[1][group % LANES]) = (low[pair], high[pair]);
            }
        }
        Self {
            members,
            pairs,
            coordinates: coordinates.into_iter().map(cast).collect(),
            squares: squares.into_iter().map(cast).collect(),
            boxed_pairs,
            corners: corners.into_iter().map(cast).collect(),
        }
    }

    /// The squared distances from a sketch to the boxes of groups `16·shelf` and on.
    #[inline(always)]
    pub fn to_boxes(&self, point: &Point, shelf: usize) -> Lanes {
        let corners = &self.corners[shelf * self.boxed_pairs..][..self.boxed_pairs];
        let mut sums = [i32x4::ZERO; 4];
        for (pair, [low, high]) in point.sketch.iter().zip(corners) {
            let x = splat(*pair);
            for quarter in 0..4 {
                let gap = x - x.max(low[quarter]).min(high[quarter]);
                sums[quarter] += gap.dot(gap);
            }
        }
        sums
    }

    /// The squared distances from a sketch x to the members w of `group`: ‖x‖² + ‖w‖² − 2x·w.
    #[inline(always)]
    pub fn to_members(&self, point: &Point, group: usize) -> Lanes {
        let coordinates = &self.coordinates[group * self.pairs..][..point.sketch.len()];
        let mut sums = self.squares[group].map(|square| square + i32x4::splat(point.square));
        let mut add = |pair: &Pair, lanes: &PairLanes| {
            let x = splat(*pair);
            sums.iter_mut().zip(lanes).for_each(|(sum, w)| *sum += x.dot(*w));
        };
        let ((pairs, last_pair), (lanes, last_lanes)) =
            (point.sketch.as_chunks::<2>(), coordinates.as_chunks::<2>());
        for (pairs, lanes) in pairs.iter().zip(lanes) {
            add(&pairs[0], &lanes[0]);
            add(&pairs[1], &lanes[1]);
        }
        if let ([pair], [lanes]) = (last_pair, last_lanes) {
            add(pair, lanes);
        }
        sums
    }
}

#[inline(always)]
fn splat(pair: Pair) -> i16x8 {
    cast(i32x4::splat(cast(pair)))
}

/// One bit for each lane that is below `limit`.
#[inline(always)]
pub fn below(lanes: Lanes, limit: i32) -> u32 {
    let bits =
        |quarter: usize| lanes[quarter].simd_lt(i32x4::splat(limit)).to_bitmask() << (4 * quarter);
    bits(0) | bits(1) | bits(2) | bits(3)
}

fn bounding_box(units: &[u32], leading: &[[i16x8; 2]]) -> [[i16x8; 2]; 2] {
    let (mut low, mut high) = ([i16x8::splat(i16::MAX); 2], [i16x8::splat(i16::MIN); 2]);
    for &unit in units {
        let [left, right] = leading[unit as usize];
        (low, high) =
            ([low[0].min(left), low[1].min(right)], [high[0].max(left), high[1].max(right)]);
    }
    [low, high]
}

/// Halves `units` across their widest coordinate, again and again, into whole groups.
fn split(units: &mut [u32], leading: &[[i16x8; 2]]) {
    if units.len() <= LANES {
        return;
    }
    let [low, high]: [[i16; 16]; 2] = cast(bounding_box(units, leading));
    let widest = (0..16).max_by_key(|&axis| high[axis] - low[axis]).unwrap_or(0);
    for unit in units.iter_mut() {
        let coordinate = cast::<_, [i16; 16]>(leading[*unit as usize])[widest];
        *unit |= ((coordinate - low[widest]) as u32) << 16;
    }
    let half = units.len().div_ceil(LANES) / 2 * LANES;
    units.select_nth_unstable(half);
    units.iter_mut().for_each(|unit| *unit &= 0xffff);
    let (left, right) = units.split_at_mut(half);
    split(left, leading);
    split(right, leading);
}
