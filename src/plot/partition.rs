//! Clusters in the data's space, and what one node of a network responds to.

use plotters::style::{Color, RGBAColor};

use super::colour::{self, ColourScale};
use super::legend::{self, Symbol};
use super::pen::{Pen, Rect};
use super::space::{Space, sample_note};
use super::{Drawn, Figure, NotShown};
use crate::kmeans;
use crate::math::Matrix;
use crate::run::words::counted;
use crate::run::{ClusterSnapshot, Scene, Snapshot};

/// Samples along each side of the plane, for decision regions and for a node's response.
const REGION_SIDE: usize = 144;
const RESPONSE_SIDE: usize = 72;
const RESPONSE_LEVELS: f64 = 24.0;

/// Each cluster's colour. A network's cluster takes that of the k-means cluster that it
/// overlaps most, so that the two pictures can be compared.
pub fn cluster_colours(scene: &Scene, snapshot: &Snapshot) -> Vec<RGBAColor> {
    match snapshot {
        Snapshot::Map(map) => (0..map.names.len()).map(colour::of_cluster).collect(),
        Snapshot::Clusters(clusters) => matched_colours(&scene.complete(), clusters),
    }
}

fn matched_colours(rows: &Matrix, snapshot: &ClusterSnapshot) -> Vec<RGBAColor> {
    let k = snapshot.names.len();
    let Some(champion) = &snapshot.champion else {
        return (0..k).map(colour::of_cluster).collect();
    };
    let mut overlaps = vec![Some(0_u32); k * k];
    for (&ours, theirs) in champion.label(rows).iter().zip(kmeans::label(&snapshot.centroids, rows))
    {
        overlaps[ours as usize * k + theirs as usize].iter_mut().for_each(|overlap| *overlap += 1);
    }
    let mut colours = vec![colour::of_cluster(0); k];
    for _ in 0..k {
        let pair = (0..k * k).max_by_key(|&pair| overlaps[pair]).unwrap_or(0);
        colours[pair / k] = colour::of_cluster(pair % k);
        for other in 0..k {
            (overlaps[pair / k * k + other], overlaps[other * k + pair % k]) = (None, None);
        }
    }
    colours
}

pub(super) fn partition(
    pen: &Pen,
    mut rect: Rect,
    scene: &Scene,
    snapshot: &ClusterSnapshot,
    figure: &Figure,
) -> Drawn {
    let rows = scene.complete();
    let champion = snapshot.champion.as_ref().filter(|_| figure.kind == super::Kind::Partition);
    let label = |rows: &Matrix| {
        champion
            .map_or_else(|| kmeans::label(&snapshot.centroids, rows), |network| network.label(rows))
    };
    // Default names are shortened after the first, so that the key fits on one line.
    let shorter = |(index, name): (usize, &String)| {
        name.strip_prefix("Cluster ").filter(|_| index > 0).unwrap_or(name).to_owned()
    };
    let names: Vec<String> = snapshot.names.iter().enumerate().map(shorter).collect();
    let named = |colour: &dyn Fn(usize) -> RGBAColor| legend::dots(&names, colour);
    let (title, colours, mut entries) = if champion.is_some() {
        let colours = matched_colours(&rows, snapshot);
        let entries = named(&|cluster| colours[cluster]);
        ("NEAT-CLU", colours, entries)
    } else {
        let colours = (0..snapshot.centroids.rows()).map(colour::of_cluster).collect();
        let mut entries = vec![(Symbol::Cross(pen.theme.ink), "centroid".into())];
        entries.extend(
            snapshot.champion.is_none().then(|| named(&colour::of_cluster)).into_iter().flatten(),
        );
        ("k-means", colours, entries)
    };
    entries.splice(0..0, sample_note(scene));
    if figure.pad.is_none() {
        legend::key(pen, &mut rect, &entries);
    }
    let space = Space::new(pen, rect, scene, figure);
    if let Some(plane) = plane(scene, &space, REGION_SIDE) {
        paint(pen, &space, REGION_SIDE, &label(&plane), |cluster| {
            colours[cluster as usize].mix(0.17)
        });
    }
    let labels = label(&rows);
    space.points(pen, |row| colours[labels[row] as usize].mix(0.9));
    for centroid in snapshot.centroids.iter().filter(|_| champion.is_none()) {
        legend::draw_symbol(pen, Symbol::Cross(pen.theme.ink), space.place(centroid));
    }
    let used = (0..colours.len() as u32).filter(|cluster| labels.contains(cluster)).count();
    space.framed(Drawn::new(
        title,
        format!("{} in {} by {title}.", counted(scene.total, "row"), counted(used, "cluster")),
    ))
}

pub(super) fn response(
    pen: &Pen,
    mut rect: Rect,
    scene: &Scene,
    snapshot: &ClusterSnapshot,
    figure: &Figure,
) -> Result<Drawn, NotShown> {
    let champion = snapshot.champion.as_ref().ok_or(NotShown("it needs the neat method"))?;
    let name = super::network::node_names(scene, snapshot)
        .into_iter()
        .nth(figure.node)
        .ok_or(NotShown("there is no such node"))?;
    let respond = |rows: &Matrix| -> Vec<f64> {
        champion.responses(rows, figure.node).into_iter().map(f64::from).collect()
    };
    let values = respond(&scene.complete());
    let scale = ColourScale::over(&values);
    rect.right -= legend::bar_width(pen, &scale);
    let space = Space::new(pen, rect, scene, figure);
    if let Some(plane) = plane(scene, &space, RESPONSE_SIDE) {
        let levels: Vec<u32> = respond(&plane)
            .iter()
            .map(|&value| (scale.position(value) * RESPONSE_LEVELS).round() as u32)
            .collect();
        paint(pen, &space, RESPONSE_SIDE, &levels, |level| {
            colour::on(colorous::VIRIDIS, f64::from(level) / RESPONSE_LEVELS).mix(0.4)
        });
    }
    space.points(pen, |row| colour::on(colorous::VIRIDIS, scale.position(values[row])));
    legend::colour_bar(pen, space.axes.rect, &scale, colorous::VIRIDIS);
    Ok(Drawn::new(
        format!("Response of {name}"),
        format!("The rows, coloured by the value of {name}."),
    ))
}

/// Scaled points that cover the axes row by row from the top, if the data has two columns.
fn plane(scene: &Scene, space: &Space, side: usize) -> Option<Matrix> {
    let [x, y] = &scene.features[..] else { return None };
    let along =
        |[low, high]: [f64; 2], cell: usize| low + (high - low) * (cell as f64 + 0.5) / side as f64;
    let point = |cell: usize| {
        let (across, up) =
            (along(space.axes.x, cell % side), along(space.axes.y, side - 1 - cell / side));
        [(across - x.centre) / x.spread, (up - y.centre) / y.spread]
    };
    Some(Matrix::new(2, (0..side * side).flat_map(point).collect()))
}

/// Fills the plane with one rectangle for each run of equal values.
fn paint(pen: &Pen, space: &Space, side: usize, values: &[u32], colour: impl Fn(u32) -> RGBAColor) {
    let rect = space.axes.rect;
    let x = |cell: usize| rect.left + rect.width() * cell as f64 / side as f64;
    let y = |cell: usize| rect.top + rect.height() * cell as f64 / side as f64;
    for (line, values) in values.chunks(side).enumerate() {
        let mut start = 0;
        for run in values.chunk_by(|a, b| a == b) {
            pen.fill(
                Rect {
                    left: x(start),
                    right: x(start + run.len()),
                    top: y(line),
                    bottom: y(line + 1),
                },
                colour(run[0]),
            );
            start += run.len();
        }
    }
}
