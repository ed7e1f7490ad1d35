//! The climb or the fight, with the bounds that keep its kits few.

use super::kit::Kit;
use crate::engine::streams::mix;
use crate::games::ice_lich::cards::{Card, Character, Deck};
use crate::games::ice_lich::effect::EffectList;
use crate::games::ice_lich::rules::{ABILITY_LIMIT, MAX_LICH_HEALTH, Rules, ability_after, lich_after};
use crate::games::ice_lich::throw::{HIGHEST_TOTAL, LOWEST_TOTAL};

#[derive(Clone, Copy, Debug)]
struct Bounds {
    least: i8,
    most: i8,
}

const ANY_ABILITY: Bounds = Bounds { least: -ABILITY_LIMIT, most: ABILITY_LIMIT };

impl Bounds {
    #[inline]
    fn clamp(self, value: i8) -> i8 {
        value.max(self.least).min(self.most)
    }

    /// The part of these bounds from `least` to `most`.
    fn narrowed(self, least: i64, most: i64) -> Self {
        Self { least: least.max(self.least.into()) as i8, most: most.min(self.most.into()) as i8 }
    }
}

#[derive(Clone, Debug)]
pub(in crate::games::ice_lich) struct Phase {
    pub(super) is_fight: bool,
    abilities: [Bounds; 3],
    lich: Bounds,
    /// Whether a card can take the newest item, so that the order of items matters.
    ordered: bool,
}

fn can_lose_items<'a>(cards: impl Iterator<Item = &'a Card>) -> bool {
    cards.flat_map(Card::changes).any(|change| change.lose_item)
}

/// How far the cards of one climb can move a number from `start`, within `limits`.
fn reach_on_climb(rules: &Rules, start: i8, limits: Bounds, amount: impl Fn(&EffectList) -> i8) -> Bounds {
    let event_passes = rules.rooms().div_ceil(rules.deck(Deck::Event).len().max(1));
    let (mut least, mut most) = (i64::from(start), i64::from(start));
    for card in rules.cards.iter().filter(|card| !matches!(card.deck, Deck::Lich | Deck::Item)) {
        let times = (card.copies * if card.deck == Deck::Event { event_passes } else { 1 }) as i64;
        least += times * i64::from(card.changes().map(&amount).fold(0, i8::min));
        most += times * i64::from(card.changes().map(&amount).fold(0, i8::max));
    }
    limits.narrowed(least, most)
}

/// An ability that can only fall is followed no further once every roll fails, and likewise upward.
fn reach_in_fight(rules: &Rules, ability: usize, with_items: bool) -> Bounds {
    let mut gear = 0;
    if with_items {
        let best = rules.deck(Deck::Item).iter().map(|&item| rules.card(item).gear[ability].abs()).max();
        gear = i64::from(best.unwrap_or(0)) * rules.carry_limit as i64;
    }
    let (mut always_fails, mut always_succeeds) = (i64::MAX, i64::MIN);
    let (mut can_rise, mut can_fall) = (false, false);
    for card in rules.cards.iter().filter(|card| card.deck == Deck::Lich) {
        always_fails = always_fails.min(i64::from(card.face.target - HIGHEST_TOTAL - 1) - gear);
        always_succeeds = always_succeeds.max(i64::from(card.face.target - LOWEST_TOTAL) + gear);
        can_rise |= card.changes().any(|change| change.abilities[ability] > 0);
        can_fall |= card.changes().any(|change| change.abilities[ability] < 0);
    }
    let least = if can_rise { i64::MIN } else { always_fails };
    let most = if can_fall { i64::MAX } else { always_succeeds };
    ANY_ABILITY.narrowed(least, most)
}

impl Phase {
    /// The plan draws cards with replacement, but lasting changes stay within what the real deck holds.
    pub(in crate::games::ice_lich) fn climb(rules: &Rules, character: &Character) -> Self {
        let ability = |nth: usize| {
            reach_on_climb(rules, character.abilities[nth], ANY_ABILITY, |change| change.abilities[nth])
        };
        let any_health = Bounds { least: 1, most: MAX_LICH_HEALTH };
        Self {
            is_fight: false,
            abilities: std::array::from_fn(ability),
            lich: reach_on_climb(rules, rules.lich_health, any_health, |change| change.lich),
            ordered: can_lose_items(rules.cards.iter()),
        }
    }

    pub(in crate::games::ice_lich) fn fight(rules: &Rules, with_items: bool) -> Self {
        let cards = rules.cards.iter().filter(|card| matches!(card.deck, Deck::Lich | Deck::Lore));
        Self {
            is_fight: true,
            abilities: std::array::from_fn(|ability| reach_in_fight(rules, ability, with_items)),
            lich: Bounds { least: 0, most: MAX_LICH_HEALTH },
            ordered: can_lose_items(cards),
        }
    }

    /// Follows the Lich's health no higher than `healing` above the most that it has in these kits.
    pub(in crate::games::ice_lich) fn healing_at_most(mut self, healing: i8, kits: &[Kit]) -> Self {
        if let Some(health) = kits.iter().map(|kit| kit.lich).max() {
            self.lich.most = self.lich.most.min(health + healing);
        }
        self
    }

    /// Whether cards of this deck are turned up in it.
    pub(super) fn draws_from(&self, deck: Deck) -> bool {
        if self.is_fight { deck == Deck::Lich } else { deck.is_of_climb() }
    }

    /// The one kit that stands for all that play alike.
    #[inline]
    pub(super) fn standard(&self, mut kit: Kit) -> Kit {
        if !self.ordered {
            kit.sort_items();
        }
        for (ability, bounds) in kit.abilities.iter_mut().zip(self.abilities) {
            *ability = bounds.clamp(*ability);
        }
        kit.lich = self.lich.clamp(kit.lich);
        kit
    }

    /// A 64-bit hash of the standard kit with these parts. The expert needs one at every decision, so
    /// it takes no sorting: items whose order does not matter are summed. The chance that any two of
    /// a million kits share one is below 1 in 10^7.
    #[inline(always)]
    pub(super) fn fingerprint(&self, items: impl Iterator<Item = u16>, abilities: [i8; 3], lich: i8) -> u64 {
        let mut bytes = [self.lich.clamp(lich) as u8; 4];
        for ((byte, ability), bounds) in bytes.iter_mut().zip(abilities).zip(self.abilities) {
            *byte = bounds.clamp(ability) as u8;
        }
        let mut fingerprint = mix(u32::from_le_bytes(bytes).into());
        for item in items {
            // The high bits keep items apart from the numbers above.
            let item = mix((u64::from(item) + 1) << u32::BITS);
            fingerprint = if self.ordered { mix(fingerprint) } else { fingerprint }.wrapping_add(item);
        }
        fingerprint
    }

    /// After a list's changes to abilities, the Lich and the newest item.
    pub(super) fn changed(&self, mut kit: Kit, change: &EffectList) -> Kit {
        for (ability, amount) in kit.abilities.iter_mut().zip(change.abilities) {
            *ability = ability_after(*ability, amount.into());
        }
        kit.lich = lich_after(kit.lich, change.lich, 0);
        if change.lose_item
            && let Some(newest) = kit.items().len().checked_sub(1)
        {
            kit = kit.without(newest);
        }
        self.standard(kit)
    }
}
