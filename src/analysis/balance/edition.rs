//! One game at one number of players, measured in full.

use super::skill::Skill;
use super::stages::{Lengths, Stages, VERSIONS, effort};
use crate::analysis::compare::group_gap;
use crate::analysis::experiment::Experiment;
use crate::analysis::plausible::{PlausibleRuns, play_versions, uncertain_values, versions};
use crate::analysis::results::Run;
use crate::analysis::runner::Runner;
use crate::analysis::sweep::sweep;
use crate::analysis::value::ValuePlan;
use crate::config::variant::Variant;
use crate::config::vary::{self, Axis};
use crate::engine::ablation::Ablation;
use crate::engine::game::Group;
use crate::engine::info::{Editions, ValuesInfo};
use crate::engine::metric::Metric;
use crate::engine::settings::{EXPERT, STRATEGY};
use crate::error::Result;
use crate::schema::change::Change;
use crate::stats::estimate::Estimate;
use crate::stats::spread::Support;

/// Past this many sets, their combinations are too many for a report.
const MAX_SETS_IN_A_GRID: usize = 4;
/// Up to this many parts, all are valued in plausible versions. Of more, only the first and the last are.
const FEW_PARTS: usize = 3;
/// A headline is robust if plausible versions keep it within this.
const HEADLINE_TOLERANCE: f64 = 0.05;

pub(crate) struct Edition {
    pub(crate) variant: Variant,
    pub(crate) title: String,
    /// The main run, and the same in plausible versions.
    pub(crate) plausible: PlausibleRuns,
    pub(crate) grid: Option<SetGrid>,
    pub(crate) ablations: Vec<Ablation>,
    /// Whether those are all that `value` would measure.
    pub(crate) has_every_ablation: bool,
    /// What each part is worth: under the variant's strategy, and perhaps to an expert as well.
    pub(crate) values: Vec<Run>,
    /// The first of those, in plausible versions.
    value_versions: Vec<Run>,
    pub(crate) skill: Skill,
}

/// Every combination of a game's sets.
pub(crate) struct SetGrid {
    pub(crate) axis: Axis,
    /// The baseline's, then one for each of the axis's values.
    pub(crate) runs: Vec<Run>,
}

impl Edition {
    /// `share` is its part of what is left of the progress bar.
    pub(super) fn play(runner: &Runner, variant: Variant, lengths: Lengths, share: f64) -> Result<Self> {
        let info = variant.info();
        let title = match &info.outline.editions {
            Some(Editions { key, .. }) => {
                format!("{}, {} {key}", info.title, variant.settings.values.get(key))
            }
            None => info.title.to_owned(),
        };
        let (axis, expert) = (sets(&variant)?, under_expert(&variant)?);
        let whole = effort::OF_ANY_EDITION
            + axis.as_ref().map_or(0.0, |_| effort::SETS)
            + expert.as_ref().map_or(0.0, |_| effort::EXPERT_VALUES);
        let mut stages = Stages::new(runner.progress, &title, share, whole);

        stages.next("who wins", effort::WHO_WINS);
        let experiment = Experiment::new(&variant, Vec::new(), lengths.or(effort::WHO_WINS));
        let nominal = runner.play(experiment.clone())?;

        let mut grid = None;
        if let Some(axis) = axis {
            stages.next("sets", effort::SETS);
            let runs = sweep(runner, &variant, std::slice::from_ref(&axis), lengths.or(effort::SETS))?;
            grid = Some(SetGrid { axis, runs });
        }

        let mut ablations = variant.game.ablations(&variant.settings);
        let count = ablations.len();
        ablations.retain(|it| info.outline.values.as_ref().is_some_and(|values| values.kind == it.kind));
        let mut values = Vec::new();
        if let Some(ValuesInfo { kind, .. }) = &info.outline.values {
            for (variant, effort) in
                [(Some(&variant), effort::VALUES), (expert.as_ref(), effort::EXPERT_VALUES)]
            {
                let Some(variant) = variant else { continue };
                stages.next(&format!("{} value", kind.singular), effort);
                values
                    .push(ValuePlan::new(variant, &ablations, runner.seed, lengths.or(effort)).play(runner)?);
            }
        }

        // An expert would have to prepare afresh for each version, so the default strategy stands in.
        let plain = match variant.workload.has_expert {
            true => variant.changed(&[Change::new(STRATEGY, info.strategies[0].name.into())])?,
            false => variant.clone(),
        };
        let mut arms = vec![plain.clone()];
        arms.extend(ablations.iter().filter_map(|ablation| plain.changed(&ablation.with).ok()));
        let versions = versions(&arms[..1], &uncertain_values(&arms), VERSIONS, runner.seed);

        stages.next("other plausible values", effort::WHO_WINS_IN_VERSIONS);
        let length = lengths.in_versions(effort::WHO_WINS_IN_VERSIONS);
        let played =
            play_versions(runner, &versions, &Experiment { baseline: plain.clone(), ..experiment }, length)?;

        stages.next("other plausible values", effort::VALUES_IN_VERSIONS);
        let contenders = values.first().map_or(Vec::new(), |run| contenders(run, &ablations));
        let (length, mut plans) = (lengths.in_versions(effort::VALUES_IN_VERSIONS), Vec::new());
        for version in &versions {
            plans.push(ValuePlan::new(&version.of(&plain)?, &contenders, version.seed, length));
        }
        let value_versions = ValuePlan::play_all(runner, &plans)?;

        Ok(Self {
            skill: Skill::play(runner, &variant, &versions, lengths, &mut stages)?,
            variant,
            title,
            plausible: PlausibleRuns { nominal, versions: played },
            grid,
            has_every_ablation: ablations.len() == count,
            ablations,
            values,
            value_versions,
        })
    }

    pub(crate) fn run(&self) -> &Run {
        &self.plausible.nominal[0]
    }

    pub(super) fn into_runs(self) -> impl Iterator<Item = Run> {
        let grid =
            self.grid.into_iter().flat_map(|grid| grid.runs).map(|run| Run { varied: Vec::new(), ..run });
        self.plausible.nominal.into_iter().chain(grid).chain(self.skill.into_runs()).chain(self.values)
    }

    /// How often the headline stays near its figure.
    pub(crate) fn headline_holds(&self) -> Support {
        let nominal = self.run().headline().map_or(0.0, |it| it.value);
        let is_near = |it: Estimate| (it.value - nominal).abs() <= HEADLINE_TOLERANCE;
        self.plausible.baseline_support(|run| run.headline().is_some_and(is_near))
    }

    /// How often a group's gap is too small to notice.
    pub(crate) fn fairness_holds(&self, group: Group, matters: f64) -> Support {
        self.plausible.baseline_support(|run| group_gap(run, group).is_some_and(|it| it.value < matters))
    }

    /// How often this culprit is the deadliest.
    pub(crate) fn deadliest_holds(&self, part: &str) -> Support {
        self.plausible.baseline_support(|run| run.culprits().first().is_some_and(|it| it.part == part))
    }

    /// How often the most and the least valuable parts stay so or, with one part, its sign stays.
    pub(crate) fn value_order_holds(&self, metric: &Metric) -> Support {
        let nominal = self.values[0].parts_by(metric);
        Support::count(&self.value_versions, |run| match (&nominal[..], &run.parts_by(metric)[..]) {
            ([only], [other]) => {
                only.part == other.part && (only.figure.value > 0.0) == (other.figure.value > 0.0)
            }
            ([best, .., worst], [first, .., last]) => best.part == first.part && worst.part == last.part,
            _ => false,
        })
    }
}

/// The same rules under the expert, if a part's value depends on how well it is used.
fn under_expert(variant: &Variant) -> Result<Option<Variant>> {
    let info = variant.info();
    let depends = info.expert.is_some() && info.outline.values.as_ref().is_some_and(|it| it.depend_on_use);
    if !depends || variant.strategy_name() == EXPERT {
        return Ok(None);
    }
    Ok(Some(variant.changed_and_suffixed(&[Change::new(STRATEGY, EXPERT.into())])?))
}

/// Every legal combination of a game's sets, if it has a few.
fn sets(variant: &Variant) -> Result<Option<Axis>> {
    let few = variant
        .settings
        .tables
        .iter()
        .filter(|table| (1..=MAX_SETS_IN_A_GRID).contains(&table.expansions().len()));
    let keys: Vec<String> = few.filter_map(|table| table.keys.sets_key()).map(str::to_owned).collect();
    let mut axis = vary::read_all(variant, &keys)?.pop();
    if let Some(Axis { key, values, .. }) = &mut axis {
        values.retain(|sets| variant.changed(&[Change::new(key.as_str(), sets.clone())]).is_ok());
    }
    Ok(axis)
}

/// The ablations that rank the parts at the ends of a run's ranking.
fn contenders(run: &Run, ablations: &[Ablation]) -> Vec<Ablation> {
    let Some(metric) = run.game.outline.values.as_ref().map(|values| values.metrics[0]) else {
        return Vec::new();
    };
    let mut parts = run.parts_by(metric);
    if parts.len() > FEW_PARTS {
        parts.drain(1..parts.len() - 1);
    }
    let contends = |it: &&Ablation| it.gives(metric) && parts.iter().any(|ranked| ranked.part == it.part);
    ablations.iter().filter(contends).cloned().collect()
}
