//! `counters.ID = START`: numbers that own rules keep for each player.

use super::assignment::Assignment;
use crate::engine::settings::CounterSetting;
use crate::error::Problem;
use crate::schema::change::Change;
use crate::schema::keys::Source;
use crate::schema::language::check::is_reserved;
use crate::schema::language::table::{COUNTER_START, COUNTERS, MAX_COUNTERS};
use crate::schema::language::vocabulary::Vocabulary;
use crate::schema::values::Setting;
use crate::words::kebab;

/// A counter's id as rules spell it, where a hyphen would be a minus sign.
pub(super) fn counter_id(name: &str) -> String {
    kebab(name).replace('-', "_")
}

/// Declares a counter, or changes its start.
pub(super) fn set_counter(
    counters: &mut Vec<CounterSetting>,
    vocabulary: &Vocabulary,
    name: &str,
    said: &Assignment,
) -> Result<Change, Problem> {
    let id = counter_id(name);
    let wrong = |cause: &str, fix: &str| Err(said.wrong(Problem::new(cause).fix(fix)));
    if name.contains('.') || !id.starts_with(char::is_alphabetic) {
        return wrong(
            "does not name a counter",
            "Write counters.ID = START, where the id begins with a letter.",
        );
    }
    if is_reserved(vocabulary, &id) {
        let cause = format!("declares `{id}`, which rules already use for something else");
        return wrong(&cause, "Choose another name.");
    }
    let value = said.read(COUNTER_START.value_type)?;
    let change = Change::new(format!("{COUNTERS}.{id}"), value.clone());
    let start = Setting { key: &COUNTER_START, value, source: Source::User, place: Some(said.place.clone()) };
    match counters.iter().position(|counter| counter.id == id) {
        Some(index) => counters[index].start = start,
        None if counters.len() < MAX_COUNTERS => counters.push(CounterSetting { id, start }),
        None => return wrong(&format!("is past the limit of {MAX_COUNTERS} counters"), "Take one out."),
    }
    Ok(change)
}
