//! What sets each segment or cluster apart, in numbers and in plain words.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::vectors::{self, falling};
use crate::math::Matrix;
use crate::table::Feature;

/// The most traits that a description names.
const NAMED: usize = 3;
/// The most traits by which two groups with the same description are compared.
const COMPARED: usize = 20;
/// A trait is worth naming from this many deviations.
const NOTABLE: f64 = 0.3;
/// Below this many deviations, a trait is called slight.
const CLEAR: f64 = 0.5;

/// One segment or cluster, described.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Profile {
    /// Its number of rows.
    pub size: usize,
    /// Its strongest traits, such as "high Income, low Visits, Region mostly North".
    pub description: String,
    /// Every feature that it has values for, the strongest effect first.
    pub traits: Vec<Trait>,
}

/// How one feature differs between a segment and the training rows.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Trait {
    /// The feature's name.
    pub feature: String,
    /// The segment's mean in the file's units; for a category, the share of rows that have it.
    pub mean: f64,
    /// The same over the training rows.
    pub overall: f64,
    /// Their difference, in deviations of the feature there.
    pub effect: f64,
}

/// Sums over one feature's present cells, measured from its mean in the training rows.
#[derive(Clone, Copy, Default)]
struct Sums {
    cells: f64,
    offsets: f64,
}

/// Describes the `count` groups that `labels` put the rows of `data` in, against the rows that
/// the `features` were fitted to. Missing cells are skipped.
pub fn profiles(data: &Matrix, labels: &[u32], count: usize, features: &[Feature]) -> Vec<Profile> {
    let means: Vec<f64> = features.iter().map(Feature::scaled_mean).collect();
    let mut sums = vec![vec![Sums::default(); data.cols()]; count];
    for (row, &label) in data.iter().zip(labels) {
        for ((sums, value), mean) in sums[label as usize].iter_mut().zip(row).zip(&means) {
            let (cell, offset) = if value.is_nan() { (0.0, 0.0) } else { (1.0, value - mean) };
            sums.cells += cell;
            sums.offsets += offset;
        }
    }
    let profile = |(sums, size): (&Vec<Sums>, u32)| {
        let measured = |column: usize| {
            let (feature, Sums { cells, offsets }) = (&features[column], sums[column]);
            let offset = offsets / cells * feature.spread;
            let found = Trait {
                feature: feature.name(),
                mean: feature.mean + offset,
                overall: feature.mean,
                effect: if feature.deviation > 0.0 { offset / feature.deviation } else { 0.0 },
            };
            (feature, found)
        };
        let all: Vec<_> = (0..sums.len()).filter(|&c| sums[c].cells > 0.0).map(measured).collect();
        let strengths: Vec<f64> = all.iter().map(|(_, found)| found.effect).collect();
        let ranked: Vec<_> = falling(&strengths).into_iter().map(|at| all[at].clone()).collect();
        let description = if size == 0 { "no rows".into() } else { description(&ranked) };
        Profile {
            size: size as usize,
            description,
            traits: ranked.into_iter().map(|both| both.1).collect(),
        }
    };
    let mut profiles: Vec<Profile> =
        sums.iter().zip(vectors::sizes(labels, count)).map(profile).collect();
    let contrasts: Vec<_> = (0..count).map(|own| contrast(&profiles, own)).collect();
    for (profile, contrast) in profiles.iter_mut().zip(contrasts) {
        profile.description += contrast.as_deref().unwrap_or_default();
    }
    profiles
}

/// What most sets a profile apart from the first other one with the same description.
fn contrast(profiles: &[Profile], own: usize) -> Option<String> {
    let is_twin = |&at: &usize| at != own && profiles[at].description == profiles[own].description;
    let twin = &profiles[(0..profiles.len()).find(is_twin)?];
    let (mut widest, mut feature) = (0.0_f64, None);
    for ours in profiles[own].traits.iter().take(COMPARED) {
        let theirs = twin.traits.iter().find(|theirs| theirs.feature == ours.feature);
        let gap = theirs.map_or(0.0, |theirs| ours.effect - theirs.effect);
        if gap.abs() > widest.abs() {
            (widest, feature) = (gap, Some(&ours.feature));
        }
    }
    Some(format!("; the {} {}", if widest > 0.0 { "higher" } else { "lower" }, feature?))
}

/// The strongest traits in words, one a column. A text column is named by a category that the
/// rows have, where there is one, sooner than by one that they lack.
fn description(ranked: &[(&Feature, Trait)]) -> String {
    let notable = || ranked.iter().take_while(|(_, found)| found.effect.abs() >= NOTABLE);
    let (mut columns, mut phrases) = (vec![], vec![]);
    for strongest in notable() {
        let column = &strongest.0.column;
        if phrases.len() < NAMED && !columns.contains(&column) {
            let had =
                notable().find(|(other, found)| other.column == *column && found.effect > 0.0);
            let (feature, found) = had.unwrap_or(strongest);
            columns.push(column);
            phrases.push(phrase(feature, found));
        }
    }
    if phrases.is_empty() { "close to the average".into() } else { phrases.join(", ") }
}

fn phrase(feature: &Feature, found: &Trait) -> String {
    let column = &feature.column;
    let Some(category) = &feature.category else {
        let degree = if found.effect.abs() < CLEAR { "slightly " } else { "" };
        return format!("{degree}{} {column}", if found.effect > 0.0 { "high" } else { "low" });
    };
    let often = match (found.effect > 0.0, found.mean) {
        (true, 0.9995..) => "always",
        (true, share) if share > 0.5 => "mostly",
        (true, _) => "more often",
        (false, ..0.0005) => "never",
        (false, ..0.2) => "rarely",
        (false, _) => "less often",
    };
    format!("{column} {often} {category}")
}
