mod keys;
mod language;
mod play;
mod purse;

use self::purse::{CATALOG, Purse, Table};
use super::rule::RuleSet;
use crate::config::assignment::Assignment;
use crate::config::variant::Variant;
use crate::engine::streams::Streams;
use crate::error::Problems;

/// Purse with some `KEY=VALUE; ...` set. A key with no dot is a column of the rule `it`.
fn checked(settings: &str) -> Result<Variant, Problems> {
    let mut assignments = Assignment::parse_all("--set", settings)?;
    for said in assignments.iter_mut().filter(|said| !said.key.contains('.')) {
        said.key.insert_str(0, "rules.it.");
    }
    let mut config = CATALOG.game("purse").unwrap();
    config.apply(&assignments)?;
    Variant::new(config)
}

#[track_caller]
fn variant(settings: &str) -> Variant {
    checked(settings).unwrap_or_else(|problems| panic!("{settings}: {problems}"))
}

#[track_caller]
fn error(settings: &str) -> String {
    checked(settings).err().unwrap_or_else(|| panic!("{settings} was accepted")).to_string()
}

fn rule_set(variant: &Variant) -> RuleSet<Purse> {
    RuleSet::compile(&variant.settings, &purse::names()).unwrap()
}

/// The first game's end.
#[track_caller]
fn played(settings: &str) -> Table {
    Table::play(&rule_set(&variant(settings)), Streams::new(1, 1))
}
