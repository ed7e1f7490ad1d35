//! One character's game, as it stands.

use super::meters::{Meters, Packed};
use super::pack::Pack;
use super::roll::Bonuses;
use super::rules::Rules;

#[derive(Clone, Debug)]
pub(super) struct State {
    /// Its place among the characters played.
    pub(super) character: usize,
    pub(super) meters: Packed,
    /// Less gear.
    pub(super) abilities: [i8; 3],
    /// With gear.
    pub(super) bonuses: Bonuses,
    pub(super) pack: Pack,
    pub(super) lich_health: i8,
    /// The card being resolved, and its stake.
    pub(super) card: u16,
    pub(super) stake: Meters,
    /// Whether its last throw failed, and the failure does not stand yet.
    pub(super) failed: bool,
    pub(super) spot: Spot,
    pub(super) cards_seen: usize,
    pub(super) items_found: usize,
    pub(super) lore_found: usize,
    pub(super) luck_spent: usize,
}

/// Where in the tower a card is turned up.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(align(4))]
pub(super) struct Spot {
    /// From 1; one past the top is the Lich.
    pub(super) floor: u8,
    /// This floor's cards that are still face down.
    pub(super) face_down: u8,
    /// Whether the floor's stairs card is among them.
    pub(super) stairs_to_come: bool,
}

impl State {
    /// Before any game. Each thread makes one, and resets it.
    pub(super) fn empty() -> Self {
        Self {
            character: 0,
            meters: Packed::NONE,
            abilities: [0; 3],
            bonuses: Bonuses::new([0; 3]),
            pack: Pack::EMPTY,
            lich_health: 0,
            card: 0,
            stake: Meters::NONE,
            failed: false,
            spot: Spot::default(),
            cards_seen: 0,
            items_found: 0,
            lore_found: 0,
            luck_spent: 0,
        }
    }

    #[inline]
    pub(super) fn reset(&mut self, rules: &Rules, index: usize) {
        let character = &rules.characters[index];
        self.character = index;
        self.meters = Packed::new(character.meters);
        self.abilities = character.abilities;
        self.bonuses = Bonuses::new(character.abilities);
        self.pack.clear();
        self.lich_health = rules.lich_health;
        self.failed = false;
        (self.cards_seen, self.items_found, self.lore_found, self.luck_spent) = (0, 0, 0, 0);
    }
}
