//! The data's own space, in which nets and partitions are drawn.

use plotters::style::Color;

use super::axes::{Axes, Span, span};
use super::colour::{self, Colour};
use super::legend::{Entry, Symbol};
use super::pen::{Align, Pen, Point, Rect};
use super::{Drawn, Figure};
use crate::limits::grouped;
use crate::run::Scene;
use crate::run::words::percent;

const NARROW_EMS: f64 = 23.0;
const PAD: Span = [0.0, 255.0];
/// Two columns whose spreads differ by more than this cannot be in the same unit.
const SAME_UNIT_RATIO: f64 = 4.0;

pub(super) struct Space<'a> {
    pub axes: Axes,
    scene: &'a Scene,
    figure: &'a Figure,
}

impl<'a> Space<'a> {
    /// Lays out equal axes around the rows.
    pub fn new(pen: &Pen, rect: Rect, scene: &'a Scene, figure: &'a Figure) -> Self {
        if figure.pad.is_some() {
            return Self { axes: pad(pen, rect), scene, figure };
        }
        let [x, y] = spans(scene, figure.turn);
        // In a narrow panel, the numbers would take a third of the picture.
        if rect.width() < pen.em(NARROW_EMS) && scene.features.len() > 1 {
            let mut axes = Axes { rect, x, y };
            equalise(&mut axes, unit_ratio(scene));
            return Self { axes, scene, figure };
        }
        let [x_name, y_name] = names(scene, figure.turn);
        let mut axes = Axes::within(pen, rect, x, y, [&x_name, &y_name]);
        if scene.features.len() > 1 {
            equalise(&mut axes, unit_ratio(scene));
            axes.rule_y(pen);
        }
        axes.rule_x(pen, true);
        Self { axes, scene, figure }
    }

    /// Where a scaled row or prototype is drawn.
    pub fn place(&self, row: &[f64]) -> Point {
        self.axes.at(turned(self.scene.project(row), self.figure.turn))
    }

    pub fn place_row(&self, row: usize) -> Point {
        self.axes.at(flat(self.scene, row, self.figure.turn))
    }

    /// Draws the rows, and any points that were drawn after the scene was made.
    pub fn points(&self, pen: &Pen, colour: impl Fn(usize) -> Colour) {
        let count = self.scene.points.len();
        let size = self.axes.rect.width().min(self.axes.rect.height());
        let radius = (0.2 * size / (count as f64).sqrt()).clamp(1.4, 3.2) * pen.weight.sqrt();
        match &self.figure.pad {
            Some(drawn) if drawn.len() != count => pad_points(pen, &self.axes, drawn),
            _ => (0..count).for_each(|row| pen.dot(self.place_row(row), radius, colour(row))),
        }
    }

    /// Finishes `drawn` with the frame in which points can be drawn.
    pub fn framed(&self, drawn: Drawn) -> Drawn {
        framed(&self.axes, drawn)
    }
}

/// A note for the key, where not every row is shown.
pub(super) fn sample_note(scene: &Scene) -> Option<Entry> {
    let (shown, total) = (scene.points.len() as u64, scene.total as u64);
    (shown < total)
        .then(|| (Symbol::Note, format!("{} of {} rows shown", grouped(shown), grouped(total))))
}

pub(super) fn class_colour(pen: &Pen, scene: &Scene, row: usize) -> Colour {
    let class = scene.classes.as_ref().and_then(|classes| classes.of_row[row]);
    class.map_or(pen.theme.muted, |class| colour::of_class(class as usize))
}

pub(super) fn thumbnail(pen: &Pen, rect: Rect, scene: &Scene) -> Drawn {
    let [x, y] = spans(scene, [0.0; 2]);
    let mut axes = Axes { rect, x, y };
    equalise(&mut axes, unit_ratio(scene));
    for row in (0..scene.points.len()).step_by(scene.points.len().div_ceil(800).max(1)) {
        let radius = (rect.width() / 70.0).clamp(1.0, 1.8);
        pen.dot(
            axes.at(flat(scene, row, [0.0; 2])),
            radius,
            class_colour(pen, scene, row).mix(0.8),
        );
    }
    Drawn::new("Rows", format!("A scatter plot of {} rows.", scene.total))
}

/// The pad before there is enough on it to learn from.
pub(super) fn empty_pad(pen: &Pen, rect: Rect, figure: &Figure) -> Drawn {
    let (axes, points) = (pad(pen, rect), figure.pad.as_deref().unwrap_or_default());
    pad_points(pen, &axes, points);
    if points.is_empty() {
        pen.heading("Draw here", axes.rect.centre(), Align::Centre);
    }
    framed(&axes, Drawn::new("Drawing pad", format!("A drawing pad with {} points.", points.len())))
}

fn framed(axes: &Axes, drawn: Drawn) -> Drawn {
    let Rect { left, top, right, bottom } = axes.rect;
    Drawn { frame: [left, top, right, bottom], ..drawn }
}

fn pad(pen: &Pen, rect: Rect) -> Axes {
    let side = rect.width().min(rect.height()) - 6.0;
    let rect = Rect::around(rect.centre(), side, side);
    pen.fill(rect.inset(-3.0), pen.theme.faint.mix(0.55));
    Axes { rect, x: PAD, y: PAD }
}

fn pad_points(pen: &Pen, axes: &Axes, points: &[[u8; 2]]) {
    for point in points {
        pen.dot(axes.at(point.map(f64::from)), 2.6, pen.theme.muted.mix(0.7));
    }
}

fn turned([x, y, z]: [f64; 3], [yaw, pitch]: [f64; 2]) -> Point {
    if yaw == 0.0 && pitch == 0.0 {
        return [x, y];
    }
    let ((sin_yaw, cos_yaw), (sin_pitch, cos_pitch)) = (libm::sincos(yaw), libm::sincos(pitch));
    [x * cos_yaw + z * sin_yaw, y * cos_pitch - (z * cos_yaw - x * sin_yaw) * sin_pitch]
}

/// A row's coordinates on the page. A single column is spread out, so that its rows can be seen.
fn flat(scene: &Scene, row: usize, turn: [f64; 2]) -> Point {
    match scene.features.len() {
        1 => [scene.points[row][0], (row as f64 * 0.618_034).fract() - 0.5],
        _ => turned(scene.points[row], turn),
    }
}

fn spans(scene: &Scene, turn: [f64; 2]) -> [Span; 2] {
    [0, 1].map(|axis| span((0..scene.points.len()).map(|row| flat(scene, row, turn)[axis]), 0.05))
}

fn names(scene: &Scene, turn: [f64; 2]) -> [String; 2] {
    [0, 1].map(|axis| match scene.shares.get(axis) {
        None => scene.features.get(axis).map_or(String::new(), |feature| feature.name()),
        Some(_) if turn != [0.0; 2] => ["principal axes 1 to 3, turned", ""][axis].into(),
        Some(&share) => format!("principal axis {} ({})", axis + 1, percent(share)),
    })
}

/// The units of y that are drawn as long as one unit of x.
fn unit_ratio(scene: &Scene) -> f64 {
    let [x, y] = &scene.features[..] else { return 1.0 };
    let ratio = y.spread / x.spread;
    if (1.0 / SAME_UNIT_RATIO..=SAME_UNIT_RATIO).contains(&ratio) { 1.0 } else { ratio }
}

/// Widens one span, so that both have the same scale.
fn equalise(axes: &mut Axes, ratio: f64) {
    let (width, height) = (axes.rect.width(), axes.rect.height() * ratio);
    let per_pixel = ((axes.x[1] - axes.x[0]) / width).max((axes.y[1] - axes.y[0]) / height);
    let widen = |[low, high]: Span, pixels: f64| {
        [-0.5, 0.5].map(|side| (low + high) / 2.0 + side * per_pixel * pixels)
    };
    (axes.x, axes.y) = (widen(axes.x, width), widen(axes.y, height));
}
