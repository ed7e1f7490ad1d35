//! Which keys a game has, and what an unknown one was likely meant to be.

use crate::engine::game::Game;
use crate::engine::info::GameInfo;
use crate::engine::settings::STRATEGY;
use crate::error::Problem;
use crate::schema::language::table::COUNTERS;
use crate::words::{kebab, nearest, quoted, same_name};

/// The key that lists own rules in the order in which they are to be tried.
pub(super) const RULE_ORDER: &str = "rule_order";

/// The rest of a dotted key whose first part is `first`.
pub(crate) fn within<'a>(key: &'a str, first: &str) -> Option<&'a str> {
    let (head, rest) = key.split_once('.').unwrap_or((key, ""));
    same_name(head, first).then_some(rest)
}

/// The game's keys, less the cells of its tables.
pub(super) fn key_names(info: &GameInfo) -> Vec<String> {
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
pub(super) fn fits(name: &str, key: &str) -> bool {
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
