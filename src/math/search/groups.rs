//! The prototypes' sketches in groups of sixteen near neighbours, each with a bounding box.
//!
//! All arithmetic here is exact, in integers. The distance from a sketch to a box is never more
//! than its distance to any sketch inside.

use bytemuck::{cast, cast_mut, cast_slice};
use wide::{i16x8, i32x4};

use super::frame::RADIUS;
use super::sketch::{Points, Quad};

/// The prototypes in a group.
pub const LANES: usize = 16;
/// Groups are split and boxed along the first sixteen coordinates at most.
const MOST_BOXED_QUADS: usize = 4;
/// The bits that can number any group.
const INDEX_BITS: i32 = (1 << GROUP_BITS) - 1;
pub const GROUP_BITS: usize = 11;
/// Fills up the last group.
const NOBODY: u16 = u16::MAX;

/// One number for each prototype of a group.
pub type Lanes = [i32x4; 4];
/// Four [`Quad`]s: their first pairs, then their second pairs.
type Quarter = [i16x8; 2];
/// One [`Quad`] for each prototype of a group.
type QuadLanes = [Quarter; 4];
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
    /// Per four groups and boxed quad: the boxes' low and high corners.
    corners: Vec<[Quarter; 2]>,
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

        // Lanes without a member, and boxes without a group, are put out of the way.
        let mut groups = Self {
            members: vec![[NOBODY; LANES]; count],
            places: vec![0; units],
            coordinates: vec![QuadLanes::default(); count * quads],
            squares: vec![[i32x4::splat(1 << 30); 4]; count],
            corners: vec![[[i16x8::splat(RADIUS as i16 / 4); 2]; 2]; count.div_ceil(4) * boxed],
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
                    set_lane(&mut lanes[lane / 4], lane % 4, [-2 * a, -2 * b, -2 * c, -2 * d]);
                }
            }
            let [low, high]: [[Quad; MOST_BOXED_QUADS]; 2] = cast(bounding_box(members, &leading));
            for (quad, corners) in
                groups.corners[group / 4 * boxed..][..boxed].iter_mut().enumerate()
            {
                set_lane(&mut corners[0], group % 4, low[quad]);
                set_lane(&mut corners[1], group % 4, high[quad]);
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

    /// The squared distances from `sketch` to the boxes, four at a time.
    #[inline(always)]
    pub fn to_boxes<const QUADS: usize>(&self, sketch: &[Quad]) -> impl Iterator<Item = i32x4> {
        let boxed = if QUADS > 0 { QUADS } else { sketch.len().min(MOST_BOXED_QUADS) };
        let mut xs = [[i16x8::ZERO; 2]; MOST_BOXED_QUADS];
        xs.iter_mut().zip(&sketch[..boxed]).for_each(|(x, quad)| *x = splat(quad));
        self.corners.chunks_exact(boxed).map(move |corners| {
            let mut sum = i32x4::ZERO;
            for (xs, [low, high]) in xs.iter().zip(corners) {
                for (pair, &x) in xs.iter().enumerate() {
                    let gap = x - x.max(low[pair]).min(high[pair]);
                    sum += gap.dot(gap);
                }
            }
            sum
        })
    }

    /// Two prototypes near `sketch`: the nearest in the full group with the nearest box.
    #[inline(never)]
    pub fn guess<const QUADS: usize>(&self, sketch: &[Quad]) -> [u32; 2] {
        let full = self.places.len() / LANES;
        let nearest = keys(self.to_boxes::<QUADS>(sketch), full).fold(i32x4::MAX, i32x4::min);
        let group = if full > 0 { (nearest.reduce_min() & INDEX_BITS) as usize } else { 0 };
        let mut distances = Lanes::default();
        self.view().to_members::<QUADS>(sketch, 0, group, &mut distances);
        let keys = || keys(distances.into_iter(), self.places.len());
        let first = keys().fold(i32x4::MAX, i32x4::min).reduce_min();
        let other = |key: i32x4| key.simd_eq(i32x4::splat(first)).select(i32x4::MAX, key);
        let second = keys().map(other).fold(i32x4::MAX, i32x4::min).reduce_min();
        [first, second].map(|key| self.members[group][key as usize % LANES].into())
    }
}

/// The `distances` with their index in their low bits. Indices from `end` on get the largest key.
#[inline(always)]
fn keys(distances: impl Iterator<Item = i32x4>, end: usize) -> impl Iterator<Item = i32x4> {
    let mut indices = i32x4::from_array([-4, -3, -2, -1]);
    distances.map(move |distances| {
        indices += i32x4::splat(4);
        let keys = distances & i32x4::splat(!INDEX_BITS) | indices;
        indices.simd_lt(i32x4::splat(end as i32)).select(keys, i32x4::MAX)
    })
}

impl Members<'_> {
    /// Writes the squared distances ‖x‖² + ‖w‖² − 2x·w from a `sketch` x, whose squared length is
    /// `square`, to the members w of `group`. `QUADS` is the sketch's length, or 0 for any.
    ///
    /// V8 does all of a block's loads first, and runs out of registers after about fourteen.
    /// Both loops are shaped to stay within that.
    #[inline(always)]
    pub fn to_members<const QUADS: usize>(
        self,
        sketch: &[Quad],
        square: i32,
        group: usize,
        distances: &mut Lanes,
    ) {
        let (square, squares) = (i32x4::splat(square), &self.squares[group]);
        let coordinates = &self.coordinates[group * sketch.len()..][..sketch.len()];
        let product = |[x, y]: [i16x8; 2], lanes: &QuadLanes, quarter: usize| {
            x.dot(lanes[quarter][0]) + y.dot(lanes[quarter][1])
        };
        if QUADS > 0 {
            let xs: [_; QUADS] = std::array::from_fn(|quad| splat(&sketch[quad]));
            for (quarter, distance) in distances.iter_mut().enumerate() {
                let products =
                    xs.iter().zip(coordinates).map(|(x, lanes)| product(*x, lanes, quarter));
                *distance = products.fold(square + squares[quarter], |sum, product| sum + product);
            }
        } else {
            let mut sums = [
                square + squares[0],
                square + squares[1],
                square + squares[2],
                square + squares[3],
            ];
            for (quad, lanes) in sketch.iter().zip(coordinates) {
                (0..4).for_each(|quarter| sums[quarter] += product(splat(quad), lanes, quarter));
            }
            *distances = sums;
        }
    }
}

/// Each pair of `quad`, four times over.
#[inline(always)]
fn splat(quad: &Quad) -> [i16x8; 2] {
    let pairs: &[[i16; 2]] = cast_slice(quad);
    [cast(i32x4::splat(cast(pairs[0]))), cast(i32x4::splat(cast(pairs[1])))]
}

fn set_lane(lanes: &mut Quarter, lane: usize, quad: Quad) {
    let [first, second] = cast_mut::<_, [[[i16; 2]; 4]; 2]>(lanes);
    [first[lane], second[lane]] = cast(quad);
}

/// One bit for each lane that is below `limit`.
#[inline(always)]
pub fn below(lanes: i32x4, limit: i32) -> u32 {
    lanes.simd_lt(i32x4::splat(limit)).to_bitmask()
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
