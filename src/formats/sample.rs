//! What the sniffer is shown of a text file.
//!
//! It knows neither titles nor numbers as people type them, and would split `1,5;2,5` at the
//! commas and `CHF 12` at the space. So it sees the table's lines without the marks that are
//! plainly part of a cell.

use super::{Error, Result, text};
use crate::limits::COLUMNS;
use crate::table::{Readings, is_zero_padded};

/// The lines and bytes that are looked at. The sniffer tries 33 dialects on each.
const LINES: usize = 100;
const BYTES: usize = 1 << 16;
/// The cells of a line that are shown. The sniffer distrusts a delimiter that gives over 50.
const CELLS: usize = 40;

/// The marks that the sniffer would split at.
const MARKS: [char; 11] = [',', ';', '\t', '|', ' ', '^', '~', '#', '&', '§', '/'];
/// Those that stand between cells far more often than in them, with their names.
const RIVALS: [(char, &str); 3] = [('\t', "tab"), (';', "semicolon"), ('|', "pipe")];

/// The first lines of a file.
pub struct Sample {
    lines: Vec<Line>,
}

struct Line {
    text: String,
    follows_gap: bool,
}

impl Sample {
    /// Takes the lines that hold something, with runs of spaces closed up.
    pub fn of(text: &str) -> Self {
        let (mut lines, mut bytes, mut previous) = (Vec::<Line>::new(), 0, 0);
        let mut is_quoted = false;
        for (number, line) in text::lines(text).take(100 * LINES) {
            let line = &line[..line.floor_char_boundary(32 * COLUMNS.most as usize)];
            let goes_on = is_quoted;
            let line = without_quoted_marks(line, &mut is_quoted);
            let words: Vec<&str> = line.split(' ').filter(|word| !word.is_empty()).collect();
            let text = words.join(" ").replace(",\t", ",").replace(";\t", ";");
            bytes += text.len();
            match lines.last_mut() {
                Some(last) if goes_on => last.text += &text,
                _ if text.chars().all(|c| MARKS.contains(&c)) => continue,
                _ => lines.push(Line { text, follows_gap: number > previous + 1 }),
            }
            previous = number;
            if !is_quoted && (lines.len() == LINES || (lines.len() > 3 && bytes > BYTES)) {
                break;
            }
        }
        Self { lines }
    }

    pub fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    /// Whether a line of data has a comma outside quotes.
    pub fn has_bare_commas(&self) -> bool {
        self.body().iter().any(|line| line.contains(','))
    }

    /// The text for the sniffer. Lines with no mark, or more than any data have, are titles or footers.
    pub fn shown(&self) -> Result<String> {
        let marks = self.open_marks()?;
        let hide = |c| if MARKS.contains(&c) && !marks.contains(&c) { '_' } else { c };
        let count = |line: &str| line.matches(&marks[..]).count();
        let most = self.body().into_iter().map(count).max().unwrap_or(0);
        let lines = self.texts().filter(|line| (most.min(1)..=most).contains(&count(line)));
        let mut shown = String::new();
        for line in lines {
            let end = line.match_indices(&marks[..]).nth(CELLS).map_or(line.len(), |(at, _)| at);
            shown.extend(line[..end].chars().map(hide).chain(['\n']));
        }
        // The sniffer takes spaces for chance in fewer than five lines.
        Ok(shown.repeat(if shown.lines().count() < 5 { 5 } else { 1 }))
    }

    /// The marks of most lines of data, less those that are inside cells.
    fn open_marks(&self) -> Result<Vec<char>> {
        let body = self.body();
        let is_common = |&mark: &char| mostly(&body, |line| line.contains(mark));
        let mut marks: Vec<char> = MARKS.into_iter().filter(is_common).collect();
        let rival = RIVALS.into_iter().find(|(rival, _)| marks.contains(rival));
        if rival.is_none() && self.is_one_column_of_numbers()? {
            return Ok(vec![]);
        }
        if marks.contains(&',') {
            let (other, name) = rival.unwrap_or((' ', "space"));
            let inner = match rival {
                Some(_) if self.splits_without(other, ',') => ',',
                _ if self.splits_without(',', other) => other,
                _ if body.iter().all(|line| commas_are_in_cells(line, other)) => ',',
                Some(_) if self.even_count(other).is_none() => other,
                Some(_) if self.even_count(',').is_none() => ',',
                Some(_) => return Err(Error::TwoDelimiters(name)),
                None => other,
            };
            marks.retain(|&mark| mark != inner);
        }
        // Beside a usual delimiter, the rest belong to names, dates and addresses.
        if marks.iter().any(|mark| MARKS[..4].contains(mark)) {
            marks.retain(|mark| MARKS[..4].contains(mark));
        }
        marks.retain(|&mark| mark != '/');
        Ok(marks)
    }

    fn texts(&self) -> impl Iterator<Item = &str> {
        self.lines.iter().map(|line| &*line.text)
    }

    /// Lines that are most likely data: the later ones with a digit, less a few of prose.
    fn body(&self) -> Vec<&str> {
        let has_digit = |line: &&str| line.contains(|c: char| c.is_ascii_digit());
        let mut body: Vec<&str> = self.texts().filter(has_digit).collect();
        if body.is_empty() {
            body.extend(self.texts());
        }
        let is_prose =
            |line: &&str| line.starts_with(char::is_alphabetic) && !line.contains(&MARKS[..4]);
        let prose = body.iter().filter(|line| is_prose(line)).count();
        if 2 * prose <= body.len() {
            body.retain(|line| !is_prose(line));
        }
        body.split_off(body.len() / 3)
    }

    /// How often `mark` is in a line, if nearly all lines of data agree.
    fn even_count(&self, mark: char) -> Option<usize> {
        let mut counts: Vec<usize> = self.body().iter().map(|l| l.matches(mark).count()).collect();
        counts.sort_unstable();
        let usual = *counts.get(counts.len() / 2)?;
        let agreeing = counts.iter().filter(|&&count| count == usual).count();
        (4 * agreeing >= 3 * counts.len()).then_some(usual)
    }

    /// Whether some line, such as the header, splits at `mark` as the data do and has no `other`.
    /// A title is told by the space after its mark.
    fn splits_without(&self, mark: char, other: char) -> bool {
        let (count, spaced) = (self.even_count(mark), format!("{mark} "));
        let are_spaced = mostly(&self.body(), |line| line.contains(&spaced));
        self.texts().any(|line| {
            Some(line.matches(mark).count()) == count
                && !line.trim_end_matches(other).contains(other)
                && (are_spaced || !line.contains(&spaced))
        })
    }

    /// Whether each line is one number. Refuses lines such as `4,5` if they could be two as well.
    fn is_one_column_of_numbers(&self) -> Result<bool> {
        let lines: Vec<&str> = self.texts().collect();
        let first = lines.iter().position(|line| is_number(line));
        let last = lines.iter().rposition(|line| is_number(line));
        let (Some(first), Some(last)) = (first, last) else { return Ok(false) };
        let above = lines[..first].last().copied().unwrap_or("");
        let has_cells = |line: &str| !is_number(line) && line.replace(", ", "").contains(',');
        let mut around = lines[first..=last].iter().chain([&above]);
        if !mostly(&self.body(), is_number) || around.any(|line| has_cells(line)) {
            return Ok(false);
        }
        let numbers: Vec<&str> = lines.iter().copied().filter(|line| is_number(line)).collect();
        for (mark, name) in [(',', "comma"), (' ', "space")] {
            // A lone number on top may be a title or a count, so it proves nothing.
            let rows = &numbers[usize::from(numbers.len() > 1 && !numbers[0].contains(mark))..];
            let Some(ends) = rows.iter().map(|row| last_of_several(row, mark)).collect() else {
                continue;
            };
            // Such as 120,200,255: hundreds of millions in every row are far rarer.
            let are_triples =
                rows.iter().all(|row| row.find(mark) == Some(3) && row.matches(mark).count() > 1);
            return if are_triples
                || are_whole_numbers(ends)
                || (mark == ' ' && above.matches(' ').count() == 1)
            {
                Ok(false)
            } else if above.is_empty() || above.contains(mark) || self.lines[first].follows_gap {
                Err(Error::OneNumberOrTwo { line: crate::table::excerpt(rows[0]), mark: name })
            } else {
                Ok(true)
            };
        }
        Ok(true)
    }
}

fn mostly(lines: &[&str], test: impl Fn(&str) -> bool) -> bool {
    2 * lines.iter().filter(|line| test(line)).count() > lines.len()
}

fn is_number(cell: &str) -> bool {
    Readings::of(cell.trim().trim_matches('"')).is_number()
}

/// A line without the marks between its quotes. `is_quoted` carries over a line break in a cell.
fn without_quoted_marks(line: &str, is_quoted: &mut bool) -> String {
    let mut kept = String::new();
    for c in line.chars() {
        if c == '"' {
            // The quote of 5" opens nothing.
            *is_quoted =
                !*is_quoted && (kept.ends_with(MARKS) || kept.is_empty() || kept.ends_with('"'));
        }
        if !(*is_quoted && MARKS.contains(&c)) {
            kept.push(c);
        }
    }
    kept
}

/// Whether, between the `other` marks, each comma is in a number or is followed by a space.
fn commas_are_in_cells(line: &str, other: char) -> bool {
    let cells = || line.split(other);
    let is_sound = |cell: &str| {
        is_number(cell) || cell.bytes().all(|b| b == b',') || !cell.replace(", ", "").contains(',')
    };
    // "Item 1,5" is likelier a name and a number.
    let has_numbers = other != ' ' || cells().filter(|cell| is_number(cell)).count() > 1;
    !line.contains(',') || (has_numbers && cells().all(is_sound))
}

/// The last part of a line, if `mark` splits it into numbers as a program writes them.
fn last_of_several(line: &str, mark: char) -> Option<&str> {
    let is_bare = |part: &str| part.parse::<f64>().is_ok() && !is_zero_padded(part);
    line.rsplit_once(mark).map(|(_, last)| last).filter(|_| line.split(mark).all(is_bare))
}

/// Whether digits cannot be the ends of longer numbers. Decimals have either one length or no
/// trailing zeros, and one in ten starts with a zero, which none of these does.
fn are_whole_numbers(ends: Vec<&str>) -> bool {
    let differ_in_length = ends.iter().any(|end| end.len() != ends[0].len());
    let are_digits = ends.iter().all(|end| !end.contains('.'));
    (are_digits && differ_in_length && ends.iter().any(|end| end.ends_with('0')))
        || ends.iter().filter(|end| end.len() > 1).count() >= 60
}
