//! What the player can see. Face-down cards are not in it.

use super::cards::{Card, NO_CARD};
use super::columns::FaceUp;
use super::deal::random_choice;
use super::effect::Ability;
use super::meters::Meters;
use super::own_rules::AFTER_THROWS;
use super::rule_state::{Alternatives, Offer};
use super::rules::Rules;
use super::state::State;
use super::throw::Challenge;
use crate::engine::lanes::LaneSet;
use crate::engine::own_rules::offer::{Choosing, OfferedRule};
use crate::engine::scores::BLOCK;
use crate::words::same_name;

/// Some games of a block, each at its own card.
#[derive(Clone, Copy)]
pub(super) struct Views<'a> {
    pub(super) rules: &'a Rules,
    pub(super) state: &'a State,
    pub(super) face_up: &'a FaceUp<'a>,
    pub(super) who: LaneSet,
}

impl<'a> Views<'a> {
    #[inline(always)]
    pub(super) fn each(self) -> impl Iterator<Item = View<'a>> {
        self.who.into_iter().map(move |lane| View::new(self.rules, self.state, self.face_up, lane))
    }
}

/// The game, as seen by the player who must choose.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub(super) rules: &'a Rules,
    pub(super) state: &'a State,
    face_up: &'a FaceUp<'a>,
    lane: usize,
}

impl<'a> View<'a> {
    #[inline(always)]
    pub(super) fn new(rules: &'a Rules, state: &'a State, face_up: &'a FaceUp<'a>, lane: usize) -> Self {
        Self { rules, state, face_up, lane }
    }

    /// Which game of the block it shows.
    #[inline(always)]
    pub(super) fn lane(&self) -> usize {
        // The remainder changes nothing, but spares callers a bounds check.
        self.lane % BLOCK
    }

    /// The character's id, such as `eriulf`.
    pub fn character(&self) -> &'a str {
        &self.rules.characters[self.state.character].id
    }

    /// Health, sanity and luck as they are now.
    #[inline]
    pub fn meters(&self) -> Meters {
        self.state.meters.get(self.lane())
    }

    /// The ceiling of each meter.
    #[inline]
    pub fn meter_cap(&self) -> i8 {
        self.rules.meter_cap
    }

    /// An ability, gear included.
    #[inline]
    pub fn ability(&self, ability: Ability) -> i16 {
        self.state.geared_abilities[ability as usize][self.lane()]
    }

    /// The abilities, without gear.
    #[inline]
    pub(super) fn own_abilities(&self) -> [i8; 3] {
        Ability::ALL.map(|ability| self.state.abilities[ability as usize][self.lane()])
    }

    /// The items held, oldest first. A strategy names an item by its place here.
    #[inline]
    pub fn items(&self) -> impl ExactSizeIterator<Item = &'a Card> + use<'a> {
        let rules = self.rules;
        self.item_indices().map(move |card| rules.card(card))
    }

    /// The same, as places in the rules' cards.
    #[inline]
    pub(super) fn item_indices(&self) -> impl ExactSizeIterator<Item = u16> + use<'a> {
        let lane = self.lane();
        self.state.pack.filled(lane).iter().map(move |slot| slot.card[lane])
    }

    /// What each item held restores, oldest first.
    #[inline]
    pub(super) fn item_gains(&self) -> impl ExactSizeIterator<Item = Meters> + use<'a> {
        let lane = self.lane();
        self.state.pack.filled(lane).iter().map(move |slot| slot.gain.get(lane))
    }

    /// The floor, from 1, or 0 before the climb. The Lich is on the one after [`Self::floors`].
    #[inline]
    pub fn floor(&self) -> u8 {
        self.state.floor
    }

    /// The number of floors below the Lich.
    #[inline]
    pub fn floors(&self) -> u8 {
        self.rules.floors
    }

    /// This floor's cards that are still face down.
    #[inline]
    pub fn rooms_left(&self) -> u8 {
        self.state.face_down
    }

    /// Whether this floor's stairs card is still face down.
    #[inline]
    pub(super) fn stairs_to_come(&self) -> bool {
        self.state.stairs_to_come.contains(self.lane())
    }

    /// Whether the climb is over.
    #[inline]
    pub fn in_fight(&self) -> bool {
        self.floor() > self.floors()
    }

    /// The successes that are still needed against the Lich.
    #[inline]
    pub fn lich_health(&self) -> i8 {
        self.state.lich_health[self.lane()]
    }

    /// Whether a card is being resolved. Only an own rule can call for a choice when none is.
    #[inline]
    pub fn has_card(&self) -> bool {
        self.card_index() != NO_CARD
    }

    /// The card being resolved. With none, it is a blank card with an empty id.
    #[inline]
    pub fn card(&self) -> &'a Card {
        self.rules.card(self.card_index())
    }

    /// The same, as its place in the rules' cards.
    #[inline]
    pub(super) fn card_index(&self) -> u16 {
        self.face_up.card(self.lane())
    }

    /// This card's [stake](Card::stake).
    #[inline]
    pub(super) fn stake(&self) -> Meters {
        self.face_up.columns.stake.get(self.lane())
    }

    /// What a throw at this card is made with and against, if it has a roll.
    #[inline]
    pub(super) fn challenge(&self) -> Option<Challenge<i16>> {
        if self.rules.own.at_cards {
            let (attempt, lane) = (&self.state.attempt, self.lane());
            let challenge = Challenge { bonus: attempt.bonus[lane], target: attempt.target[lane] };
            return self.card().has_roll().then_some(challenge);
        }
        self.card().face.challenge(Ability::ALL.map(|ability| self.ability(ability)))
    }

    /// The chance that one throw at this card succeeds; 1 if it has no roll.
    #[inline]
    pub fn chance(&self) -> f64 {
        self.challenge().map_or(1.0, Challenge::chance)
    }

    /// Whether a throw at this card has just failed.
    #[inline]
    pub fn failed(&self) -> bool {
        self.state.failed
    }

    /// The meters as this card's [stake](Card::stake) would leave them.
    #[inline]
    pub fn after_stake(&self) -> Meters {
        self.meters().after(self.stake(), self.meter_cap())
    }

    /// Whether this card's [stake](Card::stake) would end the game.
    #[inline]
    pub fn stake_is_fatal(&self) -> bool {
        !self.after_stake().numbers().alive()
    }

    /// The value of a counter that own rules have declared.
    pub fn counter(&self, id: &str) -> Option<i32> {
        let index = self.rules.own.set.counters.iter().position(|counter| same_name(&counter.id, id))?;
        self.counters().nth(index).map(i32::from)
    }

    /// Each counter, in the order in which they were declared.
    pub(super) fn counters(&self) -> impl Iterator<Item = i8> + use<'a> {
        let lane = self.lane();
        self.state.counters[..self.rules.own.set.counters.len()].iter().map(move |values| values[lane])
    }

    /// While an own rule is offered after a throw: dice + bonus - target, where 0 or more succeeds.
    pub fn margin(&self) -> Option<i16> {
        let moment = self.rules.own.set.rules[self.state.offer?.rule].moment;
        AFTER_THROWS.contains(moment.name()).then(|| self.state.attempt.margin[self.lane()])
    }

    /// While an own rule is offered after a throw: the lower die, then the higher.
    pub fn dice(&self) -> Option<[i8; 2]> {
        let [first, second] = self.state.attempt.dice.each_ref().map(|die| die[self.lane()]);
        self.margin().map(|_| [first.min(second), first.max(second)])
    }

    /// While `pick item` asks which to keep: the items drawn, in their order. At any other time there are none.
    pub fn drawn(&self) -> impl Iterator<Item = &'a Card> + use<'a> {
        let rules = self.rules;
        self.drawn_indices().map(move |card| rules.card(card))
    }

    /// The same, as places in the rules' cards.
    pub(super) fn drawn_indices(&self) -> impl Iterator<Item = u16> + use<> {
        let drawn = self.alternatives().filter(|among| among.kind == Choosing::Item);
        drawn.into_iter().flat_map(|drawn| drawn.items.into_iter().take(drawn.count))
    }

    /// What a rule is letting the player choose from, if any is.
    pub(super) fn alternatives(&self) -> Option<Alternatives> {
        self.state.offer?.choice
    }

    /// The rule that is being asked about, if any.
    pub(super) fn offer(&self) -> Option<OfferedRule<'a>> {
        let Offer { rule, advised, .. } = self.state.offer?;
        Some(OfferedRule::new(&self.rules.own.set.rules[rule], advised.contains(self.lane())))
    }

    /// How often an own rule's limit still lets it fire, if it has one.
    pub(super) fn uses_left(&self, rule: usize) -> Option<u8> {
        let limit = self.rules.own.set.rules[rule].limit?;
        Some(limit.times - self.state.rule_logs[rule].uses[self.lane()] as u8)
    }

    /// One of `0..count` at random, or 0 if there are none. It comes from the game's seed, so games repeat.
    pub fn random(&self, count: usize) -> usize {
        let made = &self.state.random_choices[self.lane()];
        let nth = made.replace(made.get().wrapping_add(1));
        random_choice(&self.state.random, count, nth as usize, self.lane())
    }
}
