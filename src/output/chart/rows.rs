//! Charts with a row for each thing: ranges and tornadoes.

use super::axis::{ChartAxis, grounded};
use super::color::{BAND, DARK, GRID, Marker, RULE, STRIPE};
use super::font::{AXIS, FIGURE, Font, LABEL, SMALL, TICK};
use super::frame::{Frame, LEFT, LegendEntry};
use super::scene::{Align, Shape};
use crate::output::text::one_line;
use crate::report::chart::{Band, ColorRole, Dot, Plot, Ranges, Tick, Tornado};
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

/// One figure of a row.
struct Lane<'a> {
    color: ColorRole,
    estimate: Estimate,
    /// Printed before the plot.
    tag: &'a str,
}

struct LaneRow<'a> {
    label: &'a str,
    lanes: Vec<Lane<'a>>,
}

impl LaneRow<'_> {
    /// A row with no figures is a heading.
    fn font(&self) -> Font {
        if self.lanes.is_empty() { AXIS } else { LABEL }
    }
}

struct Rows<'a> {
    things: &'a str,
    /// The heading over the lanes' tags.
    tags: &'a str,
    rows: Vec<LaneRow<'a>>,
    /// Whether bars are to start at zero, where the axis can reach it, rather than at the reference.
    from_zero: bool,
    reference: Option<f64>,
    band: Option<&'a Band>,
}

pub(super) fn ranges(frame: &mut Frame, plot: &Ranges) {
    let reference = plot.reference.as_ref().filter(|it| it.at.is_finite());
    let band = plot.band.as_ref().filter(|it| it.low.is_finite() && it.high.is_finite());
    let mut legend: Vec<_> =
        plot.legend.iter().map(|it| (LegendEntry::Marker(Marker::of(it.color)), it.label.as_str())).collect();
    legend.extend(reference.map(|it| (LegendEntry::Reference, it.label.as_str())));
    legend.extend(band.map(|it| (LegendEntry::Band, it.label.as_str())));
    frame.legend(&legend);
    let lane = |&Dot { color, estimate }: &Dot| Lane { color, estimate, tag: "" };
    let rows =
        plot.rows.iter().map(|row| LaneRow { label: &row.label, lanes: row.dots.iter().map(lane).collect() });
    let reference = reference.map(|it| it.at);
    Rows { things: &plot.things, tags: "", rows: rows.collect(), from_zero: true, reference, band }
        .draw(frame);
}

pub(super) fn tornado(frame: &mut Frame, plot: &Tornado) {
    let centre = plot.centre;
    if !centre.is_finite() {
        return frame.nothing();
    }
    let unchanged = format!("With nothing changed: {}", figure(centre, frame.unit()));
    let key = |color| LegendEntry::Marker(Marker::of(color));
    frame.legend(&[
        (LegendEntry::Reference, &unchanged),
        (key(ColorRole::Harder), "Lower"),
        (key(ColorRole::Easier), "Higher"),
    ]);

    let color = |value: f64| match value.total_cmp(&centre) {
        std::cmp::Ordering::Less => ColorRole::Harder,
        std::cmp::Ordering::Equal => ColorRole::Muted,
        std::cmp::Ordering::Greater => ColorRole::Easier,
    };
    let rows = plot.rows.iter().map(|row| {
        let lanes = row.ends.iter().map(|end| Lane {
            color: color(end.estimate.value),
            estimate: end.estimate,
            tag: &end.tried,
        });
        LaneRow { label: &row.label, lanes: lanes.collect() }
    });
    let (things, tags) = ("What is changed", "To");
    Rows { things, tags, rows: rows.collect(), from_zero: false, reference: Some(centre), band: None }
        .draw(frame);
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

impl Columns {
    fn x(&self, value: f64) -> f64 {
        self.left + self.axis.share(value) * (self.right - self.left)
    }
}

/// A figure and its margin, as printed. A plausible range is lopsided, so both its ends are given.
fn printed(estimate: Estimate, frame: &Frame) -> (String, String) {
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
    fn lanes(&self) -> impl Iterator<Item = &Lane<'_>> {
        self.rows.iter().flat_map(|row| &row.lanes)
    }

    /// Drops what cannot be drawn, or would make the picture too tall to read.
    fn thin(&mut self, frame: &mut Frame) {
        self.rows.iter_mut().for_each(|row| row.lanes.retain(|lane| lane.estimate.is_finite()));
        let fullest = self.rows.iter().map(|row| row.lanes.len()).fold(1, usize::max);
        frame.shown(fullest.min(MAX_IN_ROW), fullest, "figures in a row");
        self.rows.iter_mut().for_each(|row| row.lanes.truncate(MAX_IN_ROW));
        let (all, most) = (self.rows.len(), MAX_LANES / fullest.min(MAX_IN_ROW));
        if all > most {
            // Rows tend to come ranked, so the two ends say the most.
            self.rows.splice(most / 2..all - most / 2, [LaneRow { label: "…", lanes: Vec::new() }]);
            frame.shown(most / 2 * 2, all, "rows, the first and the last,");
        }
    }

    fn columns(&self, frame: &Frame) -> Columns {
        let names = self.rows.iter().map(|row| row.font().width(&one_line(row.label))).fold(0.0, f64::max);
        let label_width = names
            .max(AXIS.width(&one_line(&capital(self.things))))
            .min(WIDEST_LABEL.min(frame.right() / 3.0 + 20.0));
        let tags = self.lanes().map(|lane| TICK.fit(lane.tag, WIDEST_TAG));
        let tags =
            if self.tags.is_empty() { 0.0 } else { 14.0 + TICK.widest(tags).max(AXIS.width(self.tags)) };
        let (figures, margins): (Vec<_>, Vec<_>) = self.lanes().map(|it| printed(it.estimate, frame)).unzip();
        let tags_end = LEFT + label_width + tags;
        let figures_end = frame.right() - SMALL.widest(margins) - 5.0;
        let (left, right) = (tags_end + 24.0, figures_end - FIGURE.widest(figures) - 20.0);

        let ends = self.lanes().flat_map(|lane| [lane.estimate.low, lane.estimate.value, lane.estimate.high]);
        let values =
            ends.chain(self.reference).chain(self.band.into_iter().flat_map(|band| [band.low, band.high]));

        let reach = grounded(values, if self.from_zero { 1.0 } else { 0.0 });
        let axis = ChartAxis::over(reach, frame.unit(), ((right - left) / 52.0).clamp(4.0, 10.0));
        Columns { label_width, tags_end, left, right, figures_end, axis }
    }

    fn draw(mut self, frame: &mut Frame) {
        self.thin(frame);
        if self.lanes().next().is_none() {
            return frame.nothing();
        }
        let columns = self.columns(frame);
        let names = self.rows.iter().map(|row| row.font().wrap(row.label, columns.label_width, 3));
        let names: Vec<Vec<String>> = names.collect();
        let lane_height = if frame.chart.compact { COMPACT_LANE } else { LANE };
        let padding = if frame.chart.compact {
            1.0
        } else if self.lanes().count() <= 12 {
            15.0
        } else {
            7.0
        };
        let lines = names.iter().zip(&self.rows).map(|(name, row)| name.len().max(row.lanes.len()).max(1));
        let heights: Vec<f64> = lines.map(|lines| lines as f64 * lane_height + padding).collect();
        let height: f64 = heights.iter().sum();

        if !frame.chart.compact {
            let things = AXIS.fit(&capital(self.things), columns.label_width);
            frame.scene.text(&things, (LEFT, frame.y + 12.0), AXIS, Align::Start);
            frame.scene.text(self.tags, (columns.tags_end, frame.y + 12.0), AXIS, Align::End);
        }
        let ticks = columns.axis.placed_ticks(|at| columns.x(at));
        let clear_of_heading =
            ticks.iter().all(|tick| tick.at - TICK.width(&tick.label) / 2.0 > columns.tags_end + 2.0);
        if !frame.chart.compact {
            frame.tick_labels(if height > TALL && clear_of_heading { &ticks } else { &[] });
        }

        self.backdrop(frame, &columns, &heights);
        for ((row @ LaneRow { lanes, .. }, name), height) in self.rows.iter().zip(&names).zip(&heights) {
            let middle = frame.y + height / 2.0;

            frame.scene.stack(name, (LEFT, middle), row.font(), Align::Start);
            for (at, lane) in lanes.iter().enumerate() {
                self.lane(
                    frame,
                    &columns,
                    lane,
                    middle + (at as f64 - (lanes.len() - 1) as f64 / 2.0) * lane_height,
                );
            }
            frame.y += height;
        }
        frame.tick_labels(&ticks);
        frame.caption(&frame.measure(), AXIS, columns.left, columns.right);
        if self.lanes().any(|lane| lane.estimate.margin() > 0.0) {
            frame.note(match frame.chart.plot {
                Plot::Spans(_) => "Whiskers span plausible values of the stand-ins, which are a judgement.",
                Plot::Expected(_) => "Whiskers span what luck could give in as many games as were logged.",
                _ => "Whiskers and ± give 95% intervals; a narrow one is hidden by its marker.",
            });
        }
    }

    /// Stripes, the band, the grid and the reference line.
    fn backdrop(&self, frame: &mut Frame, columns: &Columns, heights: &[f64]) {
        let (right, top, scene) = (frame.right(), frame.y, &mut frame.scene);
        let mut bottom = top;
        for (at, height) in heights.iter().enumerate() {
            if at % 2 == 0 {
                scene.block((LEFT - 8.0, bottom), (right + 8.0, bottom + height), STRIPE);
            }
            bottom += height;
        }
        if let Some(&Band { low, high, .. }) = self.band {
            scene.block((columns.x(low), top), (columns.x(high), bottom), BAND);
        }
        for &Tick { at, .. } in &columns.axis.ticks {
            let x = columns.x(at);
            scene.rule((x, top), (x, bottom), 1.0, if at == 0.0 { RULE } else { GRID });
        }
        scene.rule((columns.left, bottom), (columns.right, bottom), 1.0, RULE);
        if let Some(x) = self.reference.map(|at| columns.x(at)) {
            scene.rule((x, top - 3.0), (x, bottom), 1.5, DARK);
        }
    }

    fn lane(&self, frame: &mut Frame, columns: &Columns, lane: &Lane, y: f64) {
        let (figure, margin) = printed(lane.estimate, frame);
        let (scene, marker) = (&mut frame.scene, Marker::of(lane.color));
        let [low, x, high] =
            [lane.estimate.low, lane.estimate.value, lane.estimate.high].map(|it| columns.x(it));
        // A bar from the end of a cut axis would mislead.
        let origin = if self.from_zero && columns.axis.holds(0.0) { Some(0.0) } else { self.reference };
        if let Some(start) = origin.map(|at| columns.x(at)) {
            let points = vec![(start, y - 5.5), (x, y - 5.5), (x, y + 5.5), (start, y + 5.5)];
            scene.shapes.push(Shape::Area { points, colour: marker.colour, opacity: 0.34 });
        }
        if high - low > 6.0 {
            scene.rule((low, y), (high, y), 1.5, marker.colour);
            [low, high].into_iter().for_each(|x| scene.rule((x, y - 4.0), (x, y + 4.0), 1.5, marker.colour));
        }
        marker.draw(scene, (x, y), 4.75);
        scene.text(&TICK.fit(lane.tag, WIDEST_TAG), (columns.tags_end, y), TICK, Align::End);
        scene.text(&figure, (columns.figures_end, y), FIGURE, Align::End);
        scene.text(&margin, (columns.figures_end + 5.0, y + 0.4), SMALL, Align::Start);
    }
}
