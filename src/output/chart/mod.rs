//! Charts, drawn by plotters: the same code paints on its SVG backend and on its bitmap backend.

mod axis;
mod canvas;
mod color;
mod curves;
mod font;
mod frame;
mod heat;
mod lines;
mod panels;
mod rows;
#[cfg(test)]
mod tests;

use std::io::{self, Write};

use plotters::prelude::{BitMapBackend, DrawingBackend, SVGBackend};

use self::canvas::{Canvas, units};
use self::font::SMALL;
use self::frame::Frame;
use super::text::one_line;
use crate::report::chart::{Chart, Plot};

/// A chart's height is known only once it is drawn, so its SVG begins this tall and is then cropped.
const ENDLESS: f64 = 50_000.0;
const MISSING_LETTERS: &str =
    "A box stands for a character that this image's font lacks. The SVG version has them all.";

/// A chart that is drawn.
pub(crate) struct Picture<'a> {
    chart: &'a Chart,
    /// Plotters' own `svg` element.
    drawn: String,
    height: f64,
}

impl<'a> Picture<'a> {
    pub(crate) fn of(chart: &'a Chart) -> Self {
        let mut drawn = String::new();
        let backend = SVGBackend::with_string(&mut drawn, size(chart, ENDLESS));
        let height = draw(chart, Canvas::new(backend, false), "");
        Self { chart, drawn, height }
    }

    /// An `svg` element, which serves both as a file and inside a page.
    pub(crate) fn svg(&self) -> String {
        let (across, down) = size(self.chart, self.height);
        let picture = maud::html! {
            svg xmlns="http://www.w3.org/2000/svg" width=(frame::width(self.chart)) height=(self.height)
                viewBox={ "0 0 " (across) " " (down) } text-rendering="geometricPrecision" stroke-linejoin="round" {
                title { (one_line(self.chart.heading())) }
                (maud::PreEscaped(&self.drawn))
            }
        };
        picture.into_string() + "\n"
    }

    pub(crate) fn png(&self, out: &mut dyn Write) -> io::Result<()> {
        let is_whole = self.drawn.chars().all(|letter| letter.is_ascii() || SMALL.has(letter));
        let (footnote, room) = if is_whole { ("", 0.0) } else { (MISSING_LETTERS, 2.0 * SMALL.leading()) };
        let (across, down) = size(self.chart, self.height + room);
        let mut pixels = vec![0; 3 * across as usize * down as usize];
        draw(
            self.chart,
            Canvas::new(BitMapBackend::with_buffer(&mut pixels, (across, down)), true),
            footnote,
        );

        let mut encoder = png::Encoder::new(out, across, down);
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_filter(png::Filter::Up);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&pixels)?;
        Ok(writer.finish()?)
    }
}

fn size(chart: &Chart, height: f64) -> (u32, u32) {
    (units(frame::width(chart)) as u32, units(height) as u32)
}

/// Returns the height that it filled.
fn draw(chart: &Chart, canvas: Canvas<impl DrawingBackend>, footnote: &str) -> f64 {
    let mut frame = Frame::new(chart, canvas);
    match &chart.plot {
        Plot::Lines(plot) => lines::draw(&mut frame, plot),
        Plot::Ranges(plot) | Plot::Spans(plot) | Plot::Expected(plot) | Plot::Tornado(plot) => {
            rows::draw(&mut frame, plot)
        }
        Plot::Panels(plot) => panels::draw(&mut frame, plot),
        Plot::Heat(plot) => heat::draw(&mut frame, plot),
    }
    frame.finish(footnote)
}
