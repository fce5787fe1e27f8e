//! Results in plain words, the same in the page and on the command line.

use super::report::{EvolutionReport, MapReport};
use super::{CountOr, Report};
pub use crate::limits::counted;
use crate::limits::grouped;
use crate::neat_clu::Mode;
use crate::som::{GridDistance, Relaxation};

/// Why a row has no cluster.
pub const NO_VALUE: &str = "no value in any feature";

/// Fewer held-out rows have hardly any variance to explain.
const FEWEST_SCORED: usize = 5;

/// A number to three significant digits, or to its units where it has more.
pub fn short(value: f64) -> String {
    let size = value.abs();
    if size == 0.0 || !size.is_finite() {
        return format!("{size}");
    }
    if !(1e-4..1e12).contains(&size) {
        return format!("{value:.2e}");
    }
    if size >= 1e4 {
        return format!("{}{}", if value < 0.0 { "-" } else { "" }, grouped(size.round() as u64));
    }
    let decimals = (2.0 - libm::log10(size).floor()).max(0.0) as usize;
    let text = format!("{value:.decimals$}");
    if decimals == 0 { text } else { text.trim_end_matches('0').trim_end_matches('.').into() }
}

/// A number to two decimals, without a minus before zero.
pub fn hundredths(value: f64) -> String {
    format!("{:.2}", if value.abs() < 0.005 { 0.0 } else { value })
}

/// A share as a percentage, with a decimal near the ends, where it matters.
pub fn percent(share: f64) -> String {
    let near_an_end = (share > 0.0 && share < 0.1) || (share > 0.99 && share < 1.0);
    format!("{:.*}%", usize::from(near_an_end), 100.0 * share)
}

/// Default names. Letters cannot be mistaken for cluster numbers, which start at 0.
pub(super) fn letters(noun: &str, count: usize) -> Vec<String> {
    let letter = |index: usize| char::from(b'A' + (index % 26) as u8);
    let name = |index| match index / 26 {
        0 => format!("{noun} {}", letter(index)),
        lap => format!("{noun} {}{}", letter(lap - 1), letter(index)),
    };
    (0..count).map(name).collect()
}

/// A kind of map as the paper names it.
pub fn title(relaxation: Relaxation) -> String {
    match relaxation {
        Relaxation::DataDriven { sigma } => format!("DDR-SOM(σ = {})", short(sigma)),
        Relaxation::Uniform { alpha: 1.0, distance: GridDistance::Hops } => "SOM".into(),
        Relaxation::Uniform { alpha: 1.0, .. } => "Toolbox SOM".into(),
        Relaxation::Uniform { alpha, .. } => format!("SOM(α = {})", short(alpha)),
    }
}

pub(super) fn remarks(report: &Report) -> Vec<String> {
    let mut remarks = Vec::new();
    if let Some(map) = &report.map {
        remarks.extend(about_map(map));
        remarks.extend(about_segments(report, map));
    }
    if let Some(evolution) = &report.evolution {
        remarks.extend(about_evolution(report, evolution));
    }
    if let Some(held) = report.held_out.as_ref().filter(|held| held.rows < FEWEST_SCORED) {
        remarks.push(too_few(held.rows));
    } else if let Some(held) = &report.held_out {
        let beside = held
            .kmeans
            .as_ref()
            .map(|k| format!(", against {} for k-means", short(k.scores.calinski_harabasz)));
        let (rows, ch) =
            (counted(held.rows, "held-out row"), short(held.model.scores.calinski_harabasz));
        remarks.push(format!("On {rows}, CH is {ch}{}.", beside.unwrap_or_default()));
    }
    if let (Some(ari), Some(cross)) = (report.ari, &report.cross_table) {
        remarks.push(format!(
            "Agreement with '{}' is {} (adjusted Rand index: 1 is a perfect match, 0 is chance).",
            cross.column,
            hundredths(ari)
        ));
    }
    let unassigned =
        report.rows - report.groups.iter().map(|group| group.profile.size).sum::<usize>();
    if unassigned > 0 {
        remarks.push(format!("Unassigned, with {NO_VALUE}: {}.", counted(unassigned, "row")));
    }
    remarks
}

fn too_few(held_out: usize) -> String {
    format!("With {}, there are too few to score.", counted(held_out, "held-out row"))
}

fn about_map(map: &MapReport) -> Vec<String> {
    let (quality, units) = (&map.quality, map.rows * map.cols);
    let order = match quality.te {
        ..0.05 => "Similar rows sit side by side",
        ..0.15 => "The map has a few folds",
        _ => "The map is folded or torn, so similar rows may sit far apart",
    };
    let distances = format!(
        "A row's mean distance to its unit is {}, and its mean squared distance (Qe) is {}, both after scaling.",
        short(quality.mean_distance),
        short(quality.qe)
    );
    if map.epochs.is_none() {
        // A saved map cannot be judged by the new rows, which may be few or all alike.
        return vec![distances];
    }
    let mut remarks = vec![
        format!(
            "The map keeps {} of the data's variance. {distances}",
            percent(quality.explained_variance)
        ),
        format!(
            "{order}: for {} of rows the two best units are not neighbours (Te).",
            percent(quality.te)
        ),
        format!(
            "Units that win no row (Ne): {} of {}.",
            (quality.ne * units as f64).round(),
            grouped(units as u64)
        ),
    ];
    remarks.extend(map.held_out.as_ref().map(|held| {
        if held.rows < FEWEST_SCORED {
            return too_few(held.rows);
        }
        format!(
            "A second map, tested on {} that it never saw, has Te {} and Qe {}, and keeps {} of their variance.",
            counted(held.rows, "row"),
            percent(held.quality.te),
            short(held.quality.qe),
            percent(held.quality.explained_variance)
        )
    }));
    remarks
}

fn about_segments(report: &Report, map: &MapReport) -> Option<String> {
    let segments = counted(report.groups.len(), "segment");
    Some(match (map.natural_gaps?, report.spec.segments, report.groups.len()) {
        (false, _, 1) => "The data has no natural gaps, and is one segment.".into(),
        (false, ..) => format!(
            "The data has no natural gaps: its {segments} are a useful division, with no empty space between them."
        ),
        (true, Some(CountOr::Count(_)), _) => {
            format!("The units are grouped into {segments} by Ward's method.")
        }
        (true, ..) => format!("The data has natural gaps, and falls into {segments}."),
    })
}

fn about_evolution(report: &Report, evolution: &EvolutionReport) -> Vec<String> {
    let (found, asked) = (report.scores.clusters, report.groups.len());
    let (ours, theirs) =
        (report.scores.calinski_harabasz, evolution.kmeans.scores.calinski_harabasz);
    let mut remarks = vec![if found < asked || theirs == 0.0 {
        format!(
            "The network uses {found} of the {} asked for, so its CH cannot be compared with that of k-means.",
            counted(asked, "cluster")
        )
    } else {
        format!(
            "The network's CH is {}, which is {:.3} of the {} of k-means.",
            short(ours),
            ours / theirs,
            short(theirs)
        )
    }];
    if report.spec.mode == Some(Mode::Shapes) {
        remarks.push(
            "CH favours round clusters, so k-means can score higher where it cuts a shape in two."
                .into(),
        );
    }
    if report.spec.refine == Some(true) {
        remarks.push(
            "Refinement was on: k-means helped, by teaching two genomes in each generation.".into(),
        );
    }
    remarks.extend(evolution.sampled_rows.map(|rows| {
        format!(
            "Evolution ran on a seeded sample of {}; the network then labelled all rows.",
            counted(rows, "row")
        )
    }));
    remarks
}
