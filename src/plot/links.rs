//! Link values: on the lattice, along a path, and as a function of a link's count.

use super::axes::Axes;
use super::grid::Grid;
use super::legend::{self, Symbol};
use super::pen::{Pen, Point, Rect};
use super::{Drawn, NotShown, colour};
use crate::run::MapSnapshot;
use crate::run::words::{counted, short};
use crate::som::{Relaxation, link_length};

/// Each link's value and, between two `units`, the paths of the paper's Figure 1.
pub(super) fn links(pen: &Pen, mut rect: Rect, epoch: &MapSnapshot, units: &[usize]) -> Drawn {
    let paths = if let &[from, to] = units { epoch.paths(from, to) } else { None };
    let (hop_colour, weighted_colour) = (colour::of_class(1), pen.theme.accent);
    let mut entries: Vec<_> = [(1.0, "v = 1, taut"), (1.5, "1.5"), (2.0, "2, slack")]
        .map(|(v, text)| (pen.theme.of_link(v), text))
        .map(|((width, colour), text)| (Symbol::Line(2.0 * width - 0.5, colour), text.into()))
        .into();
    if let Some(paths) = &paths {
        entries.push((Symbol::Line(5.0, hop_colour), counted(paths.hops.len() - 1, "hop")));
        entries.push((Symbol::Line(3.0, weighted_colour), format!("weighted: {:.2}", paths.total)));
    }
    legend::key(pen, &mut rect, &entries);
    let grid = Grid::new(&epoch.map.lattice, rect);
    let fineness = (grid.step / 20.0).clamp(0.3, 1.2);
    let join = |a: usize, b: usize, width: f64, colour| {
        grid.link(a, b).iter().for_each(|line| pen.line(line, width, colour))
    };
    for (&[a, b], &v) in epoch.map.lattice.links().iter().zip(&epoch.link_lengths) {
        let (width, colour) = pen.theme.of_link(v);
        join(a as usize, b as usize, (2.0 * width - 0.5) * fineness, colour);
    }
    let mut description =
        "The lattice's links: thick where many rows straddle them, thin across gaps.".to_owned();
    if let Some(paths) = &paths {
        let beside = |[x0, y0]: Point, [x1, y1]: Point| {
            [(x0 + x1) / 2.0 + 0.55 * (y1 - y0), (y0 + y1) / 2.0 - 0.4 * (x1 - x0)]
        };
        paths.hops.array_windows().for_each(|&[a, b]| join(a, b, 7.0, hop_colour));
        paths.weighted.array_windows().for_each(|&[a, b]| join(a, b, 3.0, weighted_colour));
        for (&[a, b], length) in
            paths.weighted.array_windows().zip(&paths.lengths).filter(|_| grid.step > pen.em(2.7))
        {
            let [from, to] = grid.link(a, b)[0];
            pen.tag(&format!("{length:.2}"), beside(from, to), weighted_colour);
        }
        description += &format!(" {}", paths.sentence);
    }
    for &centre in units.iter().filter_map(|&unit| grid.centres.get(unit)) {
        pen.dot(centre, 5.0 * pen.weight, weighted_colour);
    }
    grid.drawn("Link values", description)
}

/// v as a function of N(i, j), with every link on it and the one between `units` marked.
pub(super) fn logistic(
    pen: &Pen,
    rect: Rect,
    epoch: &MapSnapshot,
    units: &[usize],
) -> Result<Drawn, NotShown> {
    let Relaxation::DataDriven { sigma } = epoch.relaxation else {
        return Err(NotShown("it needs the ddr method"));
    };
    let mean = epoch.mean_count();
    let chosen = match units {
        &[a, b] if a < epoch.hits.len() => epoch.map.lattice.link(a, b),
        _ => None,
    };
    let chosen = chosen.map(|link| [f64::from(epoch.link_counts[link]), epoch.link_lengths[link]]);
    let most = (mean * (1.0 + 5.0 * sigma.min(2.0)))
        .max(chosen.map_or(0.0, |[count, _]| 1.15 * count))
        .max(3.0);
    let axes = Axes::within(
        pen,
        rect,
        [0.0, most],
        [0.97, 2.03],
        ["N(i, j): rows that straddle the link", "its value v"],
    );
    axes.rule_y(pen);
    axes.rule_x(pen, false);
    let curve: Vec<Point> = (0..=120)
        .map(|i| most * f64::from(i) / 120.0)
        .map(|n| axes.at([n, link_length(n, mean, sigma)]))
        .collect();
    pen.line(&[axes.at([mean, 0.0]), axes.at([mean, 3.0])], 1.0, pen.theme.muted);
    pen.line(&curve, 2.0, pen.theme.accent);
    let [x, y] = axes.at([mean, 1.97]);
    pen.label(&format!("mean count, {}", short(mean)), [x + 5.0, y], super::pen::Align::Left);
    if let Some([count, v]) = chosen {
        let [x, y] = axes.at([count, v]);
        pen.line(&[[x, axes.rect.bottom], [x, y], [axes.rect.left, y]], 1.0, pen.theme.alert);
        pen.dot([x, y], 5.0 * pen.weight, pen.theme.alert);
        pen.tag(
            &format!("v = {v:.2}"),
            [x.min(axes.rect.right - pen.em(3.0)), y - pen.em(1.5)],
            pen.theme.ink,
        );
    }
    Ok(Drawn::new(
        "From a link's count to its value",
        "A logistic curve: v falls from near 2 to 1 as more rows straddle a link, and is 1.5 at the mean count.",
    ))
}
