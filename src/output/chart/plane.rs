//! Curves, points and bars on two axes, drawn by plotters' `ChartBuilder`.

use plotters::prelude::{ChartBuilder, Color, IntoDrawingArea, PathElement, Polygon, Rectangle, TRANSPARENT};

use super::axis::{ChartAxis, Extent, extent, thinned};
use super::color::{GRID, Marker, RULE, WHITE, blend};
use super::font::TICK;
use super::frame::Frame;
use super::recorder::Recorder;
use super::scene::{GRAIN, Point, Scene, grains};
use crate::engine::metric::Unit;
use crate::report::chart::{Curve, CurvePoint, CurveStyle, Tick};
use crate::stats::estimate::Estimate;

const MAX_POINTS: usize = 200;
/// Markers along a line.
const MAX_MARKERS: usize = 13;
/// The share of its step that a bar fills.
const BAR: f64 = 0.8;
/// The share of the width that keeps the first and last points off the edges.
pub(super) const INSET: f64 = 0.03;
/// A line this near another, in pixels, cannot be told from it.
const TOUCHING: f64 = 1.5;

/// A curve's drawable points, in order from left to right.
pub(super) struct Trace<'a> {
    pub(super) curve: &'a Curve,
    pub(super) marker: Marker,
    pub(super) points: Vec<CurvePoint>,
}

/// The curves that have points.
pub(super) fn traces<'a>(frame: &mut Frame, curves: &'a [Curve]) -> Vec<Trace<'a>> {
    let mut traces: Vec<Trace> = Vec::new();
    for curve in curves {
        let mut all = curve.points.clone();
        all.retain(|point| point.x.is_finite() && point.estimate.is_finite());
        all.sort_by(|a, b| a.x.total_cmp(&b.x));
        frame.shown(all.len().min(MAX_POINTS), all.len(), "points on a curve");
        let points: Vec<CurvePoint> = thinned(all.len(), MAX_POINTS).into_iter().map(|at| all[at]).collect();
        // Two curves of one thing, such as a model and what was seen, share only colour and outline.
        let mut marker = Marker::of(curve.color);
        marker.hollow ^= traces.iter().any(|earlier| earlier.marker == marker);
        if !points.is_empty() {
            traces.push(Trace { curve, marker, points });
        }
    }
    traces
}

/// Says what the bands or whiskers are, if any can be seen.
pub(super) fn note_intervals<'a>(frame: &mut Frame, mut traces: impl Iterator<Item = &'a Trace<'a>>) {
    if traces.any(|trace| trace.points.iter().any(|point| point.estimate.margin() > 0.0)) {
        frame.note("Bands and whiskers are 95% intervals; narrow ones are hidden.");
    }
}

/// A plot's place in the picture, and its axes.
#[derive(Clone)]
pub(super) struct Plane {
    pub(super) left: f64,
    pub(super) right: f64,
    pub(super) top: f64,
    pub(super) bottom: f64,
    across: ChartAxis,
    pub(super) up: ChartAxis,
}

impl Plane {
    /// Axes that hold every trace and tick, with zero on the upright one. It has yet to be placed.
    pub(super) fn over(traces: &[&Trace], ticks: &[Tick], unit: Unit, steps: f64) -> Self {
        let points = || traces.iter().flat_map(|trace| &trace.points);
        let up =
            ChartAxis::over(points().flat_map(|it| [0.0, it.estimate.low, it.estimate.high]), unit, steps);
        let Extent { low, high } = extent(points().map(|it| it.x).chain(ticks.iter().map(|it| it.at)));
        let has_bars = traces.iter().any(|trace| trace.curve.style == CurveStyle::Bars);
        let inset = INSET * (high - low) + if has_bars || high == low { 0.5 } else { 0.0 };
        let across = ChartAxis { low: low - inset, high: high + inset, ticks: Vec::new() };
        Self { left: 0.0, right: 0.0, top: 0.0, bottom: 0.0, across, up }
    }

    pub(super) fn at(&self, (left, top): Point, width: f64, height: f64) -> Self {
        Self { left, right: left + width, top, bottom: top + height, ..self.clone() }
    }

    /// The room that the upright axis's labels take.
    pub(super) fn label_width(&self) -> f64 {
        TICK.widest(self.up.ticks.iter().map(|tick| &tick.label)) + 10.0
    }

    pub(super) fn x(&self, value: f64) -> f64 {
        self.left + self.across.share(value) * (self.right - self.left)
    }

    pub(super) fn y(&self, value: f64) -> f64 {
        self.bottom - self.up.share(value) * (self.bottom - self.top)
    }

    /// The ticks, each moved to its place in the picture, from left to right.
    pub(super) fn placed(&self, ticks: &[Tick], widest: f64) -> Vec<Tick> {
        let finite = ticks.iter().filter(|tick| tick.at.is_finite());
        let mut placed: Vec<Tick> =
            finite.map(|tick| Tick { at: self.x(tick.at), label: TICK.fit(&tick.label, widest) }).collect();
        placed.sort_by(|a, b| a.at.total_cmp(&b.at));
        placed
    }

    /// Whether one line covers another for most of its length.
    pub(super) fn hides(&self, front: &Trace, back: &Trace) -> bool {
        let touches = |a: &CurvePoint, b: &CurvePoint| {
            a.x == b.x && (self.y(a.estimate.value) - self.y(b.estimate.value)).abs() < TOUCHING
        };
        2 * back.points.iter().filter(|point| front.points.iter().any(|other| touches(point, other))).count()
            > back.points.len()
    }

    /// The grid, any labels to its left, and the traces.
    pub(super) fn draw(&self, scene: &mut Scene, traces: &[Trace], labelled: bool) {
        let labels = if labelled { self.label_width() } else { 0.0 };
        let size = (grains(self.right - self.left + labels), grains(self.bottom - self.top));
        let area =
            Recorder(scene).into_drawing_area().shrink((grains(self.left - labels), grains(self.top)), size);
        let builder = ChartBuilder::on(&area)
            .y_label_area_size(grains(labels))
            .build_cartesian_2d(self.across.clone(), self.up.clone());
        let drawn = builder.and_then(|mut chart| {
            let grid = GRID.stroke_width(GRAIN as u32);
            chart
                .configure_mesh()
                .disable_x_axis()
                .axis_style(TRANSPARENT)
                .bold_line_style(grid)
                .set_all_tick_mark_size(grains(3.0))
                .draw()?;
            chart.draw_series([PathElement::new(
                [(self.across.low, 0.0), (self.across.high, 0.0)],
                RULE.stroke_width(GRAIN as u32),
            )])?;
            for Trace { curve, marker, points } in traces {
                let path = |part: fn(Estimate) -> f64| points.iter().map(move |it| (it.x, part(it.estimate)));
                let stroke = |width| marker.colour.stroke_width(grains(width) as u32);
                if curve.style == CurveStyle::Line && points.len() > 1 {
                    let band: Vec<_> = path(|it| it.high).chain(path(|it| it.low).rev()).collect();
                    chart.draw_series([Polygon::new(band, marker.colour.mix(0.16))])?;
                    chart.draw_series([PathElement::new(
                        path(|it| it.value).collect::<Vec<_>>(),
                        stroke(2.0),
                    )])?;
                    continue;
                }
                if curve.style == CurveStyle::Bars {
                    let fill = blend(marker.colour, WHITE, 0.45).filled();
                    chart
                        .draw_series(path(|it| it.value).map(|(x, y)| {
                            Rectangle::new([(x - BAR / 2.0, 0.0), (x + BAR / 2.0, y)], fill)
                        }))?;
                }
                chart.draw_series(
                    path(|it| it.low)
                        .zip(path(|it| it.high))
                        .map(|(low, high)| PathElement::new([low, high], stroke(1.5))),
                )?;
            }
            Ok(())
        });
        drawn.expect("recording cannot fail");
    }

    pub(super) fn draw_markers(&self, scene: &mut Scene, trace: &Trace, radius: f64) {
        let stride = match trace.curve.style {
            CurveStyle::Line => trace.points.len().div_ceil(MAX_MARKERS),
            CurveStyle::Points => 1,
            CurveStyle::Bars => return,
        };
        for point in trace.points.iter().rev().step_by(stride) {
            trace.marker.draw(scene, (self.x(point.x), self.y(point.estimate.value)), radius);
        }
    }
}
