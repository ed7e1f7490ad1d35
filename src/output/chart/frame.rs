//! What every chart has around its plot: titles, legend, notes and caveat, set from the top down.

use plotters::prelude::DrawingBackend;
use plotters::style::text_anchor::HPos;

use super::canvas::Canvas;
use super::color::{BAND, DARK, GRID, Marker};
use super::font::{FIGURE, Font, SMALL, SUBTITLE, TITLE};
use crate::engine::metric::Unit;
use crate::report::chart::Chart;
use crate::words::{capital, thousands};

pub(super) const LEFT: f64 = 24.0;
const MAX_KEYS: usize = 24;

/// What a legend shows beside a label.
#[derive(Clone, Copy)]
pub(super) enum LegendEntry {
    Marker(Marker),
    Reference,
    Band,
}

pub(super) fn width(chart: &Chart) -> f64 {
    if chart.compact { 480.0 } else { 800.0 }
}

pub(super) struct Frame<'a, B: DrawingBackend> {
    pub(super) chart: &'a Chart,
    pub(super) canvas: Canvas<B>,
    /// How far down the picture is filled.
    pub(super) y: f64,
    notes: Vec<String>,
}

impl<'a, B: DrawingBackend> Frame<'a, B> {
    pub(super) fn new(chart: &'a Chart, canvas: Canvas<B>) -> Self {
        let mut frame = Self { chart, canvas, y: 16.0, notes: Vec::new() };
        frame.paragraph(chart.heading(), if chart.compact { Font { size: 14.0, ..TITLE } } else { TITLE }, 3);
        frame.y += 3.0;
        frame.paragraph(&chart.subheading(), if chart.compact { SMALL } else { SUBTITLE }, 4);
        frame.y += if chart.compact { 4.0 } else { 16.0 };
        frame
    }

    /// The margin opposite [`LEFT`].
    pub(super) fn right(&self) -> f64 {
        width(self.chart) - LEFT
    }

    pub(super) fn unit(&self) -> Unit {
        self.chart.quantity.unit
    }

    /// What the figures measure, with their unit.
    pub(super) fn measure(&self) -> String {
        let unit = match self.unit() {
            Unit::Rate => " (%)",
            Unit::Points => " (percentage points)",
            Unit::Number => "",
        };
        capital(&self.chart.quantity.label) + unit
    }

    /// Text across the whole width, in at most `most` lines.
    pub(super) fn paragraph(&mut self, text: &str, font: Font, most: usize) {
        for line in font.wrap(text, self.right() - LEFT, most) {
            self.canvas.text(&line, (LEFT, self.y + font.leading() / 2.0), font, HPos::Left);
            self.y += font.leading();
        }
    }

    /// Text centred between two places, in at most two lines.
    pub(super) fn caption(&mut self, text: &str, font: Font, left: f64, right: f64) {
        let middle = (left + right) / 2.0;
        for line in font.wrap(text, 2.0 * (middle - LEFT).min(self.right() - middle), 2) {
            self.canvas.text(&line, (middle, self.y + font.leading() / 2.0), font, HPos::Center);
            self.y += font.leading();
        }
    }

    /// A legend in rows above the plot.
    pub(super) fn legend(&mut self, entries: &[(LegendEntry, &str)]) {
        const ROW: f64 = 20.0;
        self.shown(entries.len().min(MAX_KEYS), entries.len(), "legend entries");
        let mut x = LEFT;
        for (key, label) in entries.iter().take(MAX_KEYS) {
            let label = FIGURE.fit(label, self.right() - LEFT - 20.0);
            let width = 20.0 + FIGURE.width(&label);
            if x > LEFT && x + width > self.right() {
                (x, self.y) = (LEFT, self.y + ROW);
            }
            let y = self.y + ROW / 2.0;
            match key {
                LegendEntry::Marker(marker) => marker.draw(&self.canvas, (x + 7.0, y), 4.5),
                LegendEntry::Reference => self.canvas.line((x + 7.0, y - 7.0), (x + 7.0, y + 7.0), 1.5, DARK),
                LegendEntry::Band => self.canvas.block((x, y - 7.0), (x + 14.0, y + 7.0), BAND),
            }
            self.canvas.text(&label, (x + 20.0, y), FIGURE, HPos::Left);
            x += width + 18.0;
        }
        self.y += if entries.is_empty() { 0.0 } else { ROW + 8.0 };
    }

    /// Adds a sentence to the small print.
    pub(super) fn note(&mut self, sentence: &str) {
        if self.notes.iter().all(|note| note != sentence) {
            self.notes.push(sentence.to_owned());
        }
    }

    /// Owns up if only some of the things were drawn.
    pub(super) fn shown(&mut self, shown: usize, all: usize, things: &str) {
        if shown < all {
            let (shown, all) = (thousands(shown as u64), thousands(all as u64));
            self.note(&format!("Only {shown} of {all} {things} are drawn; results.csv has every figure."));
        }
    }

    /// Takes the place of a plot that has no figures.
    pub(super) fn nothing(&mut self) {
        self.paragraph("There are no figures to draw.", FIGURE, 1);
    }

    /// Adds the small print, and returns the height of the picture.
    pub(super) fn finish(mut self, footnote: &str) -> f64 {
        self.y += if self.chart.compact { 4.0 } else { 14.0 };
        self.canvas.line((LEFT, self.y), (self.right(), self.y), 1.0, GRID);
        self.y += 6.0;
        self.paragraph(&self.notes.join(" "), SMALL, 4);
        self.paragraph(&self.chart.caveat, SMALL, 8);
        self.paragraph(footnote, SMALL, 2);
        (self.y + 12.0).ceil()
    }
}
