//! Curves with interval bands, each named at the right in the order in which they end.

use super::axis::{extent, thinned};
use super::color::{RULE, WHITE, blend};
use super::font::{AXIS, FIGURE, TICK};
use super::frame::{Frame, LEFT};
use super::plane::{Plane, Trace, note_intervals, traces};
use super::scene::{Align, Shape};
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

pub(super) fn draw(frame: &mut Frame, plot: &Lines) {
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
    let axes =
        Plane::over(&traces.iter().collect::<Vec<_>>(), &plot.ticks, unit, if compact { 5.0 } else { 10.0 });

    let height =
        names.iter().map(Name::height).sum::<f64>().max(if compact { COMPACT_HEIGHT } else { LEAST_HEIGHT });
    let measure = AXIS.wrap(&frame.measure(), height, 2);
    let left = LEFT + measure.len() as f64 * AXIS.leading() + axes.label_width() + 6.0;
    let names_width =
        FIGURE.widest(names.iter().flat_map(|it| &it.lines)) + TICK.widest(names.iter().map(|it| &it.ending));
    let plane = axes.at((left, frame.y + 10.0), frame.right() - names_width - 10.0 - LEADER - left, height);
    for (at, line) in measure.iter().enumerate() {
        frame.scene.turned(
            line,
            (LEFT + (at as f64 + 0.4) * AXIS.leading(), plane.top + height / 2.0),
            AXIS,
            Align::Middle,
        );
    }
    plane.draw(&mut frame.scene, &traces, true);
    for (at, trace) in traces.iter().enumerate() {
        plane.draw_markers(&mut frame.scene, trace, if compact { 2.5 } else { 3.5 });
        if let Some(back) = traces[..at].iter().find(|back| plane.hides(trace, back)) {
            frame.note(&format!("“{}” is mostly drawn over by “{}”.", back.curve.label, trace.curve.label));
        }
    }
    labels_below(frame, plot, &plane);
    labels_beside(frame, &plane, &traces, &names);
    note_intervals(frame, traces.iter());
}

/// The curves to draw, from the one that ends highest to the one that ends lowest.
fn highest_first<'a>(frame: &mut Frame, plot: &'a Lines) -> Vec<Trace<'a>> {
    let mut all = traces(frame, &plot.curves);
    all.sort_by(|a, b| end(b).estimate.value.total_cmp(&end(a).estimate.value));
    let (count, spread) = (all.len(), thinned(all.len(), MAX_CURVES));
    let is_kept =
        |(at, trace): &(usize, Trace)| spread.contains(at) || trace.curve.color == ColorRole::Overall;
    let kept: Vec<Trace> = all.into_iter().enumerate().filter(is_kept).map(|(_, trace)| trace).collect();
    frame.shown(kept.len(), count, "curves, from the highest to the lowest,");
    kept
}

fn labels_below(frame: &mut Frame, plot: &Lines, plane: &Plane) {
    let ticks = plane.placed(&plot.ticks, WIDEST_NAME);
    frame.y = plane.bottom + 4.0;
    for x in frame.tick_labels(&ticks) {
        frame.scene.rule((x, plane.bottom), (x, plane.bottom + 5.0), 1.0, RULE);
    }
    frame.caption(&capital(&plot.x_label), AXIS, plane.left, plane.right);
}

fn labels_beside(frame: &mut Frame, plane: &Plane, traces: &[Trace], names: &[Name]) {
    let wishes: Vec<Wish> = traces
        .iter()
        .zip(names)
        .map(|(trace, name)| Wish { middle: plane.y(end(trace).estimate.value), height: name.height() })
        .collect();
    let (right, scene) = (frame.right(), &mut frame.scene);
    for ((trace, name), y) in
        traces.iter().zip(names).zip(set_apart(&wishes, plane.top - 8.0, plane.bottom + 2.0))
    {
        if !name.ending.is_empty() && trace.points.len() > 1 {
            let points = vec![
                (plane.right - 2.0, plane.y(end(trace).estimate.value)),
                (plane.right + LEADER - 21.0, y),
            ];
            scene.shapes.push(Shape::Line {
                points,
                width: 1.0,
                colour: blend(trace.marker.colour, WHITE, 0.45),
            });
        }
        trace.marker.draw(scene, (plane.right + LEADER - 12.0, y), 4.5);
        scene.stack(&name.lines, (plane.right + LEADER, y), FIGURE, Align::Start);
        scene.text(&name.ending, (right, y), TICK, Align::End);
    }
}

/// A box, and where it would best be.
struct Wish {
    middle: f64,
    height: f64,
}

/// Boxes that touch, and so move as one.
struct Pool {
    sum: f64,
    count: f64,
}

/// Middles for the boxes, in order and not overlapping.
fn set_apart(wishes: &[Wish], top: f64, bottom: f64) -> Vec<f64> {
    // Less the heights above it, no box's place may fall below the last one's: so pool those that would.
    let (mut pools, mut offsets, mut stacked) = (Vec::<Pool>::new(), Vec::new(), 0.0);
    for Wish { middle, height } in wishes {
        offsets.push(stacked + height / 2.0);
        let mut pool = Pool { sum: middle - stacked - height / 2.0, count: 1.0 };
        while let Some(above) = pools.pop_if(|above| above.sum / above.count > pool.sum / pool.count) {
            pool = Pool { sum: pool.sum + above.sum, count: pool.count + above.count };
        }
        pools.push(pool);
        stacked += height;
    }
    let starts =
        pools.into_iter().flat_map(|pool| std::iter::repeat_n(pool.sum / pool.count, pool.count as usize));
    starts.zip(offsets).map(|(start, offset)| start.min(bottom - stacked).max(top) + offset).collect()
}
