//! The chance of winning one card earlier, and the choices that reach it.

use std::hint::select_unpredictable;

use fearless_simd::dispatch;
use foldhash::{HashMap, HashMapExt};

use super::grid::Grid;
use super::model::Model;
use super::outcome::{Next, OutcomeTree, Space};
use crate::engine::lanes::chosen_level;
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
pub(in crate::games::ice_lich) struct Ahead<'a, T = f64> {
    pub(in crate::games::ice_lich) onward: &'a [T],
    pub(in crate::games::ice_lich) past_event: &'a [T],
    pub(in crate::games::ice_lich) shortcut: &'a [T],
}

impl<'a, T> Ahead<'a, T> {
    #[inline]
    pub(super) fn at(&self, next: Next) -> &'a [T] {
        match next {
            Next::Onward => self.onward,
            Next::PastEvent => self.past_event,
            Next::Shortcut => self.shortcut,
        }
    }
}

pub(in crate::games::ice_lich) struct Sweeper<'a> {
    model: &'a Model,
    space: &'a Space,
    grid: Grid,
    moves: HashMap<Meters, Vec<u16>>,
    /// For the kind of card at hand: the chance from each position as it is turned up, and after a failure.
    turned_up: Vec<f64>,
    failed: Vec<f64>,
    /// Arrays over one kit's meters that are free to be used again.
    spare: Vec<Vec<f64>>,
    /// The codes of the choices after a failure, for the kit at hand.
    codes: Vec<u8>,
}

impl<'a> Sweeper<'a> {
    pub(in crate::games::ice_lich) fn new(model: &'a Model, space: &'a Space, grid: Grid) -> Self {
        let table = vec![0.0; space.kits.len() * grid.len()];
        Self {
            model,
            space,
            grid,
            moves: HashMap::new(),
            turned_up: table.clone(),
            failed: table,
            spare: Vec::new(),
            codes: vec![0; grid.len()],
        }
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
        self.draw_with(&self.space.order, deck, ahead, choices, &mut before);
        before
    }

    /// As [`Self::draw`], for some of the kits, whose chances it adds to `before`.
    fn draw_with(
        &mut self,
        kits: &[usize],
        deck: Deck,
        ahead: Ahead,
        choices: &mut [Vec<u8>],
        before: &mut [f64],
    ) {
        let len = self.grid.len();
        for (index, kind) in self.model.of(deck) {
            let choices = &mut choices[usize::from(index)];
            choices.resize(before.len(), 0);
            // The compiler turns the plain loops of `meet` into the widest vectors.
            dispatch!(chosen_level(), _simd => {
                for &kit in kits {
                    self.meet(index.into(), kit, ahead, choices);
                    add_share(&mut before[kit * len..][..len], kind.share, &self.turned_up[kit * len..][..len]);
                }
            });
        }
    }

    /// An array over one kit's meters, which may hold anything.
    fn scratch(&mut self) -> Vec<f64> {
        self.spare.pop().unwrap_or_else(|| vec![0.0; self.grid.len()])
    }

    /// Writes the chance of winning from each setting of the meters.
    fn weigh(&mut self, outcome: &OutcomeTree, ahead: Ahead, chances: &mut [f64]) {
        let len = chances.len();
        let mut part = self.scratch();
        match outcome {
            OutcomeTree::Won => chances.fill(1.0),
            OutcomeTree::Then(next, kit) => chances.copy_from_slice(&ahead.at(*next)[kit * len..][..len]),
            OutcomeTree::After(change, rest) => {
                let rest = self.weighed(rest, ahead, &mut part);
                let moves = self.moves.entry(*change).or_insert_with(|| self.grid.moves(*change));
                for (chance, &to) in chances.iter_mut().zip(&*moves) {
                    *chance = *rest.get(usize::from(to)).unwrap_or(&0.0);
                }
            }
            OutcomeTree::Chance(branches) => {
                chances.fill(0.0);
                for branch in branches {
                    add_share(chances, branch.chance, self.weighed(&branch.outcome, ahead, &mut part));
                }
            }
            OutcomeTree::Best(outcomes) => {
                chances.fill(0.0);
                for outcome in outcomes {
                    for (best, &chance) in chances.iter_mut().zip(self.weighed(outcome, ahead, &mut part)) {
                        *best = if chance > *best { chance } else { *best };
                    }
                }
            }
        }
        self.spare.push(part);
    }

    /// As [`Self::weigh`], but `room` is left alone if a table holds the chances already.
    fn weighed<'b>(&mut self, outcome: &OutcomeTree, ahead: Ahead<'b>, room: &'b mut [f64]) -> &'b [f64] {
        if let OutcomeTree::Then(next, kit) = outcome {
            return &ahead.at(*next)[kit * room.len()..][..room.len()];
        }
        self.weigh(outcome, ahead, room);
        room
    }

    /// Resolves one kind of card with one kit. Kits with fewer items have been done.
    #[inline(always)]
    fn meet(&mut self, kind: usize, kit: usize, ahead: Ahead, choices: &mut [u8]) {
        let (encounter, len, layer) = (&self.space.encounters[kind][kit], self.grid.len(), self.grid.layer());
        let (here, choices) = (kit * len..(kit + 1) * len, &mut choices[kit * len..][..len]);
        let (mut thrown, mut codes) = (self.scratch(), std::mem::take(&mut self.codes));
        self.weigh(&encounter.success, ahead, &mut thrown);
        choices.fill(0);
        codes.fill(0);
        // A card with no roll cannot fail. Any other can, if a rule that the plan does not know makes it harder.
        if self.model.kinds[kind].face.has_roll() {
            let mut failed = self.scratch();
            self.weigh(&encounter.failure, ahead, &mut failed);
            self.drink(kit, true, &mut failed, &mut codes);
            for start in (0..len).step_by(layer) {
                let (less_luck, thrown) = thrown.split_at_mut(start);
                let (failed, codes) = (&mut failed[start..][..layer], &mut codes[start..][..layer]);
                let rerolled = &less_luck[start.saturating_sub(layer)..];
                for ((failed, code), &rerolled) in failed.iter_mut().zip(codes).zip(rerolled) {
                    // On a tie a re-roll is better than a drink, which keeps the potion.
                    let is_better = rerolled > *failed + select_unpredictable(*code == 0, TIE, -TIE);
                    *failed = select_unpredictable(is_better, rerolled, *failed);
                    *code = select_unpredictable(is_better, Choice::RESIST, *code);
                }
                for (thrown, failed) in thrown.iter_mut().zip(failed) {
                    *thrown = encounter.chance * *thrown + (1.0 - encounter.chance) * *failed;
                }
            }
            self.failed[here.clone()].copy_from_slice(&failed);
            self.spare.push(failed);
        }
        if self.model.kinds[kind].face.optional {
            prefer(&mut thrown, choices, &ahead.onward[here.clone()], Choice::RESIST);
        }
        self.drink(kit, false, &mut thrown, choices);
        for (choice, code) in choices.iter_mut().zip(&codes) {
            *choice |= code << Choice::shift(true);
        }
        self.turned_up[here].copy_from_slice(&thrown);
        self.spare.push(thrown);
        self.codes = codes;
    }

    /// Raises each chance to what a drink would give, where that is better.
    #[inline(always)]
    fn drink(&mut self, kit: usize, failed: bool, chances: &mut [f64], codes: &mut [u8]) {
        let mut drunk = self.scratch();
        let table = if failed { &self.failed } else { &self.turned_up };
        for (drink, code) in self.space.drinks[kit].iter().zip(Choice::DRINK..) {
            let gain = self.model.item(drink.potion).meters;
            let moves = self.moves.entry(gain).or_insert_with(|| self.grid.moves(gain));
            let after = &table[drink.kit_left * chances.len()..];
            for (chance, &to) in drunk.iter_mut().zip(&*moves) {
                *chance = after[usize::from(to)];
            }
            prefer(chances, codes, &drunk, code);
        }
        self.spare.push(drunk);
    }
}

/// Takes another option, whose code this is, wherever its chance is higher.
#[inline(always)]
fn prefer(chances: &mut [f64], codes: &mut [u8], others: &[f64], other_code: u8) {
    for ((chance, code), &other) in chances.iter_mut().zip(codes).zip(others) {
        let is_better = other > *chance + TIE;
        *chance = select_unpredictable(is_better, other, *chance);
        *code = select_unpredictable(is_better, other_code, *code);
    }
}

#[inline(always)]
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

/// How a fight is solved. Either way the chances rise from 0, so fights that go round in circles need no special care.
#[derive(Clone, Copy)]
pub(in crate::games::ice_lich) enum Iteration {
    /// Sweep `n` gives the chance of winning within `n` cards, so the last sweep allows exactly for a stalemate.
    Jacobi,
    /// Each health of the Lich builds on the new chances of those below it, which takes far fewer sweeps.
    GaussSeidel,
}

impl Iteration {
    /// The kits whose chances are renewed together.
    fn batches(self, space: &Space) -> Vec<Vec<usize>> {
        let (mut kits, health) = (space.order.clone(), |kit: &usize| space.kits[*kit].lich);
        match self {
            Self::Jacobi => vec![kits],
            Self::GaussSeidel => {
                kits.sort_by_key(health);
                kits.chunk_by(|a, b| health(a) == health(b)).map(<[usize]>::to_vec).collect()
            }
        }
    }
}

impl Fight {
    /// It stops once no chance moves by more than `settled`, and gives up if that takes more than `most_sweeps` or
    /// is not to `go_on`.
    pub(in crate::games::ice_lich) fn solve(
        sweeper: &mut Sweeper,
        iteration: Iteration,
        settled: f64,
        most_sweeps: usize,
        go_on: &dyn Fn() -> bool,
    ) -> Option<Self> {
        let mut fight = Self {
            chances: vec![0.0; sweeper.failed.len()],
            choices: vec![Vec::new(); sweeper.model.kinds.len()],
        };
        let (batches, len) = (iteration.batches(sweeper.space), sweeper.grid.len());
        let mut before = fight.chances.clone();
        for sweep in (1..=most_sweeps).take_while(|_| go_on()) {
            let mut moved = false;
            for kits in &batches {
                let ahead = Ahead { onward: &fight.chances, past_event: &[], shortcut: &[] };
                sweeper.draw_with(kits, Deck::Lich, ahead, &mut fight.choices, &mut before);
                for &kit in kits {
                    for (old, new) in
                        fight.chances[kit * len..][..len].iter_mut().zip(&mut before[kit * len..])
                    {
                        moved |= *new - *old > settled;
                        *old = std::mem::take(new);
                    }
                }
            }
            if !moved || sweep == MAX_FIGHT_CARDS {
                return Some(fight);
            }
        }
        None
    }
}
