//! Ice Lich's metrics: what each game writes on its scorecard, and the rows that follow.

use super::events::{Ending, Observer};
use super::rules::Rules;
use super::state::State;
use crate::engine::measure::{Measure, Term};
use crate::engine::metric::{Metric, RowKey, SURVIVAL, Unit, WIN_RATE};
use crate::engine::scores::Scorecard;

pub(super) static DEATH_RATE: Metric = Metric::new("death_rate", "dies", Unit::Rate);
pub(super) static MADNESS_RATE: Metric = Metric::new("madness_rate", "goes mad", Unit::Rate);
pub(super) static STALEMATE_RATE: Metric = Metric::new("stalemate_rate", "stalemate", Unit::Rate);
pub(super) static KILLED_BY: Metric = Metric::new("killed_by", "games lost to it", Unit::Rate);
pub(super) static DAMAGE_BY: Metric = Metric::new("damage_by", "damage in a game", Unit::Number);
pub(super) static ITEMS_FOUND: Metric = Metric::new("items_found", "items found", Unit::Number);
pub(super) static LORE_FOUND: Metric = Metric::new("lore_found", "lore found", Unit::Number);
pub(super) static LUCK_SPENT: Metric = Metric::new("luck_spent", "luck spent", Unit::Number);
pub(super) static CARDS_SEEN: Metric = Metric::new("cards_seen", "cards seen", Unit::Number);

/// The cells of one character's part of the scorecard.
mod cell {
    /// 1 to 4, in the order of the four rates.
    pub(super) const ENDING: usize = 0;
    /// The floor on which the game ended.
    pub(super) const FLOOR: usize = 1;
    /// The harm slot of the card that ended it, plus 1.
    pub(super) const KILLER: usize = 2;
    pub(super) const ITEMS: usize = 3;
    pub(super) const LORE: usize = 4;
    pub(super) const LUCK: usize = 5;
    pub(super) const SEEN: usize = 6;
    /// By harm slot.
    pub(super) const DAMAGE: usize = 7;
}

/// The cells that each character has.
pub(super) fn cells(rules: &Rules) -> usize {
    cell::DAMAGE + rules.harmful + 1
}

pub(super) fn measures(rules: &Rules) -> Vec<Measure> {
    let mut rows = Vec::new();
    let mut add = |key: RowKey, term: &dyn Fn(usize) -> Term| {
        let starts = (0..).step_by(cells(rules));
        let each = rules.characters.iter().zip(starts).map(|(character, start)| {
            Measure::mean(RowKey { subject: character.id.clone(), ..key.clone() }, term(start))
        });
        let each: Vec<Measure> = each.collect();
        let all = Measure::pool(&each);
        rows.extend(each.into_iter().chain(all));
    };
    for (metric, ending) in [&WIN_RATE, &DEATH_RATE, &MADNESS_RATE, &STALEMATE_RATE].into_iter().zip(1..) {
        add(metric.of(""), &|start| Term::Is(start + cell::ENDING, ending));
    }
    for floor in 0..=rules.floors {
        add(SURVIVAL.of("").step(floor.into()), &|start| Term::Above(start + cell::FLOOR, floor.into()));
    }
    for (metric, cell) in [
        (&ITEMS_FOUND, cell::ITEMS),
        (&LORE_FOUND, cell::LORE),
        (&LUCK_SPENT, cell::LUCK),
        (&CARDS_SEEN, cell::SEEN),
    ] {
        add(metric.of(""), &|start| Term::Cell(start + cell));
    }
    let harmful = || rules.cards.iter().filter(|card| card.can_harm());
    for card in harmful() {
        add(KILLED_BY.of("").detail(card.id()), &|start| Term::Is(start + cell::KILLER, card.harm_slot + 1));
    }
    for card in harmful() {
        add(DAMAGE_BY.of("").detail(card.id()), &|start| {
            Term::Cell(start + cell::DAMAGE + usize::from(card.harm_slot))
        });
    }
    rows
}

/// Fills in one character's part of a game's scorecard.
pub(super) struct Scorer<'a>(pub(super) Scorecard<'a>);

impl Scorer<'_> {
    #[inline]
    pub(super) fn finish(mut self, ending: Ending, state: &State, rules: &Rules) {
        let (ending, killer) = match ending {
            Ending::Win => (1, 0),
            Ending::Death => (2, rules.card(state.card).harm_slot + 1),
            Ending::Madness => (3, rules.card(state.card).harm_slot + 1),
            Ending::Stalemate => (4, 0),
        };
        self.0.set(cell::SEEN, state.cards_seen as u16);
        self.0.set(cell::ENDING, ending);
        self.0.set(cell::FLOOR, state.spot.floor.into());
        self.0.set(cell::KILLER, killer);
        self.0.set(cell::ITEMS, state.items_found as u16);
        self.0.set(cell::LORE, state.lore_found as u16);
        self.0.set(cell::LUCK, u16::try_from(state.luck_spent).unwrap_or(u16::MAX));
    }
}

impl Observer for Scorer<'_> {
    const EVERY_MOVE: bool = false;

    #[inline(always)]
    fn harm(&mut self, slot: u16, amount: u8) {
        self.0.add(cell::DAMAGE + usize::from(slot), amount.into());
    }
}
