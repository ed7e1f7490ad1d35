//! What house rules change.

use super::results::{Estimate, Run};
use super::runner::name_apart;
use crate::config::house_rules::check_variants;
use crate::config::variant_config::VariantConfig;
use crate::engine::game::Group;
use crate::engine::metric::WIN_RATE;
use crate::error::{Problem, Result};
use crate::stats::interval::gap;

/// Checks that drafts can be set beside the first of them, and names them apart.
pub(crate) fn line_up(drafts: &mut [VariantConfig]) -> Result<()> {
    check_variants(drafts.len() as u128)?;
    let first = drafts[0].info();
    if let Some(other) = drafts.iter().find(|draft| draft.info().id != first.id) {
        let cause = format!(
            "different games cannot be compared: this is {}, and the baseline, {}, is {}",
            other.info().title,
            drafts[0].origin,
            first.title
        );
        let fix = "Compare each with its own game. `towerlab report` takes house rules of both.";
        return Err(Problem::new(cause).at(other.origin.as_str()).fix(fix).into());
    }
    name_apart(drafts);
    Ok(())
}

/// How far the best off in a group is ahead of the worst off.
pub(crate) fn spread(run: &Run, group: Group) -> Option<Estimate> {
    match run.ranking(group)[..] {
        [(_, best), .., (_, worst)] => Some(gap(best, worst)),
        _ => None,
    }
}

/// A variant's [`spread`] less its baseline's.
pub(crate) fn spread_change(baseline: &Run, variant: &Run, group: Group) -> Option<Estimate> {
    let unpaired = gap(spread(variant, group)?, spread(baseline, group)?);
    let same_ends = variant.extremes(group).filter(|&ends| Some(ends) == baseline.extremes(group));
    let diff = |id| variant.diff(&WIN_RATE.of(id));
    Some(same_ends.and_then(|[best, worst]| Some(gap(diff(best)?, diff(worst)?))).unwrap_or(unpaired))
}
