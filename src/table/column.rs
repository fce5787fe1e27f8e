//! What each column holds: numbers, dates or text, and which of its cells are missing.

use super::cell::{is_among, is_date, is_missing_number, is_missing_text};
use super::grid::Grid;
use super::layout::{Heading, Layout};
use super::name::Finder;
use super::number::{Readings, is_zero_padded};
use super::values::{Values, are_too_many};
use super::{Choices, Decimal, Result, Source, code};
use crate::math::range;

const BINS: usize = 16;

/// A surveyed column. Its numbers are not kept: reading them again is cheaper than the memory.
#[derive(Debug)]
pub struct Column {
    pub position: usize,
    pub name: String,
    pub is_named: bool,
    pub content: Content,
    pub present: usize,
    pub missing: usize,
    /// Its values, if it has few.
    pub values: Option<Values>,
}

#[derive(Debug)]
pub enum Content {
    Numbers(Numbers),
    Dates,
    /// The three flags are judged on the first cells.
    Text {
        all_differ: bool,
        is_prose: bool,
        has_units: bool,
        numbers: usize,
    },
}

/// A column of numbers. Each `usize` but `strays` is a table row.
#[derive(Debug, Default)]
pub struct Numbers {
    /// The mark that its own cells prove, or their type in a workbook.
    pub proven: Option<Decimal>,
    /// The mark that it is read with, if anything shows it.
    pub decimal: Option<Decimal>,
    /// The first cell whose value depends on the mark.
    pub ambiguous: Option<usize>,
    /// Whether that cell is like 1,360 among whole numbers such as 950. Thousands are then too
    /// likely for the decimal commas of other columns to settle it.
    pub looks_grouped: bool,
    pub stray: Option<usize>,
    pub strays: usize,
    /// The first number above 1 without the percent sign that others have: 4.3 may mean 4.3%.
    pub bare: Option<usize>,
    /// A code for missing values, and how often it occurs.
    pub code: Option<(f64, usize)>,
    pub keeps_code: bool,
    pub outlier: Option<usize>,
    pub low: f64,
    pub high: f64,
    pub histogram: Vec<u32>,
    pub are_whole: bool,
    /// Whether nearly every value is one more than the value above.
    pub count_up: bool,
    pub are_zero_padded: bool,
    /// Whether they are all days such as 20240317.
    pub are_days: bool,
}

impl Column {
    pub fn numbers(&self) -> Option<&Numbers> {
        if let Content::Numbers(numbers) = &self.content { Some(numbers) } else { None }
    }
}

impl Numbers {
    /// Whether they are codes of a fixed length, such as postcodes, of which some start with 0.
    pub fn are_codes(&self) -> bool {
        self.are_zero_padded && self.are_whole && self.high >= 1000.0
    }

    /// The code, unless the user says that it is a real number.
    pub fn missing_code(&self) -> Option<f64> {
        self.code.filter(|_| !self.keeps_code).map(|(code, _)| code)
    }
}

/// The user's own markers for missing values. A number matches however it is written.
pub struct Markers<'a> {
    words: Vec<&'a str>,
    numbers: Vec<f64>,
}

impl<'a> Markers<'a> {
    pub fn new(words: impl IntoIterator<Item = &'a String>) -> Self {
        let words = Vec::from_iter(words.into_iter().map(|word| word.trim()));
        let read = |word: &&str| {
            let readings = Readings::of(word);
            readings.under(readings.proves().unwrap_or_default())
        };
        Self { numbers: words.iter().map(read).collect(), words }
    }

    #[inline(always)]
    pub fn has(&self, cell: &str) -> bool {
        self.words.iter().any(|word| word.eq_ignore_ascii_case(cell))
    }

    /// A cell's number; NaN if it is missing, and `None` if it is a stray word.
    #[inline(always)]
    pub fn read(&self, cell: &str, value: f64) -> Option<f64> {
        if self.has(cell) || self.numbers.contains(&value) {
            Some(f64::NAN)
        } else {
            Some(value).filter(|value| !value.is_nan() || is_missing_number(cell))
        }
    }
}

/// What the rest of the table says about one column.
#[derive(Default)]
struct Hints {
    /// The mark that the user or the format gives.
    given: Option<Decimal>,
    /// The mark that the other columns agree on.
    agreed: Option<Decimal>,
    codes: Vec<f64>,
}

impl Hints {
    fn decimal(&self, numbers: &Numbers) -> Option<Decimal> {
        let agreed = self.agreed.filter(|&mark| mark == Decimal::Point || !numbers.looks_grouped);
        numbers.proven.or(self.given).or(agreed)
    }
}

/// Surveys each column alone, then again where the others settle its decimal mark or its code.
pub fn survey(
    grid: &Grid,
    layout: &Layout,
    source: &Source,
    choices: &Choices,
) -> Result<Vec<Column>> {
    let finder = Finder::new(layout.headings.iter().map(|heading| &*heading.name).collect());
    let kept = choices.keep_codes.iter().map(|name| finder.require(name));
    let kept = kept.collect::<Result<Vec<_>>>()?;
    let markers = Markers::new(&choices.missing);
    let look = |index: usize, hints: &Hints| {
        let heading = &layout.headings[index];
        let cells = grid.column(&layout.records, heading.position).gathered();
        let proven = source.fractions.contains(&heading.position).then_some(Decimal::Point);
        let known = Numbers { proven, keeps_code: kept.contains(&index), ..Numbers::default() };
        survey_column(heading, &cells, &markers, hints, known)
    };
    let mut hints = Hints { given: choices.decimal.or(source.decimal), ..Hints::default() };
    let mut columns: Vec<Column> = (0..layout.headings.len()).map(|i| look(i, &hints)).collect();

    let numbers = || columns.iter().filter_map(Column::numbers);
    let mut proofs = numbers().filter_map(|numbers| numbers.proven);
    hints.agreed = proofs.next().filter(|&first| proofs.all(|proof| proof == first));
    hints.codes = numbers().filter_map(|numbers| Some(numbers.code?.0)).collect();
    for (index, column) in columns.iter_mut().enumerate() {
        let Content::Numbers(numbers) = &mut column.content else { continue };
        let decimal = hints.decimal(numbers);
        let misread = numbers.decimal.is_none() && decimal == Some(Decimal::Comma);
        let ends_in_code =
            hints.codes.iter().any(|code| [numbers.low, numbers.high].contains(code));
        numbers.decimal = decimal;
        if (misread && numbers.ambiguous.is_some()) || (numbers.code.is_none() && ends_in_code) {
            *column = look(index, &hints);
        }
    }
    Ok(columns)
}

fn survey_column(
    heading: &Heading,
    cells: &[&str],
    markers: &Markers,
    hints: &Hints,
    known: Numbers,
) -> Column {
    let readings: Vec<Readings> = cells.iter().copied().map(Readings::of).collect();
    let numbers = readings.iter().filter(|readings| readings.is_number()).count();
    let (content, is_present) = if holds_numbers(cells, &readings, numbers, markers) {
        survey_numbers(cells, &readings, markers, hints, known)
    } else {
        survey_text(cells, markers, numbers)
    };
    let present = is_present.iter().filter(|&&is_present| is_present).count();
    let present_rows = || (0..is_present.len()).filter(|&row| is_present[row]);
    let values = if are_too_many(&mut present_rows().map(|row| readings[row])) {
        None
    } else {
        Values::count(&mut present_rows().map(|row| cells[row]))
    };
    Column {
        position: heading.position,
        name: heading.name.clone(),
        is_named: !heading.typed.trim().is_empty(),
        content,
        present,
        missing: is_present.len() - present,
        values,
    }
}

/// Whether a column is numbers, perhaps with stray words, and not text with some digits in it.
fn holds_numbers(cells: &[&str], readings: &[Readings], numbers: usize, markers: &Markers) -> bool {
    if numbers == 0 {
        return false;
    }
    let of_kind = |is_number: bool| {
        let rows = (0..readings.len()).filter(move |&row| readings[row].is_number() == is_number);
        rows.map(move |row| cells[row])
    };
    let words = || of_kind(false).filter(|cell| !is_missing_number(cell) && !markers.has(cell));
    let word_count = words().count();
    if 9 * word_count <= numbers {
        return true;
    }
    let different = |values: Option<Values>| values.map_or(usize::MAX, |values| values.names.len());
    let different_words = different(Values::count(&mut words()));
    let different_numbers = different(Values::count(&mut of_kind(true)));
    different_words <= 10 && (numbers >= word_count || different_numbers > 2 * different_words)
}

fn survey_numbers(
    cells: &[&str],
    readings: &[Readings],
    markers: &Markers,
    hints: &Hints,
    known: Numbers,
) -> (Content, Vec<bool>) {
    let proving = |mark| readings.iter().filter(|cell| cell.proves() == Some(mark)).count();
    let proven = match (proving(Decimal::Point), proving(Decimal::Comma)) {
        (0, 0) => None,
        (points, commas) => Some(if points >= commas { Decimal::Point } else { Decimal::Comma }),
    };
    let ambiguous = readings.iter().position(|cell| cell.is_ambiguous());
    let is_hundreds = |cell: &Readings| !cell.is_ambiguous() && cell.under(Decimal::Comma) >= 100.0;
    let looks_grouped =
        ambiguous.is_some_and(|row| cells[row].contains(',')) && readings.iter().any(is_hundreds);
    let mut numbers =
        Numbers { proven: known.proven.or(proven), ambiguous, looks_grouped, ..known };
    let decimal = hints.decimal(&numbers);
    numbers.decimal = decimal;
    let mut values = Vec::with_capacity(readings.len());
    let mut is_present = Vec::with_capacity(readings.len());
    for (row, (cell, readings)) in cells.iter().copied().zip(readings).enumerate() {
        let value = markers.read(cell, readings.under(decimal.unwrap_or_default()));
        if value.is_none() {
            numbers.stray.get_or_insert(row);
            numbers.strays += 1;
        }
        numbers.are_zero_padded |= readings.proves().is_none() && is_zero_padded(cell);
        is_present.push(value.is_none_or(|value| !value.is_nan()));
        values.push(value.unwrap_or(f64::NAN));
    }
    let occurrences = |code| (code, values.iter().filter(|&&value| value == code).count());
    numbers.code = code::find(&values, &hints.codes).map(occurrences);
    if let Some(code) = numbers.missing_code() {
        for (value, is_present) in
            values.iter_mut().zip(&mut is_present).filter(|(v, _)| **v == code)
        {
            (*value, *is_present) = (f64::NAN, false);
        }
    }
    let is_percentage = |row: usize| {
        !values[row].is_nan() && (cells[row].starts_with('%') || cells[row].ends_with('%'))
    };
    if (0..cells.len()).any(is_percentage) {
        numbers.bare =
            (0..cells.len()).find(|&row| values[row].abs() > 1.0 && !cells[row].contains('%'));
    }
    numbers.outlier = code::outlier(&values);
    values.retain(|value| !value.is_nan());
    (numbers.low, numbers.high) = range(values.iter().copied());
    numbers.are_whole = values.iter().all(|value| value.fract() == 0.0);
    numbers.are_days = numbers.are_whole && values.len() >= 5 && values.iter().all(is_day);
    let steps = values.array_windows().filter(|&[a, b]| b - a == 1.0).count();
    numbers.count_up = numbers.are_whole && steps > 0 && 10 * steps >= 9 * (values.len() - 1);
    numbers.histogram = histogram(&values, &numbers);
    (Content::Numbers(numbers), is_present)
}

fn is_day(&value: &f64) -> bool {
    let digits = value as u32;
    let (year, month, day) = (digits / 10_000, digits / 100 % 100, digits % 100);
    (1900..2100).contains(&year) && (1..=12).contains(&month) && (1..=31).contains(&day)
}

/// Equal bins over the range; one for each whole number where there are few.
fn histogram(values: &[f64], numbers: &Numbers) -> Vec<u32> {
    let width = numbers.high - numbers.low;
    let is_short = (numbers.are_whole && width < BINS as f64) || width == 0.0;
    let bins = if is_short { width as usize + 1 } else { BINS };
    let mut counts = vec![0; bins];
    for value in values {
        counts[(((value - numbers.low) / width * bins as f64) as usize).min(bins - 1)] += 1;
    }
    counts
}

fn survey_text(cells: &[&str], markers: &Markers, numbers: usize) -> (Content, Vec<bool>) {
    let says_something = |cell: &&str| !is_missing_text(cell) && !markers.has(cell);
    let first: Vec<&str> = cells.iter().copied().filter(says_something).take(200).collect();
    let mostly =
        |test: fn(&str) -> bool| 2 * first.iter().filter(|cell| test(cell)).count() > first.len();
    // Among country codes NA is Namibia, and among sales regions North America.
    let na_is_a_place = !markers.has("NA")
        && mostly(|cell| {
            let is_code = cell.len() == 2 && cell.bytes().all(|byte| byte.is_ascii_uppercase());
            (is_code && cell != "NO" && cell != "OK") || is_among(cell, "emea apac latam")
        });
    let content = if mostly(is_date) {
        Content::Dates
    } else {
        let values = Values::count(&mut first.iter().copied());
        let all_differ = values.is_some_and(|values| values.names.len() == first.len());
        let is_prose = mostly(|cell| cell.split(' ').count() > 4);
        let has_units = mostly(|cell| {
            cell.rsplit_once(' ').is_some_and(|(amount, _)| Readings::of(amount).is_number())
        });
        Content::Text { all_differ, is_prose, has_units, numbers }
    };
    let is_void = first.iter().all(|cell| is_missing_number(cell)) && first.len() < 200;
    let is_present = |cell| !is_void && (says_something(&cell) || (na_is_a_place && cell == "NA"));
    (content, cells.iter().copied().map(is_present).collect())
}
