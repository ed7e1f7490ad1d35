//! Tables of cards or characters: their declared columns, and their rows.

use std::sync::Arc;

use indexmap::IndexSet;
use unicode_normalization::UnicodeNormalization;

use super::keys::Key;
use super::language::vocabulary::Vocabulary;
use super::value::Value;
use super::values::{Setting, Values};
use crate::error::{Problem, Problems};
use crate::words::{kebab, plain_signs, same_name};

/// A table of cards or characters, whose cells are keys too: `cards.golem.penalty`.
#[derive(Debug)]
pub(crate) struct TableKeys {
    /// The plural, as in `cards`, `cards_file` and `add_cards`.
    pub(crate) name: &'static str,
    pub(crate) noun: &'static str,
    /// All but `id` and `assumed`, which every table has. They begin with `name`, and `set` or `text`.
    pub(crate) columns: &'static [TableColumn],
    /// The built-in table, as CSV; empty if there is none.
    pub(crate) built_in: &'static str,
    pub(crate) max_rows: usize,
    /// The column that a sheet's name may stand in for.
    pub(crate) by_sheet: Option<&'static str>,
    /// The column that counts repeated rows.
    pub(crate) copies: Option<&'static str>,
    pub(crate) rows: RowUse,
    /// Finds the faults that lie between one row's cells.
    pub(crate) check_row: fn(&Entry) -> Result<(), Problems>,
}

/// When a table's rows take part in a game.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum RowUse {
    /// When their set is the core one, or is listed in this key.
    InSets(&'static str),
    /// Each is a character, who plays games of their own.
    Characters,
    /// Each is an own rule in this vocabulary, played while it is enabled.
    Rules(&'static Vocabulary),
}

/// The columns that do not bear on play.
pub(crate) const LABEL_COLUMNS: usize = 2;
/// The set that is always played.
pub(crate) const CORE: &str = "core";

impl TableKeys {
    /// Present in the table of own rules.
    pub(crate) fn vocabulary(&self) -> Option<&'static Vocabulary> {
        if let RowUse::Rules(vocabulary) = self.rows { Some(vocabulary) } else { None }
    }

    /// The key that lists the sets in play.
    pub(crate) fn sets_key(&self) -> Option<&'static str> {
        if let RowUse::InSets(key) = self.rows { Some(key) } else { None }
    }

    pub(crate) fn column(&self, name: &str) -> Option<usize> {
        let named = |column: &TableColumn| {
            same_name(column.key.name, name) || column.aliases.iter().any(|alias| same_name(alias, name))
        };
        self.columns.iter().position(named)
    }
}

#[derive(Debug)]
pub(crate) struct TableColumn {
    pub(crate) key: Key,
    /// Other headers that mean it.
    pub(crate) aliases: &'static [&'static str],
    /// What an empty cell means; `None` if the column is required.
    pub(crate) blank: Option<&'static str>,
}

impl TableColumn {
    /// Whether an empty cell says "nothing" or "no", rather than saying nothing.
    pub(crate) fn empties(&self) -> bool {
        matches!(self.blank, Some("" | "no"))
    }

    /// A cell's value in standard form.
    pub(crate) fn read(&self, raw: &Value) -> Result<Value, Problem> {
        match self.blank.filter(|_| matches!(raw, Value::Text(text) if plain_signs(text).is_empty())) {
            Some("") => Ok(Value::BLANK),
            Some(default) => self.key.value_type.read(&default.into()),
            None => self.key.value_type.read(raw),
        }
    }
}

/// One row of a table.
#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub(crate) id: String,
    pub(crate) cells: Values,
}

impl Entry {
    /// Its id, if it has no other.
    pub(crate) fn name(&self) -> &str {
        Some(self.cells.text("name")).filter(|name| !name.is_empty()).unwrap_or(&self.id)
    }

    /// Its cells but for its name and set, which do not bear on how it plays.
    pub(crate) fn play_cells(&self) -> &[Setting] {
        &self.cells.0[LABEL_COLUMNS..]
    }

    /// Whether two rows of one table and one set differ only in name.
    pub(crate) fn plays_like(&self, other: &Self) -> bool {
        self.set() == other.set()
            && self.play_cells().iter().zip(other.play_cells()).all(|(own, theirs)| own.value == theirs.value)
    }

    pub(crate) fn set(&self) -> &str {
        self.cells.find("set").and_then(|set| set.value.as_text()).unwrap_or(CORE)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct DataTable {
    pub(crate) keys: &'static TableKeys,
    pub(crate) entries: Vec<Arc<Entry>>,
}

impl PartialEq for DataTable {
    fn eq(&self, other: &Self) -> bool {
        let same = |(own, theirs): (&Arc<Entry>, &Arc<Entry>)| {
            Arc::ptr_eq(own, theirs)
                || (own.id == theirs.id && own.cells.differences(&theirs.cells).is_empty())
        };
        self.entries.len() == other.entries.len() && self.entries.iter().zip(&other.entries).all(same)
    }
}

/// The rows with this id or, if there are none, with this name. An accent may be stored apart from its letter.
pub(crate) fn called<'a>(tables: &[&'a DataTable], name: &str) -> Vec<&'a Entry> {
    let (wanted, all) = (kebab(name), || tables.iter().flat_map(|table| &table.entries).map(AsRef::as_ref));
    let is_it = |text: &str| kebab(text) == wanted || kebab(&text.nfd().collect::<String>()) == wanted;
    let by_id: Vec<&Entry> = all().filter(|entry| entry.id == wanted).collect();
    if by_id.is_empty() {
        all().filter(|entry| is_it(&entry.id) || is_it(entry.name())).collect()
    } else {
        by_id
    }
}

impl DataTable {
    /// The sets other than the core one, in the order in which they first appear.
    pub(crate) fn expansions(&self) -> Vec<&str> {
        let sets: IndexSet<&str> = self.entries.iter().map(|entry| entry.set()).collect();
        sets.into_iter().filter(|&set| set != CORE).collect()
    }
}
