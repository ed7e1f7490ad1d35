//! Whether the answers would change if the assumed values are wrong.

use super::compare::judge;
use super::experiment::{Experiment, Length};
use super::plausible::{OrderSupport, PlausibleRuns, UncertainValue, VerdictSupport, uncertain_values};
use super::results::{Ends, Row, Run};
use super::runner::{Runner, check_limits};
use crate::config::limits::check_variants;
use crate::config::variant::{Variant, name_apart};
use crate::engine::game::Group;
use crate::engine::metric::{Metric, RowKey, Unit};
use crate::error::Result;
use crate::schema::change::Change;
use crate::schema::value::Value;
use crate::stats::estimate::Estimate;
use crate::stats::interval::wilson;
use crate::stats::spread::{HIGH_END, LOW_END, Support};
use crate::stats::verdict::{Verdict, verdicts};

struct Quantile {
    metric: Metric,
    share: f64,
}

static QUANTILES: [Quantile; 3] = [
    Quantile { metric: Metric::new("plausible_low", "low end", Unit::Number), share: LOW_END },
    Quantile { metric: Metric::new("plausible_median", "middle", Unit::Number), share: 0.5 },
    Quantile { metric: Metric::new("plausible_high", "high end", Unit::Number), share: HIGH_END },
];
pub(super) static RANKING_HOLDS: Metric = Metric::new("ranking_holds", "ranking holds", Unit::Rate);
pub(super) static VERDICT_HOLDS: Metric = Metric::new("verdict_holds", "verdict holds", Unit::Rate);

/// The plausible versions that are played.
const VERSIONS: usize = 200;
/// Past this margin in one version, luck is a visible part of the range over all of them.
const NOISY_MARGIN: f64 = 0.025;

/// What one assumed value does to the headline.
pub(crate) struct Swing {
    pub(crate) uncertain: UncertainValue,
    /// The alternatives that lower and raise it most, where any does.
    pub(crate) lowest: Option<Tried>,
    pub(crate) highest: Option<Tried>,
    /// One for each alternative.
    pub(crate) runs: Vec<Run>,
}

/// An alternative value, and the difference that it makes to the headline.
pub(crate) struct Tried {
    pub(crate) value: Value,
    pub(crate) diff: Estimate,
}

impl Swing {
    fn new(uncertain: UncertainValue, runs: Vec<Run>) -> Self {
        let diffs = runs.iter().filter_map(Run::headline_diff);
        let (mut lowest, mut highest) = (None::<Tried>, None);
        for (value, diff) in uncertain.alternatives.iter().zip(diffs).filter(|(_, diff)| diff.value != 0.0) {
            let end = if diff.value < 0.0 { &mut lowest } else { &mut highest };
            if end.as_ref().is_none_or(|end| diff.value.abs() >= end.diff.value.abs()) {
                *end = Some(Tried { value: value.clone(), diff });
            }
        }
        Self { uncertain, lowest, highest, runs }
    }

    /// From the lowest headline to the highest, the present one included.
    pub(crate) fn width(&self) -> f64 {
        self.lowest.iter().chain(&self.highest).map(|end| end.diff.value.abs()).sum()
    }
}

pub(crate) struct Sensitivity {
    pub(crate) plausible: PlausibleRuns,
    /// Of the unknown numbers, the widest first.
    pub(crate) swings: Vec<Swing>,
    /// The nominal runs with what the versions say of them, then a run for each value moved alone.
    pub(crate) runs: Vec<Run>,
}

impl Sensitivity {
    /// Whether so few games were played that luck widens the ranges.
    pub(crate) fn is_noisy(&self) -> bool {
        let mut headlines = self.plausible.versions.iter().filter_map(|runs| runs[0].headline());
        headlines.any(|headline| headline.margin() > NOISY_MARGIN)
    }

    /// Whether some verdict needs more games even as the rules stand.
    pub(crate) fn is_unsettled(&self, matters: f64) -> bool {
        let diffs: Vec<_> = self.plausible.nominal.iter().filter_map(Run::headline_diff).collect();
        verdicts(&diffs, matters).contains(&Verdict::NeedsMoreGames)
    }
}

/// Moves each value alone, in an experiment that has only its baseline so far. The widest swing comes first.
fn one_at_a_time(
    runner: &Runner,
    uncertain: Vec<UncertainValue>,
    mut experiment: Experiment,
    taken: &[Variant],
) -> Result<Vec<Swing>> {
    let mut all = taken.to_vec();
    for UncertainValue { key, alternatives, .. } in &uncertain {
        for value in alternatives {
            all.push(experiment.baseline.changed_and_renamed(&[Change::new(key, value.clone())])?);
        }
    }
    name_apart(&mut all);
    experiment.variants = all.split_off(taken.len());
    let (mut runs, mut swings) = (runner.play(experiment)?.into_iter().skip(1), Vec::new());
    for value in uncertain {
        let own = runs.by_ref().take(value.alternatives.len()).collect();
        swings.push(Swing::new(value, own));
    }
    swings.sort_by(|a, b| b.width().total_cmp(&a.width()));
    Ok(swings)
}

/// `variants` holds the baseline, then any house rules.
pub(crate) fn sensitivity(
    runner: &Runner,
    variants: &[Variant],
    length: Length,
    matters: f64,
) -> Result<Sensitivity> {
    let (baseline, in_versions) = (&variants[0], VERSIONS * variants.len());
    check_variants((baseline.settings.assumed().len() + in_versions) as u128)?;
    let own = uncertain_values(&variants[..1]);
    let alone: usize = own.iter().map(|it| it.alternatives.len()).sum();
    check_variants((alone + in_versions) as u128)?;
    let nominal = Experiment::comparing(variants, length).brief();
    let moved = Experiment::new(baseline, vec![baseline.clone(); alone], length)
        .only_rows(vec![baseline.info().headline()]);
    check_limits(&[vec![moved.clone()], vec![nominal.clone(); VERSIONS + 1]].concat())?;

    runner.job.stage("As the rules stand", 0.1);
    let runs = runner.play(nominal.clone())?;
    runner.job.stage("One value at a time", 0.5);
    let mut swings = one_at_a_time(&runner.screening(variants), own, moved, variants)?;
    runner.job.stage("All together", 1.0);
    let plausible = PlausibleRuns::play(runner, &nominal, runs, VERSIONS)?;

    let mut runs = plausible.nominal.clone();
    for (place, run) in runs.iter_mut().enumerate() {
        run.rows.extend(summary_rows(&plausible, place, matters));
    }
    runs.extend(swings.iter().flat_map(|swing| swing.runs.iter().cloned()));
    swings.retain(|swing| swing.uncertain.reading.is_none());
    Ok(Sensitivity { plausible, swings, runs })
}

/// The share of plausible versions in which a claim holds.
pub(super) fn support_row(plausible: &PlausibleRuns, key: RowKey, holds: Support) -> Row {
    let games = plausible.versions.iter().map(|runs| runs[0].games()).sum();
    Row::new(key, wilson(holds.share(), holds.of.max(1) as f64), Some(games))
}

/// What all the versions say of the run at this place.
fn summary_rows(plausible: &PlausibleRuns, place: usize, matters: f64) -> Vec<Row> {
    let games = Some(plausible.versions.iter().map(|runs| runs[place].games()).sum());
    let mut rows = Vec::new();
    if plausible.versions.is_empty() {
        return rows;
    }
    for Row { key, .. } in &plausible.nominal[place].rows {
        let Some(spread) = plausible.spread(place, key) else { continue };
        for Quantile { metric, share } in &QUANTILES {
            let key = metric.of(&key.subject).detail(key.metric.name);
            rows.push(Row::new(key, spread.quantile_estimate(*share), games));
        }
    }

    let mut claim = |key, holds| rows.push(support_row(plausible, key, holds));
    let comparison = judge(&[&plausible.nominal], matters).into_iter().find(|it| it.place == place);
    if let Some(VerdictSupport { verdict, soundness }) =
        comparison.and_then(|it| plausible.verdict(&it, matters))
    {
        let subject = plausible.nominal[0].game.headline.subject;
        claim(VERDICT_HOLDS.of(subject).detail(verdict.label()), soundness.holds);
        claim(RANKING_HOLDS.of(subject).detail("hardest"), plausible.hardest(place));
    }
    for group in Group::ALL.into_iter().filter(|_| place == 0) {
        if let Some(Ends { best, worst }) = plausible.ends_hold(group) {
            claim(RANKING_HOLDS.of(best.id).detail("best"), best.holds);
            claim(RANKING_HOLDS.of(worst.id).detail("worst"), worst.holds);
        }
        for OrderSupport { ahead, behind, holds } in plausible.order_holds(group) {
            claim(RANKING_HOLDS.of(ahead).detail(&format!("ahead of {behind}")), holds);
        }
    }
    rows
}
