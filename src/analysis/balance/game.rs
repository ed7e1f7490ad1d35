//! One game's part of a report.

use super::fixes::{Flaw, Remedy, find_flaws};
use super::{Depth, FIGURE_GAMES, Steps, VALUE_GAMES, VERSIONS};
use crate::analysis::compare::casual_condition;
use crate::analysis::experiment::Experiment;
use crate::analysis::plausible::PlausibleRuns;
use crate::analysis::results::Run;
use crate::analysis::runner::Runner;
use crate::analysis::value::ValuePlan;
use crate::config::across::Condition;
use crate::config::variant::Variant;
use crate::engine::ablation::Ablation;
use crate::engine::info::{Editions, GameInfo};
use crate::error::Result;
use crate::schema::change::Change;
use crate::schema::value::Value;

pub(crate) struct GameBalance {
    /// By the rules' own players, who lead. If they are the experts, casual players follow.
    pub(crate) played: Vec<Played>,
    /// Of the parts that are valued.
    pub(crate) ablations: Vec<Ablation>,
    /// The lead's games at each other number of players.
    pub(crate) editions: Vec<Edition>,
    /// The lead's games under other readings and other numbers.
    pub(crate) plausible: PlausibleRuns,
    /// The worst first.
    pub(crate) flaws: Vec<Flaw>,
}

/// The game as one kind of player plays it.
pub(crate) struct Played {
    pub(crate) variant: Variant,
    pub(crate) run: Run,
    /// What each part is worth. It has no rows if the game values none.
    pub(crate) values: Run,
    /// Where the parts are sets of cards: for each ablation, the game with that set added or taken out.
    pub(crate) sets: Vec<Run>,
}

pub(crate) struct Edition {
    /// Such as `3 players`.
    pub(crate) label: String,
    pub(crate) run: Run,
}

impl GameBalance {
    /// The steps that [`Self::play`] takes.
    pub(super) const STEPS: usize = 4;

    pub(super) fn play(rules: &Variant, depth: Depth, steps: &mut Steps) -> Result<Self> {
        let runner = steps.runner;
        let mut conditions = vec![Condition::default()];
        conditions.extend(casual_condition(rules));
        let variants = conditions.iter().map(|it| it.applied_to(rules)).collect::<Result<Vec<_>, _>>()?;

        steps.next(rules, "who wins");
        let runs = runner.play(Experiment::comparing(&variants, depth.shown(FIGURE_GAMES)))?;
        let editions = play_editions(runner, rules, depth)?;

        steps.next(rules, "what each part is worth");
        let ablations = valued_parts(rules);
        let mut played = Vec::new();
        for (variant, run) in variants.into_iter().zip(runs) {
            played.push(Played::with_parts(runner, variant, run, &ablations, depth)?);
        }

        steps.next(rules, "other readings and numbers");
        let check = Experiment::new(rules, Vec::new(), depth.checked()).brief();
        let plausible = PlausibleRuns::play(runner, &check, vec![played[0].run.clone()], VERSIONS)?;

        steps.next(rules, "looking for fixes");
        let flaws = find_flaws(runner, &played, &conditions, depth)?;
        Ok(Self { played, ablations, editions, plausible, flaws })
    }

    pub(crate) fn lead(&self) -> &Played {
        &self.played[0]
    }

    pub(crate) fn info(&self) -> &'static GameInfo {
        self.lead().run.game
    }

    /// A row for every figure that the report shows.
    pub(super) fn into_runs(mut self) -> Vec<Run> {
        let support = self.support_rows();
        self.played[0].run.rows.extend(support);
        let mut runs = Vec::new();
        for Played { run, values, sets, .. } in self.played {
            runs.extend([run, values].into_iter().chain(sets));
        }
        runs.extend(self.editions.into_iter().map(|it| it.run));
        for reading in self.plausible.readings {
            let name = |run: Run| Run { variant: format!("{}; {}", run.variant, reading.change), ..run };
            runs.extend(reading.runs.into_iter().map(name));
        }
        for flaw in self.flaws {
            if let Remedy::Fix(proposal) | Remedy::Costly(proposal, _) = flaw.remedy {
                runs.extend(proposal.runs.into_iter().map(|run| Run { varied: Vec::new(), ..run }));
            }
        }
        runs.iter_mut().for_each(Run::add_gap_rows);
        runs
    }
}

impl Played {
    fn with_parts(
        runner: &Runner,
        variant: Variant,
        run: Run,
        ablations: &[Ablation],
        depth: Depth,
    ) -> Result<Self> {
        // A value is the mean of its replicates, which share its games.
        let replicates = ablations.iter().map(|it| it.replicate).max().unwrap_or(0).max(1);
        let plan = ValuePlan::new(&variant, ablations, runner.seed, depth.shown(VALUE_GAMES / replicates));
        let values = ValuePlan::play_all(runner, &[plan])?.swap_remove(0);

        let mut sets = Vec::new();
        if variant.info().outline.values.as_ref().is_some_and(|it| it.usage.is_none()) {
            let changed = |it: &Ablation| variant.changed_and_suffixed(&[&it.with[..], &it.without].concat());
            let variants = ablations.iter().map(changed).collect::<Result<_, _>>()?;
            let experiment = Experiment::new(&variant, variants, depth.shown(VALUE_GAMES)).brief();
            sets = runner.play(experiment)?.split_off(1);
        }
        Ok(Self { variant, run, values, sets })
    }
}

/// The ablations behind the value that a report ranks by. Those that would break the rules are left out.
fn valued_parts(rules: &Variant) -> Vec<Ablation> {
    let Some(values) = &rules.info().outline.values else { return Vec::new() };
    let is_legal = |it: &Ablation| rules.changed(&it.with).is_ok() && rules.changed(&it.without).is_ok();
    rules.ablations().into_iter().filter(|it| it.gives(values.metric) && is_legal(it)).collect()
}

/// The game at each other value of its editions' key, unless the user has set that.
fn play_editions(runner: &Runner, rules: &Variant, depth: Depth) -> Result<Vec<Edition>> {
    let mut editions = Vec::new();
    let Some(Editions { key, values }) = rules.info().outline.editions else { return Ok(editions) };
    if rules.changes.iter().any(|change| change.key == key) {
        return Ok(editions);
    }
    for &value in values.iter().filter(|&&value| value != rules.settings.values.int::<i64>(key)) {
        // Other settings may rule it out.
        if let Ok(variant) = rules.changed_and_suffixed(&[Change::new(key, Value::Int(value))]) {
            let mut runs = runner.play(Experiment::new(&variant, Vec::new(), depth.shown(FIGURE_GAMES)))?;
            editions.push(Edition { label: format!("{value} {key}"), run: runs.swap_remove(0) });
        }
    }
    Ok(editions)
}
