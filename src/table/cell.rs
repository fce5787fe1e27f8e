//! What a single cell is, when it is not a number.

use super::number::Readings;

/// A cell without the spaces and invisible characters around it, or the semicolons that a
/// European spreadsheet adds to the lines of a comma-separated file.
pub fn trimmed(cell: &str) -> &str {
    let bytes = cell.as_bytes();
    let is_solid = |byte: Option<&u8>| byte.is_some_and(|&b| b.is_ascii_graphic() && !is_filler(b));
    if is_solid(bytes.first()) && is_solid(bytes.last()) {
        cell
    } else if is_blank(bytes) {
        ""
    } else {
        cell.trim_end_matches(';').trim_matches(|c: char| {
            c.is_whitespace() || c.is_control() || matches!(c, '\u{200b}'..='\u{200f}' | '\u{feff}')
        })
    }
}

/// Whether a cell holds only spaces and separators, as a file saved twice with different
/// delimiters does.
pub fn is_blank(cell: &[u8]) -> bool {
    cell.iter().all(|&byte| is_filler(byte))
}

fn is_filler(byte: u8) -> bool {
    byte <= b' ' || byte == b',' || byte == b';'
}

/// Whether `word` is one of the space-separated `words`, in any ASCII letter case.
pub fn is_among(word: &str, words: &str) -> bool {
    words.as_bytes().split(|&b| b == b' ').any(|known| known.eq_ignore_ascii_case(word.as_bytes()))
}

/// Whether a cell stands for "no value" in a column of any kind.
pub fn is_missing_text(cell: &str) -> bool {
    // A spreadsheet's errors are translated, but keep their capitals and their last mark.
    let is_error = |rest: &str| {
        let is_shouted =
            rest.ends_with(['!', '?']) && rest.len() > 3 && !rest.contains(char::is_lowercase);
        is_shouted || is_among(rest, "N/A NV N/D N/B")
    };
    matches!(
        cell,
        "" | "NA" | "N/A" | "n/a" | "<NA>" | "NaN" | "nan" | "NULL" | "null" | "?" | "\\N"
    ) || cell.strip_prefix('#').is_some_and(is_error)
}

/// Whether a cell stands for "no value" among numbers. Among words, "None" or "-" may be meant.
pub fn is_missing_number(cell: &str) -> bool {
    const MARKERS: &str = "na n/a n.a. n.a nan -nan nat null (null) none nil missing unknown \
                           (blank) nd n/d n.d. k.a. - -- --- – — − . .. ... … * :";
    is_missing_text(cell) || (cell.len() <= 7 && is_among(cell, MARKERS))
}

/// Whether a cell is text that says something: no number, date or missing marker.
pub fn is_word(cell: &str) -> bool {
    !(Readings::of(cell).is_number() || is_missing_number(cell) || is_date(cell))
}

/// Whether a cell has the form of a date or a time of day.
///
/// Dates are never trained on, so the order of day and month does not matter.
pub fn is_date(cell: &str) -> bool {
    const MONTHS: &str = "jan feb mar apr may jun jul aug sep sept oct nov dec january february \
                          march april june july august september october november december \
                          mär mrz mai okt dez janv févr mars avr juin juil août déc";
    const EXTRAS: &str = "t z am pm utc gmt st nd rd th q w mon tue wed thu fri sat sun monday \
                          tuesday wednesday thursday friday saturday sunday";
    if cell.len() > 48 || !cell.starts_with(|c: char| c.is_ascii_alphanumeric()) {
        return false;
    }
    let mut has_month = false;
    for word in cell.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()) {
        if is_among(word, MONTHS) {
            has_month = true;
        } else if !is_among(word, EXTRAS) && !["年", "月", "日"].contains(&word) {
            return false;
        }
    }
    let groups = cell.split(|c: char| !c.is_ascii_digit()).filter(|group| !group.is_empty());
    let lengths: Vec<usize> = groups.map(str::len).collect();
    let marks = |mark: char| cell.matches(mark).count();
    match lengths[..] {
        [1 | 2 | 4, ..] if has_month => true,
        [1..=3, 2, ..] if marks(':') > 0 => true,
        [4, 1 | 2, 1 | 2, ..] | [1 | 2, 1 | 2, 2 | 4, ..] => {
            ['-', '/', '.'].into_iter().any(|mark| marks(mark) >= 2) || marks('年') == 1
        }
        [4, 1 | 2] | [1 | 2, 4] => marks('-') + marks('/') + marks('Q') > 0,
        _ => false,
    }
}

/// Text for comparing in any letter case. Greek's final sigma counts as any other, so that the
/// result for a part of a word is a part of the word's.
#[inline(never)]
pub fn folded(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    let lower = cfg_select! {
        // The host's own table spares the page a download.
        target_arch = "wasm32" => String::from(js_sys::JsString::from(text).to_lower_case()),
        _ => text.to_lowercase(),
    };
    lower.chars().map(|c| if c == 'ς' { 'σ' } else { c }).collect()
}
