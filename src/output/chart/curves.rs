//! Curves, points and bars on two axes.

use plotters::prelude::{Color, DrawingBackend, ErrorBar, PathElement, Polygon, Rectangle};

use super::axis::{ChartAxis, Extent, extent, thinned};
use super::canvas::{Bounds, Canvas, Plane, stroke, units};
use super::color::{Marker, RULE};
use super::font::TICK;
use super::frame::Frame;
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
pub(super) fn traces<'a>(frame: &mut Frame<impl DrawingBackend>, curves: &'a [Curve]) -> Vec<Trace<'a>> {
    let mut traces: Vec<Trace> = Vec::new();
    for curve in curves {
        let mut all = curve.points.clone();
        all.retain(|point| point.x.is_finite() && point.estimate.is_finite());
        all.sort_by(|a, b| a.x.total_cmp(&b.x));
        frame.shown(all.len().min(MAX_POINTS), all.len(), "points on a curve");
        let points: Vec<CurvePoint> = thinned(all.len(), MAX_POINTS).into_iter().map(|at| all[at]).collect();
        if points.iter().any(|point| point.estimate.margin() > 0.0) {
            frame.note("Bands and whiskers are 95% intervals; narrow ones are hidden.");
        }
        // Two curves of one thing, such as a model and what was seen, share only colour and outline.
        let mut marker = Marker::of(curve.color);
        marker.hollow ^= traces.iter().any(|earlier| earlier.marker == marker);
        if !points.is_empty() {
            traces.push(Trace { curve, marker, points });
        }
    }
    traces
}

/// An upright axis that holds zero and every interval.
pub(super) fn axis_up(frame: &Frame<impl DrawingBackend>, traces: &[&Trace], steps: f64) -> ChartAxis {
    let points = traces.iter().flat_map(|trace| &trace.points);
    ChartAxis::over(points.flat_map(|it| [0.0, it.estimate.low, it.estimate.high]), frame.unit(), steps)
}

/// A level axis that holds every point and tick, with no label wider than `widest`.
pub(super) fn axis_across(traces: &[&Trace], ticks: &[Tick], widest: f64) -> ChartAxis {
    let finite = ticks.iter().filter(|tick| tick.at.is_finite());
    let mut ticks: Vec<Tick> =
        finite.map(|it| Tick { at: it.at, label: TICK.fit(&it.label, widest) }).collect();
    ticks.sort_by(|a, b| a.at.total_cmp(&b.at));
    let points = traces.iter().flat_map(|trace| &trace.points);
    let Extent { low, high } = extent(points.map(|it| it.x).chain(ticks.iter().map(|it| it.at)));
    let has_bars = traces.iter().any(|trace| trace.curve.style == CurveStyle::Bars);
    let inset = INSET * (high - low) + if has_bars || high == low { 0.5 } else { 0.0 };
    ChartAxis { low: low - inset, high: high + inset, ticks }
}

/// Draws the axes and the traces, whose markers have this `radius`.
pub(super) fn draw<B: DrawingBackend>(
    canvas: &Canvas<B>,
    bounds: Bounds,
    [across, up]: [&ChartAxis; 2],
    traces: &[Trace],
    radius: f64,
) -> Plane<B> {
    let plane = canvas.plane(bounds, across, up);
    plane.draw(PathElement::new([(across.low, 0.0), (across.high, 0.0)], stroke(RULE, 1.0)));
    for Trace { curve, marker, points } in traces {
        if curve.style == CurveStyle::Line && points.len() > 1 {
            let path = |part: fn(Estimate) -> f64| points.iter().map(move |it| (it.x, part(it.estimate)));
            let band: Vec<_> = path(|it| it.high).chain(path(|it| it.low).rev()).collect();
            plane.draw(Polygon::new(band, marker.colour.mix(0.16)));
            plane.draw(PathElement::new(Vec::from_iter(path(|it| it.value)), stroke(marker.colour, 2.0)));
            continue;
        }
        for &CurvePoint { x, estimate: Estimate { low, value, high, .. } } in points {
            if curve.style == CurveStyle::Bars {
                let corners = [(x - BAR / 2.0, 0.0), (x + BAR / 2.0, value)];
                plane.draw(Rectangle::new(corners, marker.colour.mix(0.55).filled()));
            }
            // An error bar has a dot as wide as its caps, which a marker must cover.
            let caps = units(if curve.style == CurveStyle::Bars { 5.0 } else { 1.4 * radius }) as u32;
            plane.draw(ErrorBar::new_vertical(x, low, value, high, stroke(marker.colour, 1.4), caps));
        }
    }
    for Trace { curve, marker, points } in traces.iter().filter(|it| it.curve.style != CurveStyle::Bars) {
        let stride = if curve.style == CurveStyle::Line { points.len().div_ceil(MAX_MARKERS) } else { 1 };
        for point in points.iter().rev().step_by(stride) {
            marker.draw(canvas, plane.pixel((point.x, point.estimate.value)), radius);
        }
    }
    plane
}

/// The first trace that the one at `front` covers for most of its length.
pub(super) fn hidden_by<'a>(
    front: usize,
    traces: &'a [Trace],
    plane: &Plane<impl DrawingBackend>,
) -> Option<&'a Curve> {
    let y = |point: &CurvePoint| plane.pixel((point.x, point.estimate.value)).1;
    let is_covered =
        |a: &&CurvePoint| traces[front].points.iter().any(|b| a.x == b.x && (y(a) - y(b)).abs() < TOUCHING);
    let is_hidden = |back: &&Trace| 2 * back.points.iter().filter(is_covered).count() > back.points.len();
    traces[..front].iter().find(is_hidden).map(|back| back.curve)
}
