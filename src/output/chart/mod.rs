//! Charts. Each is laid out once, with every text measured, and then painted as SVG and as PNG.

mod axis;
mod color;
mod font;
mod frame;
mod heat;
mod lines;
mod panels;
mod plane;
mod png;
mod recorder;
mod rows;
mod scene;
mod svg;
#[cfg(test)]
mod tests;

use std::io::{self, Write};

use self::frame::Frame;
use self::scene::Scene;
use crate::report::chart::{Chart, Plot};

/// A chart that is laid out and ready to paint.
pub(super) struct Picture<'a> {
    chart: &'a Chart,
    scene: Scene,
}

impl<'a> Picture<'a> {
    pub(super) fn of(chart: &'a Chart) -> Self {
        let mut frame = Frame::new(chart);
        match &chart.plot {
            Plot::Lines(plot) => lines::draw(&mut frame, plot),
            Plot::Ranges(plot) | Plot::Spans(plot) | Plot::Expected(plot) => rows::ranges(&mut frame, plot),
            Plot::Panels(plot) => panels::draw(&mut frame, plot),
            Plot::Tornado(plot) => rows::tornado(&mut frame, plot),
            Plot::Heat(plot) => heat::draw(&mut frame, plot),
        }
        Self { chart, scene: frame.finish() }
    }

    /// An `svg` element, which serves both as a file and inside a page.
    pub(super) fn svg(&self) -> io::Result<String> {
        svg::paint(&self.scene, self.chart.heading())
    }

    pub(super) fn png(&self, out: &mut dyn Write) -> io::Result<()> {
        png::paint(&self.scene, out)
    }
}
