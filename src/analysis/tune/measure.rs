//! Measures what the goals are of, under every condition: quickly for a search, and in full to confirm.

use super::TuneRequest;
use super::goal::Target;
use crate::analysis::experiment::{Experiment, Length};
use crate::analysis::precision::{play_to_precision, widest_of_goals};
use crate::analysis::results::Run;
use crate::analysis::runner::Runner;
use crate::analysis::value::ValuePlan;
use crate::config::across::Condition;
use crate::config::goal::Goal;
use crate::config::variant::Variant;
use crate::engine::ablation::Ablation;
use crate::engine::streams::fresh_seed;
use crate::error::Result;

const CONFIRMATION_SEED_LABEL: u64 = 99;

fn goals_under(targets: &[Target], condition: usize) -> Vec<&Goal> {
    targets.iter().filter(|target| target.condition == condition).map(|target| &target.goal).collect()
}

/// The ablations that give the goals' values.
fn ablations_for(variant: &Variant, goals: &[&Goal]) -> Vec<Ablation> {
    let wanted: Vec<_> = goals.iter().filter(|goal| goal.is_value).flat_map(|goal| &goal.rows).collect();
    let mut ablations = if wanted.is_empty() { Vec::new() } else { variant.ablations() };
    ablations.retain(|ablation| ablation.readings.iter().any(|reading| wanted.contains(&&reading.value)));
    ablations
}

/// Adds a variant's values to its run, and then the gaps.
fn complete(run: &mut Run, values: Run, goals: &[&Goal]) {
    run.rows.extend(values.rows);
    run.assumed = values.assumed;
    for goal in goals {
        goal.add_gap_to(run);
    }
}

/// Plays variants side by side on fresh seeds. Each gets a run for each condition.
pub(super) fn confirm(runner: &Runner, request: &TuneRequest, variants: &[Variant]) -> Result<Vec<Vec<Run>>> {
    let seed = fresh_seed(runner.seed, CONFIRMATION_SEED_LABEL);
    let mut all = vec![Vec::new(); variants.len()];
    for (place, condition) in request.conditions.iter().enumerate() {
        runner.job.stage("Confirming on fresh seeds", 1.0 / (request.conditions.len() - place) as f64);
        let goals = goals_under(&request.targets, place);
        let variants = variants.iter().map(|it| condition.applied_to(it)).collect::<Result<Vec<_>, _>>()?;
        let ablations: Vec<_> = variants.iter().map(|variant| ablations_for(variant, &goals)).collect();
        let play = |length| {
            let mut runs =
                runner.play(Experiment { seed: Some(seed), ..Experiment::comparing(&variants, length) })?;
            let plans: Vec<ValuePlan> = variants
                .iter()
                .zip(&ablations)
                .map(|(variant, it)| ValuePlan::new(variant, it, seed, length))
                .collect();
            for (run, values) in runs.iter_mut().zip(ValuePlan::play_all(runner, &plans)?) {
                complete(run, values, &goals);
                run.varied.clone_from(&condition.changes);
            }
            Ok(runs)
        };
        let runs = play_to_precision(request.length, play, |runs| widest_of_goals(runs, &goals))?;
        for (own, run) in all.iter_mut().zip(runs) {
            own.push(run);
        }
    }
    Ok(all)
}

/// What a search plays its candidates with.
pub(super) struct Trials<'a> {
    pub(super) runner: &'a Runner<'a>,
    pub(super) conditions: &'a [Condition],
    /// The most keys that a candidate may change.
    pub(super) max_keys: usize,
}

/// A candidate under each condition.
pub(super) struct Entrant(Vec<Arm>);

struct Arm {
    variant: Variant,
    ablations: Vec<Ablation>,
}

impl Arm {
    /// A value is the mean of several replicates, which share the games.
    fn games_of_an_ablation(&self, games: u64) -> u64 {
        games / self.ablations.iter().map(|it| it.replicate).max().unwrap_or(0).max(1)
    }
}

impl Entrant {
    /// About what this many games take.
    pub(super) fn effort(&self, games: u64) -> f64 {
        let of_arm = |arm: &Arm| {
            let valued = 2 * arm.ablations.len() as u64 * arm.games_of_an_ablation(games);
            (games + valued) as f64 * arm.variant.workload.effort
        };
        self.0.iter().map(of_arm).sum()
    }
}

impl Trials<'_> {
    /// `None` if the rules are illegal under some condition.
    pub(super) fn enter(&self, candidate: &Variant, targets: &[Target]) -> Option<Entrant> {
        let mut arms = Vec::new();
        for (place, condition) in self.conditions.iter().enumerate() {
            let variant = condition.applied_to(candidate).ok()?;
            let ablations = ablations_for(&variant, &goals_under(targets, place));
            arms.push(Arm { variant, ablations });
        }
        Some(Entrant(arms))
    }

    /// For each entrant, a run for each condition, with only what the targets need.
    pub(super) fn play(
        &self,
        entrants: &[&Entrant],
        targets: &[Target],
        games: u64,
    ) -> Result<Vec<Vec<Run>>> {
        let mut all = vec![Vec::new(); entrants.len()];
        for place in 0..self.conditions.len() {
            let goals = goals_under(targets, place);
            let arms: Vec<&Arm> = entrants.iter().map(|entrant| &entrant.0[place]).collect();
            let plain = self.play_plain(&arms, &goals, games)?;
            for ((runs, arm), mut run) in all.iter_mut().zip(arms).zip(plain) {
                let length = Length::Games(arm.games_of_an_ablation(games));
                let plan = ValuePlan::new(&arm.variant, &arm.ablations, self.runner.seed, length);
                complete(&mut run, ValuePlan::play_all(self.runner, &[plan])?.swap_remove(0), &goals);
                runs.push(run);
            }
        }
        Ok(all)
    }

    /// The rows that are not values.
    fn play_plain(&self, arms: &[&Arm], goals: &[&Goal], games: u64) -> Result<Vec<Run>> {
        let variants: Vec<Variant> = arms.iter().map(|arm| arm.variant.clone()).collect();
        let rows: Vec<_> =
            goals.iter().filter(|goal| !goal.is_value).flat_map(|goal| goal.rows.clone()).collect();
        if rows.is_empty() || variants.is_empty() {
            return Ok(variants.iter().map(Run::new).collect());
        }
        self.runner.play(Experiment::comparing(&variants, Length::Games(games)).only_rows(rows))
    }
}
