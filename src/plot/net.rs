//! A map's net over the data.

use plotters::style::Color;

use super::legend::{self, Entry, Symbol};
use super::pen::{Pen, Point, Rect};
use super::space::{Space, class_colour, sample_note};
use super::{Drawn, Figure, NotShown};
use crate::run::words::{counted, short};
use crate::run::{MapSnapshot, Scene, Snapshot};
use crate::som::Relaxation;

pub(super) fn net(
    pen: &Pen,
    mut rect: Rect,
    scene: &Scene,
    epoch: &MapSnapshot,
    figure: &Figure,
) -> Drawn {
    if figure.pad.is_none() {
        legend::key(pen, &mut rect, &entries(pen, scene, epoch));
    }
    let space = Space::new(pen, rect, scene, figure);
    let places = weave(pen, &space, scene, epoch);
    if let Some(row) = figure.row.filter(|&row| row < scene.points.len()) {
        let from = space.place_row(row);
        for &to in figure.units.iter().filter_map(|&unit| places.get(unit)) {
            pen.line(&[from, to], 2.5, pen.theme.accent);
            pen.dot(to, 4.5 * pen.weight, pen.theme.accent);
        }
        pen.dot(from, 5.0 * pen.weight, pen.theme.alert);
        pen.ring(from, 16.0 * pen.weight, 1.5, pen.theme.alert);
    }
    let unused = epoch.hits.iter().filter(|&&hits| hits == 0).count();
    let description = format!(
        "The net of {} over {}: {}, of which {unused} win no row.",
        epoch.title(),
        counted(scene.total, "row"),
        counted(places.len(), "unit")
    );
    space.framed(
        Drawn::new(format!("{}: the net over the data", epoch.title()), description)
            .marked(&places, 6.0),
    )
}

/// The first panel's net, with an arrow from each prototype to its place in the second.
pub(super) fn moves(
    pen: &Pen,
    mut rect: Rect,
    scene: &Scene,
    panels: &[Option<Snapshot>],
    figure: &Figure,
) -> Result<Drawn, NotShown> {
    let [Some(Snapshot::Map(before)), Some(Snapshot::Map(after))] = panels else {
        return Err(NotShown("it needs two epochs of a map"));
    };
    legend::key(
        pen,
        &mut rect,
        &[(Symbol::Line(2.0, pen.theme.accent), "a prototype's move".into())],
    );
    let space = Space::new(pen, rect, scene, figure);
    let places = weave(pen, &space, scene, before);
    pen.fill(space.axes.rect, pen.theme.paper.mix(0.5));
    for (&from, prototype) in places.iter().zip(after.map.prototypes.iter()) {
        let to = space.place(prototype);
        pen.line(&[from, to], 1.6, pen.theme.accent);
        pen.dot(to, 2.4 * pen.weight, pen.theme.accent);
    }
    Ok(Drawn::new("The prototypes move", "Each prototype's move in this epoch.")
        .marked(&places, 6.0))
}

/// Draws rows, links and units, and returns the units' places.
fn weave(pen: &Pen, space: &Space, scene: &Scene, epoch: &MapSnapshot) -> Vec<Point> {
    space.points(pen, |row| class_colour(pen, scene, row).mix(0.55));
    let places: Vec<Point> =
        epoch.map.prototypes.iter().map(|prototype| space.place(prototype)).collect();
    // A large map's lines and dots thin out, or they would hide the rows.
    let fineness = (space.axes.rect.width() / (places.len() as f64).sqrt() / 30.0).clamp(0.35, 1.0);
    for (&[a, b], &v) in epoch.map.lattice.links().iter().zip(&epoch.link_lengths) {
        let (width, colour) = pen.theme.of_link(v);
        pen.line(&[places[a as usize], places[b as usize]], width * fineness * 0.8, colour);
    }
    let radius = 1.9 * fineness * pen.weight;
    for (&place, &hits) in places.iter().zip(&epoch.hits) {
        if hits > 0 {
            pen.dot(place, radius, pen.theme.ink);
        } else {
            pen.dot(place, 1.6 * radius, pen.theme.paper);
            pen.ring(place, 1.6 * radius, 1.4 * fineness, pen.theme.alert);
        }
    }
    places
}

fn entries(pen: &Pen, scene: &Scene, epoch: &MapSnapshot) -> Vec<Entry> {
    let link = |v: f64, text: String| {
        let (width, colour) = pen.theme.of_link(v);
        (Symbol::Line(width, colour), text)
    };
    let mut entries = match epoch.relaxation {
        Relaxation::DataDriven { .. } => vec![link(1.0, "v = 1".into()), link(2.0, "v = 2".into())],
        Relaxation::Uniform { alpha, .. } => {
            vec![link(alpha, format!("all links: v = {}", short(alpha)))]
        }
    };
    entries.push((Symbol::Ring(pen.theme.alert), "unused".into()));
    entries.extend(sample_note(scene));
    entries.extend(scene.classes.iter().flat_map(legend::classes));
    entries
}
