//! Every command, flag, key and column that a release's manual showed gives the figures that it gave then.
//! A seed may draw other games, so figures are compared within their standard errors.

use serde::Deserialize;
use serde_json::{Map, Value};

use crate::scratch::{Scratch, each, items};

const RECORD: &str = include_str!("../samples/stored/release-7b401fa.json");
const ROW_NAME: [&str; 7] = ["game", "strategy", "variant", "metric", "subject", "detail", "step"];
/// The record has six decimals.
const ROUNDING: f64 = 1e-6;

/// What the release answered to one command line.
#[derive(Deserialize)]
struct Answer {
    command: String,
    fields: Vec<String>,
    /// The field that holds the rows.
    listing: String,
    columns: Vec<String>,
    metrics: Vec<String>,
    keys: Map<String, Value>,
    /// Each is a row's name, then its value and the ends of its interval.
    figures: Vec<Vec<Value>>,
}

fn assert_same_figure(rows: &[Value], figure: &[Value]) {
    let (name, numbers) = figure.split_at(ROW_NAME.len());
    let row = rows.iter().find(|row| ROW_NAME.iter().zip(name).all(|(field, old)| row[field] == *old));
    let row = row.unwrap_or_else(|| panic!("no row {name:?}"));
    let [value, low, high] = ["value", "low", "high"].map(|field| row[field].as_f64().unwrap());
    let [old, old_low, old_high] = std::array::from_fn(|at| numbers[at].as_f64().unwrap());
    let error = (high - low).hypot(old_high - old_low) / 2.0 / 1.96;
    assert!((value - old).abs() <= 4.5 * error + ROUNDING, "{row} was {old}");
}

fn assert_answers_as_before(verbs: &[&str]) {
    let mut answers: Vec<Answer> = serde_json::from_str(RECORD).unwrap();
    answers.retain(|old| verbs.iter().any(|verb| old.command.starts_with(verb)));
    assert!(answers.len() >= verbs.len());
    for old in answers {
        println!("{}", old.command);
        let scratch = Scratch::new();
        // The record was made when `steady` played by default.
        let needs_player = !old.command.contains("--strategy") && !old.command.starts_with("calibrate");
        let is_built_in = old.command.split(' ').nth(1).is_some_and(|rules| !rules.contains('.'));
        let player = if needs_player && is_built_in { " --strategy steady" } else { "" };
        let new = scratch.json(&format!("{}{player}", old.command));
        let (rows, metrics) = (items(&new[&old.listing]), each(&new[&old.listing], "metric"));
        for field in &old.fields {
            assert!(new.get(field).is_some(), "no field {field}");
        }
        let mut columns = rows[0].as_object().unwrap().keys();
        for column in &old.columns {
            assert!(columns.any(|it| it == column), "{column} is gone, or out of order");
        }
        for metric in &old.metrics {
            assert!(metrics.contains(&metric.as_str()), "no metric {metric}");
        }
        for (key, value) in &old.keys {
            assert_eq!(
                rows.iter().find(|row| row["key"] == **key).map(|row| &row["value"]),
                Some(value),
                "{key}"
            );
        }
        for figure in &old.figures {
            assert_same_figure(rows, figure);
        }
    }
}

#[test]
fn every_key_has_the_effect_that_it_had() {
    assert_answers_as_before(&["simulate", "compare", "rules"]);
}

#[test]
fn analyses_give_what_they_gave() {
    assert_answers_as_before(&["sweep", "value", "solve", "calibrate", "sensitivity", "tune", "replay"]);
}
