//! All of a position but its meters, and the range that it can move in.

use crate::games::ice_lich::cards::{Card, Character, Deck};
use crate::games::ice_lich::effect::EffectList;
use crate::games::ice_lich::keys::MAX_CARRIED;
use crate::games::ice_lich::rules::{ABILITY_LIMIT, MAX_LICH_HEALTH, Rules};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(in crate::games::ice_lich) struct Kit {
    /// First, so that in sorted order a kit comes after those with one potion drunk.
    held: u8,
    /// Kinds of item, oldest first; 0 past `held`.
    items: [u16; MAX_CARRIED + 1],
    pub(super) abilities: [i8; 3],
    pub(super) lich: i8,
}

impl Kit {
    pub(in crate::games::ice_lich) fn new(
        items: impl IntoIterator<Item = u16>,
        abilities: [i8; 3],
        lich: i8,
    ) -> Self {
        items.into_iter().fold(Self { held: 0, items: [0; MAX_CARRIED + 1], abilities, lich }, Self::with)
    }

    pub(in crate::games::ice_lich) fn items(&self) -> &[u16] {
        &self.items[..self.held.into()]
    }

    pub(super) fn with(mut self, item: u16) -> Self {
        self.items[usize::from(self.held)] = item;
        self.held += 1;
        self
    }

    pub(in crate::games::ice_lich) fn without(mut self, slot: usize) -> Self {
        self.items.copy_within(slot + 1.., slot);
        self.items[MAX_CARRIED] = 0;
        self.held -= 1;
        self
    }
}

/// The climb or the fight, with the bounds that keep its kits few.
#[derive(Clone, Debug)]
pub(in crate::games::ice_lich) struct Phase {
    pub(super) is_fight: bool,
    abilities: [(i8, i8); 3],
    lich: (i8, i8),
    /// Whether a card can take the newest item, so that the order of items matters.
    ordered: bool,
}

fn can_lose_items<'a>(cards: impl Iterator<Item = &'a Card>) -> bool {
    cards.flat_map(Card::changes).any(|change| change.lose_item)
}

impl Phase {
    /// The plan draws cards with replacement, but lasting changes stay within what the real deck holds.
    pub(in crate::games::ice_lich) fn climb(rules: &Rules, character: &Character) -> Self {
        let passes = rules.rooms().div_ceil(rules.deck(Deck::Event).len().max(1));
        let reach = |start: i8, amount: &dyn Fn(&EffectList) -> i8, (least, most): (i8, i8)| {
            let (mut low, mut high) = (i64::from(start), i64::from(start));
            for card in rules.cards.iter().filter(|card| !matches!(card.deck, Deck::Lich | Deck::Item)) {
                let times = (card.copies * if card.deck == Deck::Event { passes } else { 1 }) as i64;
                low += times * i64::from(card.changes().map(amount).fold(0, i8::min));
                high += times * i64::from(card.changes().map(amount).fold(0, i8::max));
            }
            (low.max(least.into()) as i8, high.min(most.into()) as i8)
        };
        let ability = |at: usize| {
            reach(character.abilities[at], &|it| it.abilities[at], (-ABILITY_LIMIT, ABILITY_LIMIT))
        };
        Self {
            is_fight: false,
            abilities: std::array::from_fn(ability),
            lich: reach(rules.lich_health, &|change| change.lich, (1, MAX_LICH_HEALTH)),
            ordered: can_lose_items(rules.cards.iter()),
        }
    }

    /// An ability that can only fall is followed no further once every roll fails, and likewise upward.
    pub(in crate::games::ice_lich) fn fight(rules: &Rules, with_items: bool) -> Self {
        let cards = || rules.cards.iter().filter(|card| card.deck == Deck::Lich);
        let targets = || cards().map(|card| i16::from(card.face.target));
        let ability = |at: usize| {
            let gear = rules.items.iter().map(|item| item.gear[at].abs()).max().filter(|_| with_items);
            let gear = gear.unwrap_or(0) * rules.carry_limit as i16;
            let moves = |sign: i8| {
                cards().flat_map(Card::changes).any(|change| change.abilities[at].signum() == sign)
            };
            let limit = i16::from(ABILITY_LIMIT);
            let low = if moves(1) { -limit } else { targets().min().unwrap_or(0) - 13 - gear };
            let high = if moves(-1) { limit } else { targets().max().unwrap_or(0) - 2 + gear };
            (low.max(-limit) as i8, high.min(limit) as i8)
        };
        Self {
            is_fight: true,
            abilities: std::array::from_fn(ability),
            lich: (0, MAX_LICH_HEALTH),
            ordered: can_lose_items(
                rules.cards.iter().filter(|it| matches!(it.deck, Deck::Lich | Deck::Lore)),
            ),
        }
    }

    /// Takes a Lich that heals by more than `healing` over its health in these kits to have healed only that far.
    pub(in crate::games::ice_lich) fn healing_at_most(self, healing: i8, kits: &[Kit]) -> Self {
        let most = kits.iter().map(|kit| kit.lich + healing).max().unwrap_or(self.lich.1);
        Self { lich: (self.lich.0, most.min(self.lich.1)), ..self }
    }

    /// The one kit that stands for all that play alike.
    pub(super) fn standard(&self, mut kit: Kit) -> Kit {
        if !self.ordered {
            kit.items[..kit.held.into()].sort_unstable();
        }
        kit.abilities =
            std::array::from_fn(|at| kit.abilities[at].clamp(self.abilities[at].0, self.abilities[at].1));
        kit.lich = kit.lich.clamp(self.lich.0, self.lich.1);
        kit
    }

    /// After a list's changes to abilities, the Lich and the newest item.
    pub(super) fn changed(&self, mut kit: Kit, change: &EffectList) -> Kit {
        kit.abilities = std::array::from_fn(|at| kit.abilities[at] + change.abilities[at]);
        kit.lich += change.lich;
        if change.lose_item && kit.held > 0 {
            kit = kit.without(usize::from(kit.held) - 1);
        }
        self.standard(kit)
    }
}
