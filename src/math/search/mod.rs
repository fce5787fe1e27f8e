//! Each row's two nearest prototypes, exactly, while most distances are never computed.
//!
//! `exact` defines the answer. Three cheaper stages each discard only what they can prove to
//! lose; `docs/search.md` gives the bounds, and `contest` runs the stages.
//!
//! | Stage | Works on | Module |
//! |---|---|---|
//! | Skip groups of prototypes by their bounding box | short `i16` sketches | `sketch`, `boxes` |
//! | Skip single prototypes | the same sketches | `groups`, `holes`, `leak` |
//! | Rank the rest | all columns, in `f32` or `i16` | `ruler`, `residual`, `podium` |
//! | Settle near-ties | all columns, in `f64` | `exact` |

mod batch;
mod boxes;
mod contest;
mod exact;
mod frame;
mod groups;
mod holes;
mod leak;
mod podium;
mod residual;
mod ruler;
mod sketch;

use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Matrix;
use super::task::{Pace, complete, ranges};
use batch::Batch;
use contest::Contest;
use frame::Frame;
use sketch::Points;

/// [`best_two`] sketches this many cells at a time, which bounds its memory.
const CELLS_AT_A_TIME: usize = 1 << 18;

/// The two prototypes nearest to each row, nearest first, over the cells that the row has.
/// The lowest index wins a tie. There must be 2 to 32,768 prototypes.
pub fn best_two(data: &Matrix, prototypes: &Matrix) -> Vec<[u32; 2]> {
    complete(find_best_two(data, prototypes))
}

/// [`best_two`], with pauses.
pub async fn find_best_two(data: &Matrix, prototypes: &Matrix) -> Vec<[u32; 2]> {
    let frame = Frame::fit(data, 0..data.rows()).await;
    let mut contest = Contest::new(&frame, prototypes, data.has_missing(), Wanted::BestTwo).await;
    let (mut winners, mut pace) = (Vec::with_capacity(data.rows()), Pace::default());
    for rows in ranges(data.rows(), CELLS_AT_A_TIME.div_ceil(data.cols().max(1))) {
        let points = Points::new(&frame, data, rows.clone(), false).await;
        for range in ranges(rows.len(), contest.batch_size()) {
            let cells = data.cells_of(rows.start + range.start..rows.start + range.end);
            contest.run(&Batch { cells, points: &points, range, hints: None }, &mut winners);
            pace.spend(std::mem::take(&mut contest.work)).await;
        }
    }
    winners
}

/// How many of a row's two winners must be right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Wanted {
    /// The first. The second is some other prototype nearby, good only as a hint.
    Best,
    /// Both.
    BestTwo,
}

/// Rows that are prepared once, to be searched again and again as the prototypes move.
pub struct Search {
    data: Arc<Matrix>,
    rows: Range<usize>,
    frame: Frame,
    points: Points,
}

impl Search {
    /// Prepares these `rows` of `data`.
    pub async fn new(data: Arc<Matrix>, rows: Range<usize>) -> Self {
        let frame = Frame::fit(&data, rows.clone()).await;
        let points = Points::new(&frame, &data, rows.clone(), false).await;
        Self { data, rows, frame, points }
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.rows.len()
    }

    /// Whether the search's own first guesses are near the mark, as they are in few dimensions.
    pub fn guesses_well(&self) -> bool {
        self.points.quads() <= 2
    }

    /// The cells of all the rows.
    pub fn cells(&self) -> &[f64] {
        self.data.cells_of(self.rows.clone())
    }

    /// The columns that a row lacks, the rows being counted from the first.
    #[inline(always)]
    pub fn holes(&self, row: usize) -> impl Iterator<Item = usize> {
        self.points.holes(row).iter().map(|hole| hole.column as usize)
    }

    /// [`best_two`] of the rows. `hints` is empty, or names two different prototypes for each
    /// row, such as its last winners. Good hints save time; none changes the answer.
    pub async fn best_two(
        &self,
        prototypes: &Matrix,
        hints: &[[u32; 2]],
        wanted: Wanted,
    ) -> Vec<[u32; 2]> {
        let mut contest = Contest::new(
            &self.frame,
            prototypes,
            self.points.has_holes(0..self.rows.len()),
            wanted,
        )
        .await;
        let (mut winners, mut pace) = (Vec::with_capacity(self.rows.len()), Pace::default());
        for range in ranges(self.rows.len(), contest.batch_size()) {
            let cells =
                self.data.cells_of(self.rows.start + range.start..self.rows.start + range.end);
            contest.run(
                &Batch { cells, points: &self.points, hints: hints.get(range.clone()), range },
                &mut winners,
            );
            pace.spend(std::mem::take(&mut contest.work)).await;
        }
        winners
    }
}
