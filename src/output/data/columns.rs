//! The columns of the tidy table, declared once for all three formats.

use std::borrow::Cow;

use crate::analysis::results::{Results, Row, Run};
use crate::schema::change::Change;
use crate::schema::value::Value;

/// One row with the run that it belongs to.
pub(super) type Record<'a> = (&'a Run, &'a Row);

type Reader<'a, T> = Box<dyn Fn(Record<'a>) -> Option<T> + Sync + 'a>;

/// A column's type, with the way to read it from a record.
pub(super) enum Cells<'a> {
    Text(Reader<'a, Cow<'a, str>>),
    Whole(Reader<'a, i64>),
    Real(Reader<'a, f64>),
    Flag(Reader<'a, bool>),
}

pub(super) fn records(results: &Results) -> impl Iterator<Item = Record<'_>> {
    results.runs.iter().flat_map(|run| run.rows.iter().map(move |row| (run, row)))
}

/// Each column's name and cells, in order.
pub(super) fn columns<'a>(results: &'a Results) -> Vec<(String, Cells<'a>)> {
    let fixed = [
        ("game", text(|(run, _)| Some(run.game.id))),
        ("strategy", text(|(run, _)| Some(&run.strategy))),
        ("variant", text(|(run, _)| Some(&run.variant))),
        ("metric", text(|(_, row)| Some(row.key.metric.name))),
        ("subject", text(|(_, row)| Some(row.key.subject.as_str()).filter(|it| !it.is_empty()))),
        ("detail", text(|(_, row)| row.key.detail.as_deref())),
        ("step", Cells::Whole(Box::new(|(_, row)| row.key.step.map(i64::from)))),
        ("value", real(|(_, row)| Some(row.estimate?.value))),
        ("low", real(|(_, row)| Some(row.estimate?.low))),
        ("high", real(|(_, row)| Some(row.estimate?.high))),
        ("games", Cells::Whole(Box::new(|(_, row)| row.games?.try_into().ok()))),
        ("baseline", text(|(run, row)| row.diff.and(run.baseline.as_deref()))),
        ("diff", real(|(_, row)| Some(row.diff?.value))),
        ("diff_low", real(|(_, row)| Some(row.diff?.low))),
        ("diff_high", real(|(_, row)| Some(row.diff?.high))),
    ];
    let mut keys: Vec<&'a str> = Vec::new();
    for Change { key, .. } in results.runs.iter().flat_map(|run| &run.varied) {
        if !keys.contains(&key.as_str()) {
            keys.push(key);
        }
    }
    let varied = keys.into_iter().map(|key| (format!("key.{key}"), varied(results, key)));
    fixed
        .into_iter()
        .map(|(name, cells)| (name.to_owned(), cells))
        .chain(varied)
        .chain(notes(results))
        .collect()
}

/// A last column, if any run has notes.
fn notes<'a>(results: &Results) -> Option<(String, Cells<'a>)> {
    let cells = Cells::Text(Box::new(|(run, _)| (!run.notes.is_empty()).then(|| run.notes.join(" ").into())));
    results.runs.iter().any(|run| !run.notes.is_empty()).then(|| ("notes".to_owned(), cells))
}

fn text<'a>(read: fn(Record<'a>) -> Option<&'a str>) -> Cells<'a> {
    Cells::Text(Box::new(move |record| read(record).map(Cow::Borrowed)))
}

fn real<'a>(read: impl Fn(Record<'a>) -> Option<f64> + Sync + 'a) -> Cells<'a> {
    // Adding zero turns -0 into 0.
    Cells::Real(Box::new(move |record| read(record).filter(|it| it.is_finite()).map(|it| it + 0.0)))
}

/// A varied key's column, of the narrowest type that holds all of its values.
fn varied<'a>(results: &'a Results, key: &'a str) -> Cells<'a> {
    let of =
        move |run: &'a Run| run.varied.iter().find(|change| change.key == key).map(|change| &change.value);
    let all = |is: fn(&Value) -> bool| results.runs.iter().filter_map(of).all(is);
    if all(|value| matches!(value, Value::Bool(_))) {
        Cells::Flag(Box::new(move |(run, _)| of(run).map(Value::is_true)))
    } else if all(|value| matches!(value, Value::Int(_))) {
        Cells::Whole(Box::new(move |(run, _)| of(run)?.as_int()))
    } else if all(|value| value.as_number().is_some()) {
        real(move |(run, _)| of(run)?.as_number())
    } else {
        Cells::Text(Box::new(move |(run, _)| of(run).map(|value| value.to_string().into())))
    }
}
