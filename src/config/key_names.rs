//! Which keys a game has, which settings a key names, and what an unknown one was likely meant to be.

use super::counters::counter_id;
use crate::engine::game::Game;
use crate::engine::info::GameInfo;
use crate::engine::settings::{STRATEGY, Settings};
use crate::error::Problem;
use crate::schema::language::table::COUNTERS;
use crate::schema::tables::{DataTable, Entry, RowUse};
use crate::schema::values::{Setting, Values};
use crate::words::{kebab, nearest, quoted, same_name};

/// The key that lists own rules in the order in which they are to be tried.
pub(super) const RULE_ORDER: &str = "rule_order";

/// The rest of a dotted key whose first part is `first`.
pub(crate) fn within<'a>(key: &'a str, first: &str) -> Option<&'a str> {
    let (head, rest) = key.split_once('.').unwrap_or((key, ""));
    same_name(head, first).then_some(rest)
}

/// The game's keys, less the cells of its tables.
fn key_names(info: &GameInfo) -> Vec<String> {
    let mut names: Vec<String> = info.keys.iter().map(|key| key.name.to_owned()).collect();
    for table in info.tables {
        names.extend([format!("{}_file", table.name), format!("add_{}", table.name)]);
    }
    names.extend(info.vocabulary().map(|_| RULE_ORDER.to_owned()));
    names.push(STRATEGY.to_owned());
    for option in info.options.iter().map(|key| key.name).chain(["script"]) {
        names.push(format!("{STRATEGY}.{option}"));
    }
    names
}

/// Whether a key could be one of this game's, whatever its value.
pub(crate) fn has_key(info: &GameInfo, key: &str) -> bool {
    let of_a_player = match (&info.multiplayer, within(key, STRATEGY)) {
        (Some(multiplayer), Some(rest)) => kebab(rest).starts_with(multiplayer.noun),
        _ => false,
    };
    of_a_player
        || (info.vocabulary().is_some() && within(key, COUNTERS).is_some())
        || info.tables.iter().any(|table| within(key, table.name).is_some())
        || key_names(info).iter().any(|name| fits(name, key))
}

/// Whether `key` is `name`, or stands for it with a `*`.
fn fits(name: &str, key: &str) -> bool {
    match key.split_once('*') {
        Some((start, end)) => kebab(name).starts_with(&kebab(start)) && kebab(name).ends_with(&kebab(end)),
        None => same_name(name, key),
    }
}

/// `games` are all that there are, since the key may be another's.
pub(super) fn unknown_key(info: &GameInfo, games: &[&dyn Game], key: &str) -> Problem {
    let fix = if let Some(other) = games.iter().find(|other| has_key(other.info(), key)) {
        format!("It is a key of {}.", other.info().id)
    } else if let Some(guess) = likely_key(info, key) {
        format!("Did you mean {}?", quoted(&guess))
    } else {
        format!("`towerlab rules {}` lists them all.", info.id)
    };
    Problem::new(format!("{} is not a key of {}", quoted(key), info.id)).fix(fix)
}

fn likely_key(info: &GameInfo, key: &str) -> Option<String> {
    let as_option = format!("{STRATEGY}.{key}");
    if has_key(info, &as_option) {
        return Some(as_option);
    }
    if let Some((first, rest)) = key.split_once('.').filter(|(_, rest)| !rest.is_empty())
        && let Some(table) = nearest(
            first,
            info.tables.iter().map(|table| table.name).chain(info.vocabulary().map(|_| COUNTERS)),
        )
    {
        return Some(format!("{table}.{rest}"));
    }
    let ending = format!("-{}", kebab(key));
    let longer = key_names(info).into_iter().find(|name| kebab(name).ends_with(&ending));
    longer.or_else(|| nearest(key, key_names(info)))
}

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
