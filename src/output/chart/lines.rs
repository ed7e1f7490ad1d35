//! Curves with interval bands, each named at the right in the order in which they end.

use super::axis::{ChartAxis, Extent, extent, grounded, thinned};
use super::color::{GRID, Marker, RULE, WHITE, blend};
use super::font::{AXIS, FIGURE, TICK};
use super::frame::{Frame, LEFT, RIGHT};
use super::scene::{Align, Point, Scene, Shape};
use crate::engine::metric::Unit;
use crate::report::chart::{ColorRole, Curve, CurvePoint, Lines, Tick};
use crate::report::figures::figure;
use crate::stats::estimate::Estimate;
use crate::words::capital;

const MAX_CURVES: usize = 16;
const MAX_POINTS: usize = 200;
/// Markers along a joined curve.
const MAX_MARKERS: usize = 13;
const LEAST_HEIGHT: f64 = 340.0;
const WIDEST_NAME: f64 = 170.0;
/// From the plot's edge to a name: room for a leader and a marker.
const LEADER: f64 = 40.0;

/// A curve that has points, in order from left to right.
struct Trace<'a> {
    curve: &'a Curve,
    marker: Marker,
    points: Vec<CurvePoint>,
    /// Its label, wrapped.
    name: Vec<String>,
}

impl Trace<'_> {
    fn end(&self) -> CurvePoint {
        self.points[self.points.len() - 1]
    }

    fn name_height(&self) -> f64 {
        self.name.len().max(1) as f64 * FIGURE.leading() + 3.0
    }
}

/// The plot's place in the picture, and its scales.
struct Plane {
    left: f64,
    right: f64,
    top: f64,
    bottom: f64,
    across: Extent,
    axis: ChartAxis,
}

impl Plane {
    fn x(&self, value: f64) -> f64 {
        /// Keeps the first and last markers off the edges.
        const INSET: f64 = 10.0;
        let Extent { low, high } = self.across;
        let share = if high > low { ((value - low) / (high - low)).clamp(0.0, 1.0) } else { 0.5 };
        self.left + INSET + share * (self.right - self.left - 2.0 * INSET)
    }

    fn y(&self, value: f64) -> f64 {
        self.bottom - self.axis.share(value) * (self.bottom - self.top)
    }
}

pub(super) fn draw(frame: &mut Frame, plot: &Lines) {
    let traces = traces(frame, plot);
    if traces.is_empty() {
        return frame.nothing();
    }
    let points = || traces.iter().flat_map(|trace| &trace.points);
    let values = points().map(|point| point.estimate).flat_map(|it| [it.low, it.value, it.high]);
    let axis = ChartAxis::over(grounded(values, 0.4), frame.unit(), 10.0);
    let across = extent(points().map(|it| it.x).chain(plot.ticks.iter().map(|it| it.at)));
    let endings = endings(&traces, across.high, frame.unit());

    let height = traces.iter().map(Trace::name_height).sum::<f64>().max(LEAST_HEIGHT);
    let measure = AXIS.wrap(&frame.measure(), height, 2);
    let left =
        LEFT + measure.len() as f64 * AXIS.leading() + TICK.widest(axis.ticks.iter().map(|it| &it.label));
    let names = FIGURE.widest(traces.iter().flat_map(|trace| &trace.name));
    let right = RIGHT - TICK.widest(&endings) - 10.0 - names - LEADER;
    let top = frame.y + 8.0;
    let plane = Plane { left: left + 16.0, right, top, bottom: top + height, across, axis };

    for (at, line) in measure.iter().enumerate() {
        let place = (LEFT + (at as f64 + 0.4) * AXIS.leading(), top + height / 2.0);
        frame.scene.turned(line, place, AXIS, Align::Middle);
    }
    axes(frame, plot, &plane);
    traces.iter().for_each(|trace| band(&mut frame.scene, &plane, trace));
    traces.iter().for_each(|trace| line(&mut frame.scene, &plane, trace));
    traces.iter().for_each(|trace| markers(&mut frame.scene, &plane, trace));
    legend(&mut frame.scene, &plane, &traces, &endings);
    if points().any(|point| point.estimate.margin() > 0.0) {
        let drawn_as =
            if traces.iter().all(|it| it.curve.joined) { "Shaded bands" } else { "Bands and whiskers" };
        frame.note(&format!("{drawn_as} are 95% intervals; a narrow one is hidden by its line or marker."));
    }
}

/// The curves to draw, from the one that ends highest to the one that ends lowest.
fn traces<'a>(frame: &mut Frame, plot: &'a Lines) -> Vec<Trace<'a>> {
    let mut traces: Vec<Trace> = Vec::new();
    for curve in &plot.curves {
        let mut points = curve.points.clone();
        points.retain(|point| point.x.is_finite() && point.estimate.is_finite());
        points.sort_by(|a, b| a.x.total_cmp(&b.x));
        // Two curves of one thing, such as a model and what was seen, share only colour and outline.
        let mut marker = Marker::of(curve.color);
        marker.hollow ^= traces.iter().any(|earlier| earlier.marker == marker);
        if !points.is_empty() {
            traces.push(Trace { curve, marker, points, name: FIGURE.wrap(&curve.label, WIDEST_NAME, 2) });
        }
    }
    traces.sort_by(|a, b| b.end().estimate.value.total_cmp(&a.end().estimate.value));

    let all = traces.len();
    if all > MAX_CURVES {
        let mut kept = thinned(all, MAX_CURVES - 1);
        kept.extend(traces.iter().position(|trace| trace.curve.color == ColorRole::Overall));
        traces = traces.into_iter().enumerate().filter(|(at, _)| kept.contains(at)).map(|it| it.1).collect();
        frame.shown(traces.len(), all, "curves, from the highest to the lowest,");
    }
    let longest = traces.iter().map(|trace| trace.points.len()).max().unwrap_or(0);
    frame.shown(longest.min(MAX_POINTS), longest, "points on a curve");
    for trace in &mut traces {
        trace.points =
            thinned(trace.points.len(), MAX_POINTS).into_iter().map(|at| trace.points[at]).collect();
    }
    traces
}

/// Each curve's last figure, or a blank if it stops short of the right edge.
fn endings(traces: &[Trace], edge: f64, unit: Unit) -> Vec<String> {
    let ending = |end: CurvePoint| {
        if end.x == edge { TICK.fit(&figure(end.estimate.value, unit), 80.0) } else { String::new() }
    };
    traces.iter().map(Trace::end).map(ending).collect()
}

fn axes(frame: &mut Frame, plot: &Lines, plane: &Plane) {
    let scene = &mut frame.scene;
    for Tick { at: value, label: text } in &plane.axis.ticks {
        let y = plane.y(*value);
        let strong = *value == 0.0 || *value == plane.axis.low;
        scene.rule((plane.left, y), (plane.right, y), 1.0, if strong { RULE } else { GRID });
        scene.text(text, (plane.left - 8.0, y), TICK, Align::End);
    }
    let mut ticks = plot.ticks.clone();
    ticks.retain(|tick| tick.at.is_finite());
    ticks.sort_by(|a, b| a.at.total_cmp(&b.at));
    for tick in &mut ticks {
        tick.at = plane.x(tick.at);
    }

    // Words for a few choices are all needed, so they are wrapped or turned rather than thinned.
    let gap = ticks.windows(2).map(|pair| pair[1].at - pair[0].at).fold(WIDEST_NAME, f64::min);
    let crowded_words =
        ticks.iter().any(|tick| tick.label.parse::<f64>().is_err() && TICK.width(&tick.label) > gap - 10.0);
    frame.y = plane.bottom + 4.0;
    let marked = if crowded_words && gap >= TICK.leading() {
        frame.y += 4.0;
        frame.category_labels(&ticks, gap);
        ticks.iter().map(|tick| tick.at).collect()
    } else {
        for tick in &mut ticks {
            tick.label = TICK.fit(&tick.label, WIDEST_NAME);
        }
        frame.tick_labels(&ticks)
    };
    marked.into_iter().for_each(|x| frame.scene.rule((x, plane.bottom), (x, plane.bottom + 5.0), 1.0, RULE));
    frame.caption(&capital(&plot.x_label), AXIS, plane.left, plane.right);
}

fn path(plane: &Plane, trace: &Trace, part: fn(&Estimate) -> f64) -> Vec<Point> {
    trace.points.iter().map(|point| (plane.x(point.x), plane.y(part(&point.estimate)))).collect()
}

fn band(scene: &mut Scene, plane: &Plane, trace: &Trace) {
    let (lows, highs) = (path(plane, trace, |it| it.low), path(plane, trace, |it| it.high));
    let colour = trace.marker.colour;
    if trace.curve.joined && lows.len() > 1 {
        let points = highs.into_iter().chain(lows.into_iter().rev()).collect();
        return scene.shapes.push(Shape::Area { points, colour, opacity: 0.16 });
    }
    for (low, high) in lows.into_iter().zip(highs).filter(|(low, high)| low.1 - high.1 > 5.0) {
        scene.rule(low, high, 1.5, colour);
        [low, high].into_iter().for_each(|(x, y)| scene.rule((x - 3.5, y), (x + 3.5, y), 1.5, colour));
    }
}

fn line(scene: &mut Scene, plane: &Plane, trace: &Trace) {
    if trace.curve.joined {
        let width = if trace.curve.color == ColorRole::Overall { 2.5 } else { 1.75 };
        scene.shapes.push(Shape::Line {
            points: path(plane, trace, |it| it.value),
            width,
            colour: trace.marker.colour,
        });
    }
}

fn markers(scene: &mut Scene, plane: &Plane, trace: &Trace) {
    let points = path(plane, trace, |it| it.value);
    let stride = if trace.curve.joined { points.len().div_ceil(MAX_MARKERS) } else { 1 };
    points.into_iter().rev().step_by(stride).for_each(|point| trace.marker.draw(scene, point, 3.5));
}

fn legend(scene: &mut Scene, plane: &Plane, traces: &[Trace], endings: &[String]) {
    let wishes: Vec<_> =
        traces.iter().map(|trace| (plane.y(trace.end().estimate.value), trace.name_height())).collect();
    let places = set_apart(&wishes, plane.top - 8.0, plane.bottom + 2.0);
    for ((trace, ending), y) in traces.iter().zip(endings).zip(places) {
        if !ending.is_empty() && plane.across.low < plane.across.high {
            let points = vec![
                (plane.right - 2.0, plane.y(trace.end().estimate.value)),
                (plane.right + LEADER - 21.0, y),
            ];
            scene.shapes.push(Shape::Line {
                points,
                width: 1.0,
                colour: blend(trace.marker.colour, WHITE, 0.45),
            });
        }
        trace.marker.draw(scene, (plane.right + LEADER - 12.0, y), 4.5);
        scene.stack(&trace.name, (plane.right + LEADER, y), FIGURE, Align::Start);
        scene.text(ending, (RIGHT, y), TICK, Align::End);
    }
}

/// Middles for boxes that each have a wished-for middle and a height, in order and not overlapping.
fn set_apart(wishes: &[(f64, f64)], top: f64, bottom: f64) -> Vec<f64> {
    // Less the heights above it, no box's place may fall below the last one's: so pool those that would.
    let mut pools: Vec<(f64, usize)> = Vec::new();
    let mut offsets = Vec::new();
    let mut stacked = 0.0;
    for (wish, height) in wishes {
        offsets.push(stacked + height / 2.0);
        let (mut sum, mut count) = (wish - stacked - height / 2.0, 1);
        while let Some(above) = pools.pop_if(|above| above.0 / above.1 as f64 > sum / count as f64) {
            (sum, count) = (sum + above.0, count + above.1);
        }
        pools.push((sum, count));
        stacked += height;
    }
    let starts = pools.into_iter().flat_map(|(sum, count)| std::iter::repeat_n(sum / count as f64, count));
    starts.zip(offsets).map(|(start, offset)| start.min(bottom - stacked).max(top) + offset).collect()
}
