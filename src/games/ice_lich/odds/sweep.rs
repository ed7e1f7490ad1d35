//! The chance of winning one card earlier, and the choices that reach it.

use std::collections::HashMap;

use super::grid::Grid;
use super::model::Model;
use super::outcome::{Next, OutcomeTree, Space};
use crate::games::ice_lich::cards::Deck;
use crate::games::ice_lich::meters::Meters;
use crate::games::ice_lich::rules::MAX_FIGHT_CARDS;

/// A choice must gain more than this, so that rounding neither wastes luck nor puts off a fight for ever.
const TIE: f64 = 1e-12;

/// The best thing to do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::games::ice_lich) enum Choice {
    /// Before a card, take it on; after a failure, let it stand.
    Proceed,
    /// Before a card, decline it; after a failure, re-roll.
    Resist,
    /// This one of the kit's kinds of potion.
    Drink(usize),
}

impl Choice {
    const RESIST: u8 = 1;
    /// The first of the codes for drinks.
    const DRINK: u8 = 2;

    /// A byte holds the code for before a card in its low half, and for after a failure in its high half.
    const CODE_BITS: u32 = u8::BITS / 2;
    const CODE_MASK: u8 = (1 << Self::CODE_BITS) - 1;

    fn shift(failed: bool) -> u32 {
        if failed { Self::CODE_BITS } else { 0 }
    }

    fn write(byte: &mut u8, failed: bool, code: u8) {
        *byte = *byte & !(Self::CODE_MASK << Self::shift(failed)) | code << Self::shift(failed);
    }

    #[inline]
    pub(in crate::games::ice_lich) fn read(byte: u8, failed: bool) -> Self {
        match byte >> Self::shift(failed) & Self::CODE_MASK {
            0 => Self::Proceed,
            Self::RESIST => Self::Resist,
            drink => Self::Drink((drink - Self::DRINK).into()),
        }
    }
}

/// The chance of winning from each position, at each of the places where play may go on.
#[derive(Clone, Copy)]
pub(in crate::games::ice_lich) struct Ahead<'a> {
    pub(in crate::games::ice_lich) onward: &'a [f64],
    pub(in crate::games::ice_lich) past_event: &'a [f64],
    pub(in crate::games::ice_lich) shortcut: &'a [f64],
}

pub(in crate::games::ice_lich) struct Sweeper<'a> {
    model: &'a Model,
    space: &'a Space,
    grid: Grid,
    moves: HashMap<Meters, Vec<u16>>,
    /// For the kind of card at hand: the chance from each position as it is turned up, and after a failure.
    turned_up: Vec<f64>,
    failed: Vec<f64>,
}

impl<'a> Sweeper<'a> {
    pub(in crate::games::ice_lich) fn new(model: &'a Model, space: &'a Space, grid: Grid) -> Self {
        let table = vec![0.0; space.kits.len() * grid.len()];
        Self { model, space, grid, moves: HashMap::new(), turned_up: table.clone(), failed: table }
    }

    /// The chance from each position before a card is drawn from `deck`. `choices` gets, for each kind
    /// in that deck, a byte for each position that [`Choice::read`] reads.
    pub(in crate::games::ice_lich) fn draw(
        &mut self,
        deck: Deck,
        ahead: Ahead,
        choices: &mut [Vec<u8>],
    ) -> Vec<f64> {
        let mut before = vec![0.0; self.failed.len()];
        for (index, kind) in self.model.of(deck) {
            let choices = &mut choices[usize::from(index)];
            choices.resize(before.len(), 0);
            for &kit in &self.space.order {
                self.meet(index.into(), kit, ahead, choices);
            }
            add_share(&mut before, kind.share, &self.turned_up);
        }
        before
    }

    fn chances(&mut self, outcome: &OutcomeTree, ahead: Ahead) -> Vec<f64> {
        let len = self.grid.len();
        match outcome {
            OutcomeTree::Won => vec![1.0; len],
            OutcomeTree::Then(next, kit) => {
                let table = match next {
                    Next::Onward => ahead.onward,
                    Next::PastEvent => ahead.past_event,
                    Next::Shortcut => ahead.shortcut,
                };
                table[kit * len..][..len].to_vec()
            }
            OutcomeTree::After(change, rest) => {
                let rest = self.chances(rest, ahead);
                let moves = self.moves.entry(*change).or_insert_with(|| self.grid.moves(*change));
                moves.iter().map(|&to| rest.get(usize::from(to)).copied().unwrap_or(0.0)).collect()
            }
            OutcomeTree::Chance(branches) => {
                let mut sums = vec![0.0; len];
                for branch in branches {
                    add_share(&mut sums, branch.chance, &self.chances(&branch.outcome, ahead));
                }
                sums
            }
            OutcomeTree::Best(outcomes) => {
                let mut best = vec![0.0; len];
                for outcome in outcomes {
                    for (best, chance) in best.iter_mut().zip(self.chances(outcome, ahead)) {
                        *best = chance.max(*best);
                    }
                }
                best
            }
        }
    }

    /// Resolves one kind of card with one kit. Kits with fewer items have been done.
    fn meet(&mut self, kind: usize, kit: usize, ahead: Ahead, choices: &mut [u8]) {
        let (encounter, len, layer) = (&self.space.encounters[kind][kit], self.grid.len(), self.grid.layer());
        let (here, choices) = (kit * len..(kit + 1) * len, &mut choices[kit * len..][..len]);
        let success = self.chances(&encounter.success, ahead);
        let mut failed = self.chances(&encounter.failure, ahead);
        choices.fill(0);
        self.drink(kit, true, &mut failed, choices);
        let mut thrown = vec![0.0; len];
        for at in 0..len {
            // On a tie a re-roll is better than a drink, which keeps the potion.
            let edge = if choices[at] == 0 { TIE } else { -TIE };
            if at >= layer && thrown[at - layer] > failed[at] + edge {
                failed[at] = thrown[at - layer];
                Choice::write(&mut choices[at], true, Choice::RESIST);
            }
            thrown[at] = encounter.chance * success[at] + (1.0 - encounter.chance) * failed[at];
        }
        if self.model.kinds[kind].face.optional {
            let declined = &ahead.onward[here.clone()];
            for at in 0..len {
                if declined[at] > thrown[at] + TIE {
                    thrown[at] = declined[at];
                    Choice::write(&mut choices[at], false, Choice::RESIST);
                }
            }
        }
        self.drink(kit, false, &mut thrown, choices);
        self.failed[here.clone()].copy_from_slice(&failed);
        self.turned_up[here].copy_from_slice(&thrown);
    }

    /// Raises each chance to what a drink would give, where that is better.
    fn drink(&mut self, kit: usize, failed: bool, chances: &mut [f64], choices: &mut [u8]) {
        let table = if failed { &self.failed } else { &self.turned_up };
        let len = chances.len();
        for (drink, code) in self.space.drinks[kit].iter().zip(Choice::DRINK..) {
            let gain = self.model.item(drink.potion).meters;
            let moves = &self.moves.entry(gain).or_insert_with(|| self.grid.moves(gain))[..len];
            let (after, choices) = (&table[drink.kit_left * len..], &mut choices[..len]);
            for at in 0..len {
                let chance = after[usize::from(moves[at])];
                if chance > chances[at] + TIE {
                    chances[at] = chance;
                    Choice::write(&mut choices[at], failed, code);
                }
            }
        }
    }
}

fn add_share(sums: &mut [f64], share: f64, chances: &[f64]) {
    for (sum, chance) in sums.iter_mut().zip(chances) {
        *sum += share * chance;
    }
}

/// The fight under best play.
pub(in crate::games::ice_lich) struct Fight {
    /// The chance of winning from each position, before a card is drawn.
    pub(in crate::games::ice_lich) chances: Vec<f64>,
    /// By kind of card, then by position.
    pub(in crate::games::ice_lich) choices: Vec<Vec<u8>>,
}

impl Fight {
    /// Sweep `n` gives the chance of winning within `n` cards, so fights that go round in circles need
    /// no special care, and the last sweep allows for a stalemate. It stops early once no chance
    /// moves by more than `settled`, and gives up if that takes more than `most_sweeps`.
    pub(in crate::games::ice_lich) fn solve(
        sweeper: &mut Sweeper,
        settled: f64,
        most_sweeps: usize,
    ) -> Option<Self> {
        let mut fight = Self {
            chances: vec![0.0; sweeper.failed.len()],
            choices: vec![Vec::new(); sweeper.model.kinds.len()],
        };
        for sweep in 1..=most_sweeps {
            let ahead = Ahead { onward: &fight.chances, past_event: &[], shortcut: &[] };
            let before = sweeper.draw(Deck::Lich, ahead, &mut fight.choices);
            let moved = before.iter().zip(&fight.chances).any(|(new, old)| new - old > settled);
            fight.chances = before;
            if !moved || sweep == MAX_FIGHT_CARDS {
                return Some(fight);
            }
        }
        None
    }
}
