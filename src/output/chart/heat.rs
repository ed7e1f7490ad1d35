//! A grid of figures, coloured by size.

use plotters::style::RGBColor;

use super::axis::{ChartAxis, Extent, extent, thinned};
use super::color::{DIVERGING, RULE, SEQUENTIAL, STRIPE, legible_on, shade};
use super::font::{AXIS, FIGURE, Font, LABEL, SMALL};
use super::frame::{Frame, LEFT};
use super::scene::{Align, Point};
use crate::engine::metric::Unit;
use crate::output::text::one_line;
use crate::report::chart::{Heat, Tick};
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

    fn colour(&self, value: f64) -> RGBColor {
        shade(self.colours, self.axis.share(value))
    }

    fn draw(&self, frame: &mut Frame, middle: f64) {
        const STEPS: usize = 45;
        const LENGTH: f64 = 360.0;
        let left = (middle - LENGTH / 2.0).max(LEFT + 20.0);
        let (x, y) = (|share: f64| left + share * LENGTH, frame.y);
        for step in 0..STEPS {
            let share = step as f64 / STEPS as f64;
            // Each step runs to the end and is covered by the next, so that no seam shows.
            let colour = shade(self.colours, share + 0.5 / STEPS as f64);
            frame.scene.block((x(share), y), (x(1.0), y + 12.0), colour);
        }
        frame.y += 14.0;
        let ticks = self.axis.placed_ticks(|at| x(self.axis.share(at)));
        for x in frame.tick_labels(&ticks) {
            frame.scene.rule((x, y + 12.0), (x, y + 16.0), 1.0, RULE);
        }
        frame.caption(&frame.measure(), AXIS, left, left + LENGTH);
    }
}

/// How much of each figure its cell has room for.
#[derive(Clone, Copy)]
struct Print {
    figure: Option<Font>,
    margin: bool,
}

impl Print {
    fn within(width: f64, figures: &[Estimate], unit: Unit) -> Self {
        let fits = |font: &Font| font.widest(figures.iter().map(|it| figure(it.value, unit))) <= width - 4.0;
        let figure = [LABEL, FIGURE, Font { size: 10.0, ..FIGURE }].into_iter().find(fits);
        let margins = SMALL.widest(figures.iter().map(|it| margin(*it, unit)));
        Self { figure, margin: figure.is_some() && margins > 0.0 && margins <= width - 4.0 }
    }

    fn draw(self, frame: &mut Frame, estimate: Estimate, (x, y): Point, colour: RGBColor) {
        let Some(font) = self.figure else { return };
        let (unit, scene) = (frame.unit(), &mut frame.scene);
        let lift = if self.margin { 7.0 } else { 0.0 };
        scene.text(&figure(estimate.value, unit), (x, y - lift), Font { colour, ..font }, Align::Middle);
        if self.margin {
            scene.text(
                &margin(estimate, unit),
                (x, y + 8.0),
                Font { colour, size: 10.0, ..SMALL },
                Align::Middle,
            );
        }
    }
}

pub(super) fn draw(frame: &mut Frame, plot: &Heat) {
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
    let x = |at: usize| left + (at as f64 + 0.5) * width;
    let scale = Scale::new(&figures, frame.unit());
    let print = Print::within(width, &figures, frame.unit());
    let names: Vec<_> = rows.iter().map(|&row| LABEL.wrap(&plot.rows[row].label, label_width, 2)).collect();
    let two_lines = print.margin || names.iter().any(|name| name.len() > 1);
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
        frame.scene.stack(name, (LEFT, y), LABEL, Align::Start);
        for (at, &column) in columns.iter().enumerate() {
            let estimate = cell(row, column);
            let colour = estimate.map_or(STRIPE, |it| scale.colour(it.value));
            let (dx, dy) = (width / 2.0 - 1.0, height / 2.0 - 1.0);
            frame.scene.block((x(at) - dx, y - dy), (x(at) + dx, y + dy), colour);
            match estimate {
                Some(estimate) => print.draw(frame, estimate, (x(at), y), legible_on(colour)),
                None => frame.scene.text("–", (x(at), y), SMALL, Align::Middle),
            }
        }
        frame.y += height;
    }
    frame.y += 5.0;
    let labels: Vec<_> = columns
        .iter()
        .enumerate()
        .map(|(at, &it)| Tick { at: x(at), label: plot.columns[it].clone() })
        .collect();
    frame.category_labels(&labels, width);
    frame.caption(&capital(&plot.x_label), AXIS, left, right);
    frame.y += 18.0;
    scale.draw(frame, (left + right) / 2.0);

    let loosest = figures.iter().max_by(|a, b| a.margin().total_cmp(&b.margin()));
    match loosest.filter(|it| it.margin() > 0.0) {
        Some(_) if print.margin => frame.note("± gives each figure's 95% interval."),
        Some(it) => frame.note(&format!("Every 95% interval is within {}.", margin(*it, frame.unit()))),
        None => {}
    }
}
