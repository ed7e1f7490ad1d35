//! The smallest change that meets some goals: one page of before and after.

mod goals;
mod sentences;

use self::goals::Goals;
use super::chart::Chart;
use super::context::{ReportContext, SCREENFUL};
use super::document::{Block, Cell, Document, Table, named_row};
use super::figures::label;
use super::phrases::{differences, played_under, rules_title};
use super::scorecard::{aim, verdict_cell};
use super::simulate::standings;
use crate::analysis::precision::widest_of_goals;
use crate::analysis::results::Run;
use crate::analysis::tune::{Proposal, TuneRequest, Tuning};
use crate::config::vary::Axis;
use crate::schema::change::Change;

/// The charts that fit on the first page.
const CHARTS_IN_THE_BRIEF: usize = 2;
/// With more goals than this, their table fills that page.
const MAX_GOALS_BESIDE_CHARTS: usize = 12;
/// The conditions that fit side by side in the scorecard. Harm under any other is told in words.
const MAX_CONDITIONS_SHOWN: usize = 2;

pub(crate) fn document(context: &ReportContext, request: &TuneRequest, tuning: &Tuning) -> Document {
    let (goals, best) = (Goals { request, before: &tuning.before }, &tuning.proposals[0]);
    let mut summary = vec![Block::Answer(sentences::answer(&goals, best))];
    summary.extend(sentences::side_effects(&goals, &tuning.side_effects).map(Block::Text));
    summary.extend(sentences::losers(&goals, best, context.matters).map(Block::Text));
    summary.extend(sentences::obstacles(&goals, &tuning.obstacles).map(Block::Text));
    if !best.changes.is_empty() {
        summary.push(changes_table(best, &request.axes).into());
    }
    let table = goals.table(&best.runs);
    summary.extend(table.clipped(SCREENFUL));
    summary.extend((!best.changes.is_empty()).then(|| scorecard(&goals, best).into()));
    if let Some(trade_offs) = sentences::trade_offs(&goals, &tuning.obstacles) {
        summary.push(trade_offs.into());
    } else if tuning.proposals.len() > 1 {
        let rows = tuning.proposals[1..].iter().map(|other| runner_up(best, other));
        summary.push(Table::new(["Runners-up: as above, but", "Steps", "Met"], rows).into());
    }
    let (search, players) = (sentences::search(tuning), played_under(&best.runs));
    summary.push(Block::Text(format!("{search}The figures are from fresh seeds. {players}")));
    let asked: Vec<_> = request.targets.iter().map(|target| &target.goal).collect();
    summary.extend(
        context.small_print_for(&best.runs, widest_of_goals(tuning.before.iter().chain(&best.runs), &asked)),
    );

    let charts = goals.charts(&best.runs);
    let room = if request.targets.len() <= MAX_GOALS_BESIDE_CHARTS { CHARTS_IN_THE_BRIEF } else { 0 };
    for chart in charts.iter().take(room) {
        summary.push(Chart { name: format!("{}-brief", chart.name), compact: true, ..chart.clone() }.into());
    }
    let mut blocks: Vec<Block> = charts.into_iter().map(Block::Chart).collect();
    blocks.extend(table.if_longer_than(SCREENFUL));
    for (condition, run) in request.conditions.iter().zip(&best.runs) {
        blocks.extend(
            (!condition.changes.is_empty())
                .then(|| Block::Heading(format!("After, with {}", condition.name()))),
        );
        blocks.push(standings(run).into());
    }
    let title = format!("{}: tuned", rules_title(&Run::new(&request.variant)));
    context.document(title, summary, vec![context.section("Each goal", blocks)])
}

/// Each line of the scorecard, before and after, under each condition.
fn scorecard(goals: &Goals, best: &Proposal) -> Table {
    let mut table = Table::new(["Scorecard", "Aim"], []);
    for condition in 0..goals.before.len().min(MAX_CONDITIONS_SHOWN) {
        table.headers.extend(["Before", "After"].map(|when| format!("{when}{}", goals.with(condition))));
    }
    for concern in goals.before[0].game.outline.concerns {
        let pairs = goals.before.iter().zip(&best.runs).take(MAX_CONDITIONS_SHOWN);
        let mut row = named_row(concern.topic, [aim(concern).into()]);
        row.extend(
            pairs.flat_map(|(before, after)| [before, after]).map(|run| verdict_cell(concern.assess(run))),
        );
        table.rows.push(row);
    }
    table
}

fn changes_table(best: &Proposal, axes: &[Axis]) -> Table {
    let mut table = Table::new(["Key", "From", "To"], []);
    for Change { key, value, .. } in &best.changes {
        let was = axes.iter().find(|axis| axis.key == *key).and_then(|axis| axis.present.as_ref());
        table.add_row(key, [was.map(label).unwrap_or_default().into(), label(value).into()]);
    }
    table
}

fn runner_up(best: &Proposal, other: &Proposal) -> Vec<Cell> {
    let steps = Cell::figure(other.steps.to_string(), other.steps as f64);
    named_row(
        &differences(&other.runs[0], &other.changes, &best.changes, "unchanged"),
        [steps, if other.met { "yes" } else { "no" }.into()],
    )
}
