//! What each ability, card, stat point or expansion is worth: a paired difference between two runs.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::results::{Estimate, Row, Run};
use super::runner::{Experiment, Length, Runner};
use crate::config::house_rules::check_variants;
use crate::config::variant_config::VariantConfig;
use crate::engine::game::{Ablation, Changes};
use crate::engine::metric::{ALL, Metric, RowKey};
use crate::engine::streams::fresh_seed;
use crate::error::{Problem, Result};
use crate::stats::interval::average;
use crate::words::{kebab, quoted, suggest};

/// Each draft with the studies that `--only` names: by part, by a card's name, by a set and so its cards, or
/// by kind.
pub(crate) fn select(
    drafts: Vec<VariantConfig>,
    only: &[String],
) -> Result<Vec<(VariantConfig, Vec<Ablation>)>> {
    let named = |ablation: &Ablation, name: &str| {
        [Some(&ablation.part), Some(&ablation.label), ablation.set.as_ref()]
            .into_iter()
            .flatten()
            .any(|it| kebab(it) == kebab(name))
            || (ablation.in_play && kind(ablation) == Some(kebab(name)))
    };
    let mut planned: Vec<_> =
        drafts.into_iter().map(|draft| Ok((ablations(&draft)?, draft))).collect::<Result<_>>()?;
    let all = || planned.iter().flat_map(|(ablations, _)| ablations);
    if let Some(unknown) = only.iter().find(|name| !all().any(|ablation| named(ablation, name))) {
        let mut parts: Vec<String> = all().filter_map(kind).collect();
        parts.extend(all().map(|ablation| ablation.part.clone()));
        let mut seen = HashSet::new();
        parts.retain(|part| seen.insert(part.clone()));
        let cause = format!("there is no class, card, stat or set called {}", quoted(unknown));
        let fix = if unknown.contains(',') {
            "Repeat --only for each name.".to_owned()
        } else {
            suggest(unknown, &parts)
        };
        return Err(Problem::new(cause).at("--only").fix(fix).into());
    }
    let wanted = |ablation: &Ablation| {
        if only.is_empty() { ablation.in_play } else { only.iter().any(|name| named(ablation, name)) }
    };
    planned.iter_mut().for_each(|(ablations, _)| ablations.retain(wanted));
    Ok(planned.into_iter().map(|(ablations, draft)| (draft, ablations)).collect())
}

/// `cards` for a study of `card_value`, where a game has several kinds of part.
fn kind(ablation: &Ablation) -> Option<String> {
    ablation.readings.first()?.1.metric.name.strip_suffix("_value").map(|noun| format!("{noun}s"))
}

/// A run for a draft's values. It also rests on the stand-ins of any set that the studies bring into play.
pub(crate) fn run_of(
    runner: &Runner,
    draft: &VariantConfig,
    ablations: &[Ablation],
    rows: Vec<Row>,
) -> Result<Run> {
    let run = runner.blank_run(draft)?;
    let mut assumed = run.assumed.to_vec();
    let mut known: HashSet<String> = assumed.iter().cloned().collect();
    let mut tried = HashSet::from([format!("{:?}", Changes::new())]);
    for ablation in ablations.iter().filter(|ablation| tried.insert(format!("{:?}", ablation.with))) {
        if let Ok(arm) = draft.also(&ablation.with).and_then(|arm| arm.check()) {
            let keys = arm.settings.assumed().into_iter().map(|(key, ..)| key);
            assumed.extend(keys.filter(|key| known.insert(key.clone())));
        }
    }
    Ok(Run { rows, assumed: assumed.into(), ..run })
}

pub(crate) fn ablations(draft: &VariantConfig) -> Result<Vec<Ablation>> {
    Ok(draft.game.ablations(&draft.check()?.settings))
}

/// A study's two variants; `None` if the rules are illegal in either.
fn arms(draft: &VariantConfig, ablation: &Ablation) -> Option<[VariantConfig; 2]> {
    let arm = |changes| draft.also(changes).ok().filter(|arm| arm.check().is_ok());
    Some([arm(&ablation.with)?, arm(&ablation.without)?])
}

fn experiment(
    ablation: &Ablation,
    seed: u64,
    baseline: &VariantConfig,
    variants: Vec<VariantConfig>,
    length: Length,
) -> Experiment {
    let seed = Some(if ablation.turn == 0 { seed } else { fresh_seed(seed, ablation.turn) });
    Experiment { seed, ..Experiment::new(baseline, variants, length) }
        .reading(ablation.readings.iter().map(|it| it.0.clone()).collect())
}

/// Where a study's difference will be found: a job, a run of it, and whether that is "without less with".
type Berth = (usize, usize, bool);

/// The jobs for one draft's studies. Those that have one side in common share it as their baseline.
pub(crate) struct ValuePlan<'a> {
    ablations: &'a [Ablation],
    berths: Vec<Option<Berth>>,
    pub(crate) experiments: Vec<Experiment>,
}

impl<'a> ValuePlan<'a> {
    pub(crate) fn plan(draft: &VariantConfig, ablations: &'a [Ablation], seed: u64, length: Length) -> Self {
        let (mut experiments, mut shared) = (Vec::<Experiment>::new(), HashMap::new());
        let berth = |ablation: &Ablation| {
            let [with, without] = arms(draft, ablation)?;
            let reversed = ablation.with.is_empty() || ablation.set.is_some();
            let (baseline, variant) = if reversed { (with, without) } else { (without, with) };
            let at = *shared
                .entry(format!("{:?} {:?}", baseline.changes, ablation.turn))
                .or_insert(experiments.len());
            if at == experiments.len() {
                experiments.push(experiment(ablation, seed, &baseline, Vec::new(), length));
            }
            experiments[at].variants.push(variant);
            Some((at, experiments[at].variants.len(), reversed))
        };
        Self { ablations, berths: ablations.iter().map(berth).collect(), experiments }
    }

    /// The rows, from the runs of `experiments`.
    fn read(&self, runs: &[Vec<Run>]) -> Vec<Row> {
        gather(self.ablations, |at, key| {
            let (experiment, run, reversed) = self.berths[at]?;
            let row = runs[experiment][run].row(key)?;
            Some((if reversed { row.diff?.negated() } else { row.diff? }, row.games?))
        })
    }
}

/// Each plan's rows, from the runs of all their jobs in turn.
pub(crate) fn read_all(plans: &[ValuePlan], mut played: &[Vec<Run>]) -> Vec<Vec<Row>> {
    plans
        .iter()
        .map(|plan| plan.read(played.split_off(..plan.experiments.len()).unwrap_or_default()))
        .collect()
}

/// The part that a row of values is about, unless the row is for one character only.
pub(crate) fn part_of(key: &RowKey) -> Option<&str> {
    key.detail.as_deref().map_or(Some(&key.subject), |part| (key.subject == ALL).then_some(part))
}

/// Each part's value by one metric, the highest first.
pub(crate) fn ranking<'a>(run: &'a Run, metric: &Metric) -> Vec<(&'a str, Estimate)> {
    let rows = run.rows.iter().filter(|row| row.key.metric == metric);
    let mut ranking: Vec<_> = rows.filter_map(|row| Some((part_of(&row.key)?, row.estimate?))).collect();
    ranking.sort_by(|a, b| b.1.value.total_cmp(&a.1.value));
    ranking
}

/// One row for each that the studies feed, averaging over turns. `found` gives a study's reading of a row.
fn gather(ablations: &[Ablation], found: impl Fn(usize, &RowKey) -> Option<(Estimate, u64)>) -> Vec<Row> {
    let (mut order, mut turns) = (Vec::new(), HashMap::<&RowKey, Vec<_>>::new());
    for (at, ablation) in ablations.iter().enumerate() {
        for (read, fed) in &ablation.readings {
            order.extend((!turns.contains_key(fed)).then_some(fed));
            turns.entry(fed).or_default().push(found(at, read));
        }
    }
    let row = |key: &RowKey| {
        let found: Option<(Vec<Estimate>, Vec<u64>)> = turns[key].iter().copied().collect();
        let (estimate, games) =
            found.map(|(estimates, games)| (average(&estimates), games.iter().sum())).unzip();
        Row { key: Arc::new(key.clone()), estimate, games, diff: None }
    };
    order.into_iter().map(row).collect()
}

/// The rows of one draft's studies.
pub(crate) fn value(
    runner: &Runner,
    draft: &VariantConfig,
    ablations: &[Ablation],
    length: Length,
) -> Result<Vec<Row>> {
    let plan = ValuePlan::plan(draft, ablations, runner.seed, length);
    check_variants(plan.experiments.iter().map(|experiment| experiment.variants.len() as u128 + 1).sum())?;
    Ok(plan.read(&runner.play_all(plan.experiments.clone())?))
}

/// A run for each draft, where each after the first has its values' differences from the first's.
pub(crate) fn compare_values(
    runner: &Runner,
    drafts: &[(VariantConfig, Vec<Ablation>)],
    length: Option<Length>,
) -> Result<Vec<Run>> {
    check_variants(drafts.iter().map(|(_, ablations)| ablations.len() as u128 + 1).sum())?;
    // Differences of values need all their arms to have played the same games.
    let length = match length {
        None => Length::Budget(if drafts.len() > 1 { 2e8 } else { 1e8 }),
        Some(length) if drafts.len() > 1 => length.fixed(),
        Some(length) => length,
    };
    let plans: Vec<ValuePlan> =
        drafts.iter().map(|(draft, it)| ValuePlan::plan(draft, it, runner.seed, length)).collect();
    let mut experiments: Vec<Experiment> = plans.iter().flat_map(|plan| plan.experiments.clone()).collect();
    let (baseline, known) = &drafts[0];
    // For each variant's study: where the two jobs that set its arms beside the baseline's begin.
    let mut crossings: Vec<Vec<Option<usize>>> = Vec::new();
    for (draft, ablations) in &drafts[1..] {
        let cross = |ablation: &Ablation| {
            let twin = known
                .iter()
                .find(|it| it.readings.last() == ablation.readings.last() && it.turn == ablation.turn)?;
            let (before, after) = (arms(baseline, twin)?, arms(draft, ablation)?);
            experiments.extend(
                before.iter().map(|arm| experiment(ablation, runner.seed, arm, after.to_vec(), length)),
            );
            Some(experiments.len() - 2)
        };
        crossings.push(ablations.iter().map(cross).collect());
    }
    let played = runner.play_all(experiments)?;
    let run = |((draft, ablations), rows): (&(VariantConfig, Vec<Ablation>), _)| {
        run_of(runner, draft, ablations, rows)
    };
    let mut runs: Vec<Run> = drafts.iter().zip(read_all(&plans, &played)).map(run).collect::<Result<_>>()?;
    let first = runs[0].clone();
    for ((run, (_, ablations)), crossings) in runs[1..].iter_mut().zip(&drafts[1..]).zip(crossings) {
        let across = |experiment: usize, arm: usize| {
            gather(ablations, |at, key| Some((played[crossings[at]? + experiment][arm].diff(key)?, 0)))
        };
        let across = [across(0, 1), across(1, 2), across(0, 2), across(1, 1)];
        for (at, row) in run.rows.iter_mut().enumerate() {
            let parts: Option<Vec<Estimate>> = across.iter().map(|rows| rows[at].estimate).collect();
            row.diff =
                (|| Some(difference_of_differences(row.estimate?, first.estimate(&row.key)?, &parts?)))();
        }
        run.baseline = Some(first.variant.clone());
    }
    Ok(runs)
}

/// `(a - b) - (c - d)`, all on the same seeds, given `a - c`, `b - d`, `b - c` and `a - d` as `across`.
///
/// Its variance is `V(a-b) + V(c-d) + V(a-c) + V(b-d) - V(b-c) - V(a-d)`.
fn difference_of_differences(after: Estimate, before: Estimate, across: &[Estimate]) -> Estimate {
    let square = |estimate: Estimate| estimate.margin().powi(2);
    let alike = square(across[0]) + square(across[1]);
    let variance = square(after) + square(before) + alike - square(across[2]) - square(across[3]);
    // It is exactly 0 only if both pairs of arms are the same rules.
    let margin = if alike == 0.0 { 0.0 } else { variance.max(alike / 100.0).sqrt() };
    Estimate::around(after.value - before.value, margin)
}
