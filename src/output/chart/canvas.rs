//! A plotters drawing area, with places in pixels from the top left.

use plotters::coord::Shift;
use plotters::element::{Drawable, PointCollection};
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::axis::ChartAxis;
use super::color::{GRID, RULE};
use super::font::{Font, TICK};

/// Plotters takes whole coordinates, so it is given this many to a pixel. They are the pixels of the PNG.
pub(super) const SCALE: f64 = 3.0;
/// The height that the labels above or below a plot take.
pub(super) const TICK_ROOM: f64 = 26.0;
const IN_MEMORY: &str = "drawing in memory, with the embedded font, cannot fail";

pub(super) type Point = (f64, f64);

pub(super) fn units(length: f64) -> i32 {
    (length * SCALE).round() as i32
}

pub(super) fn place((x, y): Point) -> (i32, i32) {
    (units(x), units(y))
}

pub(super) fn stroke(colour: impl Color, width: f64) -> ShapeStyle {
    colour.filled().stroke_width(units(width) as u32)
}

pub(super) struct Canvas<B: DrawingBackend> {
    area: DrawingArea<B, Shift>,
    is_bitmap: bool,
}

/// Where a plot lies, and how much room its labels have to the left and above.
#[derive(Clone, Copy, Default)]
pub(super) struct Bounds {
    pub(super) left: f64,
    pub(super) right: f64,
    pub(super) top: f64,
    pub(super) bottom: f64,
    pub(super) labels_left: f64,
    pub(super) labels_above: f64,
}

/// A plot, on which places are figures.
pub(super) struct Plane<B: DrawingBackend>(DrawingArea<B, Cartesian2d<ChartAxis, ChartAxis>>);

impl<B: DrawingBackend> Plane<B> {
    pub(super) fn draw<E: Drawable<B>>(&self, element: E)
    where
        for<'e> &'e E: PointCollection<'e, Point>,
    {
        self.0.draw(&element).expect(IN_MEMORY);
    }

    pub(super) fn pixel(&self, figures: Point) -> Point {
        let (x, y) = self.0.map_coordinate(&figures);
        (f64::from(x) / SCALE, f64::from(y) / SCALE)
    }
}

impl<B: DrawingBackend> Canvas<B> {
    pub(super) fn new(backend: B, is_bitmap: bool) -> Self {
        let area = backend.into_drawing_area();
        area.fill(&WHITE).expect(IN_MEMORY);
        Self { area, is_bitmap }
    }

    pub(super) fn draw<E: Drawable<B>>(&self, element: E)
    where
        for<'e> &'e E: PointCollection<'e, (i32, i32)>,
    {
        self.area.draw(&element).expect(IN_MEMORY);
    }

    pub(super) fn block(&self, from: Point, to: Point, colour: RGBColor) {
        self.draw(Rectangle::new([place(from), place(to)], colour.filled()));
    }

    pub(super) fn line(&self, from: Point, to: Point, width: f64, colour: impl Color) {
        self.draw(PathElement::new([place(from), place(to)], stroke(colour, width)));
    }

    /// Draws the axes and their labels. The grid follows the upright axis, or the other if that has no ticks.
    pub(super) fn plane(&self, bounds: Bounds, across: &ChartAxis, up: &ChartAxis) -> Plane<B> {
        let corner = (bounds.left - bounds.labels_left, bounds.top - bounds.labels_above);
        let size = (bounds.right - corner.0, bounds.bottom + TICK_ROOM - corner.1);
        let area = self.area.clone().shrink(place(corner), place(size));
        let mut chart = ChartBuilder::on(&area)
            .y_label_area_size(units(bounds.labels_left))
            .top_x_label_area_size(units(bounds.labels_above))
            .x_label_area_size(units(TICK_ROOM))
            .build_cartesian_2d(across.fitted(bounds.right - bounds.left), up.clone())
            .expect(IN_MEMORY);
        let labels = TICK.style(self.is_bitmap);
        let mut mesh = chart.configure_mesh();
        mesh.label_style(labels).bold_line_style(stroke(GRID, 1.0)).axis_style(stroke(RULE, 1.0));
        mesh.y_label_offset(units(TICK.drop(self.is_bitmap))).set_all_tick_mark_size(units(4.5));
        if !up.ticks.is_empty() {
            mesh.disable_x_mesh();
        }
        mesh.draw().expect(IN_MEMORY);
        Plane(chart.plotting_area().clone())
    }

    /// A line of text whose middle is at the height given.
    pub(super) fn text(&self, text: &str, at: Point, font: Font, side: HPos) {
        self.stack(&[text], at, font, side);
    }

    /// Lines of text, centred on the height given.
    pub(super) fn stack(&self, lines: &[impl AsRef<str>], (x, y): Point, font: Font, side: HPos) {
        let first = font.drop(self.is_bitmap) - (lines.len() as f64 - 1.0) / 2.0 * font.leading();
        for (number, line) in lines.iter().enumerate().filter(|(_, line)| !line.as_ref().is_empty()) {
            let (line, aside) = (line.as_ref(), first + number as f64 * font.leading());
            let write = |text: &str, along: f64, side: HPos| {
                let at = if font.upright { (x + aside, y - along) } else { (x + along, y + aside) };
                let style = font.style(self.is_bitmap).pos(Pos::new(side, VPos::Center));
                self.area.draw_text(text, &style, place(at)).expect(IN_MEMORY);
            };
            if self.is_bitmap {
                // The bitmap backend drops the space before each letter, so words would look uneven.
                for (letter, along) in font.letter_places(line, side) {
                    write(&letter.to_string(), along, HPos::Left);
                }
            } else {
                write(line, 0.0, side);
            }
        }
    }
}
