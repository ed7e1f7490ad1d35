//! What a game declares about itself. Nothing else outside its folder knows of its parts.

use std::fmt;

use super::ablation::{Ablation, PartKind};
use super::concern::{Concern, ReadingInfo, Unknowns};
use super::metric::{Metric, RowKey};
use super::script::ScriptApi;
use super::settings::Settings;
use crate::schema::keys::Key;
use crate::schema::language::vocabulary::Vocabulary;
use crate::schema::tables::{RowUse, TableKeys};
use crate::words::same_name;

pub(crate) struct GameInfo {
    /// As it is typed on a command line.
    pub(crate) id: &'static str,
    pub(crate) title: &'static str,
    pub(crate) keys: &'static [Key],
    /// The default of each key, as TOML.
    pub(crate) defaults: &'static str,
    pub(crate) tables: &'static [TableKeys],
    /// The options of a strategy.
    pub(crate) options: &'static [Key],
    /// The shipped strategies, as TOML. The first sets every option, and is the default if there is no expert.
    pub(crate) strategies: &'static [NamedText],
    pub(crate) expert: Option<ExpertInfo>,
    pub(crate) script_api: &'static ScriptApi,
    /// More files for `init` to write.
    pub(crate) starters: &'static [NamedText],
    /// What `init` says to do next; `{}` stands for the folder.
    pub(crate) first_steps: &'static str,
    /// `None` for a solo game.
    pub(crate) multiplayer: Option<Multiplayer>,
    pub(crate) headline: Headline,
    pub(crate) outline: Outline,
    pub(crate) words: Words,
}

impl GameInfo {
    /// The row that sums a game up.
    pub(crate) fn headline(&self) -> RowKey {
        self.headline.metric.of(self.headline.subject)
    }

    /// Whether each character plays games of their own, and so can be picked with `--character`.
    pub(crate) fn plays_characters_apart(&self) -> bool {
        self.tables.iter().any(|table| table.rows == RowUse::Characters)
    }

    /// `None` if the game has no own rules.
    pub(crate) fn vocabulary(&self) -> Option<&'static Vocabulary> {
        self.tables.iter().find_map(TableKeys::vocabulary)
    }

    pub(crate) fn strategy_names(&self) -> Vec<&'static str> {
        self.strategies.iter().map(|strategy| strategy.name).collect()
    }

    /// The shipped strategy of this name, however it is spelt.
    pub(crate) fn shipped_strategy(&self, name: &str) -> Option<&'static NamedText> {
        self.strategies.iter().find(|strategy| same_name(strategy.name, name))
    }
}

impl PartialEq for GameInfo {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl fmt::Debug for GameInfo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.id)
    }
}

pub(crate) struct NamedText {
    pub(crate) name: &'static str,
    pub(crate) text: &'static str,
}

/// A game that declares this has an option and a shipped strategy called `expert`, which is its default.
pub(crate) struct ExpertInfo {
    /// The options that it obeys.
    pub(crate) heeds: &'static [&'static str],
}

/// A game for several players, each of whom may have a strategy of their own.
pub(crate) struct Multiplayer {
    /// What a player's position is called. Keys and subjects number it: `NOUN-1`.
    pub(crate) noun: &'static str,
    pub(crate) max_players: usize,
    /// A shipped strategy that `init` offers to one player.
    pub(crate) example_strategy: &'static str,
    /// The key and the value that make all positions alike, so that turn order can be told from them.
    pub(crate) levelling_key: &'static str,
    pub(crate) levelling_value: &'static str,
    /// The key that may list a handicap for each player.
    pub(crate) handicap_key: &'static str,
    /// The key that lists the characters who are always in the party.
    pub(crate) party_key: &'static str,
}

impl Multiplayer {
    /// The id of a player, counted from 1.
    pub(crate) fn id(&self, number: usize) -> String {
        format!("{}-{number}", self.noun)
    }

    /// The number in a player's id, however it is spelt.
    pub(crate) fn number(&self, id: &str) -> Option<usize> {
        id.to_lowercase().strip_prefix(self.noun)?.trim_matches(['-', '_', ' ']).parse().ok()
    }
}

pub(crate) struct Headline {
    pub(crate) metric: &'static Metric,
    pub(crate) subject: &'static str,
    /// If absent, a game gets to its end by being won.
    pub(crate) progress: Option<ProgressInfo>,
    /// The share of games that are cut off with no result, which every summary tells of.
    pub(crate) unfinished: Option<&'static Metric>,
}

/// What judges a change while next to no game gets to its end, so that the headline is stuck.
pub(crate) struct ProgressInfo {
    /// The share of games that get to the end.
    pub(crate) finished: &'static Metric,
    /// How far games get, where more is easier.
    pub(crate) distance: &'static Metric,
}

/// What summaries and reports show of a game, besides win rates.
pub(crate) struct Outline {
    /// Metrics with one figure for each subject: a column each in the table of who wins.
    pub(crate) figures: &'static [&'static Metric],
    /// Metrics with one figure for the headline's subject: "In an average game".
    pub(crate) totals: &'static [&'static Metric],
    /// Metrics for the headline's subject, with any details: "How it feels".
    pub(crate) feel: &'static [&'static Metric],
    /// What those of them mean whose names do not say.
    pub(crate) feel_meanings: &'static str,
    pub(crate) concerns: &'static [Concern],
    /// Every assumed key that is a reading. The other assumed values are unknown numbers.
    pub(crate) readings: &'static [ReadingInfo],
    pub(crate) unknowns: &'static [Unknowns],
    /// Shipped house rules, as TOML, which the workbench offers to begin with.
    pub(crate) ideas: &'static [&'static str],
    /// Present if the game measures [`SURVIVAL`](super::metric::SURVIVAL).
    pub(crate) survival: Option<SurvivalInfo>,
    /// Metrics by step for the headline's subject, a chart each.
    pub(crate) curves: &'static [CurveInfo],
    pub(crate) culprits: Option<Culprits>,
    pub(crate) values: Option<ValuesInfo>,
    pub(crate) editions: Option<Editions>,
}

pub(crate) struct SurvivalInfo {
    /// What one step is called.
    pub(crate) step: &'static str,
    /// What comes after the last step, if anything does.
    pub(crate) finale: Option<&'static str>,
}

pub(crate) struct CurveInfo {
    pub(crate) metric: &'static Metric,
    pub(crate) title: &'static str,
    /// What one step is called, and the label of their axis.
    pub(crate) step: &'static str,
    pub(crate) axis: &'static str,
    /// Whether its steps add up to a total, and so are bars.
    pub(crate) counts: bool,
}

/// What games are lost to. Both metrics have the culprit as their detail.
pub(crate) struct Culprits {
    pub(crate) noun: &'static str,
    pub(crate) killed_by: &'static Metric,
    pub(crate) damage_by: &'static Metric,
}

/// The ablations that a report includes.
pub(crate) struct ValuesInfo {
    pub(crate) kind: &'static PartKind,
    /// The value that a report ranks them by.
    pub(crate) metric: &'static Metric,
    /// What the values are differences between, in a sentence or two.
    pub(crate) meaning: &'static str,
    /// How often each is used, if players choose that. If not, the parts are sets of cards.
    pub(crate) usage: Option<&'static Metric>,
    pub(crate) pairs: Option<PairsInfo>,
}

/// The parts that `value --pairs` takes two at a time.
pub(crate) struct PairsInfo {
    /// What they are called, in the plural.
    pub(crate) parts: &'static str,
    /// Whether an ablation is of one. Its `without` must be its `with`, and then what takes the part away.
    pub(crate) includes: fn(&Settings, &Ablation) -> bool,
    /// What a part's worth is measured by, in a sentence.
    pub(crate) meaning: &'static str,
}

/// A key, and the values of it that a report covers one by one.
pub(crate) struct Editions {
    pub(crate) key: &'static str,
    pub(crate) values: &'static [i64],
}

/// A game's own words for what is said of every game.
pub(crate) struct Words {
    /// What the headline counts, one and many: `win|wins`.
    pub(crate) successes: &'static str,
    /// What a character is called.
    pub(crate) character: &'static str,
    /// Other plausible values for the stand-ins, such as `decks`.
    pub(crate) versions: &'static str,
    /// What is assumed, in a few words.
    pub(crate) stand_ins: &'static str,
    /// What to do in place of `--character`, where characters are not played apart.
    pub(crate) choosing_characters: Option<&'static str>,
}
