//! What a strategy is asked and answers, where a plain value will not do.

use super::pieces::{Die, Seat};

/// When an ability is offered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Moment {
    /// The Bard, Berserker, Wizard, Cleric or Barbarian, before an attempt or a retry.
    BeforeAttempt,
    /// The Rogue, needing a die with an empty hand.
    EmptyHand,
    /// The Paladin, when [`View::actor`](super::View::actor) has failed and has yet to lose dice. Under
    /// `abilities.berserker.when = "failure"`, also a Berserker who has failed.
    Failure,
    /// The Cleric, whose pool a failed attempt has just emptied.
    Falling,
}

/// Where a die is stolen from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Steal {
    /// The top of this player's tower.
    Tower(Seat),
    /// This die, from this player's hand.
    Hand(Seat, Die),
}

/// The Wizard's change to one unstacked die.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Transform {
    pub(super) owner: Seat,
    pub(super) from: Die,
    pub(super) to: Die,
}

impl Transform {
    /// A die in `owner`'s hand becomes another size.
    pub fn new(owner: Seat, from: Die, to: Die) -> Self {
        Self { owner, from, to }
    }
}
