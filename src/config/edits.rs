//! The edits that turn one variant into another, so that each can be played alone.

use std::collections::HashMap;
use std::sync::Arc;

use super::key_names::RULE_ORDER;
use super::variant::Variant;
use crate::engine::own_rules::rule::RuleLabel;
use crate::engine::settings::{STRATEGY, Settings};
use crate::schema::change::{Change, joined};
use crate::schema::language::table::COUNTERS;
use crate::schema::tables::{DataTable, Entry};
use crate::schema::value::Value;
use crate::words::counted;

/// One differing key, row or rule, or a group of them.
#[derive(Clone)]
pub(crate) struct Edit {
    /// As results have it, such as `lich_health=8` or `cards.golem (gone)`.
    pub(crate) name: String,
    /// As a summary has it.
    pub(crate) label: String,
    parts: Vec<Part>,
}

/// What an edit takes from the later settings.
#[derive(Clone, PartialEq)]
enum Part {
    Key(usize),
    Counter(String),
    Row {
        table: usize,
        id: String,
    },
    /// The order of a table's own rules.
    Order(usize),
    StrategyOption(usize),
    Strategy,
}

impl Edit {
    fn new(name: String, part: Part) -> Self {
        Self { label: name.clone(), name, parts: vec![part] }
    }

    /// Several edits as one.
    pub(crate) fn together(edits: &[Self]) -> Self {
        let name = |text: fn(&Self) -> &String| match edits {
            [only] => text(only).clone(),
            [first, .., last] => {
                format!("{}, from {} to {}", counted(edits.len(), "edit"), text(first), text(last))
            }
            [] => String::new(),
        };
        let parts = edits.iter().flat_map(|edit| edit.parts.clone()).collect();
        Self { name: name(|it| &it.name), label: name(|it| &it.label), parts }
    }

    pub(crate) fn is_of_a_row(&self) -> bool {
        matches!(self.parts[0], Part::Row { .. })
    }
}

/// Two variants of one game.
#[derive(Clone, Copy)]
pub(crate) struct Revision<'a> {
    pub(crate) before: &'a Variant,
    pub(crate) after: &'a Variant,
}

impl Revision<'_> {
    /// Keys first, then rows. A new counter or set is no edit of its own: it comes with what uses it.
    pub(crate) fn edits(self) -> Vec<Edit> {
        let (before, after, mut edits) = (&*self.before.settings, &*self.after.settings, Vec::new());
        for (place, (old, new)) in before.values.0.iter().zip(&after.values.0).enumerate() {
            if old.value != new.value && !self.only_follows_its_sets(new.key.name) {
                edits.push(Edit::new(
                    Change::new(new.key.name, new.value.clone()).to_string(),
                    Part::Key(place),
                ));
            }
        }
        for new in &after.counters {
            if before.counters.iter().any(|old| old.id == new.id && old.start.value != new.start.value) {
                let name = format!("{COUNTERS}.{}={}", new.id, new.start.value);
                edits.push(Edit::new(name, Part::Counter(new.id.clone())));
            }
        }
        edits.extend(self.strategy_edits());
        for (place, (old, new)) in before.tables.iter().zip(&after.tables).enumerate() {
            if new.keys.vocabulary().is_some() && !shared_ids(old, new).eq(shared_ids(new, old)) {
                let edit = Edit::new(RULE_ORDER.to_owned(), Part::Order(place));
                edits.push(Edit { label: "the order of the rules".to_owned(), ..edit });
            }
            let rules = [&self.after.own_rules[..], &self.before.own_rules].concat();
            edits.extend(row_edits(place, old, new, &rules));
        }
        edits
    }

    /// Whether a key lists sets, and differs only in those that one of the tables lacks.
    fn only_follows_its_sets(self, key: &str) -> bool {
        let (before, after) = (&self.before.settings, &self.after.settings);
        let mut tables = before.tables.iter().zip(&after.tables);
        let Some((old, new)) = tables.find(|(table, _)| table.keys.sets_key() == Some(key)) else {
            return false;
        };
        let plays = |settings: &Settings, set| settings.values.get(key).names().any(|name| name == set);
        let new = new.expansions();
        old.expansions().into_iter().all(|set| !new.contains(&set) || plays(before, set) == plays(after, set))
    }

    fn strategy_edits(self) -> Vec<Edit> {
        let (before, after) = (&self.before.settings, &self.after.settings);
        let (old, new) = (&before.strategy, &after.strategy);
        let players_alike = before.player_strategies.len() == after.player_strategies.len()
            && before.player_strategies.iter().zip(&after.player_strategies).all(|(old, new)| {
                old.number == new.number
                    && old.strategy.script == new.strategy.script
                    && old.strategy.options.differences(&new.strategy.options).is_empty()
            });
        let mut edits = Vec::new();
        for (place, (old, new)) in old.options.0.iter().zip(&new.options.0).enumerate() {
            if old.value != new.value {
                let name = format!("{STRATEGY}.{}={}", new.key.name, new.value);
                edits.push(Edit::new(name, Part::StrategyOption(place)));
            }
        }
        if !players_alike || old.script != new.script || (old.name != new.name && !edits.is_empty()) {
            return vec![Edit::new(format!("{STRATEGY}={}", self.after.strategy_name()), Part::Strategy)];
        }
        edits
    }

    /// The earlier variant with only these edits, named after the last; `None` if its rules are illegal.
    pub(crate) fn with(self, edits: &[&Edit]) -> Option<Variant> {
        let (mut settings, after) = (Settings::clone(&self.before.settings), &*self.after.settings);
        for counter in &after.counters {
            if settings.counters.iter().all(|it| it.id != counter.id) {
                settings.counters.push(counter.clone());
            }
        }
        for part in edits.iter().flat_map(|edit| &edit.parts) {
            take_part(&mut settings, after, part);
        }
        self.play_new_sets(&mut settings);
        let mut variant = self.before.with_settings(settings).ok()?;
        variant.rename(edits.last()?.name.clone());
        Some(variant)
    }

    /// A set is played as soon as it has a row, if the later variant plays it, and not once it has none.
    fn play_new_sets(self, settings: &mut Settings) {
        for (table, old) in settings.tables.iter().zip(&self.before.settings.tables) {
            let Some(key) = table.keys.sets_key() else { continue };
            let (old, later) = (old.expansions(), self.after.settings.values.get(key));
            let Some(listed) = settings.values.0.iter_mut().find(|it| it.key.name == key) else { continue };
            let mut sets = table.expansions();
            sets.retain(|set| {
                if old.contains(set) { &listed.value } else { later }.names().any(|it| it == *set)
            });
            if sets.len() != listed.value.names().count()
                || listed.value.names().any(|it| !sets.contains(&it))
            {
                listed.value = Value::texts(sets);
            }
        }
    }
}

fn take_part(settings: &mut Settings, after: &Settings, part: &Part) {
    match part {
        Part::Key(place) => settings.values.0[*place].clone_from(&after.values.0[*place]),
        Part::StrategyOption(place) => {
            settings.strategy.options.0[*place].clone_from(&after.strategy.options.0[*place])
        }
        Part::Strategy => {
            settings.strategy.clone_from(&after.strategy);
            settings.player_strategies.clone_from(&after.player_strategies);
        }
        Part::Counter(id) => {
            let own = settings.counters.iter_mut().find(|it| it.id == *id);
            if let (Some(own), Some(new)) = (own, after.counters.iter().find(|it| it.id == *id)) {
                own.clone_from(new);
            }
        }
        Part::Row { table, id } => take_row(&mut settings.tables[*table].entries, &after.tables[*table], id),
        Part::Order(table) => {
            let (entries, later) = (&mut settings.tables[*table].entries, &after.tables[*table].entries);
            let rank = |entry: &Entry| later.iter().position(|it| it.id == entry.id);
            // The rules that are to go keep their places.
            let mut staying: Vec<_> = entries.iter().filter(|it| rank(it).is_some()).cloned().collect();
            staying.sort_by_key(|entry| rank(entry));
            for (entry, next) in entries.iter_mut().filter(|it| rank(it).is_some()).zip(staying) {
                *entry = next;
            }
        }
    }
}

/// A new row goes where the later table has it: after the nearest row before it that is here too.
fn take_row(entries: &mut Vec<Arc<Entry>>, later: &DataTable, id: &str) {
    let place_of = |id: &str| entries.iter().position(|entry| entry.id == id);
    let mut from_it_back = later.entries.iter().rev().skip_while(|entry| entry.id != id);
    let new = from_it_back.next().cloned();
    let replaced = match place_of(id) {
        Some(place) => place..place + 1,
        None => {
            let place = from_it_back.find_map(|entry| place_of(&entry.id)).map_or(0, |place| place + 1);
            place..place
        }
    };
    entries.splice(replaced, new);
}

/// The ids that both tables have, in the order of the first.
fn shared_ids<'a>(table: &'a DataTable, other: &'a DataTable) -> impl Iterator<Item = &'a String> {
    table.entries.iter().map(|entry| &entry.id).filter(|id| other.entries.iter().any(|it| it.id == **id))
}

/// A row whose name or text alone has changed plays as before, and is no edit.
fn row_edits(place: usize, old: &DataTable, new: &DataTable, rules: &[RuleLabel]) -> Vec<Edit> {
    let mut unmatched: HashMap<&str, &Entry> = old.entries.iter().map(|it| (it.id.as_str(), &**it)).collect();
    let part = |entry: &Entry| Part::Row { table: place, id: entry.id.clone() };
    let whole_row = |entry: &Entry, how: &str| {
        let name = match new.keys.vocabulary().and(rules.iter().find(|rule| rule.id == entry.id)) {
            Some(rule) => format!("“{}”", rule.text),
            None => entry.name().to_owned(),
        };
        let edit = Edit::new(format!("{}.{} ({how})", new.keys.name, entry.id), part(entry));
        Edit { label: format!("{name} ({how})"), ..edit }
    };

    let mut edits = Vec::new();
    for entry in &new.entries {
        let Some(before) = unmatched.remove(entry.id.as_str()) else {
            edits.push(whole_row(entry, "new"));
            continue;
        };
        if !entry.plays_like(before) {
            let mut cells = Vec::new();
            for column in
                entry.cells.differences(&before.cells).into_iter().filter(|it| !["name", "text"].contains(it))
            {
                cells.push(Change::new(column, entry.cells.get(column).clone()));
            }
            let label = format!("{}: {}", entry.name(), joined(&cells));
            for cell in &mut cells {
                cell.key = format!("{}.{}.{}", new.keys.name, entry.id, cell.key);
            }
            edits.push(Edit { label, ..Edit::new(joined(&cells), part(entry)) });
        }
    }
    for entry in old.entries.iter().filter(|entry| unmatched.contains_key(entry.id.as_str())) {
        edits.push(whole_row(entry, "gone"));
    }
    edits
}
