//! Numbers as a designer reads them.

use super::document::Cell;
use crate::engine::metric::Unit;
use crate::schema::parse::tidy;
use crate::schema::value::Value;
use crate::stats::estimate::Estimate;

/// A number to `decimals` places, with a sign unless it rounds to nothing.
fn signed(number: f64, decimals: usize) -> String {
    let size = format!("{:.decimals$}", number.abs());
    match (size.trim_matches(['0', '.']).is_empty(), number < 0.0) {
        (true, _) => size,
        (false, true) => format!("-{size}"),
        (false, false) => format!("+{size}"),
    }
}

/// `52.8%`, `+1.4` (points) or `2.59`: no more digits than a [`margin`] has.
pub(crate) fn figure(value: f64, unit: Unit) -> String {
    match unit {
        Unit::Rate => format!("{:.1}%", value * 100.0),
        Unit::Points => signed(value * 100.0, 1),
        Unit::Number => signed(value, 2).trim_start_matches('+').to_owned(),
    }
}

/// A difference between two figures, with its sign; in points for rates.
pub(crate) fn change(value: f64, unit: Unit) -> String {
    if unit == Unit::Number { signed(value, 2) } else { figure(value, Unit::Points) }
}

/// `±0.1`, rounded up so that it never claims too much; empty for an exact figure.
pub(crate) fn margin(estimate: Estimate, unit: Unit) -> String {
    let margin = estimate.margin();
    match unit {
        _ if margin == 0.0 => String::new(),
        Unit::Number => format!("±{:.2}", (margin * 100.0).ceil() / 100.0),
        _ => format!("±{:.1}", (margin * 1000.0).ceil() / 10.0),
    }
}

fn with_margin(text: &str, estimate: Estimate, unit: Unit) -> Cell {
    Cell::figure(format!("{text} {}", margin(estimate, unit)).trim_end().to_owned(), estimate.value)
}

/// `52.8% ±0.1`, or a dash for no figure.
pub(crate) fn cell(estimate: Option<Estimate>, unit: Unit) -> Cell {
    estimate.map_or("-".into(), |it| with_margin(&figure(it.value, unit), it, unit))
}

/// `+1.4 ±0.1`, or a dash for no figure.
pub(crate) fn change_cell(diff: Option<Estimate>, unit: Unit) -> Cell {
    diff.map_or("-".into(), |it| with_margin(&change(it.value, unit), it, unit))
}

/// A rate as so many in 100, never rounded to none or to all.
pub(crate) fn in_hundred(rate: f64) -> String {
    match rate * 100.0 {
        rare if rare > 0.0 && rare < 0.5 => "under 1".to_owned(),
        usual if (99.5..100.0).contains(&usual) => "over 99".to_owned(),
        share => format!("{share:.0}"),
    }
}

/// `52.8%`.
pub(crate) fn percent(rate: f64) -> String {
    figure(rate, Unit::Rate)
}

/// `2.4 points`, with no sign.
pub(crate) fn points(diff: f64) -> String {
    format!("{:.1} points", diff.abs() * 100.0)
}

/// A share that the user typed, as they would: `2` or `0.25`.
pub(crate) fn typed(share: f64) -> String {
    tidy(share * 100.0).to_string()
}

/// `+1.4 ±0.2 points`.
pub(crate) fn amount(estimate: Estimate, unit: Unit) -> String {
    let text = change_cell(Some(estimate), unit).text;
    if unit == Unit::Number { text } else { text + " points" }
}

/// `+1.4 points`.
pub(crate) fn short_amount(value: f64, unit: Unit) -> String {
    if unit == Unit::Number { change(value, unit) } else { change(value, unit) + " points" }
}

/// A value as a label: a list of names is joined with `+`.
pub(crate) fn label(value: &Value) -> String {
    match value {
        Value::List(items) if items.is_empty() => "none".to_owned(),
        Value::List(items) if items[0].as_number().is_none() => value.names().collect::<Vec<_>>().join(" + "),
        blank if blank.is_blank() => "nothing".to_owned(),
        other => other.to_string(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_figure_is_no_finer_than_its_margin() {
        let shown = |value| {
            [figure(value, Unit::Number), margin(Estimate::around(value, 0.004), Unit::Number)].concat()
        };
        assert_eq!([0.084, -0.0034, -0.114].map(shown), ["0.08±0.01", "0.00±0.01", "-0.11±0.01"]);
    }
}
