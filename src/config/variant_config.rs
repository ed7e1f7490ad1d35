//! One variant's rules as the user has described them. Each key is legal, but they may not fit together.

use std::any::Any;
use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use indexmap::IndexMap;

use super::adjust;
use super::assignment::{Assignment, Operator, assign, defaults, from_toml};
use super::counters::set_counter;
use super::key_names::{RULE_ORDER, is_pattern, unknown_key, within};
use super::saved::Saved;
use super::strategies::{Precedence, StrategyLayers, StrategyScope};
use super::tables::TableLayers;
use crate::engine::game::Game;
use crate::engine::info::GameInfo;
use crate::engine::settings::{CounterSetting, STRATEGY, Settings};
use crate::error::{Place, Problem, Problems};
use crate::schema::change::{Change, joined};
use crate::schema::language::table::{COUNTERS, RULES};
use crate::schema::value::Value;
use crate::schema::values::Values;
use crate::words::{kebab, same_name};

#[derive(Clone)]
pub(crate) struct VariantConfig {
    pub(crate) game: &'static dyn Game,
    pub(crate) name: String,
    pub(crate) description: String,
    /// The game or file that it came from, as a command line has it.
    pub(crate) origin: String,
    /// The command line's flags that turn `origin` into this.
    pub(crate) flags: Vec<Flag>,
    /// All that has been set since the built-in game, in order.
    pub(crate) changes: Vec<Change>,
    /// The only characters to play; empty for all of them.
    pub(crate) only: Vec<String>,
    /// The saved run that it builds on, if any.
    pub(super) saved: Option<Arc<Saved>>,
    /// What the user should know of how their settings were taken.
    pub(super) notes: Vec<String>,
    /// For hints about another game's keys.
    pub(super) all_games: &'static [&'static dyn Game],
    pub(super) values: Values,
    pub(super) tables: Vec<TableLayers>,
    pub(super) counters: Vec<CounterSetting>,
    pub(super) strategies: StrategyLayers,
}

/// A command line's flag, such as `--set`, with its value.
#[derive(Clone)]
pub(crate) struct Flag {
    pub(crate) name: &'static str,
    pub(crate) value: String,
}

impl Flag {
    pub(crate) fn new(name: &'static str, value: impl ToString) -> Self {
        Self { name, value: value.to_string() }
    }
}

/// The latest change to each key.
#[derive(Default)]
struct ChangeList(IndexMap<String, Change>);

impl ChangeList {
    fn new(changes: Vec<Change>) -> Self {
        Self(changes.into_iter().map(|change| (change.key.clone(), change)).collect())
    }

    /// A key keeps its first place, since rows and counters stand in the order in which they were named.
    fn record(&mut self, change: Change) {
        // A whole strategy replaces what was laid over the one before.
        if within(&change.key, STRATEGY).is_some() {
            let inner = format!("{}.", change.key);
            self.0.retain(|key, _| *key != change.key && !key.starts_with(&inner));
        }
        self.0.insert(change.key.clone(), change);
    }

    fn into_vec(self) -> Vec<Change> {
        self.0.into_values().collect()
    }
}

impl VariantConfig {
    pub(super) fn built_in(game: &'static dyn Game, all_games: &'static [&'static dyn Game]) -> Self {
        let info = game.info();
        let assignments = from_toml(Path::new(info.id), info.defaults).expect("the defaults are TOML");
        Self {
            game,
            name: info.id.to_owned(),
            description: String::new(),
            origin: info.id.to_owned(),
            flags: Vec::new(),
            changes: Vec::new(),
            only: Vec::new(),
            saved: None,
            notes: Vec::new(),
            all_games,
            values: defaults(info.keys, &assignments),
            tables: info.tables.iter().map(|keys| TableLayers::built_in(info, keys)).collect(),
            counters: Vec::new(),
            strategies: StrategyLayers::default(info),
        }
    }

    pub(crate) fn info(&self) -> &'static GameInfo {
        self.game.info()
    }

    /// Whether it comes straight from a saved run, and not from a file that extends one.
    pub(crate) fn is_saved_run(&self) -> bool {
        self.saved
            .as_ref()
            .is_some_and(|saved| self.origin.starts_with(&*saved.address.file.to_string_lossy()))
    }

    /// Puts `steady` wherever the expert plays only by default.
    pub(crate) fn default_to_steady(&mut self) {
        self.strategies.default_to_steady(self.game.info());
    }

    pub(crate) fn strategy_name(&self) -> String {
        self.strategies.name()
    }

    /// The ids of the own rules, in the order in which they are tried.
    pub(super) fn rule_order(&self) -> Vec<String> {
        self.tables.iter().flat_map(TableLayers::order).collect()
    }

    /// Has these own rules count as the first that were named, in this order.
    pub(super) fn put_rules_first(&mut self, ids: &[String]) {
        self.tables.iter_mut().for_each(|table| table.put_first(ids));
    }

    /// Every value in force, with each table's layers laid down.
    pub(super) fn settings(&self, notes: &mut Vec<String>) -> Result<Settings, Problems> {
        let (mut tables, mut problems) = (Vec::new(), Problems::default());
        for layers in &self.tables {
            tables.extend(problems.keep(layers.flatten(notes)));
        }
        problems.or(Settings {
            values: self.values.clone(),
            tables,
            counters: self.counters.clone(),
            strategy: self.strategies.common.clone(),
            player_strategies: self.strategies.of_players(),
            only: self.only.iter().map(|id| kebab(id)).collect(),
        })
    }

    pub(super) fn set(&mut self, key: &str, value: Value, place: &Place) -> Result<(), Problems> {
        self.apply(&[Assignment::new(key, value, place.clone())]).map(drop)
    }

    /// Makes these changes, and returns them in standard form.
    ///
    /// Plain keys are set first. Then a `*` sets those that were not named, and last come `+=` and `-=`.
    /// `add_cards+=` comes before a `*`, since other keys may name the rows of its files.
    pub(crate) fn apply(&mut self, assignments: &[Assignment]) -> Result<Vec<Change>, Problems> {
        let info = self.info();
        let is_plain = |said: &&Assignment| match said.operator {
            Operator::Set => !is_pattern(&said.key),
            Operator::Add => self.table_added_to(&said.key).is_some(),
            Operator::Subtract => false,
        };
        let (mut plain, mut dependent): (Vec<_>, Vec<_>) = assignments.iter().partition(is_plain);
        plain.sort_by_key(|said| {
            let precedence = within(&said.key, STRATEGY).map(|key| Precedence::of(key, info));
            (precedence.unwrap_or(Precedence::Option), said.operator != Operator::Set)
        });
        dependent.sort_by_key(|said| said.operator != Operator::Set);

        let (mut all, mut made) = (ChangeList::new(std::mem::take(&mut self.changes)), ChangeList::default());
        let (mut named, mut problems) = (HashSet::new(), Problems::default());
        for said in plain {
            let Some(change) = problems.keep(self.apply_one(said)) else { continue };
            if !named.insert(change.key.clone()) && said.file.is_some() && said.operator == Operator::Set {
                problems.push(
                    said.wrong(Problem::new("is set twice in this file").fix("Keep only one of the two.")),
                );
            }
            all.record(self.as_it_stands(&change));
            made.record(change);
        }
        for pattern in dependent {
            for said in problems.keep(adjust::restate(self, pattern)).unwrap_or_default() {
                if pattern.operator == Operator::Set && named.contains(&said.key) {
                    continue;
                }
                // What is left of a list after `-=` must not join the list before.
                if let Some(list) =
                    self.values.0.iter_mut().find(|it| it.key.adds && same_name(it.key.name, &said.key))
                {
                    list.value = Value::List(Vec::new());
                }
                let Some(change) = problems.keep(self.apply_one(&said)) else { break };
                all.record(self.as_it_stands(&change));
                made.record(change);
            }
        }
        self.changes = all.into_vec();
        problems.or(made.into_vec())
    }

    /// The same change, but that one which adds files names all that have been added.
    fn as_it_stands(&self, change: &Change) -> Change {
        let table = self.table_added_to(&change.key);
        table.map_or_else(|| change.clone(), |table| Change::files(&change.key, table.added_files()))
    }

    /// The table of a key such as `add_cards`.
    fn table_added_to(&self, key: &str) -> Option<&TableLayers> {
        self.tables.iter().find(|table| same_name(key, &format!("add_{}", table.keys.name)))
    }

    fn apply_one(&mut self, said: &Assignment) -> Result<Change, Problems> {
        if let Some(change) = assign(&mut self.values, &said.key, said) {
            return Ok(change?);
        }
        if let Some(key) = within(&said.key, STRATEGY) {
            self.refuse_players_alone(key, said)?;
            let change = self.strategies.apply(key, said, &StrategyScope::new(self.game.info()))?;
            let key = format!("{STRATEGY}.{}", change.key).trim_end_matches('.').to_owned();
            return Ok(Change { key, ..change });
        }
        if let (Some(name), Some(vocabulary)) = (within(&said.key, COUNTERS), self.info().vocabulary()) {
            return Ok(set_counter(&mut self.counters, vocabulary, name, said)?);
        }
        for table in &mut self.tables {
            let name = table.keys.name;
            if same_name(&said.key, &format!("{name}_file")) {
                return table.replace(said);
            } else if same_name(&said.key, &format!("add_{name}")) {
                return table.add(said);
            } else if name == RULES && same_name(&said.key, RULE_ORDER) {
                return Ok(table.set_order(said)?);
            } else if let Some(cell) = within(&said.key, name) {
                return Ok(table.set_cell(cell, said)?);
            }
        }
        Err(unknown_key(self.info(), self.all_games, &said.key).at(said.place.clone()).into())
    }

    /// A solo game has no players to name, as another game has.
    fn refuse_players_alone(&self, key: &str, said: &Assignment) -> Result<(), Problem> {
        let first = key.split('.').next().unwrap_or(key);
        let mut others = self.all_games.iter().filter_map(|game| game.info().multiplayer.as_ref());
        match others.find(|other| other.number(first).is_some()) {
            Some(other) if self.info().multiplayer.is_none() => {
                let cause = format!("names a {}, but {} is played alone", other.noun, self.info().title);
                Err(said.wrong(Problem::new(cause).fix(format!("Leave the {} out.", other.noun))))
            }
            _ => Ok(()),
        }
    }

    /// A copy whose command line sets one more key. The user's flags for that key, or within it, give way.
    pub(crate) fn with_flag_for(&self, key: &str, value: &str) -> Self {
        let sets_key = |flag: &Flag| match flag.name {
            "--set" => flag.value.split(['=', '.']).next().is_some_and(|first| same_name(first, key)),
            other => other.strip_prefix("--") == Some(key),
        };
        let mut copy = self.clone();
        copy.flags.retain(|flag| !sets_key(flag));
        copy.flags.push(if key == STRATEGY {
            Flag::new("--strategy", value)
        } else {
            Flag::new("--set", format!("{key}={value}"))
        });
        copy
    }

    /// A copy with these assignments made, and named after them.
    pub(crate) fn assigned_and_renamed(&self, assignments: &[Assignment]) -> Result<Self, Problems> {
        let mut copy = self.clone();
        let changes = copy.apply(assignments)?;
        // A `*` may stand for hundreds of keys.
        copy.name = match assignments.iter().any(|said| is_pattern(&said.key)) {
            true => assignments.iter().map(Assignment::to_string).collect::<Vec<_>>().join("; "),
            false => joined(&changes),
        };
        copy.description.clear();
        Ok(copy)
    }

    /// Gives every player, or one, an `Arc` of the game's `Strategy` trait.
    pub(crate) fn plug_in(
        &mut self,
        player: Option<usize>,
        name: &str,
        strategy: Arc<dyn Any + Send + Sync>,
    ) -> Result<(), Problem> {
        self.strategies.plug_in(player, name, strategy, &StrategyScope::new(self.game.info()))
    }
}
