//! Tower Fall's keys and strategy options. Their defaults are in `rules/built-in/tower-fall`.

use super::class::{ANY_CLASS, Class, ENABLED_KEYS};
use super::pieces::{MAX_DICE, MAX_PLAYERS};
use super::{pool, roster};
use crate::engine::settings::{MISTAKES_OPTION, PRACTICE_OPTION};
use crate::schema::keys::{Key, Uncertainty};
use crate::schema::value_type::ValueType;

const CLASS: ValueType = ValueType::Phrase { read: roster::restate, about: ANY_CLASS };
const CLASSES: ValueType = ValueType::List { of: &CLASS, least: 0, most: Class::COUNT };
const NEW_CLASS: ValueType = ValueType::Phrase { read: roster::restate, about: "a name" };

const DIFFICULTY: ValueType = ValueType::Int(1, MAX_DICE as i64);
const SOME_DICE: ValueType = ValueType::Int(1, MAX_DICE as i64);
const ANY_DICE: ValueType = ValueType::Int(0, MAX_DICE as i64);
const FACTOR: ValueType = ValueType::Float(0.0, 1000.0);

const fn reading(name: &'static str, value_type: ValueType, help: &'static str) -> Key {
    Key::new(name, value_type, help).assumed(Uncertainty::AnyChoice)
}

const fn factor(name: &'static str, help: &'static str) -> Key {
    Key::new(name, FACTOR, help).assumed(Uncertainty::Factor { neutral: 1.0 })
}

const fn seconds(name: &'static str, help: &'static str) -> Key {
    Key::new(name, ValueType::Float(0.0, 600.0), help).assumed(Uncertainty::Factor { neutral: 0.0 })
}

const fn placing(name: &'static str) -> Key {
    factor(name, "Multiplies the odds of collapse when this die is placed")
}

const fn beneath(name: &'static str) -> Key {
    factor(name, "Multiplies the odds of collapse for each such die in the tower")
}

/// The keys of the table, an `enabled` key for each printed class, and then the details of abilities, collapses and time.
pub(super) static KEYS: [Key; TABLE.len() + ENABLED_KEYS.len() + DETAILS.len()] = {
    let mut keys = [const { Key::new("", ValueType::Bool, "Whether anybody can use this ability") }; _];
    let mut place = 0;
    while place < keys.len() {
        if place < TABLE.len() {
            keys[place] = Key { ..TABLE[place] };
        } else if place < TABLE.len() + ENABLED_KEYS.len() {
            keys[place].name = ENABLED_KEYS[place - TABLE.len()];
        } else {
            keys[place] = Key { ..DETAILS[place - TABLE.len() - ENABLED_KEYS.len()] };
        }
        place += 1;
    }
    keys
};

const TABLE: &[Key] = &[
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
    Key::new(
        "new_classes",
        ValueType::List { of: &NEW_CLASS, least: 0, most: Class::MAX_NEW },
        "More classes to draw the party from; own rules give them abilities",
    )
    .adding(),
    Key::new(
        "classes",
        ValueType::List { of: &CLASS, least: 0, most: MAX_PLAYERS },
        "Classes that are always in the party; the rest are drawn at random",
    ),
    Key::new("first_narrator", ValueType::Choice(&["seat-1", "random"]), "Who narrates the first floor"),
    Key::new(
        "first_actor",
        ValueType::Choice(&["after-narrator", "poorest"]),
        "Which actor picks a character and a challenge first on each floor; the rest follow clockwise",
    )
    .printed(),
    Key::new(
        "win_by",
        ValueType::Name,
        "`survival`, or a counter: then only the survivors who have the most of it win",
    )
    .printed(),
    reading(
        "challenges",
        ValueType::Choice(&["characters", "actors"]),
        "One challenge for each living character, or for each acting player",
    ),
    reading("towers_persist", ValueType::Bool, "Whether towers stay up between floors"),
    reading("steal_last_die", ValueType::Bool, "Whether a player with one die left can be robbed"),
    reading("theft_kills", ValueType::Bool, "Whether a player who is robbed of their last die is out"),
    reading(
        "stolen_dice",
        ValueType::Choice(&["kept", "returned"]),
        "Whether a stolen die is the thief's, or goes back to its owner when the tower comes down",
    ),
    reading(
        "no_die",
        ValueType::Choice(&["collapse", "overcome"]),
        "Whether an attempt fails or succeeds when no die can be had",
    ),
    reading("fallen_narrate", ValueType::Bool, "Whether players who are out still narrate"),
    reading("lost_dice", ValueType::Choice(&["choice", "random"]), "Whether the loser picks which dice go"),
    Key::new("ability_uses", ValueType::Int(0, 9), "How often a player may use an ability").printed(),
    reading(
        "ability_limit",
        ValueType::Choice(&["per-player", "per-class"]),
        "Whether a player's uses are counted in all, or for each class",
    ),
];

const DETAILS: &[Key] = &[
    Key::new("abilities.cleric.revives", SOME_DICE, "Lost dice that the Cleric revives").printed(),
    Key::new("abilities.paladin.saves", ANY_DICE, "Dice that the Paladin saves").printed(),
    Key::new("abilities.berserker.loss", ANY_DICE, "Dice that the Berserker costs every pool").printed(),
    reading(
        "abilities.berserker.when",
        ValueType::Choice(&["attempt", "failure"]),
        "Whether the Berserker acts before an attempt, or after their own has failed",
    ),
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
    seconds("seconds.floor", "The time to pick characters and describe a floor"),
    seconds("seconds.challenge", "The time to choose a challenge and tell how it is met"),
    seconds("seconds.die", "The time to place a die, any theft included"),
    seconds("seconds.failure", "The time to gather fallen dice and narrate a failure"),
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
    Key::new(
        "expert",
        ValueType::Bool,
        "Whether to play as the expert, who heeds only `abilities`, `mistakes` and `practice`",
    ),
    MISTAKES_OPTION,
    PRACTICE_OPTION,
];
