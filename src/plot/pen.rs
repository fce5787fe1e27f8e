//! plotters' elements in CSS pixels. This is the only code that is compiled for each backend.

use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::Look;
use super::colour::{Colour, Theme};

pub(super) type Point = [f64; 2];

const FONT: &str = "Inter, Helvetica, Arial, sans-serif";
/// plotters measures text through the browser's window, which a worker and Node lack, so
/// widths are estimated from this typical share of the font size.
const CHARACTER_WIDTH: f64 = 0.57;

#[derive(Clone, Copy, Debug)]
pub(super) struct Rect {
    pub left: f64,
    pub top: f64,
    pub right: f64,
    pub bottom: f64,
}

impl Rect {
    pub fn width(&self) -> f64 {
        (self.right - self.left).max(1.0)
    }

    pub fn height(&self) -> f64 {
        (self.bottom - self.top).max(1.0)
    }

    pub fn centre(&self) -> Point {
        [(self.left + self.right) / 2.0, (self.top + self.bottom) / 2.0]
    }

    pub fn around([x, y]: Point, width: f64, height: f64) -> Self {
        Self {
            left: x - width / 2.0,
            top: y - height / 2.0,
            right: x + width / 2.0,
            bottom: y + height / 2.0,
        }
    }

    pub fn inset(self, by: f64) -> Self {
        Self {
            left: self.left + by,
            top: self.top + by,
            right: self.right - by,
            bottom: self.bottom - by,
        }
    }

    pub fn take_top(&mut self, height: f64) -> Self {
        self.top += height;
        Self { top: self.top - height, bottom: self.top, ..*self }
    }

    pub fn take_bottom(&mut self, height: f64) -> Self {
        self.bottom -= height;
        Self { top: self.bottom, bottom: self.bottom + height, ..*self }
    }

    pub fn take_left(&mut self, width: f64) -> Self {
        self.left += width;
        Self { left: self.left - width, right: self.left, ..*self }
    }
}

#[derive(Clone, Copy)]
pub(super) enum Align {
    Left,
    Centre,
    Right,
    /// Centred, and read from below.
    Upright,
}

/// The elements that figures are made of, in a backend's own pixels.
pub(super) trait Surface {
    fn polygon(&self, points: Vec<(i32, i32)>, style: ShapeStyle);
    fn path(&self, points: Vec<(i32, i32)>, style: ShapeStyle);
    fn circle(&self, centre: (i32, i32), radius: u32, style: ShapeStyle);
    fn text(&self, text: &str, at: (i32, i32), style: TextStyle);
}

// A canvas fails only on a negative radius and an SVG string never does, so there is no error to pass on.
impl<Backend: DrawingBackend> Surface for DrawingArea<Backend, Shift> {
    fn polygon(&self, points: Vec<(i32, i32)>, style: ShapeStyle) {
        self.draw(&Polygon::new(points, style)).ok();
    }

    fn path(&self, points: Vec<(i32, i32)>, style: ShapeStyle) {
        self.draw(&PathElement::new(points, style)).ok();
    }

    fn circle(&self, centre: (i32, i32), radius: u32, style: ShapeStyle) {
        self.draw(&Circle::new(centre, radius, style)).ok();
    }

    fn text(&self, text: &str, at: (i32, i32), style: TextStyle) {
        self.draw(&Text::new(text, at, style)).ok();
    }
}

pub(super) struct Pen<'a> {
    pub theme: Theme,
    /// How much thicker than usual lines and dots are.
    pub weight: f64,
    surface: &'a dyn Surface,
    scale: f64,
    font_size: f64,
    font_factor: f64,
}

impl<'a> Pen<'a> {
    pub fn new(surface: &'a dyn Surface, scale: f64, font_factor: f64, look: &Look) -> Self {
        let (weight, font_size) = if look.bold { (1.7, 16.0) } else { (1.0, 11.0) };
        Self { theme: Theme::new(look.dark), weight, surface, scale, font_size, font_factor }
    }

    /// A multiple of the font size.
    pub fn em(&self, times: f64) -> f64 {
        times * self.font_size
    }

    fn pixel(&self, [x, y]: Point) -> (i32, i32) {
        let pixel = |along: f64| (along * self.scale).clamp(-1e6, 1e6).round() as i32;
        (pixel(x), pixel(y))
    }

    fn pixels(&self, points: &[Point]) -> Vec<(i32, i32)> {
        points.iter().map(|&point| self.pixel(point)).collect()
    }

    fn length(&self, length: f64) -> u32 {
        (length * self.scale).round().max(1.0) as u32
    }

    pub fn polygon(&self, points: &[Point], colour: Colour) {
        self.surface.polygon(self.pixels(points), colour.filled());
    }

    pub fn fill(&self, Rect { left, top, right, bottom }: Rect, colour: Colour) {
        self.polygon(&[[left, top], [right, top], [right, bottom], [left, bottom]], colour);
    }

    pub fn line(&self, points: &[Point], width: f64, colour: Colour) {
        self.surface
            .path(self.pixels(points), colour.stroke_width(self.length(width * self.weight)));
    }

    pub fn dot(&self, centre: Point, radius: f64, colour: Colour) {
        self.surface.circle(self.pixel(centre), self.length(radius), colour.filled());
    }

    pub fn ring(&self, centre: Point, radius: f64, width: f64, colour: Colour) {
        let style = colour.stroke_width(self.length(width * self.weight));
        self.surface.circle(self.pixel(centre), self.length(radius), style);
    }

    /// Small text, centred on `at` from top to bottom.
    pub fn text(&self, text: &str, at: Point, align: Align, colour: Colour) {
        self.write(text, at, align, colour, 1.0);
    }

    pub fn label(&self, text: &str, at: Point, align: Align) {
        self.text(text, at, align, self.theme.muted);
    }

    pub fn heading(&self, text: &str, at: Point, align: Align) {
        self.write(text, at, align, self.theme.ink, 1.25);
    }

    /// Text on a patch of paper, to be read over other things.
    pub fn tag(&self, text: &str, at: Point, colour: Colour) {
        let patch = Rect::around(at, self.width_of(text) + self.em(0.6), self.em(1.35));
        self.fill(patch, self.theme.paper.mix(0.88));
        self.text(text, at, Align::Centre, colour);
    }

    fn write(&self, text: &str, at: Point, align: Align, colour: Colour, size: f64) {
        let size = self.em(size) * self.scale * self.font_factor;
        let font = FontDesc::new(FontFamily::Name(FONT), size, FontStyle::Normal);
        let (side, turn) = match align {
            Align::Left => (HPos::Left, FontTransform::None),
            Align::Centre => (HPos::Center, FontTransform::None),
            Align::Right => (HPos::Right, FontTransform::None),
            Align::Upright => (HPos::Center, FontTransform::Rotate270),
        };
        let style = font.transform(turn).color(&colour).pos(Pos::new(side, VPos::Center));
        // XML has no way to write most control characters.
        let text =
            text.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ");
        self.surface.text(&text, self.pixel(at), style);
    }

    pub fn width_of(&self, text: &str) -> f64 {
        text.chars().count() as f64 * self.em(CHARACTER_WIDTH)
    }

    /// The text, cut with an ellipsis if it is wider than `width`.
    pub fn fit(&self, text: &str, width: f64) -> String {
        let room = (width / self.em(CHARACTER_WIDTH) + 0.01) as usize;
        if text.chars().count() <= room {
            return text.into();
        }
        text.chars().take(room.saturating_sub(1)).chain(['…']).collect()
    }
}
