//! All that the rest of a fight depends on, and the ways in which chance can go.

use crate::games::ice_lich::cards::Deck;
use crate::games::ice_lich::meters::Meters;
use crate::games::ice_lich::own_rules::{Fact, Moment, can_raise_luck, reads};
use crate::games::ice_lich::rules::Rules;
use crate::games::ice_lich::throw::{THROWS, dice_of};
use crate::schema::language::table::{MAX_COUNTERS, MAX_RULES};

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Position {
    pub(super) meters: Meters,
    pub(super) abilities: [i8; 3],
    pub(super) lich: i8,
    pub(super) counters: [i8; MAX_COUNTERS],
    /// By rule: the firings that count against its limit.
    pub(super) uses: [u8; MAX_RULES],
    /// Whether a card has been taken on, and is about to be thrown at. If not, `card` is blank.
    pub(super) before_throw: bool,
    pub(super) card: TurnedUp,
}

/// The card being resolved.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct TurnedUp {
    /// Its place in the rules' cards.
    pub(super) index: u16,
    pub(super) target: i16,
    pub(super) bonus: i16,
    /// The value of the fact `roll`.
    pub(super) tested: i16,
    /// It stays at 0 unless [`Setting::counts_rerolls`].
    pub(super) rerolls: i8,
}

impl Position {
    pub(super) fn start(rules: &Rules, character: usize) -> Self {
        let mut counters = [0; MAX_COUNTERS];
        for (value, counter) in counters.iter_mut().zip(&rules.own.set.counters) {
            *value = counter.start;
        }
        Self {
            meters: rules.characters[character].meters,
            abilities: rules.characters[character].abilities,
            lich: rules.lich_health,
            counters,
            uses: [0; MAX_RULES],
            before_throw: false,
            card: TurnedUp::default(),
        }
    }
}

/// A point in a step at which play can go several ways, which are numbered from 0.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Fork {
    /// Among this many. Of two answers, no comes before yes.
    Choice(usize),
    /// By [`Setting::lich_cards`].
    LichCard,
    /// By [`Setting::throws`].
    Throw,
    /// With this many sides.
    Die(usize),
}

/// What stays the same throughout one character's fight.
pub(super) struct Setting<'a> {
    pub(super) rules: &'a Rules,
    pub(super) character: usize,
    /// One copy of each.
    pub(super) lich_cards: Vec<u16>,
    /// No rule can tell which die came first, so the throw with the lower die first stands for both orders.
    pub(super) throws: Vec<[i8; 2]>,
    /// Whether a rule reads the re-rolls at a card, or might give the luck to go on to their limit.
    pub(super) counts_rerolls: bool,
}

impl<'a> Setting<'a> {
    pub(super) fn new(rules: &'a Rules, character: usize) -> Self {
        let mut lich_cards = rules.deck(Deck::Lich).to_vec();
        lich_cards.dedup();
        let counts_rerolls = rules.own.set.rules.iter().any(|rule| {
            reads(rule, Fact::Rerolls)
                || matches!(rule.moment, Moment::Throw | Moment::Losing) && can_raise_luck(rule)
        });
        let throws = (0..THROWS).map(dice_of).filter(|[first, second]| first <= second).collect();
        Self { rules, character, lich_cards, throws, counts_rerolls }
    }

    pub(super) fn ways(&self, fork: Fork) -> usize {
        match fork {
            Fork::Choice(count) | Fork::Die(count) => count,
            Fork::LichCard => self.lich_cards.len(),
            Fork::Throw => self.throws.len(),
        }
    }

    /// The chance of one way at a fork that is not the player's.
    pub(super) fn chance(&self, fork: Fork, way: usize) -> f64 {
        match fork {
            Fork::Choice(count) | Fork::Die(count) => 1.0 / count as f64,
            Fork::LichCard => {
                self.rules.card(self.lich_cards[way]).copies as f64 / self.rules.deck(Deck::Lich).len() as f64
            }
            Fork::Throw => {
                let [low, high] = self.throws[way];
                (if low == high { 1.0 } else { 2.0 }) / f64::from(THROWS)
            }
        }
    }
}
