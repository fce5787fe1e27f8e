//! From columns to a scaled matrix, for training or to match a saved model.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::column::{Column, Markers, Numbers};
use super::error::{excerpt, listed};
use super::grid::Cells;
use super::number::{Readings, fault};
use super::{Decimal, Error, Result, Role, Scale, Table, roles, values};
use crate::limits::{CELLS, COLUMNS, Limit};
use crate::math::{Matrix, quantile, range};

/// Scaled values lie within this size, and some differ by more than its inverse, because
/// learners square them in single precision.
const LARGEST_SCALED: f64 = 1e15;

pub(super) const FEATURES: Limit =
    Limit { unit: "features", advice: "use fewer text columns as features", ..COLUMNS };
const FEATURE_CELLS: Limit =
    Limit { advice: "use fewer rows, or fewer text columns as features", ..CELLS };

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

    fn fit(&mut self, values: &[f64], scale: Scale) {
        let mut values: Vec<f64> = values.iter().copied().filter(|value| !value.is_nan()).collect();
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

/// The numbers that a learner sees.
#[derive(Clone, Debug, PartialEq)]
pub struct Prepared {
    /// Scaled values, NaN where missing, of the rows that have any value.
    pub data: Matrix,
    /// Those rows' places in the table.
    pub rows: Vec<usize>,
    /// One for each column of `data`.
    pub features: Vec<Feature>,
}

impl Table {
    /// Scales the feature columns.
    pub fn prepare(&self, scale: Scale) -> Result<Prepared> {
        let mut sources = vec![];
        for column in self.columns_with(Role::Feature) {
            sources.extend(self.features_of(column).into_iter().map(|feature| (column, feature)));
        }
        if sources.is_empty() {
            return Err(self.why_no_feature());
        }
        let prepared = self.fill(sources, Some(scale))?;
        let data = &prepared.data;
        let widths = (0..data.cols()).map(|at| range(data.iter().map(|row| row[at])));
        let mut widths = widths.map(|(low, high)| high - low);
        if data.rows() < 2 {
            Err(Error::OneRow)
        } else if widths.clone().any(|width| width * LARGEST_SCALED > 1.0) {
            Ok(prepared)
        } else if widths.any(|width| width > 0.0) {
            Err(Error::BelowScale)
        } else {
            Err(Error::IdenticalRows)
        }
    }

    /// Whether nothing tells what 1.234 or 1,234 means here. A file with commas between its
    /// cells has decimal points, and only one with semicolons is likely to group with points.
    /// Dollars and pounds are grouped with commas.
    pub(super) fn is_in_doubt(&self, numbers: &Numbers, cells: Cells) -> bool {
        let (None, Some(row)) = (numbers.decimal, numbers.ambiguous) else { return false };
        match self.source.delimiter {
            _ if cells.get(row).starts_with(['$', '£']) && cells.get(row).contains(',') => false,
            None | Some(',') => false,
            Some(delimiter) => delimiter == ';' || cells.get(row).contains(','),
        }
    }

    pub(super) fn in_doubt(&self, column: &Column, row: usize) -> Error {
        let (column, row, cell) = place(column, self.cells(column.position), row);
        Error::AmbiguousDecimal { column, row, cell }
    }

    fn features_of(&self, column: &Column) -> Vec<Feature> {
        let missing = self.choices.missing.clone();
        let feature = Feature { column: column.name.clone(), missing, ..Feature::default() };
        match column.numbers() {
            Some(numbers) => {
                vec![Feature { code: numbers.missing_code(), decimal: numbers.decimal, ..feature }]
            }
            None => (column.values.iter().flat_map(|values| &values.names))
                .map(|name| Feature { category: Some(name.clone()), ..feature.clone() })
                .collect(),
        }
    }

    fn why_no_feature(&self) -> Error {
        let is_constant = |(column, verdict): (&Column, &roles::Verdict)| {
            column.numbers().is_some() && verdict.reason == roles::CONSTANT
        };
        match (self.columns.iter().zip(&self.verdicts).any(is_constant), self.rows()) {
            (true, 1) => Error::OneRow,
            (true, _) => Error::IdenticalRows,
            _ => {
                Error::NoFeature(listed(&self.columns.iter().map(|c| &*c.name).collect::<Vec<_>>()))
            }
        }
    }

    /// Builds the matrix, first fitting each feature if a scale is given.
    pub(super) fn fill(
        &self,
        mut sources: Vec<(&Column, Feature)>,
        scale: Option<Scale>,
    ) -> Result<Prepared> {
        let width = sources.len();
        FEATURES.check(width as u64)?;
        FEATURE_CELLS.check(width as u64 * self.rows() as u64)?;
        let mut data = vec![0.0; width * self.rows()];
        for (at, (column, feature)) in sources.iter_mut().enumerate() {
            let cells = self.cells(column.position);
            let missing = [&feature.missing[..], &self.choices.missing].concat();
            let markers = Markers::new(&missing);
            let values = match &feature.category {
                Some(category) => indicators(cells, category, &markers, column),
                None => self.amounts(column, feature, &markers)?,
            };
            if let Some(scale) = scale {
                feature.fit(&values, scale);
            }
            for (row, value) in values.into_iter().enumerate() {
                data[row * width + at] = (value - feature.centre) / feature.spread;
                if data[row * width + at].abs() > LARGEST_SCALED {
                    let (column, row, cell) = place(column, cells, row);
                    return Err(Error::OutOfScale { column, row, cell });
                }
            }
        }
        let rows = drop_empty_rows(&mut data, width);
        let features = sources.into_iter().map(|(_, feature)| feature).collect();
        Ok(Prepared { data: Matrix::new(width, data), rows, features })
    }

    fn amounts(&self, column: &Column, feature: &Feature, markers: &Markers) -> Result<Vec<f64>> {
        let cells = self.cells(column.position);
        let decimal = feature.decimal;
        if let Some(numbers) = column.numbers() {
            if let (None, Some(row)) = (decimal, numbers.ambiguous)
                && self.is_in_doubt(numbers, cells)
            {
                return Err(self.in_doubt(column, row));
            }
            if let Some(row) = numbers.bare {
                let (column, row, cell) = place(column, cells, row);
                return Err(Error::BareNumber { column, row, cell });
            }
        }
        let read = |(row, cell)| match markers
            .read(cell, Readings::of(cell).under(decimal.unwrap_or_default()))
        {
            Some(value) => Ok(if feature.code == Some(value) { f64::NAN } else { value }),
            None => {
                let fault = fault(cell);
                let (column, row, cell) = place(column, cells, row);
                Err(Error::Stray { column, row, cell, fault })
            }
        };
        cells.gathered().into_iter().enumerate().map(read).collect()
    }
}

/// 1 where a cell is `category`, 0 where it is another value, and NaN where it is missing.
fn indicators(cells: Cells, category: &str, markers: &Markers, column: &Column) -> Vec<f64> {
    let wanted = values::key(category);
    let is_wanted = |cell: &str| f64::from(values::key(cell) == wanted);
    let known: Vec<f64> =
        column.values.iter().flat_map(|v| &v.names).map(|name| is_wanted(name)).collect();
    let read = |cell: &str| match column.values.as_ref().map(|values| values.index_of(cell)) {
        _ if cell == category => 1.0,
        _ if markers.has(cell) => f64::NAN,
        Some(Some(index)) => known[index as usize],
        _ if super::cell::is_missing_text(cell) => f64::NAN,
        _ => is_wanted(cell),
    };
    cells.iter().map(read).collect()
}

/// A cell's column, row and text, for a message.
fn place(column: &Column, cells: Cells, row: usize) -> (String, u32, String) {
    (excerpt(&column.name), cells.file_row(row), excerpt(cells.get(row)))
}

/// Closes up the rows that have no value, and returns where the others were.
fn drop_empty_rows(data: &mut Vec<f64>, width: usize) -> Vec<usize> {
    let mut rows = vec![];
    for row in 0..data.len() / width {
        let cells = row * width..(row + 1) * width;
        if !data[cells.clone()].iter().all(|value| value.is_nan()) {
            data.copy_within(cells, rows.len() * width);
            rows.push(row);
        }
    }
    data.truncate(rows.len() * width);
    rows
}
