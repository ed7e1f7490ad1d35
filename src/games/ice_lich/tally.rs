//! Ice Lich's metrics: what each game writes on its scorecard, and the rows that follow.

use super::columns::FaceUp;
use super::rules::Rules;
use super::state::{Ending, State};
use crate::engine::lanes::{LaneSet, Lanes};
use crate::engine::measure::{Measure, Term};
use crate::engine::metric::{Metric, RowKey, SURVIVAL, Unit, WIN_RATE};
use crate::engine::scores::{BLOCK, BlockScorecard};

pub(super) static DEATH_RATE: Metric = Metric::new("death_rate", "dies", Unit::Rate);
pub(super) static MADNESS_RATE: Metric = Metric::new("madness_rate", "goes mad", Unit::Rate);
pub(super) static STALEMATE_RATE: Metric = Metric::new("stalemate_rate", "stalemate", Unit::Rate);
pub(super) static KILLED_BY: Metric = Metric::new("killed_by", "games lost to it", Unit::Rate);
pub(super) static DAMAGE_BY: Metric = Metric::new("damage_by", "damage in a game", Unit::Number);
pub(super) static ITEMS_FOUND: Metric = Metric::new("items_found", "items found", Unit::Number);
pub(super) static LORE_FOUND: Metric = Metric::new("lore_found", "lore found", Unit::Number);
pub(super) static LUCK_SPENT: Metric = Metric::new("luck_spent", "luck spent", Unit::Number);
pub(super) static CARDS_SEEN: Metric = Metric::new("cards_seen", "cards seen", Unit::Number);

/// A metric that is the share of games with one ending.
struct EndingRate {
    metric: &'static Metric,
    ending: Ending,
}

static ENDING_RATES: [EndingRate; 4] = [
    EndingRate { metric: &WIN_RATE, ending: Ending::Win },
    EndingRate { metric: &DEATH_RATE, ending: Ending::Death },
    EndingRate { metric: &MADNESS_RATE, ending: Ending::Madness },
    EndingRate { metric: &STALEMATE_RATE, ending: Ending::Stalemate },
];

/// A metric that is the mean of a count at the end of a game. Each gets a cell of its own.
struct MeanCount {
    metric: &'static Metric,
    count: fn(&State) -> Lanes<u16>,
}

static MEAN_COUNTS: &[MeanCount] = &[
    MeanCount { metric: &ITEMS_FOUND, count: |state| state.items_found },
    MeanCount { metric: &LORE_FOUND, count: |state| state.lore_found },
    MeanCount { metric: &LUCK_SPENT, count: |state| state.luck_spent },
    MeanCount { metric: &CARDS_SEEN, count: |state| state.cards_seen },
];

// The cells of one character's part of the scorecard.
/// See [`ending_code`].
const ENDING: usize = 0;
/// The floor on which the game ended.
const FLOOR: usize = ENDING + 1;
/// See [`killer_code`]; 0 if no card ended the game.
const KILLER: usize = FLOOR + 1;
/// One for each of [`MEAN_COUNTS`].
const FIRST_COUNT: usize = KILLER + 1;
/// One for each harm slot.
const FIRST_DAMAGE: usize = FIRST_COUNT + MEAN_COUNTS.len();

/// Codes start at 1, because a game that was not played holds 0.
#[inline(always)]
fn ending_code(ending: Ending) -> u16 {
    ending as u16 + 1
}

#[inline(always)]
fn killer_code(harm_slot: u16) -> u16 {
    harm_slot.wrapping_add(1)
}

/// The cells that each character has.
pub(super) fn cells(rules: &Rules) -> usize {
    FIRST_DAMAGE + rules.harmful
}

pub(super) fn measures(rules: &Rules) -> Vec<Measure> {
    let mut rows = Vec::new();
    let mut add = |key: RowKey, term: Term| rows.extend(for_each_subject(rules, &key, term));
    for rate in &ENDING_RATES {
        add(rate.metric.of(""), Term::Is(ENDING, ending_code(rate.ending)));
    }
    for floor in 0..=rules.floors {
        add(SURVIVAL.of("").step(floor.into()), Term::Above(FLOOR, floor.into()));
    }
    for (nth, mean) in MEAN_COUNTS.iter().enumerate() {
        add(mean.metric.of(""), Term::Cell(FIRST_COUNT + nth));
    }
    let harmful = rules.cards.iter().filter(|card| card.can_harm());
    for card in harmful.clone() {
        add(KILLED_BY.of("").detail(card.id()), Term::Is(KILLER, killer_code(card.harm_slot)));
    }
    for card in harmful {
        add(DAMAGE_BY.of("").detail(card.id()), Term::Cell(FIRST_DAMAGE + usize::from(card.harm_slot)));
    }
    rows
}

/// A row for each character, then the row for `all`. `term` reads the first character's cells.
fn for_each_subject(rules: &Rules, key: &RowKey, term: Term) -> Vec<Measure> {
    let mut rows = Vec::new();
    for (nth, character) in rules.characters.iter().enumerate() {
        let start = nth * cells(rules);
        let term = match term {
            Term::Cell(cell) => Term::Cell(start + cell),
            Term::Above(cell, bar) => Term::Above(start + cell, bar),
            Term::Is(cell, wanted) => Term::Is(start + cell, wanted),
        };
        rows.push(Measure::mean(RowKey { subject: character.id.clone(), ..key.clone() }, term));
    }
    rows.extend(Measure::pool(&rows));
    rows
}

/// Fills in one character's part of a block's scorecard.
pub(super) struct Scorer<'a> {
    scorecard: BlockScorecard<'a>,
    /// The harm slot of the last card that did harm.
    last_harmed_by: Lanes<u16>,
}

impl<'a> Scorer<'a> {
    pub(super) fn new(scorecard: BlockScorecard<'a>) -> Self {
        Self { scorecard, last_harmed_by: Lanes::all(0) }
    }

    /// These games have lost these amounts of health and sanity to their cards.
    #[inline(always)]
    pub(super) fn harm(&mut self, harmed: LaneSet, amounts: &Lanes<i8>, card: &FaceUp) {
        let (mut damage, slots) = (self.scorecard.starting_at(FIRST_DAMAGE), card.deck.harm_slots());
        for lane in harmed {
            let slot = slots[usize::from(card.places[lane])];
            damage.add(slot.into(), lane, amounts[lane] as u16);
            self.last_harmed_by[lane] = slot;
        }
    }

    /// The games are over.
    pub(super) fn finish(&mut self, state: &State) {
        let (mut endings, mut killers) = ([0; BLOCK], [0; BLOCK]);
        for lane in 0..BLOCK {
            endings[lane] = ending_code(state.ending(lane));
            let killer = killer_code(self.last_harmed_by[lane]);
            killers[lane] = if state.meters.get(lane).numbers().alive() { 0 } else { killer };
        }
        self.scorecard.set(ENDING, &endings);
        self.scorecard.set(FLOOR, &state.floor_reached.map(|floor| floor as u16));
        self.scorecard.set(KILLER, &killers);
        for (nth, mean) in MEAN_COUNTS.iter().enumerate() {
            self.scorecard.set(FIRST_COUNT + nth, &(mean.count)(state));
        }
    }
}
