//! Measures what the goals are of, under every condition: quickly for a search, and in full to confirm.

use std::sync::Arc;

use super::TuneRequest;
use super::goal::Target;
use crate::analysis::experiment::{Experiment, Length, Practice};
use crate::analysis::precision::{play_to_precision, widest_of_goals};
use crate::analysis::results::Run;
use crate::analysis::runner::Runner;
use crate::analysis::trainer::{BRIEF_PRACTICE, Lesson};
use crate::analysis::value::ValuePlan;
use crate::config::across::Condition;
use crate::config::goal::Goal;
use crate::config::variant::Variant;
use crate::engine::ablation::Ablation;
use crate::engine::learner::agent::Lineup;
use crate::engine::learner::network::Network;
use crate::engine::learner::training::{EFFORT_IN_A_PRACTICE, Learning};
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
        let goals = goals_under(request.targets, place);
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
            for (run, values) in runs.iter_mut().zip(ValuePlan::play_in_full(runner, &plans)?) {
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
    conditions: &'a [Condition],
    /// By condition: the expert that candidates' experts start from, if it learns.
    starts: Vec<Option<Start>>,
}

struct Start {
    learning: Learning,
    network: Arc<Network>,
}

/// A candidate under each condition.
pub(super) struct Entrant(Vec<Arm>);

struct Arm {
    variant: Variant,
    ablations: Vec<Ablation>,
    practice: Practice,
}

impl Arm {
    /// A value is the mean of several replicates, which share the games.
    fn replicates(&self) -> u64 {
        self.ablations.iter().map(|it| it.replicate).max().unwrap_or(0).max(1)
    }

    fn plan(&self, seed: u64, games: u64) -> ValuePlan<'_> {
        ValuePlan::new(&self.variant, &self.ablations, seed, Length::Games(games / self.replicates()))
    }

    /// Of a full practice. An expert that serves values has more variants to learn.
    fn share_of_practice(&self) -> f64 {
        BRIEF_PRACTICE * if self.ablations.is_empty() { 1.0 } else { 2.0 }
    }
}

impl Entrant {
    /// About what its practice and this many games take.
    pub(super) fn effort(&self, games: u64) -> f64 {
        let mut effort = 0.0;
        for arm in &self.0 {
            let (workload, valued) = (arm.variant.workload, 2 * arm.ablations.len() as u64);
            effort += (games + valued * games / arm.replicates()) as f64 * workload.effort;
            effort += workload
                .learning
                .map_or(0.0, |it| it.practice * arm.share_of_practice() * EFFORT_IN_A_PRACTICE);
        }
        effort
    }
}

impl<'a> Trials<'a> {
    /// `present` has the rules as they stand, under each condition.
    pub(super) fn new(runner: &'a Runner<'a>, conditions: &'a [Condition], present: &[Variant]) -> Self {
        let start = |variant: &Variant| {
            Some(Start { learning: variant.workload.learning?, network: runner.network_of(variant) })
        };
        Self { runner, conditions, starts: present.iter().map(start).collect() }
    }

    /// `None` if the rules are illegal under some condition.
    pub(super) fn enter(&self, candidate: &Variant, targets: &[Target]) -> Option<Entrant> {
        let mut arms = Vec::new();
        for (place, condition) in self.conditions.iter().enumerate() {
            let variant = condition.applied_to(candidate).ok()?;
            let ablations = ablations_for(&variant, &goals_under(targets, place));
            arms.push(Arm { variant, ablations, practice: Practice::Brief });
        }
        Some(Entrant(arms))
    }

    /// Gives each entrant experts that have practised its rules briefly, and that serve all of its rounds.
    pub(super) fn train<'e>(&self, entrants: impl Iterator<Item = &'e mut Entrant>) {
        let (mut lessons, mut pupils) = (Vec::new(), Vec::new());
        for (arm, start) in entrants.flat_map(|entrant| entrant.0.iter_mut().zip(&self.starts)) {
            let Some(start) = start.as_ref().filter(|it| arm.variant.workload.learning == Some(it.learning))
            else {
                continue;
            };
            let mut variants = vec![arm.variant.clone()];
            variants.extend(arm.plan(0, 0).experiments.iter().flat_map(Experiment::all_variants).cloned());
            let lesson = Lesson::from_nothing(variants, 0);
            lessons.push(Lesson {
                start: Some(start.network.clone()),
                share: arm.share_of_practice(),
                ..lesson
            });
            pupils.push(arm);
        }
        for (arm, network) in pupils.into_iter().zip(self.runner.train(&lessons)) {
            arm.practice = Practice::Given(Lineup::of(network));
        }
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
            let (goals, arms) =
                (goals_under(targets, place), entrants.iter().map(|entrant| &entrant.0[place]));
            let arms: Vec<&Arm> = arms.collect();
            for ((runs, arm), mut run) in
                all.iter_mut().zip(&arms).zip(self.play_plain(&arms, &goals, games)?)
            {
                let plan = arm.plan(self.runner.seed, games);
                let experiments =
                    plan.experiments.iter().map(|it| it.clone().practising(arm.practice.clone()));
                let values = plan.read_next(&mut &self.runner.play_all(experiments.collect())?[..]);
                complete(&mut run, values, &goals);
                runs.push(run);
            }
        }
        Ok(all)
    }

    /// The rows that are not values. Arms are played side by side, unless they have experts of their own.
    fn play_plain(&self, arms: &[&Arm], goals: &[&Goal], games: u64) -> Result<Vec<Run>> {
        let rows: Vec<_> =
            goals.iter().filter(|goal| !goal.is_value).flat_map(|goal| goal.rows.clone()).collect();
        if rows.is_empty() {
            return Ok(arms.iter().map(|arm| Run::new(&arm.variant)).collect());
        }
        let mut runs = Vec::new();
        for together in
            arms.chunk_by(|a, b| matches!([&a.practice, &b.practice], [Practice::Brief, Practice::Brief]))
        {
            let variants: Vec<Variant> = together.iter().map(|arm| arm.variant.clone()).collect();
            let experiment = Experiment::comparing(&variants, Length::Games(games)).only_rows(rows.clone());
            runs.extend(self.runner.play(experiment.practising(together[0].practice.clone()))?);
        }
        Ok(runs)
    }
}
