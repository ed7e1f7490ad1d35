//! What happens in a game, as tallies and replays see it.

use super::effect::EffectList;
use super::state::State;

/// Cards are named by their places in the rules. Where none is named, it is the one being resolved.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Event {
    TurnedUp,
    Declined,
    /// Two dice showed this total.
    Thrown(i16),
    LuckSpent,
    /// A d6 showed this face, counted from 0.
    DieRolled(usize),
    /// A list's changes to meters, abilities and the Lich.
    Changed(EffectList),
    Found(u16),
    Drank(u16),
    Discarded(u16),
    Shortcut {
        taken: bool,
    },
    LichDamaged,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ending {
    Win,
    /// To the card being resolved.
    Death,
    Madness,
    Stalemate,
}

/// Watches a game. Each event comes with the game as it is just afterwards.
pub(super) trait Observer {
    /// Whether it must see ordinary cards too. If not, only their harm is told.
    const EVERY_MOVE: bool;

    #[inline]
    fn see(&mut self, _event: Event, _state: &State) {}

    /// Health and sanity were lost to the card with this harm slot; perhaps none.
    #[inline]
    fn harm(&mut self, _slot: u16, _amount: u8) {}
}
