//! The items that a character carries.

use super::cards::Card;
use super::effect::Ability;
use super::keys::MAX_CARRIED;
use super::meters::{Meters, Packed};

/// An item, with all that play needs of its card.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub(super) struct Item {
    /// Nothing, for gear.
    pub(super) gain: Packed,
    /// While every meter is at least this, the options would not drink it before a quick throw.
    thirst: Packed,
    pub(super) gear: [i16; 3],
    pub(super) card: u16,
}

impl Item {
    /// `worst` is the most that a quick throw can take from one meter.
    pub(super) fn new(index: u16, card: &Card, cap: i8, worst: i8) -> Self {
        let gain = card.stake();
        let unwanted = |gain: i8, saves: i8| if gain > 0 { (cap - gain).max(saves) + 1 } else { 0 };
        let thirst =
            Meters::of([unwanted(gain.health, worst), unwanted(gain.sanity, worst), unwanted(gain.luck, 0)]);
        let gear = Ability::ALL.map(|ability| card.bonus(ability).into());
        Self { gain: Packed::new(gain), thirst: Packed::new(thirst), gear, card: index }
    }

    #[inline]
    pub(super) fn is_potion(&self) -> bool {
        self.gain != Packed::NONE
    }
}

/// Slots that are moved at a time: a copy of a fixed length takes no branch.
const STRIDE: usize = 4;

/// The items held, oldest first. There is room for one over the limit.
#[derive(Clone, Debug)]
pub(super) struct Pack {
    slots: [Item; 2 * MAX_CARRIED],
    len: usize,
    /// The slots that hold potions, as bits.
    potions: u32,
    thirst: Packed,
}

impl Pack {
    pub(super) const EMPTY: Self = {
        let nothing = Item { gain: Packed::NONE, thirst: Packed::NONE, gear: [0; 3], card: 0 };
        Self { slots: [nothing; 2 * MAX_CARRIED], len: 0, potions: 0, thirst: Packed::NONE }
    };

    #[inline]
    pub(super) fn clear(&mut self) {
        (self.len, self.potions, self.thirst) = (0, 0, Packed::NONE);
    }

    #[inline]
    pub(super) fn items(&self) -> &[Item] {
        &self.slots[..self.len]
    }

    #[inline]
    pub(super) fn has_potion(&self) -> bool {
        self.potions != 0
    }

    /// Each potion with its place, oldest first.
    #[inline]
    pub(super) fn potions(&self) -> impl Iterator<Item = (usize, &Item)> {
        let mut left = self.potions;
        std::iter::from_fn(move || {
            let slot = std::num::NonZero::new(left)?.trailing_zeros() as usize;
            left &= left - 1;
            Some((slot, &self.slots[slot % self.slots.len()]))
        })
    }

    /// While every meter is at least this, the options drink nothing before a quick throw. It is each
    /// potion's own level joined bit by bit, which may be too high but is never too low.
    #[inline]
    pub(super) fn thirst(&self) -> Packed {
        self.thirst
    }

    #[inline]
    pub(super) fn add(&mut self, item: Item) {
        self.slots[self.len] = item;
        self.potions |= u32::from(item.is_potion()) << self.len;
        self.thirst.0 |= item.thirst.0;
        self.len += 1;
    }

    #[inline]
    pub(super) fn remove(&mut self, slot: usize) -> Option<Item> {
        let item = *self.items().get(slot)?;
        let mut gap = slot;
        while gap < self.len {
            self.slots.copy_within(gap + 1..gap + 1 + STRIDE, gap);
            gap += STRIDE;
        }
        self.len -= 1;
        let older = (1 << slot) - 1;
        self.potions = self.potions & older | self.potions >> 1 & !older;
        self.thirst = Packed(self.potions().fold(0, |thirst, (_, potion)| thirst | potion.thirst.0));
        Some(item)
    }
}
