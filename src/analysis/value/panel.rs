//! Values by several experts who have learned apart, so that an interval covers their disagreement too.

use super::plan::ValuePlan;
use crate::analysis::experiment::{Experiment, Length, Practice};
use crate::analysis::results::{Row, Run};
use crate::analysis::runner::{Runner, check_limits};
use crate::analysis::trainer::Lesson;
use crate::engine::learner::agent::Lineup;
use crate::engine::metric::RowKey;
use crate::engine::streams::fresh_seed;
use crate::error::Result;
use crate::stats::estimate::Estimate;
use crate::stats::interval::across_replicates;

/// The experts in a panel, unless a plan asks for another number.
pub(crate) const USUAL_EXPERTS: usize = 4;

/// The experts' games are seeded from this label on, clear of those that other analyses use.
const FIRST_SEED_LABEL: u64 = 600;

/// A run for each plan. Each after the first has its values' differences from the first's.
///
/// Each expert practises all of one plan's variants, and plays its share of their games on seeds of its own.
pub(super) fn play_by_panel(runner: &Runner, plans: &[ValuePlan]) -> Result<Vec<Run>> {
    let experts = plans[0].experts;
    let (mut experiments, mut lessons, mut lesson_of) = (Vec::new(), Vec::new(), Vec::new());
    for plan in plans {
        let arms = plan.experiments.iter().flat_map(Experiment::all_variants);
        let learners: Vec<_> = arms.filter(|arm| arm.workload.learning.is_some()).cloned().collect();
        for expert in 0..experts as u64 {
            for experiment in &plan.experiments {
                let seed = fresh_seed(experiment.seed.unwrap_or(runner.seed), FIRST_SEED_LABEL + expert);
                let length = share_of(experiment.length, experts);
                experiments.push(Experiment { seed: Some(seed), length, ..experiment.clone() });
                lesson_of.push((!learners.is_empty()).then_some(lessons.len()));
            }
            if !learners.is_empty() {
                lessons.push(Lesson::from_nothing(learners.clone(), expert + 1));
            }
        }
    }
    check_limits(&experiments)?;
    let networks = runner.train(&lessons);
    for (experiment, lesson) in experiments.iter_mut().zip(lesson_of) {
        if let Some(lesson) = lesson {
            experiment.practice = Practice::Given(Lineup::of(networks[lesson].clone()));
        }
    }

    let played = runner.play_all(experiments)?;
    let mut unread = &played[..];
    let mut panels: Vec<Vec<Run>> = Vec::new();
    for plan in plans {
        panels.push((0..experts).map(|_| plan.read_next(&mut unread)).collect());
    }
    let mut runs = vec![combined(&panels[0], None)];
    runs.extend(panels[1..].iter().map(|panel| combined(panel, Some(&panels[0]))));
    Ok(runs)
}

fn share_of(length: Length, experts: usize) -> Length {
    match length.fixed() {
        Length::Games(games) => Length::Games(games.div_ceil(experts as u64)),
        budget => budget,
    }
}

/// One run from a run for each expert. Experts at the same place in two panels have played the same seeds.
fn combined(panel: &[Run], baseline: Option<&[Run]>) -> Run {
    let figures = |panel: &[Run], key| panel.iter().map(|run| run.estimate(key)).collect::<Option<Vec<_>>>();
    let less = |(own, before): (Estimate, Estimate)| {
        Estimate::around(own.value - before.value, own.margin().hypot(before.margin()))
    };
    let keys: Vec<&RowKey> = panel[0].rows.iter().map(|row| &*row.key).collect();
    let estimates = pooled(&keys, |key| figures(panel, key));
    let diffs = pooled(&keys, |key| {
        Some(figures(panel, key)?.into_iter().zip(figures(baseline?, key)?).map(less).collect())
    });

    let mut rows = Vec::new();
    for (place, Row { key, .. }) in panel[0].rows.iter().enumerate() {
        let games = panel.iter().map(|run| run.row(key)?.games).sum();
        rows.push(Row { key: key.clone(), estimate: estimates[place], games, diff: diffs[place] });
    }
    Run { rows, baseline: baseline.map(|runs| runs[0].variant.clone()), ..panel[0].clone() }
}

/// Each row's mean over the experts. Rows of one metric tell of one another's spread.
fn pooled<'a>(
    keys: &[&'a RowKey],
    replicates: impl Fn(&'a RowKey) -> Option<Vec<Estimate>>,
) -> Vec<Option<Estimate>> {
    let (mut means, mut metrics) = (vec![None; keys.len()], Vec::new());
    for key in keys {
        if !metrics.contains(&key.metric) {
            metrics.push(key.metric);
        }
    }
    for metric in metrics {
        let (mut places, mut figures) = (Vec::new(), Vec::new());
        for (place, key) in keys.iter().enumerate().filter(|(_, key)| key.metric == metric) {
            if let Some(own) = replicates(key) {
                places.push(place);
                figures.push(own);
            }
        }
        for (place, mean) in places.into_iter().zip(across_replicates(&figures)) {
            means[place] = Some(mean);
        }
    }
    means
}
