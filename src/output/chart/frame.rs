//! What every chart has around its plot: titles, legend, notes and caveat, set from the top down.

use super::color::{BAND, DARK, GRID, Marker};
use super::font::{COMPACT_TITLE, FIGURE, Font, SMALL, SUBTITLE, TICK, TITLE};
use super::scene::{Align, Scene};
use crate::engine::metric::Unit;
use crate::output::text::JOINTS;
use crate::report::chart::{Chart, Tick};
use crate::words::{capital, thousands};

pub(super) const LEFT: f64 = 24.0;
const WIDTH: f64 = 800.0;
const COMPACT_WIDTH: f64 = 480.0;
const MAX_KEYS: usize = 24;

/// What a legend shows beside a label.
#[derive(Clone, Copy)]
pub(super) enum LegendEntry {
    Marker(Marker),
    Reference,
    Band,
}

pub(super) struct Frame<'a> {
    pub(super) chart: &'a Chart,
    pub(super) scene: Scene,
    /// How far down the picture is filled.
    pub(super) y: f64,
    notes: Vec<String>,
}

impl<'a> Frame<'a> {
    pub(super) fn new(chart: &'a Chart) -> Self {
        let width = if chart.compact { COMPACT_WIDTH } else { WIDTH };
        let mut frame =
            Self { chart, scene: Scene { width, ..Scene::default() }, y: 16.0, notes: Vec::new() };
        frame.paragraph(chart.heading(), if chart.compact { COMPACT_TITLE } else { TITLE }, 3);
        frame.y += 3.0;
        frame.paragraph(&chart.subheading(), if chart.compact { SMALL } else { SUBTITLE }, 4);
        frame.y += if chart.compact { 4.0 } else { 16.0 };
        frame
    }

    /// The margin opposite [`LEFT`].
    pub(super) fn right(&self) -> f64 {
        self.scene.width - LEFT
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
            self.scene.text(&line, (LEFT, self.y + font.leading() / 2.0), font, Align::Start);
            self.y += font.leading();
        }
    }

    /// Text centred between two places, in at most two lines.
    pub(super) fn caption(&mut self, text: &str, font: Font, left: f64, right: f64) {
        let middle = (left + right) / 2.0;
        for line in font.wrap(text, 2.0 * (middle - LEFT).min(self.right() - middle), 2) {
            self.scene.text(&line, (middle, self.y + font.leading() / 2.0), font, Align::Middle);
            self.y += font.leading();
        }
    }

    /// A line of labels under their places, of which every second, third... is drawn if not all fit.
    /// Returns the places that got theirs.
    pub(super) fn tick_labels(&mut self, ticks: &[Tick]) -> Vec<f64> {
        let edge = self.scene.width;
        let width = |at: usize| TICK.width(&ticks[at].label);
        let middle = |at: usize| ticks[at].at.max(4.0 + width(at) / 2.0).min(edge - 4.0 - width(at) / 2.0);
        let clear = |a: usize, b: usize| middle(b) - middle(a) >= (width(a) + width(b)) / 2.0 + 10.0;
        let fits = |&stride: &usize| (stride..ticks.len()).step_by(stride).all(|at| clear(at - stride, at));
        let stride = (1..=ticks.len()).find(fits).unwrap_or(1);
        for at in (0..ticks.len()).step_by(stride) {
            self.scene.text(&ticks[at].label, (middle(at), self.y + 12.0), TICK, Align::Middle);
        }
        self.y += 24.0;
        ticks.iter().step_by(stride).map(|tick| tick.at).collect()
    }

    /// Every label under its place, where places are `gap` apart: wrapped if the words fit, or else on end.
    pub(super) fn category_labels(&mut self, labels: &[Tick], gap: f64) {
        const LONGEST: f64 = 150.0;
        let room = (gap - 6.0).min(LONGEST);
        let mut words =
            labels.iter().flat_map(|tick| tick.label.split(' ').flat_map(|it| it.split_inclusive(JOINTS)));
        let level = room > 90.0 || words.all(|word| TICK.width(word) <= room);
        let mut depth: f64 = 0.0;
        for Tick { at, label: text } in labels {
            let x = *at;
            if level {
                let lines = TICK.wrap(text, room, 4);
                let height = lines.len() as f64 * TICK.leading();
                self.scene.stack(&lines, (x, self.y + height / 2.0), TICK, Align::Middle);
                depth = depth.max(height);
            } else {
                let lines = TICK.wrap(text, LONGEST, ((room / TICK.leading()) as usize).clamp(1, 3));
                for (at, line) in lines.iter().enumerate() {
                    let aside = (at as f64 - (lines.len() - 1) as f64 / 2.0) * TICK.leading();
                    self.scene.turned(line, (x + aside, self.y + 2.0), TICK, Align::End);
                }
                depth = depth.max(TICK.widest(lines) + 2.0);
            }
        }
        self.y += depth + 6.0;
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
                LegendEntry::Marker(marker) => marker.draw(&mut self.scene, (x + 7.0, y), 4.5),
                LegendEntry::Reference => self.scene.rule((x + 7.0, y - 7.0), (x + 7.0, y + 7.0), 1.5, DARK),
                LegendEntry::Band => self.scene.block((x, y - 7.0), (x + 14.0, y + 7.0), BAND),
            }
            self.scene.text(&label, (x + 20.0, y), FIGURE, Align::Start);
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

    pub(super) fn finish(mut self) -> Scene {
        self.y += if self.chart.compact { 4.0 } else { 14.0 };
        self.scene.rule((LEFT, self.y), (self.right(), self.y), 1.0, GRID);
        self.y += 6.0;
        self.paragraph(&self.notes.join(" "), SMALL, 4);
        self.paragraph(&self.chart.caveat, SMALL, 8);
        Scene { height: (self.y + 12.0).ceil(), ..self.scene }
    }
}
