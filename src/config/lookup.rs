//! Finds what a key names in some settings: one setting, or several if it has a `*`.

use super::counters::counter_id;
use super::key_names::{fits, key_names};
use crate::engine::info::GameInfo;
use crate::engine::settings::{STRATEGY, Settings};
use crate::error::Problem;
use crate::schema::language::table::COUNTERS;
use crate::schema::tables::{DataTable, Entry, RowUse};
use crate::schema::values::{Setting, Values};
use crate::words::{kebab, quoted, same_name};

pub(crate) struct FoundSetting<'a> {
    pub(crate) setting: &'a Setting,
    /// The character whose cell it is, if it is one.
    pub(super) character: Option<String>,
}

pub(super) fn find<'a>(info: &GameInfo, settings: &'a Settings, key: &str) -> Option<FoundSetting<'a>> {
    let named = |all: &'a Values, name: &str| {
        let setting = all.0.iter().find(|setting| same_name(setting.key.name, name))?;
        Some(FoundSetting { setting, character: None })
    };
    if let Some(found) = named(&settings.values, key) {
        return Some(found);
    }
    let (first, rest) = key.split_once('.')?;
    if same_name(first, COUNTERS) {
        let counter = settings.counters.iter().find(|counter| counter.id == counter_id(rest))?;
        return Some(FoundSetting { setting: &counter.start, character: None });
    }
    let (owner, last) = rest.rsplit_once('.').unwrap_or(("", rest));
    if same_name(first, STRATEGY) {
        let player = info.multiplayer.as_ref().and_then(|multiplayer| multiplayer.number(owner));
        let strategy = player.map_or(&settings.strategy, |number| settings.strategy_of(number));
        return named(&strategy.options, last);
    }
    let table = settings.tables.iter().find(|table| same_name(table.keys.name, first))?;
    let id = kebab(owner);
    let entry = table.entries.iter().find(|entry| entry.id == id)?;
    let character = (table.keys.rows == RowUse::Characters).then_some(id);
    Some(FoundSetting { setting: &entry.cells.0[table.keys.column(last)?], character })
}

/// Whether a key has a `*` that stands for several. One within a card's name, such as `Star*`, does not.
pub(super) fn is_pattern(key: &str) -> bool {
    key.split('.').any(|part| part.trim() == "*") || (key.contains('*') && key.matches('.').count() < 2)
}

/// The keys that a pattern stands for. Among a table's rows, it stands for those that are `wanted`.
pub(super) fn expand(
    info: &GameInfo,
    settings: &Settings,
    pattern: &str,
    wanted: impl Fn(&DataTable, &Entry) -> bool,
) -> Result<Vec<String>, Problem> {
    let Some((before, after)) = pattern.split_once('*') else { return Ok(vec![pattern.to_owned()]) };
    let (owner, mut keys) = (before.trim_end_matches('.'), Vec::new());
    if let Some(table) = settings.tables.iter().find(|it| same_name(it.keys.name, owner)) {
        let entries = table.entries.iter().filter(|entry| wanted(table, entry));
        let written = after.trim_start_matches('.');
        let column = table.keys.column(written).map_or(written, |at| table.keys.columns[at].key.name);
        keys.extend(entries.map(|entry| format!("{}.{}.{column}", table.keys.name, entry.id)));
    } else if same_name(owner, COUNTERS) {
        keys.extend(settings.counters.iter().map(|counter| format!("{COUNTERS}.{}{after}", counter.id)));
    } else {
        keys = key_names(info);
        keys.retain(|name| fits(name, pattern));
    }
    if keys.is_empty() {
        let fix = format!("`towerlab rules {}` lists the keys.", info.id);
        return Err(Problem::new(format!("{} matches no key", quoted(pattern))).fix(fix));
    }
    Ok(keys)
}
