//! Column names: making them unique, finding them, and what their words hint at.

use std::collections::BTreeMap;

use super::cell::{folded, is_among};
use super::error::{excerpt, listed};
use super::{Error, Result};

/// Hands out names that differ from each other: x, x 2, x 3.
#[derive(Default)]
pub struct Unique(BTreeMap<String, u32>);

impl Unique {
    pub fn name(&mut self, wanted: &str) -> String {
        let mut name = wanted.to_owned();
        while self.0.contains_key(&name) {
            let uses = self.0.entry(wanted.to_owned()).or_insert(1);
            *uses += 1;
            name = format!("{wanted} {uses}");
        }
        self.0.insert(name.clone(), 1);
        name
    }
}

/// Finds columns by name: exactly, or else whatever the letter case, spaces and underscores.
pub struct Finder<'a> {
    names: Vec<&'a str>,
    loose: Vec<String>,
}

impl<'a> Finder<'a> {
    pub fn new(names: Vec<&'a str>) -> Self {
        Self { loose: names.iter().map(|name| loose(name)).collect(), names }
    }

    pub fn position(&self, name: &str) -> Option<usize> {
        self.names.iter().position(|&known| known == name).or_else(|| {
            let wanted = loose(name);
            let mut matches = (0..self.names.len()).filter(|&index| self.loose[index] == wanted);
            matches.next().filter(|_| matches.next().is_none())
        })
    }

    /// The position of a column that the user named.
    pub fn require(&self, name: &str) -> Result<usize> {
        self.position(name)
            .ok_or_else(|| Error::UnknownColumn { name: excerpt(name), known: self.known() })
    }

    pub fn known(&self) -> String {
        listed(&self.names)
    }
}

fn loose(name: &str) -> String {
    folded(name).chars().filter(|&c| !c.is_whitespace() && c != '_').collect()
}

/// A name's words in lower case: "CustomerID" and "customer_id" are both "customer", "id".
pub struct Words(Vec<String>);

impl Words {
    pub fn of(name: &str) -> Self {
        let mut spaced = String::new();
        let mut previous = ' ';
        for c in name.chars() {
            if c == '#' || (c.is_uppercase() && previous.is_lowercase()) {
                spaced.push(' ');
            }
            spaced.push(if c.is_alphanumeric() || c == '#' { c } else { ' ' });
            previous = c;
        }
        Self(folded(&spaced).split_whitespace().map(str::to_owned).collect())
    }

    /// Whether any word is among the space-separated `words`.
    pub fn has(&self, words: &str) -> bool {
        self.0.iter().any(|word| is_among(word, words))
    }

    /// Whether every word is among `words`, as holds for an empty name.
    pub fn has_only(&self, words: &str) -> bool {
        self.0.iter().all(|word| is_among(word, words))
    }

    pub fn starts_with(&self, words: &str) -> bool {
        self.0.first().is_some_and(|word| is_among(word, words))
    }

    pub fn ends_with(&self, words: &str) -> bool {
        self.0.last().is_some_and(|word| is_among(word, words))
    }

    /// Whether the name ends in one of `heads` and one of `tails`, with or without a break.
    pub fn ends_with_pair(&self, heads: &str, tails: &str) -> bool {
        match &self.0[..] {
            [.., head, tail] if is_among(head, heads) && is_among(tail, tails) => true,
            [.., last] => tails
                .split(' ')
                .any(|tail| last.strip_suffix(tail).is_some_and(|head| is_among(head, heads))),
            [] => false,
        }
    }
}
