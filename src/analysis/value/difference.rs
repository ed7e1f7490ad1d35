//! Values under several variants, and how they differ from those under the first.

use super::plan::{Arms, Measured, ValuePlan, experiment, value_rows};
use super::select::Selection;
use crate::analysis::experiment::{Experiment, Length};
use crate::analysis::results::Run;
use crate::analysis::runner::Runner;
use crate::config::limits::check_variants;
use crate::config::variant::Variant;
use crate::engine::ablation::Ablation;
use crate::error::Result;
use crate::stats::interval::difference_of_differences;

/// The default effort for one variant's values. Several variants get twice that.
const BUDGET: f64 = 1e8;

/// A run for each selection. Each after the first has its values' differences from the first's.
pub(crate) fn compare_values(
    runner: &Runner,
    selections: &[Selection],
    length: Option<Length>,
) -> Result<Vec<Run>> {
    check_variants(selections.iter().map(|it| it.ablations.len() as u128 + 1).sum())?;
    // Differences of values need all their arms to have played the same games.
    let length = match length {
        None if selections.len() > 1 => Length::Budget(2.0 * BUDGET),
        None => Length::Enough(BUDGET),
        Some(length) if selections.len() > 1 => length.fixed(),
        Some(length) => length,
    };
    let plans: Vec<ValuePlan> =
        selections.iter().map(|it| ValuePlan::new(&it.variant, &it.ablations, runner.seed, length)).collect();
    let mut experiments: Vec<Experiment> = plans.iter().flat_map(|plan| plan.experiments.clone()).collect();

    let mut crossings = Vec::new();
    for selection in &selections[1..] {
        let mut own = Vec::new();
        for ablation in &selection.ablations {
            let crossing = crossing(&selections[0], &selection.variant, ablation, runner.seed, length);
            own.push(crossing.is_some().then_some(experiments.len()));
            experiments.extend(crossing.into_iter().flatten());
        }
        crossings.push(own);
    }

    let played = runner.play_all(experiments)?;
    let mut runs = ValuePlan::read_all(&plans, &played);
    let first = runs[0].clone();
    for ((run, selection), crossings) in runs[1..].iter_mut().zip(&selections[1..]).zip(crossings) {
        let margins = |before: Side, after: Side| {
            value_rows(&selection.ablations, |at, key| {
                let row = played[crossings[at]? + before as usize][1 + after as usize].row(key)?;
                Some(Measured { diff: row.diff?, training_margin: row.training_margin, games: 0 })
            })
        };
        let alike = [margins(Side::With, Side::With), margins(Side::Without, Side::Without)];
        let opposite = [margins(Side::With, Side::Without), margins(Side::Without, Side::With)];
        for (at, row) in run.rows.iter_mut().enumerate() {
            let alike = [alike[0][at].estimate, alike[1][at].estimate];
            let opposite = [opposite[0][at].estimate, opposite[1][at].estimate];
            row.diff = difference_of_differences(row.estimate, first.estimate(&row.key), alike, opposite);
        }
        run.baseline = Some(first.variant.clone());
    }
    Ok(runs)
}

/// An arm of an ablation. A crossing has its experiments, and each of those its variants, in this order.
#[derive(Clone, Copy)]
enum Side {
    With,
    Without,
}

/// Sets both arms of a variant's ablation beside each arm of the baseline's.
fn crossing(
    baseline: &Selection,
    variant: &Variant,
    ablation: &Ablation,
    seed: u64,
    length: Length,
) -> Option<[Experiment; 2]> {
    let is_twin =
        |it: &&Ablation| it.readings.last() == ablation.readings.last() && it.replicate == ablation.replicate;
    let before = Arms::new(&baseline.variant, baseline.ablations.iter().find(is_twin)?)?;
    let after = Arms::new(variant, ablation)?;
    Some([before.with, before.without].map(|arm| Experiment {
        variants: vec![after.with.clone(), after.without.clone()],
        ..experiment(ablation, seed, &arm, length)
    }))
}
