//! The library's way in: choose rules and strategies, play, and read the figures.

use std::any::Any;
use std::sync::Arc;

use crate::CATALOG;
use crate::analysis::experiment::{Experiment, Length};
use crate::analysis::experts::make_stored;
use crate::analysis::results::{self, Run};
use crate::analysis::runner::Runner;
use crate::config::assignment::Assignment;
use crate::config::house_rules;
use crate::config::limits::MAX_GAMES;
use crate::config::same_players::use_same_players;
use crate::config::variant::Variant;
use crate::config::variant_config::VariantConfig;
use crate::engine::game::Game;
use crate::error::{Error, Problem, Problems};
use crate::games::{ice_lich, tower_fall};
use crate::stats::estimate::Estimate;

/// Rules, strategies, a seed and a number of games.
///
/// Games are played on the current rayon thread pool. The results do not depend on its size.
#[derive(Clone)]
#[must_use]
pub struct Simulation {
    config: VariantConfig,
    games: Option<u64>,
    seed: u64,
}

impl Simulation {
    /// `rules` is `tower-fall`, `ice-lich` or a house-rule file's path. Experts play, from seed 1, until the
    /// headline is known to half a point. Fixed strategies play a million games.
    pub fn new(rules: &str) -> Result<Self, Error> {
        Ok(Self { config: house_rules::load(&CATALOG, rules)?, games: None, seed: 1 })
    }

    /// Sets one key, as `--set KEY=VALUE` does.
    pub fn set(mut self, key: &str, value: &str) -> Result<Self, Error> {
        self.config.apply(&[Assignment::parse("set", &format!("{key}={value}"))?])?;
        Ok(self)
    }

    /// The number of games; in Ice Lich, for each character.
    pub fn games(self, games: u64) -> Self {
        Self { games: Some(games), ..self }
    }

    /// The seed that every game follows from.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Plays only this Ice Lich character, and any other named so.
    pub fn character(mut self, id: &str) -> Self {
        self.config.only.push(id.to_owned());
        self
    }

    /// Plays Ice Lich with a strategy of your own.
    pub fn ice_lich_strategy(
        self,
        strategy: impl ice_lich::Strategy + Send + Sync + 'static,
    ) -> Result<Self, Error> {
        let shared: Arc<dyn ice_lich::Strategy + Send + Sync> = Arc::new(strategy);
        self.plug_in(&ice_lich::IceLich, None, Arc::new(shared))
    }

    /// Plays every seat of Tower Fall with a strategy of your own, but for seats that were given theirs.
    pub fn tower_fall_strategy(
        self,
        strategy: impl tower_fall::Strategy + Send + Sync + 'static,
    ) -> Result<Self, Error> {
        let shared: Arc<dyn tower_fall::Strategy + Send + Sync> = Arc::new(strategy);
        self.plug_in(&tower_fall::TowerFall, None, Arc::new(shared))
    }

    /// Plays one seat of Tower Fall, counted from 1, with a strategy of your own.
    pub fn tower_fall_seat(
        self,
        seat: usize,
        strategy: impl tower_fall::Strategy + Send + Sync + 'static,
    ) -> Result<Self, Error> {
        let shared: Arc<dyn tower_fall::Strategy + Send + Sync> = Arc::new(strategy);
        self.plug_in(&tower_fall::TowerFall, Some(seat), Arc::new(shared))
    }

    fn plug_in(
        mut self,
        game: &dyn Game,
        seat: Option<usize>,
        own: Arc<dyn Any + Send + Sync>,
    ) -> Result<Self, Error> {
        self.expect_game(game.info().id)?;
        self.config.plug_in(seat, "custom", own)?;
        Ok(self)
    }

    fn expect_game(&self, id: &str) -> Result<(), Problem> {
        let own = self.config.info().id;
        if own == id { Ok(()) } else { Err(Problem::new(format!("these rules are {own}, not {id}"))) }
    }

    /// Whether these rules are legal, and their experts can play them without practising first.
    #[doc(hidden)]
    pub fn needs_no_practice(&self) -> bool {
        Variant::new(self.config.clone())
            .is_ok_and(|it| it.workload.expert.is_some_and(|needs| needs.practice == 0.0))
    }

    /// Plays the games.
    pub fn run(&self) -> Result<Outcome, Error> {
        self.play(&[&self.config])
    }

    /// Plays these rules beside `baseline` on the same seeds, so that each row has a [`Row::diff`].
    /// The seed and the number of games are this simulation's. If one side has a strategy of your own, or
    /// options of `steady`, then `steady` plays wherever no strategy is named.
    pub fn run_against(&self, baseline: &Self) -> Result<Outcome, Error> {
        baseline.expect_game(self.config.info().id)?;
        self.play(&[&baseline.config, &self.config])
    }

    /// The outcome of the last of `configs`, against the first.
    fn play(&self, configs: &[&VariantConfig]) -> Result<Outcome, Error> {
        if self.games.is_some_and(|games| !(1..=MAX_GAMES).contains(&games)) {
            return Err(Problem::new("the number of games must be from 1 to 10,000,000,000").into());
        }
        let (mut variants, mut problems) = (Vec::new(), Problems::default());
        for &config in configs {
            variants.extend(problems.keep(Variant::new(config.clone())));
        }
        let mut variants = problems.or(variants)?;
        use_same_players(&mut variants, &[])?;
        let experiment = Experiment::comparing(&variants, self.games.map_or(Length::GENEROUS, Length::Games));
        Ok(Outcome(Runner::new(self.seed, &()).play(experiment)?.swap_remove(configs.len() - 1)))
    }
}

/// For `scripts/make_weights.rs`: `size` bytes of networks that have learned these rules from nothing.
#[doc(hidden)]
pub fn make_weights(rules: &[Simulation], effort: f64, size: usize, seed: u64) -> Result<Vec<u8>, Error> {
    let variants: Result<Vec<_>, _> = rules.iter().map(|it| Variant::new(it.config.clone())).collect();
    make_stored(&variants?, effort, size, seed)
}

/// The figures from one [`Simulation`].
#[derive(Clone, Debug, PartialEq)]
pub struct Outcome(Run);

impl Outcome {
    /// Every row, as `simulate --format csv` lists them.
    pub fn rows(&self) -> impl Iterator<Item = Row<'_>> {
        self.0.rows.iter().filter_map(Row::of)
    }

    /// The row of a metric that has no `detail` or `step`, such as `win_rate` for `all`.
    pub fn get(&self, metric: &str, subject: &str) -> Option<Row<'_>> {
        self.rows()
            .find(|row| (row.metric, row.subject, row.detail, row.step) == (metric, subject, None, None))
    }

    /// What you should know of these rules and their player, such as that an expert fell back on its options.
    pub fn notes(&self) -> &[String] {
        &self.0.notes
    }

    /// The keys whose values are stand-ins. The figures rest on them.
    pub fn assumed(&self) -> &[String] {
        &self.0.assumed
    }
}

/// One figure.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Row<'a> {
    /// Such as `win_rate`.
    pub metric: &'a str,
    /// A character, a class, a seat, `party` or `all`.
    pub subject: &'a str,
    /// The card, in a metric that has a row for each.
    pub detail: Option<&'a str>,
    /// The floor or the height, in a metric that has a row for each.
    pub step: Option<u32>,
    /// The figure. Rates run from 0 to 1.
    pub estimate: Estimate,
    /// The games behind it.
    pub games: u64,
    /// This figure less the baseline's.
    pub diff: Option<Estimate>,
}

impl<'a> Row<'a> {
    fn of(row: &'a results::Row) -> Option<Self> {
        Some(Self {
            metric: row.key.metric.name,
            subject: &row.key.subject,
            detail: row.key.detail.as_deref(),
            step: row.key.step,
            estimate: row.estimate?,
            games: row.games?,
            diff: row.diff,
        })
    }
}
