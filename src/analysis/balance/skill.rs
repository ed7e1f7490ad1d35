//! How much skill matters: each shipped strategy, and each option changed alone.

use super::{Lengths, Stages, child};
use crate::analysis::plausible::{self, Version};
use crate::analysis::results::{Estimate, Run};
use crate::analysis::runner::{Experiment, Runner};
use crate::config::variant_config::{STRATEGY, VariantConfig};
use crate::engine::metric::{RowKey, WIN_RATE};
use crate::error::Result;
use crate::schema::keys::ValueType;
use crate::schema::value::Value;

pub(crate) struct Skill {
    /// The rules' own strategy, then each other shipped one, in every seat.
    pub(crate) ladder: Vec<Run>,
    /// What one player gains: the row to read, and the table that they sit at.
    pub(crate) own: RowKey,
    pub(crate) table: Run,
    /// That player under each shipped strategy.
    pub(crate) rungs: Vec<(&'static str, Run)>,
    /// That player with one option changed, as `key=value`; the best first.
    pub(crate) tactics: Vec<(String, Run)>,
    /// In plausible versions: the table, the best tactic, then the best and the worst of `rungs` but the expert.
    pub(crate) versions: Vec<Vec<Run>>,
}

/// A few values to try for an option.
fn tries(value_type: &ValueType) -> Vec<Value> {
    match *value_type {
        ValueType::Int(least, most) => (least..=most.min(least + 5)).map(Value::Int).collect(),
        ValueType::Float(least, most) => {
            [0.0, 0.1, 0.5, 1.0].map(|share| Value::Float(least + share * (most - least))).into()
        }
        ValueType::List { of, .. } => of.choices().into_iter().map(|one| Value::List(vec![one])).collect(),
        ValueType::OneOr(one, list) => [tries(one), tries(list)].concat(),
        _ => value_type.choices(),
    }
}

impl Skill {
    pub(super) fn play(
        runner: &Runner,
        draft: &VariantConfig,
        versions: &[Version],
        lengths: Lengths,
        stages: &mut Stages,
    ) -> Result<Self> {
        let info = draft.info();
        let names = || info.strategies.iter().map(|&(name, _)| name);
        let given =
            |parent: &VariantConfig, key: &str, value: Value| child(parent, &vec![(key.to_owned(), value)]);
        let others =
            names().filter(|&name| name != draft.strategy()).map(|name| given(draft, STRATEGY, name.into()));
        stages.next("each strategy", 12.0);
        let ladder =
            runner.play(Experiment::new(draft, others.collect::<Result<_>>()?, lengths.or(10.0)).brief())?;

        let (table, seat, own) = match info.outline.level_seats {
            Some((key, value)) => {
                (given(draft, key, value.into())?, "strategy.seat-1", WIN_RATE.of("seat-1"))
            }
            None => (draft.clone(), STRATEGY, info.headline()),
        };
        let rungs: Vec<VariantConfig> =
            names().map(|name| given(&table, seat, name.into())).collect::<Result<_>>()?;
        let (mut labels, mut tactics) = (Vec::new(), Vec::new());
        let options = table.check()?.settings.tactics.options;
        for option in
            options.0.iter().filter(|_| !options.get("expert").is_true()).filter(|it| it.key.name != "expert")
        {
            for value in tries(&option.key.value_type).into_iter().filter(|value| *value != option.value) {
                labels.push(format!("{}={value}", option.key.name));
                tactics.push(given(&table, &format!("{seat}.{}", option.key.name), value)?);
            }
        }
        stages.next("simple tactics", 8.0);
        let experiment =
            |variants| Experiment::new(&table, variants, lengths.or(12.0)).reading(vec![own.clone()]);
        // A solo game's ladder has measured the rungs already.
        let mut runs =
            runner.play(experiment([&tactics[..], if info.seats > 0 { &rungs } else { &[] }].concat()))?;
        let on_ladder = |name| ladder.iter().find(|run| run.strategy == name).cloned();
        let measured = [runs.split_off(1 + tactics.len()), names().filter_map(on_ladder).collect()].concat();
        let figure = |run: &Run| run.estimate(&own).map_or(0.0, |it| it.value);
        let mut tactics: Vec<(String, Run, VariantConfig)> = labels
            .into_iter()
            .zip(runs.split_off(1))
            .zip(tactics)
            .map(|((label, run), draft)| (label, run, draft))
            .collect();
        tactics.sort_by(|a, b| figure(&b.1).total_cmp(&figure(&a.1)));

        let mut plain: Vec<(&Run, VariantConfig)> = names()
            .zip(&measured)
            .zip(rungs)
            .filter(|((name, _), _)| *name != "expert")
            .map(|((_, run), draft)| (run, draft))
            .collect();
        plain.sort_by(|a, b| figure(b.0).total_cmp(&figure(a.0)));
        stages.next("other plausible values", 4.0);
        let versions = match (tactics.first(), &plain[..]) {
            (Some((.., tactic)), [(_, best), .., (_, worst)]) => plausible::play(
                runner,
                versions,
                &experiment(vec![tactic.clone(), best.clone(), worst.clone()]),
                lengths.quick(4.0),
            )?,
            _ => Vec::new(),
        };
        let tactics = tactics.into_iter().map(|(label, run, _)| (label, run)).collect();
        Ok(Self {
            rungs: names().zip(measured).collect(),
            table: runs.swap_remove(0),
            ladder,
            own,
            tactics,
            versions,
        })
    }

    /// The one player's chance under each shipped strategy, the best first.
    pub(crate) fn standings(&self) -> Vec<(&'static str, Estimate)> {
        let mut all: Vec<_> =
            self.rungs.iter().filter_map(|(name, run)| Some((*name, run.estimate(&self.own)?))).collect();
        all.sort_by(|a, b| b.1.value.total_cmp(&a.1.value));
        all
    }

    pub(super) fn into_runs(self) -> impl Iterator<Item = Run> {
        let rest =
            self.rungs.into_iter().map(|(_, run)| run).chain(self.tactics.into_iter().map(|(_, run)| run));
        self.ladder.into_iter().chain([self.table]).chain(rest)
    }
}
