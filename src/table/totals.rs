//! Rows that sum up other rows. Trained on, one would be a giant outlier.

use super::Decimal;
use super::cell::{is_among, is_word};
use super::grid::Grid;
use super::number::Readings;

const CAPTIONS: &str = "total totals subtotal sum average avg mean summe gesamt gesamtergebnis \
                        mittelwert totale totaal somme moyenne suma Итого 合计 合計";

/// Removes the totals from `records` and returns them.
///
/// A caption is not enough, since Total is also a company: half of the row's numbers must be the
/// sum or the mean of the rows above it, or of all others if it is the first. Without a caption, only the last row counts, and every
/// number in it must be a sum.
pub fn take(grid: &Grid, records: &mut Vec<u32>) -> Vec<u32> {
    let last = records.len().saturating_sub(1);
    let is_suspect = |&index: &usize| {
        let record = records[index] as usize;
        has_caption(grid, record) || (index == last && index > 2 && lacks_first_cell(grid, record))
    };
    let mut suspects: Vec<usize> = (0..records.len()).filter(is_suspect).collect();
    let mut totals = adding_up(grid, records, &suspects);
    // Where most such rows do not add up, "average" is a category, and the others fit by chance.
    if 2 * totals.len() < suspects.len() {
        let caption = |index: usize| caption(grid, records[index] as usize);
        suspects.retain(|&index| caption(index) == caption(last));
        totals = adding_up(grid, records, if suspects == [last] { &suspects } else { &[] });
    }
    records.retain(|record| totals.binary_search(record).is_err());
    if records.len() > 3 && has_caption(grid, records[0] as usize) {
        // Statistical offices put the total first.
        records.rotate_left(1);
        let first = adding_up(grid, records, &[records.len() - 1]);
        records.rotate_right(1);
        totals.splice(..0, records.drain(..first.len()));
    }
    totals
}

/// The `records` at the `suspects` places that sum up all rows above, or those since the last total.
fn adding_up(grid: &Grid, records: &[u32], suspects: &[usize]) -> Vec<u32> {
    let (mut all, mut section) = (Sums::default(), Sums::default());
    let (mut totals, mut summed) = (vec![], 0);
    for &index in suspects {
        let record = records[index] as usize;
        for &above in &records[summed..index] {
            all.add(grid, above as usize);
            section.add(grid, above as usize);
        }
        summed = index;
        let (numbers, matches) = all.matches(grid, record);
        let is_total = match has_caption(grid, record) {
            true => 2 * matches.max(section.matches(grid, record).1) >= numbers.max(1),
            false => matches >= 2 && matches == numbers,
        };
        if is_total {
            totals.push(record as u32);
            (section, summed) = (Sums::default(), index + 1);
        }
    }
    totals
}

fn caption(grid: &Grid, record: usize) -> &str {
    grid.cells(record).find(|cell| !cell.is_empty()).unwrap_or("")
}

fn has_caption(grid: &Grid, record: usize) -> bool {
    let first = caption(grid, record);
    let mut words = first.split(|c: char| !c.is_alphabetic()).filter(|word| word.len() > 2);
    first.len() < 60 && words.any(|word| is_among(word, CAPTIONS))
}

/// Whether a row starts with a gap and holds only numbers, as AutoSum leaves it.
fn lacks_first_cell(grid: &Grid, record: usize) -> bool {
    let starts = |record| grid.cells(record).position(|cell| !cell.is_empty());
    starts(record) > starts(record - 1) && !grid.cells(record).any(is_word)
}

/// Each position's sum and count of numbers, under each decimal mark.
#[derive(Default)]
struct Sums(Vec<[(f64, f64); 2]>);

const MARKS: [Decimal; 2] = [Decimal::Point, Decimal::Comma];

impl Sums {
    fn add(&mut self, grid: &Grid, record: usize) {
        let extent = grid.records()[record].extent as usize;
        self.0.resize(self.0.len().max(extent), Default::default());
        for (sums, readings) in self.0.iter_mut().zip(grid.cells(record).map(Readings::of)) {
            for ((sum, count), value) in sums.iter_mut().zip(MARKS.map(|m| readings.under(m))) {
                if !value.is_nan() {
                    (*sum, *count) = (*sum + value, *count + 1.0);
                }
            }
        }
    }

    /// How many numbers a record has, and how many are a sum or a mean, give or take rounding.
    fn matches(&self, grid: &Grid, record: usize) -> (usize, usize) {
        let is_captioned = grid.cells(record).any(is_word);
        let (mut numbers, mut matches) = (0, 0);
        for (sums, readings) in self.0.iter().zip(grid.cells(record).map(Readings::of)) {
            let fits = |(&(sum, count), mark): (&(f64, f64), Decimal)| {
                let is_near = |aim: f64| (readings.under(mark) - aim).abs() < 0.005 * aim.abs();
                count >= 2.0 && (is_near(sum) || (is_captioned && is_near(sum / count)))
            };
            numbers += usize::from(readings.is_number());
            matches += usize::from(sums.iter().zip(MARKS).any(fits));
        }
        (numbers, matches)
    }
}
