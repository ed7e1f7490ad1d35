//! How much skill matters: each shipped strategy, and each option changed alone.

use super::stages::{Stages, effort};
use crate::analysis::experiment::Experiment;
use crate::analysis::results::{Ends, Run};
use crate::config::variant::Variant;
use crate::engine::game::{Group, Subject};
use crate::engine::info::GameInfo;
use crate::engine::metric::{RowKey, WIN_RATE};
use crate::engine::settings::{EXPERT, PRACTICE, STRATEGY};
use crate::error::Result;
use crate::schema::change::Change;
use crate::schema::value::Value;
use crate::schema::value_type::ValueType;
use crate::schema::values::Setting;
use crate::stats::estimate::Estimate;
use crate::stats::verdict::{Verdict, verdicts};

/// The most values that are tried for an option that is a whole number.
const MAX_NUMBERS_TRIED: usize = 6;
/// Where in its range an option that is a fraction is tried.
const SHARES_TRIED: [f64; 4] = [0.0, 0.1, 0.5, 1.0];

pub(crate) struct Skill {
    /// The rules' own strategy, then each other shipped one, for every player.
    pub(crate) everyone: Vec<Run>,
    /// The row that tells how one player does.
    pub(crate) own_row: RowKey,
    /// The rules that that player's changes are set against.
    pub(crate) baseline: Run,
    /// That player under each shipped strategy.
    pub(crate) strategies: Vec<Attempt>,
    /// That player with one option changed, labelled `key=value`; the best first.
    pub(crate) tactics: Vec<Attempt>,
    /// The rules of that baseline.
    pub(super) table: Variant,
}

/// One way for the one player to play.
pub(crate) struct Attempt {
    pub(crate) label: String,
    /// For a tactic: the option, and the value that it is given.
    pub(crate) option: Option<Setting>,
    pub(crate) run: Run,
    pub(super) variant: Variant,
}

#[derive(Clone, Copy)]
pub(crate) struct StrategyRate<'a> {
    pub(crate) name: &'a str,
    pub(crate) rate: Estimate,
}

pub(crate) struct TacticVerdict<'a> {
    pub(crate) tactic: &'a Attempt,
    pub(crate) diff: Estimate,
    pub(crate) verdict: Verdict,
}

/// The characters who take over an end of the ranking under another strategy.
pub(crate) struct Reordering<'a> {
    pub(crate) strategy: &'a str,
    pub(crate) best: Option<&'a Subject>,
    pub(crate) worst: Option<&'a Subject>,
}

/// The key of the strategy of the one player whose skill is measured.
pub(crate) fn own_strategy_key(info: &GameInfo) -> String {
    info.multiplayer.as_ref().map_or(STRATEGY.to_owned(), |it| format!("{STRATEGY}.{}", it.id(1)))
}

/// A few values to try for an option.
fn values_to_try(value_type: &ValueType) -> Vec<Value> {
    match *value_type {
        ValueType::Int(least, most) => (least..=most).take(MAX_NUMBERS_TRIED).map(Value::Int).collect(),
        ValueType::Float(least, most) => {
            SHARES_TRIED.map(|share| Value::Float(least + share * (most - least))).into()
        }
        ValueType::List { of, .. } => of.choices().into_iter().map(|one| Value::List(vec![one])).collect(),
        ValueType::OneOr(one, list) => [values_to_try(one), values_to_try(list)].concat(),
        _ => value_type.choices(),
    }
}

impl Attempt {
    /// It has no rows until it is played.
    fn new(label: String, table: &Variant, change: Change) -> Result<Self> {
        let variant = table.changed_and_suffixed(&[change])?;
        Ok(Self { label, option: None, run: Run::new(&variant), variant })
    }
}

/// Each change to one option.
fn tactics(table: &Variant) -> Result<Vec<Attempt>> {
    let (strategy, key, mut tactics) = (&table.settings.strategy, own_strategy_key(table.info()), Vec::new());
    for option in strategy.options.0.iter().filter(|it| ![EXPERT, PRACTICE].contains(&it.key.name)) {
        for value in values_to_try(&option.key.value_type).into_iter().filter(|it| *it != option.value) {
            let label = format!("{}={value}", option.key.name);
            let change = Change::new(format!("{key}.{}", option.key.name), value.clone());
            tactics.push(Attempt {
                option: Some(Setting { value, ..option.clone() }),
                ..Attempt::new(label, table, change)?
            });
        }
    }
    Ok(tactics)
}

impl Skill {
    /// `everyone` holds the runs of `variant`, and of each other shipped strategy that is to be tried.
    pub(super) fn play(variant: &Variant, everyone: Vec<Run>, stages: &mut Stages) -> Result<Self> {
        let (info, runner, depth) = (variant.info(), stages.runner, stages.depth);
        let (table, own_row) = match &info.multiplayer {
            Some(it) => {
                let level = Change::new(it.levelling_key, it.levelling_value.into());
                (variant.changed_and_suffixed(&[level])?, WIN_RATE.of(&it.id(1)))
            }
            None => (variant.clone(), info.headline()),
        };
        let (mut tactics, mut strategies) = (tactics(&table)?, Vec::new());
        for name in info.strategy_names().into_iter().filter(|&name| !(depth.quick && name == EXPERT)) {
            strategies.push(Attempt::new(
                name.to_owned(),
                &table,
                Change::new(own_strategy_key(info), name.into()),
            )?);
        }

        stages.next("simple tactics", effort::TACTICS);
        let experiment = |attempts: &[&Attempt]| {
            let variants = attempts.iter().map(|it| it.variant.clone()).collect();
            Experiment::new(&table, variants, depth.or(effort::TACTICS)).only_rows(vec![own_row.clone()])
        };
        let mut unplayed: Vec<&mut Attempt> = tactics.iter_mut().collect();
        for attempt in &mut strategies {
            // In a solo game, everyone is the one player.
            match everyone.iter().find(|run| info.multiplayer.is_none() && run.strategy == attempt.label) {
                Some(run) => attempt.run = run.clone(),
                None => unplayed.push(attempt),
            }
        }
        let mut runs = runner.play(experiment(&unplayed.iter().map(|it| &**it).collect::<Vec<_>>()))?;
        for (attempt, run) in unplayed.into_iter().zip(runs.drain(1..)) {
            attempt.run = run;
        }
        tactics.sort_by(|a, b| b.run.value_or_zero(&own_row).total_cmp(&a.run.value_or_zero(&own_row)));
        Ok(Self { everyone, own_row, baseline: runs.swap_remove(0), strategies, tactics, table })
    }

    /// The one player's chance under each shipped strategy, the best first.
    pub(crate) fn standings(&self) -> Vec<StrategyRate<'_>> {
        let mut all = Vec::new();
        for Attempt { label, run, .. } in &self.strategies {
            all.extend(run.estimate(&self.own_row).map(|rate| StrategyRate { name: label, rate }));
        }
        all.sort_by(|a, b| b.rate.value.total_cmp(&a.rate.value));
        all
    }

    /// The best first. Each verdict allows for the others.
    pub(crate) fn tactic_verdicts(&self, matters: f64) -> Vec<TacticVerdict<'_>> {
        let diffs: Vec<Estimate> = self.tactics.iter().filter_map(|it| it.run.diff(&self.own_row)).collect();
        let mut all = Vec::new();
        for ((tactic, &diff), verdict) in self.tactics.iter().zip(&diffs).zip(verdicts(&diffs, matters)) {
            all.push(TacticVerdict { tactic, diff, verdict });
        }
        all
    }

    /// The strategies under which the best or the worst off is clearly displaced. `None` if there are not
    /// two characters.
    pub(crate) fn reorderings(&self, matters: f64) -> Option<Vec<Reordering<'_>>> {
        let before = self.everyone[0].ends(Group::Characters)?;
        let mut all = Vec::new();
        for run in &self.everyone[1..] {
            let Some(Ends { best, worst }) = Ends::of(&run.standings(Group::Characters)) else { continue };
            let Some(old_best) = run.estimate(&WIN_RATE.of(before.best)) else { continue };
            let Some(old_worst) = run.estimate(&WIN_RATE.of(before.worst)) else { continue };
            let best = best.rate.is_clearly_above(old_best, matters / 2.0).then_some(best.subject);
            let worst = old_worst.is_clearly_above(worst.rate, matters / 2.0).then_some(worst.subject);
            if best.or(worst).is_some() {
                all.push(Reordering { strategy: &run.strategy, best, worst });
            }
        }
        Some(all)
    }

    pub(super) fn into_runs(self) -> impl Iterator<Item = Run> {
        let attempts = self.strategies.into_iter().chain(self.tactics).map(|it| it.run);
        self.everyone.into_iter().chain([self.baseline]).chain(attempts)
    }
}
