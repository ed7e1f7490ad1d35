//! The games that towerlab knows.

pub mod ice_lich;
pub mod tower_fall;

use crate::engine::game::{Game, GameInfo};

pub(crate) const GAMES: [&dyn Game; 2] = [&tower_fall::TowerFall, &ice_lich::IceLich];

/// The declarations of the game with this id.
pub(crate) fn info(id: &str) -> &'static GameInfo {
    GAMES.iter().map(|game| game.info()).find(|info| info.id == id).expect("every game is registered")
}

pub(crate) fn ids() -> [&'static str; GAMES.len()] {
    GAMES.map(|game| game.info().id)
}
