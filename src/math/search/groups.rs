//! The prototypes' sketches in groups of sixteen near neighbours, laid out so that one row meets
//! a whole group at once. All arithmetic is exact, in integers.

use bytemuck::{cast, cast_mut, cast_slice};
use wide::{i16x8, i32x4};

use super::sketch::{Points, Quad};

/// The prototypes in a group.
pub const LANES: usize = 16;
/// Fills up the last group.
const NOBODY: u16 = u16::MAX;

/// One number for each prototype of a group.
pub type Lanes = [i32x4; 4];
/// One [`Quad`] for each prototype of a group: all first pairs, then all second pairs.
type QuadLanes = [[i16x8; 4]; 2];

pub struct Groups {
    /// The prototypes, group after group.
    members: Vec<[u16; LANES]>,
    /// Each prototype's place among them.
    places: Vec<u16>,
    /// Per group and quad: −2 times the members' coordinates.
    coordinates: Vec<QuadLanes>,
    /// Per group: the members' squared lengths.
    squares: Vec<Lanes>,
}

/// The members' sketches, borrowed so that a loop keeps them in registers.
#[derive(Clone, Copy)]
pub struct Members<'a> {
    coordinates: &'a [QuadLanes],
    squares: &'a [Lanes],
}

impl Groups {
    /// Cuts the `prototypes`, in this `order`, into groups.
    pub fn new(prototypes: &Points, order: &[u32]) -> Self {
        let (count, quads) = (order.len().div_ceil(LANES), prototypes.quads());
        // Lanes without a member are farther from every sketch than two sketches can be.
        let mut groups = Self {
            members: vec![[NOBODY; LANES]; count],
            places: vec![0; order.len()],
            coordinates: vec![QuadLanes::default(); count * quads],
            squares: vec![[i32x4::splat(1 << 30); 4]; count],
        };
        for (place, unit) in order.iter().map(|&unit| unit as usize).enumerate() {
            let (group, lane) = (place / LANES, place % LANES);
            (groups.members[group][lane], groups.places[unit]) = (unit as u16, place as u16);
            cast_mut::<_, [i32; LANES]>(&mut groups.squares[group])[lane] = prototypes.square(unit);
            for (lanes, [a, b, c, d]) in
                groups.coordinates[group * quads..].iter_mut().zip(prototypes.sketch(unit))
            {
                let [first, second] = cast_mut::<_, [[[i16; 2]; LANES]; 2]>(lanes);
                (first[lane], second[lane]) = ([-2 * a, -2 * b], [-2 * c, -2 * d]);
            }
        }
        groups
    }

    pub fn len(&self) -> usize {
        self.members.len()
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

    /// The two members of `group` nearest to `sketch`, or of the group before if it has only one.
    #[inline(always)]
    pub fn nearest_two<const QUADS: usize>(&self, sketch: &[Quad], group: usize) -> [u32; 2] {
        let (group, mut keys) = (group.min((self.places.len() - 2) / LANES), Lanes::default());
        self.view().to_members::<QUADS>(sketch, 0, group, &mut keys);
        // A distance keeps its high bits, and the lane takes the low ones.
        for (first, key) in (0..).step_by(4).zip(&mut keys) {
            *key =
                *key & i32x4::splat(-16) | (i32x4::splat(first) + i32x4::from_array([0, 1, 2, 3]));
        }
        let first = keys.into_iter().fold(i32x4::MAX, i32x4::min).reduce_min();
        let other = |key: i32x4| key.simd_eq(i32x4::splat(first)).select(i32x4::MAX, key);
        let second = keys.into_iter().map(other).fold(i32x4::MAX, i32x4::min).reduce_min();
        [first, second].map(|key| self.members[group][key as usize % LANES].into())
    }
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
            x.dot(lanes[0][quarter]) + y.dot(lanes[1][quarter])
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

    /// As [`Members::to_members`] for two long sketches, which share the loads.
    #[inline(never)]
    pub fn to_members_of_two(
        self,
        sketches: [&[Quad]; 2],
        squares: [i32; 2],
        group: usize,
        distances: &mut [Lanes; 2],
    ) {
        let quads = sketches[0].len();
        let coordinates = self.coordinates[group * quads..][..quads].as_flattened();
        let pairs: [&[[i16; 2]]; 2] = [cast_slice(sketches[0]), cast_slice(sketches[1])];
        let mut sums = [[i32x4::ZERO; 4]; 2];
        for ((x, y), lanes) in pairs[0].iter().zip(pairs[1]).zip(coordinates) {
            for (quarter, w) in lanes.iter().enumerate() {
                sums[0][quarter] += splat_pair(*x).dot(*w);
                sums[1][quarter] += splat_pair(*y).dot(*w);
            }
        }
        for ((distances, sums), square) in distances.iter_mut().zip(sums).zip(squares) {
            for ((distance, sum), theirs) in distances.iter_mut().zip(sums).zip(self.squares[group])
            {
                *distance = sum + theirs + i32x4::splat(square);
            }
        }
    }
}

/// Each pair of `quad`, four times over.
#[inline(always)]
pub fn splat(quad: &Quad) -> [i16x8; 2] {
    let pairs: &[[i16; 2]] = cast_slice(quad);
    [splat_pair(pairs[0]), splat_pair(pairs[1])]
}

#[inline(always)]
fn splat_pair(pair: [i16; 2]) -> i16x8 {
    cast(i32x4::splat(cast(pair)))
}

/// One bit for each lane that is below `limit`.
#[inline(always)]
pub fn below(lanes: i32x4, limit: i32) -> u32 {
    lanes.simd_lt(i32x4::splat(limit)).to_bitmask()
}
