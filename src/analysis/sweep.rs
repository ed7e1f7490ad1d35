//! Every combination of some keys' values.

use super::results::Run;
use super::runner::{Experiment, Length, Runner, name_apart};
use crate::config::house_rules::check_variants;
use crate::config::variant_config::VariantConfig;
use crate::config::vary::Axis;
use crate::engine::game::Changes;
use crate::error::{Problems, Result};

/// Each combination, with the last axis changing fastest.
pub(crate) fn combinations(axes: &[Axis]) -> Result<Vec<Changes>> {
    check_variants(axes.iter().fold(1, |count: u128, axis| count.saturating_mul(axis.values.len() as u128)))?;
    Ok(axes.iter().fold(vec![Vec::new()], |so_far, axis| {
        let with = |changes: &Changes, value| [changes.clone(), vec![(axis.key.clone(), value)]].concat();
        so_far
            .iter()
            .flat_map(|changes| axis.values.iter().map(move |value| with(changes, value.clone())))
            .collect()
    }))
}

/// The baseline's run, then one for each of the [`combinations`].
pub(crate) fn sweep(
    runner: &Runner,
    baseline: &VariantConfig,
    axes: &[Axis],
    length: Length,
) -> Result<Vec<Run>> {
    let (combinations, mut problems) = (combinations(axes)?, Problems::default());
    let variant = |changes: &Changes| {
        let variant = baseline.with(changes)?;
        let place = format!("--vary {}", variant.name).into();
        variant.check().map_err(|problems| problems.within(&place)).map(|_| variant)
    };
    let variants = combinations.iter().filter_map(|changes| problems.keep(variant(changes)));
    let mut drafts: Vec<VariantConfig> = [baseline.clone()].into_iter().chain(variants).collect();
    problems.or(())?;
    name_apart(&mut drafts);
    let mut runs = runner.play(Experiment::new(baseline, drafts.split_off(1), length))?;
    runs[1..].iter_mut().zip(combinations).for_each(|(run, changes)| run.varied = changes);
    Ok(runs)
}
