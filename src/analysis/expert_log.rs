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
    /// Whether several experts took turns, so that intervals cover the luck of their training.
    pub(crate) took_turns: bool,
    /// Whether they practised first.
    pub(crate) practised: bool,
    /// Whether some variants were played by another's plan or practice.
    pub(crate) screened: bool,
    /// Whether they played only until a figure was known well enough.
    pub(crate) stopped_when_known: bool,
}

pub(crate) struct ExpertNotes {
    pub(crate) game: &'static GameInfo,
    pub(crate) notes: Vec<String>,
    /// The changes of the first variant that gave these notes.
    pub(crate) example: Vec<Change>,
}

impl ExpertLog {
    pub(super) fn record(&mut self, variant: &Variant, notes: &[String]) {
        let game = variant.info();
        if !self.entries.iter().any(|entry| entry.game == game && entry.notes == notes) {
            let example = variant.changes.iter().filter(|change| change.key != STRATEGY).cloned().collect();
            self.entries.push(ExpertNotes { game, notes: notes.to_vec(), example });
        }
    }

    /// Whether the expert said the same of every variant of a game.
    pub(crate) fn is_uniform(&self, game: &GameInfo) -> bool {
        self.entries.iter().filter(|entry| entry.game == game).count() <= 1
    }
}
