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
    /// No, then yes.
    Choice,
    /// By [`Setting::lich_cards`].
    LichCard,
    /// By [`dice_of`].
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
        Self { rules, character, lich_cards, counts_rerolls }
    }

    /// The chance of each way at a fork. The player's two ways have none.
    pub(super) fn chances(&self, fork: Fork) -> Vec<f64> {
        match fork {
            Fork::Choice => Vec::new(),
            Fork::LichCard => {
                let size = self.rules.deck(Deck::Lich).len() as f64;
                self.lich_cards.iter().map(|&card| self.rules.card(card).copies as f64 / size).collect()
            }
            Fork::Throw => (0..THROWS).map(|throw| orders_of(dice_of(throw)) / f64::from(THROWS)).collect(),
            Fork::Die(sides) => vec![1.0 / sides as f64; sides],
        }
    }
}

/// No rule can tell which die came first, so the throw with the lower die first stands for both orders.
fn orders_of([first, second]: [i8; 2]) -> f64 {
    match first.cmp(&second) {
        std::cmp::Ordering::Less => 2.0,
        std::cmp::Ordering::Equal => 1.0,
        std::cmp::Ordering::Greater => 0.0,
    }
}
