//! Tower Fall's keys and strategy options. Their defaults are in `rules/built-in/tower-fall`.

use super::pieces::{Class, MAX_DICE, MAX_PLAYERS};
use super::pool;
use crate::schema::keys::{Key, Uncertainty};
use crate::schema::value_type::ValueType;

const CLASSES: ValueType =
    ValueType::List { of: &ValueType::Choice(&Class::IDS), least: 0, most: MAX_PLAYERS };
const DIFFICULTY: ValueType = ValueType::Int(1, MAX_DICE as i64);
const FACTOR: ValueType = ValueType::Float(0.0, 1000.0);

const fn reading(name: &'static str, value_type: ValueType, help: &'static str) -> Key {
    Key::new(name, value_type, help).assumed(Uncertainty::AnyChoice)
}

const fn enabled(name: &'static str) -> Key {
    Key::new(name, ValueType::Bool, "Whether anybody can use this ability")
}

const fn factor(name: &'static str, help: &'static str) -> Key {
    Key::new(name, FACTOR, help).assumed(Uncertainty::Factor { neutral: 1.0 })
}

const fn placing(name: &'static str) -> Key {
    factor(name, "Multiplies the odds of collapse when this die is placed")
}

const fn beneath(name: &'static str) -> Key {
    factor(name, "Multiplies the odds of collapse for each such die in the tower")
}

pub(super) static KEYS: &[Key] = &[
    Key::new("players", ValueType::Int(2, MAX_PLAYERS as i64), "Players; the rulebook says 3 or 4").printed(),
    Key::new("dice", ValueType::Phrase { read: pool::restate, about: pool::ABOUT }, "Each player's pool")
        .printed(),
    Key::new(
        "difficulties",
        ValueType::List { of: &DIFFICULTY, least: 1, most: MAX_PLAYERS },
        "The difficulties of a floor's challenges in order; the last repeats",
    )
    .printed(),
    Key::new(
        "floors",
        ValueType::Int(1, 100),
        "The \"set number of levels\"; 100 plays to the last survivor",
    )
    .assumed(Uncertainty::ByOne),
    Key::new("classes", CLASSES, "Classes that are always in the party; the rest are drawn at random"),
    Key::new("first_narrator", ValueType::Choice(&["seat-1", "random"]), "Who narrates the first floor"),
    reading(
        "challenges",
        ValueType::Choice(&["characters", "actors"]),
        "One challenge for each living character, or for each acting player",
    ),
    reading("towers_persist", ValueType::Bool, "Whether towers stay up between floors"),
    reading("steal_last_die", ValueType::Bool, "Whether a player with one die left can be robbed"),
    reading("fallen_narrate", ValueType::Bool, "Whether players who are out still narrate"),
    reading("lost_dice", ValueType::Choice(&["choice", "random"]), "Whether the loser picks which dice go"),
    Key::new("ability_uses", ValueType::Int(0, 9), "How often a player may use an ability").printed(),
    reading(
        "ability_limit",
        ValueType::Choice(&["per-player", "per-class"]),
        "Whether a player's uses are counted in all, or for each class",
    ),
    enabled("abilities.rogue.enabled"),
    enabled("abilities.barbarian.enabled"),
    enabled("abilities.cleric.enabled"),
    Key::new("abilities.cleric.revives", ValueType::Int(1, 12), "Lost dice that the Cleric revives")
        .printed(),
    enabled("abilities.paladin.enabled"),
    Key::new("abilities.paladin.saves", ValueType::Int(0, 12), "Dice that the Paladin saves").printed(),
    enabled("abilities.berserker.enabled"),
    Key::new("abilities.berserker.loss", ValueType::Int(0, 12), "Dice that the Berserker costs every pool")
        .printed(),
    enabled("abilities.wizard.enabled"),
    enabled("abilities.bard.enabled"),
    Key::new("abilities.bard.max_difficulty", DIFFICULTY, "The hardest challenge that the Bard can evade"),
    Key::new(
        "collapse.base",
        FACTOR,
        "The odds of collapse before any factor; 0 means that towers never fall",
    )
    .assumed(Uncertainty::Factor { neutral: 0.0 }),
    placing("collapse.placing.d4"),
    placing("collapse.placing.d6"),
    placing("collapse.placing.d8"),
    placing("collapse.placing.d10"),
    placing("collapse.placing.d12"),
    placing("collapse.placing.d20"),
    beneath("collapse.beneath.d4"),
    beneath("collapse.beneath.d6"),
    beneath("collapse.beneath.d8"),
    beneath("collapse.beneath.d10"),
    beneath("collapse.beneath.d12"),
    beneath("collapse.beneath.d20"),
    factor("collapse.lift", "The odds in lifting a top die, over the odds in placing it there"),
    Key::new(
        "collapse.clumsiness",
        ValueType::OneOr(&FACTOR, &ValueType::List { of: &FACTOR, least: 1, most: MAX_PLAYERS }),
        "Multiplies a player's odds of collapse: one factor for all, or one for each seat",
    )
    .assumed(Uncertainty::Factor { neutral: 1.0 }),
];

pub(super) static OPTIONS: &[Key] = &[
    Key::new(
        "character",
        ValueType::OneOr(&ValueType::Choice(&["random"]), &CLASSES),
        "Which character to pick: at random, or by a list of classes in order of preference",
    ),
    Key::new(
        "challenge",
        ValueType::Choice(&["easiest", "hardest", "random"]),
        "Which open challenge to take",
    ),
    Key::new("stack", ValueType::Choice(&["steadiest", "shakiest", "random"]), "Which die to place next"),
    Key::new("steal", ValueType::Choice(&["safest", "richest", "random"]), "Whose tower to steal from"),
    Key::new(
        "abilities",
        ValueType::OneOr(&ValueType::Bool, &CLASSES),
        "Whether to use abilities, or the only classes whose ability is used",
    ),
    Key::new(
        "ability_risk",
        ValueType::Float(0.0, 1.0),
        "The risk of failing at which an ability is worth using",
    ),
    Key::new("protect", ValueType::Choice(&["self", "anyone"]), "Whose loss the Paladin reduces"),
    Key::new("expert", ValueType::Bool, "Whether to play as the expert, who heeds no option but `abilities`"),
];
