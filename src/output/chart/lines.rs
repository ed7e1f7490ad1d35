//! Curves with interval bands, each named at the right in the order in which they end.

use plotters::prelude::{Color, DrawingBackend};
use plotters::style::text_anchor::HPos;

use super::axis::{extent, thinned};
use super::canvas::{Bounds, TICK_ROOM};
use super::curves::{self, Trace, axis_across, axis_up, hidden_by, traces};
use super::font::{AXIS, FIGURE, Font, TICK};
use super::frame::{Frame, LEFT};
use crate::report::chart::{ColorRole, CurvePoint, Lines};
use crate::report::figures::figure;
use crate::words::capital;

const MAX_CURVES: usize = 16;
const LEAST_HEIGHT: f64 = 340.0;
const COMPACT_HEIGHT: f64 = 150.0;
const WIDEST_NAME: f64 = 170.0;
const COMPACT_NAME: f64 = 70.0;
const WIDEST_FIGURE: f64 = 80.0;
/// From the plot's edge to a name: room for a leader and a marker.
const LEADER: f64 = 40.0;

/// What stands to the right of a curve.
struct Name {
    lines: Vec<String>,
    /// Its last figure, or a blank if it stops short of the others.
    ending: String,
}

impl Name {
    fn height(&self) -> f64 {
        self.lines.len().max(1) as f64 * FIGURE.leading() + 3.0
    }
}

fn end(trace: &Trace) -> CurvePoint {
    trace.points[trace.points.len() - 1]
}

pub(super) fn draw(frame: &mut Frame<impl DrawingBackend>, plot: &Lines) {
    let traces = highest_first(frame, plot);
    if traces.is_empty() {
        return frame.nothing();
    }
    let (compact, unit, edge) =
        (frame.chart.compact, frame.unit(), extent(traces.iter().map(|it| end(it).x)).high);
    let name = |trace: &Trace| Name {
        lines: FIGURE.wrap(&trace.curve.label, if compact { COMPACT_NAME } else { WIDEST_NAME }, 2),
        ending: if end(trace).x == edge {
            TICK.fit(&figure(end(trace).estimate.value, unit), WIDEST_FIGURE)
        } else {
            String::new()
        },
    };
    let names: Vec<Name> = traces.iter().map(name).collect();
    let heights: Vec<f64> = names.iter().map(Name::height).collect();
    let all: Vec<&Trace> = traces.iter().collect();
    let up = axis_up(frame, &all, if compact { 5.0 } else { 10.0 });

    let height = heights.iter().sum::<f64>().max(if compact { COMPACT_HEIGHT } else { LEAST_HEIGHT });
    let measure = AXIS.wrap(&frame.measure(), height, 2);
    let measure_width = measure.len() as f64 * AXIS.leading();
    let names_width =
        FIGURE.widest(names.iter().flat_map(|it| &it.lines)) + TICK.widest(names.iter().map(|it| &it.ending));
    let (left, right) =
        (LEFT + measure_width + up.label_width() + 4.0, frame.right() - names_width - 10.0 - LEADER);
    let (top, bottom) = (frame.y + 10.0, frame.y + 10.0 + height);
    let bounds = Bounds { left, right, top, bottom, labels_left: up.label_width(), ..Bounds::default() };
    let across = axis_across(&all, &plot.ticks, WIDEST_NAME.min(2.0 * left));
    let plane = curves::draw(&frame.canvas, bounds, [&across, &up], &traces, if compact { 2.5 } else { 3.5 });
    let middle = (LEFT + measure_width / 2.0 - 2.0, top + height / 2.0);
    frame.canvas.stack(&measure, middle, Font { upright: true, ..AXIS }, HPos::Center);
    frame.y = bottom + TICK_ROOM + 2.0;
    frame.caption(&capital(&plot.x_label), AXIS, left, right);

    let ends: Vec<f64> = traces.iter().map(|it| plane.pixel((edge, end(it).estimate.value)).1).collect();
    for (at, y) in set_apart(&ends, &heights, top - 8.0, bottom + 2.0).into_iter().enumerate() {
        let (trace, name, canvas) = (&traces[at], &names[at], &frame.canvas);
        if !name.ending.is_empty() && trace.points.len() > 1 {
            canvas.line(
                (right - 2.0, ends[at]),
                (right + LEADER - 21.0, y),
                1.0,
                trace.marker.colour.mix(0.55),
            );
        }
        trace.marker.draw(canvas, (right + LEADER - 12.0, y), 4.5);
        canvas.stack(&name.lines, (right + LEADER, y), FIGURE, HPos::Left);
        canvas.text(&name.ending, (frame.right(), y), TICK, HPos::Right);
        if let Some(back) = hidden_by(at, &traces, &plane) {
            frame.note(&format!("“{}” is mostly drawn over by “{}”.", back.label, trace.curve.label));
        }
    }
}

/// The curves to draw, from the one that ends highest to the one that ends lowest.
fn highest_first<'a>(frame: &mut Frame<impl DrawingBackend>, plot: &'a Lines) -> Vec<Trace<'a>> {
    let mut all = traces(frame, &plot.curves);
    all.sort_by(|a, b| end(b).estimate.value.total_cmp(&end(a).estimate.value));
    let (count, spread) = (all.len(), thinned(all.len(), MAX_CURVES));
    let is_kept =
        |(at, trace): &(usize, Trace)| spread.contains(at) || trace.curve.color == ColorRole::Overall;
    let kept: Vec<Trace> = all.into_iter().enumerate().filter(is_kept).map(|(_, trace)| trace).collect();
    frame.shown(kept.len(), count, "curves, from the highest to the lowest,");
    kept
}

/// Middles for boxes of these `heights`: near the `wished` ones, in order, and not overlapping.
fn set_apart(wished: &[f64], heights: &[f64], top: f64, bottom: f64) -> Vec<f64> {
    // Less the heights above it, no box's top may be above the last one's. Pushing boxes down would see to
    // that, and so would pushing them up; each goes half way.
    let above = |at: usize| heights[..at].iter().sum::<f64>() + heights[at] / 2.0;
    let starts: Vec<f64> = (0..wished.len()).map(|at| wished[at] - above(at)).collect();
    let last_start = bottom - heights.iter().sum::<f64>();
    let middle = |at: usize| {
        let (down, up) = (extent(starts[..=at].to_vec()).high, extent(starts[at..].to_vec()).low);
        f64::midpoint(down, up).min(last_start).max(top) + above(at)
    };
    (0..wished.len()).map(middle).collect()
}
