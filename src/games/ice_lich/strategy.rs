//! The choices that the player makes, and the strategy that the options describe.

use super::meters::Packed;
use super::pack::Item;
use super::quick::Habits;
use super::view::View;
use crate::schema::values::Values;

/// A way to play Ice Lich. Each method has a default that plays as `steady` does.
///
/// The game checks every choice, and an illegal one stops the run with an error. For results to
/// repeat, a choice must depend on nothing but the view and [`View::random`].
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
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Options {
    reroll: bool,
    keep_luck: i8,
    margin: i8,
    shortcuts: bool,
}

impl Options {
    /// The defaults of the [`Strategy`] trait. A test holds them to `steady.toml`.
    pub(super) const STEADY: Self = Self { reroll: true, keep_luck: 6, margin: 1, shortcuts: true };

    pub(super) fn new(options: &Values) -> Self {
        Self {
            reroll: options.flag("reroll"),
            keep_luck: options.int("keep_luck"),
            margin: options.int("margin"),
            shortcuts: options.flag("shortcuts"),
        }
    }

    pub(super) fn habits(&self) -> Habits {
        let keeps_luck = if self.reroll { self.keep_luck } else { i8::MAX };
        Habits {
            drinks_by_rule: true,
            takes_on: self.margin <= 1,
            keeps_luck,
            rerolls_in_fight: Some(self.reroll),
        }
    }
}

impl Strategy for Options {
    /// The oldest potion whose whole gain fits, or that restores what the stake would take to 0.
    /// Drinking only raises meters, so one that is passed over stays so.
    #[inline(always)]
    fn drink(&self, view: &View) -> Option<usize> {
        let (room, (health, sanity)) = (Packed(view.rules.caps.0 - view.state.meters.0), view.staked());
        let wanted = |(_, potion): &(usize, &Item)| {
            let gain = potion.gain.meters();
            room.reaches(potion.gain) | (gain.health > 0) & (health <= 0) | (gain.sanity > 0) & (sanity <= 0)
        };
        view.state.pack.potions().find(wanted).map(|(slot, _)| slot)
    }

    #[inline]
    fn take_on(&self, view: &View) -> bool {
        let (health, sanity) = view.staked();
        health.min(sanity).max(0).min(view.meter_cap()) >= self.margin
    }

    #[inline]
    fn reroll(&self, view: &View) -> bool {
        self.reroll & (view.in_fight() | (view.meters().luck > self.keep_luck) | view.stake_is_fatal())
    }

    /// The oldest potion or, with none, the new item.
    #[inline]
    fn make_room(&self, view: &View) -> usize {
        view.state.pack.potions().next().map_or(view.items().len().saturating_sub(1), |(slot, _)| slot)
    }

    #[inline]
    fn shortcut(&self, _: &View) -> bool {
        self.shortcuts
    }
}
