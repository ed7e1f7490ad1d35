//! What experts said as they prepared. An expert who plays otherwise than usual can pass for an effect of
//! the rules, so reports tell of it.

use crate::config::variant::Variant;
use crate::engine::info::GameInfo;
use crate::engine::settings::STRATEGY;
use crate::schema::change::Change;

#[derive(Default)]
pub(crate) struct ExpertLog {
    /// One for each game and list of notes, the empty list included.
    pub(crate) entries: Vec<ExpertNotes>,
    /// How many times an expert was prepared.
    pub(crate) preparations: usize,
    /// How many of those were by practice, each with its own luck.
    pub(crate) learned: usize,
    pub(super) latest: usize,
}

pub(crate) struct ExpertNotes {
    pub(crate) game: &'static GameInfo,
    pub(crate) notes: Vec<String>,
    /// The changes of the first variant that gave these notes.
    pub(crate) example: Vec<Change>,
}

impl ExpertLog {
    pub(super) fn record(&mut self, variant: &Variant, notes: Vec<String>) {
        let game = variant.info();
        self.latest = self
            .entries
            .iter()
            .position(|entry| entry.game == game && entry.notes == notes)
            .unwrap_or(self.entries.len());
        if self.latest == self.entries.len() {
            let example = variant.changes.iter().filter(|change| change.key != STRATEGY).cloned().collect();
            self.entries.push(ExpertNotes { game, notes, example });
        }
    }

    /// What the expert said of the variant that was last recorded.
    pub(super) fn latest(&self) -> &[String] {
        &self.entries[self.latest].notes
    }

    /// Whether the expert said the same of every variant of a game.
    pub(crate) fn is_uniform(&self, game: &GameInfo) -> bool {
        self.entries.iter().filter(|entry| entry.game == game).count() <= 1
    }
}
