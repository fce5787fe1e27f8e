//! Keys and colour bars. Each takes its room from the figure's rectangle.

use colorous::Gradient;

use super::colour::{self, Colour, ColourScale};
use super::pen::{Align, Pen, Rect};
use crate::run::Classes;
use crate::run::words::short;

const MOST_KEY_LINES: usize = 3;

#[derive(Clone, Copy)]
pub(super) enum Symbol {
    Dot(Colour),
    Ring(Colour),
    Cross(Colour),
    Line(f64, Colour),
    /// Text alone.
    Note,
}

pub(super) type Entry = (Symbol, String);

/// A dot for each name.
pub(super) fn dots(names: &[String], colour: impl Fn(usize) -> Colour) -> Vec<Entry> {
    names
        .iter()
        .enumerate()
        .map(|(index, name)| (Symbol::Dot(colour(index)), name.clone()))
        .collect()
}

/// A dot for each class. Bare numbers would mean nothing without their column's name.
pub(super) fn classes(classes: &Classes) -> Vec<Entry> {
    let mut entries = dots(&classes.names, colour::of_class);
    if let Some((_, first)) = entries.first_mut().filter(|(_, name)| name.parse::<f64>().is_ok()) {
        *first = format!("{} {first}", classes.column);
    }
    entries
}

/// A key along the bottom. Entries that find no room are counted instead.
pub(super) fn key(pen: &Pen, rect: &mut Rect, entries: &[Entry]) {
    let (indent, gap, line_height) = (pen.em(1.35), pen.em(0.7), pen.em(1.5));
    let (mut placed, mut x, mut line) = (Vec::new(), 0.0, 0);
    for (index, (symbol, text)) in entries.iter().enumerate() {
        let indent = if matches!(symbol, Symbol::Note) { 0.0 } else { indent };
        let room =
            if indent == 0.0 { rect.width() } else { pen.em(16.0).min(rect.width() - indent) };
        let text = pen.fit(text, room);
        let width = indent + pen.width_of(&text);
        let last_line = line + 1 == MOST_KEY_LINES;
        let reserve = if last_line && index + 1 < entries.len() { pen.em(5.0) } else { 0.0 };
        if x > 0.0 && x + width + reserve > rect.width() {
            if last_line {
                placed.push((
                    Symbol::Note,
                    format!("+{} more", entries.len() - index),
                    x,
                    0.0,
                    line,
                ));
                break;
            }
            (x, line) = (0.0, line + 1);
        }
        placed.push((*symbol, text, x, indent, line));
        x += width + gap;
    }
    let area =
        rect.take_bottom(if placed.is_empty() { 0.0 } else { (line as f64 + 1.2) * line_height });
    for (symbol, text, x, indent, line) in placed {
        let (x, y) = (area.left + x, area.top + (line as f64 + 0.75) * line_height);
        draw_symbol(pen, symbol, [x + pen.em(0.55), y]);
        pen.label(&text, [x + indent, y], Align::Left);
    }
}

pub(super) fn draw_symbol(pen: &Pen, symbol: Symbol, [x, y]: [f64; 2]) {
    let (size, reach) = (pen.em(0.34), pen.em(0.55));
    match symbol {
        Symbol::Dot(colour) => pen.dot([x, y], size, colour),
        Symbol::Ring(colour) => {
            pen.dot([x, y], size * 0.8, pen.theme.paper);
            pen.ring([x, y], size * 0.8, 1.4, colour);
        }
        Symbol::Cross(colour) => {
            pen.line(&[[x - size, y - size], [x + size, y + size]], 2.0, colour);
            pen.line(&[[x - size, y + size], [x + size, y - size]], 2.0, colour);
        }
        Symbol::Line(width, colour) => pen.line(&[[x - reach, y], [x + reach, y]], width, colour),
        Symbol::Note => {}
    }
}

/// The width to leave for [`colour_bar`].
pub(super) fn bar_width(pen: &Pen, scale: &ColourScale) -> f64 {
    let widths = bar_labels(scale).into_iter().map(|text| pen.width_of(&text));
    widths.fold(pen.em(3.4), f64::max) + pen.em(2.0)
}

/// An upright ramp with the scale's true values, to the right of `beside`.
pub(super) fn colour_bar(pen: &Pen, beside: Rect, scale: &ColourScale, gradient: Gradient) {
    const BANDS: usize = 32;
    let height = beside.height().clamp(pen.em(6.5), pen.em(14.0)) - pen.em(1.0);
    let bar = Rect::around([beside.right + pen.em(1.1), beside.centre()[1]], pen.em(0.7), height);
    let y = |position: f64| bar.bottom - position * bar.height();
    for band in 0..BANDS {
        let (from, to) = (band as f64 / BANDS as f64, (band + 1) as f64 / BANDS as f64);
        let colour = colour::on(gradient, (from + to) / 2.0);
        pen.fill(Rect { top: y(to), bottom: y(from) + 0.5, ..bar }, colour);
    }
    for (text, (_, position)) in bar_labels(scale).iter().zip(scale.ticks()) {
        pen.line(&[[bar.right, y(position)], [bar.right + 3.0, y(position)]], 0.7, pen.theme.muted);
        pen.label(text, [bar.right + 5.0, y(position)], Align::Left);
    }
}

fn bar_labels(scale: &ColourScale) -> Vec<String> {
    let ticks = scale.ticks();
    // Beside a step of 0.5, 1e-7 is 0.
    let rounded = |&(value, _): &(f64, f64)| {
        let dwarfed = ticks.iter().all(|tick| tick.0 == value || tick.0.abs() > 1e4 * value.abs());
        brief(if dwarfed && value.abs() < 1e-4 && ticks.len() > 1 { 0.0 } else { value })
    };
    let mut texts: Vec<String> = ticks.iter().map(rounded).collect();
    // Three digits cannot tell 1001.2 from 1001.4.
    if (1..texts.len()).any(|tick| texts[..tick].contains(&texts[tick])) {
        let span = ticks.iter().map(|tick| tick.0 - ticks[0].0).fold(0.0, f64::max);
        texts =
            ticks.iter().map(|&(value, _)| super::axes::tick_text(value, span / 10.0)).collect();
    }
    texts
}

/// [`short`], with 82.5M for 82,500,000.
fn brief(value: f64) -> String {
    match value.abs() {
        1e6..1e9 => short(value / 1e6) + "M",
        1e9..1e12 => short(value / 1e9) + "B",
        _ => short(value),
    }
}
