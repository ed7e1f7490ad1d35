//! Concerns, changes and doubts in a designer's words, with no name of a key.

use crate::analysis::balance::doubts::Doubts;
use crate::analysis::plausible::Soundness;
use crate::analysis::results::Run;
use crate::config::variant::Variant;
use crate::engine::concern::{Concern, Figure, Level};
use crate::engine::metric::Unit;
use crate::engine::settings::NamedSetting;
use crate::report::figures::{in_hundred, label};
use crate::report::phrases::only_if_words;
use crate::schema::keys::Key;
use crate::schema::value::Value;
use crate::stats::estimate::Estimate;
use crate::words::with_number;

/// A figure as a sentence has it: so many in 100, points or a round number.
pub(crate) fn number(concern: &Concern, value: f64) -> String {
    match concern.figure {
        Figure::Row(metric) if metric.unit == Unit::Number => format!("{value:.0}"),
        Figure::Row(_) => in_hundred(value),
        Figure::Gap(_) => format!("{:.0}", value * 100.0),
    }
}

/// `95 parties in 100 escape`.
pub(crate) fn in_figures(concern: &Concern, value: f64) -> String {
    with_number(concern.wording, &number(concern, value))
}

pub(super) fn verdict(concern: &Concern, figure: Estimate) -> &'static str {
    match concern.sure_level(figure) {
        Some(Level::Below) => concern.below,
        Some(Level::Within) => concern.within,
        Some(Level::Above) => concern.above,
        None => "borderline",
    }
}

/// `40 to 90`, or `at most 5`.
pub(super) fn aim(concern: &Concern) -> String {
    let high = number(concern, concern.high);
    if concern.low == 0.0 {
        format!("at most {high}")
    } else {
        format!("{} to {high}", number(concern, concern.low))
    }
}

/// A value as a person would say it.
pub(super) fn plain(value: &Value) -> String {
    match value {
        Value::Bool(true) => "yes".to_owned(),
        Value::Bool(false) => "no".to_owned(),
        other => label(other),
    }
}

/// What a key is, less any details.
pub(super) fn meaning(key: &Key) -> &'static str {
    key.help.split([';', ':']).next().unwrap_or(key.help)
}

/// What a key of a variant is: its meaning or, for a table's cell, its row and column.
pub(super) fn key_in_words(variant: &Variant, key: &str) -> String {
    if let Some(unknown) = variant.info().outline.unknowns.iter().find(|it| it.prefix == key) {
        return unknown.name.to_owned();
    }
    let all = variant.settings.in_play(|setting| key.ends_with(setting.key.name));
    match all.iter().find(|it| it.key == key) {
        Some(NamedSetting { setting, entry: Some(entry), .. }) => {
            format!("{}'s {}", entry.name(), column_name(variant, setting.key))
        }
        Some(NamedSetting { setting, .. }) => format!("“{}”", meaning(setting.key)),
        None => format!("`{key}`"),
    }
}

/// A column's longest name, such as `strength` for `str`.
fn column_name(variant: &Variant, key: &Key) -> &'static str {
    let mut columns = variant.info().tables.iter().flat_map(|table| table.columns);
    columns
        .find(|column| column.key.name == key.name)
        .and_then(|column| column.aliases.first().copied())
        .unwrap_or(key.name)
}

/// What a claim depends on, by name; `None` if it survives every doubt. `figure` is what it is about.
pub(super) fn depends_on(
    doubts: &Doubts,
    soundness: &Soundness,
    figure: impl Fn(&Run) -> Option<Estimate>,
) -> Option<String> {
    let mut parts = Vec::new();
    if !soundness.only_if.is_empty() {
        parts.push(only_if_words(&soundness.only_if));
    }
    if !soundness.holds.is_robust() {
        let name = doubts.main_influence(figure).map_or("the assumed numbers", |it| it.name);
        parts.push(format!("depends on {name}"));
    }
    if soundness.experts_differ {
        parts.push("depends on which expert plays".to_owned());
    }
    (!parts.is_empty()).then(|| parts.join("; "))
}
