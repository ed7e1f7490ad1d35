//! The smallest change that meets goals: a search, then a confirmation on fresh seeds.

mod goal;
mod parameter;
mod search;

use self::parameter::Parameter;
use self::search::{Candidate, Search};
use super::experiment::{Experiment, Length};
use super::precision::{play_to_precision, widest_of_goals};
use super::results::Run;
use super::runner::{Runner, check_limits};
use crate::config::goal::Goal;
use crate::config::variant::{Variant, name_apart};
use crate::config::vary::Axis;
use crate::engine::game::Subject;
use crate::engine::learner::training::EFFORT_IN_A_PRACTICE;
use crate::engine::streams::fresh_seed;
use crate::error::Result;
use crate::schema::change::Change;

/// The effort that a search may take in all: about twenty seconds on two cores.
const BUDGET: f64 = 1.2e8;
/// The same where the expert practises for each candidate, in full practices.
const PRACTICE_BUDGET: f64 = 8.0;
/// About what confirming a search's proposals takes, in full practices.
const CONFIRMATION_PRACTICE: f64 = 2.0;
/// The proposals that are confirmed: the best, and runners-up.
const FINALISTS: usize = 4;
/// The most searches, each after a proposal that was too near an edge to confirm.
const ATTEMPTS: usize = 3;
/// The share of the progress bar that the search takes.
const SEARCH_SHARE: f64 = 0.7;
const CONFIRMATION_SEED_LABEL: u64 = 99;

pub(crate) struct Proposal {
    pub(crate) variant: Variant,
    pub(crate) changes: Vec<Change>,
    pub(crate) steps: usize,
    /// On fresh seeds.
    pub(crate) run: Run,
    pub(crate) met: bool,
}

pub(crate) struct Tuning {
    pub(crate) before: Run,
    /// The best first.
    pub(crate) proposals: Vec<Proposal>,
    pub(crate) tried: usize,
    /// Whether every smaller change was tried.
    pub(crate) thorough: bool,
    /// Whether the search found a change, no larger than the best, that was not confirmed.
    pub(crate) unconfirmed: bool,
}

/// What the user has asked for.
pub(crate) struct TuneRequest<'a> {
    pub(crate) variant: &'a Variant,
    pub(crate) axes: &'a [Axis],
    pub(crate) goals: &'a [Goal],
    /// Of the confirmation.
    pub(crate) length: Length,
}

/// What can be searched on its own.
struct Subproblem<'a> {
    variant: Variant,
    parameters: Vec<Parameter>,
    goals: Vec<&'a Goal>,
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
    let TuneRequest { variant, goals, length, .. } = *request;
    check_limits(&[Experiment::new(variant, vec![variant.clone(); FINALISTS], length)])?;
    if let Some(learning) = variant.workload.learning {
        runner.forecast_practice((PRACTICE_BUDGET + CONFIRMATION_PRACTICE) * learning.practice);
    }
    let first = attempt(runner, request, goals)?;
    let (mut aims, mut tried, mut last) = (goals.to_vec(), first.tried, None);
    for _ in 1..ATTEMPTS {
        let Tuning { proposals, unconfirmed: true, .. } = last.as_ref().unwrap_or(&first) else { break };
        for (aim, goal) in aims.iter_mut().zip(goals) {
            if let Some(missed) = proposals[0].run.estimate(&goal.key).filter(|&it| !goal.is_met(Some(it))) {
                // A figure that is two margins inside is nearly always confirmed.
                *aim = aim.narrowed(2.0 * missed.margin());
            }
        }
        if aims.iter().any(|aim| aim.low >= aim.high) {
            break;
        }
        let next = attempt(runner, request, &aims)?;
        tried += next.tried;
        if next.proposals[0].met {
            return Ok(Tuning { tried, unconfirmed: true, ..next });
        }
        last = Some(next);
    }
    Ok(Tuning { tried, ..first })
}

/// Searches for the `aims`, and confirms against the request's goals.
fn attempt(runner: &Runner, request: &TuneRequest, aims: &[Goal]) -> Result<Tuning> {
    let subproblems = split(request, aims)?;
    let practice = request.variant.workload.learning.map_or(0.0, |learning| learning.practice);
    let whole_budget = BUDGET.max(practice * PRACTICE_BUDGET * EFFORT_IN_A_PRACTICE);
    let (mut found, mut tried, mut thorough) = (Vec::new(), 0, true);
    for (done, Subproblem { variant, parameters, goals }) in subproblems.iter().enumerate() {
        let (budget, share) =
            (whole_budget / subproblems.len() as f64, SEARCH_SHARE / (subproblems.len() - done) as f64);
        let mut search = Search::new(runner, variant, parameters, goals, budget, share);
        found.push(search.run(FINALISTS)?);
        tried += search.tried;
        thorough &= search.thorough;
    }

    let finalists = finalists(&found);
    let mut variants = vec![request.variant.clone()];
    for Finalist { changes, .. } in &finalists {
        let mut variant = request.variant.changed_and_renamed(changes)?;
        if changes.is_empty() {
            variant.rename("no change".to_owned());
        }
        variants.push(variant);
    }
    name_apart(&mut variants);
    runner.progress.stage("Confirming on fresh seeds", 1.0);
    let seed = Some(fresh_seed(runner.seed, CONFIRMATION_SEED_LABEL));
    let confirm = |length| runner.play(Experiment { seed, ..Experiment::comparing(&variants, length) });
    let mut runs = play_to_precision(request.length, confirm, |runs| widest_of_goals(runs, request.goals))?;

    let mut proposals = Vec::new();
    for ((run, variant), Finalist { changes, steps }) in
        runs.drain(1..).zip(variants.drain(1..)).zip(finalists)
    {
        let met = request.goals.iter().all(|goal| goal.is_met(run.estimate(&goal.key)));
        proposals.push(Proposal { variant, changes, steps, run, met });
    }
    proposals.sort_by_key(|proposal| if proposal.met { proposal.steps } else { usize::MAX });
    let unconfirmed = !proposals[0].met && found.iter().all(|candidates| candidates[0].met);
    Ok(Tuning { before: runs.swap_remove(0), proposals, tried, thorough, unconfirmed })
}

/// Splits the search by character, if each key and each goal belongs to one.
fn split<'a>(request: &TuneRequest, aims: &'a [Goal]) -> Result<Vec<Subproblem<'a>>> {
    let TuneRequest { variant, axes, .. } = *request;
    let apart = axes.iter().all(|axis| axis.character.is_some())
        && aims.iter().all(|goal| variant.subjects.iter().any(|subject| subject.id == goal.key.subject));
    if !apart {
        let parameters = axes.iter().map(Parameter::new).collect();
        return Ok(vec![Subproblem { variant: variant.clone(), parameters, goals: aims.iter().collect() }]);
    }
    let mut subproblems = Vec::new();
    for Subject { id, .. } in variant.subjects.iter() {
        let goals: Vec<&Goal> = aims.iter().filter(|goal| goal.key.subject == *id).collect();
        if !goals.is_empty() {
            let parameters =
                axes.iter().filter(|axis| axis.character.as_ref() == Some(id)).map(Parameter::new).collect();
            subproblems.push(Subproblem { variant: variant.only_character(id)?, parameters, goals });
        }
    }
    Ok(subproblems)
}

/// Each subproblem's best together; then the same with one runner-up, the smallest first.
fn finalists(found: &[Vec<Candidate>]) -> Vec<Finalist> {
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
    for swap in swaps.into_iter().take(FINALISTS) {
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
