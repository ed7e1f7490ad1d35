//! Everything that a balance report measures.

pub(crate) mod concerns;
pub(crate) mod doubts;
pub(crate) mod edition;
pub(crate) mod fixes;
pub(crate) mod game;
pub(crate) mod skill;
pub(crate) mod stages;

use self::game::GameBalance;
use self::stages::{Depth, Stages, VERSIONS, effort};
use super::compare::judge;
use super::experiment::{Experiment, Length};
use super::plausible::PlausibleRuns;
use super::results::Run;
use super::runner::{Runner, check_limits};
use crate::config::limits::check_games;
use crate::config::variant::{Variant, name_apart};
use crate::engine::settings::{EXPERT, STRATEGY};
use crate::error::Result;
use crate::schema::change::Change;

/// No game's part of a report plays more variants than this at the length that the user asks for.
const MAX_VARIANTS_OF_A_GAME: f64 = 1000.0;

/// About how much the experts of a game that learns practise, in units of a supporting expert's practice.
const PRACTICES_OF_A_GAME: f64 = 20.0;

/// One game's house rules, beside the game unmodified.
pub(crate) struct HouseRules {
    /// The unmodified game first, as in the runs.
    pub(crate) variants: Vec<Variant>,
    pub(crate) plausible: PlausibleRuns,
}

pub(crate) struct Balance {
    pub(crate) house_rules: Vec<HouseRules>,
    pub(crate) games: Vec<GameBalance>,
    pub(crate) depth: Depth,
}

/// `games` are reported in full. Each list of `house_rules` begins with its unmodified game.
pub(crate) fn measure_balance(
    runner: &Runner,
    games: &[Variant],
    mut house_rules: Vec<Vec<Variant>>,
    depth: Depth,
    matters: f64,
) -> Result<Balance> {
    let (each, mut experiments) = (depth.or(effort::HOUSE_RULES / house_rules.len() as f64), Vec::new());
    for variants in &mut house_rules {
        name_apart(variants);
        experiments.push(Experiment::comparing(variants, each));
    }
    check_limits(&experiments)?;
    if let Some(Length::Games(length)) = depth.length.map(Length::fixed) {
        check_games(length as f64 * MAX_VARIANTS_OF_A_GAME * games.len() as f64)?;
    }
    runner.scale_practice(depth.practice());
    let learns = |game: &&Variant| {
        game.changed(&[Change::new(STRATEGY, EXPERT.into())]).is_ok_and(|it| it.workload.learning.is_some())
    };
    if !depth.quick {
        runner.forecast_practice(PRACTICES_OF_A_GAME * games.iter().filter(learns).count() as f64);
    }

    let left = house_rules.len() as f64 * (effort::HOUSE_RULES + effort::HOUSE_RULES_IN_VERSIONS)
        + games.iter().map(GameBalance::effort).sum::<f64>();
    let mut stages = Stages { runner, depth, title: String::new(), left };
    let mut balance = Balance { house_rules: Vec::new(), games: Vec::new(), depth };
    for (variants, experiment) in house_rules.into_iter().zip(experiments) {
        variants[0].info().title.clone_into(&mut stages.title);
        stages.next("house rules", effort::HOUSE_RULES);
        let nominal = runner.play(experiment.clone())?;
        stages.next("other readings and numbers", effort::HOUSE_RULES_IN_VERSIONS);
        let judged_on = judge(&[&nominal], matters).into_iter().map(|it| it.basis.0).collect();
        let doubted = Experiment {
            length: depth.at_most(effort::HOUSE_RULES_IN_VERSIONS),
            ..experiment.only_rows(judged_on)
        };
        balance.house_rules.push(HouseRules {
            variants,
            plausible: PlausibleRuns::play(runner, &doubted, nominal, VERSIONS)?,
        });
    }
    for variant in games {
        balance.games.push(GameBalance::play(variant, &mut stages)?);
    }
    Ok(balance)
}

impl Balance {
    /// Every run. Where a variant was played twice, its rows and its stand-ins are joined, and the first of each is kept.
    pub(crate) fn into_runs(self) -> Vec<Run> {
        let house_rules = self.house_rules.into_iter().flat_map(|it| it.plausible.nominal);
        let mut runs: Vec<Run> = Vec::new();
        for mut run in house_rules.chain(self.games.into_iter().flat_map(GameBalance::into_runs)) {
            let is_twin = |it: &&mut Run| {
                it.game == run.game && it.strategy == run.strategy && it.variant == run.variant
            };
            let Some(twin) = runs.iter_mut().find(is_twin) else {
                runs.push(run);
                continue;
            };
            run.rows.retain(|row| twin.row(&row.key).is_none());
            twin.rows.extend(run.rows);
            let more = run.assumed.iter().filter(|key| !twin.assumed.contains(key));
            twin.assumed = twin.assumed.iter().chain(more).cloned().collect();
        }
        runs
    }
}
