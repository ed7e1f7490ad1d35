//! The Tower of the Ice Lich, a solo card game.
//!
//! Implement [`Strategy`] to play it your own way, and hand that to
//! [`Simulation::ice_lich_strategy`](crate::Simulation::ice_lich_strategy).

mod ablations;
mod cards;
mod columns;
mod deal;
mod effect;
mod events;
mod expert;
mod fight_graph;
mod keys;
mod meters;
mod odds;
mod options;
mod outline;
mod own_rules;
mod pace;
mod pack;
mod play;
mod player;
mod playtest_log;
mod replay;
mod roll;
mod rule_state;
mod rules;
mod script;
mod simulator;
pub(crate) mod solver;
mod state;
mod strategy;
mod tally;
#[cfg(test)]
mod tests;
mod throw;
mod variant;
mod view;

pub use self::cards::Card;
pub use self::effect::Ability;
pub use self::meters::Meters;
pub use self::strategy::Strategy;
pub use self::view::View;
use crate::engine::ablation::Ablation;
use crate::engine::game::{CompiledVariant, Game};
use crate::engine::info::{ExpertInfo, GameInfo, Headline, NamedText, Words};
use crate::engine::log_info::LogInfo;
use crate::engine::metric::{ALL, WIN_RATE};
use crate::engine::settings::{MISTAKES, PRACTICE, Settings};
use crate::error::Problems;

pub(crate) struct IceLich;

static INFO: GameInfo = GameInfo {
    id: "ice-lich",
    title: "Ice Lich",
    keys: keys::KEYS,
    defaults: include_str!("../../../rules/built-in/ice-lich/rules.toml"),
    tables: keys::TABLES,
    options: keys::OPTIONS,
    strategies: &[
        NamedText { name: "steady", text: include_str!("../../../strategies/ice-lich/steady.toml") },
        NamedText { name: "expert", text: include_str!("../../../strategies/ice-lich/expert.toml") },
        NamedText { name: "casual", text: include_str!("../../../strategies/ice-lich/casual.toml") },
        NamedText { name: "beginner", text: include_str!("../../../strategies/ice-lich/beginner.toml") },
        NamedText { name: "novice", text: include_str!("../../../strategies/ice-lich/novice.toml") },
        NamedText { name: "timid", text: include_str!("../../../strategies/ice-lich/timid.toml") },
    ],
    expert: Some(ExpertInfo { heeds: &[MISTAKES, PRACTICE] }),
    script_api: &script::SCRIPT_API,
    starters: &[],
    first_steps: "Open cards.csv and characters.csv in a spreadsheet, and type in your deck's numbers. \
        The `assumed` column names each row's stand-ins.\n\
        To learn which matter most:\n\
        towerlab sensitivity {}rules.toml",
    multiplayer: None,
    headline: Headline {
        metric: &WIN_RATE,
        subject: ALL,
        progress: None,
        unfinished: Some(&tally::STALEMATE_RATE),
    },
    outline: outline::OUTLINE,
    words: Words {
        successes: "win|wins",
        character: "character",
        versions: "decks",
        stand_ins: "what the rulebook leaves out",
        choosing_characters: None,
    },
};

impl Game for IceLich {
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
