//! Figures with one cell for each unit of a map.

use colorous::Gradient;
use plotters::style::Color;

use super::axes::span;
use super::colour::{self, ColourScale};
use super::grid::Grid;
use super::legend::{self, Symbol};
use super::pen::{Pen, Rect};
use super::{Drawn, NotShown};
use crate::math;
use crate::run::words::{counted, short};
use crate::run::{MapSnapshot, Scene};

/// More petals than this cannot be told apart.
const MOST_PETALS: usize = 10;

/// Colours each unit by its value, beside a colour bar.
fn heat(
    pen: &Pen,
    mut rect: Rect,
    epoch: &MapSnapshot,
    values: &[f64],
    scale: &ColourScale,
    gradient: Gradient,
) -> Grid {
    rect.right -= legend::bar_width(pen, scale);
    let grid = Grid::new(&epoch.map.lattice, rect);
    grid.cells(pen, |unit| colour::on(gradient, scale.position(values[unit])));
    legend::colour_bar(pen, grid.bounds, scale, gradient);
    grid
}

fn mark_unused(pen: &Pen, grid: &Grid, epoch: &MapSnapshot) {
    let radius = (0.16 * grid.step).min(3.2 * pen.weight);
    for (&centre, _) in grid.centres.iter().zip(&epoch.hits).filter(|&(_, &hits)| hits == 0) {
        pen.dot(centre, radius, pen.theme.paper);
        pen.ring(centre, radius, radius.min(2.6) / 2.0, pen.theme.alert);
    }
}

fn range(values: &[f64]) -> String {
    let (low, high) = math::range(values.iter().copied());
    format!("from {} to {}", short(low), short(high))
}

pub(super) fn u_matrix(pen: &Pen, rect: Rect, epoch: &MapSnapshot) -> Drawn {
    let values = epoch.map.u_matrix();
    let grid =
        heat(pen, rect, epoch, &values, &ColourScale::over(&values), colorous::YELLOW_GREEN_BLUE);
    mark_unused(pen, &grid, epoch);
    let description = format!(
        "Each unit's mean distance to its neighbours, {}. Dark ridges are gaps in the data.",
        range(&values)
    );
    grid.drawn("U-matrix: scaled distance to the neighbouring units", description)
}

pub(super) fn hits(pen: &Pen, rect: Rect, epoch: &MapSnapshot) -> Drawn {
    let values: Vec<f64> = epoch.hits.iter().map(|&hits| hits.into()).collect();
    let grid = heat(pen, rect, epoch, &values, &ColourScale::over(&values), colorous::BLUE_PURPLE);
    mark_unused(pen, &grid, epoch);
    grid.drawn(
        "Hits: rows won by each unit",
        format!("The rows that each unit wins, {}.", range(&values)),
    )
}

pub(super) fn plane(
    pen: &Pen,
    rect: Rect,
    scene: &Scene,
    epoch: &MapSnapshot,
    column: usize,
) -> Result<Drawn, NotShown> {
    let feature = scene.features.get(column).filter(|_| column < epoch.map.prototypes.cols());
    let feature = feature.ok_or(NotShown("there is no such feature"))?;
    let values: Vec<f64> =
        epoch.map.prototypes.iter().map(|prototype| feature.unscale(prototype[column])).collect();
    let grid = heat(pen, rect, epoch, &values, &ColourScale::over(&values), colorous::VIRIDIS);
    Ok(grid
        .drawn(feature.name(), format!("{} across the map, {}.", feature.name(), range(&values))))
}

pub(super) fn kernel(
    pen: &Pen,
    rect: Rect,
    epoch: &MapSnapshot,
    units: &[usize],
) -> Result<Drawn, NotShown> {
    let unit = units
        .first()
        .copied()
        .filter(|&unit| unit < epoch.hits.len())
        .ok_or(NotShown("it needs a unit"))?;
    let grid = heat(
        pen,
        rect,
        epoch,
        &epoch.kernel(unit),
        &ColourScale::between(0.0, 1.0),
        colorous::RED_PURPLE,
    );
    let title = format!("Neighbourhood kernel of unit {unit}");
    Ok(grid.drawn(
        title,
        format!("How strongly the rows of unit {unit} pull on each unit, from 0 to 1."),
    ))
}

pub(super) fn labels(
    pen: &Pen,
    mut rect: Rect,
    scene: &Scene,
    epoch: &MapSnapshot,
) -> Result<Drawn, NotShown> {
    let classes = scene.classes.as_ref().ok_or(NotShown("it needs a label column"))?;
    if epoch.class_counts.is_empty() {
        return Err(NotShown("it appears when training ends"));
    }
    legend::key(pen, &mut rect, &legend::classes(classes));
    let grid = Grid::new(&epoch.map.lattice, rect);
    grid.cells(pen, |_| pen.theme.faint);
    for (unit, counts) in epoch.class_counts.iter().enumerate() {
        let (total, mut from) = (f64::from(counts.iter().sum::<u32>()), 0.0);
        for (class, &count) in counts.iter().enumerate().filter(|&(_, &count)| count > 0) {
            let to = from + f64::from(count) / total;
            grid.wedge(pen, unit, 0.92, [from, to], colour::of_class(class));
            from = to;
        }
    }
    Ok(grid.drawn(
        format!("Shares of {} in each unit", classes.column),
        format!("A pie of the values of {} on each unit.", classes.column),
    ))
}

pub(super) fn glyphs(pen: &Pen, mut rect: Rect, scene: &Scene, epoch: &MapSnapshot) -> Drawn {
    let prototypes = &epoch.map.prototypes;
    let spans: Vec<_> = (0..prototypes.cols())
        .map(|column| span(prototypes.iter().map(|row| row[column]), 0.0))
        .collect();
    let means = prototypes.column_means();
    let variance = |column: usize| {
        prototypes.iter().map(|row| row[column] - means[column]).map(|gap| gap * gap).sum::<f64>()
    };
    let variances: Vec<f64> = (0..prototypes.cols()).map(variance).collect();
    let rank = |column: usize| {
        (0..variances.len())
            .filter(|&other| (variances[other], column) > (variances[column], other))
            .count()
    };
    let columns: Vec<usize> = (0..prototypes.cols().min(scene.features.len()))
        .filter(|&column| rank(column) < MOST_PETALS)
        .collect();
    let names: Vec<String> = columns.iter().map(|&column| scene.features[column].name()).collect();
    let mut entries = legend::dots(&names, colour::of_class);
    if columns.len() < prototypes.cols() {
        entries.insert(0, (Symbol::Note, format!("The {MOST_PETALS} that vary most:")));
    }
    legend::key(pen, &mut rect, &entries);
    let grid = Grid::new(&epoch.map.lattice, rect.inset(6.0));
    grid.cells(pen, |_| pen.theme.faint.mix(0.6));
    // Below this size a fan is a smudge, so only some units get one, drawn larger.
    let stride = (14.0 / grid.step).ceil() as usize;
    let chosen = |&(unit, _): &(usize, &[f64])| {
        let (row, col) = epoch.map.lattice.row_col(unit);
        [(row, epoch.map.lattice.rows()), (col, epoch.map.lattice.cols())]
            .iter()
            .all(|&(at, side)| at % stride == (stride / 2).min(side - 1))
    };
    for (unit, prototype) in prototypes.iter().enumerate().filter(chosen) {
        for (petal, &column) in columns.iter().enumerate() {
            let [low, high] = spans[column];
            let size = stride as f64 * (0.12 + 0.88 * (prototype[column] - low) / (high - low));
            let turn = [petal, petal + 1].map(|edge| edge as f64 / columns.len() as f64);
            grid.wedge(pen, unit, size, turn, colour::of_class(petal));
        }
    }
    grid.drawn(
        "Prototypes: a longer petal is a higher value",
        format!("Each prototype as a fan of {}.", counted(columns.len(), "petal")),
    )
}

pub(super) fn segments(pen: &Pen, mut rect: Rect, epoch: &MapSnapshot) -> Result<Drawn, NotShown> {
    if epoch.segments.is_empty() {
        return Err(NotShown("it appears when training ends"));
    }
    let mut entries = legend::dots(&epoch.names, colour::of_cluster);
    entries.extend(epoch.hits.contains(&0).then(|| (Symbol::Note, "pale: no rows".into())));
    legend::key(pen, &mut rect, &entries);
    let grid = Grid::new(&epoch.map.lattice, rect);
    grid.cells(pen, |unit| {
        colour::of_cluster(epoch.segments[unit] as usize).mix(if epoch.hits[unit] > 0 {
            1.0
        } else {
            0.4
        })
    });
    for (segment, name) in epoch.names.iter().enumerate().filter(|_| epoch.names.len() <= 12) {
        let used = |&unit: &usize| epoch.segments[unit] as usize == segment && epoch.hits[unit] > 0;
        let members = || (0..epoch.hits.len()).filter(used).map(|unit| grid.centres[unit]);
        let middle = [0, 1].map(|axis| {
            members().map(|centre| centre[axis]).sum::<f64>() / members().count() as f64
        });
        let gap = |centre: &[f64; 2]| crate::math::squared_distance(centre, &middle);
        if let Some(place) = members().min_by(|a, b| gap(a).total_cmp(&gap(b))) {
            pen.tag(
                &pen.fit(name.trim_start_matches("Segment "), pen.em(8.0)),
                place,
                pen.theme.ink,
            );
        }
    }
    Ok(grid.drawn(
        "Segments",
        format!(
            "The map in {}: {}. Unused units are pale.",
            counted(epoch.names.len(), "segment"),
            epoch.names.join(", ")
        ),
    ))
}
