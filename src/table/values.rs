//! The different values of a column that has few of them.

use std::collections::BTreeMap;

use super::Decimal;
use super::cell::folded;
use super::number::Readings;

/// The most values that a label or a one-hot column may have.
pub const MOST: usize = 256;

/// A column's values: numbers in rising order, then words alphabetically.
#[derive(Debug, Default)]
pub struct Values {
    /// Each value as first spelled.
    pub names: Vec<String>,
    pub counts: Vec<u32>,
    /// Every spelling's index into `names`.
    spellings: BTreeMap<String, u32>,
}

impl Values {
    /// Counts cells; `None` if they have too many different values.
    pub fn count(cells: &mut dyn Iterator<Item = &str>) -> Option<Self> {
        let mut found = Self::default();
        let mut keys: BTreeMap<String, u32> = BTreeMap::new();
        for cell in cells {
            let index = found.index_of(cell).unwrap_or_else(|| {
                let next = keys.len() as u32;
                let index = *keys.entry(key(cell)).or_insert(next);
                if index == next {
                    found.names.push(cell.to_owned());
                    found.counts.push(0);
                }
                found.spellings.insert(cell.to_owned(), index);
                index
            });
            found.counts[index as usize] += 1;
            if found.names.len() > MOST || found.spellings.len() > 8 * MOST {
                return None;
            }
        }
        let mut ranks = vec![0; keys.len()];
        let (mut names, mut counts) = (vec![], vec![]);
        for (rank, &index) in keys.values().enumerate() {
            ranks[index as usize] = rank as u32;
            names.push(std::mem::take(&mut found.names[index as usize]));
            counts.push(found.counts[index as usize]);
        }
        found.spellings.values_mut().for_each(|index| *index = ranks[*index as usize]);
        Some(Self { names, counts, spellings: found.spellings })
    }

    /// The index of a cell's value; `None` for a missing cell.
    pub fn index_of(&self, cell: &str) -> Option<u32> {
        self.spellings.get(cell).copied()
    }
}

/// Whether cells with these `readings` surely have too many values to count. It is much quicker
/// than [`Values::count`] at finding so, as numbers with different hashes differ.
pub fn are_too_many(readings: &mut dyn Iterator<Item = Readings>) -> bool {
    let (mut seen, mut different) = ([false; 1 << 12], 0);
    for number in readings.take(4 * MOST).filter_map(as_number) {
        let hash = number.to_bits().wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 52;
        different += usize::from(!std::mem::replace(&mut seen[hash as usize], true));
    }
    different > MOST
}

/// The number that a cell counts as, if its digits are few enough for it to stand for them.
fn as_number(readings: Readings) -> Option<f64> {
    Some(readings.under(Decimal::Point)).filter(|number| number.abs() < 1e15)
}

/// What the spellings of one value share, made so that keys sort as the values should.
///
/// 1 and 1.0 are one value, and so are "Male" and "male". Short codes such as "Aa" and "AA"
/// keep their case.
pub fn key(cell: &str) -> String {
    if let Some(number) = as_number(Readings::of(cell)) {
        let bits = number.to_bits();
        format!("0{:016x}", if number < 0.0 { !bits } else { bits | 1 << 63 })
    } else {
        let lower = folded(cell);
        let keeps_case = cell.chars().count() <= 3 && lower != "yes" && lower != "no";
        format!("1{lower} {}", if keeps_case { cell } else { "" })
    }
}
