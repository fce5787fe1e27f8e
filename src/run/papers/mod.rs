//! Both papers' experiments, rerun, with each published claim set against the result.

mod ddr_findings;
mod ddr_trials;
mod neat;

pub use ddr_trials::{DdrExperiment, PAPER_SETS};
pub use neat::NeatExperiment;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::{Result, Spec};
use crate::math::{quantile, range};

/// Many runs, advanced in short steps.
pub trait Experiment {
    /// Does a short piece of work, and says whether that was the last.
    fn step(&mut self) -> Result<bool>;
    /// The share of the work that is done.
    fn progress(&self) -> f64;
    /// The results, once all work is done.
    fn findings(&self) -> Findings;

    /// Steps to the end.
    fn finish(&mut self) -> Result<Findings> {
        while !self.step()? {}
        Ok(self.findings())
    }
}

/// What an experiment found.
#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Findings {
    /// The paper's claims.
    pub claims: Vec<Claim>,
    /// Its figures, redrawn.
    pub charts: Vec<Chart>,
    /// Its tables, beside ours.
    pub tables: Vec<Listing>,
    /// Typical single runs to draw, each with a caption.
    pub examples: Vec<(String, Spec)>,
    /// The results, unrounded.
    pub csv: String,
}

/// A published claim.
#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Claim {
    /// What the paper says.
    pub claim: String,
    /// Whether this rerun agrees; null where it cannot tell.
    pub holds: Option<bool>,
    /// The numbers that decide it.
    pub evidence: String,
}

/// A table, ready to show.
#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Listing {
    /// Its caption.
    pub title: String,
    /// Its header.
    pub columns: Vec<String>,
    /// Its cells.
    pub rows: Vec<Vec<String>>,
}

/// Ratios to a baseline, by category.
#[derive(Clone, Debug, Serialize, Deserialize, Tsify)]
pub struct Chart {
    /// What the ratios are.
    pub title: String,
    /// One line each.
    pub categories: Vec<String>,
    /// One colour each.
    pub series: Vec<Series>,
    /// Whether the axis counts powers of ten.
    pub logarithmic: bool,
}

/// One set of values in a chart.
#[derive(Clone, Debug, Serialize, Deserialize, Tsify)]
pub struct Series {
    /// Its name in the key.
    pub name: String,
    /// Whether the values are the paper's own.
    pub published: bool,
    /// A value for each category that has one.
    pub values: Vec<Option<Spread>>,
}

/// A central value, and the range around it.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, Tsify)]
pub struct Spread {
    /// The mean or the median.
    pub value: f64,
    /// The range's lower end.
    pub low: f64,
    /// Its upper end.
    pub high: f64,
}

impl Spread {
    fn exactly(value: f64) -> Self {
        Self { value, low: value, high: value }
    }

    /// The median, between the quartiles.
    fn quartiles(values: &[f64]) -> Self {
        let mut values = values.to_vec();
        let mut at = |share| quantile(&mut values, share);
        Self { value: at(0.5), low: at(0.25), high: at(0.75) }
    }

    /// The geometric mean, between the least and the greatest.
    fn geometric(values: &[f64]) -> Self {
        let logs: f64 = values.iter().map(|&value| libm::log(value)).sum();
        let (low, high) = range(values.iter().copied());
        Self { value: libm::exp(logs / values.len() as f64), low, high }
    }

    fn text(self) -> String {
        use super::words::short;
        format!("{} ({} to {})", short(self.value), short(self.low), short(self.high))
    }
}

fn claim(claim: &str, holds: Option<bool>, evidence: String) -> Claim {
    Claim { claim: claim.into(), holds, evidence }
}

fn strings(texts: &[&str]) -> Vec<String> {
    texts.iter().map(|&text| text.into()).collect()
}
