//! Column names that are numbers: years, positions from 0, wavelengths.

use std::ops::Range;

use super::cell::is_date;
use super::grid::Grid;
use super::name::Words;
use super::number::Readings;
use crate::math::range;

/// What the corner of a wide table is called.
const CORNERS: &str = "id name sample item subject country region state city product gene \
                       probe land pays país échantillon";

/// Whether the numbers or dates of `record` name the columns of the records `below`.
pub fn are_names(grid: &Grid, record: usize, below: Range<usize>) -> bool {
    if below.is_empty() {
        return false;
    }
    let (own, next) = (numbers(grid, record), numbers(grid, below.start));
    let dates = |record| grid.cells(record).filter(|cell| is_date(cell)).count();
    let has_corner = |record| match grid.cell(record, 0) {
        "" => own.len() > 2 || own == [0.0, 1.0],
        corner => Words::of(corner).has_only(CORNERS),
    };
    let is_foreign = |position| {
        let (low, high) = range(below.clone().map(|record| number(grid.cell(record, position))));
        let value = number(grid.cell(record, position));
        value.is_nan() || (low - value).max(value - high) > 3.0 * (high - low)
    };
    let stands_out = own.len() > 2
        && below.len() > 1
        && !is_ordered(&next)
        && (0..grid.records()[record].extent as usize).all(is_foreign);
    // pandas calls two columns 0 and 1, and writes the same values as 0.0 and 1.0.
    let is_pair = grid.cells(record).eq(["0", "1"])
        && below.len() >= 10
        && below.clone().all(|record| grid.cells(record).all(|cell| cell.contains('.')));
    dates(record) > dates(below.start) + 1
        || is_pair
        || (is_ordered(&own) && (stands_out || (has_corner(record) && !has_corner(below.start))))
        || (is_series(period(&own)) && !is_series(period(&next)))
}

fn number(cell: &str) -> f64 {
    let readings = Readings::of(cell);
    readings.under(readings.proves().unwrap_or_default())
}

fn numbers(grid: &Grid, record: usize) -> Vec<f64> {
    grid.cells(record).map(number).filter(|value| !value.is_nan()).collect()
}

/// The part that `values` repeat, as years do under each of several group names; or all of them.
fn period(values: &[f64]) -> &[f64] {
    let first =
        values.iter().skip(1).position(|value| *value == values[0]).map(|at| &values[..=at]);
    first.filter(|first| values.chunks(first.len()).all(|part| part == *first)).unwrap_or(values)
}

/// Whether values only rise or only fall.
fn is_ordered(values: &[f64]) -> bool {
    values.array_windows().all(|[a, b]| (b - a) * (values[1] - values[0]) > 0.0)
}

/// Whether values are too regular to be measurements.
fn is_series(values: &[f64]) -> bool {
    let [first, second, ..] = *values else { return false };
    let step = second - first;
    // Names such as 402.1 are rounded, so their steps differ a little.
    let slack = if values.len() >= 12 { 0.5 * step.abs() } else { 0.0 };
    let is_even = values.array_windows().all(|[a, b]| (b - a - step).abs() <= slack);
    let are_years = values.iter().all(|v| v.fract() == 0.0 && (1900.0..2100.0).contains(v));
    let are_positions = first == 0.0 && step == 1.0 && values.len() >= 3;
    is_ordered(values) && (are_years || (is_even && (are_positions || values.len() >= 6)))
}
