//! What the player can see. Face-down cards are not in it.

use std::cell::RefCell;

use super::cards::Card;
use super::effect::Ability;
use super::meters::{Meters, Packed};
use super::roll;
use super::rules::Rules;
use super::state::State;
use crate::engine::streams::Stream;

/// The game, as seen by the player who must choose.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub(super) rules: &'a Rules,
    pub(super) state: &'a State,
    pub(super) coin: &'a RefCell<Stream>,
}

impl<'a> View<'a> {
    /// The character's id, such as `eriulf`.
    pub fn character(&self) -> &'a str {
        &self.rules.characters[self.state.character].id
    }

    /// Health, sanity and luck as they are now.
    #[inline]
    pub fn meters(&self) -> Meters {
        self.state.meters.meters()
    }

    /// The ceiling of each meter.
    #[inline]
    pub fn meter_cap(&self) -> i8 {
        self.rules.meter_cap
    }

    /// An ability, gear included.
    pub fn ability(&self, ability: Ability) -> i16 {
        self.state.bonuses.of(ability)
    }

    /// The items held, oldest first. A strategy names an item by its place here.
    pub fn items(&self) -> impl ExactSizeIterator<Item = &'a Card> + use<'a> {
        let rules = self.rules;
        self.state.pack.items().iter().map(move |item| rules.card(item.card))
    }

    /// The floor, from 1. The Lich is on the one after [`Self::floors`].
    pub fn floor(&self) -> u8 {
        self.state.spot.floor
    }

    /// The number of floors below the Lich.
    pub fn floors(&self) -> u8 {
        self.rules.floors
    }

    /// This floor's cards that are still face down.
    pub fn rooms_left(&self) -> u8 {
        self.state.spot.face_down
    }

    /// Whether the climb is over.
    #[inline]
    pub fn in_fight(&self) -> bool {
        self.floor() > self.floors()
    }

    /// The successes that are still needed against the Lich.
    pub fn lich_health(&self) -> i8 {
        self.state.lich_health
    }

    /// The card being resolved.
    #[inline]
    pub fn card(&self) -> &'a Card {
        self.rules.card(self.state.card)
    }

    /// What the dice must reach for this card, once the ability and gear are allowed for.
    pub(super) fn need(&self) -> i16 {
        let face = &self.card().face;
        (i16::from(face.target) - face.roll.bonus(&self.state.bonuses)).clamp(2, 13)
    }

    /// The chance that one throw at this card succeeds; 1 if it has no roll.
    pub fn chance(&self) -> f64 {
        roll::chance(self.need())
    }

    /// Whether a throw at this card has just failed.
    pub fn failed(&self) -> bool {
        self.state.failed
    }

    /// The meters as this card's [stake](Card::stake) would leave them.
    #[inline]
    pub fn after_stake(&self) -> Meters {
        self.state.meters.after(Packed::new(self.state.stake), self.rules.caps).meters()
    }

    /// Health and sanity as the stake would leave them, with no floor or ceiling.
    #[inline]
    pub(super) fn staked(&self) -> (i8, i8) {
        (self.meters().health + self.state.stake.health, self.meters().sanity + self.state.stake.sanity)
    }

    /// Whether this card's [stake](Card::stake) would end the game.
    #[inline]
    pub fn stake_is_fatal(&self) -> bool {
        self.staked().0.min(self.staked().1) <= 0
    }

    /// One of `0..count` at random, or 0 if there are none. It comes from the game's seed, so games repeat.
    pub fn random(&self, count: usize) -> usize {
        self.coin.borrow_mut().below(count)
    }
}
