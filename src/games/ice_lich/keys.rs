//! Ice Lich's keys, columns and strategy options. Their defaults are in `rules/built-in/ice-lich`.

use super::cards::{Card, Deck};
use super::effect::{ABILITIES, Effect};
use super::own_rules::IceLichRules;
use super::roll::Roll;
use crate::engine::settings::{MISTAKES_OPTION, PRACTICE_OPTION};
use crate::schema::keys::Key;
use crate::schema::keys::Uncertainty::{self, AnyChoice, ByOne, Custom};
use crate::schema::language::table::rules_table;
use crate::schema::language::vocabulary::Language;
use crate::schema::tables::{CORE, RowUse, TableColumn, TableKeys};
use crate::schema::value::Value;
use crate::schema::value_type::ValueType;

pub(super) const MAX_SETS: usize = 16;
pub(super) const MAX_IN_A_DECK: usize = 1000;
pub(super) const MAX_CARRIED: usize = 8;
pub(super) const BEST_ABILITY: i64 = 15;

const TARGET: ValueType = ValueType::Int(2, 30);
const DECK: ValueType = ValueType::Choice(&Deck::IDS);
const COPIES: ValueType = ValueType::Int(0, MAX_IN_A_DECK as i64);
const ROLL: ValueType = ValueType::Phrase { read: Roll::restate, about: Roll::ABOUT };
const EFFECT: ValueType = ValueType::Phrase { read: Effect::restate, about: Effect::ABOUT };

pub(super) static KEYS: &[Key] = &[
    Key::new("floors", ValueType::Int(0, 30), "Floors below the Lich; 0 is the fight alone").printed(),
    Key::new("rooms_per_floor", ValueType::Int(1, 10), "Rooms dealt to each floor").printed(),
    Key::new("target", TARGET, "What 2d6 plus an ability must reach").printed(),
    Key::new("meter_cap", ValueType::Int(1, 30), "The ceiling of health, sanity and luck").printed(),
    Key::new("carry_limit", ValueType::Int(0, MAX_CARRIED as i64), "Items that can be held").printed(),
    Key::new("lich_health", ValueType::Int(1, 30), "Successes needed to destroy the Lich").printed(),
    Key::new(
        "expansions",
        ValueType::List { of: &ValueType::Id, least: 0, most: MAX_SETS },
        "The sets played besides core: doom, stairs, ancient-dead, or your own",
    ),
    Key::new(
        "stairs",
        ValueType::Choice(&["one-per-floor", "shuffled-in"]),
        "Whether each floor but the top gets a stairs card, or they join the room deck",
    )
    .assumed(AnyChoice),
    Key::new(
        "lich_cards",
        ValueType::Choice(&["put-back", "run-out"]),
        "Whether each Lich card is put back, or is discarded until none is left to draw",
    )
    .printed(),
    seconds("seconds.card", "The time to turn up a card, read it and apply it"),
    seconds("seconds.throw", "The time to throw the dice and add them up"),
];

const fn seconds(name: &'static str, help: &'static str) -> Key {
    Key::new(name, ValueType::Float(0.0, 600.0), help).assumed(Uncertainty::Factor { neutral: 0.0 })
}

/// A column that must be filled in.
const fn column(name: &'static str, holds: ValueType, doubt: Uncertainty, help: &'static str) -> TableColumn {
    TableColumn { key: Key::new(name, holds, help).uncertain(doubt), aliases: &[], blank: None }
}

/// The same column, where an empty cell means this.
const fn if_blank(blank: &'static str, column: TableColumn) -> TableColumn {
    TableColumn { blank: Some(blank), ..column }
}

const fn ability(name: &'static str, aliases: &'static [&'static str], help: &'static str) -> TableColumn {
    TableColumn { aliases, ..column(name, ValueType::Int(-5, BEST_ABILITY), ByOne, help) }
}

const fn meter(name: &'static str, least: i64, help: &'static str) -> TableColumn {
    let mut column = column(name, ValueType::Int(least, 30), ByOne, help);
    column.key.ceiling = Some("meter_cap");
    column
}

const fn effect(name: &'static str, help: &'static str) -> TableColumn {
    if_blank("", column(name, EFFECT, Custom(other_effects), help))
}

const NAME: TableColumn = column("name", ValueType::Name, Uncertainty::None, "As it is printed");
const SET: TableColumn = TableColumn {
    aliases: &["expansion"],
    ..if_blank(CORE, column("set", ValueType::Id, Uncertainty::None, "The set that it comes in"))
};

const CARD_COLUMNS: &[TableColumn] = &[
    NAME,
    SET,
    TableColumn { aliases: &["type"], ..column("deck", DECK, Custom(other_decks), "The deck that it is in") },
    TableColumn {
        aliases: &["qty", "count", "quantity"],
        ..if_blank("1", column("copies", COPIES, ByOne, "How many there are; 0 takes it out"))
    },
    if_blank("", column("roll", ROLL, Custom(other_rolls), "The ability tested, if any")),
    if_blank("", column("target", TARGET, ByOne, "Its own target, if not the rule's")),
    if_blank("no", column("optional", ValueType::Bool, AnyChoice, "Whether it may be left unresolved")),
    effect("effect", "What a success gives, or what a card with no roll does"),
    effect("penalty", "What a failure costs"),
];

pub(super) const CARDS: usize = 0;
pub(super) const CHARACTERS: usize = 1;

pub(super) static TABLES: &[TableKeys] = &[
    TableKeys {
        name: "cards",
        noun: "card",
        columns: CARD_COLUMNS,
        built_in: include_str!("../../../rules/built-in/ice-lich/cards.csv"),
        max_rows: 2000,
        by_sheet: Some("deck"),
        copies: Some("copies"),
        rows: RowUse::InSets("expansions"),
        // No fault depends on the rules' target.
        check_row: |entry| Card::new(entry, 0).map(drop),
    },
    TableKeys {
        name: "characters",
        noun: "character",
        columns: &[
            NAME,
            SET,
            ability("str", &["strength"], "Added to STR rolls"),
            ability("dex", &["dexterity"], "Added to DEX rolls"),
            ability("int", &["intelligence"], "Added to INT rolls"),
            meter("health", 1, "Health at the start"),
            meter("sanity", 1, "Sanity at the start"),
            meter("luck", 0, "Luck at the start"),
        ],
        built_in: include_str!("../../../rules/built-in/ice-lich/characters.csv"),
        max_rows: 64,
        by_sheet: None,
        copies: None,
        rows: RowUse::Characters,
        check_row: |_| Ok(()),
    },
    rules_table(IceLichRules::VOCABULARY),
];

pub(super) static OPTIONS: &[Key] = &[
    Key::new("reroll", ValueType::Bool, "Whether to spend luck at all"),
    Key::new(
        "keep_luck",
        ValueType::Int(0, 30),
        "On the climb, re-roll only while luck is above this, or when the penalty would end the game",
    ),
    Key::new(
        "margin",
        ValueType::Int(0, 31),
        "Take on an optional card only if its stake would leave both health and sanity at this or more",
    ),
    Key::new("shortcuts", ValueType::Bool, "Whether to take every shortcut, or none"),
    Key::new(
        "expert",
        ValueType::Bool,
        "Whether to play as the expert, who plans where it can and otherwise learns",
    ),
    MISTAKES_OPTION,
    PRACTICE_OPTION,
];

/// A stairs card might be an ordinary room.
fn other_decks(deck: &Value) -> Vec<Value> {
    if deck.as_text() == Some(Deck::Stairs.id()) { vec![Deck::Room.id().into()] } else { Vec::new() }
}

fn other_rolls(roll: &Value) -> Vec<Value> {
    if roll.is_blank() { Vec::new() } else { ABILITIES.map(Value::from).into() }
}

/// Each amount moved by one. A card with no amount gets a small gain or cost.
fn other_effects(effect: &Value) -> Vec<Value> {
    const HEALTH_AND_SANITY: [usize; 2] = [0, 1];
    let Some(Ok(Effect::Fixed(mut list))) = effect.as_text().map(Effect::read) else { return Vec::new() };
    let amounts = list.amounts();
    let mut places: Vec<usize> = (0..amounts.len()).filter(|&at| *amounts[at] != 0).collect();
    if places.is_empty() {
        places = HEALTH_AND_SANITY.into();
    }
    let mut others = Vec::new();
    for at in places {
        for by in [-1, 1] {
            let mut moved = list;
            *moved.amounts()[at] += by;
            others.push(Value::Text(moved.to_string()));
        }
    }
    others
}
