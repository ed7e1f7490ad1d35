//! Small multiples: a plot for each thing, all on the same axes.

use plotters::prelude::DrawingBackend;
use plotters::style::text_anchor::HPos;

use super::axis::thinned;
use super::canvas::{Bounds, TICK_ROOM};
use super::curves::{self, INSET, Trace, axis_across, axis_up, hidden_by, traces};
use super::font::{AXIS, FIGURE, Font};
use super::frame::{Frame, LEFT, LegendEntry};
use crate::report::chart::{Panel, Panels};
use crate::words::capital;

const MAX_PANELS: usize = 24;
const PANEL_TITLE: Font = Font { bold: true, ..FIGURE };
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

pub(super) fn draw(frame: &mut Frame<impl DrawingBackend>, plot: &Panels) {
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

    let up = axis_up(frame, &all, 5.0);
    let (left, columns) = (LEFT + up.label_width(), columns(shown.len()));
    let width = (frame.right() - left + GAP) / columns as f64 - GAP;
    let height = if shown.len() == 1 { FULL_HEIGHT } else { HEIGHT };
    // The last tick of one panel must stay clear of the first of the next.
    let across = axis_across(&all, &plot.ticks, GAP + INSET * width);
    let first_top = frame.y + 36.0;
    for (at, (panel, traces)) in shown.iter().zip(&traces).enumerate() {
        let left = left + (at % columns) as f64 * (width + GAP);
        let top = first_top + (at / columns) as f64 * (height + TICK_ROOM + 36.0);
        let summary = FIGURE.fit(&panel.summary, width / 2.0);
        let title = PANEL_TITLE.fit(&panel.title, width - FIGURE.width(&summary) - 6.0);
        frame.canvas.text(&title, (left, top - 16.0), PANEL_TITLE, HPos::Left);
        frame.canvas.text(&summary, (left + width, top - 16.0), FIGURE, HPos::Right);
        let labels_left = if at % columns == 0 { up.label_width() } else { 0.0 };
        let bounds =
            Bounds { left, right: left + width, top, bottom: top + height, labels_left, labels_above: 0.0 };
        let plane = curves::draw(&frame.canvas, bounds, [&across, &up], traces, 2.25);
        if (0..traces.len()).any(|front| hidden_by(front, traces, &plane).is_some()) {
            frame.note("Where a panel seems to lack a line, another is drawn over it.");
        }
        frame.y = bounds.bottom + TICK_ROOM;
    }
    frame.caption(&capital(&plot.x_label), AXIS, left, frame.right());
}
