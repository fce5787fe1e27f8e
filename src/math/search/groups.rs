//! The prototypes' sketches in groups of sixteen near neighbours, each with a bounding box.
//!
//! All arithmetic here is exact, in integers. The distance from a sketch to a box is never more
//! than its distance to any sketch inside.

use bytemuck::{cast, cast_mut, cast_slice};
use wide::{i8x16, i16x8, i32x4};

use super::sketch::{Points, Quad};

/// The prototypes in a group, and the boxes on a shelf.
pub const LANES: usize = 16;
/// Groups are split and boxed along the first sixteen coordinates at most.
const MOST_BOXED_QUADS: usize = 4;
/// Fills up the last group.
const NOBODY: u16 = u16::MAX;

/// One number for each prototype of a group, or each box of a shelf.
pub type Lanes = [i32x4; 4];
/// One [`Quad`] for each: all first pairs, then all second pairs.
type QuadLanes = [[i16x8; 4]; 2];
/// The coordinates that boxes have.
type Leading = [i16x8; 2];

pub struct Groups {
    /// The prototypes, group after group.
    pub members: Vec<[u16; LANES]>,
    /// Each prototype's place among them.
    places: Vec<u16>,
    /// Per group and quad: −2 times the members' coordinates.
    coordinates: Vec<QuadLanes>,
    /// Per group: the members' squared lengths.
    squares: Vec<Lanes>,
    /// Per shelf and boxed quad: the boxes' low and high corners.
    corners: Vec<[QuadLanes; 2]>,
}

/// The members' sketches, borrowed so that a loop keeps them in registers.
#[derive(Clone, Copy)]
pub struct Members<'a> {
    coordinates: &'a [QuadLanes],
    squares: &'a [Lanes],
}

impl Groups {
    pub fn new(prototypes: &Points) -> Self {
        let (units, quads) = (prototypes.len(), prototypes.quads());
        let (count, boxed) = (units.div_ceil(LANES), quads.min(MOST_BOXED_QUADS));
        let leading = |unit| {
            let sketch = prototypes.sketch(unit);
            cast::<[Quad; MOST_BOXED_QUADS], _>(std::array::from_fn(|i| {
                sketch.get(i).copied().unwrap_or_default()
            }))
        };
        let leading: Vec<Leading> = (0..units).map(leading).collect();
        let mut order = Vec::from_iter(0..units as u32);
        split(&mut order, &leading);

        // Lanes without a member are as far from every sketch as two sketches can be.
        let mut groups = Self {
            members: vec![[NOBODY; LANES]; count],
            places: vec![0; units],
            coordinates: vec![QuadLanes::default(); count * quads],
            squares: vec![[i32x4::splat(1 << 30); 4]; count],
            corners: vec![Default::default(); count.div_ceil(LANES) * boxed],
        };
        for (group, members) in order.chunks(LANES).enumerate() {
            for (lane, unit) in members.iter().map(|&unit| unit as usize).enumerate() {
                (groups.members[group][lane], groups.places[unit]) =
                    (unit as u16, (group * LANES + lane) as u16);
                cast_mut::<_, [i32; LANES]>(&mut groups.squares[group])[lane] =
                    prototypes.square(unit);
                for (lanes, [a, b, c, d]) in
                    groups.coordinates[group * quads..].iter_mut().zip(prototypes.sketch(unit))
                {
                    set_lane(lanes, lane, [-2 * a, -2 * b, -2 * c, -2 * d]);
                }
            }
            let [low, high]: [[Quad; MOST_BOXED_QUADS]; 2] = cast(bounding_box(members, &leading));
            for (quad, corners) in
                groups.corners[group / LANES * boxed..][..boxed].iter_mut().enumerate()
            {
                set_lane(&mut corners[0], group % LANES, low[quad]);
                set_lane(&mut corners[1], group % LANES, high[quad]);
            }
        }
        groups
    }

    #[inline(always)]
    pub fn member(&self, group: usize, lane: usize) -> Option<u32> {
        Some(self.members[group][lane]).filter(|&unit| unit != NOBODY).map(u32::from)
    }

    /// A prototype's group, and its bit there.
    #[inline(always)]
    pub fn place(&self, unit: u32) -> (u32, u32) {
        let place = u32::from(self.places[unit as usize]);
        (place / LANES as u32, 1 << (place % LANES as u32))
    }

    #[inline(always)]
    pub fn view(&self) -> Members<'_> {
        Members { coordinates: &self.coordinates, squares: &self.squares }
    }

    /// The squared distances from `sketch` to the boxes of groups `16·shelf` and on.
    #[inline(always)]
    pub fn to_boxes(&self, sketch: &[Quad], shelf: usize) -> Lanes {
        let boxed = sketch.len().min(MOST_BOXED_QUADS);
        let mut sums = [i32x4::ZERO; 4];
        for (quad, [low, high]) in sketch.iter().zip(&self.corners[shelf * boxed..][..boxed]) {
            for (pair, x) in splat(quad).into_iter().enumerate() {
                for (quarter, sum) in sums.iter_mut().enumerate() {
                    let gap = x - x.max(low[pair][quarter]).min(high[pair][quarter]);
                    *sum += gap.dot(gap);
                }
            }
        }
        sums
    }

    /// Two prototypes near `sketch`: the nearest in the full group with the nearest box.
    #[inline(never)]
    pub fn guess(&self, sketch: &[Quad]) -> [u32; 2] {
        // A distance keeps its high bits, and an index takes the low ones.
        let (full, mut nearest) = (self.places.len() / LANES, i32::MAX);
        for shelf in 0..full.div_ceil(LANES) {
            let distances: [i32; LANES] = cast(self.to_boxes(sketch, shelf));
            for (group, distance) in (shelf * LANES..full).zip(distances) {
                nearest = nearest.min(distance & !0x7ff | group as i32);
            }
        }
        let group = if full > 0 { nearest as usize & 0x7ff } else { 0 };
        let distances: [i32; LANES] = cast(self.view().to_members(sketch, 0, group));
        let mut best = [i32::MAX; 2];
        for (lane, distance) in (0..self.places.len() as i32).zip(distances) {
            let key = distance & !0xf | lane;
            best = [best[0].min(key), best[1].min(best[0].max(key))];
        }
        best.map(|key| self.members[group][key as usize & 0xf].into())
    }
}

impl Members<'_> {
    /// The squared distances ‖x‖² + ‖w‖² − 2x·w from a `sketch` x of this `square` length to the
    /// members w of `group`.
    #[inline(always)]
    pub fn to_members(self, sketch: &[Quad], square: i32, group: usize) -> Lanes {
        let mut sums = self.squares[group];
        sums.iter_mut().for_each(|sum| *sum += i32x4::splat(square));
        for (quad, [first, second]) in
            sketch.iter().zip(&self.coordinates[group * sketch.len()..][..sketch.len()])
        {
            let [x, y] = splat(quad);
            for (quarter, sum) in sums.iter_mut().enumerate() {
                *sum += x.dot(first[quarter]) + y.dot(second[quarter]);
            }
        }
        sums
    }
}

/// Each pair of `quad`, four times over.
#[inline(always)]
fn splat(quad: &Quad) -> [i16x8; 2] {
    let pairs: &[[i16; 2]] = cast_slice(quad);
    [cast(i32x4::splat(cast(pairs[0]))), cast(i32x4::splat(cast(pairs[1])))]
}

fn set_lane(lanes: &mut QuadLanes, lane: usize, quad: Quad) {
    let [first, second] = cast_mut::<_, [[[i16; 2]; LANES]; 2]>(lanes);
    [first[lane], second[lane]] = cast(quad);
}

/// One bit for each lane that is below `limit`.
#[inline(always)]
pub fn below([a, b, c, d]: Lanes, limit: i32) -> u32 {
    let limit = i32x4::splat(limit);
    let narrow =
        |a: i32x4, b: i32x4| i16x8::from_i32x8_saturate(cast([a.simd_lt(limit), b.simd_lt(limit)]));
    i8x16::from_i16x16_saturate(cast([narrow(a, b), narrow(c, d)])).to_bitmask()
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

/// Halves `units` across their widest coordinate, again and again, into whole groups.
fn split(units: &mut [u32], leading: &[Leading]) {
    if units.len() <= LANES {
        return;
    }
    let [low, high]: [[i16; 16]; 2] = cast(bounding_box(units, leading));
    let widest = (0..16).max_by_key(|&axis| high[axis] - low[axis]).unwrap_or(0);
    for unit in units.iter_mut() {
        let coordinate = cast_slice::<_, i16>(&leading[*unit as usize])[widest];
        *unit |= ((coordinate - low[widest]) as u32) << 16;
    }
    let half = units.len().div_ceil(LANES) / 2 * LANES;
    units.select_nth_unstable(half);
    units.iter_mut().for_each(|unit| *unit &= 0xffff);
    let (left, right) = units.split_at_mut(half);
    split(left, leading);
    split(right, leading);
}
