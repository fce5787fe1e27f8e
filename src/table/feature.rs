//! How one column of the matrix is made from the table.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::{Decimal, Scale};
use crate::math::{quantile, range};

/// One column of the matrix, with all that it takes to read new rows the same way.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Feature {
    /// The table column that it comes from.
    pub column: String,
    /// For a text column, the value that gives 1; any other gives 0.
    pub category: Option<String>,
    /// scaled = (x − centre) / spread.
    pub centre: f64,
    /// Always above 0.
    pub spread: f64,
    /// The mean of the training rows, in the file's units.
    pub mean: f64,
    /// Their standard deviation, with divisor N.
    pub deviation: f64,
    /// The user's own markers for a missing value.
    pub missing: Vec<String>,
    /// A number that stands for a missing value.
    pub code: Option<f64>,
    /// The training file's decimal mark, if it showed one.
    pub decimal: Option<Decimal>,
}

impl Feature {
    /// The name to show: "Income", or "Island = Dream".
    pub fn name(&self) -> String {
        match &self.category {
            Some(category) => format!("{} = {category}", self.column),
            None => self.column.clone(),
        }
    }

    /// A scaled value in the file's units.
    pub fn unscale(&self, scaled: f64) -> f64 {
        scaled * self.spread + self.centre
    }

    /// The training rows' mean, scaled.
    pub fn scaled_mean(&self) -> f64 {
        (self.mean - self.centre) / self.spread
    }

    /// Takes the statistics and the scaling from the training rows' `values`, none missing.
    pub(super) fn fit(&mut self, mut values: Vec<f64>, scale: Scale) {
        let (low, high) = range(values.iter().copied());
        let (count, width) = (values.len() as f64, high - low);
        self.mean = if width > 0.0 {
            values.iter().sum::<f64>() / count
        } else {
            values.first().map_or(0.0, |&only| only)
        };
        // Hypot-style scaling keeps the squares of tiny values from vanishing.
        let unit = if width < 1e-100 { width } else { 1.0 };
        let offsets = values.iter().map(|value| (value - self.mean) / unit);
        let squares = if width > 0.0 { offsets.map(|d| d * d).sum::<f64>() } else { 0.0 };
        let deviation = unit * (squares / (count - 1.0)).sqrt();
        self.deviation = if width > 0.0 { unit * (squares / count).sqrt() } else { 0.0 };
        (self.centre, self.spread) = match scale {
            Scale::None => (0.0, 1.0),
            _ if width <= 0.0 || deviation == 0.0 => (self.mean, 1.0),
            Scale::Zscore => (self.mean, deviation),
            Scale::Range => (low, width),
            Scale::Robust => {
                let [lower, median, upper] = [0.25, 0.5, 0.75].map(|at| quantile(&mut values, at));
                (median, if upper > lower { upper - lower } else { deviation })
            }
        };
    }
}
