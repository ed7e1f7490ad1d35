//! What one edition shows, in plain words, each marked as robust or as resting on stand-ins.

use super::skill::reordering;
use crate::analysis::balance::edition::Edition;
use crate::analysis::balance::skill::{Attempt, Skill, TacticVerdict};
use crate::analysis::compare::evenness;
use crate::analysis::results::{Ends, PartFigure, Run};
use crate::engine::game::Group;
use crate::engine::metric::{Metric, Unit};
use crate::report::document::{Finding, Mark};
use crate::report::figures::{figure, in_hundred, percent, points};
use crate::report::phrases::{fairness, headline, in_versions, mark, name_of, plausible_range};
use crate::report::value::parts::ValueReport;
use crate::stats::verdict::Verdict;
use crate::words::{capital, listed};

/// A tactic that gains less than this pays, but is not said to dominate.
const DOMINANT: f64 = 0.1;

pub(super) fn all(edition: &Edition, matters: f64) -> Vec<Finding> {
    let mut all = Vec::from_iter(overall(edition));
    all.extend(edition.run().groups().into_iter().filter_map(|group| by_group(edition, group, matters)));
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
    let run = edition.run();
    let evidence =
        format!("plausibly {}", plausible_range(run, &edition.plausible.spread(0, &run.game.headline())?));
    finding(
        format!("{}.", capital(&headline(run))),
        Mark { robust: edition.headline_holds().is_robust(), evidence },
    )
}

fn by_group(edition: &Edition, group: Group, matters: f64) -> Option<Finding> {
    let run = edition.run();
    let mut text = fairness(run, group, matters)?;
    if group == Group::Players {
        text.extend(run.game.outline.figures.iter().filter_map(|metric| player_with_most(run, metric)));
    }
    if evenness(run, group, matters)? == Verdict::TooSmall {
        return finding(text, mark(run, "fair", edition.fairness_holds(group, matters)));
    }
    let Ends { best, worst } = edition.plausible.ends_hold(group)?;
    let evidence = format!(
        "the same best off in {}, and worst off in {}",
        in_versions(run, best.holds),
        worst.holds.holds
    );
    finding(text, Mark { robust: best.holds.is_robust() && worst.holds.is_robust(), evidence })
}

fn player_with_most(run: &Run, metric: &'static Metric) -> Option<String> {
    let is_player = |id: &str| run.roster.subjects.iter().any(|it| it.id == id && it.group == Group::Players);
    let most = run.parts_by(metric).into_iter().find(|it| is_player(it.part))?;
    Some(format!(
        " {} spends most {}: {} a game.",
        name_of(run, most.part),
        metric.label,
        figure(most.figure.value, metric.unit)
    ))
}

/// A mark for what only an expert showed.
fn untried() -> Mark {
    let evidence = "not tried on other plausible values, for each of which the expert would prepare afresh";
    Mark { robust: false, evidence: evidence.to_owned() }
}

fn values(edition: &Edition) -> Vec<Finding> {
    let Some(info) = &edition.run().game.outline.values else { return Vec::new() };
    let report = ValueReport { runs: &edition.values, ablations: &edition.ablations, by_strategy: true };
    let (metric, mut findings) = (info.metrics[0], Vec::new());
    for (place, run) in edition.values.iter().enumerate() {
        let Some(mut text) = report.ends(run, metric) else { continue };
        let harmful = run.parts_by(metric).into_iter().filter(|it| it.figure.high < 0.0);
        let harmful: Vec<String> = harmful.map(|it| report.label(metric, it.part)).collect();
        if info.depend_on_use && !harmful.is_empty() {
            text += &format!(" As used here, a player is better off without {}.", listed(&harmful, "or"));
        }
        if edition.values.len() > 1 {
            text = format!("{} under `{}`. {text}", capital(info.kind.plural), run.strategy);
        }
        findings.extend(finding(
            text,
            if place == 0 {
                mark(run, "in that order", edition.value_order_holds(metric))
            } else {
                untried()
            },
        ));
    }
    findings
}

fn culprit(edition: &Edition) -> Option<Finding> {
    let run = edition.run();
    let (noun, PartFigure { part, figure }) =
        (run.game.outline.culprits.as_ref()?.noun, *run.culprits().first()?);
    let text = format!(
        "The deadliest {noun} is {}, which ends {} of games.",
        name_of(run, part),
        percent(figure.value)
    );
    finding(text, mark(run, "the deadliest", edition.deadliest_holds(part)))
}

fn skill(edition: &Edition, matters: f64) -> Option<Finding> {
    let (run, skill) = (edition.run(), &edition.skill);
    let Ends { best, worst } = Ends::of(&skill.standings())?;
    let who = match &run.game.multiplayer {
        Some(it) => format!("among `{}` players, one {}", run.strategy, it.noun),
        None => "a player".to_owned(),
    };
    let (gap, high, low) = (
        points(best.rate.value - worst.rate.value),
        in_hundred(best.rate.value),
        in_hundred(worst.rate.value),
    );
    let mut sentences = vec![format!(
        "Skill is worth {gap}: {who} wins {high} in 100 as `{}` and {low} as `{}`.",
        best.name, worst.name
    )];
    sentences.extend(reordering(skill, matters));
    let holds = skill.matters_in(matters);
    finding(
        sentences.join(" "),
        if holds.of == 0 { untried() } else { mark(run, "skill matters, even without the expert,", holds) },
    )
}

fn tactic(skill: &Skill, matters: f64) -> Option<Finding> {
    let TacticVerdict { tactic: Attempt { label, run, .. }, diff, verdict } =
        skill.tactic_verdicts(matters).into_iter().next()?;
    if verdict != Verdict::Easier {
        let gain = figure(diff.value, Unit::Points);
        let text = format!(
            "No simple tactic clearly dominates: the best change to one option, `{label}`, gives {gain} points."
        );
        return finding(text, mark(run, "it stays small", skill.tactic_pays_in(false, matters)));
    }
    let whose = run.game.multiplayer.as_ref().map_or("the".to_owned(), |it| format!("one {}'s", it.noun));
    let (from, to) = (
        percent(skill.baseline.estimate(&skill.own_row)?.value),
        percent(run.estimate(&skill.own_row)?.value),
    );
    let verb = if diff.value >= DOMINANT { "dominates" } else { "pays" };
    let text = format!("One simple tactic {verb}: `{label}` lifts {whose} win rate from {from} to {to}.");
    finding(text, mark(run, "it pays", skill.tactic_pays_in(true, matters)))
}
