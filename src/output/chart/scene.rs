//! A picture as shapes and texts at fixed places, in pixels from the top left.

use std::io;

use plotters::prelude::{Color, DrawingBackend, RGBColor};

use super::font::Font;

/// Plotters takes whole coordinates, so it is given this many to a pixel.
pub(super) const GRAIN: f64 = 4.0;

pub(super) type Point = (f64, f64);

#[derive(Clone, Debug)]
pub(super) enum Shape {
    Block { from: Point, to: Point, colour: RGBColor },
    Disc { centre: Point, radius: f64, colour: RGBColor },
    Line { points: Vec<Point>, width: f64, colour: RGBColor },
    Area { points: Vec<Point>, colour: RGBColor, opacity: f64 },
}

/// Which part of a text is at its place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Align {
    Start,
    Middle,
    End,
}

impl Align {
    /// The share of the text that comes before its place.
    pub(super) fn share(self) -> f64 {
        match self {
            Self::Start => 0.0,
            Self::Middle => 0.5,
            Self::End => 1.0,
        }
    }
}

/// One line of text.
#[derive(Clone, Debug)]
pub(super) struct Label {
    pub(super) text: String,
    /// On its baseline.
    pub(super) at: Point,
    pub(super) font: Font,
    pub(super) align: Align,
    /// Reads from the bottom up.
    pub(super) turned: bool,
}

/// Labels lie over all shapes.
#[derive(Clone, Debug, Default)]
pub(super) struct Scene {
    pub(super) width: f64,
    pub(super) height: f64,
    pub(super) shapes: Vec<Shape>,
    pub(super) labels: Vec<Label>,
}

/// From the middle of a capital letter to its baseline, in ems.
const TO_BASELINE: f64 = 0.36;

impl Scene {
    /// A rectangle between any two opposite corners.
    pub(super) fn block(&mut self, a: Point, b: Point, colour: RGBColor) {
        let (from, to) = ((a.0.min(b.0), a.1.min(b.1)), (a.0.max(b.0), a.1.max(b.1)));
        self.shapes.push(Shape::Block { from, to, colour });
    }

    /// A level or upright line, set on half pixels so that it is sharp in the PNG.
    pub(super) fn rule(&mut self, from: Point, to: Point, width: f64, colour: RGBColor) {
        let edge = |at: f64| (2.0 * at - width).round() / 2.0;
        if from.0 == to.0 {
            self.block((edge(from.0), from.1), (edge(from.0) + width, to.1), colour);
        } else {
            self.block((from.0, edge(from.1)), (to.0, edge(from.1) + width), colour);
        }
    }

    /// A line of text whose middle is at the height given.
    pub(super) fn text(&mut self, text: &str, (x, y): Point, font: Font, align: Align) {
        if !text.is_empty() {
            let at = (x, y + font.size * TO_BASELINE);
            self.labels.push(Label { text: text.to_owned(), at, font, align, turned: false });
        }
    }

    /// Lines of text, centred on the height given.
    pub(super) fn stack(&mut self, lines: &[String], (x, y): Point, font: Font, align: Align) {
        for (at, line) in lines.iter().enumerate() {
            let down = (at as f64 - (lines.len() - 1) as f64 / 2.0) * font.leading();
            self.text(line, (x, y + down), font, align);
        }
    }

    /// A line of text that reads upwards, with its middle at the `x` given.
    pub(super) fn turned(&mut self, text: &str, (x, y): Point, font: Font, align: Align) {
        let at = (x + font.size * TO_BASELINE, y);
        self.labels.push(Label { text: text.to_owned(), at, font, align, turned: true });
    }
}

pub(super) fn grains(length: f64) -> i32 {
    (length * GRAIN).round() as i32
}

impl Shape {
    /// Paints onto a backend whose first row is `top` pixels down the scene.
    pub(super) fn paint(&self, backend: &mut impl DrawingBackend, top: f64) -> io::Result<()> {
        let place = |&(x, y): &Point| (grains(x), grains(y - top));
        let painted = match self {
            Self::Block { from, to, colour } => backend.draw_rect(place(from), place(to), colour, true),
            Self::Disc { centre, radius, colour } => {
                backend.draw_circle(place(centre), grains(*radius) as u32, colour, true)
            }
            Self::Line { points, width, colour } => {
                backend.draw_path(points.iter().map(place), &colour.stroke_width(grains(*width) as u32))
            }
            Self::Area { points, colour, opacity } => {
                backend.fill_polygon(points.iter().map(place), &colour.mix(*opacity))
            }
        };
        painted.map_err(|error| io::Error::other(error.to_string()))
    }
}
