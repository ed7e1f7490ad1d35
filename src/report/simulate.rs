//! One run: who wins, how often, and where they fall.

use super::chart::ColorRole;
use super::context::ReportContext;
use super::document::{Block, Document, Table, named_row};
use super::feel::feel_table;
use super::figures::{cell, figure};
use super::own_rules;
use super::phrases::{fairness, headline, hidden_turn_order, played_by, rules_title};
use super::plots::Series;
use super::run_charts::RunCharts;
use crate::analysis::results::{Run, Standing};
use crate::engine::metric::{ALL, Metric, WIN_RATE};
use crate::words::{capital, listed};

pub(crate) fn document(context: &ReportContext, run: &Run) -> Document {
    let mut sentences: Vec<String> =
        run.groups().into_iter().filter_map(|group| fairness(run, group)).collect();
    sentences.extend(hidden_turn_order(run));
    sentences.push(played_by(run));
    let mut summary = vec![
        Block::Answer(format!("{}: {}.", rules_title(run), headline(run))),
        Block::Text(sentences.join(" ")),
        standings(run).into(),
    ];
    summary.extend(totals(run).map(Block::Text));
    summary.extend(feel_table(&[Series { label: "in a game".to_owned(), color: ColorRole::Overall, run }]));
    summary.extend(own_rules::tables(run));
    summary.extend(context.small_print(std::slice::from_ref(run)));
    let sections = vec![
        context.section("Who wins", RunCharts::of(run).who_wins()),
        context.section("Where they fall", RunCharts::of(run).where_they_fall()),
    ];
    context.document(rules_title(run), summary, sections)
}

/// Each subject's win rate and other figures.
pub(super) fn standings(run: &Run) -> Table {
    let metrics = [&[&WIN_RATE], run.game.outline.figures].concat();
    let row = |name: &str, id: &str| {
        let figure = |metric: &&'static Metric| {
            run.estimate(&metric.of(id)).map_or("".into(), |it| cell(Some(it), metric.unit))
        };
        named_row(name, metrics.iter().map(figure))
    };
    let mut rows = Vec::new();
    for Standing { subject, .. } in run.groups().into_iter().flat_map(|group| run.standings(group)) {
        rows.push(row(&subject.name, &subject.id));
    }
    rows.push(row("All", ALL));
    Table::new(["who"].into_iter().chain(metrics.iter().map(|metric| metric.label)).map(capital), rows)
}

/// The means for one game, if any is above 0.
fn totals(run: &Run) -> Option<String> {
    let mut totals = Vec::new();
    for metric in run.game.outline.totals {
        let mean = run.value_or_zero(&metric.of(run.game.headline.subject));
        if mean > 0.0 {
            totals.push(format!("{} {}", figure(mean, metric.unit), metric.label));
        }
    }
    (!totals.is_empty()).then(|| format!("In an average game: {}.", listed(&totals, "and")))
}
