//! Tower Fall, a dice-stacking role-playing game by Craig Duffy.
//!
//! Implement [`Strategy`] to play it your own way, and hand that to
//! [`Simulation::tower_fall_strategy`](crate::Simulation::tower_fall_strategy).

mod abilities;
mod ablations;
mod attempt;
mod choices;
mod class;
mod collapse;
mod events;
mod expert;
mod failure;
mod keys;
mod options;
mod outline;
mod own_rules;
mod pieces;
mod play;
mod playtest_log;
mod pool;
mod replay;
mod roster;
mod rules;
mod safe_attempt;
mod scorecard;
mod scorer;
mod script;
mod state;
mod strategy;
mod tally;
#[cfg(test)]
mod tests;
mod variant;
mod view;

pub use self::choices::{Moment, Steal, Transform};
pub use self::class::{Class, Classes};
use self::own_rules::vocabulary::TowerFallWords;
use crate::engine::ablation::Ablation;
use crate::engine::game::{CompiledVariant, Game};
use crate::engine::info::{ExpertInfo, GameInfo, Headline, Multiplayer, NamedText, ProgressInfo, Words};
use crate::engine::log_info::LogInfo;
use crate::engine::settings::{MISTAKES, PRACTICE, Settings};
use crate::error::Problems;
use crate::schema::language::table::rules_table;
use crate::schema::language::vocabulary::Language;

pub(crate) use self::pieces::SIZES;
pub use self::pieces::{Challenges, Dice, Die, Seat, Seats};
pub(crate) use self::pool::read_tower;
pub use self::strategy::Strategy;
pub(crate) use self::tally::{COLLAPSE_RATE, PARTY};
pub use self::view::View;

pub(crate) struct TowerFall;

static INFO: GameInfo = GameInfo {
    id: "tower-fall",
    title: "Tower Fall",
    keys: &keys::KEYS,
    defaults: class::DEFAULTS,
    tables: &[rules_table(TowerFallWords::VOCABULARY)],
    options: keys::OPTIONS,
    strategies: &[
        NamedText { name: "steady", text: include_str!("../../../strategies/tower-fall/steady.toml") },
        NamedText { name: "expert", text: include_str!("../../../strategies/tower-fall/expert.toml") },
        NamedText { name: "casual", text: include_str!("../../../strategies/tower-fall/casual.toml") },
        NamedText { name: "beginner", text: include_str!("../../../strategies/tower-fall/beginner.toml") },
        NamedText { name: "bold", text: include_str!("../../../strategies/tower-fall/bold.toml") },
        NamedText { name: "loyal", text: include_str!("../../../strategies/tower-fall/loyal.toml") },
        NamedText { name: "random", text: include_str!("../../../strategies/tower-fall/random.toml") },
    ],
    expert: Some(ExpertInfo { heeds: &["abilities", MISTAKES, PRACTICE] }),
    script_api: &script::SCRIPT_API,
    starters: &[NamedText { name: "stacking-log.csv", text: "dice,fell,player\n" }],
    first_steps: "The collapse odds are stand-ins. Fifteen minutes of stacking will measure your own:\n\
        1. Each player stacks their six dice, then borrowed ones, until the tower falls.\n\
        2. Do that about ten times each: steadiest dice first, shakiest first, and mixed.\n\
        3. Give each tower a row in stacking-log.csv: its `dice` from the bottom, the one that toppled it \
        included (d6 d6 d12 d8), whether it `fell` (yes or no), and the `player`.\n\
        4. Fit the odds to your log:\n\
        towerlab calibrate {}stacking-log.csv --save {}our-hands.toml",
    multiplayer: Some(Multiplayer {
        noun: "seat",
        max_players: pieces::MAX_PLAYERS,
        example_strategy: "bold",
        levelling_key: "first_narrator",
        levelling_value: "random",
        handicap_key: "collapse.clumsiness",
        party_key: "classes",
    }),
    headline: Headline {
        metric: &tally::SURVIVAL_RATE,
        subject: tally::PARTY,
        progress: Some(ProgressInfo { finished: &tally::ESCAPE_RATE, distance: &tally::FLOORS_CLEARED }),
        unfinished: None,
    },
    outline: outline::OUTLINE,
    words: Words {
        successes: "survivor|survivors",
        character: "class",
        versions: "versions",
        stand_ins: "collapse odds, floors, playing times and readings of the rules",
        choosing_characters: Some("To put a class in the party, use --set classes=NAME."),
    },
};

impl Game for TowerFall {
    fn info(&self) -> &'static GameInfo {
        &INFO
    }

    fn compile(&self, settings: &Settings) -> Result<Box<dyn CompiledVariant>, Problems> {
        Ok(Box::new(variant::Compiled::new(settings)?))
    }

    fn ablations(&self, settings: &Settings) -> Vec<Ablation> {
        ablations::ablations(settings)
    }

    fn playtest_log(&self) -> Option<&'static LogInfo> {
        Some(&playtest_log::LOG)
    }
}
