//! The items that each game's character carries, and those that have gone back under the item deck.

use super::cards::NO_CARD;
use super::keys::MAX_CARRIED;
use super::meters::{Meters, PerMeter};
use crate::engine::lanes::{Lanes, Mask, Simd, SimdMask, Wide};

/// One place in each game's pack.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    /// A place in the rules' cards, or [`NO_CARD`] in an empty slot.
    pub(super) card: Lanes<u16>,
    /// What a potion restores. It is nothing for gear, and in an empty slot.
    pub(super) gain: PerMeter<Lanes<i8>>,
}

/// The items held, oldest first.
#[derive(Clone)]
pub(super) struct Pack {
    /// With room for one item over the limit.
    pub(super) slots: [Slot; MAX_CARRIED + 1],
    pub(super) held: Lanes<i8>,
    longest: i8,
    /// How often an item has come or gone.
    pub(super) changes: Lanes<u32>,
    /// How many of the items are potions.
    pub(super) potions: Lanes<i8>,
}

impl Pack {
    pub(super) const EMPTY: Self = Self {
        slots: [Slot { card: Lanes::all(NO_CARD), gain: PerMeter::all(Meters::NONE) }; MAX_CARRIED + 1],
        held: Lanes::all(0),
        longest: 0,
        changes: Lanes::all(0),
        potions: Lanes::all(0),
    };

    #[inline(always)]
    pub(super) fn len(&self, lane: usize) -> usize {
        self.held[lane] as usize
    }

    /// The most slots that any game has had filled.
    #[inline(always)]
    pub(super) fn longest(&self) -> usize {
        self.longest as usize
    }

    /// The slots that one game has filled.
    #[inline(always)]
    pub(super) fn filled(&self, lane: usize) -> &[Slot] {
        &self.slots[..self.len(lane)]
    }

    /// The games that hold a copy of this item.
    #[inline(always)]
    pub(super) fn holders<S: Simd>(&self, simd: S, item: u16) -> Mask<S> {
        let mut holders = Mask::splat(simd, false);
        for slot in &self.slots[..self.longest()] {
            holders |= slot.card.load_signed(simd).equals(Wide::all(simd, item as i16)).narrow();
        }
        holders
    }

    #[inline(always)]
    pub(super) fn has_potion_at(&self, lane: usize, slot: usize) -> bool {
        self.slots.get(slot).is_some_and(|slot| slot.gain.get(lane).is_some())
    }

    #[inline(always)]
    pub(super) fn add(&mut self, lane: usize, card: u16, gain: Meters) {
        let slot = &mut self.slots[self.held[lane] as usize];
        slot.card[lane] = card;
        slot.gain.set(lane, gain);
        self.held[lane] += 1;
        self.changes[lane] = self.changes[lane].wrapping_add(1);
        self.longest = self.longest.max(self.held[lane]);
        self.potions[lane] += i8::from(gain.is_some());
    }

    /// Takes out an item that is held, and returns its card.
    #[inline(always)]
    pub(super) fn remove(&mut self, lane: usize, slot: usize) -> u16 {
        let (card, newest) = (self.slots[slot].card[lane], self.len(lane) - 1);
        self.potions[lane] -= i8::from(self.has_potion_at(lane, slot));
        for gap in slot..newest.min(MAX_CARRIED) {
            let (card, gain) = (self.slots[gap + 1].card[lane], self.slots[gap + 1].gain.get(lane));
            self.slots[gap].card[lane] = card;
            self.slots[gap].gain.set(lane, gain);
        }
        self.slots[newest].card[lane] = NO_CARD;
        self.slots[newest].gain.set(lane, Meters::NONE);
        self.held[lane] -= 1;
        self.changes[lane] = self.changes[lane].wrapping_add(1);
        card
    }
}

/// The bottom of each game's item deck: a queue of what has been drunk or discarded.
pub(super) struct ReturnedItems {
    /// A ring with room for the whole deck. Its length is a power of two.
    cards: Vec<Lanes<u16>>,
    /// These counts may wrap round, as places in the ring do.
    added: Lanes<u16>,
    taken: Lanes<u16>,
}

impl ReturnedItems {
    pub(super) fn new(deck_size: usize) -> Self {
        let cards = vec![Lanes::all(0); deck_size.next_power_of_two()];
        Self { cards, added: Lanes::all(0), taken: Lanes::all(0) }
    }

    pub(super) fn clear(&mut self) {
        self.added = Lanes::all(0);
        self.taken = Lanes::all(0);
    }

    #[inline(always)]
    fn place(&self, nth: u16) -> usize {
        usize::from(nth) & (self.cards.len() - 1)
    }

    #[inline(always)]
    pub(super) fn push(&mut self, lane: usize, card: u16) {
        let place = self.place(self.added[lane]);
        self.cards[place][lane] = card;
        self.added[lane] = self.added[lane].wrapping_add(1);
    }

    pub(super) fn pop(&mut self, lane: usize) -> Option<u16> {
        if self.taken[lane] == self.added[lane] {
            return None;
        }
        let place = self.place(self.taken[lane]);
        self.taken[lane] = self.taken[lane].wrapping_add(1);
        Some(self.cards[place][lane])
    }
}
