//! The champion's network, from its inputs on the left to its outputs on the right.

use plotters::style::Color;

use super::legend::{self, Symbol};
use super::pen::{Align, Pen, Point, Rect};
use super::{Drawn, NotShown, colour};
use crate::math::ranked;
use crate::neat_clu::{Decoding, NodeKind, NodeView};
use crate::run::words::{counted, short};
use crate::run::{ClusterSnapshot, Scene};

/// Beyond this, only the strongest links are drawn.
const MOST_LINKS: usize = 500;

pub(super) fn node_names(scene: &Scene, snapshot: &ClusterSnapshot) -> Vec<String> {
    let nodes = snapshot.champion.iter().flat_map(|champion| champion.nodes());
    let coded =
        snapshot.champion.as_ref().is_some_and(|champion| champion.decoding == Decoding::Binary);
    let name = |(index, node): (usize, NodeView)| match node.kind {
        NodeKind::Input => {
            scene.features.get(index).map_or(String::new(), |feature| feature.name())
        }
        NodeKind::Output if coded => format!("bit {}", index + 1 - scene.features.len()),
        NodeKind::Output => {
            snapshot.names.get(index - scene.features.len()).cloned().unwrap_or_default()
        }
        NodeKind::Hidden => format!("a hidden {} node", node.activation),
    };
    nodes.enumerate().map(name).collect()
}

pub(super) fn network(
    pen: &Pen,
    mut rect: Rect,
    scene: &Scene,
    snapshot: &ClusterSnapshot,
) -> Result<Drawn, NotShown> {
    let champion = snapshot.champion.as_ref().ok_or(NotShown("it needs the neat method"))?;
    let (nodes, links, names) = (champion.nodes(), champion.links(), node_names(scene, snapshot));
    let mut sizes: Vec<f64> = links.iter().map(|link| -f64::from(link.weight).abs()).collect();
    let strongest = -ranked(&mut sizes, 0).unwrap_or(-1.0);
    let weakest = -ranked(&mut sizes, MOST_LINKS).unwrap_or(1.0);
    let (plus, minus) = (colour::of_class(0), colour::of_class(5));
    let mut entries = vec![
        (Symbol::Line(3.5, plus), format!("weight +{}", short(strongest))),
        (Symbol::Line(3.5, minus), format!("−{}", short(strongest))),
    ];
    entries.push((
        Symbol::Note,
        if links.len() > MOST_LINKS { "only the strongest are shown" } else { "thinner is weaker" }
            .into(),
    ));
    legend::key(pen, &mut rect, &entries);

    let room = |kind: NodeKind| {
        let widths = nodes
            .iter()
            .zip(&names)
            .filter(|(node, _)| node.kind == kind)
            .map(|(_, name)| pen.width_of(name));
        widths.fold(0.0, f64::max).min(rect.width() * 0.27)
    };
    let (left, right, gap) = (room(NodeKind::Input), room(NodeKind::Output), pen.em(1.2));
    let (places, spacings) = lay_out(
        &nodes,
        Rect { left: rect.left + left + gap, right: rect.right - right - gap, ..rect },
    );
    for link in links.iter().filter(|link| f64::from(link.weight).abs() > weakest) {
        let strength = f64::from(link.weight).abs() / strongest.max(f64::MIN_POSITIVE);
        let colour = if link.weight < 0.0 { minus } else { plus };
        pen.line(
            &bend(places[link.from], places[link.to]),
            0.4 + 3.1 * strength,
            colour.mix(0.2 + 0.6 * strength),
        );
    }
    for (((node, name), &[x, y]), &spacing) in nodes.iter().zip(&names).zip(&places).zip(&spacings)
    {
        let radius = (0.36 * spacing).min(pen.em(0.65));
        pen.dot(
            [x, y],
            radius,
            if node.kind == NodeKind::Hidden { pen.theme.accent } else { pen.theme.paper },
        );
        pen.ring([x, y], radius, 1.2, pen.theme.ink);
        match node.kind {
            _ if spacing < pen.em(1.0) => {}
            NodeKind::Input => pen.label(&pen.fit(name, left), [x - gap, y], Align::Right),
            NodeKind::Output => pen.label(&pen.fit(name, right), [x + gap, y], Align::Left),
            NodeKind::Hidden => {
                pen.tag(node.activation, [x, y + radius + pen.em(0.8)], pen.theme.muted)
            }
        }
    }
    let hidden = nodes.iter().filter(|node| node.kind == NodeKind::Hidden).count();
    let size = format!("{} and {}", counted(hidden, "hidden node"), counted(links.len(), "link"));
    Ok(Drawn::new(format!("The best network: {size}"), format!("A network with {size}."))
        .marked(&places, pen.em(0.8)))
}

/// One column for each depth. Returns each node's place, and the spacing in its column.
fn lay_out(nodes: &[NodeView], rect: Rect) -> (Vec<Point>, Vec<f64>) {
    let hidden = nodes.iter().filter(|node| node.kind == NodeKind::Hidden);
    let last = hidden.map(|node| node.depth.max(1)).max().unwrap_or(0) + 1;
    let column = |node: &NodeView| match node.kind {
        NodeKind::Input => 0,
        NodeKind::Hidden => node.depth.max(1),
        NodeKind::Output => last,
    };
    let (mut totals, mut filled) = (vec![0.0; last + 1], vec![0.0; last + 1]);
    nodes.iter().for_each(|node| totals[column(node)] += 1.0);
    let place = |column: usize| {
        filled[column] += 1.0;
        let spacing = rect.height() / totals[column];
        // Hidden columns are staggered, so that a chain of nodes does not hide its own links.
        let stagger = if column == 0 || column == last { 0.0 } else { [0.14, -0.14][column % 2] };
        let x = rect.left + rect.width() * column as f64 / last as f64;
        ([x, rect.top + spacing * (filled[column] - 0.5 + stagger)], spacing)
    };
    nodes.iter().map(column).map(place).unzip()
}

/// An S-curve that leaves and arrives level.
fn bend([x0, y0]: Point, [x1, y1]: Point) -> Vec<Point> {
    (0..=16)
        .map(|i| f64::from(i) / 16.0)
        .map(|t| [x0 + (x1 - x0) * t, y0 + (y1 - y0) * t * t * (3.0 - 2.0 * t)])
        .collect()
}
