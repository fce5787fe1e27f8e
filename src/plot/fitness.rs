//! Evolution by generation: fitness, its terms, and species.

use plotters::style::Color;

use super::axes::{Axes, Span, span};
use super::colour::{self, Colour};
use super::legend::{self, Symbol};
use super::pen::{Align, Pen, Point, Rect};
use super::{Drawn, NotShown};
use crate::neat_clu::{Fitness, GenerationRecord};
use crate::run::ClusterSnapshot;
use crate::run::words::short;

/// Each fitness needs its own scale, and more than this many do not fit side by side.
const MOST_ERAS: usize = 3;

fn history(snapshot: &ClusterSnapshot) -> Result<&[GenerationRecord], NotShown> {
    match &snapshot.history[..] {
        [] => Err(NotShown("it needs an evolution that was watched")),
        records => Ok(records),
    }
}

fn name(fitness: Fitness) -> &'static str {
    match fitness {
        Fitness::CalinskiHarabasz => "CH",
        Fitness::Variance => "explained variance",
        Fitness::SDbw => "S_Dbw",
        Fitness::Silhouette => "silhouette",
    }
}

fn line(records: &[GenerationRecord], value: impl Fn(&GenerationRecord) -> f64) -> Vec<Point> {
    records.iter().map(|record| [record.generation.into(), value(record)]).collect()
}

fn generations(records: &[GenerationRecord], last: u32) -> Span {
    [records[0].generation.into(), last.max(records[0].generation + 1).into()]
}

fn strip(pen: &Pen, rect: Rect, x: Span, y: Span, lines: &[(&[Point], Colour)]) {
    let axes = Axes::within(pen, rect, x, y, ["", ""]);
    axes.rule_y(pen);
    axes.rule_x(pen, false);
    lines.iter().for_each(|&(points, colour)| axes.curve(pen, points, 1.8, colour));
}

pub(super) fn fitness(
    pen: &Pen,
    mut rect: Rect,
    snapshot: &ClusterSnapshot,
) -> Result<Drawn, NotShown> {
    let records = history(snapshot)?;
    let (best_colour, mean_colour) = (pen.theme.accent, colour::of_class(1));
    let key = [
        (Symbol::Line(2.0, best_colour), "best".into()),
        (Symbol::Line(2.0, mean_colour), "mean".into()),
        (Symbol::Note, "by generation".into()),
    ];
    legend::key(pen, &mut rect, &key);
    let eras: Vec<&[GenerationRecord]> = records.chunk_by(|a, b| a.fitness == b.fitness).collect();
    let (shown, width) = (eras.len().min(MOST_ERAS), rect.width());
    let mut description = "Best and mean fitness by generation.".to_owned();
    for (index, era) in eras.iter().enumerate().skip(eras.len() - shown) {
        let mut area = rect.take_left(width / shown as f64);
        let (first, last) = (&era[0], &era[era.len() - 1]);
        let heading = area.take_top(pen.em(1.5));
        let caption = match index {
            0 => name(first.fitness).to_owned(),
            _ => format!("from {}: {}", first.generation, name(first.fitness)),
        };
        if index > 0 {
            pen.line(
                &[[area.left + 1.0, heading.top], [area.left + 1.0, area.bottom]],
                1.5,
                pen.theme.alert,
            );
        }
        let caption = pen.fit(&caption, heading.width() - 6.0);
        pen.text(&caption, [heading.left + 6.0, heading.centre()[1]], Align::Left, pen.theme.ink);
        let x = generations(
            era,
            eras.get(index + 1).map_or(snapshot.generations, |next| next[0].generation),
        );
        let (best, mean) = (line(era, |record| record.best), line(era, |record| record.mean));
        // The penalty for a lost cluster can be a billion, which would flatten all else.
        let most = era.iter().map(|record| record.clusters).max();
        let whole = era.iter().filter(|record| Some(record.clusters) == most);
        let (best_span, mean_span) =
            (span(whole.map(|record| record.best), 0.08), span(mean.iter().map(|p| p[1]), 0.08));
        if best_span[0] - mean_span[0] > 5.0 * best_span[1].abs() {
            strip(pen, area.take_top(area.height() * 0.6), x, best_span, &[(&best, best_colour)]);
            strip(pen, area, x, mean_span, &[(&mean, mean_colour)]);
        } else {
            let both = span(best_span.into_iter().chain(mean_span), 0.0);
            strip(pen, area, x, both, &[(&mean, mean_colour), (&best, best_colour)]);
        }
        description += &format!(
            " By {}, the best went from {} to {}.",
            name(first.fitness),
            short(first.best),
            short(last.best)
        );
    }
    Ok(Drawn::new("Fitness", description))
}

pub(super) fn terms(
    pen: &Pen,
    mut rect: Rect,
    snapshot: &ClusterSnapshot,
) -> Result<Drawn, NotShown> {
    let records = history(snapshot)?;
    let era = records.chunk_by(|a, b| a.fitness == b.fitness).next_back().unwrap_or(records);
    let last = &era[era.len() - 1];
    let names = [name(last.fitness), "penalty for missing clusters", "penalty for unequal sizes"];
    let is_used = |term: usize| term == 0 || era.iter().any(|record| record.terms[term] != 0.0);
    let heading = pen.em(1.5);
    let height =
        (rect.height() - 3.0 * heading) / (0..3).filter(|&term| is_used(term)).count() as f64;
    let mut description = String::new();
    for (term, name) in names.iter().enumerate() {
        let text = format!("{name}: {}", short(last.terms[term]));
        pen.text(
            &text,
            [rect.left + 6.0, rect.take_top(heading).centre()[1]],
            Align::Left,
            pen.theme.ink,
        );
        description += &format!("{text}. ");
        if is_used(term) {
            let points = line(era, |record| record.terms[term]);
            let colour = if term == 0 { pen.theme.accent } else { pen.theme.alert };
            let y = span(points.iter().map(|point| point[1]), 0.08);
            strip(
                pen,
                rect.take_top(height),
                generations(era, snapshot.generations),
                y,
                &[(&points, colour)],
            );
        }
    }
    Ok(Drawn::new("The best fitness, term by term", description))
}

pub(super) fn species(
    pen: &Pen,
    rect: Rect,
    snapshot: &ClusterSnapshot,
) -> Result<Drawn, NotShown> {
    let records = history(snapshot)?;
    let population: u32 = records[0].species.iter().map(|&(_, size)| size).sum();
    let x = [0.0, f64::from(snapshot.generations) + 1.0];
    let axes =
        Axes::within(pen, rect, x, [0.0, population.max(1).into()], ["generation", "genomes"]);
    axes.rule_y(pen);
    axes.rule_x(pen, false);
    // Each species is one band, as wide as its life, on top of the older ones.
    let mut bands: Vec<(u32, [Vec<Point>; 2])> = Vec::new();
    for (index, record) in records.iter().enumerate() {
        let ends = [
            record.generation,
            records.get(index + 1).map_or(record.generation + 1, |next| next.generation),
        ];
        let mut below = 0;
        for &(id, size) in &record.species {
            let band = bands.iter().rposition(|band| band.0 == id).unwrap_or_else(|| {
                bands.push((id, Default::default()));
                bands.len() - 1
            });
            for (edge, level) in bands[band].1.iter_mut().zip([below, below + size]) {
                edge.extend(ends.map(|generation| axes.at([generation.into(), level.into()])));
            }
            below += size;
        }
    }
    for (id, [lower, upper]) in &bands {
        let outline: Vec<Point> = lower.iter().chain(upper.iter().rev()).copied().collect();
        pen.polygon(&outline, colour::of_cluster(*id as usize % 10).mix(0.85));
    }
    let alive = records[records.len() - 1].species.len();
    Ok(Drawn::new(
        "Species: one band each",
        format!("The size of each species by generation: {} so far, {alive} alive.", bands.len()),
    ))
}
