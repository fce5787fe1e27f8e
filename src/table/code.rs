//! Numbers that stand for "no value", such as −200 or 9999, and other values that stick out.

use crate::math::{quantile, range};

/// The column's code for missing values, if it has one. NaN in `values` is passed over.
///
/// A code is negative and round, or all nines; it is repeated, and far outside the other values.
/// One that is `known` from other columns may occur once, and if negative lie nearer.
pub fn find(values: &[f64], known: &[f64]) -> Option<f64> {
    let (low, high) = range(values.iter().copied());
    [low, high].into_iter().filter(|&code| has_code_form(code)).find(|&code| {
        let mut others: Vec<f64> =
            values.iter().copied().filter(|&v| (v - code).abs() > 0.0).collect();
        let (low, high) = range(others.iter().copied());
        if low >= high {
            return false;
        }
        let gap = (low - code).max(code - high);
        let is_known = known.contains(&code);
        let is_repeated = is_known || values.iter().filter(|&&value| value == code).count() > 1;
        if code > 0.0 {
            return is_repeated && dwarfs(code, &others, low, high);
        }
        // −1 and −10 are everyday values, so they need more evidence than −999 does.
        let ranges = if is_known { 1.0 } else { 3.0 };
        let is_far = gap > ranges * (high - low) && (code.abs() >= 99.0 || others.len() >= 20);
        // A skewed quantity that cannot be negative has a long range, but a sharp lower edge.
        let has_wrong_sign = code <= -99.0
            && low >= 0.0
            && (is_known || is_all_nines(code) || gap > quantile(&mut others, 0.25) - low);
        is_repeated && (is_far || has_wrong_sign)
    })
}

/// Whether 999 or the like is too far above the `others` to be one of them. It is a common price,
/// so it takes enough values to show their range, and values that do not end in 9 themselves.
fn dwarfs(code: f64, others: &[f64], low: f64, high: f64) -> bool {
    let ends_in_nine = |value: f64| (value * 100.0).round() % 10.0 == 9.0 || value % 10.0 == 9.0;
    let nines = others.iter().filter(|&&value| ends_in_nine(value)).count();
    others.len() >= 10 && 2 * nines < others.len() && code - high > 5.0 * high.max(high - low)
}

fn has_code_form(value: f64) -> bool {
    let text = value.to_string();
    let is_round = value <= -1.0 && text.trim_end_matches('0').len() == 2;
    is_round || (is_all_nines(value) && !(-9.0..999.0).contains(&value))
}

fn is_all_nines(value: f64) -> bool {
    value.to_string().bytes().all(|byte| matches!(byte, b'9' | b'-' | b'.'))
}

/// The row of a value that lies further from the rest than they lie from each other.
pub fn outlier(values: &[f64]) -> Option<usize> {
    let (low, high) = range(values.iter().copied());
    [high, low].into_iter().find_map(|end| {
        let others = || values.iter().copied().filter(move |value| (value - end).abs() > 0.0);
        let (low, high) = range(others());
        let sticks_out = low < high && (low - end).max(end - high) > high - low;
        let row = values.iter().position(|&value| value == end);
        row.filter(|_| sticks_out && others().count() >= 10)
    })
}
