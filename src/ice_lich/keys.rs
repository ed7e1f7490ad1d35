//! Ice Lich's keys, columns and strategy options. Their defaults are in `rules/built-in/ice-lich`.

use super::cards::{Card, Deck};
use super::effect::{ABILITIES, Change, Effect};
use super::roll::Roll;
use crate::engine::keys::{CORE, Column, Doubt, Key, Kind, TableKeys};
use crate::engine::settings::Entry;
use crate::engine::value::Value;

pub(super) const MOST_SETS: usize = 16;
pub(super) const MOST_IN_A_DECK: usize = 1000;
pub(super) const MOST_CARRIED: usize = 8;
pub(super) const BEST_ABILITY: i64 = 15;

const TARGET: Kind = Kind::Int(2, 30);
const EFFECT: Kind = Kind::Phrase { read: Effect::restate, about: Effect::ABOUT };

pub(super) static KEYS: &[Key] = &[
    Key::new("floors", Kind::Int(0, 30), "Floors below the Lich; 0 is the fight alone").printed(),
    Key::new("rooms_per_floor", Kind::Int(1, 10), "Rooms dealt to each floor").printed(),
    Key::new("target", TARGET, "What 2d6 plus an ability must reach").printed(),
    Key::new("meter_cap", Kind::Int(1, 30), "The ceiling of health, sanity and luck").printed(),
    Key::new("carry_limit", Kind::Int(0, MOST_CARRIED as i64), "Items that can be held").printed(),
    Key::new("lich_health", Kind::Int(1, 30), "Successes needed to destroy the Lich").printed(),
    Key::new(
        "expansions",
        Kind::List { of: &Kind::Id, least: 0, most: MOST_SETS },
        "The sets played besides core: doom, stairs, ancient-dead, or your own",
    ),
    Key::new(
        "stairs",
        Kind::Choice(&["one-per-floor", "shuffled-in"]),
        "Whether each floor but the top gets a stairs card, or they join the room deck",
    )
    .assumed(Doubt::Switch),
];

const fn column(key: Key, aliases: &'static [&'static str], blank: Option<&'static str>) -> Column {
    Column { key, aliases, blank }
}

const fn stat(
    name: &'static str,
    kind: Kind,
    aliases: &'static [&'static str],
    help: &'static str,
) -> Column {
    column(Key::new(name, kind, help).doubted(Doubt::ByOne), aliases, None)
}

const NAME: Column = column(Key::new("name", Kind::Name, "As it is printed").printed(), &[], None);
const SET: Column =
    column(Key::new("set", Kind::Id, "The set that it comes in").printed(), &["expansion"], Some(CORE));
const ABILITY: Kind = Kind::Int(-5, BEST_ABILITY);

pub(super) const CARDS: usize = 0;
pub(super) const CHARACTERS: usize = 1;

pub(super) static TABLES: &[TableKeys] = &[
    TableKeys {
        name: "cards",
        noun: "card",
        columns: &[
            NAME,
            SET,
            column(
                Key::new("deck", Kind::Choice(&Deck::IDS), "The deck that it is in").printed(),
                &["type"],
                None,
            ),
            column(
                Key::new("copies", Kind::Int(0, MOST_IN_A_DECK as i64), "How many there are; 0 takes it out")
                    .doubted(Doubt::ByOne),
                &["qty", "count", "quantity"],
                Some("1"),
            ),
            column(
                Key::new(
                    "roll",
                    Kind::Phrase { read: Roll::restate, about: Roll::ABOUT },
                    "The ability tested, if any",
                )
                .doubted(Doubt::Other(other_rolls)),
                &[],
                Some(""),
            ),
            column(
                Key::new("target", TARGET, "Its own target, if not the rule's").doubted(Doubt::ByOne),
                &[],
                Some(""),
            ),
            column(
                Key::new("optional", Kind::Bool, "Whether it may be left unresolved").doubted(Doubt::Switch),
                &[],
                Some("no"),
            ),
            column(
                Key::new("effect", EFFECT, "What a success gives, or what a card with no roll does")
                    .doubted(Doubt::Other(|card| other_effects(card, "effect"))),
                &[],
                Some(""),
            ),
            column(
                Key::new("penalty", EFFECT, "What a failure costs")
                    .doubted(Doubt::Other(|card| other_effects(card, "penalty"))),
                &[],
                Some(""),
            ),
        ],
        built_in: include_str!("../../rules/built-in/ice-lich/cards.csv"),
        most_rows: 2000,
        by_sheet: Some("deck"),
        copies: Some("copies"),
        sets_key: Some("expansions"),
        // No fault depends on the rules' target.
        check_row: |entry| Card::new(entry, 0).map(drop),
    },
    TableKeys {
        name: "characters",
        noun: "character",
        columns: &[
            NAME,
            SET,
            stat("str", ABILITY, &["strength"], "Added to STR rolls"),
            stat("dex", ABILITY, &["dexterity"], "Added to DEX rolls"),
            stat("int", ABILITY, &["intelligence"], "Added to INT rolls"),
            stat("health", Kind::Int(1, 30), &[], "Health at the start"),
            stat("sanity", Kind::Int(1, 30), &[], "Sanity at the start"),
            stat("luck", Kind::Int(0, 30), &[], "Luck at the start"),
        ],
        built_in: include_str!("../../rules/built-in/ice-lich/characters.csv"),
        most_rows: 64,
        by_sheet: None,
        copies: None,
        sets_key: None,
        check_row: |_| Ok(()),
    },
];

pub(super) static OPTIONS: &[Key] = &[
    Key::new("reroll", Kind::Bool, "Whether to spend luck at all"),
    Key::new(
        "keep_luck",
        Kind::Int(0, 30),
        "On the climb, re-roll only while luck is above this, or when the penalty would end the game",
    ),
    Key::new(
        "margin",
        Kind::Int(0, 31),
        "Take on an optional card only if its stake would leave both health and sanity at this or more",
    ),
    Key::new("shortcuts", Kind::Bool, "Whether to take every shortcut, or none"),
    Key::new(
        "expert",
        Kind::Bool,
        "Whether to play as the expert, who falls back on the options only where it cannot plan",
    ),
];

fn other_rolls(card: &Entry) -> Vec<Value> {
    if card.cells.get("roll").is_blank() { Vec::new() } else { ABILITIES.map(Value::from).into() }
}

/// Each amount moved by one. A card with no amount gets a small gain or cost.
fn other_effects(card: &Entry, column: &str) -> Vec<Value> {
    let Ok(Effect::Fixed(mut change)) = Effect::read(card.cells.get(column).text()) else {
        return Vec::new();
    };
    let moved = |mut change: Change, at: usize, by: i8| {
        *change.amounts()[at] += by;
        Value::Text(change.to_string())
    };
    let named: Vec<usize> =
        change.amounts().iter().enumerate().filter(|(_, it)| ***it != 0).map(|it| it.0).collect();
    let health_and_sanity = vec![0, 1];
    let places = if named.is_empty() { health_and_sanity } else { named };
    places.into_iter().flat_map(|at| [-1, 1].map(|by| moved(change, at, by))).collect()
}
