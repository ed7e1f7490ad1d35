//! What a search found, what stood in its way, and what the change costs.

use super::goals::{Goals, range};
use crate::analysis::results::Standing;
use crate::analysis::tune::obstacles::{Miss, Obstacle};
use crate::analysis::tune::side_effects::SideEffect;
use crate::analysis::tune::{Proposal, Tuning};
use crate::engine::game::Group;
use crate::engine::metric::WIN_RATE;
use crate::report::document::Table;
use crate::report::figures::{figure, percent};
use crate::report::scorecard::{in_figures, number};
use crate::schema::change::joined;
use crate::words::{counted, listed};

/// The most obstacles of one kind that are told.
const MAX_TOLD: usize = 3;

pub(super) fn answer(goals: &Goals, best: &Proposal) -> String {
    let (size, keys) = (counted(best.steps, "step"), counted(best.changes.len(), "key"));
    let targets = &goals.request.targets;
    let in_reach = targets.iter().all(|target| target.goal.is_in_reach(target.estimate(&best.runs)));
    let met = match targets.iter().filter(|target| target.is_met(&best.runs)).count() {
        0 if targets.len() == 1 => String::new(),
        0 => format!(" It comes closest to all {} at once, but meets none.", targets.len()),
        count => format!(" It meets {count} of the {}.", targets.len()),
    };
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
            format!("Nothing tried meets the goals. The nearest is a change of {size}, over {keys}.{met}")
        }
    }
}

/// How far the search went; empty if there was no need to search.
pub(super) fn search(tuning: &Tuning) -> String {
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

pub(super) fn side_effects(goals: &Goals, effects: &[SideEffect]) -> Option<String> {
    let mut costs = Vec::new();
    for &SideEffect { condition, before, after } in effects {
        let (now, was) = (in_figures(after), number(before));
        costs.push(format!("{}{}: {now}, against {was} before.", after.concern.topic, goals.with(condition)));
    }
    (!costs.is_empty())
        .then(|| format!("Take care: it also changes what you did not ask about. {}", costs.join(" ")))
}

/// Whoever is newly worst off, and whoever loses most, under the first condition in which anybody does.
pub(super) fn losers(goals: &Goals, best: &Proposal, matters: f64) -> Option<String> {
    for (condition, (before, after)) in goals.before.iter().zip(&best.runs).enumerate() {
        let (mut sentences, with) = (Vec::new(), goals.with(condition));
        let standings = after.standings(Group::Characters);
        let loss = |it: &Standing| before.value_or_zero(&WIN_RATE.of(&it.subject.id)) - it.rate.value;
        let in_words = |it: &Standing| {
            let (now, was) = (percent(it.rate.value), percent(it.rate.value + loss(it)));
            format!("{}{with}, whose win rate goes from {was} to {now}", it.subject.name)
        };
        let was_worst =
            |it: &Standing| before.ends(Group::Characters).is_none_or(|ends| ends.worst == it.subject.id);
        let worst = standings.last().filter(|it| !was_worst(it));
        sentences.extend(worst.map(|it| format!("Worst off is now {}.", in_words(it))));
        let most = standings.iter().max_by(|a, b| loss(a).total_cmp(&loss(b)));
        let most = most.filter(|it| loss(it) >= matters.max(it.rate.margin()) && standings.len() > 1);
        if let Some(most) = most.filter(|it| worst.is_none_or(|worst| worst.subject != it.subject)) {
            sentences.push(format!("The one who loses most is {}.", in_words(most)));
        }
        if !sentences.is_empty() {
            return Some(sentences.join(" "));
        }
    }
    None
}

fn about(miss: &Miss) -> String {
    format!("about {}", figure(miss.figure, miss.target.goal.key.metric.unit))
}

fn conflicts(all: &[Obstacle]) -> impl Iterator<Item = &[Miss; 2]> {
    all.iter()
        .filter_map(|it| if let Obstacle::Conflict(misses) = it { Some(misses) } else { None })
        .take(MAX_TOLD)
}

pub(super) fn obstacles(goals: &Goals, all: &[Obstacle]) -> Option<String> {
    let (mut sentences, mut out_of_reach) = (Vec::new(), Vec::new());
    for obstacle in all {
        if let Obstacle::OutOfReach(miss) = obstacle {
            out_of_reach.push(format!("“{}” (at best {})", goals.full_name(&miss.target), about(miss)));
        }
    }
    if out_of_reach.len() > MAX_TOLD + 1 {
        let more = out_of_reach.split_off(MAX_TOLD).len();
        out_of_reach.push(format!("{more} more"));
    }
    if !out_of_reach.is_empty() {
        sentences.push(format!("Out of reach of every change tried: {}.", listed(&out_of_reach, "and")));
    }
    let mut pairs = Vec::new();
    for [one, other] in conflicts(all) {
        let [one, other] = [one, other].map(|miss| goals.full_name(&miss.target));
        pairs.push(format!("“{one}” conflicts with “{other}”"));
    }
    if !pairs.is_empty() {
        sentences.push(format!(
            "{}: some changes meet each, but none that was tried meets both.",
            pairs.join("; ")
        ));
    }
    if all.iter().any(|it| matches!(it, Obstacle::AllAtOnce)) {
        sentences.push("The goals conflict: any two were met together, but never all at once.".to_owned());
    }
    (!sentences.is_empty()).then(|| sentences.join(" "))
}

/// For each conflict, the nearest that each side comes while the other is met.
pub(super) fn trade_offs(goals: &Goals, all: &[Obstacle]) -> Option<Table> {
    let mut table = Table::new(["Nearest trade-offs", "Meets", "But gives"], []);
    for [one, other] in conflicts(all) {
        for (kept, missed) in [(one, other), (other, one)] {
            let name =
                if missed.changes.is_empty() { "no change".to_owned() } else { joined(&missed.changes) };
            let cost = format!(
                "{}: {}, not {}",
                goals.full_name(&missed.target),
                about(missed),
                range(&missed.target.goal)
            );
            table.add_row(&name, [goals.full_name(&kept.target).into(), cost.into()]);
        }
    }
    (!table.rows.is_empty()).then_some(table)
}
