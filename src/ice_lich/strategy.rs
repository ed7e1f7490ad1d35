//! The choices that the player makes, and the strategy that the options describe.

use super::quick::Habits;
use super::view::View;
use crate::engine::settings::Values;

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
            reroll: options.get("reroll").is_true(),
            keep_luck: options.get("keep_luck").int() as i8,
            margin: options.get("margin").int() as i8,
            shortcuts: options.get("shortcuts").is_true(),
        }
    }

    pub(super) fn habits(&self) -> Habits {
        let keeps_luck = if self.reroll { self.keep_luck } else { i8::MAX };
        Habits { drinks_by_rule: true, keeps_luck, rerolls_in_fight: Some(self.reroll) }
    }
}

impl Strategy for Options {
    /// The oldest potion whose whole gain fits, or that restores what the stake would take to 0.
    /// Drinking only raises meters, so one that is passed over stays so.
    #[inline]
    fn drink(&self, view: &View) -> Option<usize> {
        let (now, after, cap) = (view.meters(), view.after_stake(), view.meter_cap());
        let mut wanted = 0;
        for (slot, item) in view.state.pack.padded().iter().enumerate() {
            let full = now.zip(item.gain, |now, gain| now + gain);
            let fits = full.health.max(full.sanity).max(full.luck) <= cap;
            let saves =
                (item.gain.health > 0) & (after.health == 0) | (item.gain.sanity > 0) & (after.sanity == 0);
            wanted |= u16::from(fits | saves) << slot;
        }
        wanted &= view.state.pack.potions;
        (wanted != 0).then_some(wanted.trailing_zeros() as usize)
    }

    #[inline]
    fn take_on(&self, view: &View) -> bool {
        let after = view.after_stake();
        after.health.min(after.sanity) >= self.margin
    }

    #[inline]
    fn reroll(&self, view: &View) -> bool {
        self.reroll & (view.in_fight() | (view.meters().luck > self.keep_luck) | !view.after_stake().alive())
    }

    /// The oldest potion or, with none, the new item.
    #[inline]
    fn make_room(&self, view: &View) -> usize {
        (view.state.pack.potions.trailing_zeros() as usize).min(view.items().len().saturating_sub(1))
    }

    #[inline]
    fn shortcut(&self, _: &View) -> bool {
        self.shortcuts
    }
}
