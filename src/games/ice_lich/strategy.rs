//! The choices that the player makes, one game at a time.

use super::meters::Meters;
use super::options::{Options, Situation};
use super::view::View;
use crate::engine::own_rules::offer::{OfferedRule, RuleChoice};

/// A way to play Ice Lich. Each method has a default that plays as `steady` does.
///
/// The game checks every choice, and an illegal one stops the run with an error. For results to
/// repeat, a choice must depend on nothing but the view and [`View::random`]. Many games are played
/// side by side, so one call and the next are seldom about the same game.
pub trait Strategy {
    /// The place in [`View::items`] of a potion to drink, if any. While a potion is held, it is asked
    /// before each card and after each failure, and again after each drink.
    fn drink(&self, view: &View) -> Option<usize> {
        Options::STEADY.drink(view)
    }

    /// Whether to resolve an optional card.
    fn take_on(&self, view: &View) -> bool {
        Options::STEADY.take_on(view)
    }

    /// Whether to spend 1 luck on a failed throw. It is asked only when there is luck to spend.
    fn reroll(&self, view: &View) -> bool {
        Options::STEADY.reroll(view)
    }

    /// Over the carry limit: the place in [`View::items`] of the item to give up. The new one is last.
    /// A potion is drunk, and gear is discarded.
    fn make_room(&self, view: &View) -> usize {
        Options::STEADY.make_room(view)
    }

    /// Whether to take a shortcut.
    fn shortcut(&self, view: &View) -> bool {
        Options::STEADY.shortcut(view)
    }

    /// Whether to use an optional own rule.
    fn use_rule(&self, _view: &View, rule: OfferedRule) -> bool {
        rule.advised()
    }

    /// Which of the things that an own rule offers to take, from 0. By default it is the first.
    fn rule_choice(&self, _view: &View, choice: RuleChoice) -> usize {
        choice.advised()
    }
}

/// The methods of [`Strategy`], in its order.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Question {
    Drink,
    TakeOn,
    Reroll,
    MakeRoom,
    Shortcut,
    UseRule,
    RuleChoice,
}

impl Question {
    pub(super) const COUNT: usize = Self::RuleChoice as usize + 1;
}

#[inline(always)]
fn situation(view: &View) -> Situation<i8> {
    Situation {
        meters: view.meters().numbers(),
        stake: view.stake().numbers(),
        meter_cap: view.meter_cap(),
        in_fight: view.in_fight(),
    }
}

impl Strategy for Options {
    #[inline]
    fn drink(&self, view: &View) -> Option<usize> {
        let now = situation(view);
        view.item_gains().position(|gain| Self::drinks(now, gain.numbers()))
    }

    #[inline]
    fn take_on(&self, view: &View) -> bool {
        self.takes_on(situation(view))
    }

    #[inline]
    fn reroll(&self, view: &View) -> bool {
        self.rerolls(situation(view))
    }

    /// The oldest potion or, with none, the new item.
    #[inline]
    fn make_room(&self, view: &View) -> usize {
        let newest = view.items().len().saturating_sub(1);
        view.item_gains().position(Meters::is_some).unwrap_or(newest)
    }

    #[inline]
    fn shortcut(&self, _: &View) -> bool {
        self.shortcuts
    }
}
