//! Tower Fall, a dice-stacking role-playing game by Craig Duffy.
//!
//! Implement [`Strategy`] to play it your own way, and hand that to
//! [`Simulation::tower_fall_strategy`](crate::Simulation::tower_fall_strategy).

mod abilities;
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
mod script;
mod state;
mod strategy;
pub(crate) mod studies;
pub(crate) mod tally;
#[cfg(test)]
mod tests;
mod variant;
mod view;

pub use self::pieces::{Challenges, Class, Classes, Dice, Die, Seat, Seats};
pub use self::strategy::{Moment, Steal, Strategy, Transform};
pub use self::view::View;
use crate::engine::game::{About, Game, Rules, Study, Words};
use crate::engine::settings::Settings;
use crate::error::Problems;

pub(crate) struct TowerFall;

static ABOUT: About = About {
    id: "tower-fall",
    title: "Tower Fall",
    keys: keys::KEYS,
    defaults: include_str!("../../rules/built-in/tower-fall/rules.toml"),
    tables: &[],
    options: keys::OPTIONS,
    strategies: &[
        ("steady", include_str!("../../strategies/tower-fall/steady.toml")),
        ("expert", include_str!("../../strategies/tower-fall/expert.toml")),
        ("bold", include_str!("../../strategies/tower-fall/bold.toml")),
        ("loyal", include_str!("../../strategies/tower-fall/loyal.toml")),
        ("random", include_str!("../../strategies/tower-fall/random.toml")),
    ],
    hooks: &script::HOOKS,
    seats: pieces::MOST_PLAYERS,
    headline: (&tally::ESCAPE_RATE, tally::PARTY),
    figures: &[&tally::ABILITY_USE, &tally::FLOORS_OUT],
    words: Words { successes: "escapes", member: "class", versions: "versions", finale: None },
};

impl Game for TowerFall {
    fn about(&self) -> &'static About {
        &ABOUT
    }

    fn check(&self, settings: &Settings) -> Result<Box<dyn Rules>, Problems> {
        Ok(Box::new(variant::Variant::new(settings)?))
    }

    fn studies(&self, settings: &Settings) -> Vec<Study> {
        studies::studies(settings)
    }
}
