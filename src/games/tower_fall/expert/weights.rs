//! How an option is scored: each of its traits has a weight, which shifts with the situation.
//!
//! `score = sum over i, j of situation[i] x weight[decision][i][j] x traits[j]`

use super::outlook::poverty;
use crate::games::tower_fall::class::Class;
use crate::games::tower_fall::view::View;

/// What tells one option from another. Each decision gives them its own meaning.
pub(super) type Traits = [f32; 16];

/// What all the options of a decision have in common. Each is about 1 in size, and the first is 1.
pub(super) type Situation = [f32; 10];

/// A kind of decision, with weights of its own.
#[derive(Clone, Copy)]
pub(super) enum Decision {
    Character,
    Challenge,
    Stack,
    Steal,
    Lose,
    Revive,
    Transform,
    /// Whether the Paladin reduces another player's loss.
    Protect,
    /// Whether to use an ability for oneself.
    Use(Class),
}

impl Decision {
    const COUNT: usize = 8 + Class::PRINTED.len();

    #[inline]
    fn index(self) -> usize {
        match self {
            Self::Character => 0,
            Self::Challenge => 1,
            Self::Stack => 2,
            Self::Steal => 3,
            Self::Lose => 4,
            Self::Revive => 5,
            Self::Transform => 6,
            Self::Protect => 7,
            Self::Use(class) => 8 + class as usize,
        }
    }
}

/// Picks among options.
pub(super) trait Judge {
    /// One of the options, if there are any.
    fn pick<T: Copy>(
        &self,
        view: &View,
        decision: Decision,
        options: impl Iterator<Item = T>,
        traits: impl Fn(T) -> Traits,
    ) -> Option<T>;
}

/// 1 for true, 0 for false.
#[inline]
pub(super) fn flag(holds: bool) -> f32 {
    f32::from(u8::from(holds))
}

/// Each part is shifted and scaled to lie on both sides of 0 in a usual game.
#[inline]
pub(super) fn situation(view: &View) -> Situation {
    let (state, player) = (view.state, &view.state[view.seat]);
    let rivals = state.still_in.without(view.seat);
    let (poorest, thieves) = rivals.iter().fold((u8::MAX, 0), |(poorest, thieves), seat| {
        (poorest.min(state[seat].pool()), thieves + u8::from(state[seat].hand.is_empty()))
    });
    let floors_left = view.floors() - view.floor();
    let has_abilities_to_spare = player.ready.among(state.living).list().len() > 1;
    let narrates_next = state.still_in.after(state.narrator).next() == Some(view.seat);
    [
        1.0,
        1.5 - 12.0 / (f32::from(floors_left) + 4.0),
        4.0 * poverty(player.pool()) - 1.5,
        1.0 - 3.0 / (f32::from(player.hand.len()) + 1.5),
        2.0 * flag(rivals.len() == 1),
        2.0 - 5.0 / rivals.len().max(2) as f32,
        3.0 * poverty(poorest) - 1.5,
        2.0 * f32::from(thieves) / rivals.len() as f32 - 1.0,
        flag(has_abilities_to_spare) - 0.5,
        1.5 * flag(narrates_next) - 0.5,
    ]
}

/// `sum += factor x traits`
#[inline]
pub(super) fn add(sum: &mut Traits, factor: f32, traits: &Traits) {
    for (sum, value) in sum.iter_mut().zip(traits) {
        *sum += factor * value;
    }
}

/// An option's score. The sum runs in four lanes, which the processor can add at once.
#[inline]
pub(super) fn score(worth: &Traits, traits: &Traits) -> f32 {
    let term = |at: usize| worth[at] * traits[at];
    let lane = |at: usize| (term(at) + term(at + 4)) + (term(at + 8) + term(at + 12));
    (lane(0) + lane(2)) + (lane(1) + lane(3))
}

/// A number for each decision, part of the situation and trait.
#[derive(Clone, Debug, PartialEq)]
pub(in crate::games::tower_fall) struct Weights([[Traits; 10]; Decision::COUNT]);

impl Weights {
    pub(super) const ZERO: Self = Self([[[0.0; 16]; 10]; Decision::COUNT]);

    /// Where practice starts: the weights in `primer.txt`.
    pub(super) fn primer() -> Self {
        let rows = include_str!("primer.txt").lines().filter(|line| !line.starts_with('#'));
        let mut weights = Self::ZERO;
        for (weight, number) in weights.all_mut().iter_mut().zip(rows.flat_map(str::split_whitespace)) {
            *weight = number.parse().expect("the primer holds only numbers");
        }
        weights
    }

    /// What each trait is worth in this situation.
    #[inline]
    pub(super) fn worth(&self, decision: Decision, situation: &Situation) -> Traits {
        let mut worth = Traits::default();
        for (weights, &factor) in self.0[decision.index()].iter().zip(situation) {
            add(&mut worth, factor, weights);
        }
        worth
    }

    /// Makes these traits worth more in situations like this one.
    #[inline]
    pub(super) fn favour(&mut self, decision: Decision, situation: &Situation, traits: &Traits, by: f32) {
        for (weights, factor) in self.0[decision.index()].iter_mut().zip(situation) {
            add(weights, by * factor, traits);
        }
    }

    pub(super) fn all(&self) -> &[f32] {
        self.0.as_flattened().as_flattened()
    }

    pub(super) fn all_mut(&mut self) -> &mut [f32] {
        self.0.as_flattened_mut().as_flattened_mut()
    }
}

impl Judge for Weights {
    /// The first of those with the highest score.
    #[inline]
    fn pick<T: Copy>(
        &self,
        view: &View,
        decision: Decision,
        mut options: impl Iterator<Item = T>,
        traits: impl Fn(T) -> Traits,
    ) -> Option<T> {
        let first = options.next()?;
        let Some(second) = options.next() else { return Some(first) };
        let worth = self.worth(decision, &situation(view));
        let mut best = (f32::NEG_INFINITY, first);
        for option in [first, second].into_iter().chain(options) {
            let score = score(&worth, &traits(option));
            best = std::hint::select_unpredictable(score > best.0, (score, option), best);
        }
        Some(best.1)
    }
}
