//! What the rest of the program needs from a game.

use std::any::Any;

use super::measure::Measure;
use super::metric::{Metric, RowKey};
use super::policy_cache::PolicyCache;
use super::scores::Column;
use super::script::ScriptApi;
use super::settings::Settings;
use crate::error::{Problem, Problems};
use crate::schema::keys::{Key, TableKeys};
use crate::schema::value::Value;

/// A tabletop design.
pub(crate) trait Game: Sync {
    fn info(&self) -> &'static GameInfo;

    /// Rules that can be played, or what is wrong between the settings.
    fn check(&self, settings: &Settings) -> Result<Box<dyn CompiledVariant>, Problems>;

    /// The comparisons that tell what each of its parts is worth.
    fn ablations(&self, settings: &Settings) -> Vec<Ablation>;
}

/// A game's declarations.
pub(crate) struct GameInfo {
    /// As it is typed: `ice-lich`.
    pub(crate) id: &'static str,
    pub(crate) title: &'static str,
    pub(crate) keys: &'static [Key],
    /// The default of each key, as TOML.
    pub(crate) defaults: &'static str,
    pub(crate) tables: &'static [TableKeys],
    pub(crate) options: &'static [Key],
    /// The shipped strategies' names and TOML. The first is the default, and sets every option.
    pub(crate) strategies: &'static [(&'static str, &'static str)],
    pub(crate) script_api: &'static ScriptApi,
    /// More files for `init` to write, by name.
    pub(crate) starters: &'static [(&'static str, &'static str)],
    /// What `init` says to do next; `{}` stands for the folder.
    pub(crate) first_steps: &'static str,
    /// The most seats that can have strategies of their own; 0 in a solo game.
    pub(crate) seats: usize,
    /// The one row that sums a game up, as its metric and subject.
    pub(crate) headline: (&'static Metric, &'static str),
    pub(crate) outline: Outline,
    pub(crate) words: Words,
}

impl GameInfo {
    pub(crate) fn headline(&self) -> RowKey {
        self.headline.0.of(self.headline.1)
    }
}

/// What summaries and reports show of a game, besides win rates and survival.
pub(crate) struct Outline {
    /// Metrics with one figure for each subject.
    pub(crate) figures: &'static [&'static Metric],
    /// Metrics with one figure for the headline's subject.
    pub(crate) totals: &'static [&'static Metric],
    /// Metrics by step for the headline's subject, each with its chart's title and what a step is.
    pub(crate) curves: &'static [(&'static Metric, &'static str, &'static str)],
    /// The metrics, by card, for games lost and for damage done.
    pub(crate) culprits: Option<(&'static Metric, &'static Metric)>,
    /// The [`Ablation`] metrics that a report includes, the one to rank by first.
    pub(crate) values: &'static [&'static Metric],
    /// A key, and the values of it that a report covers one by one.
    pub(crate) editions: Option<(&'static str, &'static [i64])>,
    /// A key and a value that make all seats alike, so that one seat can stand for any.
    pub(crate) level_seats: Option<(&'static str, &'static str)>,
}

/// A game's own words for what reports say of every game.
pub(crate) struct Words {
    /// What the headline counts: `wins`.
    pub(crate) successes: &'static str,
    /// `character` or `class`.
    pub(crate) member: &'static str,
    /// Other plausible values for the stand-ins: `decks`.
    pub(crate) versions: &'static str,
    /// What [`Outline::values`] are of: `ability`.
    pub(crate) part: &'static str,
    /// What its values are differences between, in a sentence or two.
    pub(crate) value_is: &'static str,
    /// What is assumed, in a few words.
    pub(crate) stand_ins: &'static str,
    /// What comes after the last floor, if anything does.
    pub(crate) finale: Option<&'static str>,
}

/// One variant's checked rules and strategies.
pub(crate) trait CompiledVariant: Any + Send + Sync {
    /// Whether both would play every game alike.
    fn same_as(&self, other: &dyn CompiledVariant) -> bool;

    /// The characters or classes, then any seats.
    fn subjects(&self) -> Vec<Subject>;

    /// The games played for each game number.
    fn games_per_number(&self) -> u64;

    /// Roughly how long one game number takes, where a plain Ice Lich game is 1.
    fn effort(&self) -> f64;

    /// The size of the scorecard.
    fn cells(&self) -> usize;

    fn measures(&self) -> Vec<Measure>;

    /// Whether options alone make every choice.
    fn is_plain(&self) -> bool;

    /// Whether a strategy must be prepared before play.
    fn has_expert(&self) -> bool;

    /// Prepares any expert, reporting each share of that work as it is done. Returns notes for the user.
    fn prepare(&mut self, cache: &PolicyCache, advance: &(dyn Fn(f64) + Sync)) -> Vec<String>;

    /// All that one thread needs to play, allocated beforehand.
    fn simulator(&self) -> Box<dyn Simulator + '_>;

    /// One game move by move, for each subject that is played apart.
    fn replay(&self, seed: u64, game: u64) -> Result<Vec<Replay>, StrategyFault>;
}

/// Plays games on one thread, without allocating.
pub(crate) trait Simulator {
    /// Plays at most a block of games, numbered from `first`, each into the next lane of `cells`.
    fn play(
        &mut self,
        seed: u64,
        first: u64,
        games: usize,
        cells: &mut [Column],
    ) -> Result<(), StrategyFault>;
}

/// A strategy's mistake.
#[derive(Debug)]
pub(crate) struct StrategyFault {
    pub(crate) game: u64,
    pub(crate) problem: Problem,
}

impl From<StrategyFault> for crate::Error {
    fn from(StrategyFault { game, problem }: StrategyFault) -> Self {
        Self::Strategy { game, problems: problem.into() }
    }
}

/// Somebody who can win.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Subject {
    pub(crate) id: String,
    pub(crate) name: String,
    pub(crate) group: Group,
    /// Its place in the game's whole list, whichever are played.
    pub(crate) place: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Group {
    /// Characters or classes.
    Characters,
    Players,
}

#[derive(Clone, Debug)]
pub(crate) struct Replay {
    pub(crate) subject: String,
    pub(crate) won: bool,
    /// How it ended, in a sentence.
    pub(crate) ending: String,
    /// Each part of the game, such as a floor, with its moves.
    pub(crate) parts: Vec<Part>,
}

#[derive(Clone, Debug)]
pub(crate) struct Part {
    pub(crate) title: String,
    pub(crate) moves: Vec<String>,
}

/// Keys, and values to give them.
pub(crate) type Changes = Vec<(String, Value)>;

/// What one part of a game is worth: the difference that it makes between two variants.
#[derive(Clone)]
pub(crate) struct Ablation {
    /// What `--only` calls it: a class, a card, a stat or a set.
    pub(crate) part: String,
    pub(crate) label: String,
    /// The set that it belongs to, which `--only` may name too.
    pub(crate) set: Option<String>,
    /// If not, it is measured only when `--only` names it.
    pub(crate) in_play: bool,
    pub(crate) with: Changes,
    pub(crate) without: Changes,
    /// Each row to read, and the row that its difference becomes. Studies that feed the same row
    /// are averaged, and need a different `turn` so that their games are independent.
    pub(crate) readings: Vec<(RowKey, RowKey)>,
    pub(crate) turn: u64,
}
