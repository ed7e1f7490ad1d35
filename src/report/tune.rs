//! The smallest change that meets some goals, before and after.

use super::chart::{ColorRole, Plot, Ranges};
use super::context::{ReportContext, chart, name_of, played_by, rules_title};
use super::document::{Block, Cell, Document, Table};
use super::figures::{cell, typed};
use super::simulate::standings;
use super::sweep::label;
use crate::analysis::tune::{Proposal, Tuning};
use crate::config::goal::Goal;
use crate::config::vary::Axis;
use crate::engine::metric::Unit;
use crate::words::{capital, counted, shorten};

fn range(goal: &Goal) -> String {
    match goal.key.metric.unit {
        Unit::Number => format!("{} to {}", goal.low, goal.high),
        _ => format!("{}% to {}%", typed(goal.low), typed(goal.high)),
    }
}

pub(crate) fn document(context: &ReportContext, tuning: &Tuning, axes: &[Axis], goals: &[Goal]) -> Document {
    let (before, best) = (&tuning.before, &tuning.proposals[0]);
    let (size, keys) = (counted(best.steps, "step"), counted(best.changes.len(), "key"));
    let in_reach = goals.iter().all(|goal| goal.is_in_reach(best.run.estimate(&goal.key)));
    let answer = match (best.met, best.changes.is_empty()) {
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
    };
    let mut summary = vec![Block::Answer(answer)];
    if !best.changes.is_empty() {
        let was = |key: &str| {
            axes.iter().find(|axis| axis.key == key).and_then(|axis| axis.present.as_ref()).map(label)
        };
        let rows = best.changes.iter().map(|(key, value)| {
            vec![key.clone().into(), was(key).unwrap_or_default().into(), label(value).into()]
        });
        summary.push(Block::Table(Table::new(["Key", "From", "To"], rows)));
    }
    let one_metric = goals.iter().all(|goal| goal.key.metric == goals[0].key.metric);
    let name = |goal: &Goal| {
        let who = capital(name_of(before, &goal.key.subject));
        if one_metric { who } else { format!("{who}: {}", goal.key.metric.label) }
    };
    let row = |goal: &Goal| {
        let (after, unit) = (best.run.estimate(&goal.key), goal.key.metric.unit);
        let met = if goal.is_met(after) {
            "yes"
        } else if goal.is_in_reach(after) {
            "needs more games"
        } else {
            "no"
        };
        vec![
            name(goal).into(),
            range(goal).into(),
            cell(before.estimate(&goal.key), unit),
            cell(after, unit),
            met.into(),
        ]
    };
    let first = if one_metric { capital(goals[0].key.metric.label) } else { "Figure".to_owned() };
    summary.push(Block::Table(Table::new([&first, "Goal", "Before", "After", "Met"], goals.iter().map(row))));
    if tuning.proposals.len() > 1 {
        let rows = tuning.proposals[1..].iter().map(|other| runner_up(best, other));
        summary.push(Block::Table(Table::new(["Runners-up: as above, but", "Steps", "Met"], rows)));
    }
    let reach = match (tuning.thorough, best.met) {
        (_, true) if tuning.unconfirmed => {
            "and passed over a change that lay too near a goal's edge to confirm; more games may show it to be enough"
        }
        (_, false) if tuning.unconfirmed => "and found none that lies safely inside the goals",
        (true, true) => "and no smaller change was seen to meet the goals",
        (true, false) => "which is every one; wider ranges or more keys may help",
        (false, true) => "the most promising at each distance, so a smaller change may exist",
        (false, false) => "the most promising at each distance, within the search's budget",
    };
    let tried = counted(tuning.tried, "candidate");
    let search = match best.met && best.changes.is_empty() {
        true => String::new(),
        false => format!("The search played {tried}, {reach}. "),
    };
    summary.push(Block::Text(format!("{search}The figures are from fresh seeds. {}", played_by(&best.run))));
    summary.push(context.small_print(std::slice::from_ref(before)));

    let mut blocks = Vec::new();
    for alike in goals.chunk_by(|a, b| (a.key.metric, a.low, a.high) == (b.key.metric, b.low, b.high)) {
        let (goal, colors) = (
            &alike[0],
            [(ColorRole::Overall, before, "Before"), (ColorRole::Variant(0), &best.run, "After")],
        );
        let marks = |goal: &Goal| {
            colors.iter().filter_map(|(color, run, _)| Some((*color, run.estimate(&goal.key)?))).collect()
        };
        let plot = Plot::Ranges(Ranges {
            things: "who".to_owned(),
            rows: alike.iter().map(|goal| (name(goal), marks(goal))).collect(),
            legend: colors.iter().map(|&(color, _, when)| (color, when.to_owned())).collect(),
            reference: None,
            band: Some((goal.low, goal.high, format!("Goal: {}", range(goal)))),
        });
        let (metric, title) =
            (goal.key.metric, format!("{}, before and after", capital(goal.key.metric.label)));
        blocks.push(chart(
            before,
            format!("{}-tuned-{}", before.game, metric.name),
            &title,
            (metric.label, metric.unit),
            plot,
        ));
    }
    blocks.push(Block::Table(standings(&best.run)));
    context.document(
        format!("{}: tuned", rules_title(before)),
        summary,
        vec![context.section("Before and after", blocks)],
    )
}

fn runner_up(best: &Proposal, other: &Proposal) -> Vec<Cell> {
    let set = other
        .changes
        .iter()
        .filter(|change| !best.changes.contains(change))
        .map(|(key, value)| format!("{key}={value}"));
    let kept = best
        .changes
        .iter()
        .filter(|(key, _)| other.changes.iter().all(|it| it.0 != *key))
        .map(|(key, _)| format!("{key} unchanged"));
    let differs = shorten(&set.chain(kept).collect::<Vec<_>>().join("; "), 300);
    vec![
        differs.into(),
        Cell::figure(other.steps.to_string(), other.steps as f64),
        if other.met { "yes" } else { "no" }.into(),
    ]
}
