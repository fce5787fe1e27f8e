//! A map's errors by epoch, one line for each panel.

use super::axes::{Axes, span};
use super::legend::{self, Symbol};
use super::pen::{Pen, Point, Rect};
use super::{Drawn, Kind, NotShown};
use crate::run::words::short;
use crate::run::{MapSnapshot, Measures, Snapshot};

pub(super) fn errors(
    pen: &Pen,
    mut rect: Rect,
    panels: &[Option<Snapshot>],
    kind: Kind,
) -> Result<Drawn, NotShown> {
    let (title, measure): (_, fn(&Measures) -> f64) = match kind {
        Kind::Qe => ("Qe: mean squared distance to the best unit", |m| m.quality.qe),
        Kind::Te => ("Te: % of rows whose two best units are not linked", |m| 100.0 * m.quality.te),
        Kind::Ne => ("Ne: % of units that win no row", |m| 100.0 * m.quality.ne),
        _ => ("The paper's cost function", |m| m.cost),
    };
    let maps = panels.iter().enumerate().filter_map(|(panel, snapshot)| match snapshot {
        Some(Snapshot::Map(map)) if !map.history.is_empty() => {
            Some((pen.theme.of_panel(panel, panels.len()), map))
        }
        _ => None,
    });
    let maps: Vec<(_, &MapSnapshot)> = maps.collect();
    let epochs = maps
        .iter()
        .map(|(_, map)| map.epochs)
        .max()
        .ok_or(NotShown("it needs a map that was watched as it trained"))?;
    let line = |map: &MapSnapshot| -> Vec<Point> {
        map.history.iter().map(|m| [m.epoch.into(), measure(m)]).collect()
    };
    let name = |map: &MapSnapshot| map.title().replace("DDR-SOM(", "DDR(").replace(" = ", "=");
    let entries: Vec<_> =
        maps.iter().map(|&(colour, map)| (Symbol::Line(2.0, colour), name(map))).collect();
    legend::key(pen, &mut rect, &entries);
    let top =
        span(maps.iter().flat_map(|(_, map)| line(map)).map(|[_, y]| y).chain([0.0]), 0.04)[1];
    let axes = Axes::within(pen, rect, [0.0, epochs.max(1).into()], [0.0, top], ["epoch", ""]);
    axes.rule_y(pen);
    axes.rule_x(pen, false);
    let mut description = format!("{title}, by epoch.");
    for (colour, map) in maps {
        let points = line(map);
        axes.curve(pen, &points, 1.8, colour);
        description += &format!(
            " {}: from {} to {}.",
            map.title(),
            short(points[0][1]),
            short(points[points.len() - 1][1])
        );
    }
    Ok(Drawn::new(title, description))
}
