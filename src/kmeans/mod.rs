//! k-means, the baseline beside NEAT-CLU: the best of ten k-means++ starts.
//!
//! On a large table the starts compete on a seeded sample, and the winner is finished on all rows.

mod lloyd;
mod seeding;

use std::sync::Arc;

use thiserror::Error;

use self::{lloyd::Lloyd, seeding::Seeding};
use crate::limits::{self, OverLimit};
use crate::math::Matrix;
use crate::math::random::{self, Random};
use crate::validity::distance::squared;

const STARTS: u32 = 10;
const MOST_PASSES: u32 = 300;
/// The winner has already settled on the sample. Only on data without clusters does it need more
/// passes than this over all rows, and those gain next to nothing.
const MOST_FINISHING_PASSES: u32 = 20;
/// Beyond this, a sum of squared distances could overflow.
const LARGEST_VALUE: f64 = 1e75;

/// Why a table cannot be cut into clusters.
#[derive(Clone, Debug, Error, PartialEq)]
pub enum Error {
    /// Fewer than two clusters.
    #[error("K is {0}, but clustering needs at least 2 clusters: ask for more.")]
    TooFewClusters(usize),
    /// More clusters than rows.
    #[error("K is {k}, but there are only {rows} rows to cluster: ask for fewer clusters.")]
    TooFewRows {
        /// The clusters asked for.
        k: usize,
        /// The rows at hand.
        rows: usize,
    },
    /// A cell that is missing or enormous.
    #[error("The value {0:e} cannot be clustered: scale the columns, or remove it.")]
    Value(f64),
    /// Too many clusters.
    #[error(transparent)]
    Limit(#[from] OverLimit),
}

/// Refuses what no method can cut into `k` clusters.
pub fn check(data: &Matrix, k: usize) -> Result<(), Error> {
    if k < 2 {
        return Err(Error::TooFewClusters(k));
    }
    limits::CLUSTERS.check(k as u64)?;
    if k > data.rows() {
        return Err(Error::TooFewRows { k, rows: data.rows() });
    }
    let unusable = data.values().iter().find(|value| value.is_nan() || value.abs() > LARGEST_VALUE);
    unusable.map_or(Ok(()), |&value| Err(Error::Value(value)))
}

/// The most rows on which the starts compete: half a million cells, within 1,000 to 10,000 rows.
fn contest_rows(cols: usize) -> usize {
    (500_000 / cols).clamp(1_000, 10_000)
}

/// A k-means run.
///
/// ```
/// use hexloom::{kmeans::{self, KMeans}, math::Matrix};
///
/// let data = Matrix::new(1, vec![0.0, 1.0, 10.0, 11.0]);
/// let centroids = KMeans::new(data.clone().into(), 2, 1)?.finish();
/// let labels = kmeans::label(&centroids, &data);
/// assert_eq!(centroids.row(labels[0] as usize), [0.5]);
/// assert_eq!(centroids.row(labels[3] as usize), [10.5]);
/// # Ok::<(), kmeans::Error>(())
/// ```
pub struct KMeans {
    data: Arc<Matrix>,
    sample: Arc<Matrix>,
    random: Random,
    stage: Stage,
    starts_done: u32,
    best: Matrix,
    least_scatter: f64,
}

enum Stage {
    Seeding(Seeding),
    Competing(Lloyd),
    Finishing(Lloyd),
    Done,
}

impl KMeans {
    /// Prepares to cut `data`, which has no missing cell, into `k` clusters.
    pub fn new(data: Arc<Matrix>, k: usize, seed: u32) -> Result<Self, Error> {
        check(&data, k)?;
        let mut random = random::seeded(seed, "k-means");
        let chosen = random::sample(data.rows(), contest_rows(data.cols()), &mut random);
        let whole = chosen.len() == data.rows();
        let sample = if whole { data.clone() } else { Arc::new(data.select(&chosen)) };
        let stage = Stage::Seeding(Seeding::new(&sample, k, &mut random));
        let best = data.select(&chosen[..k]);
        Ok(Self { data, sample, random, stage, starts_done: 0, best, least_scatter: f64::INFINITY })
    }

    /// Does a bounded piece of work, and says whether the run is done.
    pub fn step(&mut self) -> bool {
        match &mut self.stage {
            Stage::Seeding(seeding) => {
                if let Some(start) = seeding.step(&self.sample, &mut self.random) {
                    self.stage = Stage::Competing(Lloyd::new(&self.sample, start, MOST_PASSES));
                }
            }
            Stage::Competing(lloyd) => {
                if lloyd.step(&self.sample) {
                    let scatter = lloyd.scatter(&self.sample);
                    if scatter < self.least_scatter {
                        (self.least_scatter, self.best) = (scatter, lloyd.centroids().clone());
                    }
                    self.starts_done += 1;
                    self.stage = self.after_a_start();
                }
            }
            Stage::Finishing(lloyd) => {
                if lloyd.step(&self.data) {
                    self.best = lloyd.centroids().clone();
                    self.stage = Stage::Done;
                }
            }
            Stage::Done => {}
        }
        matches!(self.stage, Stage::Done)
    }

    fn after_a_start(&mut self) -> Stage {
        if self.starts_done < STARTS {
            Stage::Seeding(Seeding::new(&self.sample, self.best.rows(), &mut self.random))
        } else if self.sample.rows() < self.data.rows() {
            Stage::Finishing(Lloyd::new(&self.data, self.best.clone(), MOST_FINISHING_PASSES))
        } else {
            Stage::Done
        }
    }

    /// The share of the work that is done, roughly.
    pub fn progress(&self) -> f64 {
        match self.stage {
            Stage::Done => 1.0,
            _ => f64::from(self.starts_done) / f64::from(STARTS + 1),
        }
    }

    /// The best centroids so far, one a row.
    pub fn centroids(&self) -> &Matrix {
        &self.best
    }

    /// Runs what is left, and gives the centroids.
    pub fn finish(mut self) -> Matrix {
        while !self.step() {}
        self.best
    }
}

/// Each row's nearest centroid; the first wins a tie.
pub fn label(centroids: &Matrix, data: &Matrix) -> Vec<u32> {
    data.iter().map(|row| nearest(centroids, row)).collect()
}

/// [`label`] of one row.
pub fn nearest(centroids: &Matrix, row: &[f64]) -> u32 {
    nearest_two(centroids, row).0
}

/// The nearest centroid, and the squared distances to it and to the next.
#[inline]
fn nearest_two(centroids: &Matrix, row: &[f64]) -> (u32, [f64; 2]) {
    let (mut nearest, mut least) = (0, [f64::INFINITY; 2]);
    for (index, centroid) in (0..).zip(centroids.iter()) {
        let distance = squared(row, centroid);
        if distance < least[0] {
            (nearest, least) = (index, [distance, least[0]]);
        } else if distance < least[1] {
            least[1] = distance;
        }
    }
    (nearest, least)
}
