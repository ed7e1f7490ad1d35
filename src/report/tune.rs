//! The smallest change that meets some goals, before and after.

use super::chart::{Band, Chart, ColorKey, ColorRole, Dot, Plot, Quantity, RangeRow, Ranges};
use super::context::ReportContext;
use super::document::{Block, Cell, Document, Table, named_row};
use super::figures::{cell, label, typed};
use super::phrases::{differences, name_of, played_by, rules_title};
use super::plots::chart;
use super::simulate::standings;
use crate::analysis::precision::widest_of_goals;
use crate::analysis::results::Run;
use crate::analysis::tune::{Proposal, Tuning};
use crate::config::goal::Goal;
use crate::config::vary::Axis;
use crate::engine::metric::{Metric, Unit};
use crate::schema::change::Change;
use crate::words::{capital, counted};

pub(crate) fn document(context: &ReportContext, tuning: &Tuning, axes: &[Axis], goals: &[Goal]) -> Document {
    let (before, best) = (&tuning.before, &tuning.proposals[0]);
    let mut summary = vec![Block::Answer(answer(best, goals))];
    if !best.changes.is_empty() {
        summary.push(changes_table(best, axes).into());
    }
    summary.push(goals_table(before, &best.run, goals).into());
    if tuning.proposals.len() > 1 {
        let rows = tuning.proposals[1..].iter().map(|other| runner_up(best, other));
        summary.push(Table::new(["Runners-up: as above, but", "Steps", "Met"], rows).into());
    }
    summary.push(Block::Text(format!(
        "{}The figures are from fresh seeds. {}",
        search_sentence(tuning),
        played_by(&best.run)
    )));
    summary.extend(
        context.small_print_for(std::slice::from_ref(&best.run), widest_of_goals([before, &best.run], goals)),
    );

    let mut blocks = Vec::new();
    for alike in goals.chunk_by(|a, b| a.key.metric == b.key.metric && a.low == b.low && a.high == b.high) {
        blocks.push(before_and_after(before, &best.run, alike, goals).into());
    }
    blocks.push(standings(&best.run).into());
    context.document(
        format!("{}: tuned", rules_title(before)),
        summary,
        vec![context.section("Before and after", blocks)],
    )
}

fn answer(best: &Proposal, goals: &[Goal]) -> String {
    let (size, keys) = (counted(best.steps, "step"), counted(best.changes.len(), "key"));
    let in_reach = goals.iter().all(|goal| goal.is_in_reach(best.run.estimate(&goal.key)));
    match (best.met, best.changes.is_empty()) {
        (false, unchanged) if in_reach => {
            let what =
                if unchanged { "The rules as they stand".to_owned() } else { format!("A change of {size}") };
            format!("{what} may meet the goals, but these games cannot confirm it. Ask for more with -n.")
        }
        (true, true) => "The goals are met already: nothing needs to change.".to_owned(),
        (true, false) => format!("The goals are met by a change of {size}, over {keys}."),
        (false, true) => {
            "Nothing tried meets the goals, and no change comes nearer than the rules as they stand."
                .to_owned()
        }
        (false, false) => {
            format!("Nothing tried meets the goals. The nearest is a change of {size}, over {keys}.")
        }
    }
}

/// How far the search went; empty if there was no need to search.
fn search_sentence(tuning: &Tuning) -> String {
    let best = &tuning.proposals[0];
    let reach = match (tuning.thorough, best.met) {
        (_, true) if best.changes.is_empty() => return String::new(),
        (_, true) if tuning.unconfirmed => {
            "and passed over a change that lay too near a goal's edge to confirm; more games may show it to be enough"
        }
        (_, false) if tuning.unconfirmed => "and found none that lies safely inside the goals",
        (true, true) => "and no smaller change was seen to meet the goals",
        (true, false) => "which is every one; wider ranges or more keys may help",
        (false, true) => "the most promising at each distance, so a smaller change may exist",
        (false, false) => "the most promising at each distance, within the search's budget",
    };
    format!("The search played {}, {reach}. ", counted(tuning.tried, "candidate"))
}

fn range(goal: &Goal) -> String {
    match goal.key.metric.unit {
        Unit::Number => format!("{} to {}", goal.low, goal.high),
        _ => format!("{}% to {}%", typed(goal.low), typed(goal.high)),
    }
}

/// The metric that all the goals are of, if they share one.
fn shared_metric(goals: &[Goal]) -> Option<&'static Metric> {
    Some(goals[0].key.metric).filter(|&metric| goals.iter().all(|goal| goal.key.metric == metric))
}

fn goal_name(run: &Run, goal: &Goal, all: &[Goal]) -> String {
    let who = capital(name_of(run, &goal.key.subject));
    if shared_metric(all).is_some() { who } else { format!("{who}: {}", goal.key.metric.label) }
}

fn changes_table(best: &Proposal, axes: &[Axis]) -> Table {
    let mut table = Table::new(["Key", "From", "To"], []);
    for Change { key, value, .. } in &best.changes {
        let was = axes.iter().find(|axis| axis.key == *key).and_then(|axis| axis.present.as_ref());
        table.rows.push(named_row(key, [was.map(label).unwrap_or_default().into(), label(value).into()]));
    }
    table
}

fn goals_table(before: &Run, after: &Run, goals: &[Goal]) -> Table {
    let first = capital(shared_metric(goals).map_or("figure", |metric| metric.label));
    let mut table = Table::new([&first, "Goal", "Before", "After", "Met"], []);
    for goal in goals {
        let (now, unit) = (after.estimate(&goal.key), goal.key.metric.unit);
        let met = if goal.is_met(now) {
            "yes"
        } else if goal.is_in_reach(now) {
            "needs more games"
        } else {
            "no"
        };
        let cells = [range(goal).into(), cell(before.estimate(&goal.key), unit), cell(now, unit), met.into()];
        table.rows.push(named_row(&goal_name(before, goal, goals), cells));
    }
    table
}

fn runner_up(best: &Proposal, other: &Proposal) -> Vec<Cell> {
    let steps = Cell::figure(other.steps.to_string(), other.steps as f64);
    named_row(
        &differences(&other.run, &other.changes, &best.changes, "unchanged"),
        [steps, if other.met { "yes" } else { "no" }.into()],
    )
}

/// `alike` are those of `all` the goals that share a metric and a range.
fn before_and_after(before: &Run, after: &Run, alike: &[Goal], all: &[Goal]) -> Chart {
    const BEFORE: ColorRole = ColorRole::Overall;
    const AFTER: ColorRole = ColorRole::Variant(0);
    let mut rows = Vec::new();
    for goal in alike {
        let dot = |color, run: &Run| Some(Dot { color, estimate: run.estimate(&goal.key)? });
        rows.push(RangeRow {
            label: goal_name(before, goal, all),
            dots: dot(BEFORE, before).into_iter().chain(dot(AFTER, after)).collect(),
        });
    }
    let (goal, metric) = (&alike[0], alike[0].key.metric);
    let plot = Plot::Ranges(Ranges {
        legend: vec![ColorKey::new(BEFORE, "Before"), ColorKey::new(AFTER, "After")],
        band: Some(Band { low: goal.low, high: goal.high, label: format!("Goal: {}", range(goal)) }),
        ..Ranges::new("who", rows)
    });
    let (name, title) = (
        format!("{}-tuned-{}", before.game.id, metric.name),
        format!("{}, before and after", capital(metric.label)),
    );
    let met = |run: &Run| alike.iter().filter(|goal| goal.is_met(run.estimate(&goal.key))).count();
    let finding =
        format!("Goals met: {} of {} after the change, and {} before", met(after), alike.len(), met(before));
    chart(before, name, &title, Quantity::of(metric), plot).showing(Some(finding))
}
