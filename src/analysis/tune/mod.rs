//! The smallest change that meets goals: a search, then a confirmation on fresh seeds.

mod parameter;
mod search;

use self::parameter::Parameter;
use self::search::{Candidate, Search};
use super::results::{Estimate, Run};
use super::runner::{Experiment, Length, Runner, name_apart};
use crate::config::goal::Goal;
use crate::config::variant_config::VariantConfig;
use crate::config::vary::Axis;
use crate::engine::game::Changes;
use crate::engine::metric::Unit;
use crate::engine::streams::fresh_seed;
use crate::error::Result;

/// The effort that a search may take in all: about twenty seconds on two cores.
const BUDGET: f64 = 1.2e8;

/// The proposals that are confirmed: the best, and runners-up.
const FINALISTS: usize = 4;

/// The most searches, each after a proposal that was too near an edge to confirm.
const ATTEMPTS: usize = 3;

impl Goal {
    /// A goal is met only if the whole interval lies inside it.
    pub(crate) fn is_met(&self, estimate: Option<Estimate>) -> bool {
        estimate.is_some_and(|it| self.low <= it.low && it.high <= self.high)
    }

    /// Whether the interval reaches into it, so that more games might show it to be met.
    pub(crate) fn is_in_reach(&self, estimate: Option<Estimate>) -> bool {
        estimate.is_some_and(|it| self.low < it.high && it.low < self.high)
    }

    /// With room to spare at each end that an interval can cross.
    fn narrowed(&self, room: f64) -> Self {
        let open_top = self.key.metric.unit == Unit::Rate && self.high == 1.0;
        let low = if self.low == 0.0 { self.low } else { self.low + room };
        Self { key: self.key.clone(), low, high: if open_top { self.high } else { self.high - room } }
    }

    /// How far outside a figure lies, in widths of the goal; negative inside.
    fn miss(&self, figure: f64) -> f64 {
        (self.low - figure).max(figure - self.high) / (self.high - self.low)
    }
}

pub(crate) struct Proposal {
    pub(crate) draft: VariantConfig,
    pub(crate) changes: Changes,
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

/// What can be searched on its own.
type Part<'a> = (VariantConfig, Vec<&'a Axis>, Vec<&'a Goal>);

/// Splits the search by character, if each key and each goal belongs to one.
fn parts<'a>(draft: &VariantConfig, axes: &'a [Axis], goals: &'a [Goal]) -> Result<Vec<Part<'a>>> {
    let subjects = draft.check()?.rules.subjects();
    let apart = axes.iter().all(|axis| axis.subject.is_some())
        && goals.iter().all(|goal| subjects.iter().any(|subject| subject.id == goal.key.subject));
    if !apart {
        return Ok(vec![(draft.clone(), axes.iter().collect(), goals.iter().collect())]);
    }
    let part = |id: String| {
        let own: Vec<&Goal> = goals.iter().filter(|goal| goal.key.subject == id).collect();
        let axes = axes.iter().filter(|axis| axis.subject.as_ref() == Some(&id)).collect();
        let mut alone = draft.clone();
        alone.only = vec![id];
        (!own.is_empty()).then_some((alone, axes, own))
    };
    Ok(subjects.into_iter().filter_map(|subject| part(subject.id)).collect())
}

/// Each part's best together; then the same with one part's runner-up, the smallest first.
fn combine(parts: &[Vec<Candidate>]) -> Vec<(Changes, usize)> {
    let mut swaps: Vec<(usize, usize)> = parts
        .iter()
        .enumerate()
        .flat_map(|(part, found)| (1..found.len()).map(move |rank| (part, rank)))
        .collect();
    swaps.sort_by_key(|&(part, rank)| {
        let (other, best) = (&parts[part][rank], &parts[part][0]);
        (best.met && !other.met, if other.met { other.steps.saturating_sub(best.steps) } else { rank })
    });
    let combined = |(swapped, rank): (usize, usize)| {
        let chosen = || {
            parts.iter().enumerate().map(move |(part, found)| &found[if part == swapped { rank } else { 0 }])
        };
        (chosen().flat_map(|it| it.changes.clone()).collect(), chosen().map(|it| it.steps).sum())
    };
    [(0, 0)].into_iter().chain(swaps).take(FINALISTS).map(combined).collect()
}

pub(crate) fn tune(
    runner: &Runner,
    draft: &VariantConfig,
    axes: &[Axis],
    goals: &[Goal],
    length: Length,
) -> Result<Tuning> {
    runner.check(&[Experiment::new(draft, vec![draft.clone(); FINALISTS], length)])?;
    let first = attempt(runner, draft, axes, (goals, goals), length)?;
    let (mut aims, mut tried, mut last) = (goals.to_vec(), first.tried, None);
    for _ in 1..ATTEMPTS {
        let Tuning { proposals, unconfirmed: true, .. } = last.as_ref().unwrap_or(&first) else { break };
        for (aim, goal) in aims.iter_mut().zip(goals) {
            let missed = proposals[0].run.estimate(&goal.key).filter(|&it| !goal.is_met(Some(it)));
            // A figure that is two margins inside is nearly always confirmed.
            *aim = missed.map_or(aim.clone(), |it| aim.narrowed(2.0 * it.margin()));
        }
        if aims.iter().any(|aim| aim.low >= aim.high) {
            break;
        }
        let next = attempt(runner, draft, axes, (&aims, goals), length)?;
        tried += next.tried;
        if next.proposals[0].met {
            return Ok(Tuning { tried, unconfirmed: true, ..next });
        }
        last = Some(next);
    }
    Ok(Tuning { tried, ..first })
}

/// Searches for the `aims`, and confirms against the `goals`.
fn attempt(
    runner: &Runner,
    draft: &VariantConfig,
    axes: &[Axis],
    (aims, goals): (&[Goal], &[Goal]),
    length: Length,
) -> Result<Tuning> {
    let parts = parts(draft, axes, aims)?;
    let (mut found, mut tried, mut thorough) = (Vec::new(), 0, true);
    for (at, (draft, axes, goals)) in parts.iter().enumerate() {
        let parameters: Vec<Parameter> = axes.iter().map(|axis| Parameter::new(axis)).collect();
        let budget = BUDGET / parts.len() as f64;
        let mut search =
            Search::new(runner, draft, &parameters, goals, budget, 0.7 / (parts.len() - at) as f64);
        found.push(search.run(FINALISTS)?);
        tried += search.tried;
        thorough &= search.thorough;
    }

    let finalists = combine(&found);
    let mut drafts = vec![draft.clone()];
    for (changes, _) in &finalists {
        let mut variant = draft.with(changes)?;
        if changes.is_empty() {
            variant.name = "no change".to_owned();
        }
        drafts.push(variant);
    }
    name_apart(&mut drafts);
    let variants = drafts.split_off(1);
    runner.progress.stage("Confirming on fresh seeds", 1.0);
    let seed = Some(fresh_seed(runner.seed, 99));
    let mut runs =
        runner.play(Experiment { seed, ..Experiment::new(draft, variants.clone(), length.fixed()) })?;
    let proposal = |((run, draft), (changes, steps)): ((Run, VariantConfig), (Changes, usize))| Proposal {
        met: goals.iter().all(|goal| goal.is_met(run.estimate(&goal.key))),
        draft,
        changes,
        steps,
        run,
    };
    let mut proposals: Vec<Proposal> =
        runs.split_off(1).into_iter().zip(variants).zip(finalists).map(proposal).collect();
    proposals.sort_by_key(|proposal| if proposal.met { proposal.steps } else { usize::MAX });
    let unconfirmed = !proposals[0].met && found.iter().all(|part| part[0].met);
    Ok(Tuning { before: runs.swap_remove(0), proposals, tried, thorough, unconfirmed })
}
