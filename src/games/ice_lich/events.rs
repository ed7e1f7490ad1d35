//! What happens in a game, as replays and tests see it.

use super::effect::EffectList;
use super::view::View;
use crate::engine::own_rules::rule::Branch;

/// Cards are named by their places in the rules. Where none is named, it is the one being resolved.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Event {
    TurnedUp,
    Declined,
    Thrown([i8; 2]),
    LuckSpent,
    /// A d6 showed this face, counted from 0.
    DieRolled(usize),
    /// A list's changes to meters, abilities and the Lich.
    Changed(EffectList),
    Found(u16),
    /// `pick item` has drawn it, and put it back.
    PassedOver(u16),
    Drank(u16),
    Discarded(u16),
    Shortcut {
        taken: bool,
    },
    LichDamaged,
    /// The own rule with this index is about to apply one of its lists.
    RuleBegun(usize, Branch),
    /// It has several, and this is the place of the one chosen.
    ListChosen {
        rule: usize,
        branch: Branch,
        place: usize,
    },
    RuleDone,
    /// The own rule with this index has taken health or sanity to 0.
    LosingToRule(usize),
}

/// Watches games. Each event comes with its game as it is just afterwards.
pub(super) trait Observer {
    fn see(&mut self, event: Event, view: &View);
}
