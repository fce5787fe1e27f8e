//! What a training is asked to do, and what it refuses.

use serde::{Deserialize, Serialize};
use thiserror::Error;
use tsify::Tsify;

use super::{LatticeShape, Relaxation, start};
use crate::limits::OverLimit;

/// Where the prototypes begin.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Start {
    /// On a rectangle along the first two principal axes.
    #[default]
    Axes,
    /// On rows drawn at random.
    Random,
}

/// How the prototypes move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Update {
    /// Once an epoch, to the weighted mean of the rows, as in the paper.
    #[default]
    Batch,
    /// A little after each row, as in Kohonen's first algorithm.
    Online,
}

/// How long a map trains.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Epochs {
    /// As `Toolbox`, but at least 10 rough and 20 fine epochs.
    #[default]
    Default,
    /// The SOM Toolbox's ⌈10M/N⌉ rough and ⌈40M/N⌉ fine epochs, for M units and N rows.
    Toolbox,
    /// This many, a third of them rough.
    Count(u32),
}

/// The settings of one training. The default is DDR-SOM with σ = ½ on a hexagonal sheet.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Params {
    /// SOM, SOM(α) or DDR-SOM.
    pub relaxation: Relaxation,
    /// Rows and columns of the lattice; `None` sizes it from the data.
    pub grid: Option<(usize, usize)>,
    /// Hexagonal or square.
    pub shape: LatticeShape,
    /// Whether the lattice wraps around both ways.
    pub torus: bool,
    /// Where the prototypes begin.
    pub start: Start,
    /// Mirrors the start along the second axis, whose sign is arbitrary.
    pub flip_second_axis: bool,
    /// How the prototypes move.
    pub update: Update,
    /// How long the map trains.
    pub epochs: Epochs,
    /// Seeds the random start and the order of online training.
    pub seed: u32,
    /// Whether every epoch is measured for [`Training::observe`](super::Training::observe).
    /// It never changes the map.
    pub watched: bool,
}

impl Params {
    /// The grid, or about the automatic one for this many `rows`.
    pub(super) fn grid_or_estimate(&self, rows: usize) -> (usize, usize) {
        self.grid.unwrap_or_else(|| start::automatic_grid(rows, &[], self))
    }
}

/// Why a map cannot be made.
#[derive(Clone, Debug, Error, PartialEq)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum Error {
    #[error("σ is {0}, but must be a finite number above 0: try 0.5.")]
    Sigma(f64),
    #[error("α is {0}, but must be a finite number above 0: try 1.")]
    Alpha(f64),
    #[error("A {0}x{1} grid has fewer than two units: choose a larger one.")]
    TooFewUnits(usize, usize),
    #[error("A {0}x{1} grid is too small to wrap into a torus: give it at least 3 units each way.")]
    SmallTorus(usize, usize),
    #[error("A hexagonal torus cannot close with {0} rows: choose an even number.")]
    OddTorus(usize),
    #[error("0 epochs would train nothing: ask for at least 1.")]
    NoEpochs,
    #[error("A map needs at least two rows with values, and there are {0}: add more rows.")]
    TooFewRows(usize),
    #[error("A value of size {0:e} is too large for its square to be computed: scale the columns.")]
    HugeValue(f64),
    #[error(transparent)]
    OverLimit(#[from] OverLimit),
}
