//! The games that towerlab knows.

use crate::engine::game::Game;

pub(crate) const GAMES: [&dyn Game; 2] = [&crate::tower_fall::TowerFall, &crate::ice_lich::IceLich];
