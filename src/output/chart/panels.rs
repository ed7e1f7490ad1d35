//! Small multiples: a plot for each thing, all on the same axes.

use super::axis::thinned;
use super::font::{AXIS, FIGURE, PANEL_TITLE};
use super::frame::{Frame, LEFT, LegendEntry};
use super::plane::{INSET, Plane, Trace, note_intervals, traces};
use super::scene::Align;
use crate::report::chart::{Panel, Panels};
use crate::words::capital;

const MAX_PANELS: usize = 24;
const GAP: f64 = 30.0;
const HEIGHT: f64 = 130.0;
/// Of a panel that has the chart to itself.
const FULL_HEIGHT: f64 = 260.0;

fn columns(panels: usize) -> usize {
    match panels {
        1..=3 => panels,
        4 => 2,
        5 | 6 => 3,
        _ => 4,
    }
}

pub(super) fn draw(frame: &mut Frame, plot: &Panels) {
    let shown: Vec<&Panel> =
        thinned(plot.panels.len(), MAX_PANELS).into_iter().map(|at| &plot.panels[at]).collect();
    frame.shown(shown.len(), plot.panels.len(), "panels, evenly spread,");
    let traces: Vec<Vec<Trace>> = shown.iter().map(|panel| traces(frame, &panel.curves)).collect();
    let all: Vec<&Trace> = traces.iter().flatten().collect();
    if all.is_empty() {
        return frame.nothing();
    }
    let mut legend: Vec<(LegendEntry, &str)> = Vec::new();
    for Trace { curve, marker, .. } in traces.iter().flat_map(|panel| panel.iter().rev()) {
        if !curve.label.is_empty() && legend.iter().all(|(_, label)| *label != curve.label) {
            legend.push((LegendEntry::Marker(*marker), &curve.label));
        }
    }
    frame.legend(&legend);
    frame.paragraph(&frame.measure(), AXIS, 2);

    let axes = Plane::over(&all, &plot.ticks, frame.unit(), 5.0);
    let (left, columns) = (LEFT + axes.label_width(), columns(shown.len()));
    let width = (frame.right() - left + GAP) / columns as f64 - GAP;
    let height = if shown.len() == 1 { FULL_HEIGHT } else { HEIGHT };
    let (mut top, mut hidden) = (frame.y, false);
    for (at, (panel, traces)) in shown.iter().zip(&traces).enumerate() {
        let column = at % columns;
        if column == 0 {
            top = frame.y + 36.0;
        }
        let plane = axes.at((left + column as f64 * (width + GAP), top), width, height);
        let summary = FIGURE.fit(&panel.summary, width / 2.0);
        let title = PANEL_TITLE.fit(&panel.title, width - FIGURE.width(&summary) - 6.0);
        frame.scene.text(&title, (plane.left, top - 16.0), PANEL_TITLE, Align::Start);
        frame.scene.text(&summary, (plane.right, top - 16.0), FIGURE, Align::End);
        plane.draw(&mut frame.scene, traces, column == 0);
        for (at, trace) in traces.iter().enumerate() {
            plane.draw_markers(&mut frame.scene, trace, 2.25);
            hidden |= traces[..at].iter().any(|back| plane.hides(trace, back));
        }
        frame.y = plane.bottom + 2.0;
        // The last tick of one panel must stay clear of the first of the next.
        frame.tick_labels(&plane.placed(&plot.ticks, GAP + INSET * width));
    }
    frame.caption(&capital(&plot.x_label), AXIS, left, frame.right());
    if hidden {
        frame.note("Where a panel seems to lack a line, it lies behind another.");
    }
    note_intervals(frame, all.into_iter());
}
