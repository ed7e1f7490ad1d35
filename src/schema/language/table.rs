//! The `rules` table and the `counters` keys, which are the same in every game that has own rules.

use super::expression::MAX_VALUE;
use super::vocabulary::Vocabulary;
use crate::schema::keys::{Key, Uncertainty};
use crate::schema::tables::{RowUse, TableColumn, TableKeys};
use crate::schema::value_type::ValueType;

pub(crate) const RULES: &str = "rules";
pub(crate) const COUNTERS: &str = "counters";

pub(crate) const MAX_RULES: usize = 64;
pub(crate) const MAX_COUNTERS: usize = 16;

/// A counter stays within this, and its negative.
pub(crate) const COUNTER_BOUND: i8 = 100;

/// The most lists of effects, or drawn cards, among which a player may choose.
pub(crate) const MAX_CHOICES: usize = 8;

/// The most characters in a cell.
pub(crate) const MAX_CELL_LENGTH: usize = 500;

pub(crate) static COUNTER_START: Key = Key::new(
    "start",
    ValueType::Int(-(COUNTER_BOUND as i64), COUNTER_BOUND as i64),
    "What each player's counter starts at",
);

const fn text(about: &'static str) -> ValueType {
    ValueType::Text { most: MAX_CELL_LENGTH, about }
}

const fn required(key: Key, aliases: &'static [&'static str]) -> TableColumn {
    TableColumn { key, aliases, blank: None }
}

const fn column(key: Key, aliases: &'static [&'static str], blank: &'static str) -> TableColumn {
    TableColumn { key, aliases, blank: Some(blank) }
}

const CONDITION: ValueType = text("a condition");
const EFFECTS: ValueType = text("effects, with commas between them, and `or` between choices");
const NUMBER: ValueType = ValueType::Int(-MAX_VALUE as i64, MAX_VALUE as i64);

pub(crate) static COLUMNS: &[TableColumn] = &[
    column(Key::new("name", ValueType::Name, "What results call it, if not its id"), &["rule"], ""),
    column(
        Key::new(
            "text",
            text("any text"),
            "The rule in your own words, which results show; `{n}` stands for its number",
        ),
        &["description"],
        "",
    ),
    column(
        Key::new(
            "owner",
            ValueType::Id,
            "Whose rule it is, by id or by name; empty or `all` for everybody's",
        ),
        &[],
        "",
    ),
    column(
        Key::new(
            "whom",
            text("chosen, richest, poorest, left, right or robbed"),
            "In a game for several: the other player whom its facts and effects concern",
        ),
        &[],
        "",
    ),
    required(Key::new("when", text("a moment"), "When it is tried"), &["moment", "trigger"]),
    column(Key::new("if", CONDITION, "What must hold for it to fire"), &["condition"], ""),
    required(Key::new("do", EFFECTS, "What it does"), &["then", "effect"]),
    column(
        Key::new("else", EFFECTS, "What it does when `if` is false; not with `optional` or `limit`"),
        &[],
        "",
    ),
    column(
        Key::new("limit", text("a limit, such as `1 per game`"), "How often it may fire, for each player"),
        &[],
        "",
    ),
    column(Key::new("optional", ValueType::Bool, "Whether the player is asked"), &[], "no"),
    column(Key::new("use_if", CONDITION, "When a fixed strategy says yes, if not always"), &[], ""),
    column(
        Key::new(
            "n",
            NUMBER,
            "A number that the other columns may name, so that `sweep` and `tune` can move it",
        )
        .uncertain(Uncertainty::ByOne),
        &[],
        "",
    ),
    column(Key::new("enabled", ValueType::Bool, "Whether it is played"), &[], "yes"),
];

/// A game has own rules if this is the last of its tables.
pub(crate) const fn rules_table(vocabulary: &'static Vocabulary) -> TableKeys {
    TableKeys {
        name: RULES,
        noun: "rule",
        columns: COLUMNS,
        built_in: "",
        max_rows: MAX_RULES,
        by_sheet: None,
        copies: None,
        rows: RowUse::Rules(vocabulary),
        // A rule can be checked only against a whole variant's names and counters.
        check_row: |_| Ok(()),
    }
}
