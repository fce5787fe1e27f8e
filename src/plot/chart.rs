//! An experiment's results: one line for each method, with dots for values and bars for spread.

use plotters::style::Color;

use super::axes::{Axes, span};
use super::legend::{self, Symbol};
use super::pen::{Align, Pen, Rect};
use super::{Drawn, colour};
use crate::run::papers::Chart;
use crate::run::words::short;

pub(super) fn chart(pen: &Pen, mut rect: Rect, chart: &Chart) -> Drawn {
    let colours = [pen.theme.accent, colour::of_class(1), colour::of_class(2)];
    let symbol = |index: usize, published: bool| match published {
        true => Symbol::Cross(pen.theme.ink),
        false => Symbol::Dot(colours[index % colours.len()]),
    };
    let entries: Vec<_> = chart
        .series
        .iter()
        .enumerate()
        .map(|(i, s)| (symbol(i, s.published), s.name.clone()))
        .collect();
    legend::key(pen, &mut rect, &entries);
    let along = |value: f64| if chart.logarithmic { libm::log10(value) } else { value };
    let spreads = chart.series.iter().flat_map(|series| series.values.iter().flatten());
    let x =
        span(spreads.flat_map(|spread| [spread.low, spread.high]).chain([1.0]).map(along), 0.06);
    let widest = chart.categories.iter().map(|name| pen.width_of(name)).fold(0.0, f64::max);
    let names = rect.take_left(widest.min(rect.width() * 0.42) + pen.em(0.7));
    rect.take_bottom(pen.em(1.6));
    rect.right -= pen.em(1.0);
    let axes = Axes { rect, x, y: [chart.categories.len() as f64 - 0.5, -0.5] };
    if chart.logarithmic {
        rule_powers(pen, &axes);
    } else {
        axes.rule_x(pen, true);
    }
    let one = axes.at([along(1.0), 0.0])[0];
    pen.line(&[[one, rect.top], [one, rect.bottom]], 1.0, pen.theme.muted);
    let mut description = format!("{}.", chart.title);
    for (line, category) in chart.categories.iter().enumerate() {
        let name = pen.fit(category, names.width() - pen.em(0.7));
        pen.text(
            &name,
            [names.right - pen.em(0.7), axes.at([0.0, line as f64])[1]],
            Align::Right,
            pen.theme.ink,
        );
        description += &format!(" {category}:");
        for (index, series) in chart.series.iter().enumerate() {
            let Some(Some(spread)) = series.values.get(line) else { continue };
            let offset = 0.26 * (index as f64 - (chart.series.len() - 1) as f64 / 2.0);
            let at = |value: f64| axes.at([along(value), line as f64 + offset]);
            pen.line(
                &[at(spread.low), at(spread.high)],
                3.0,
                colours[index % colours.len()].mix(0.35),
            );
            legend::draw_symbol(pen, symbol(index, series.published), at(spread.value));
            description += &format!(" {} {};", series.name, short(spread.value));
        }
    }
    Drawn::new(&chart.title, description)
}

/// Lines at 1, 2 and 5 times each power of ten, as far as their numbers find room.
fn rule_powers(pen: &Pen, axes: &Axes) {
    let decade = axes.rect.width() / (axes.x[1] - axes.x[0]);
    let factors: &[f64] = if decade > pen.em(9.0) { &[1.0, 2.0, 5.0] } else { &[1.0] };
    let stride = (pen.em(3.6) / decade).ceil() as i32;
    let powers = (axes.x[0].max(-12.0).floor() as i32..=axes.x[1].min(12.0) as i32)
        .filter(|power| power % stride == 0);
    for value in powers
        .flat_map(|power| factors.iter().map(move |factor| factor * libm::pow(10.0, power.into())))
    {
        if (axes.x[0]..=axes.x[1]).contains(&libm::log10(value)) {
            let x = axes.at([libm::log10(value), 0.0])[0];
            pen.line(&[[x, axes.rect.top], [x, axes.rect.bottom]], 0.7, pen.theme.faint);
            pen.label(&short(value), [x, axes.rect.bottom + pen.em(0.85)], Align::Centre);
        }
    }
}
