//! One game at one number of players, measured in full.

use super::{Lengths, QUICK_VERSIONS, Skill, Stages, child};
use crate::analysis::lab::{Job, Lab};
use crate::analysis::plausible::{self, Version};
use crate::analysis::results::Run;
use crate::analysis::sensitivity::Trial;
use crate::analysis::sweep::sweep;
use crate::analysis::value::{self, Valuation};
use crate::config::draft::{Draft, STRATEGY};
use crate::config::vary::{self, Axis};
use crate::engine::game::Study;
use crate::engine::settings::Settings;
use crate::error::Result;

/// Past this many sets, their combinations are too many for a report.
const MOST_SETS_IN_A_GRID: usize = 4;

pub(crate) struct Edition {
    pub(crate) draft: Draft,
    pub(crate) settings: Settings,
    pub(crate) title: String,
    /// The main run, and the same in plausible versions.
    pub(crate) trial: Trial,
    /// The key that lists sets, and a sweep of it.
    pub(crate) grid: Option<(Axis, Vec<Run>)>,
    pub(crate) studies: Vec<Study>,
    /// What each part is worth; where there are seats, to an expert as well.
    pub(crate) values: Vec<Run>,
    /// In plausible versions: the values of the parts that came first and last, or of all if they are few.
    pub(crate) value_versions: Vec<Run>,
    pub(crate) skill: Skill,
}

impl Edition {
    pub(super) fn play(lab: &Lab, draft: Draft, title: String, lengths: Lengths, share: f64) -> Result<Self> {
        let about = draft.about();
        let mut stages = Stages::new(lab, &title, share, if about.seats > 0 { 105.0 } else { 73.0 });
        stages.next("who wins", 8.0);
        let job = Job::new(&draft, Vec::new(), lengths.or(8.0));
        let nominal = lab.play(job.clone())?;

        let grid = sets(&draft)?;
        let grid = grid.map(|axis| -> Result<_> {
            stages.next("sets", 13.0);
            let runs = sweep(lab, &draft, std::slice::from_ref(&axis), lengths.or(13.0))?;
            Ok((axis, runs))
        });
        let grid = grid.transpose()?;

        let mut studies = value::studies(&draft)?;
        studies
            .retain(|study| study.readings.iter().all(|(_, fed)| about.outline.values.contains(&fed.metric)));
        let mut valued = vec![(draft.clone(), 14.0)];
        if about.seats > 0 && draft.strategy() != "expert" {
            valued.push((child(&draft, &vec![(STRATEGY.to_owned(), "expert".into())])?, 45.0));
        }
        let mut values = Vec::new();
        for (draft, effort) in valued {
            stages.next(&format!("{} value", about.words.part), effort);
            let rows = value::value(lab, &draft, &studies, lengths.or(effort))?;
            values.push(value::run_of(lab, &draft, &studies, rows)?);
        }

        // An expert would have to prepare afresh for each version, so the default strategy stands in.
        let has_expert = draft.check()?.rules.has_expert();
        let plain = if has_expert {
            draft.also(&[(STRATEGY.to_owned(), about.strategies[0].0.into())])?
        } else {
            draft.clone()
        };
        let mut widest = vec![plain.clone()];
        widest.extend(
            studies.iter().filter_map(|study| plain.also(&study.with).ok()).filter(|it| it.check().is_ok()),
        );
        let versions =
            plausible::versions(&widest[..1], &plausible::doubts(&widest)?, QUICK_VERSIONS, lab.seed);
        stages.next("other plausible values", 8.0);
        let played =
            plausible::play(lab, &versions, &Job { baseline: plain.clone(), ..job }, lengths.quick(8.0))?;
        stages.next("other plausible values", 6.0);
        let value_versions = value_versions(lab, &plain, &versions, &studies, &values[0], lengths)?;
        let skill = Skill::play(lab, &draft, &versions, lengths, &mut stages)?;
        Ok(Self {
            settings: draft.check()?.settings,
            draft,
            title,
            trial: Trial { nominal, versions: played },
            grid,
            studies,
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
fn sets(draft: &Draft) -> Result<Option<Axis>> {
    let settings = draft.check()?.settings;
    let few =
        settings.tables.iter().filter(|table| (1..=MOST_SETS_IN_A_GRID).contains(&table.expansions().len()));
    let keys: Vec<String> = few.filter_map(|table| table.keys.sets_key).map(str::to_owned).collect();
    let mut axis = vary::read_all(draft, &keys)?.pop();
    if let Some(Axis { key, values, .. }) = &mut axis {
        values.retain(|sets| draft.with(&[(key.clone(), sets.clone())]).is_ok_and(|it| it.check().is_ok()));
    }
    Ok(axis)
}

fn value_versions(
    lab: &Lab,
    draft: &Draft,
    versions: &[Version],
    studies: &[Study],
    nominal: &Run,
    lengths: Lengths,
) -> Result<Vec<Run>> {
    let ranked = value::ranking(nominal, draft.about().outline.values[0]);
    let contenders: Vec<&str> = match &ranked[..] {
        [best, _, _, .., worst] => vec![best.0, worst.0],
        few => few.iter().map(|it| it.0).collect(),
    };
    let ranks = |study: &&Study| study.readings[0].1.metric == draft.about().outline.values[0];
    let studies: Vec<Study> =
        studies.iter().filter(ranks).filter(|it| contenders.contains(&it.part.as_str())).cloned().collect();
    let plan = |version: &Version| {
        Ok(Valuation::plan(&version.of(draft)?, &studies, version.seed, lengths.quick(6.0)))
    };
    let plans: Vec<Valuation> = versions.iter().map(plan).collect::<Result<_>>()?;
    let played = lab.play_all(plans.iter().flat_map(|plan| plan.jobs.clone()).collect())?;
    Ok(value::read_all(&plans, &played).into_iter().map(|rows| Run { rows, ..nominal.clone() }).collect())
}
