//! The games that towerlab knows. Each keeps all that is particular to it in its own folder.

pub mod ice_lich;
pub mod tower_fall;
#[cfg(all(test, feature = "cli"))]
mod toy;

use crate::engine::game::Game;

pub(crate) static GAMES: &[&dyn Game] = &[&tower_fall::TowerFall, &ice_lich::IceLich];
