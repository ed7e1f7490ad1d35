//! Every combination of some keys' values.

use super::experiment::{Experiment, Length};
use super::results::Run;
use super::runner::Runner;

use crate::config::variant::{Variant, name_apart};
use crate::config::vary::{Axis, combinations};
use crate::engine::metric::RowKey;
use crate::error::{Problems, Result};
use crate::schema::change::joined;

/// The baseline's run, then one for each combination. Parties are ranked by `metric` or the headline.
pub(crate) fn sweep(
    runner: &Runner,
    baseline: &Variant,
    axes: &[Axis],
    metric: Option<&RowKey>,
    length: Length,
) -> Result<Vec<Run>> {
    let combinations = combinations(axes)?;
    let (mut variants, mut problems) = (vec![baseline.clone()], Problems::default());
    for changes in &combinations {
        let place = format!("--vary {}", joined(changes)).into();
        variants.extend(problems.keep(baseline.changed_and_renamed(changes).map_err(|it| it.within(&place))));
    }
    problems.or(())?;
    name_apart(&mut variants);

    let mut runs =
        runner.play(Experiment { metric: metric.cloned(), ..Experiment::comparing(&variants, length) })?;
    for (run, changes) in runs[1..].iter_mut().zip(combinations) {
        run.varied = changes;
    }
    if let [Axis { is_every_party: true, .. }] = axes {
        let key = metric.cloned().unwrap_or(baseline.info().headline());
        runs[1..].sort_by(|a, b| b.value_or_zero(&key).total_cmp(&a.value_or_zero(&key)));
    }
    Ok(runs)
}
