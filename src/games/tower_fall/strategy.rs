//! The choices that a player makes.

use super::options::Options;
use super::pieces::{Class, Classes, Die, Seat};
use super::view::View;

/// A way to play Tower Fall. Each method has a default that plays as `steady` does.
///
/// The game checks every choice, and an illegal one stops the run with an error. For results to
/// repeat, a choice must depend on nothing but its arguments and [`View::random`].
pub trait Strategy {
    /// The character to play on this floor, from those that are `free`.
    #[inline(always)]
    fn character(&self, view: &View, free: Classes) -> Class {
        Options::STEADY.character(view, free)
    }

    /// The difficulty of the challenge to take, from [`View::open`].
    #[inline(always)]
    fn challenge(&self, view: &View) -> u8 {
        Options::STEADY.challenge(view)
    }

    /// Whether to use the ability of [`View::class`]. It is asked only when the rules allow it.
    #[inline(always)]
    fn use_ability(&self, view: &View, moment: Moment) -> bool {
        Options::STEADY.use_ability(view, moment)
    }

    /// The die to place next, from the chooser's hand.
    #[inline(always)]
    fn stack(&self, view: &View) -> Die {
        Options::STEADY.stack(view)
    }

    /// Where to get a die, from [`View::robbable_towers`] or [`View::robbable_hands`].
    #[inline(always)]
    fn steal(&self, view: &View) -> Steal {
        Options::STEADY.steal(view)
    }

    /// The next die to lose, from the chooser's hand.
    #[inline(always)]
    fn lose(&self, view: &View) -> Die {
        Options::STEADY.lose(view)
    }

    /// The Cleric's next die from [`View::lost`], or `None` to take no more.
    fn revive(&self, view: &View) -> Option<Die> {
        Options::STEADY.revive(view)
    }

    /// What the Wizard changes.
    fn transform(&self, view: &View) -> Transform {
        Options::STEADY.transform(view)
    }
}

/// The default options, known when compiling.
#[derive(Clone, Copy)]
pub(super) struct Steady;

impl Strategy for Steady {}

/// When an ability is offered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Moment {
    /// The Bard, Berserker, Wizard, Cleric or Barbarian, before an attempt or a retry.
    BeforeAttempt,
    /// The Rogue, needing a die with an empty hand.
    EmptyHand,
    /// The Paladin, when [`View::actor`] has failed and has yet to lose dice.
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
