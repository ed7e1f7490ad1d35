//! Tower Fall, a dice-stacking role-playing game by Craig Duffy.
//!
//! Implement [`Strategy`] to play it your own way, and hand that to
//! [`Simulation::tower_fall_strategy`](crate::Simulation::tower_fall_strategy).

mod abilities;
mod ablations;
mod collapse;
mod events;
mod expert;
mod keys;
mod options;
mod pieces;
mod play;
mod pool;
mod replay;
mod rules;
mod safe_attempt;
mod script;
mod state;
mod strategy;
mod tally;
#[cfg(test)]
mod tests;
mod variant;
mod view;

pub(crate) use self::pieces::SIZES;
pub use self::pieces::{Challenges, Class, Classes, Dice, Die, Seat, Seats};
pub(crate) use self::pool::read_tower;
pub use self::strategy::{Moment, Steal, Strategy, Transform};
pub use self::view::View;
use crate::engine::game::{Ablation, CompiledVariant, Game, GameInfo, Outline, Words};
use crate::engine::settings::Settings;
use crate::error::Problems;

pub(crate) struct TowerFall;

static INFO: GameInfo = GameInfo {
    id: "tower-fall",
    title: "Tower Fall",
    keys: keys::KEYS,
    defaults: include_str!("../../../rules/built-in/tower-fall/rules.toml"),
    tables: &[],
    options: keys::OPTIONS,
    strategies: &[
        ("steady", include_str!("../../../strategies/tower-fall/steady.toml")),
        ("expert", include_str!("../../../strategies/tower-fall/expert.toml")),
        ("bold", include_str!("../../../strategies/tower-fall/bold.toml")),
        ("loyal", include_str!("../../../strategies/tower-fall/loyal.toml")),
        ("random", include_str!("../../../strategies/tower-fall/random.toml")),
    ],
    script_api: &script::SCRIPT_API,
    starters: &[("stacking-log.csv", "dice,fell,player\n")],
    first_steps: "The collapse odds are stand-ins. Fifteen minutes of stacking will measure your own:\n\
        1. Each player stacks their six dice, then borrowed ones, until the tower falls.\n\
        2. Do that about ten times each: steadiest dice first, shakiest first, and mixed.\n\
        3. Give each tower a row in stacking-log.csv: its `dice` from the bottom, the one that toppled it \
        included (d6 d6 d12 d8), whether it `fell` (yes or no), and the `player`.\n\
        Then: towerlab calibrate {}stacking-log.csv --save {}our-hands.toml",
    seats: pieces::MAX_PLAYERS,
    headline: (&tally::ESCAPE_RATE, tally::PARTY),
    outline: Outline {
        figures: &[&tally::ABILITY_USE, &tally::FLOORS_OUT],
        totals: &[
            &tally::SURVIVORS,
            &tally::FLOORS_CLEARED,
            &tally::COLLAPSES,
            &tally::STEALS,
            &tally::DICE_STACKED,
        ],
        curves: &[
            (
                &tally::COLLAPSE_RATE,
                "Collapse chance by tower height",
                "die being placed, counted from the bottom",
            ),
            (&tally::FIRST_OUT, "When the first player goes out", "floor"),
        ],
        culprits: None,
        values: &[&ablations::VALUE_TO_PLAYER, &ablations::VALUE_TO_CHARACTER, &ablations::VALUE_TO_PARTY],
        editions: Some(("players", &[4, 3])),
        level_seats: Some(("first_narrator", "random")),
    },
    words: Words {
        successes: "escapes",
        member: "class",
        versions: "versions",
        part: "ability",
        value_is: "Value to its player is what one seat's win rate gains, in points, from that ability alone. \
            The other two are what the class and the party lose if nobody may use it.",
        stand_ins: "collapse odds, floors and readings of the rules",
        finale: None,
    },
};

impl Game for TowerFall {
    fn info(&self) -> &'static GameInfo {
        &INFO
    }

    fn check(&self, settings: &Settings) -> Result<Box<dyn CompiledVariant>, Problems> {
        Ok(Box::new(variant::Compiled::new(settings)?))
    }

    fn ablations(&self, settings: &Settings) -> Vec<Ablation> {
        ablations::ablations(settings)
    }
}
