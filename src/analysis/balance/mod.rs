//! Everything that a balance report measures. It asks what `simulate`, `value`, `compare`, `sensitivity` and
//! `tune` ask, in the same way.

mod claims;
mod fixes;
mod game;

pub(crate) use self::claims::Claim;
pub(crate) use self::fixes::{Flaw, Remedy};
pub(crate) use self::game::{GameBalance, Played};
use super::compare::judge;
use super::experiment::{Experiment, Length};
use super::plausible::PlausibleRuns;
use super::results::Run;
use super::runner::{Runner, check_limits};
use crate::config::limits::check_games;
use crate::config::variant::{Variant, name_apart};
use crate::error::Result;

/// The games behind each figure that a report shows.
const FIGURE_GAMES: u64 = 20_000;
/// The paired games behind the value of each part.
const VALUE_GAMES: u64 = 8_000;
/// The games under each other reading of the rules, and in each plausible version.
const CHECK_GAMES: u64 = 3_000;
/// The plausible versions behind each claim.
const VERSIONS: usize = 20;
/// A quick report plays one game in this many.
const QUICK: u64 = 4;
/// No game's part of a report plays more variants than this at the length that the user asks for.
const MAX_VARIANTS_OF_A_GAME: f64 = 1000.0;

/// How thorough the user wants a report to be.
#[derive(Clone, Copy)]
pub(crate) struct Depth {
    pub(crate) length: Option<Length>,
    /// A first look, with fewer games and no search for fixes.
    pub(crate) quick: bool,
}

impl Depth {
    fn usual(self, games: u64) -> u64 {
        if self.quick { games / QUICK } else { games }
    }

    /// For a figure that the report shows.
    fn shown(self, games: u64) -> Length {
        self.length.unwrap_or(Length::Games(self.usual(games)))
    }

    /// For a check, which a long report does not make longer.
    fn checked(self) -> Length {
        let asked = if let Some(Length::Games(games)) = self.length { games } else { u64::MAX };
        Length::Games(self.usual(CHECK_GAMES).min(asked))
    }
}

/// Shares the progress bar evenly among a report's steps.
struct Steps<'a> {
    runner: &'a Runner<'a>,
    left: usize,
}

impl Steps<'_> {
    fn next(&mut self, rules: &Variant, label: &str) {
        self.runner.job.stage(&format!("{}: {label}", rules.info().title), 1.0 / self.left as f64);
        self.left -= 1;
    }
}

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
    let mut experiments = Vec::new();
    for variants in &mut house_rules {
        name_apart(variants);
        experiments.push(Experiment::comparing(variants, depth.shown(FIGURE_GAMES)));
    }
    check_limits(&experiments)?;
    if let Some(Length::Games(length)) = depth.length.map(Length::fixed) {
        check_games(length as f64 * MAX_VARIANTS_OF_A_GAME * games.len() as f64)?;
    }

    let mut steps = Steps { runner, left: 2 * house_rules.len() + GameBalance::STEPS * games.len() };
    let mut balance = Balance { house_rules: Vec::new(), games: Vec::new(), depth };
    for (variants, experiment) in house_rules.into_iter().zip(experiments) {
        steps.next(&variants[0], "house rules");
        let nominal = runner.play(experiment.clone())?;
        steps.next(&variants[0], "other readings and numbers");
        let judged_on = judge(&[&nominal], matters).into_iter().map(|it| it.basis).collect();
        let check = Experiment { length: depth.checked(), ..experiment.only_rows(judged_on) };
        let plausible = PlausibleRuns::play(runner, &check, nominal, VERSIONS)?;
        balance.house_rules.push(HouseRules { variants, plausible });
    }
    for rules in games {
        balance.games.push(GameBalance::play(rules, depth, &mut steps)?);
    }
    Ok(balance)
}

impl Balance {
    /// Every run. Where a variant was played twice, its rows and its stand-ins are joined, and the first of
    /// each is kept.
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
