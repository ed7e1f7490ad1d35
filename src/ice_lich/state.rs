//! One character's game, as it stands.

use super::cards::{Card, Character};
use super::effect::{Ability, Meters};
use super::keys::MOST_CARRIED;
use super::quick::Packed;
use super::roll::Roll;
use super::rules::Rules;

/// An item, with all that play needs of its card.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Item {
    pub(super) card: u16,
    /// Nothing, for gear.
    pub(super) gain: Meters,
    pub(super) gear: [i8; 3],
    /// While every meter is at least this, the options would not drink it before an ordinary card.
    pub(super) thirst: [u8; 4],
}

impl Item {
    /// An empty place in the pack.
    const NONE: Self = Self { card: u16::MAX, gain: Meters::NONE, gear: [0; 3], thirst: [0; 4] };

    /// `worst` is the most that an ordinary card can take from one meter.
    pub(super) fn new(index: u16, card: &Card, cap: i8, worst: i8) -> Self {
        let gain = card.stake();
        let unwanted = |gain: i8, saves: i8| if gain > 0 { (cap - gain).max(saves) as u8 + 1 } else { 0 };
        let thirst = [unwanted(gain.health, worst), unwanted(gain.sanity, worst), unwanted(gain.luck, 0), 0];
        Self {
            card: index,
            gain,
            gear: [Ability::Str, Ability::Dex, Ability::Int].map(|it| card.bonus(it)),
            thirst,
        }
    }

    #[inline]
    pub(super) fn is_potion(&self) -> bool {
        self.gain != Meters::NONE
    }
}

/// The items held, oldest first. There is room for one over the limit.
#[derive(Clone, Debug)]
pub(super) struct Pack {
    /// Empty past `len`.
    slots: [Item; MOST_CARRIED + 2],
    len: usize,
    /// The slots that can be in use. Loops over all of these have a fixed length, which is quicker.
    width: usize,
    /// The slots that hold potions, as bits.
    pub(super) potions: u16,
    gear: [i16; 3],
}

impl Pack {
    #[inline]
    fn new(limit: usize) -> Self {
        Self { slots: [Item::NONE; MOST_CARRIED + 2], len: 0, width: limit + 1, potions: 0, gear: [0; 3] }
    }

    #[inline]
    pub(super) fn items(&self) -> &[Item] {
        &self.slots[..self.len]
    }

    /// The items, then empty places up to the limit.
    #[inline]
    pub(super) fn padded(&self) -> &[Item] {
        &self.slots[..(self.width - 1).min(MOST_CARRIED)]
    }

    #[inline]
    pub(super) fn is_overfull(&self) -> bool {
        self.len == self.width
    }

    /// The highest [`Item::thirst`] of any potion.
    #[inline]
    pub(super) fn thirst(&self) -> Packed {
        let highest = |most: [u8; 4], item: &Item| std::array::from_fn(|at| most[at].max(item.thirst[at]));
        Packed::from_bytes(self.padded().iter().fold([0; 4], highest))
    }

    #[inline]
    pub(super) fn add(&mut self, item: Item) {
        self.slots[self.len] = item;
        self.potions |= u16::from(item.is_potion()) << self.len;
        self.len += 1;
        self.gear = std::array::from_fn(|at| self.gear[at] + i16::from(item.gear[at]));
    }

    #[inline]
    pub(super) fn remove(&mut self, slot: usize) -> Option<Item> {
        let item = *self.items().get(slot)?;
        for place in 0..self.width {
            self.slots[place] = self.slots[place + usize::from(place >= slot)];
        }
        let older = (1 << slot) - 1;
        self.potions = self.potions & older | self.potions >> 1 & !older;
        self.len -= 1;
        self.gear = std::array::from_fn(|at| self.gear[at] - i16::from(item.gear[at]));
        Some(item)
    }
}

#[derive(Clone, Debug)]
pub(super) struct State {
    /// Its place among the characters played.
    pub(super) character: usize,
    pub(super) meters: Meters,
    /// Less gear.
    pub(super) abilities: [i8; 3],
    /// What each [`Roll`] adds to the dice, gear included.
    pub(super) bonuses: [i16; 8],
    pub(super) pack: Pack,
    pub(super) lich_health: i8,
    /// The card being resolved.
    pub(super) card: u16,
    /// Whether its last throw failed, and the failure does not stand yet.
    pub(super) failed: bool,
    pub(super) spot: Spot,
    pub(super) items_found: u16,
    pub(super) lore_found: u16,
    pub(super) luck_spent: u16,
}

/// Where in the tower a card is turned up.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Spot {
    /// From 1; one past the top is the Lich.
    pub(super) floor: u8,
    /// This floor's cards that are still face down.
    pub(super) face_down: u8,
    /// Whether the floor's stairs card is among them.
    pub(super) stairs_to_come: bool,
}

impl State {
    #[inline]
    pub(super) fn new(rules: &Rules, index: usize, character: &Character) -> Self {
        Self {
            character: index,
            meters: character.meters,
            abilities: character.abilities,
            bonuses: Roll::bonuses(character.abilities.map(i16::from)),
            pack: Pack::new(rules.carry_limit),
            lich_health: rules.lich_health,
            card: 0,
            failed: false,
            spot: Spot::default(),
            items_found: 0,
            lore_found: 0,
            luck_spent: 0,
        }
    }

    /// To be called when abilities or gear have changed.
    #[inline]
    pub(super) fn refresh_bonuses(&mut self) {
        self.bonuses =
            Roll::bonuses(std::array::from_fn(|at| i16::from(self.abilities[at]) + self.pack.gear[at]));
    }
}
