//! The lines of a game's scorecard in a designer's words, the same in every command.

use super::document::Cell;
use super::figures::in_hundred;
use crate::analysis::concerns::Assessment;
use crate::engine::concern::{Concern, Figure};
use crate::engine::metric::Unit;
use crate::words::with_number;

/// A figure as a sentence has it: so many in 100, points or a round number.
fn rounded(concern: &Concern, value: f64) -> String {
    match concern.figure {
        Figure::Row(metric) if metric.unit == Unit::Number => format!("{value:.0}"),
        _ => in_hundred(value),
    }
}

/// `95`. A figure that is outside its aim, but would be rounded into it, keeps a decimal.
pub(super) fn number(it: Assessment) -> String {
    let Assessment { concern, figure, .. } = it;
    let text = rounded(concern, figure.value);
    if !it.is_problem() || [concern.low, concern.high].iter().all(|&line| rounded(concern, line) != text) {
        return text;
    }
    let is_number = matches!(concern.figure, Figure::Row(metric) if metric.unit == Unit::Number);
    format!("{:.1}", if is_number { figure.value } else { figure.value * 100.0 })
}

/// `95 players in 100 survive`.
pub(super) fn in_figures(it: Assessment) -> String {
    with_number(it.concern.wording, &number(it))
}

/// `40 to 90`, or `at most 5`.
pub(super) fn aim(concern: &Concern) -> String {
    let high = rounded(concern, concern.high);
    if concern.low == 0.0 {
        format!("at most {high}")
    } else {
        format!("{} to {high}", rounded(concern, concern.low))
    }
}

/// `too easy (95 in 100)`, or a dash.
pub(super) fn verdict_cell(verdict: Option<Assessment>) -> Cell {
    let Some(it) = verdict else { return "-".into() };
    let wording = match it.concern.figure {
        Figure::Gap(_) => "{} point|points",
        Figure::Row(_) if it.concern.is_a_time() => "{} minute|minutes",
        Figure::Row(_) => "{} in 100",
    };
    Cell {
        warns: it.is_problem(),
        ..format!("{} ({})", it.label(), with_number(wording, &number(it))).into()
    }
}
