//! Charts with a row for each thing: ranges and tornadoes.

use plotters::prelude::{Color, DrawingBackend, ErrorBar, PathElement, Rectangle};
use plotters::style::text_anchor::HPos;

use super::axis::{ChartAxis, Extent, extent};
use super::canvas::{Bounds, Plane, TICK_ROOM, stroke, units};
use super::color::{BAND, DARK, Marker, RULE, STRIPE};
use super::font::{AXIS, FIGURE, Font, LABEL, SMALL, TICK};
use super::frame::{Frame, LEFT, LegendEntry};
use crate::output::text::one_line;
use crate::report::chart::{Band, Dot, Plot, RangeRow, Ranges};
use crate::report::figures::{figure, margin};
use crate::stats::estimate::Estimate;
use crate::words::capital;

/// Figures drawn in one chart, and in one of its rows.
const MAX_LANES: usize = 160;
const MAX_IN_ROW: usize = 12;
/// The height that one figure takes.
const LANE: f64 = 17.0;
const COMPACT_LANE: f64 = 14.0;
const WIDEST_LABEL: f64 = 270.0;
const WIDEST_TAG: f64 = 110.0;
const WIDEST_FIGURE: f64 = 80.0;
const WIDEST_DOUBT: f64 = 130.0;
/// A plot taller than this has its ticks at the top as well.
const TALL: f64 = 520.0;

/// Over the values that a tornado has tried.
const TRIED_HEADING: &str = "To";

struct Rows<'a> {
    things: &'a str,
    rows: Vec<RangeRow>,
    /// Its bars start at the reference. Others start at zero, where the axis can reach it.
    is_tornado: bool,
    reference: Option<f64>,
    band: Option<&'a Band>,
}

pub(super) fn draw(frame: &mut Frame<impl DrawingBackend>, plot: &Ranges) {
    let is_tornado = matches!(frame.chart.plot, Plot::Tornado(_));
    let reference = plot.reference.as_ref().filter(|it| it.at.is_finite());
    let band = plot.band.as_ref().filter(|it| it.low.is_finite() && it.high.is_finite());
    let mut legend: Vec<_> =
        plot.legend.iter().map(|it| (LegendEntry::Marker(Marker::of(it.color)), it.label.as_str())).collect();
    if let Some(reference) = reference {
        let place = if is_tornado { 0 } else { legend.len() };
        legend.insert(place, (LegendEntry::Reference, &reference.label));
    }
    legend.extend(band.map(|it| (LegendEntry::Band, it.label.as_str())));
    frame.legend(&legend);
    let reference = reference.map(|it| it.at);
    Rows { things: &plot.things, rows: plot.rows.clone(), is_tornado, reference, band }.draw(frame);
}

/// A row with no figures is a heading.
fn font(row: &RangeRow) -> Font {
    if row.dots.is_empty() { AXIS } else { LABEL }
}

/// Where the parts of a row lie, from left to right.
struct Columns {
    label_width: f64,
    tags_end: f64,
    left: f64,
    right: f64,
    figures_end: f64,
    axis: ChartAxis,
}

/// A figure and its margin, as printed. A plausible range is lopsided, so both its ends are given.
fn printed(estimate: Estimate, frame: &Frame<impl DrawingBackend>) -> (String, String) {
    let unit = frame.unit();
    let doubt = match frame.chart.plot {
        Plot::Expected(_) if estimate.margin() == 0.0 => String::new(),
        Plot::Spans(_) | Plot::Expected(_) => {
            format!("({} to {})", figure(estimate.low, unit), figure(estimate.high, unit))
        }
        _ => margin(estimate, unit),
    };
    (FIGURE.fit(&figure(estimate.value, unit), WIDEST_FIGURE), SMALL.fit(&doubt, WIDEST_DOUBT))
}

impl Rows<'_> {
    fn dots(&self) -> impl Iterator<Item = &Dot> {
        self.rows.iter().flat_map(|row| &row.dots)
    }

    /// Drops what cannot be drawn, or would make the picture too tall to read.
    fn thin(&mut self, frame: &mut Frame<impl DrawingBackend>) {
        self.rows.iter_mut().for_each(|row| row.dots.retain(|dot| dot.estimate.is_finite()));
        let fullest = self.rows.iter().map(|row| row.dots.len()).fold(1, usize::max);
        frame.shown(fullest.min(MAX_IN_ROW), fullest, "figures in a row");
        self.rows.iter_mut().for_each(|row| row.dots.truncate(MAX_IN_ROW));
        let (all, most) = (self.rows.len(), MAX_LANES / fullest.min(MAX_IN_ROW));
        if all > most {
            // Rows tend to come ranked, so the two ends say the most.
            self.rows.splice(most / 2..all - most / 2, [RangeRow::heading("…")]);
            frame.shown(most / 2 * 2, all, "rows, the first and the last,");
        }
    }

    fn columns(&self, frame: &Frame<impl DrawingBackend>) -> Columns {
        let names = self.rows.iter().map(|row| font(row).width(&one_line(&row.label))).fold(0.0, f64::max);
        let label_width = names
            .max(AXIS.width(&one_line(&capital(self.things))))
            .min(WIDEST_LABEL.min(frame.right() / 3.0 + 20.0));
        let tags = self.dots().map(|dot| TICK.fit(&dot.tried, WIDEST_TAG));
        let tags =
            if self.is_tornado { 14.0 + TICK.widest(tags).max(AXIS.width(TRIED_HEADING)) } else { 0.0 };
        let (figures, margins): (Vec<_>, Vec<_>) = self.dots().map(|it| printed(it.estimate, frame)).unzip();
        let tags_end = LEFT + label_width + tags;
        let figures_end = frame.right() - SMALL.widest(margins) - 5.0;
        let (left, right) = (tags_end + 24.0, figures_end - FIGURE.widest(figures) - 20.0);

        let ends = self.dots().flat_map(|dot| [dot.estimate.low, dot.estimate.value, dot.estimate.high]);
        let values =
            ends.chain(self.reference).chain(self.band.into_iter().flat_map(|band| [band.low, band.high]));
        let Extent { low, high } = extent(values);
        let reach = [if self.is_tornado { low } else { low.min(0.0) }, high];
        let axis = ChartAxis::over(reach, frame.unit(), ((right - left) / 52.0).clamp(4.0, 10.0));
        Columns { label_width, tags_end, left, right, figures_end, axis }
    }

    fn draw(mut self, frame: &mut Frame<impl DrawingBackend>) {
        self.thin(frame);
        if self.dots().next().is_none() {
            return frame.nothing();
        }
        let columns = self.columns(frame);
        let names = self.rows.iter().map(|row| font(row).wrap(&row.label, columns.label_width, 3));
        let names: Vec<Vec<String>> = names.collect();
        let (lane_height, padding) = match frame.chart.compact {
            true => (COMPACT_LANE, 1.0),
            false => (LANE, if self.dots().count() <= 12 { 15.0 } else { 7.0 }),
        };
        let lines = names.iter().zip(&self.rows).map(|(name, row)| name.len().max(row.dots.len()).max(1));
        let heights: Vec<f64> = lines.map(|lines| lines as f64 * lane_height + padding).collect();
        if !frame.chart.compact {
            let things = AXIS.fit(&capital(self.things), columns.label_width);
            frame.canvas.text(&things, (LEFT, frame.y + 12.0), AXIS, HPos::Left);
            let tags = if self.is_tornado { TRIED_HEADING } else { "" };
            frame.canvas.text(tags, (columns.tags_end, frame.y + 12.0), AXIS, HPos::Right);
            frame.y += TICK_ROOM;
        }
        let plane = self.backdrop(frame, &columns, &heights);
        for ((row, name), height) in self.rows.iter().zip(&names).zip(&heights) {
            let middle = frame.y + height / 2.0;
            frame.canvas.stack(name, (LEFT, middle), font(row), HPos::Left);
            for (at, dot) in row.dots.iter().enumerate() {
                let y = middle + (at as f64 - (row.dots.len() - 1) as f64 / 2.0) * lane_height;
                self.dot(frame, &plane, &columns, dot, y);
            }
            frame.y += height;
        }
        frame.y += TICK_ROOM;
        frame.caption(&frame.measure(), AXIS, columns.left, columns.right);
        if self.dots().any(|dot| dot.estimate.margin() > 0.0) {
            frame.note(match frame.chart.plot {
                Plot::Spans(_) => "Whiskers span plausible values of the stand-ins, which are a judgement.",
                Plot::Expected(_) => "Whiskers span what luck could give in as many games as were logged.",
                _ => "Whiskers and ± give 95% intervals; a narrow one is hidden by its marker.",
            });
        }
    }

    /// Stripes, the axis, the band and the reference line.
    fn backdrop<B: DrawingBackend>(&self, frame: &Frame<B>, columns: &Columns, heights: &[f64]) -> Plane<B> {
        let (&Columns { left, right, ref axis, .. }, top, mut bottom) = (columns, frame.y, frame.y);
        for (at, height) in heights.iter().enumerate() {
            if at % 2 == 0 {
                frame.canvas.block((LEFT - 8.0, bottom), (frame.right() + 8.0, bottom + height), STRIPE);
            }
            bottom += height;
        }
        let clears_heading = left - TICK.width(&axis.ticks[0].label) / 2.0 > columns.tags_end + 2.0;
        let labels_above =
            if bottom - top > TALL && clears_heading && !frame.chart.compact { TICK_ROOM } else { 0.0 };
        let bounds = Bounds { left, right, top, bottom, labels_above, labels_left: 0.0 };
        let plane = frame.canvas.plane(bounds, axis, &ChartAxis::of_pixels(top, bottom));
        if let Some(&Band { low, high, .. }) = self.band {
            plane.draw(Rectangle::new([(low, top), (high, bottom)], BAND.filled()));
        }
        let zero = (axis.low <= 0.0 && axis.high >= 0.0).then_some((0.0, stroke(RULE, 1.0)));
        for (at, style) in zero.into_iter().chain(self.reference.map(|at| (at, stroke(DARK, 1.5)))) {
            plane.draw(PathElement::new([(at, top), (at, bottom)], style));
        }
        plane
    }

    fn dot<B: DrawingBackend>(
        &self,
        frame: &Frame<B>,
        plane: &Plane<B>,
        columns: &Columns,
        dot: &Dot,
        y: f64,
    ) {
        let (Estimate { low, value, high, .. }, marker) = (dot.estimate, Marker::of(dot.color));
        // A bar from the end of a cut axis would mislead.
        let origin = if !self.is_tornado && columns.axis.high >= 0.0 { Some(0.0) } else { self.reference };
        if let Some(start) = origin {
            let bar = [(start, y - 5.5), (value, y + 5.5)];
            plane.draw(Rectangle::new(bar, marker.colour.mix(0.34).filled()));
        }
        if plane.pixel((high, y)).0 - plane.pixel((low, y)).0 > 6.0 {
            let caps = units(6.7) as u32;
            plane.draw(ErrorBar::new_horizontal(y, low, value, high, stroke(marker.colour, 1.4), caps));
        }
        marker.draw(&frame.canvas, plane.pixel((value, y)), 4.75);
        let (figure, margin) = printed(dot.estimate, frame);
        frame.canvas.text(&TICK.fit(&dot.tried, WIDEST_TAG), (columns.tags_end, y), TICK, HPos::Right);
        frame.canvas.text(&figure, (columns.figures_end, y), FIGURE, HPos::Right);
        frame.canvas.text(&margin, (columns.figures_end + 5.0, y + 0.4), SMALL, HPos::Left);
    }
}
