//! A grid of figures, coloured by size.

use plotters::prelude::DrawingBackend;
use plotters::style::text_anchor::HPos;

use super::axis::{ChartAxis, Extent, extent, thinned};
use super::canvas::{Bounds, TICK_ROOM};
use super::color::{DIVERGING, SEQUENTIAL, STRIPE, legible_on, shade};
use super::font::{AXIS, FIGURE, Font, LABEL, SMALL, TICK};
use super::frame::{Frame, LEFT};
use crate::engine::metric::Unit;
use crate::output::text::{JOINTS, one_line};
use crate::report::chart::Heat;
use crate::report::figures::{figure, margin};
use crate::stats::estimate::Estimate;
use crate::words::capital;

const MAX_ROWS: usize = 66;
const MAX_COLUMNS: usize = 32;
const WIDEST_LABEL: f64 = 200.0;
const WIDEST_CELL: f64 = 170.0;

/// The colours and the figures that they stand for.
struct Scale {
    axis: ChartAxis,
    colours: [u32; 5],
}

impl Scale {
    fn new(figures: &[Estimate], unit: Unit) -> Self {
        let Extent { low, high } = extent(figures.iter().map(|it| it.value));
        if unit == Unit::Points {
            // Equal reach on both sides keeps zero at the pale middle.
            Self { axis: ChartAxis::over([low, high, -low, -high], unit, 8.0), colours: DIVERGING }
        } else {
            Self { axis: ChartAxis::over([low, high], unit, 7.0), colours: SEQUENTIAL }
        }
    }

    fn draw(&self, frame: &mut Frame<impl DrawingBackend>, middle: f64) {
        const STEPS: usize = 45;
        const LENGTH: f64 = 360.0;
        let left = (middle - LENGTH / 2.0).max(LEFT + 20.0);
        let (right, top, bottom) = (left + LENGTH, frame.y, frame.y + 12.0);
        let bounds = Bounds { left, right, top, bottom, ..Bounds::default() };
        frame.canvas.plane(bounds, &self.axis, &ChartAxis::of_pixels(top, bottom));
        for step in 0..STEPS {
            let share = step as f64 / STEPS as f64;
            // Each step runs to the end and is covered by the next, so that no seam shows.
            let colour = shade(self.colours, share + 0.5 / STEPS as f64);
            frame.canvas.block((left + share * LENGTH, top), (right, bottom), colour);
        }
        frame.y = bottom + TICK_ROOM;
        frame.caption(&frame.measure(), AXIS, left, right);
    }
}

/// Every label under its column: wrapped if the words fit, or else on end.
fn column_labels(frame: &mut Frame<impl DrawingBackend>, labels: &[&str], left: f64, width: f64) {
    const LONGEST: f64 = 150.0;
    let room = (width - 6.0).min(LONGEST);
    let mut words = labels.iter().flat_map(|it| it.split(' ')).flat_map(|it| it.split_inclusive(JOINTS));
    let level = room > 90.0 || words.all(|word| TICK.width(word) <= room);
    let mut depth: f64 = 0.0;
    for (at, label) in labels.iter().enumerate() {
        let x = left + (at as f64 + 0.5) * width;
        if level {
            let lines = TICK.wrap(label, room, 4);
            let height = lines.len() as f64 * TICK.leading();
            frame.canvas.stack(&lines, (x, frame.y + height / 2.0), TICK, HPos::Center);
            depth = depth.max(height);
        } else {
            let lines = TICK.wrap(label, LONGEST, ((room / TICK.leading()) as usize).clamp(1, 3));
            frame.canvas.stack(&lines, (x, frame.y + 2.0), Font { upright: true, ..TICK }, HPos::Right);
            depth = depth.max(TICK.widest(lines) + 2.0);
        }
    }
    frame.y += depth + 6.0;
}

pub(super) fn draw(frame: &mut Frame<impl DrawingBackend>, plot: &Heat) {
    let (rows, columns) = (thinned(plot.rows.len(), MAX_ROWS), thinned(plot.columns.len(), MAX_COLUMNS));
    frame.shown(rows.len(), plot.rows.len(), "rows, evenly spread,");
    frame.shown(columns.len(), plot.columns.len(), "columns, evenly spread,");
    let cell = |row: usize, column: usize| {
        plot.rows[row].cells.get(column).copied().flatten().filter(Estimate::is_finite)
    };
    let figures = rows.iter().flat_map(|&row| columns.iter().filter_map(move |&column| cell(row, column)));
    let figures: Vec<Estimate> = figures.collect();
    if figures.is_empty() {
        return frame.nothing();
    }

    let heading = one_line(&capital(&plot.y_label));
    let label_width =
        LABEL.widest(rows.iter().map(|&row| one_line(&plot.rows[row].label))).clamp(40.0, WIDEST_LABEL);
    let left = LEFT + label_width + 12.0;
    let width = ((frame.right() - left) / columns.len() as f64).min(WIDEST_CELL);
    let right = left + width * columns.len() as f64;
    let unit = frame.unit();
    let scale = Scale::new(&figures, unit);
    // A cell shows as much of its figure as it has room for.
    let fits = |font: &Font| font.widest(figures.iter().map(|it| figure(it.value, unit))) <= width - 4.0;
    let font = [LABEL, FIGURE, Font { size: 10.0, ..FIGURE }].into_iter().find(fits);
    let margins = SMALL.widest(figures.iter().map(|it| margin(*it, unit)));
    let has_margins = font.is_some() && margins > 0.0 && margins <= width - 4.0;
    let names: Vec<_> = rows.iter().map(|&row| LABEL.wrap(&plot.rows[row].label, label_width, 2)).collect();
    let two_lines = has_margins || names.iter().any(|name| name.len() > 1);
    let height = if rows.len() <= 10 {
        44.0
    } else if two_lines {
        36.0
    } else {
        22.0
    };

    frame.paragraph(&heading, AXIS, 2);
    frame.y += 4.0;
    for (&row, name) in rows.iter().zip(&names) {
        let y = frame.y + height / 2.0;
        frame.canvas.stack(name, (LEFT, y), LABEL, HPos::Left);
        for (at, &column) in columns.iter().enumerate() {
            let (x, estimate) = (left + (at as f64 + 0.5) * width, cell(row, column));
            let ground = estimate.map_or(STRIPE, |it| shade(scale.colours, scale.axis.share(it.value)));
            let (dx, dy, colour) = (width / 2.0 - 1.0, height / 2.0 - 1.0, legible_on(ground));
            frame.canvas.block((x - dx, y - dy), (x + dx, y + dy), ground);
            let write = |text: &str, y, font| frame.canvas.text(text, (x, y), font, HPos::Center);
            match (estimate, font) {
                (Some(it), Some(font)) if has_margins => {
                    write(&figure(it.value, unit), y - 7.0, Font { colour, ..font });
                    write(&margin(it, unit), y + 8.0, Font { colour, size: 10.0, ..SMALL });
                }
                (Some(it), Some(font)) => write(&figure(it.value, unit), y, Font { colour, ..font }),
                (Some(_), None) => {}
                (None, _) => write("–", y, SMALL),
            }
        }
        frame.y += height;
    }
    frame.y += 5.0;
    let labels: Vec<&str> = columns.iter().map(|&column| plot.columns[column].as_str()).collect();
    column_labels(frame, &labels, left, width);
    frame.caption(&capital(&plot.x_label), AXIS, left, right);
    frame.y += 18.0;
    scale.draw(frame, (left + right) / 2.0);

    let loosest = figures.iter().max_by(|a, b| a.margin().total_cmp(&b.margin()));
    match loosest.filter(|it| it.margin() > 0.0) {
        Some(_) if has_margins => frame.note("± gives each figure's 95% interval."),
        Some(it) => frame.note(&format!("Every 95% interval is within {}.", margin(*it, unit))),
        None => {}
    }
}
