//! Fitting the weights, by policy gradient on seeded practice games.

use rayon::prelude::*;

use super::Expert;
use super::pupil::{Company, Hopes, Lesson, Pupil};
use super::weights::Weights;
use crate::engine::streams::{Stream, Streams, fresh_seed};
use crate::games::tower_fall::class::{Class, Classes};
use crate::games::tower_fall::events::{Event, Observer};
use crate::games::tower_fall::play::Table;
use crate::games::tower_fall::rules::Rules;
use crate::games::tower_fall::state::State;
use crate::games::tower_fall::strategy::{Steady, Strategy};
use crate::games::tower_fall::view::View;

/// Practice has seeds of its own, so that it never meets the games that are measured.
pub(super) const SEED: u64 = u64::from_be_bytes(*b"practice");

/// The tables of a round. They are played side by side, and their lessons are added in this order.
const TABLES: [Company; 6] =
    [Company::Steady, Company::Steady, Company::Pupils, Company::Steady, Company::Bold, Company::Pupils];

/// The work at one table in one round: about 50 games of the printed rules.
const WORK_AT_A_TABLE: u64 = 50_000;

/// The curiosity that a pupil never loses; see [`Pupil::review`].
const LEAST_CURIOSITY: f32 = 0.012;

pub(super) struct Bold;

impl Strategy for Bold {
    fn challenge(&self, view: &View) -> u8 {
        view.open().hardest().unwrap_or(0)
    }
}

/// Counts work, so that longer games mean fewer of them: an event counts for more at a fuller table.
pub(super) struct Work(pub(super) u64);

impl Observer for Work {
    #[inline]
    fn see(&mut self, _: Event, state: &State) {
        self.0 += 1 + state.still_in.len() as u64;
    }
}

/// How long and how boldly to practise. Pace and curiosity dwindle as the work is done.
#[derive(Clone, Copy)]
pub(super) struct Course {
    pub(super) work: u64,
    /// About how far a weight moves in the first round.
    pub(super) pace: f32,
    /// Over and above the least.
    pub(super) curiosity: f32,
}

impl Course {
    /// Improves the weights, under each of these rules in turn.
    pub(super) fn teach(self, mut weights: Weights, syllabus: &[Rules], advance: &dyn Fn(f64)) -> Weights {
        let mut hopes: Vec<Hopes> = syllabus.iter().map(|_| Hopes::new()).collect();
        let (mut stride, mut left, mut number) = (Stride::new(), self.work, 0);
        while left > 0 {
            let (subject, share_left) = (number % syllabus.len(), left as f32 / self.work as f32);
            let round = Round {
                rules: &syllabus[subject],
                weights: &weights,
                hopes: &hopes[subject],
                curiosity: LEAST_CURIOSITY + self.curiosity * share_left,
                seed: fresh_seed(SEED, number as u64),
            };
            let (lessons, work): (Vec<Lesson>, Vec<u64>) =
                (0..TABLES.len()).into_par_iter().map(|table| round.play(table)).unzip();
            lessons.iter().for_each(|lesson| hopes[subject].learn(lesson));
            stride.take(&mut weights, &lessons, self.pace * share_left);
            let done = left.min(work.iter().sum());
            advance(done as f64 / self.work as f64);
            left -= done;
            number += 1;
        }
        weights
    }
}

/// Games that are all played with the same weights.
struct Round<'a> {
    rules: &'a Rules,
    weights: &'a Weights,
    hopes: &'a Hopes,
    curiosity: f32,
    seed: u64,
}

impl Round<'_> {
    /// Plays at one of the tables. Returns the lesson, and the work that it took.
    fn play(&self, place: usize) -> (Lesson, u64) {
        let (company, seed) = (TABLES[place], fresh_seed(self.seed, place as u64));
        let pupil = Expert { judge: Pupil::new(self.weights, company) };
        let rival: &dyn Strategy = match company {
            Company::Steady => &Steady,
            Company::Bold => &Bold,
            Company::Pupils => &pupil,
        };
        let (mut rules, mut table, mut lots) =
            (self.rules.clone(), Table::boxed(), Streams::new(seed, 0).open(0));
        let (mut lesson, mut work, mut game) = (Lesson::new(), Work(0), 0);
        while work.0 < WORK_AT_A_TABLE {
            game += 1;
            deal_abilities(&mut rules, &mut lots);
            let mut seats = [rival; 8];
            seats[lots.below(rules.players.into())] = &pupil;
            let played = table.play(&rules, &seats, Streams::new(seed, game), &mut work);
            debug_assert_eq!(played, Ok(()));
            pupil.judge.review(table.state.still_in, self.hopes, self.curiosity, &mut lesson);
        }
        (lesson, work.0)
    }
}

/// Leaves some players with just one of the party's abilities, so that pupils learn to make the most of
/// each, and not only of the best.
fn deal_abilities(rules: &mut Rules, lots: &mut Stream) {
    rules.classes = Classes::NONE.with(Class::PRINTED[lots.below(Class::PRINTED.len())]);
    let all = if rules.ability_uses > 0 { rules.printed_abilities } else { Classes::NONE };
    rules.ready.fill_with(|| if lots.below(3) == 0 { rules.classes.among(all) } else { all });
}

/// RMSProp: each weight's step is its gradient over that gradient's usual size, so that rare decisions
/// are learnt about as fast as common ones.
struct Stride {
    mean_squares: Weights,
    steps: f32,
}

impl Stride {
    /// The rounds over which the usual size is taken.
    const MEMORY: f32 = 50.0;

    fn new() -> Self {
        Self { mean_squares: Weights::ZERO, steps: 0.0 }
    }

    fn take(&mut self, weights: &mut Weights, lessons: &[Lesson], pace: f32) {
        self.steps = (self.steps + 1.0).min(Self::MEMORY);
        for (at, (weight, square)) in
            weights.all_mut().iter_mut().zip(self.mean_squares.all_mut()).enumerate()
        {
            let gradient: f32 = lessons.iter().map(|lesson| lesson.gradient.all()[at]).sum();
            *square += (gradient * gradient - *square) / self.steps;
            // The 1 keeps a faint gradient from making a full step.
            *weight += pace * gradient / (square.sqrt() + 1.0);
        }
    }
}
