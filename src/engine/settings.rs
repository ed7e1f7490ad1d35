//! Every value in force for one variant, each already legal for its own key.

use std::any::Any;
use std::collections::BTreeMap;
use std::sync::Arc;

use super::script::Script;
use crate::error::Place;
use crate::schema::keys::{Key, Source};
use crate::schema::language::table::COUNTERS;
use crate::schema::tables::{CORE, DataTable, Entry, RowUse};
use crate::schema::value_type::ValueType;
use crate::schema::values::{Setting, Values};

/// The key that names the strategy. Its options are keys within it.
pub(crate) const STRATEGY: &str = "strategy";
/// In a game that has an expert: the name of its shipped strategy, and of the option that selects it.
pub(crate) const EXPERT: &str = "expert";

/// The shipped strategy of fixed habits that the others build on.
pub(crate) const STEADY: &str = "steady";

/// The options that every expert heeds.
pub(crate) const PRACTICE: &str = "practice";
pub(crate) const MISTAKES: &str = "mistakes";

pub(crate) const PRACTICE_OPTION: Key = Key::new(
    PRACTICE,
    ValueType::Float(0.001, 100.0),
    "How long an expert practises rules that are new to it; more is slower and stronger",
);
pub(crate) const MISTAKES_OPTION: Key = Key::new(
    MISTAKES,
    ValueType::Float(0.0, 10.0),
    "How often an expert errs: an option that costs this much chance of winning is taken 37% as often as the best",
);

/// How one player plays: options, perhaps under a script or a Rust strategy.
#[derive(Clone, Debug, Default)]
pub(crate) struct StrategyConfig {
    pub(crate) name: String,
    pub(crate) description: String,
    pub(crate) options: Values,
    /// Whether it is the expert only because nobody has said who plays.
    pub(crate) is_default: bool,
    pub(crate) script: Option<Arc<Script>>,
    /// An `Arc` of the game's own `Strategy` trait.
    pub(crate) plugged_in: Option<Arc<dyn Any + Send + Sync>>,
}

impl StrategyConfig {
    pub(crate) fn is_expert(&self) -> bool {
        self.options.find(EXPERT).is_some_and(|option| option.value.is_true())
    }
}

/// A player who does not follow the common strategy.
#[derive(Clone, Debug)]
pub(crate) struct PlayerStrategy {
    /// Counted from 1.
    pub(crate) number: usize,
    pub(crate) strategy: StrategyConfig,
    /// Where the user named this player.
    pub(crate) place: Place,
}

/// A counter that own rules may use.
#[derive(Clone, Debug)]
pub(crate) struct CounterSetting {
    pub(crate) id: String,
    pub(crate) start: Setting,
}

#[derive(Clone, Debug)]
pub(crate) struct Settings {
    pub(crate) values: Values,
    pub(crate) tables: Vec<DataTable>,
    pub(crate) counters: Vec<CounterSetting>,
    pub(crate) strategy: StrategyConfig,
    pub(crate) player_strategies: Vec<PlayerStrategy>,
    /// The only characters to play; empty for all of them.
    pub(crate) only: Vec<String>,
}

/// A setting under its full key, such as `cards.golem.penalty`.
pub(crate) struct NamedSetting<'a> {
    pub(crate) key: String,
    pub(crate) setting: &'a Setting,
    /// Its row, if it is a table's cell.
    pub(crate) entry: Option<&'a Entry>,
}

impl Settings {
    /// The strategy of one player, counted from 1.
    pub(crate) fn strategy_of(&self, number: usize) -> &StrategyConfig {
        let own = self.player_strategies.iter().find(|player| player.number == number);
        own.map_or(&self.strategy, |player| &player.strategy)
    }

    /// The common strategy, and then each player's own.
    pub(crate) fn strategies(&self) -> impl Iterator<Item = &StrategyConfig> {
        [&self.strategy].into_iter().chain(self.player_strategies.iter().map(|it| &it.strategy))
    }

    /// What is doubtful in any player's script, each said once.
    pub(crate) fn script_slips(&self) -> Vec<String> {
        let mut slips = Vec::new();
        for strategy in self.strategies() {
            for slip in strategy.script.iter().flat_map(|script| script.slips(self)) {
                if !slips.contains(&slip) {
                    slips.push(slip);
                }
            }
        }
        slips
    }

    /// The ids of the own rules.
    pub(crate) fn own_rule_ids(&self) -> Vec<String> {
        self.own_rules().map(|rule| rule.id.clone()).collect()
    }

    /// Whether every player would make the same choices under both, whatever their strategies are called.
    pub(crate) fn plays_as(&self, other: &Self) -> bool {
        let (own, theirs) = (&self.strategy, &other.strategy);
        let uniform = self.player_strategies.is_empty() && other.player_strategies.is_empty();
        uniform && own.script == theirs.script && own.options.differences(&theirs.options).is_empty()
    }

    /// The rows of its tables that are new, gone or changed, as `golem (penalty)`.
    pub(crate) fn differing_rows(&self, other: &Self) -> Vec<String> {
        let mut rows = Vec::new();
        for (own, theirs) in self.tables.iter().zip(&other.tables) {
            let mut unmatched: BTreeMap<&str, &Entry> =
                theirs.entries.iter().map(|it| (it.id.as_str(), &**it)).collect();
            for entry in &own.entries {
                let before = unmatched.remove(entry.id.as_str());
                let how = before.map_or(vec!["new"], |before| entry.cells.differences(&before.cells));
                if !how.is_empty() {
                    rows.push(format!("{} ({})", entry.id, how.join(", ")));
                }
            }
            rows.extend(unmatched.keys().map(|id| format!("{id} (gone)")));
        }
        rows
    }

    /// Whether a row of a table takes part in the game.
    pub(crate) fn plays(&self, table: &DataTable, entry: &Entry) -> bool {
        match table.keys.rows {
            RowUse::Characters => self.only.is_empty() || self.only.contains(&entry.id),
            RowUse::Rules(_) => entry.cells.flag("enabled"),
            RowUse::InSets(key) => {
                let chosen =
                    entry.set() == CORE || self.values.get(key).names().any(|set| set == entry.set());
                chosen && table.keys.copies.is_none_or(|copies| entry.cells.int::<i64>(copies) > 0)
            }
        }
    }

    pub(crate) fn played<'a>(&'a self, table: &'a DataTable) -> impl Iterator<Item = &'a Entry> {
        table.entries.iter().map(AsRef::as_ref).filter(|entry| self.plays(table, entry))
    }

    /// Each own rule, enabled or not, in the order in which they were first named.
    pub(crate) fn own_rules(&self) -> impl Iterator<Item = &Entry> {
        let tables = self.tables.iter().filter(|table| table.keys.vocabulary().is_some());
        tables.flat_map(|table| &table.entries).map(AsRef::as_ref)
    }

    /// The game's keys, the counters, then the cells of the rows in play, as far as they pass a test.
    pub(crate) fn in_play(&self, wanted: impl Fn(&Setting) -> bool) -> Vec<NamedSetting<'_>> {
        let mut all = Vec::new();
        for setting in self.values.0.iter().filter(|it| wanted(it)) {
            all.push(NamedSetting { key: setting.key.name.to_owned(), setting, entry: None });
        }
        for CounterSetting { id, start } in self.counters.iter().filter(|it| wanted(&it.start)) {
            all.push(NamedSetting { key: format!("{COUNTERS}.{id}"), setting: start, entry: None });
        }
        for table in &self.tables {
            for entry in self.played(table) {
                for setting in entry.cells.0.iter().filter(|it| wanted(it)) {
                    let key = format!("{}.{}.{}", table.keys.name, entry.id, setting.key.name);
                    all.push(NamedSetting { key, setting, entry: Some(entry) });
                }
            }
        }
        all
    }

    /// Each assumed value that takes part in the game.
    pub(crate) fn assumed(&self) -> Vec<NamedSetting<'_>> {
        self.in_play(|setting| setting.source == Source::Assumed)
    }

    pub(crate) fn assumed_keys(&self) -> Vec<String> {
        let mut keys: Vec<String> = self.assumed().into_iter().map(|assumed| assumed.key).collect();
        let is_assumed =
            |it: &StrategyConfig| it.options.find(MISTAKES).is_some_and(|it| it.source == Source::Assumed);
        keys.extend(self.strategies().any(is_assumed).then(|| format!("{STRATEGY}.{MISTAKES}")));
        keys
    }
}
