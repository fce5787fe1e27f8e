//! A rectangle with numbers along two sides.

use plotters::coord::ranged1d::Ranged;
use plotters::coord::types::RangedCoordf64;

use super::pen::{Align, Pen, Point, Rect};
use crate::run::words::short;

/// The least and the greatest value along an axis.
pub(super) type Span = [f64; 2];

/// The span of the finite `values`, with a `margin` of its width on each side. It is never empty.
pub(super) fn span(values: impl IntoIterator<Item = f64>, margin: f64) -> Span {
    let finite = values.into_iter().filter(|value| value.is_finite());
    let (low, high) = crate::math::range(finite);
    let size = low.abs().max(high.abs());
    let pad = match high - low {
        _ if low > high => return [0.0, 1.0],
        width if width > size * 1e-12 => margin * width,
        _ if size == 0.0 => 1.0,
        _ => size / 10.0,
    };
    [low - pad, high + pad]
}

#[derive(Clone, Copy)]
pub(super) struct Axes {
    pub rect: Rect,
    pub x: Span,
    pub y: Span,
}

impl Axes {
    /// Leaves room in `rect` for the numbers, and for each axis's name if it has one.
    pub fn within(
        pen: &Pen,
        mut rect: Rect,
        x: Span,
        y: Span,
        [x_name, y_name]: [&str; 2],
    ) -> Self {
        let name_room = |name: &str| if name.is_empty() { 0.0 } else { pen.em(1.4) };
        let (below, left) =
            (rect.take_bottom(name_room(x_name)), rect.take_left(name_room(y_name)));
        rect.take_bottom(pen.em(1.5));
        rect.take_top(pen.em(0.5));
        let widest = ticks(y, rect.height() / pen.em(3.0))
            .iter()
            .map(|(_, text)| pen.width_of(text))
            .fold(0.0, f64::max);
        // Rounded up, so that the plot does not jump as its numbers change.
        rect.take_left(widest.max(pen.em(2.3)) + pen.em(0.5));
        rect.right -= pen.em(0.7);
        pen.label(
            &pen.fit(x_name, rect.width()),
            [rect.centre()[0], below.centre()[1]],
            Align::Centre,
        );
        pen.label(
            &pen.fit(y_name, rect.height()),
            [left.centre()[0], rect.centre()[1]],
            Align::Upright,
        );
        Self { rect, x, y }
    }

    pub fn at(&self, [x, y]: Point) -> Point {
        let share = |value: f64, [low, high]: Span| ((value - low) / (high - low)).clamp(0.0, 1.0);
        let rect = &self.rect;
        [
            rect.left + share(x, self.x) * rect.width(),
            rect.bottom - share(y, self.y) * rect.height(),
        ]
    }

    /// Numbers and faint lines for y.
    pub fn rule_y(&self, pen: &Pen) {
        for (value, text) in ticks(self.y, self.rect.height() / pen.em(3.0)) {
            let y = self.at([0.0, value])[1];
            pen.line(&[[self.rect.left, y], [self.rect.right, y]], 0.7, pen.theme.faint);
            pen.label(&text, [self.rect.left - pen.em(0.4), y], Align::Right);
        }
    }

    /// Numbers for x; with faint lines in a spatial plot, and at whole numbers only otherwise.
    pub fn rule_x(&self, pen: &Pen, spatial: bool) {
        let all = ticks(self.x, self.rect.width() / pen.em(4.6));
        let widest = all.iter().map(|(_, text)| pen.width_of(text)).fold(0.0, f64::max);
        let stride =
            ((widest + pen.em(1.0)) * all.len() as f64 / self.rect.width()).ceil().max(1.0);
        for (value, text) in
            all.into_iter().filter(|tick| spatial || !tick.1.contains('.')).step_by(stride as usize)
        {
            let x = self.at([value, 0.0])[0];
            let top = if spatial { self.rect.top } else { self.rect.bottom - 3.0 };
            pen.line(&[[x, top], [x, self.rect.bottom]], 0.7, pen.theme.faint);
            pen.label(&text, [x, self.rect.bottom + pen.em(0.85)], Align::Centre);
        }
    }

    pub fn curve(&self, pen: &Pen, points: &[Point], width: f64, colour: super::colour::Colour) {
        let points: Vec<Point> = points.iter().map(|&point| self.at(point)).collect();
        pen.line(&points, width, colour);
        points.last().iter().for_each(|&&end| pen.dot(end, 2.4 * pen.weight, colour));
    }
}

/// Up to `most` round values in the span, as plotters chooses them, with their texts.
fn ticks([low, high]: Span, most: f64) -> Vec<(f64, String)> {
    if !(high - low).is_normal() {
        return Vec::new();
    }
    // plotters looks for round values near zero and of ordinary size.
    let unit = libm::pow(10.0, libm::log10(high - low).floor());
    let origin = (low / unit / 100.0).floor() * 100.0;
    let range = RangedCoordf64::from(low / unit - origin..high / unit - origin);
    let values = range.key_points(most.clamp(3.0, 10.0) as usize + 1);
    let step = if let [first, second, ..] = values[..] { second - first } else { 1.0 } * unit;
    values
        .iter()
        .map(|value| (value + origin) * unit)
        .map(|value| (value, tick_text(value, step)))
        .collect()
}

/// A value with just the digits that tell it from its neighbours `step` away.
pub(super) fn tick_text(value: f64, step: f64) -> String {
    let (size, digit) = (value.abs(), libm::log10(step * 1.001).floor());
    match digit {
        _ if size < step / 1e3 => "0".into(),
        13.0.. | ..-6.0 => short(value),
        8.0.. => format!("{}bn", short(value / 1e9)),
        5.0.. if size >= 1e6 && size < step * 100.0 => format!("{}M", short(value / 1e6)),
        3.0.. if size >= 1e4 => format!("{:.0}k", value / 1e3),
        _ => format!("{value:.*}", (-digit).max(0.0) as usize),
    }
}
