//! What a player can see. Nothing in Tower Fall is hidden but the future.

use super::class::Class;
use super::pieces::{Challenges, Dice, Die, Seat, Seats};
use super::rules::Rules;
use super::state::State;
use crate::engine::streams::Draws;
use crate::words::same_name;

/// The table, as seen by the player who must choose.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub(super) rules: &'a Rules,
    pub(super) state: &'a State,
    pub(super) seat: Seat,
    pub(super) coin: &'a Draws,
}

impl View<'_> {
    /// The seat that must choose.
    #[inline]
    pub fn seat(&self) -> Seat {
        self.seat
    }

    /// The seat whose turn it is, to pick a character or to take a challenge. It differs from
    /// [`Self::seat`] for a Paladin, or a Berserker's victim.
    #[inline]
    pub fn actor(&self) -> Seat {
        self.state.actor
    }

    /// This floor's narrator.
    pub fn narrator(&self) -> Seat {
        self.state.narrator
    }

    /// The players who are still in.
    #[inline]
    pub fn still_in(&self) -> Seats {
        self.state.still_in
    }

    /// The floor, from 1.
    pub fn floor(&self) -> u8 {
        self.state.floor
    }

    /// The number of floors to clear.
    pub fn floors(&self) -> u8 {
        self.rules.floors
    }

    /// The class of the chooser's character. While they pick one it is last floor's, and on the first
    /// floor it is a class that is not in the party.
    #[inline]
    pub fn class(&self) -> Class {
        self.state[self.seat].class
    }

    /// A class's name in keys and results, for those of `new_classes` too.
    pub fn id_of(&self, class: Class) -> &str {
        self.rules.roster.id(class)
    }

    /// Whether the chooser could still use this class's ability.
    pub fn can_use(&self, class: Class) -> bool {
        self.state[self.seat].ready.contains(class) || self.has_limited_use(class)
    }

    /// Whether an ability with a `limit` of its own has a use left.
    fn has_limited_use(&self, class: Class) -> bool {
        let seat = self.seat.index();
        let mut abilities = self.rules.own.rules.iter().filter(|rule| rule.ability_of() == Some(class));
        self.rules.allowed[seat].contains(class)
            && abilities.any(|rule| self.state.own.uses_left(rule, seat).is_some_and(|left| left > 0))
    }

    /// A player's value of one of `counters`, or `None` if there is no such counter.
    pub fn counter(&self, seat: Seat, id: &str) -> Option<i32> {
        let counter = self.rules.own.counters.iter().position(|counter| same_name(&counter.id, id))?;
        Some(self.state.own.counter(seat.index(), counter).into())
    }

    /// While an own rule with a `whom` asks: the players whom it may concern, clockwise from the chooser.
    pub fn others(&self) -> impl Iterator<Item = Seat> + use<> {
        self.state.others.concerned.after(self.seat)
    }

    /// The open challenges, less the one being attempted.
    #[inline]
    pub fn open(&self) -> Challenges {
        self.state.open
    }

    /// The difficulty of the challenge being attempted, or 0 if there is none.
    #[inline]
    pub fn difficulty(&self) -> u8 {
        self.state.turn.difficulty
    }

    /// The dice that this attempt still needs, the next one included.
    pub fn needed(&self) -> u8 {
        self.state.turn.needed
    }

    /// The dice that the actor's failure is costing; at any other time, 0.
    pub fn loss(&self) -> u8 {
        self.state.turn.loss
    }

    /// A player's unstacked dice.
    #[inline]
    pub fn hand(&self, seat: Seat) -> Dice {
        self.state[seat].hand
    }

    /// A player's tower, from the bottom.
    pub fn tower(&self, seat: Seat) -> impl DoubleEndedIterator<Item = Die> {
        self.state[seat].tower.dice()
    }

    /// The number of dice in a player's hand and tower.
    #[inline]
    pub fn pool(&self, seat: Seat) -> u8 {
        self.state[seat].pool()
    }

    /// What the chooser would hold if every tower came down.
    #[inline]
    pub(super) fn dice_once_towers_fall(&self) -> u8 {
        if self.rules.stolen_dice_return { self.state.dice_owned_by(self.seat) } else { self.pool(self.seat) }
    }

    /// The dice that have been lost from the game.
    pub fn lost(&self) -> Dice {
        self.state.lost
    }

    /// The players whose top die the actor may lift.
    #[inline]
    pub fn robbable_towers(&self) -> Seats {
        self.state.robbable_towers(self.rules)
    }

    /// The players whose hands the actor may rob: none, unless the Rogue's ability is at work.
    #[inline]
    pub fn robbable_hands(&self) -> Seats {
        if self.state.turn.pickpocket { self.state.robbable_hands(self.rules) } else { Seats::NONE }
    }

    /// The number of sides of a die.
    pub fn sides(&self, die: Die) -> u8 {
        self.rules.collapse.sides[die.rank()]
    }

    /// The die with this many sides.
    pub fn die(&self, sides: u8) -> Option<Die> {
        self.rules.collapse.die(sides)
    }

    /// The chooser's odds of collapse in placing this die next. The chance is `odds / (1 + odds)`.
    #[inline]
    pub fn placing_odds(&self, die: Die) -> f64 {
        self.clumsiness() * self.state[self.seat].tower.load().odds(die, &self.rules.collapse)
    }

    /// The chooser's odds of collapse in lifting the top die off this player's tower.
    #[inline]
    pub fn lifting_odds(&self, seat: Seat) -> f64 {
        self.state[self.seat].lifting * self.state[seat].tower.top_odds()
    }

    /// The chance that an attempt of this difficulty fails if it is stacked from the chooser's hand,
    /// steadiest first. It is 1 if the hand holds too few dice.
    pub fn risk(&self, difficulty: u8) -> f64 {
        self.state[self.seat].risk(difficulty, &self.rules.collapse)
    }

    /// One over the chance of success; see [`Self::risk`].
    #[inline]
    pub(super) fn expected_tries(&self, difficulty: u8) -> f64 {
        self.state[self.seat].expected_tries(difficulty, &self.rules.collapse)
    }

    #[inline]
    pub(super) fn clumsiness(&self) -> f64 {
        self.state[self.seat].clumsiness
    }

    /// One of `0..count` at random, or 0 if there are none. It comes from the game's seed, so games repeat.
    #[inline]
    pub fn random(&self, count: usize) -> usize {
        self.coin.below(count)
    }
}
