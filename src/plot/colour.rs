//! Colours that people with any common colour blindness can tell apart.

use colorous::Gradient;
use plotters::style::{Color, RGBAColor};

use crate::math::{range, ranked};

pub(super) type Colour = RGBAColor;

/// Okabe and Ito's palette, then three of Tol's.
const CLASSES: [u32; 10] = [
    0x0072b2, 0xe69f00, 0x009e73, 0xcc79a7, 0x56b4e9, 0xd55e00, 0xc9bb2a, 0x8c6bb1, 0x999933,
    0x8a8a8a,
];
/// Tol's bright and muted palettes, so that a cluster is not mistaken for a class.
const CLUSTERS: [u32; 10] = [
    0x4477aa, 0xee6677, 0x44aa99, 0xccbb44, 0xaa3377, 0x66ccee, 0xee8866, 0x228833, 0x9988dd,
    0x997755,
];

const fn rgb(code: u32) -> Colour {
    RGBAColor((code >> 16) as u8, (code >> 8) as u8, code as u8, 1.0)
}

/// A colour as CSS writes it.
pub fn hex(colour: RGBAColor) -> String {
    format!("#{:02x}{:02x}{:02x}", colour.0, colour.1, colour.2)
}

pub(super) fn of_class(index: usize) -> Colour {
    category(&CLASSES, index)
}

pub(super) fn of_cluster(index: usize) -> Colour {
    category(&CLUSTERS, index)
}

/// Past the palette's end, steps of the golden ratio round a colour wheel stay far apart.
fn category(palette: &[u32], index: usize) -> Colour {
    palette.get(index).map_or_else(
        || on(colorous::RAINBOW, (index as f64 * 0.618_034).fract()),
        |&code| rgb(code),
    )
}

pub(super) fn on(gradient: Gradient, position: f64) -> Colour {
    let colour = gradient.eval_continuous(position);
    RGBAColor(colour.r, colour.g, colour.b, 1.0)
}

/// The page's own neutrals and accent, as in `www/ui/style/theme.css`.
#[derive(Clone, Copy)]
pub(super) struct Theme {
    pub paper: Colour,
    pub ink: Colour,
    pub muted: Colour,
    pub faint: Colour,
    pub accent: Colour,
    pub alert: Colour,
}

impl Theme {
    pub fn new(dark: bool) -> Self {
        let [paper, ink, muted, faint, accent, alert] = match dark {
            false => [0xffffff, 0x1d2330, 0x5b6475, 0xe9ebf0, 0x4b4fd1, 0xd5480a],
            true => [0x1a1d25, 0xe8eaf0, 0xa2aabb, 0x2c313d, 0x9fa4ff, 0xff8f57],
        }
        .map(rgb);
        Self { paper, ink, muted, faint, accent, alert }
    }

    /// The line of each of `count` panels. The last, which is DDR-SOM's, has the accent.
    pub fn of_panel(&self, panel: usize, count: usize) -> Colour {
        if panel + 1 == count { self.accent } else { [self.muted, of_class(1)][panel % 2] }
    }

    /// A link of value `v`: its width, and a colour that pales as it slackens.
    pub fn of_link(&self, v: f64) -> (f64, Colour) {
        let slack = (v - 1.0).clamp(0.0, 1.0);
        (1.6 - 0.85 * slack, self.ink.mix(0.85 - 0.5 * slack))
    }
}

/// Where values lie on a colour ramp: evenly, except that outliers share a short end of it.
#[derive(Clone, Debug)]
pub struct ColourScale {
    /// Rising values, each with its position from 0 to 1.
    knots: Vec<(f64, f64)>,
}

/// The share of the ramp that outliers get, at each end that has some.
const OUTLIER_SHARE: f64 = 0.2;

impl ColourScale {
    /// An even scale.
    pub fn between(low: f64, high: f64) -> Self {
        Self { knots: vec![(low, 0.0), (high, 1.0)] }
    }

    /// A scale over `values`. An outlier lies beyond the middle 90% by more than their range.
    pub fn over(values: &[f64]) -> Self {
        let (Some(last), mut values) = (values.len().checked_sub(1), values.to_vec()) else {
            return Self::between(0.0, 0.0);
        };
        let mut ends =
            |rank| [rank, last - rank].map(|rank| ranked(&mut values, rank).unwrap_or(0.0));
        let ([least, most], [lower, upper]) = (ends(0), ends(last.div_ceil(20).min(last / 2)));
        // Where most values are all but equal, as for a rare 0/1 column, the others are the picture.
        let quartiles = ends(last / 4);
        let is_spread = quartiles[1] - quartiles[0] > 0.05 * (upper - lower);
        let reach = if is_spread { upper - lower } else { f64::INFINITY };
        let (low, high) = range(
            values.into_iter().filter(|&value| value >= lower - reach && value <= upper + reach),
        );
        // Squeezing pays only where the outliers would take more than their share.
        let far = |gap: f64| gap > (high - low) * 2.0 * OUTLIER_SHARE;
        let mut knots = vec![(least, 0.0)];
        knots.extend(far(low - least).then_some((low, OUTLIER_SHARE)));
        knots.extend(far(most - high).then_some((high, 1.0 - OUTLIER_SHARE)));
        knots.push((most, 1.0));
        Self { knots }
    }

    /// The value's place on the ramp.
    pub fn position(&self, value: f64) -> f64 {
        interpolate(self.knots.iter().copied(), value).unwrap_or(0.5)
    }

    /// The legend: true values, each with its place on the ramp.
    pub fn ticks(&self) -> Vec<(f64, f64)> {
        let swapped = self.knots.iter().map(|&(value, position)| (position, value));
        let mut ticks = self.knots.clone();
        match interpolate(swapped, 0.5) {
            Some(middle) if ticks[0].0 < ticks[ticks.len() - 1].0 => ticks.push((middle, 0.5)),
            _ => ticks = vec![(ticks[0].0, 0.5)],
        }
        ticks
    }
}

/// The polyline through `knots` at `x`; none where it has no width.
fn interpolate(knots: impl Iterator<Item = (f64, f64)>, x: f64) -> Option<f64> {
    let knots: Vec<_> = knots.collect();
    let piece = knots.array_windows().find(|[_, (end, _)]| x <= *end);
    let [(x0, y0), (x1, y1)] = *piece.or(knots.last_chunk())?;
    (x1 > x0).then(|| y0 + (y1 - y0) * ((x - x0) / (x1 - x0)).clamp(0.0, 1.0))
}
