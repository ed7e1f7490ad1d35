//! What happens in a game, as tallies and replays see it.

use super::choices::Transform;
use super::class::Class;
use super::own_rules::vocabulary::Effect;
use super::pieces::{Die, Seat};
use super::state::State;
use crate::engine::own_rules::rule::Branch;

/// Where no seat is named, it is the actor's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Event {
    Begun,
    /// Characters have been picked, and challenges set.
    FloorBegun,
    ChallengeTaken,
    AbilityUsed(Seat, Class),
    Transformed(Transform),
    Revived(Seat, Die),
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
    /// The towers come down next.
    Failed(Failure),
    /// Under `no_die = "overcome"`, no die could be had.
    NoDieNeeded,
    /// A stolen die has left a tower for its owner's hand, or is lost if they are out.
    Returned {
        owner: Seat,
        die: Die,
    },
    Lost(Seat, Die),
    /// Players are out, and their characters have fallen. There is one event for each, after all are out.
    Fell(Seat, Cause),
    Overcome,
    FloorCleared,
    /// One of an own rule's lists of effects comes next. `rule` is its index.
    RuleFired {
        seat: Seat,
        rule: usize,
        branch: Branch,
        ability: Option<Class>,
    },
    /// It has several, and this is the place of the one chosen.
    ListChosen {
        seat: Seat,
        rule: usize,
        branch: Branch,
        place: usize,
    },
    /// An effect other than `lose` has been applied, after any events of its own.
    Applied(Seat, Effect),
    Gained(Seat, Die),
    Given {
        from: Seat,
        to: Seat,
        die: Die,
    },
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

impl Failure {
    pub(super) fn cause(self) -> Cause {
        match self {
            Self::Collapse { .. } => Cause::Collapse,
            Self::Lift(_) => Cause::Lift,
            Self::NoDie => Cause::NoDie,
        }
    }
}

/// Why a player went out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Cause {
    Theft,
    Collapse,
    Lift,
    NoDie,
    Berserker,
    /// An own rule made them lose their last die.
    Rule,
    /// They failed too often at one challenge.
    Stalemate,
}

impl Cause {
    pub(super) const ALL: &[Self] =
        &[Self::Theft, Self::Collapse, Self::Lift, Self::NoDie, Self::Berserker, Self::Rule, Self::Stalemate];

    /// As the `detail` of `fell_by` has it.
    pub(super) fn id(self) -> &'static str {
        match self {
            Self::Theft => "theft",
            Self::Collapse => "collapse",
            Self::Lift => "lift",
            Self::NoDie => "no-die",
            Self::Berserker => "berserker",
            Self::Rule => "rule",
            Self::Stalemate => "stalemate",
        }
    }
}

/// Watches a game. Each event comes with the table as it is just afterwards.
pub(super) trait Observer {
    fn see(&mut self, event: Event, state: &State);

    /// The actor has placed or lifted a die. `cause` tells which.
    #[inline(always)]
    fn see_risk(&mut self, _cause: Cause, _odds: f64, _falls: bool, _state: &State) {}
}

/// Watches nothing.
impl Observer for () {
    #[inline]
    fn see(&mut self, _: Event, _: &State) {}
}
