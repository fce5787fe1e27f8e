//! The search itself, a batch of rows at a time.
//!
//! Two hinted prototypes set each row's distance to beat. Boxes, then sketches, then `f32`
//! distances discard the prototypes that cannot. Each stage is one flat loop that writes an
//! entry first and keeps it by counting, since a branch on a distance is often mispredicted.

use bytemuck::{cast, cast_ref};
use wide::{f32x4, i32x4};

use super::Wanted;
use super::batch::{BATCH, Batch, Find, GROUP_BITS, Row, limit, pack, unpack, write_positions};
use super::boxes::{self, Boxes, to_boxes};
use super::exact::Exact;
use super::frame::Frame;
use super::groups::{Groups, LANES, below};
use super::holes::{self, Columns};
use super::podium::Podium;
use super::ruler::Ruler;
use super::sketch::{Points, Quad};
use crate::math::Matrix;
use crate::math::task::ranges;

/// Where the boxes leave most groups to visit, they are skipped for this many batches.
const REST_FROM_BOXES: usize = 31;
/// Points farther than this many ticks from the origin could overflow an `f32` when squared.
const FARTHEST: f32 = 1e15;

/// The prototypes of one competition, and scratch space.
pub struct Contest<'a> {
    wanted: Wanted,
    exact: Exact<'a>,
    prototypes: Points,
    boxes: Boxes,
    groups: Groups,
    columns: Columns,
    all_in_range: bool,
    rounding_error: f32,
    cols: usize,
    batches_without_boxes: usize,
    rows: [Row; BATCH],
    /// Each row with each box that is near enough, on one level of the tree and on the next.
    visits: Vec<u16>,
    next_visits: Vec<u16>,
    /// The visits that found a member near enough.
    finds: Vec<Find>,
    /// Roughly the multiply-adds done since this was last reset.
    pub work: usize,
}

impl<'a> Contest<'a> {
    pub async fn new(frame: &Frame, matrix: &'a Matrix, with_holes: bool, wanted: Wanted) -> Self {
        assert!((2..=LANES << GROUP_BITS).contains(&matrix.rows()), "2 to 32,768 prototypes");
        let prototypes = Points::new(frame, matrix, 0..matrix.rows(), with_holes).await;
        let boxes = Boxes::new(&prototypes);
        let groups = Groups::new(&prototypes, &boxes.order);
        let in_range = (0..matrix.rows()).all(|unit| prototypes.length(unit) < FARTHEST);
        Self {
            wanted,
            exact: Exact::new(matrix),
            columns: if with_holes {
                Columns::new(&prototypes, &boxes)
            } else {
                Columns::default()
            },
            all_in_range: in_range && !prototypes.has_holes(0..matrix.rows()),
            rounding_error: frame.rounding_error(),
            cols: matrix.cols(),
            rows: [Row::default(); BATCH],
            visits: vec![0; BATCH * groups.len() + LANES],
            next_visits: vec![0; BATCH * groups.len() + LANES],
            finds: vec![Find::default(); BATCH * groups.len() + 1],
            work: 0,
            batches_without_boxes: 0,
            prototypes,
            boxes,
            groups,
        }
    }

    /// The rows that a batch should have, so that even the worst is soon over.
    pub fn batch_size(&self) -> usize {
        ((1 << 24) / (self.prototypes.len() * self.cols)).clamp(1, BATCH)
    }

    /// Appends the two best prototypes of each row of `batch` to `winners`.
    pub fn run(&mut self, batch: &Batch, winners: &mut Vec<[u32; 2]>) {
        // A constant sketch length lets the compiler unroll the short loops; 0 stands for any.
        match (batch.points.has_holes(batch.range.clone()), batch.points.quads()) {
            (true, 2) => self.run_stages::<true, 2>(batch, winners),
            (true, _) => self.run_stages::<true, 0>(batch, winners),
            (false, 1) => self.run_stages::<false, 1>(batch, winners),
            (false, 2) => self.run_stages::<false, 2>(batch, winners),
            (false, 3) => self.run_stages::<false, 3>(batch, winners),
            (false, 4) => self.run_stages::<false, 4>(batch, winners),
            (false, _) => self.run_stages::<false, 0>(batch, winners),
        }
    }

    fn run_stages<const HOLES: bool, const QUADS: usize>(
        &mut self,
        batch: &Batch,
        winners: &mut Vec<[u32; 2]>,
    ) {
        let by_residuals = self.prototypes.residuals.is_some();
        if by_residuals {
            self.measure_hints::<HOLES, true>(batch);
        } else {
            self.measure_hints::<HOLES, false>(batch);
        }
        let (visits, finds);
        if self.batches_without_boxes == 0 {
            visits = self.visit_boxes::<HOLES, QUADS>(batch);
            if QUADS == 0 && 5 * visits > 3 * batch.range.len() * self.groups.len() {
                self.batches_without_boxes = REST_FROM_BOXES;
            }
            finds = self.visit_members::<HOLES, QUADS>(batch, visits);
        } else {
            self.batches_without_boxes -= 1;
            visits = self.visit_all(batch, self.groups.len());
            finds = if HOLES {
                self.visit_members::<HOLES, QUADS>(batch, visits)
            } else {
                self.visit_in_twos(batch)
            };
        }
        let mut measured = 2 * batch.range.len();
        if by_residuals {
            measured += self.measure_finds::<HOLES, true>(batch, finds);
        } else {
            measured += self.measure_finds::<HOLES, false>(batch, finds);
        }
        self.decide(batch, finds, winners);
        let bounds = (4 * batch.range.len() + visits) * LANES;
        let per_bound = 2 * batch.points.quads() + if HOLES { 4 + self.cols / 4 } else { 2 };
        self.work += bounds * per_bound + measured * (2 * self.cols + 64);
    }

    #[inline(never)]
    fn measure_hints<const HOLES: bool, const RESIDUALS: bool>(&mut self, batch: &Batch) {
        let points = batch.points;
        let ruler = Ruler { rows: points, prototypes: &self.prototypes };
        let guess = match points.quads() {
            1 => guess::<1>,
            2 => guess::<2>,
            _ => guess::<0>,
        };
        for (offset, (row, index)) in self.rows.iter_mut().zip(batch.range.clone()).enumerate() {
            let [a, b] = match batch.hints {
                Some(hints) => hints[offset],
                None => guess(&self.boxes, &self.groups, points.sketch(index)),
            };
            let mut podium = Podium::new(points.length(index), points.tolerance);
            let mut hinted = [self.groups.place(a), (0, 0)];
            // Where a distance is dear, a second hint is measured only if its place is wanted.
            let squares = if RESIDUALS && self.wanted == Wanted::Best {
                [ruler.measure::<HOLES, RESIDUALS, 1>(index, [a], &mut podium)[0], f32::MAX]
            } else {
                hinted[1] = self.groups.place(b);
                ruler.measure::<HOLES, RESIDUALS, 2>(index, [a, b], &mut podium)
            };
            podium.enter(squares[0], a);
            podium.enter(squares[1], b);
            let square = points.square(index);
            *row = Row {
                podium,
                limit: limit::<HOLES>(&podium, self.wanted, self.rounding_error),
                square,
                hinted,
            };
        }
    }

    /// Walks down the tree, and leaves in `visits` the groups whose box is near enough.
    fn visit_boxes<const HOLES: bool, const QUADS: usize>(&mut self, batch: &Batch) -> usize {
        let mut count = self.visit_all(batch, self.boxes.levels[0].len());
        for level in 0..self.boxes.levels.len() {
            count = self.visit_level::<HOLES, QUADS>(batch, self.boxes.levels[level].start, count);
            std::mem::swap(&mut self.visits, &mut self.next_visits);
        }
        count
    }

    /// Follows `visits` to the fours from `first` on, and fills `next_visits` with their boxes.
    #[inline(never)]
    fn visit_level<const HOLES: bool, const QUADS: usize>(
        &mut self,
        batch: &Batch,
        first: usize,
        visits: usize,
    ) -> usize {
        let (sketches, quads) =
            (batch.points.sketches(batch.range.clone()), batch.quads::<QUADS>());
        let (corners, filled) = (&self.boxes.corners[..], &self.boxes.filled[..]);
        let (next, mut count) = (&mut self.next_visits[..], 0);
        for &visit in &self.visits[..visits] {
            let (offset, four) = unpack(visit);
            let row = &self.rows[offset];
            let mut bounds = to_boxes(
                corners,
                &sketches[offset * quads..][..quads.min(boxes::MOST_QUADS)],
                first + four,
            );
            if HOLES {
                let (holes, error) = (batch.holes(offset), self.rounding_error + row.podium.slack);
                let whole = holes::whole_squares(bounds, error, holes.len());
                bounds = cast(match batch.leak(offset) {
                    Some(leak) => leak.bounds(whole, self.columns.box_residuals[first + four]),
                    None => whole - self.columns.to_boxes(holes, first + four),
                });
            }
            let near = below(bounds, row.limit) & filled[first + four];
            count += write_positions(&mut next[count..count + 4], near, pack(offset, 4 * four));
        }
        count
    }

    /// Fills `visits` with every row for each of some `targets`, and counts them.
    fn visit_all(&mut self, batch: &Batch, targets: usize) -> usize {
        let rows = batch.range.len();
        for (target, visits) in self.visits.chunks_exact_mut(rows).take(targets).enumerate() {
            visits.iter_mut().enumerate().for_each(|(row, visit)| *visit = pack(row, target));
        }
        rows * targets
    }

    /// Fills `finds`, and counts them.
    #[inline(never)]
    fn visit_members<const HOLES: bool, const QUADS: usize>(
        &mut self,
        batch: &Batch,
        visits: usize,
    ) -> usize {
        let (sketches, mut count) = (batch.points.sketches(batch.range.clone()), 0);
        let quads = batch.quads::<QUADS>();
        let (groups, finds) = (self.groups.view(), &mut self.finds[..]);
        for &visit in &self.visits[..visits] {
            let (offset, group) = unpack(visit);
            let (row, find) = (&self.rows[offset], &mut finds[count]);
            groups.to_members::<QUADS>(
                &sketches[offset * quads..][..quads],
                row.square,
                group,
                &mut find.bounds,
            );
            if HOLES {
                let (holes, error) = (batch.holes(offset), self.rounding_error + row.podium.slack);
                let mut whole = [f32x4::ZERO; 4];
                (0..4).for_each(|at| {
                    whole[at] = holes::whole_squares(find.bounds[at], error, holes.len())
                });
                if let Some(leak) = batch.leak(offset) {
                    let residuals = &self.columns.member_residuals[group];
                    (0..4).for_each(|at| {
                        find.bounds[at] = cast(leak.bounds(whole[at], residuals[at]))
                    });
                    if row.open_lanes(find.bounds, group) == 0 {
                        continue;
                    }
                }
                let over_holes = self.columns.to_members(holes, group);
                (0..4).for_each(|at| find.bounds[at] = cast(whole[at] - over_holes[at]));
            }
            (find.visit, find.lanes) = (visit, row.open_lanes(find.bounds, group));
            count += usize::from(find.lanes != 0);
        }
        count
    }

    /// As [`Contest::visit_members`] for all groups, two whole rows at a time.
    #[inline(never)]
    fn visit_in_twos(&mut self, batch: &Batch) -> usize {
        let (groups, mut bounds, mut count) = (self.groups.view(), Default::default(), 0);
        for two in ranges(batch.range.len(), 2) {
            let offsets = [two.start, two.end - 1];
            let sketches = offsets.map(|offset| batch.points.sketch(batch.range.start + offset));
            let squares = offsets.map(|offset| self.rows[offset].square);
            for group in 0..self.groups.len() {
                groups.to_members_of_two(sketches, squares, group, &mut bounds);
                for (offset, &bounds) in two.clone().zip(&bounds) {
                    let row = &self.rows[offset];
                    // Few of all groups hold a find, so here a branch is well predicted.
                    if below(bounds.into_iter().fold(bounds[0], i32x4::min), row.limit) != 0 {
                        let lanes = row.open_lanes(bounds, group);
                        self.finds[count] = Find { bounds, visit: pack(offset, group), lanes };
                        count += usize::from(lanes != 0);
                    }
                }
            }
        }
        count
    }

    /// Measures the members that were found, unless earlier ones have put them out of reach,
    /// and counts them.
    #[inline(never)]
    fn measure_finds<const HOLES: bool, const RESIDUALS: bool>(
        &mut self,
        batch: &Batch,
        finds: usize,
    ) -> usize {
        let ruler = Ruler { rows: batch.points, prototypes: &self.prototypes };
        let (mut at, mut done, mut count) = (0, 0, 0);
        while let Some(find) = self.finds[..finds].get(at) {
            let ((offset, group), left) = (unpack(find.visit), find.lanes & !done);
            let (row, lane) = (&mut self.rows[offset], left.trailing_zeros() as usize % LANES);
            let is_last = left & (left - 1) == 0;
            (at, done) = (at + usize::from(is_last), if is_last { 0 } else { done | 1 << lane });
            if cast_ref::<_, [i32; LANES]>(&find.bounds)[lane] < row.limit
                && let Some(unit) = self.groups.member(group, lane)
            {
                let index = batch.range.start + offset;
                let [square] = ruler.measure::<HOLES, RESIDUALS, 1>(index, [unit], &mut row.podium);
                row.podium.enter(square, unit);
                row.limit = limit::<HOLES>(&row.podium, self.wanted, self.rounding_error);
                count += 1;
            }
        }
        count
    }

    #[inline(never)]
    fn decide(&mut self, batch: &Batch, finds: usize, winners: &mut Vec<[u32; 2]>) {
        winners.extend(batch.range.clone().enumerate().map(|(offset, index)| {
            let in_range = self.all_in_range && batch.points.length(index) < FARTHEST;
            match self.rows[offset % BATCH].podium.winners(self.wanted) {
                Some(winners) if in_range => winners,
                _ => self.settle(batch, offset, in_range.then_some(finds)),
            }
        }));
    }

    /// Decides in `f64`: among the hints and `finds` that `f32` cannot rule out, or among all.
    #[cold]
    fn settle(&mut self, batch: &Batch, offset: usize, finds: Option<usize>) -> [u32; 2] {
        let cells = &batch.cells[offset * self.cols..][..self.cols];
        let Some(finds) = finds else {
            self.work += 4 * self.prototypes.len() * self.cols;
            return self.exact.best_two(cells, 0..self.prototypes.len() as u32);
        };
        let (row, finds) = (&self.rows[offset], &self.finds[..finds]);
        let found = finds
            .iter()
            .map(|find| (unpack(find.visit), find.lanes))
            .filter(|((row, _), _)| *row == offset);
        let hinted = row.hinted.map(|(group, bit)| (group as usize, bit));
        let members = found.map(|((_, group), lanes)| (group, lanes)).chain(hinted).flat_map(
            |(group, lanes)| {
                let groups = &self.groups;
                (0..LANES)
                    .filter(move |lane| lanes >> lane & 1 == 1)
                    .filter_map(move |lane| groups.member(group, lane))
            },
        );
        let ruler = Ruler { rows: batch.points, prototypes: &self.prototypes };
        let (index, reach) = (batch.range.start + offset, row.podium.clear_of(1));
        let rivals = members.filter(|&unit| {
            self.work += 4 * self.cols + 64;
            ruler.least_square(index, unit) <= reach * reach
        });
        self.exact.best_two(cells, rivals)
    }
}

/// Two prototypes near `sketch`, for a row without hints.
#[inline(never)]
fn guess<const QUADS: usize>(boxes: &Boxes, groups: &Groups, sketch: &[Quad]) -> [u32; 2] {
    let sketch = if QUADS > 0 { &sketch[..QUADS] } else { sketch };
    groups
        .nearest_two::<QUADS>(sketch, boxes.descend(&sketch[..sketch.len().min(boxes::MOST_QUADS)]))
}
