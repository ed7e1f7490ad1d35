//! What one edition shows, in plain words, each marked as robust or as resting on stand-ins.

use crate::analysis::balance::{Edition, Skill};
use crate::analysis::compare::spread;
use crate::analysis::plausible::Support;
use crate::analysis::results::{Estimate, Run};
use crate::analysis::value::ranking;
use crate::engine::game::Group;
use crate::engine::metric::{Metric, Unit};
use crate::report::context::{groups, name_of};
use crate::report::document::{Finding, Mark};
use crate::report::figures::{figure, in_hundred, percent, points};
use crate::report::sensitivity::{mark, range, share};
use crate::report::simulate::{deadliest, evenness, fairness, headline};
use crate::report::value::ValueReport;
use crate::stats::verdict::{Verdict, verdicts};
use crate::words::{capital, listed};

/// A headline is robust if plausible versions keep it within this.
const NEAR: f64 = 0.05;

/// A tactic that gains less than this pays, but is not said to dominate.
const DOMINANT: f64 = 0.1;

pub(super) fn all(edition: &Edition, matters: f64) -> Vec<Finding> {
    let mut all = Vec::from_iter(overall(edition));
    all.extend(groups(edition.run()).into_iter().filter_map(|group| evenly(edition, group, matters)));
    all.extend(values(edition));
    all.extend(culprit(edition));
    all.extend(skill(edition, matters));
    all.extend(tactic(&edition.skill, matters));
    all
}

fn finding(text: String, mark: Mark) -> Option<Finding> {
    Some(Finding { text, mark: Some(mark) })
}

fn overall(edition: &Edition) -> Option<Finding> {
    let (run, key) = (edition.run(), edition.run().info().headline());
    let (value, spread) = (run.estimate(&key)?.value, edition.trial.spread(0, &key)?);
    let near = Support::count(&edition.trial.versions, |runs| {
        runs[0].estimate(&key).is_some_and(|it| (it.value - value).abs() <= NEAR)
    });
    finding(
        format!("{}.", capital(&headline(run))),
        Mark { robust: near.is_robust(), evidence: format!("plausibly {}", range(run, &spread)) },
    )
}

fn evenly(edition: &Edition, (group, noun): (Group, &str), matters: f64) -> Option<Finding> {
    let (run, versions) = (edition.run(), &edition.trial.versions);
    let mut text = fairness(run, (group, noun), matters)?;
    let seats = run.roster.subjects.iter().filter(|it| it.group == group && group == Group::Players);
    for metric in run.info().outline.figures {
        let figures =
            seats.clone().filter_map(|seat| Some((seat, run.estimate(&metric.of(&seat.id))?.value)));
        if let Some((seat, most)) = figures.max_by(|a, b| a.1.total_cmp(&b.1)) {
            text += &format!(
                " {} spends most {}: {} a game.",
                seat.name,
                metric.label,
                figure(most, metric.unit)
            );
        }
    }
    let mark = match evenness(run, group, matters)? {
        Verdict::TooSmall => mark(
            run,
            "fair",
            Support::count(versions, |runs| spread(&runs[0], group).is_some_and(|it| it.value < matters)),
        ),
        _ => {
            let [(_, best), (_, worst)] = edition.trial.ends_hold(group)?;
            let evidence =
                format!("the same best off in {}, and worst off in {}", share(run, best), worst.holds);
            Mark { robust: best.is_robust() && worst.is_robust(), evidence }
        }
    };
    finding(text, mark)
}

/// A mark for what only an expert showed.
fn untried() -> Mark {
    Mark {
        robust: false,
        evidence: "not tried on other plausible values, for each of which the expert would prepare afresh"
            .to_owned(),
    }
}

fn values(edition: &Edition) -> Vec<Finding> {
    let metric = edition.run().info().outline.values[0];
    let worth = ValueReport { runs: &edition.values, ablations: &edition.ablations, by_strategy: true };
    let of_run = |(at, run): (usize, &Run)| {
        let mut text = worth.ends(run, metric)?;
        let harmful = ranking(run, metric)
            .into_iter()
            .filter(|(_, it)| it.high < 0.0)
            .map(|(part, _)| worth.label(metric, part));
        if let (harmful @ [_, ..], true) = (&harmful.collect::<Vec<_>>()[..], run.info().seats > 0) {
            text += &format!(" As used here, a player is better off without {}.", listed(harmful, "or"));
        }
        if edition.values.len() > 1 {
            text = format!("Abilities under `{}`. {text}", run.strategy);
        }
        let first = ends(run, metric);
        let sign = |run: &Run| ranking(run, metric).first().map(|(_, it)| it.value > 0.0);
        let holds = Support::count(&edition.value_versions, |it| {
            ends(it, metric) == first && (first.0 != first.1 || sign(it) == sign(run))
        });
        finding(text, if at == 0 { mark(run, "in that order", holds) } else { untried() })
    };
    edition.values.iter().enumerate().filter_map(of_run).collect()
}

/// The most and the least valuable part.
fn ends<'a>(run: &'a Run, metric: &Metric) -> (Option<&'a str>, Option<&'a str>) {
    let ranking = ranking(run, metric);
    (ranking.first().map(|it| it.0), ranking.last().map(|it| it.0))
}

fn culprit(edition: &Edition) -> Option<Finding> {
    let run = edition.run();
    let &(card, lost) = deadliest(run).first()?;
    let holds = Support::count(&edition.trial.versions, |runs| {
        deadliest(&runs[0]).first().is_some_and(|it| it.0 == card)
    });
    finding(
        format!("The deadliest card is {}, which ends {} of games.", name_of(run, card), percent(lost.value)),
        mark(run, "the deadliest", holds),
    )
}

/// Whether the best and worst off stay the same under each strategy.
pub(super) fn reordering(skill: &Skill, matters: f64) -> Option<String> {
    let (first, noun) = (&skill.ladder[0], skill.ladder[0].info().words.member);
    let ends = first.extremes(Group::Characters)?;
    let moved = |run: &Run| {
        let ranking = run.ranking(Group::Characters);
        let rate = |id| ranking.iter().find(|it| it.0.id == id).map(|it| it.1);
        // An end has changed hands only if its old holder is clearly displaced.
        let clear =
            |high: Estimate, low: Estimate| high.low > low.high && high.value - low.value >= matters / 2.0;
        let ((best, high), (worst, low)) = (*ranking.first()?, *ranking.last()?);
        let changes =
            [(clear(high, rate(ends[0])?), best, "best"), (clear(rate(ends[1])?, low), worst, "worst")];
        let changes: Vec<String> = changes
            .iter()
            .filter(|it| it.0)
            .map(|(_, who, end)| format!("{} is {end} off", who.name))
            .collect();
        (!changes.is_empty()).then(|| format!("under `{}` {}", run.strategy, listed(&changes, "and")))
    };
    let changes: Vec<String> = skill.ladder[1..].iter().filter_map(moved).collect();
    Some(match changes.is_empty() {
        true => format!("The best- and worst-off {noun} stay the same under every strategy."),
        false => format!("The ranking by {noun} changes with strategy: {}.", changes.join("; ")),
    })
}

/// The one player's gain in one of the versions' runs over another.
fn gain(skill: &Skill, runs: &[Run], better: usize, worse: usize) -> f64 {
    let [better, worse] = [better, worse].map(|at| runs[at].estimate(&skill.own).map_or(0.0, |it| it.value));
    better - worse
}

fn skill(edition: &Edition, matters: f64) -> Option<Finding> {
    let (skill, standings) = (&edition.skill, edition.skill.standings());
    let [(best, high), .., (worst, low)] = standings[..] else { return None };
    let who = if skill.table.info().seats > 0 {
        format!("among `{}` players, one seat", edition.run().strategy)
    } else {
        "a player".to_owned()
    };
    let (gap, high, low) = (points(high.value - low.value), in_hundred(high.value), in_hundred(low.value));
    let text = format!("Skill is worth {gap}: {who} wins {high} in 100 as `{best}` and {low} as `{worst}`.");
    let holds = Support::count(&skill.versions, |runs| gain(skill, runs, 2, 3) >= matters);
    let mark = if skill.versions.is_empty() {
        untried()
    } else {
        mark(&skill.table, "skill matters, even without the expert,", holds)
    };
    finding([text].into_iter().chain(reordering(skill, matters)).collect::<Vec<_>>().join(" "), mark)
}

/// The verdict on each tactic, beside [`Skill::tactics`].
pub(super) fn tactic_verdicts(skill: &Skill, matters: f64) -> Vec<(Estimate, Verdict)> {
    let diffs: Vec<Estimate> = skill.tactics.iter().filter_map(|(_, run)| run.diff(&skill.own)).collect();
    diffs.iter().copied().zip(verdicts(&diffs, matters)).collect()
}

fn tactic(skill: &Skill, matters: f64) -> Option<Finding> {
    let ((label, run), (diff, verdict)) = (skill.tactics.first()?, *tactic_verdicts(skill, matters).first()?);
    let who = if run.info().seats > 0 { "one seat's" } else { "the" };
    let pays = |runs: &Vec<Run>| gain(skill, runs, 1, 0) >= matters;
    if verdict != Verdict::Easier {
        let text = format!(
            "No simple tactic clearly dominates: the best change to one option, `{label}`, gives {} points.",
            figure(diff.value, Unit::Points)
        );
        return finding(
            text,
            mark(run, "it stays small", Support::count(&skill.versions, |runs| !pays(runs))),
        );
    }
    let (from, to) =
        (percent(skill.table.estimate(&skill.own)?.value), percent(run.estimate(&skill.own)?.value));
    let verb = if diff.value >= DOMINANT { "dominates" } else { "pays" };
    finding(
        format!("One simple tactic {verb}: `{label}` lifts {who} win rate from {from} to {to}."),
        mark(run, "it pays", Support::count(&skill.versions, pays)),
    )
}
