//! What a chart shows, in one line, read from its own figures.

use super::chart::{Curve, CurvePoint, HeatRow, Lines, Plot, Quantity, RangeRow};
use super::figures::figure;
use crate::stats::estimate::Estimate;
use crate::words::capital;

/// One labelled figure of a chart.
#[derive(Clone)]
struct Entry {
    label: String,
    estimate: Estimate,
}

/// `None` if there is nothing to say.
pub(super) fn finding(plot: &Plot, quantity: &Quantity) -> Option<String> {
    let last = |label: &str, curve: &Curve| {
        Some(Entry { label: label.to_owned(), estimate: curve.points.last()?.estimate })
    };
    let mut entries = Vec::new();
    match plot {
        Plot::Lines(Lines { curves, x_label, .. }) if curves.len() == 1 => {
            for &CurvePoint { x, estimate } in &curves[0].points {
                entries.push(Entry { label: format!("{x_label} {x}"), estimate });
            }
        }
        Plot::Lines(lines) => {
            entries.extend(lines.curves.iter().filter_map(|curve| last(&curve.label, curve)))
        }
        Plot::Panels(plot) => {
            entries.extend(plot.panels.iter().filter_map(|panel| last(&panel.title, panel.curves.last()?)))
        }
        Plot::Ranges(plot) | Plot::Spans(plot) | Plot::Expected(plot) => {
            for RangeRow { label, dots } in &plot.rows {
                entries
                    .extend(dots.first().map(|dot| Entry { label: label.clone(), estimate: dot.estimate }));
            }
        }
        Plot::Heat(heat) => {
            for HeatRow { label, cells } in &heat.rows {
                for (column, cell) in heat.columns.iter().zip(cells) {
                    let label =
                        format!("{} with {}", heading(&heat.y_label, label), heading(&heat.x_label, column));
                    entries.extend(cell.map(|estimate| Entry { label, estimate }));
                }
            }
        }
        Plot::Tornado(plot) => {
            return Some(format!("The {} moves most with {}", quantity.label, plot.rows.first()?.label));
        }
    }
    highest_and_lowest(entries, quantity, matches!(plot, Plot::Spans(_)))
}

/// A number alone says nothing, so it follows the name of its axis.
fn heading(axis: &str, label: &str) -> String {
    if label.parse::<f64>().is_ok() { format!("{axis} {label}") } else { label.to_owned() }
}

fn highest_and_lowest(mut entries: Vec<Entry>, quantity: &Quantity, are_spans: bool) -> Option<String> {
    entries.sort_by(|a, b| b.estimate.value.total_cmp(&a.estimate.value));
    let (what, highest, lowest) = (capital(&quantity.label), entries.first()?, entries.last()?);
    let shown = |value| figure(value, quantity.unit);
    let named = |it: &Entry| format!("{} ({})", it.label, shown(it.estimate.value));
    Some(if are_spans {
        let Entry { label, estimate } =
            entries.iter().max_by(|a, b| a.estimate.margin().total_cmp(&b.estimate.margin()))?;
        format!(
            "{what} for {label} could be anywhere from {} to {}",
            shown(estimate.low),
            shown(estimate.high)
        )
    } else if entries.len() == 1 {
        format!("{what}: {}", named(highest))
    } else if entries.iter().all(|one| entries.iter().all(|other| one.estimate.low <= other.estimate.high)) {
        format!(
            "{what} runs from {} to {}, too close to rank",
            shown(lowest.estimate.value),
            shown(highest.estimate.value)
        )
    } else if highest.estimate.value < 0.0 {
        // Among losses, "highest" would be read as the largest.
        format!("{what} runs from {} to {}", named(lowest), named(highest))
    } else {
        format!("{what} is highest for {} and lowest for {}", named(highest), named(lowest))
    })
}
