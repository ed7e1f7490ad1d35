//! The games that a program knows, as they are built in.

use std::sync::Mutex;

use super::variant_config::VariantConfig;
use crate::engine::game::Game;
use crate::engine::info::GameInfo;
use crate::words::same_name;

pub(crate) struct Catalog {
    games: &'static [&'static dyn Game],
    /// Those whose built-in files have been read.
    loaded: Mutex<Vec<VariantConfig>>,
}

impl Catalog {
    pub(crate) const fn new(games: &'static [&'static dyn Game]) -> Self {
        Self { games, loaded: Mutex::new(Vec::new()) }
    }

    pub(crate) fn infos(&self) -> impl Iterator<Item = &'static GameInfo> {
        self.games.iter().map(|game| game.info())
    }

    pub(crate) fn ids(&self) -> Vec<&'static str> {
        self.infos().map(|info| info.id).collect()
    }

    /// The built-in game with this id, however it is spelt.
    pub(crate) fn game(&self, id: &str) -> Option<VariantConfig> {
        let game = self.games.iter().find(|game| same_name(game.info().id, id))?;
        let mut loaded = self.loaded.lock().expect("built-in games are legal");
        if let Some(known) = loaded.iter().find(|known| known.info() == game.info()) {
            return Some(known.clone());
        }
        loaded.push(VariantConfig::built_in(*game, self.games));
        loaded.last().cloned()
    }
}
