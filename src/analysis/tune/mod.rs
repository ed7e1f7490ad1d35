//! The smallest change that meets goals: a search, then a confirmation on fresh seeds.

pub(crate) mod goal;
mod measure;
pub(crate) mod obstacles;
mod parameter;
mod search;
pub(crate) mod side_effects;
mod split;

pub(crate) use self::goal::Target;
use self::measure::{Trials, confirm};
use self::obstacles::{Obstacle, obstacles};
use self::search::{Candidate, Search};
use self::side_effects::{SideEffect, side_effects};
use self::split::{Split, Subproblem, split};
use super::experiment::{Experiment, Length};
use super::results::Run;
use super::runner::{Runner, check_limits};
use crate::config::across::Condition;
use crate::config::goal::read_all;
use crate::config::limits::check_variants;
use crate::config::variant::{Variant, name_apart};
use crate::config::vary::Axis;
use crate::error::{Problems, Result};
use crate::schema::change::Change;

/// A search of about half a minute on two cores.
const IN_FULL: Reach = Reach { effort: 1.2e8, keys: usize::MAX, finalists: 4, attempts: 3 };
/// The share of the progress bar that the search takes.
const SEARCH_SHARE: f64 = 0.7;

/// How far a search goes.
#[derive(Clone, Copy)]
pub(crate) struct Reach {
    /// For each condition.
    pub(crate) effort: f64,
    /// The most keys that one proposal may change.
    pub(crate) keys: usize,
    /// The proposals that are confirmed: the best, and runners-up.
    pub(crate) finalists: usize,
    /// The most searches, each after a proposal that was too near an edge to confirm.
    pub(crate) attempts: usize,
}

pub(crate) struct Proposal {
    pub(crate) variant: Variant,
    pub(crate) changes: Vec<Change>,
    pub(crate) steps: usize,
    /// On fresh seeds, under each condition.
    pub(crate) runs: Vec<Run>,
    pub(crate) met: bool,
}

pub(crate) struct Tuning {
    /// Under each condition.
    pub(crate) before: Vec<Run>,
    /// The best first.
    pub(crate) proposals: Vec<Proposal>,
    pub(crate) tried: usize,
    /// Whether every smaller change was tried.
    pub(crate) thorough: bool,
    /// Whether the search found a change, no larger than the best, that was not confirmed.
    pub(crate) unconfirmed: bool,
    pub(crate) obstacles: Vec<Obstacle>,
    /// Of the best proposal.
    pub(crate) side_effects: Vec<SideEffect>,
}

/// What the user has asked for.
pub(crate) struct TuneRequest {
    pub(crate) variant: Variant,
    pub(crate) axes: Vec<Axis>,
    pub(crate) conditions: Vec<Condition>,
    pub(crate) targets: Vec<Target>,
    /// Of the confirmation.
    pub(crate) length: Length,
}

/// Reads each `--goal` under each condition, since who can have one may depend on it.
pub(crate) fn read_targets(
    texts: &[String],
    variant: &Variant,
    conditions: &[Condition],
) -> Result<Vec<Target>, Problems> {
    let mut targets = Vec::new();
    for (place, condition) in conditions.iter().enumerate() {
        let goals = read_all(texts, &condition.applied_to(variant)?).map_err(|mut problem| {
            if place > 0 {
                problem.cause += &format!(" with {}", condition.name());
            }
            problem
        })?;
        targets.extend(goals.into_iter().map(|goal| Target { condition: place, goal }));
    }
    targets.sort_by_key(|target| target.goal.number);
    Ok(targets)
}

/// What all attempts at one request share.
struct Tuner<'a> {
    /// It confirms, with experts who have prepared for each proposal.
    runner: &'a Runner<'a>,
    request: &'a TuneRequest,
    trials: Trials<'a>,
    reach: Reach,
    /// Whether experts play for values, which takes many games.
    is_slow: bool,
}

/// A change to confirm.
#[derive(Default)]
struct Finalist {
    changes: Vec<Change>,
    steps: usize,
}

/// One subproblem's runner-up, in place of its best.
#[derive(Clone, Copy)]
struct Swap {
    subproblem: usize,
    rank: usize,
}

pub(crate) fn tune(runner: &Runner, request: &TuneRequest) -> Result<Tuning> {
    tune_within(runner, request, IN_FULL)
}

pub(super) fn tune_within(runner: &Runner, request: &TuneRequest, reach: Reach) -> Result<Tuning> {
    let TuneRequest { variant, conditions, targets, length, .. } = request;
    check_variants((conditions.len() * (reach.finalists + 1)) as u128)?;
    let present = conditions.iter().map(|it| it.applied_to(variant)).collect::<Result<Vec<_>, _>>()?;
    let confirmation =
        |variant: &Variant| Experiment::new(variant, vec![variant.clone(); reach.finalists], *length);
    check_limits(&present.iter().map(confirmation).collect::<Vec<_>>())?;

    let has_experts = present.iter().any(|it| it.workload.has_expert());
    let is_slow = has_experts && targets.iter().any(|target| target.goal.is_value);
    // The search's experts practise the ends of each range too, so that they know what every value is worth.
    let mut practised = present.clone();
    for axis in &request.axes {
        for value in [axis.values.first(), axis.values.last()].into_iter().flatten() {
            practised.extend(present[0].changed(&[Change::new(&axis.key, value.clone())]).ok());
        }
    }
    let trials = Trials { runner: &runner.screening(&practised), conditions, max_keys: reach.keys };
    Tuner { runner, request, trials, reach, is_slow }.attempt_until_confirmed()
}

impl Tuner<'_> {
    /// Searches again, with room to spare, while the best change lies too near an edge to confirm.
    fn attempt_until_confirmed(&self) -> Result<Tuning> {
        let targets = &self.request.targets;
        let first = self.attempt(targets)?;
        let (mut aims, mut tried, mut last) = (targets.to_vec(), first.tried, None);
        for _ in 1..self.reach.attempts {
            let Tuning { proposals, unconfirmed: true, .. } = last.as_ref().unwrap_or(&first) else { break };
            for (aim, target) in aims.iter_mut().zip(targets) {
                if let Some(missed) =
                    target.estimate(&proposals[0].runs).filter(|&it| !target.goal.is_met(Some(it)))
                {
                    // A figure that is two margins inside is nearly always confirmed.
                    aim.goal = aim.goal.narrowed(2.0 * missed.margin());
                }
            }
            if aims.iter().any(|aim| aim.goal.low >= aim.goal.high) {
                break;
            }
            let next = self.attempt(&aims)?;
            tried += next.tried;
            if next.proposals[0].met {
                return Ok(Tuning { tried, unconfirmed: true, ..next });
            }
            last = Some(next);
        }
        Ok(Tuning { tried, ..first })
    }

    /// Searches for the `aims`, and confirms against the request's goals.
    fn attempt(&self, aims: &[Target]) -> Result<Tuning> {
        let request = self.request;
        let Split { subproblems, is_exact } = split(request, aims, self.is_slow);
        let wanted = if self.is_slow { 1 } else { self.reach.finalists };
        let (mut so_far, mut found, mut in_the_way) = (request.variant.clone(), Vec::new(), Vec::new());
        let (mut tried, mut thorough) = (0, is_exact);
        for (done, Subproblem { character, parameters, targets }) in subproblems.iter().enumerate() {
            let variant =
                character.as_ref().map_or_else(|| Ok(so_far.clone()), |id| so_far.only_character(id))?;
            let budget = self.reach.effort * request.conditions.len() as f64 / subproblems.len() as f64;
            let share = SEARCH_SHARE / (subproblems.len() - done) as f64;
            let mut search = Search::new(&self.trials, &variant, parameters, targets, budget, share);
            let mut candidates = search.run(wanted)?;
            tried += candidates.len();
            thorough &= search.thorough;
            in_the_way.extend(obstacles(&as_asked(targets, &request.targets), &candidates));

            let met = candidates[0].met;
            candidates.retain(|it| it.met == met);
            candidates.truncate(wanted);
            so_far = so_far.changed(&candidates[0].changes)?;
            found.push(candidates);
        }

        let finalists = finalists(&found, self.reach.finalists);
        let mut variants = vec![request.variant.clone()];
        for Finalist { changes, .. } in &finalists {
            let mut variant = request.variant.changed_and_renamed(changes)?;
            if changes.is_empty() {
                variant.rename("no change".to_owned());
            }
            variants.push(variant);
        }
        name_apart(&mut variants);
        let mut confirmed = confirm(self.runner, request, &variants)?;

        let mut proposals = Vec::new();
        for ((runs, variant), Finalist { changes, steps }) in
            confirmed.drain(1..).zip(variants.drain(1..)).zip(finalists)
        {
            let met = request.targets.iter().all(|target| target.is_met(&runs));
            proposals.push(Proposal { variant, changes, steps, runs, met });
        }
        proposals.sort_by_key(|proposal| if proposal.met { proposal.steps } else { usize::MAX });
        let (before, best) = (confirmed.swap_remove(0), &proposals[0]);
        let unconfirmed = !best.met && found.iter().all(|candidates| candidates[0].met);
        in_the_way.retain(|obstacle| !best.met && obstacle.is_borne_out_by(&best.runs));

        let side_effects = side_effects(&request.targets, &before, &best.runs);
        Ok(Tuning { before, proposals, tried, thorough, unconfirmed, obstacles: in_the_way, side_effects })
    }
}

/// Aims with the ranges that the user gave them.
fn as_asked(aims: &[Target], asked: &[Target]) -> Vec<Target> {
    let mut targets = aims.to_vec();
    for Target { goal, .. } in &mut targets {
        if let Some(original) = asked.iter().find(|it| it.goal.number == goal.number) {
            (goal.low, goal.high) = (original.goal.low, original.goal.high);
        }
    }
    targets
}

/// Each subproblem's best together; then the same with one runner-up, the smallest first.
fn finalists(found: &[Vec<Candidate>], most: usize) -> Vec<Finalist> {
    let mut swaps = Vec::new();
    for (subproblem, candidates) in found.iter().enumerate() {
        swaps.extend((1..candidates.len()).map(|rank| Swap { subproblem, rank }));
    }
    swaps.sort_by_key(|&Swap { subproblem, rank }| {
        let (other, best) = (&found[subproblem][rank], &found[subproblem][0]);
        (best.met && !other.met, if other.met { other.steps.saturating_sub(best.steps) } else { rank })
    });
    swaps.insert(0, Swap { subproblem: 0, rank: 0 });

    let mut finalists = Vec::new();
    for swap in swaps.into_iter().take(most) {
        let mut finalist = Finalist::default();
        for (subproblem, candidates) in found.iter().enumerate() {
            let chosen = &candidates[if subproblem == swap.subproblem { swap.rank } else { 0 }];
            finalist.changes.extend_from_slice(&chosen.changes);
            finalist.steps += chosen.steps;
        }
        finalists.push(finalist);
    }
    finalists
}
