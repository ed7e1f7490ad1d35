//! One game at one number of players, measured in full.

use super::{Lengths, QUICK_VERSIONS, Skill, Stages, child};
use crate::analysis::plausible::{self, Version};
use crate::analysis::results::Run;
use crate::analysis::runner::{Experiment, Runner};
use crate::analysis::sensitivity::PlausibleRuns;
use crate::analysis::sweep::sweep;
use crate::analysis::value::{self, ValuePlan};
use crate::config::variant_config::{STRATEGY, VariantConfig};
use crate::config::vary::{self, Axis};
use crate::engine::game::Ablation;
use crate::engine::settings::Settings;
use crate::error::Result;

/// Past this many sets, their combinations are too many for a report.
const MAX_SETS_IN_A_GRID: usize = 4;

pub(crate) struct Edition {
    pub(crate) draft: VariantConfig,
    pub(crate) settings: Settings,
    pub(crate) title: String,
    /// The main run, and the same in plausible versions.
    pub(crate) trial: PlausibleRuns,
    /// The key that lists sets, and a sweep of it.
    pub(crate) grid: Option<(Axis, Vec<Run>)>,
    pub(crate) ablations: Vec<Ablation>,
    /// What each part is worth; where there are seats, to an expert as well.
    pub(crate) values: Vec<Run>,
    /// In plausible versions: the values of the parts that came first and last, or of all if they are few.
    pub(crate) value_versions: Vec<Run>,
    pub(crate) skill: Skill,
}

impl Edition {
    pub(super) fn play(
        runner: &Runner,
        draft: VariantConfig,
        title: String,
        lengths: Lengths,
        share: f64,
    ) -> Result<Self> {
        let info = draft.info();
        let mut stages = Stages::new(runner, &title, share, if info.seats > 0 { 105.0 } else { 73.0 });
        stages.next("who wins", 8.0);
        let experiment = Experiment::new(&draft, Vec::new(), lengths.or(8.0));
        let nominal = runner.play(experiment.clone())?;

        let grid = sets(&draft)?;
        let grid = grid.map(|axis| -> Result<_> {
            stages.next("sets", 13.0);
            let runs = sweep(runner, &draft, std::slice::from_ref(&axis), lengths.or(13.0))?;
            Ok((axis, runs))
        });
        let grid = grid.transpose()?;

        let mut ablations = value::ablations(&draft)?;
        ablations.retain(|ablation| {
            ablation.readings.iter().all(|(_, fed)| info.outline.values.contains(&fed.metric))
        });
        let mut valued = vec![(draft.clone(), 14.0)];
        if info.seats > 0 && draft.strategy() != "expert" {
            valued.push((child(&draft, &vec![(STRATEGY.to_owned(), "expert".into())])?, 45.0));
        }
        let mut values = Vec::new();
        for (draft, effort) in valued {
            stages.next(&format!("{} value", info.words.part), effort);
            let rows = value::value(runner, &draft, &ablations, lengths.or(effort))?;
            values.push(value::run_of(runner, &draft, &ablations, rows)?);
        }

        // An expert would have to prepare afresh for each version, so the default strategy stands in.
        let has_expert = draft.check()?.rules.has_expert();
        let plain = if has_expert {
            draft.also(&[(STRATEGY.to_owned(), info.strategies[0].0.into())])?
        } else {
            draft.clone()
        };
        let mut widest = vec![plain.clone()];
        widest.extend(
            ablations
                .iter()
                .filter_map(|ablation| plain.also(&ablation.with).ok())
                .filter(|it| it.check().is_ok()),
        );
        let versions = plausible::versions(
            &widest[..1],
            &plausible::uncertain_values(&widest)?,
            QUICK_VERSIONS,
            runner.seed,
        );
        stages.next("other plausible values", 8.0);
        let played = plausible::play(
            runner,
            &versions,
            &Experiment { baseline: plain.clone(), ..experiment },
            lengths.quick(8.0),
        )?;
        stages.next("other plausible values", 6.0);
        let value_versions = value_versions(runner, &plain, &versions, &ablations, &values[0], lengths)?;
        let skill = Skill::play(runner, &draft, &versions, lengths, &mut stages)?;
        Ok(Self {
            settings: draft.check()?.settings,
            draft,
            title,
            trial: PlausibleRuns { nominal, versions: played },
            grid,
            ablations,
            values,
            value_versions,
            skill,
        })
    }

    pub(crate) fn run(&self) -> &Run {
        &self.trial.nominal[0]
    }

    pub(super) fn into_runs(self) -> impl Iterator<Item = Run> {
        let grid =
            self.grid.into_iter().flat_map(|(_, runs)| runs).map(|run| Run { varied: Vec::new(), ..run });
        self.trial.nominal.into_iter().chain(grid).chain(self.skill.into_runs()).chain(self.values)
    }
}

/// Every combination of a game's sets, if it has a few.
fn sets(draft: &VariantConfig) -> Result<Option<Axis>> {
    let settings = draft.check()?.settings;
    let few =
        settings.tables.iter().filter(|table| (1..=MAX_SETS_IN_A_GRID).contains(&table.expansions().len()));
    let keys: Vec<String> = few.filter_map(|table| table.keys.sets_key).map(str::to_owned).collect();
    let mut axis = vary::read_all(draft, &keys)?.pop();
    if let Some(Axis { key, values, .. }) = &mut axis {
        values.retain(|sets| draft.with(&[(key.clone(), sets.clone())]).is_ok_and(|it| it.check().is_ok()));
    }
    Ok(axis)
}

fn value_versions(
    runner: &Runner,
    draft: &VariantConfig,
    versions: &[Version],
    ablations: &[Ablation],
    nominal: &Run,
    lengths: Lengths,
) -> Result<Vec<Run>> {
    let ranked = value::ranking(nominal, draft.info().outline.values[0]);
    let contenders: Vec<&str> = match &ranked[..] {
        [best, _, _, .., worst] => vec![best.0, worst.0],
        few => few.iter().map(|it| it.0).collect(),
    };
    let ranks = |ablation: &&Ablation| ablation.readings[0].1.metric == draft.info().outline.values[0];
    let ablations: Vec<Ablation> =
        ablations.iter().filter(ranks).filter(|it| contenders.contains(&it.part.as_str())).cloned().collect();
    let plan = |version: &Version| {
        Ok(ValuePlan::plan(&version.of(draft)?, &ablations, version.seed, lengths.quick(6.0)))
    };
    let plans: Vec<ValuePlan> = versions.iter().map(plan).collect::<Result<_>>()?;
    let played = runner.play_all(plans.iter().flat_map(|plan| plan.experiments.clone()).collect())?;
    Ok(value::read_all(&plans, &played).into_iter().map(|rows| Run { rows, ..nominal.clone() }).collect())
}
