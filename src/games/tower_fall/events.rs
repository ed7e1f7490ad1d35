//! What happens in a game, as tallies and replays see it.

use super::pieces::{Class, Die, Seat};
use super::state::State;
use super::strategy::Transform;

/// Where no seat is named, it is the actor's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Event {
    Begun,
    /// Characters have been picked, and challenges set.
    FloorBegun,
    ChallengeTaken,
    AbilityUsed(Seat, Class),
    Transformed(Transform),
    Revived(Die),
    Stolen {
        victim: Seat,
        die: Die,
        from_hand: bool,
    },
    /// A die was placed as its tower's `height`-th, at these odds of collapse.
    Placed {
        die: Die,
        height: u8,
        odds: f64,
    },
    Failed(Failure),
    Lost(Seat, Die),
    /// Players are out, and their characters have fallen. There is one event for each, after all are out.
    Fell(Seat),
    Overcome,
    FloorCleared,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Failure {
    /// The actor's tower fell as its `height`-th die was placed.
    Collapse {
        height: u8,
    },
    /// This player's tower fell as its top die was lifted.
    Lift(Seat),
    NoDie,
}

/// Watches a game. Each event comes with the table as it is just afterwards.
pub(super) trait Observer {
    fn see(&mut self, event: Event, state: &State);
}

/// Watches nothing.
impl Observer for () {
    #[inline]
    fn see(&mut self, _: Event, _: &State) {}
}
