//! Figures of a run's snapshots, drawn with plotters on any of its backends.

mod axes;
mod chart;
mod colour;
mod curves;
mod figure;
mod fitness;
mod grid;
mod legend;
mod links;
mod net;
mod network;
mod partition;
mod pen;
mod space;
mod units;

pub use colour::{ColourScale, hex};
pub use figure::{Drawn, Figure, Kind, Look, NotShown};
pub use partition::cluster_colours;
use pen::{Align, Pen, Rect};
use plotters::prelude::{DrawingBackend, IntoDrawingArea, SVGBackend};

use crate::run::{Scene, Snapshot};

/// SVG coordinates are integers in plotters, so they count quarter pixels.
const SVG_SCALE: f64 = 4.0;
/// plotters-svg divides each font size by this.
const SVG_FONT_FACTOR: f64 = 1.24;

/// What there is to draw from.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    /// The rows.
    pub scene: Option<&'a Scene>,
    /// One round of each run that is shown.
    pub panels: &'a [Option<Snapshot>],
}

/// Draws on a backend that has `scale` of its pixels to each of the look's.
pub fn draw<Backend: DrawingBackend>(
    backend: Backend,
    scale: f64,
    subject: Subject,
    figure: &Figure,
    look: &Look,
) -> Result<Drawn, NotShown> {
    let area = backend.into_drawing_area();
    compose(&Pen::new(&area, scale, 1.0, look), subject, figure, look)
}

/// The figure as an SVG document.
pub fn svg(subject: Subject, figure: &Figure, look: &Look) -> Result<String, NotShown> {
    let (width, height) = ((look.width * SVG_SCALE) as u32, (look.height * SVG_SCALE) as u32);
    let mut text = String::new();
    {
        let area = SVGBackend::with_string(&mut text, (width, height)).into_drawing_area();
        compose(&Pen::new(&area, SVG_SCALE, SVG_FONT_FACTOR, look), subject, figure, look)?;
    }
    let size = format!(r#"width="{}" height="{}""#, look.width, look.height);
    Ok(text.replacen(&format!(r#"width="{width}" height="{height}""#), &size, 1))
}

fn compose(pen: &Pen, subject: Subject, figure: &Figure, look: &Look) -> Result<Drawn, NotShown> {
    look.check()?;
    let mut rect = Rect { left: 0.0, top: 0.0, right: look.width, bottom: look.height };
    pen.fill(rect, pen.theme.paper);
    let heading = look.titled.then(|| {
        rect = rect.inset(12.0);
        rect.take_top(pen.em(2.6))
    });
    let drawn = body(pen, rect.inset(2.0), subject, figure)?;
    if let Some(heading) = heading {
        let title = pen.fit(&drawn.title, heading.width() / 1.25);
        pen.heading(&title, [heading.left, heading.top + pen.em(0.8)], Align::Left);
    }
    Ok(drawn)
}

fn body(pen: &Pen, rect: Rect, subject: Subject, figure: &Figure) -> Result<Drawn, NotShown> {
    let panel = subject.panels.get(figure.panel).and_then(Option::as_ref);
    let scene = || subject.scene.ok_or(NotShown("it needs data"));
    let map = || match panel {
        Some(Snapshot::Map(map)) => Ok(map),
        _ => Err(NotShown("it needs a map, from the ddr or som method")),
    };
    let clusters = || match panel {
        Some(Snapshot::Clusters(clusters)) => Ok(clusters),
        _ => Err(NotShown("it needs the neat or kmeans method")),
    };
    match figure.kind {
        Kind::Net | Kind::Partition | Kind::Kmeans if figure.pad.is_some() && panel.is_none() => {
            Ok(space::empty_pad(pen, rect, figure))
        }
        Kind::Points => Ok(space::thumbnail(pen, rect, scene()?)),
        Kind::Net => Ok(net::net(pen, rect, scene()?, map()?, figure)),
        Kind::Moves => net::moves(pen, rect, scene()?, subject.panels, figure),
        Kind::Umatrix => Ok(units::u_matrix(pen, rect, map()?)),
        Kind::Hits => Ok(units::hits(pen, rect, map()?)),
        Kind::Plane => units::plane(pen, rect, scene()?, map()?, figure.column),
        Kind::Kernel => units::kernel(pen, rect, map()?, &figure.units),
        Kind::Labels => units::labels(pen, rect, scene()?, map()?),
        Kind::Glyphs => Ok(units::glyphs(pen, rect, scene()?, map()?)),
        Kind::Segments => units::segments(pen, rect, map()?),
        Kind::Links => Ok(links::links(pen, rect, map()?, &figure.units)),
        Kind::Logistic => links::logistic(pen, rect, map()?, &figure.units),
        Kind::Qe | Kind::Te | Kind::Ne | Kind::Cost => {
            curves::errors(pen, rect, subject.panels, figure.kind)
        }
        Kind::Partition | Kind::Kmeans => {
            Ok(partition::partition(pen, rect, scene()?, clusters()?, figure))
        }
        Kind::Response => partition::response(pen, rect, scene()?, clusters()?, figure),
        Kind::Network => network::network(pen, rect, scene()?, clusters()?),
        Kind::Fitness => fitness::fitness(pen, rect, clusters()?),
        Kind::Terms => fitness::terms(pen, rect, clusters()?),
        Kind::Species => fitness::species(pen, rect, clusters()?),
        Kind::Chart => {
            Ok(chart::chart(pen, rect, figure.chart.as_ref().ok_or(NotShown("it needs a chart"))?))
        }
    }
}
