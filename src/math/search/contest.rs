//! The search for one row's two best prototypes.
//!
//! Two hinted prototypes set the distance to beat. Only prototypes whose sketch is within it are
//! measured, in `f32`. An `f32` distance d between a row x and a prototype is off by at most
//! ε‖x‖ + γd: the first term from rounding both points, the second from the sum. Rivals that
//! this cannot tell apart go to [`Exact`].

use wide::f32x4;

use super::exact::Exact;
use super::frame::Frame;
use super::groups::{Groups, LANES, Lanes, below};
use super::holes::{self, Columns};
use super::sketch::{Point, Points, rounding_error};
use crate::math::Matrix;

/// Points farther than this many ticks from the origin could overflow an `f32` when squared.
const FARTHEST: f32 = 1e15;
/// More than a distance can lose to underflow.
const UNDERFLOW: f32 = 1e-18;

/// The prototypes of one competition, and scratch space.
pub struct Contest<'a> {
    exact: Exact<'a>,
    prototypes: Points,
    groups: Groups,
    columns: Columns,
    all_in_range: bool,
    /// Each prototype's place among the groups' members.
    places: Vec<u16>,
    /// Per group, a bit for each member that is neither padding nor a hint.
    open: Vec<u32>,
    /// The groups whose box is near enough.
    near: Vec<u32>,
    /// The groups with members that are near enough: their bounds, index and bits.
    shortlist: Vec<(Lanes, u32, u32)>,
    /// The squared distance and index of each prototype that was measured.
    measured: Vec<(f32, u32)>,
    /// 1 + 2γ, generously.
    stretch: f32,
    rounding_error: f32,
    /// Roughly the multiply-adds done since this was last reset.
    pub work: usize,
}

impl<'a> Contest<'a> {
    pub async fn new(frame: &Frame, matrix: &'a Matrix, with_holes: bool) -> Self {
        let (units, prototypes) =
            (matrix.rows(), Points::new(frame, matrix, 0..matrix.rows()).await);
        let groups = Groups::new(&prototypes, frame.pairs());
        let (mut places, mut open) = (vec![0; units], vec![0; groups.members.len()]);
        for (place, &unit) in groups.members.as_flattened()[..units].iter().enumerate() {
            places[usize::from(unit)] = place as u16;
            open[place / LANES] |= 1 << (place % LANES);
        }
        let in_range = (0..units).all(|unit| prototypes.get(unit).length < FARTHEST);
        Self {
            exact: Exact::new(matrix),
            columns: if with_holes {
                Columns::new(&prototypes, &groups)
            } else {
                Columns::default()
            },
            all_in_range: in_range && !prototypes.has_holes(),
            near: vec![0; open.len().next_multiple_of(LANES)],
            shortlist: vec![Default::default(); open.len() + 1],
            measured: vec![],
            stretch: 1.0 + (matrix.cols() / 8 + 16) as f32 * f32::EPSILON,
            rounding_error: rounding_error(frame.pairs()),
            work: 0,
            prototypes,
            groups,
            places,
            open,
        }
    }

    /// The two prototypes nearest to `row`, of which `point` is the image in the frame.
    #[inline]
    pub fn run(&mut self, row: &[f64], point: &Point, hints: Option<[u32; 2]>) -> [u32; 2] {
        if !(self.all_in_range && point.length < FARTHEST) {
            self.work += 4 * self.places.len() * row.len();
            return self.exact.best_two(row, 0..self.places.len() as u32);
        }
        let hints = hints.unwrap_or_else(|| self.guess(point));
        if point.holes.is_empty() {
            self.search::<false>(row, point, hints)
        } else {
            self.search::<true>(row, point, hints)
        }
    }

    /// The two nearest sketches in the group with the nearest box.
    #[inline(never)]
    fn guess(&self, point: &Point) -> [u32; 2] {
        let keys = |lanes: Lanes| {
            (0..).zip(bytemuck::cast::<_, [i32; LANES]>(lanes)).map(|(lane, key)| (key, lane))
        };
        let full_groups = self.places.len() / LANES;
        let mut nearest = (i32::MAX, 0);
        for shelf in 0..full_groups.div_ceil(LANES) {
            for (key, lane) in
                keys(self.groups.to_boxes(point, shelf)).take(full_groups - shelf * LANES)
            {
                nearest = if key < nearest.0 { (key, shelf * LANES + lane) } else { nearest };
            }
        }
        let mut best = [i32::MAX; 2];
        for (key, lane) in keys(self.groups.to_members(point, nearest.1)).take(self.places.len()) {
            let key = key & !15 | lane as i32;
            best = [best[0].min(key), best[1].min(best[0].max(key))];
        }
        best.map(|key| self.groups.members[nearest.1][key as usize % LANES].into())
    }

    #[inline(always)]
    fn search<const HOLES: bool>(
        &mut self,
        row: &[f64],
        point: &Point,
        hints: [u32; 2],
    ) -> [u32; 2] {
        let (stretch, slack) = (self.stretch, 4.0 * f32::EPSILON * point.length + UNDERFLOW);
        // A prototype whose distance is above this is truly farther than one measured at `square`.
        let clear_of = |square: f32| square.sqrt() * stretch + slack;

        self.measured.clear();
        let mut podium = Podium::default();
        podium.enter(self.measure::<HOLES>(point, hints[0]));
        podium.enter(self.measure::<HOLES>(point, hints[1]));
        let mut reach = clear_of(podium.square(1));
        let mut limit = self.limit::<HOLES>(reach);

        self.toggle(hints);
        let listed = self.shortlist::<HOLES>(point, limit, slack);
        self.toggle(hints);
        for entry in 0..listed {
            let (_, group, mut lanes) = self.shortlist[entry];
            while lanes != 0 {
                let lane = lanes.trailing_zeros() as usize % LANES;
                lanes &= lanes - 1;
                if bytemuck::cast_ref::<_, [i32; LANES]>(&self.shortlist[entry].0)[lane] < limit {
                    let unit = self.groups.members[group as usize][lane];
                    podium.enter(self.measure::<HOLES>(point, unit.into()));
                    reach = clear_of(podium.square(1));
                    limit = self.limit::<HOLES>(reach);
                }
            }
        }
        self.work += self.measured.len() * (2 * row.len() + 64);

        let lead = clear_of(podium.square(0));
        if podium.square(1) > lead * lead && podium.square(2) > reach * reach {
            return [podium.0[0] as u32, podium.0[1] as u32];
        }
        self.settle(row, reach * reach)
    }

    #[cold]
    fn settle(&mut self, row: &[f64], square: f32) -> [u32; 2] {
        self.work += 4 * self.measured.len() * row.len();
        let rivals = self.measured.iter().filter(|rival| rival.0 <= square);
        self.exact.best_two(row, rivals.map(|rival| rival.1))
    }

    /// The lowest bound that proves a prototype to be farther than `reach`.
    #[inline(always)]
    fn limit<const HOLES: bool>(&self, reach: f32) -> i32 {
        if HOLES {
            (reach * reach).to_bits() as i32 + 1
        } else {
            let reach = reach + self.rounding_error;
            (reach * reach + 1.0) as i32
        }
    }

    /// Closes the hints' lanes, or opens them again.
    #[inline(always)]
    fn toggle(&mut self, hints: [u32; 2]) {
        for hint in hints {
            let place = usize::from(self.places[hint as usize]);
            self.open[place / LANES] ^= 1 << (place % LANES);
        }
    }

    /// Lists the groups with an open member whose bound is below `limit`, and counts them.
    /// Entries are written first and kept by counting, as a branch would be mispredicted.
    #[inline(always)]
    fn shortlist<const HOLES: bool>(&mut self, point: &Point, limit: i32, slack: f32) -> usize {
        let (groups, holes, error) = (self.open.len(), point.holes, self.rounding_error + slack);
        let mut near = 0;
        for shelf in 0..groups.div_ceil(LANES) {
            let mut bounds = self.groups.to_boxes(point, shelf);
            if HOLES {
                bounds =
                    holes::bounds(bounds, error, self.columns.to_boxes(holes, shelf), holes.len());
            }
            let boxes = below(bounds, limit) & ((1 << (groups - shelf * LANES).min(LANES)) - 1);
            near = append_bits(&mut self.near, near, boxes, (shelf * LANES) as u32);
        }
        let mut listed = 0;
        for &group in &self.near[..near] {
            let mut bounds = self.groups.to_members(point, group as usize);
            if HOLES {
                bounds = holes::bounds(
                    bounds,
                    error,
                    self.columns.to_members(holes, group as usize),
                    holes.len(),
                );
            }
            let lanes = below(bounds, limit) & self.open[group as usize];
            self.shortlist[listed] = (bounds, group, lanes);
            listed += usize::from(lanes != 0);
        }
        self.work += (groups + near * LANES) * (point.sketch.len() + holes.len() + 2);
        listed
    }

    #[inline(always)]
    fn measure<const HOLES: bool>(&mut self, point: &Point, unit: u32) -> (f32, u32) {
        let entry =
            (squared_distance::<HOLES>(point.cells, self.prototypes.cells(unit as usize)), unit);
        self.measured.push(entry);
        entry
    }
}

/// Writes `first` plus the position of each of sixteen `bits` to `list` from `length` on, and
/// returns the new length.
#[inline(always)]
fn append_bits(list: &mut [u32], mut length: usize, bits: u32, first: u32) -> usize {
    const POSITIONS: [[u32; 4]; 16] = {
        let (mut table, mut index) = ([[0; 4]; 16], 0);
        while index < 64 {
            let (bits, bit) = (index as u32 / 4, index as u32 % 4);
            table[bits as usize][(bits & ((1 << bit) - 1)).count_ones() as usize] = bit;
            index += 1;
        }
        table
    };
    for quarter in 0..4 {
        let bits = bits >> (4 * quarter) & 15;
        let positions = wide::u32x4::from_array(POSITIONS[bits as usize])
            + wide::u32x4::splat(first + 4 * quarter);
        list[length..length + 4].copy_from_slice(positions.as_array());
        length += bits.count_ones() as usize;
    }
    length
}

/// The three smallest squared distances so far, each with its prototype in the low half.
struct Podium([u64; 3]);

impl Default for Podium {
    fn default() -> Self {
        Self([u64::from(f32::INFINITY.to_bits()) << 32; 3])
    }
}

impl Podium {
    #[inline(always)]
    fn enter(&mut self, (square, unit): (f32, u32)) {
        let mut entry = u64::from(square.to_bits()) << 32 | u64::from(unit);
        for place in &mut self.0 {
            (*place, entry) = (entry.min(*place), entry.max(*place));
        }
    }

    #[inline(always)]
    fn square(&self, place: usize) -> f32 {
        f32::from_bits((self.0[place] >> 32) as u32)
    }
}

/// Sixteen running sums, so that each takes a sixteenth of the roundings.
#[inline(always)]
fn squared_distance<const HOLES: bool>(row: &[f32x4], prototype: &[f32x4]) -> f32 {
    let square = |x: &f32x4, w: &f32x4| {
        let square = (*x - *w) * (*x - *w);
        if HOLES { square & x.simd_eq(*x) } else { square }
    };
    let ((row, row_rest), (prototype, prototype_rest)) =
        (row.as_chunks::<4>(), prototype[..row.len()].as_chunks::<4>());
    let mut sums = [f32x4::ZERO; 4];
    for (x, w) in row.iter().zip(prototype) {
        (0..4).for_each(|i| sums[i] += square(&x[i], &w[i]));
    }
    let mut sum = (sums[0] + sums[1]) + (sums[2] + sums[3]);
    row_rest.iter().zip(prototype_rest).for_each(|(x, w)| sum += square(x, w));
    let [a, b, c, d] = sum.to_array();
    (a + b) + (c + d)
}
