//! The chance of winning after each option at one card, read off a finished plan.

use super::grid::Grid;
use super::model::Model;
use super::outcome::{Encounter, Next, OutcomeTree, Space};
use super::sweep::{Ahead, Choice};
use crate::games::ice_lich::meters::Meters;

/// A chance of 1, as a plan keeps it.
pub(in crate::games::ice_lich) const CERTAIN: f32 = u16::MAX as f32;

/// A kit, by its place in a space, and the meters.
#[derive(Clone, Copy)]
pub(in crate::games::ice_lich) struct Holding {
    pub(in crate::games::ice_lich) kit: usize,
    pub(in crate::games::ice_lich) meters: Meters,
}

/// One card at one spot. Past the option in hand, play follows the plan's choices.
pub(in crate::games::ice_lich) struct Lookahead<'a, Choices> {
    pub(in crate::games::ice_lich) model: &'a Model,
    pub(in crate::games::ice_lich) space: &'a Space,
    pub(in crate::games::ice_lich) grid: Grid,
    pub(in crate::games::ice_lich) ahead: Ahead<'a, u16>,
    pub(in crate::games::ice_lich) kind: u16,
    /// That one throw succeeds.
    pub(in crate::games::ice_lich) chance: f32,
    /// Gives the byte that [`Choice::read`] reads.
    pub(in crate::games::ice_lich) choices: Choices,
}

impl<Choices: Fn(Holding) -> u8> Lookahead<'_, Choices> {
    /// Under the best choices, as the card is turned up or after a failure.
    pub(in crate::games::ice_lich) fn best(&self, now: Holding, failed: bool) -> f32 {
        match (Choice::read((self.choices)(now), failed), failed) {
            (Choice::Drink(nth), _) => self.best(self.after_drink(now, nth), failed),
            (Choice::Proceed, false) => self.thrown(now),
            (Choice::Resist, false) => self.declined(now),
            (Choice::Proceed, true) => self.penalised(now),
            (Choice::Resist, true) => self.thrown_again(now),
        }
    }

    /// The same, with no more drinks before the next choice.
    pub(in crate::games::ice_lich) fn without_drinking(&self, now: Holding, failed: bool) -> f32 {
        match failed {
            true if now.meters.luck > 0 => self.penalised(now).max(self.thrown_again(now)),
            true => self.penalised(now),
            false if self.model.kinds[usize::from(self.kind)].face.optional => {
                self.thrown(now).max(self.declined(now))
            }
            false => self.thrown(now),
        }
    }

    pub(in crate::games::ice_lich) fn declined(&self, now: Holding) -> f32 {
        self.weigh(&OutcomeTree::Then(Next::Onward, now.kit), now.meters)
    }

    pub(in crate::games::ice_lich) fn thrown(&self, now: Holding) -> f32 {
        let success = self.chance * self.succeeded(now);
        if self.chance < 1.0 { success + (1.0 - self.chance) * self.best(now, true) } else { success }
    }

    /// For 1 luck, which there must be.
    pub(in crate::games::ice_lich) fn thrown_again(&self, now: Holding) -> f32 {
        self.thrown(Holding { meters: Meters { luck: now.meters.luck - 1, ..now.meters }, ..now })
    }

    pub(in crate::games::ice_lich) fn succeeded(&self, now: Holding) -> f32 {
        self.weigh(&self.encounter(now).success, now.meters)
    }

    /// A failure stands.
    pub(in crate::games::ice_lich) fn penalised(&self, now: Holding) -> f32 {
        self.weigh(&self.encounter(now).failure, now.meters)
    }

    /// `nth` counts the kit's kinds of potion.
    pub(in crate::games::ice_lich) fn after_drink(&self, now: Holding, nth: usize) -> Holding {
        let drink = &self.space.drinks[now.kit][nth];
        Holding {
            kit: drink.kit_left,
            meters: now.meters.after(self.model.item(drink.potion).meters, self.grid.cap),
        }
    }

    fn encounter(&self, now: Holding) -> &Encounter {
        &self.space.encounters[usize::from(self.kind)][now.kit]
    }

    fn weigh(&self, outcome: &OutcomeTree, meters: Meters) -> f32 {
        match outcome {
            OutcomeTree::Won => 1.0,
            OutcomeTree::Then(next, kit) => {
                f32::from(self.ahead.at(*next)[self.grid.place(*kit, meters)]) / CERTAIN
            }
            OutcomeTree::After(change, rest) => {
                let meters = meters.after(*change, self.grid.cap);
                if meters.numbers().alive() { self.weigh(rest, meters) } else { 0.0 }
            }
            OutcomeTree::Chance(branches) => {
                branches.iter().map(|it| it.chance as f32 * self.weigh(&it.outcome, meters)).sum()
            }
            OutcomeTree::Best(outcomes) => {
                outcomes.iter().map(|it| self.weigh(it, meters)).fold(0.0, f32::max)
            }
        }
    }
}
