//! Every combination of some keys' values.

use super::experiment::{Experiment, Length};
use super::results::Run;
use super::runner::Runner;
use crate::config::limits::check_variants;
use crate::config::variant::{Variant, name_apart};
use crate::config::vary::Axis;
use crate::error::{Problems, Result};
use crate::schema::change::{Change, joined};

/// Each combination, with the last axis changing fastest.
fn combinations(axes: &[Axis]) -> Result<Vec<Vec<Change>>> {
    check_variants(axes.iter().fold(1, |count: u128, axis| count.saturating_mul(axis.values.len() as u128)))?;
    let mut combinations = vec![Vec::new()];
    for axis in axes {
        for earlier in std::mem::take(&mut combinations) {
            for value in &axis.values {
                combinations.push([earlier.clone(), vec![Change::new(&axis.key, value.clone())]].concat());
            }
        }
    }
    Ok(combinations)
}

/// The baseline's run, then one for each combination.
pub(crate) fn sweep(runner: &Runner, baseline: &Variant, axes: &[Axis], length: Length) -> Result<Vec<Run>> {
    let combinations = combinations(axes)?;
    let (mut variants, mut problems) = (vec![baseline.clone()], Problems::default());
    for changes in &combinations {
        let place = format!("--vary {}", joined(changes)).into();
        variants.extend(problems.keep(baseline.changed_and_renamed(changes).map_err(|it| it.within(&place))));
    }
    problems.or(())?;
    name_apart(&mut variants);

    let mut runs = runner.play(Experiment::comparing(&variants, length))?;
    for (run, changes) in runs[1..].iter_mut().zip(combinations) {
        run.varied = changes;
    }
    Ok(runs)
}
