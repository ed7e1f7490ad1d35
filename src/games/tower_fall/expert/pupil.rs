//! A player in practice, who tries options out and learns from how each game ends.

use std::cell::RefCell;

use super::weights::{Decision, Judge, Situation, Traits, Weights, add, flag, score, situation};
use crate::games::tower_fall::pieces::{Seat, Seats};
use crate::games::tower_fall::view::View;

/// Who else sits at a practice table.
#[derive(Clone, Copy)]
pub(super) enum Company {
    Steady,
    Bold,
    Pupils,
}

/// A kind of position, by the few things that bear most on staying in.
#[derive(Clone, Copy)]
struct Standing(usize);

impl Standing {
    /// How many values of each thing are told apart.
    const SIZES: [usize; 6] = [10, 4, 8, 3, 2, 3];

    fn of(view: &View, company: Company) -> Self {
        let player = &view.state[view.seat];
        let floors_left = usize::from(view.floors() - view.floor());
        let things = [
            player.pool().saturating_sub(1).into(),
            player.hand.len().into(),
            floors_left.min(2 + floors_left / 2),
            view.still_in().len().saturating_sub(2),
            player.ready.list().len(),
            company as usize,
        ];
        let parts = things.into_iter().zip(Self::SIZES);
        Self(parts.fold(0, |index, (thing, size)| index * size + thing.min(size - 1)))
    }
}

/// The chance of winning from one standing.
#[derive(Clone, Copy)]
struct Hope {
    chance: f32,
    /// The results behind it.
    seen: f32,
}

/// The chance of winning from each standing. A choice is credited only with how far the result beat it.
pub(super) struct Hopes(Vec<Hope>);

impl Hopes {
    /// Older results fade, since play improves.
    const MEMORY: f32 = 2000.0;

    pub(super) fn new() -> Self {
        Self(vec![Hope { chance: 0.5, seen: 1.0 }; Standing::SIZES.iter().product()])
    }

    pub(super) fn learn(&mut self, lesson: &Lesson) {
        for &(standing, won) in &lesson.results {
            let Hope { chance, seen } = &mut self.0[standing.0];
            *seen = (*seen + 1.0).min(Self::MEMORY);
            *chance += (won - *chance) / *seen;
        }
    }
}

/// What some games have taught.
pub(super) struct Lesson {
    /// The direction in which the weights would have won more.
    pub(super) gradient: Weights,
    /// For each choice, 1 if its player went on to win.
    results: Vec<(Standing, f32)>,
}

impl Lesson {
    pub(super) fn new() -> Self {
        Self { gradient: Weights::ZERO, results: Vec::new() }
    }
}

/// One choice, kept until the game is over.
struct Choice {
    seat: Seat,
    standing: Standing,
    decision: Decision,
    situation: Situation,
    /// The chosen option's traits, less their mean over the options: the gradient of its log chance.
    departure: Traits,
    /// Its score, less the mean.
    habit: f32,
}

pub(super) struct Pupil<'a> {
    weights: &'a Weights,
    company: Company,
    choices: RefCell<Vec<Choice>>,
}

impl<'a> Pupil<'a> {
    pub(super) fn new(weights: &'a Weights, company: Company) -> Self {
        Self { weights, company, choices: RefCell::default() }
    }

    /// Adds a finished game to the lesson. `curiosity` puts a price on habit while the result is in
    /// doubt; without it, the first thing that works would be the last thing tried.
    pub(super) fn review(&self, winners: Seats, hopes: &Hopes, curiosity: f32, lesson: &mut Lesson) {
        for choice in self.choices.borrow_mut().drain(..) {
            let won = flag(winners.contains(choice.seat));
            let hope = hopes.0[choice.standing.0].chance;
            let credit = won - hope - curiosity * hope * (1.0 - hope) * choice.habit;
            lesson.gradient.favour(choice.decision, &choice.situation, &choice.departure, credit);
            lesson.results.push((choice.standing, won));
        }
    }
}

impl Judge for Pupil<'_> {
    /// Each option has a chance in proportion to its appeal, `exp(score)`.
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
        let situation = situation(view);
        let worth = self.weights.worth(decision, &situation);
        let (mut chosen, mut departure) = (first, traits(first));
        // Appeal is measured against the first option, and bounded so that it cannot overflow.
        let (par, mut all_traits, mut all_appeal) = (score(&worth, &departure), departure, 1.0);
        for option in [second].into_iter().chain(options) {
            let traits = traits(option);
            let appeal = libm::expf((score(&worth, &traits) - par).clamp(-60.0, 60.0));
            add(&mut all_traits, appeal, &traits);
            all_appeal += appeal;
            if view.random(1 << 24) as f32 * all_appeal <= appeal * (1 << 24) as f32 {
                (chosen, departure) = (option, traits);
            }
        }
        add(&mut departure, -1.0 / all_appeal, &all_traits);
        let (standing, habit) = (Standing::of(view, self.company), score(&worth, &departure));
        let choice = Choice { seat: view.seat, standing, decision, situation, departure, habit };
        self.choices.borrow_mut().push(choice);
        Some(chosen)
    }
}
