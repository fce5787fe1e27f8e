//! The runs behind the DDR-SOM paper's figures. `docs/methods.md` gives the protocol.
//!
//! One run's Ge is mostly noise, since Te rests on a few rows and is squared. So each method
//! runs 20 times on each set, and the errors are averaged before Ge is formed.

use std::sync::Arc;

use super::{Experiment, Findings};
use crate::math::task::complete;
use crate::math::{Matrix, random};
use crate::run::map_fit::MapFit;
use crate::run::report::HeldOutMap;
use crate::run::{Error, Result};
use crate::som::{Crew, Epochs, GridDistance, Params, Quality, Relaxation};

/// The paper's data sets that are at hand, by their names among the samples.
pub const PAPER_SETS: [&str; 7] =
    ["target", "twodiamonds", "hepta", "tetra", "iris", "housing", "wine"];

const RUNS: usize = 20;
const FOLDS: usize = 5;

const fn uniform(alpha: f64) -> Relaxation {
    Relaxation::Uniform { alpha, distance: GridDistance::Hops }
}

const fn ddr(sigma: f64) -> Relaxation {
    Relaxation::DataDriven { sigma }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Protocol {
    /// Errors on the training rows, as in the paper.
    Paper,
    /// Qe and Te on held-out rows.
    HeldOut,
    /// The same, after polish.
    Polished,
}

/// Every method that is run, with its name in the results.
pub(super) const METHODS: [(&str, Relaxation, Protocol); 14] = [
    ("SOM", uniform(1.0), Protocol::Paper),
    (
        "SOM-toolbox",
        Relaxation::Uniform { alpha: 1.0, distance: GridDistance::Euclidean },
        Protocol::Paper,
    ),
    ("SOM(1.5)", uniform(1.5), Protocol::Paper),
    ("SOM(2)", uniform(2.0), Protocol::Paper),
    ("SOM(3)", uniform(3.0), Protocol::Paper),
    ("SOM(5)", uniform(5.0), Protocol::Paper),
    ("SOM(10)", uniform(10.0), Protocol::Paper),
    ("DDR(1/1)", ddr(1.0), Protocol::Paper),
    ("DDR(1/2)", ddr(0.5), Protocol::Paper),
    ("DDR(1/5)", ddr(0.2), Protocol::Paper),
    ("DDR(1/10)", ddr(0.1), Protocol::Paper),
    ("SOM held out", uniform(1.0), Protocol::HeldOut),
    ("DDR(1/2) held out", ddr(0.5), Protocol::HeldOut),
    ("DDR(1/2) polished held out", ddr(0.5), Protocol::Polished),
];

/// One run's errors, with the counts that Te and Ne are shares of.
#[derive(Clone, Copy)]
pub(super) struct Errors {
    pub quality: Quality,
    pub rows: usize,
    pub units: usize,
}

/// Figures 2 and 3 and Table 1 of Cabanes and Bennani, and polish on held-out rows.
pub struct DdrExperiment {
    sets: Vec<(String, Arc<Matrix>)>,
    /// By set, then method, then run.
    errors: Vec<Errors>,
    trial: Option<Trial>,
}

struct Trial {
    fit: MapFit,
    /// The rows to take Qe and Te on.
    tested: Arc<Matrix>,
}

impl DdrExperiment {
    /// Each set has a name and its rows. Those not among [`PAPER_SETS`] get their own lines in
    /// the tables, and stay out of the means.
    pub fn new(sets: Vec<(String, Arc<Matrix>)>) -> Result<Self> {
        match sets.iter().map(|(_, rows)| rows.rows()).find(|&rows| rows < 2 * FOLDS) {
            Some(rows) => Err(Error::TooFewForExperiment { rows, least: 2 * FOLDS }),
            None => Ok(Self { sets, errors: Vec::new(), trial: None }),
        }
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        self.sets.iter().map(|(name, _)| name.as_str())
    }

    pub(super) fn runs(&self, set: usize, method: usize) -> &[Errors] {
        &self.errors[(set * METHODS.len() + method) * RUNS..][..RUNS]
    }

    fn trials(&self) -> usize {
        self.sets.len() * METHODS.len() * RUNS
    }

    fn begin(&self, trial: usize) -> Result<Trial> {
        let (run, (_, relaxation, protocol)) =
            (trial % RUNS, METHODS[trial / RUNS % METHODS.len()]);
        let all = &self.sets[trial / RUNS / METHODS.len()].1;
        // The paper's protocol drops every tenth row; the other takes shuffled folds.
        let (order, parts) = match protocol {
            Protocol::Paper => ((0..all.rows()).collect(), 10),
            _ => (
                random::shuffled(all.rows(), &mut random::seeded((run / FOLDS) as u32, "folds")),
                FOLDS,
            ),
        };
        let part = |left_out: bool| {
            let places =
                (0..order.len()).filter(|place| (place % parts == run % parts) == left_out);
            all.select(&places.map(|place| order[place]).collect::<Vec<_>>())
        };
        let (mut kept, mut held) = (part(false), part(true));
        zscore(&mut kept, &mut held);
        let kept = Arc::new(kept);
        let flip_second_axis = protocol == Protocol::Paper && run >= RUNS / 2;
        let params = Params {
            relaxation,
            flip_second_axis,
            epochs: Epochs::Toolbox,
            seed: run as u32,
            ..Params::default()
        };
        let tested = if protocol == Protocol::Paper { kept.clone() } else { Arc::new(held) };
        Ok(Trial {
            fit: MapFit::new(kept, &params, protocol == Protocol::Polished, &Crew::default())?,
            tested,
        })
    }
}

/// Scales both matrices by the first one's means and deviations.
fn zscore(kept: &mut Matrix, held: &mut Matrix) {
    for (column, mean) in kept.column_means().into_iter().enumerate() {
        let gaps = || kept.iter().map(|row| row[column] - mean).filter(|gap| !gap.is_nan());
        let deviation =
            (gaps().map(|gap| gap * gap).sum::<f64>() / (gaps().count() as f64 - 1.0)).sqrt();
        for row in kept.iter_mut().chain(held.iter_mut()) {
            row[column] = (row[column] - mean) / if deviation > 0.0 { deviation } else { 1.0 };
        }
    }
}

impl Experiment for DdrExperiment {
    fn step(&mut self) -> Result<bool> {
        if self.errors.len() == self.trials() {
            return Ok(true);
        }
        let mut trial = self.trial.take().map_or_else(|| self.begin(self.errors.len()), Ok)?;
        trial.fit.step();
        match trial.fit.fitted() {
            None => self.trial = Some(trial),
            Some((map, trained)) => {
                let HeldOutMap { rows, quality } =
                    complete(HeldOutMap::new(map, trained, &trial.tested));
                self.errors.push(Errors { quality, rows, units: map.lattice.units() });
            }
        }
        Ok(false)
    }

    fn progress(&self) -> f64 {
        let weight = |set: usize| self.sets[set].1.rows() as f64 + 200.0;
        let per_set = (METHODS.len() * RUNS) as f64;
        let done = |set: usize| (self.errors.len() as f64 / per_set - set as f64).clamp(0.0, 1.0);
        let sets = || 0..self.sets.len();
        sets().map(|set| weight(set) * done(set)).sum::<f64>() / sets().map(weight).sum::<f64>()
    }

    fn findings(&self) -> Findings {
        super::ddr_findings::findings(self)
    }
}
