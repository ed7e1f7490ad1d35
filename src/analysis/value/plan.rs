//! The experiments that measure one variant's ablations, and the rows that follow from them.

use std::collections::HashMap;
use std::sync::Arc;

use indexmap::{IndexMap, IndexSet};

use super::pairs::PAIR_VALUE;
use crate::analysis::distinct;
use crate::analysis::experiment::{Experiment, Length};
use crate::analysis::results::{Row, Run};
use crate::analysis::runner::Runner;
use crate::config::variant::Variant;
use crate::engine::ablation::{Ablation, Reading};
use crate::engine::metric::RowKey;
use crate::engine::streams::fresh_seed;
use crate::error::Result;
use crate::schema::change::Change;
use crate::stats::estimate::Estimate;
use crate::stats::interval::average;

/// Of more ablations than this on one baseline, those that change little are played by the baseline's plan.
const MAX_PLANNED_APART: usize = 8;

/// An ablation's two variants.
#[derive(Clone)]
pub(super) struct Arms {
    pub(super) with: Variant,
    pub(super) without: Variant,
}

impl Arms {
    /// `None` if the rules are illegal in either.
    pub(super) fn new(variant: &Variant, ablation: &Ablation) -> Option<Self> {
        Some(Self {
            with: variant.changed(&ablation.with).ok()?,
            without: variant.changed(&ablation.without).ok()?,
        })
    }
}

/// Plays an ablation's rows, on its own seed.
pub(super) fn experiment(ablation: &Ablation, seed: u64, baseline: &Variant, length: Length) -> Experiment {
    let seed = Some(if ablation.replicate == 0 { seed } else { fresh_seed(seed, ablation.replicate) });
    let rows = ablation.readings.iter().map(|it| it.measured.clone()).collect();
    Experiment { seed, ..Experiment::new(baseline, Vec::new(), length) }.only_rows(rows)
}

/// Where an ablation's difference will be found.
#[derive(Clone, Copy)]
struct RunIndex {
    experiment: usize,
    run: usize,
    /// Whether that difference is "without less with".
    reversed: bool,
}

/// Ablations with equal keys share a baseline.
#[derive(PartialEq, Eq, Hash)]
struct BaselineKey {
    changes: Vec<Change>,
    replicate: u64,
}

pub(crate) struct ValuePlan<'a> {
    variant: Variant,
    ablations: &'a [Ablation],
    /// By ablation; `None` for one that is illegal.
    indices: Vec<Option<RunIndex>>,
    pub(crate) experiments: Vec<Experiment>,
}

/// A paired difference, and the games behind it.
#[derive(Clone, Copy)]
pub(super) struct Measured {
    pub(super) diff: Estimate,
    /// See [`Row::training_margin`].
    pub(super) training_margin: f64,
    pub(super) games: u64,
}

impl<'a> ValuePlan<'a> {
    pub(crate) fn new(variant: &Variant, ablations: &'a [Ablation], seed: u64, length: Length) -> Self {
        let (mut experiments, mut indices, mut shared) =
            (Vec::<Experiment>::new(), Vec::new(), HashMap::new());
        for ablation in ablations {
            let Some(Arms { with, without }) = Arms::new(variant, ablation) else {
                indices.push(None);
                continue;
            };
            // The side that many ablations have in common is the baseline.
            let reversed = ablation.with.is_empty() || ablation.set.is_some();
            let (baseline, other) = if reversed { (with, without) } else { (without, with) };
            let key = BaselineKey { changes: baseline.changes.clone(), replicate: ablation.replicate };
            let at = *shared.entry(key).or_insert(experiments.len());
            if at == experiments.len() {
                experiments.push(experiment(ablation, seed, &baseline, length));
            }
            experiments[at].variants.push(other);
            indices.push(Some(RunIndex { experiment: at, run: experiments[at].variants.len(), reversed }));
        }
        for experiment in &mut experiments {
            experiment.shares_plan = experiment.variants.len() > MAX_PLANNED_APART;
        }
        Self { variant: variant.clone(), ablations, indices, experiments }
    }

    /// Plays several plans on one budget.
    pub(crate) fn play_all(runner: &Runner, plans: &[Self]) -> Result<Vec<Run>> {
        let played = runner.play_all(plans.iter().flat_map(|plan| plan.experiments.clone()).collect())?;
        Ok(Self::read_all(plans, &played))
    }

    /// Each plan's run. `played` begins with the runs of all their experiments in turn.
    pub(super) fn read_all(plans: &[Self], mut played: &[Vec<Run>]) -> Vec<Run> {
        plans.iter().map(|plan| plan.read_next(&mut played)).collect()
    }

    /// Takes the runs of its experiments off the front of `played`.
    pub(crate) fn read_next(&self, played: &mut &[Vec<Run>]) -> Run {
        self.read(played.split_off(..self.experiments.len()).unwrap_or_default())
    }

    fn read(&self, played: &[Vec<Run>]) -> Run {
        let rows = value_rows(self.ablations, |at, key| {
            let RunIndex { experiment, run, reversed } = self.indices[at]?;
            let row = played[experiment][run].row(key)?;
            let diff = if reversed { row.diff?.negated() } else { row.diff? };
            Some(Measured { diff, training_margin: row.training_margin, games: row.games? })
        });
        let run = Run::new(&self.variant);
        let notes = run.notes.iter().chain(played.iter().flatten().flat_map(|arm| &arm.notes));
        Run { rows, assumed: self.assumed().into(), notes: distinct(notes.cloned()), ..run }
    }

    /// The values also rest on the stand-ins of any set that the ablations bring into play.
    fn assumed(&self) -> Vec<String> {
        let mut assumed: IndexSet<String> = self.variant.settings.assumed_keys().into_iter().collect();
        for changes in distinct(self.ablations.iter().map(|it| &it.with)) {
            if let Ok(arm) = self.variant.changed(changes) {
                assumed.extend(arm.settings.assumed_keys());
            }
        }
        assumed.into_iter().collect()
    }
}

/// Replicates have their own dice but the same experts, so only the luck of the dice averages out.
fn mean(replicates: &[Measured]) -> Estimate {
    let by_dice: Vec<Estimate> = replicates.iter().map(|it| it.diff.narrowed(it.training_margin)).collect();
    let training = replicates.iter().map(|it| it.training_margin).sum::<f64>() / replicates.len() as f64;
    average(&by_dice).widened(training)
}

/// The rows that the ablations give, each averaged over its replicates. `measure` finds the difference that
/// the ablation at some place makes to a row.
pub(super) fn value_rows(
    ablations: &[Ablation],
    measure: impl Fn(usize, &RowKey) -> Option<Measured>,
) -> Vec<Row> {
    let mut replicates = IndexMap::<&RowKey, Vec<_>>::new();
    for (at, ablation) in ablations.iter().enumerate() {
        for Reading { measured, value } in &ablation.readings {
            replicates.entry(value).or_default().push(measure(at, measured));
        }
    }
    let mut rows = Vec::new();
    for (key, measured) in replicates {
        let all: Option<Vec<Measured>> = measured.into_iter().collect();
        let mut estimate = all.as_deref().map(mean);
        if *key.metric == PAIR_VALUE {
            // It is the sum of its two ablations.
            estimate = estimate.map(|it| it.over(0.5));
        }
        let games = all.map(|all| all.iter().map(|it| it.games).sum());
        rows.push(Row { key: Arc::new(key.clone()), estimate, games, diff: None, training_margin: 0.0 });
    }
    rows
}
