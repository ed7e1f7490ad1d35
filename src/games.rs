//! The games that towerlab knows.

use crate::engine::game::{About, Game};

pub(crate) const GAMES: [&dyn Game; 2] = [&crate::tower_fall::TowerFall, &crate::ice_lich::IceLich];

/// The declarations of the game with this id.
pub(crate) fn about(id: &str) -> &'static About {
    GAMES.iter().map(|game| game.about()).find(|about| about.id == id).expect("every game is registered")
}

pub(crate) fn ids() -> [&'static str; GAMES.len()] {
    GAMES.map(|game| game.about().id)
}
