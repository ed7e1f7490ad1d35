//! Every value in force for one variant, each already legal for its own key.

use std::any::Any;
use std::collections::BTreeMap;
use std::sync::Arc;

use super::script::Script;
use crate::error::{Place, Problem};
use crate::schema::keys::{CORE, Key, Source, TableKeys};
use crate::schema::value::Value;

#[derive(Clone, Debug)]
pub(crate) struct Setting {
    pub(crate) key: &'static Key,
    pub(crate) value: Value,
    pub(crate) source: Source,
    /// Where the user wrote it.
    pub(crate) place: Option<Place>,
}

/// The values of a list of keys. Asking for an undeclared key is a bug, and panics.
#[derive(Clone, Debug, Default)]
pub(crate) struct Values(pub(crate) Vec<Setting>);

impl Values {
    pub(crate) fn setting(&self, name: &str) -> &Setting {
        let found = self.0.iter().find(|setting| setting.key.name == name);
        found.unwrap_or_else(|| panic!("`{name}` is not declared"))
    }

    pub(crate) fn get(&self, name: &str) -> &Value {
        &self.setting(name).value
    }

    /// A whole number whose declared limits lie within 0 and 255.
    pub(crate) fn byte(&self, name: &str) -> u8 {
        self.get(name).int() as u8
    }

    pub(crate) fn is(&self, name: &str, choice: &str) -> bool {
        self.get(name).text() == choice
    }

    /// The keys whose values differ from those in another list of the same keys.
    fn unlike(&self, other: &Self) -> impl Iterator<Item = &'static str> {
        self.0
            .iter()
            .zip(&other.0)
            .filter(|(own, theirs)| own.value != theirs.value)
            .map(|(own, _)| own.key.name)
    }

    /// A problem between several keys, placed at the first of them that the user set.
    pub(crate) fn clash(&self, names: &[&str], cause: String) -> Problem {
        let place = names.iter().find_map(|name| self.setting(name).place.clone());
        Problem { place, cause, fix: None }
    }
}

/// One row of a table.
#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub(crate) id: String,
    pub(crate) cells: Values,
}

impl Entry {
    pub(crate) fn name(&self) -> &str {
        self.cells.get("name").text()
    }

    pub(crate) fn set(&self) -> &str {
        self.cells.get("set").text()
    }
}

#[derive(Clone, Debug)]
pub(crate) struct DataTable {
    pub(crate) keys: &'static TableKeys,
    pub(crate) entries: Vec<Arc<Entry>>,
}

impl DataTable {
    /// The sets other than the core one, in the order in which they first appear.
    pub(crate) fn expansions(&self) -> Vec<&str> {
        let mut sets = Vec::new();
        for set in self.entries.iter().map(|entry| entry.set()) {
            if set != CORE && !sets.contains(&set) {
                sets.push(set);
            }
        }
        sets
    }
}

/// How one player plays: options, perhaps under a script or a Rust strategy.
#[derive(Clone, Debug)]
pub(crate) struct StrategyConfig {
    pub(crate) name: String,
    pub(crate) description: String,
    pub(crate) options: Values,
    pub(crate) script: Option<Arc<Script>>,
    /// An `Arc` of the game's own `Strategy` trait.
    pub(crate) plugged_in: Option<Arc<dyn Any + Send + Sync>>,
}

#[derive(Clone, Debug)]
pub(crate) struct Settings {
    pub(crate) values: Values,
    pub(crate) tables: Vec<DataTable>,
    pub(crate) tactics: StrategyConfig,
    /// The seats that play differently, counted from 1, and where that was said.
    pub(crate) seats: Vec<(usize, StrategyConfig, Place)>,
    /// The only subjects to play; empty for all of them.
    pub(crate) only: Vec<String>,
}

impl Settings {
    /// Whether every seat would make the same choices under both, whatever their strategies are called.
    pub(crate) fn plays_as(&self, other: &Self) -> bool {
        let (own, theirs) = (&self.tactics, &other.tactics);
        let plain = self.seats.is_empty() && other.seats.is_empty();
        plain && own.script == theirs.script && own.options.unlike(&theirs.options).next().is_none()
    }

    /// The rows of its tables that are new, gone or changed, as `golem (penalty)`.
    pub(crate) fn rows_unlike(&self, other: &Self) -> Vec<String> {
        let mut rows = Vec::new();
        for (own, theirs) in self.tables.iter().zip(&other.tables) {
            let mut left: BTreeMap<&str, &Entry> =
                theirs.entries.iter().map(|it| (it.id.as_str(), &**it)).collect();
            for entry in &own.entries {
                let before = left.remove(entry.id.as_str());
                let how = before.map_or(vec!["new"], |before| entry.cells.unlike(&before.cells).collect());
                rows.extend((!how.is_empty()).then(|| format!("{} ({})", entry.id, how.join(", "))));
            }
            rows.extend(left.keys().map(|id| format!("{id} (gone)")));
        }
        rows
    }

    /// Whether a row of a table takes part in the game.
    pub(crate) fn plays(&self, table: &DataTable, entry: &Entry) -> bool {
        let Some(key) = table.keys.sets_key else {
            return self.only.is_empty() || self.only.contains(&entry.id);
        };
        let chosen = self.values.get(key).items().iter().any(|set| set.text() == entry.set());
        (chosen || entry.set() == CORE) && table.keys.copies.is_none_or(|it| entry.cells.get(it).int() > 0)
    }

    pub(crate) fn played<'a>(&'a self, table: &'a DataTable) -> impl Iterator<Item = &'a Entry> {
        table.entries.iter().map(AsRef::as_ref).filter(|entry| self.plays(table, entry))
    }

    /// Each assumed value that takes part in the game: its full key, itself, and its row if it has one.
    pub(crate) fn assumed(&self) -> Vec<(String, &Setting, Option<&Entry>)> {
        let assumed = |setting: &&Setting| setting.source == Source::Assumed;
        let mut all: Vec<_> =
            self.values.0.iter().filter(assumed).map(|it| (it.key.name.to_owned(), it, None)).collect();
        for table in &self.tables {
            for entry in self.played(table) {
                let key = |cell: &Setting| format!("{}.{}.{}", table.keys.name, entry.id, cell.key.name);
                all.extend(entry.cells.0.iter().filter(assumed).map(|cell| (key(cell), cell, Some(entry))));
            }
        }
        all
    }
}
