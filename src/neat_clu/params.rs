//! The settings of a run, and what each mode makes of them.

use serde::{Deserialize, Serialize};
use thiserror::Error;

use super::{Decoding, Fitness, FitnessChange, Weights};
use crate::kmeans;
use crate::limits::{self, Limit, OverLimit, limit};
use crate::math::Matrix;
use crate::neat::{self, GenomeError, Growth, Settings, Steps};

const LARGEST_WEIGHT: f64 = 1e15;
const CHANGES: Limit = limit(1_000, "changes of fitness", "start a new run");

/// A kind of network, with the way it is evolved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, tsify::Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Mode {
    /// Centred inputs, one output a cluster, and weight steps of mixed sizes.
    #[default]
    Standard,
    /// As published: inputs as they come, and outputs read as a binary number.
    Paper,
    /// As `Standard`, with nodes that bend, judged in a spectral embedding of the rows.
    Shapes,
}

impl Mode {
    /// The fitness that the mode uses unless told otherwise.
    pub fn fitness(self) -> Fitness {
        if self == Self::Paper { Fitness::CalinskiHarabasz } else { Fitness::Variance }
    }

    pub(super) fn decoding(self) -> Decoding {
        if self == Self::Paper { Decoding::Binary } else { Decoding::Largest }
    }

    pub(super) fn settings(self) -> Settings {
        let paper = Settings::paper(0.5);
        match self {
            Self::Paper => Settings { baseline: 0.5, ..paper },
            Self::Standard => Settings { steps: Steps::Mixed, baseline: 0.25, ..paper },
            Self::Shapes => Settings {
                steps: Steps::Mixed,
                growth: Growth::Join,
                add_node: 0.1,
                add_link: 0.1,
                species: Some(8),
                baseline: 0.25,
            },
        }
    }

    /// The most rows that evolution uses: 100,000 cells, within 500 to 5,000 rows, or to 1,000
    /// where every pair of rows is compared.
    pub fn most_rows(self, cols: usize) -> usize {
        (100_000 / cols.max(1)).clamp(500, if self == Self::Shapes { 1_000 } else { 5_000 })
    }
}

/// Everything that decides a run, beside its data.
#[derive(Clone, Debug, PartialEq)]
pub struct Params {
    /// K, the clusters asked for.
    pub k: usize,
    /// The kind of network.
    pub mode: Mode,
    /// The fitness at the start; `None` is the mode's own.
    pub fitness: Option<Fitness>,
    /// The weights of [`Fitness::CalinskiHarabasz`].
    pub weights: Weights,
    /// Later fitnesses. Of two changes at one generation, the last listed holds.
    pub changes: Vec<FitnessChange>,
    /// Genomes in each generation.
    pub population: usize,
    /// Generations bred after the first, which is number 0.
    pub generations: u32,
    /// Whether k-means helps, by training two genomes a generation toward its labels.
    pub refine: bool,
    /// The seed of every random choice.
    pub seed: u32,
}

impl Default for Params {
    fn default() -> Self {
        Self {
            k: 3,
            mode: Mode::default(),
            fitness: None,
            weights: Weights::default(),
            changes: vec![],
            population: 100,
            generations: 100,
            refine: false,
            seed: 1,
        }
    }
}

/// Why a run cannot start, or a saved network cannot be used.
#[derive(Clone, Debug, Error, PartialEq)]
pub enum Error {
    /// K does not suit the data.
    #[error(transparent)]
    Clusters(#[from] kmeans::Error),
    /// A setting is too large.
    #[error(transparent)]
    Limit(#[from] OverLimit),
    /// Too few genomes to breed.
    #[error("A population of {0} cannot evolve: ask for at least 2 genomes.")]
    Population(usize),
    /// A weight of the paper's fitness is out of range.
    #[error("The fitness weight {name} is {value}: give a number from 0 to 1e15.")]
    Weight {
        /// Which weight.
        name: &'static str,
        /// Its value.
        value: f64,
    },
    /// Refinement was asked of a binary output.
    #[error(
        "Refinement needs one output per cluster, which paper mode lacks: turn it off, or choose standard or shapes mode."
    )]
    RefineInPaperMode,
    /// A saved genome breaks a rule.
    #[error("The model's network is damaged ({0}): save the model again.")]
    Genome(#[from] GenomeError),
    /// A saved network does not fit the rest of its model.
    #[error(
        "The model's network is damaged (it cannot sort {features} columns into {k} clusters): save the model again."
    )]
    Misfit {
        /// The model's features.
        features: usize,
        /// The model's clusters.
        k: usize,
    },
}

impl Params {
    pub(super) fn check(&self, data: &Matrix) -> Result<(), Error> {
        kmeans::check(data, self.k)?;
        if self.population < 2 {
            return Err(Error::Population(self.population));
        }
        limits::GENOMES.check(self.population as u64)?;
        limits::STEPS.check(self.generations.into())?;
        limits::COLUMNS.check(data.cols() as u64)?;
        CHANGES.check(self.changes.len() as u64)?;
        let outputs = self.mode.decoding().outputs(self.k);
        neat::GENES.check(self.population as u64 * data.cols() as u64 * outputs as u64)?;
        let Weights { ch, k, n } = self.weights;
        for (name, value) in [("ch", ch), ("k", k), ("n", n)] {
            if !(0.0..=LARGEST_WEIGHT).contains(&value) {
                return Err(Error::Weight { name, value });
            }
        }
        if self.refine && self.mode == Mode::Paper {
            return Err(Error::RefineInPaperMode);
        }
        Ok(())
    }

    /// The fitness that judges a generation.
    pub(super) fn fitness_at(&self, generation: u32) -> Fitness {
        let past = self.changes.iter().filter(|change| change.generation <= generation);
        let latest = past.max_by_key(|change| change.generation).map(|change| change.fitness);
        latest.or(self.fitness).unwrap_or(self.mode.fitness())
    }
}
