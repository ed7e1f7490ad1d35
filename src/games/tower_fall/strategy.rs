//! The choices that a player makes.

use super::choices::{Moment, Steal, Transform};
use super::class::{Class, Classes};
use super::options::Options;
use super::pieces::Die;
use super::view::View;
use crate::engine::own_rules::offer::{OfferedRule, RuleChoice};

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

    /// The next die that the Cleric or an own rule revives from [`View::lost`], or `None` to take no more.
    fn revive(&self, view: &View) -> Option<Die> {
        Options::STEADY.revive(view)
    }

    /// What the Wizard changes.
    fn transform(&self, view: &View) -> Transform {
        Options::STEADY.transform(view)
    }

    /// Whether to take an optional own rule. By default its `use_if` decides.
    #[inline(always)]
    fn use_rule(&self, _view: &View, rule: OfferedRule) -> bool {
        rule.advised()
    }

    /// Which of the things that an own rule offers to take, from 0.
    #[inline(always)]
    fn rule_choice(&self, _view: &View, choice: RuleChoice) -> usize {
        choice.advised()
    }
}

/// The default options, known when compiling.
#[derive(Clone, Copy)]
pub(super) struct Steady;

impl Strategy for Steady {}
