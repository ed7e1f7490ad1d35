//! A network in practice: it explores, remembers its choices, and learns from each game when that ends.

use std::cell::{Cell, Ref, RefCell};

use super::inputs::{Inputs, Key};
use super::network::{Network, chance};
use crate::engine::streams::Stream;

/// Lambda is how much of a later surprise reaches back to the choice before. It is a half where the mean episode
/// has this many choices, and higher in longer ones, whose endings would otherwise be slow to tell.
const CHOICES_AT_HALF_LAMBDA: f32 = 18.0;
/// The share of the mean length that each new episode makes up.
const LENGTH_WEIGHT: f32 = 0.001;

/// The widest noise that is added to an option's log-odds: at full heat, and at none.
const HOT_NOISE: f32 = 0.8;
const COLD_NOISE: f32 = 0.1;
/// The share of a full step that is taken at no heat.
const COLD_PACE: f32 = 0.05;
/// This share of choices gets noise that drowns any preference.
const RANDOM_CHOICES: f32 = 0.01;
const DROWNING_NOISE: f32 = 100.0;

/// Learning a row costs about as much as reading this many.
const COST_OF_LEARNING: usize = 3;

/// The rows that can be read in one unit of a variant's effort.
pub(super) const ROWS_IN_AN_EFFORT: f64 = 50.0;

/// The log-odds of the option that was taken, and of the best one.
#[derive(Clone, Copy)]
pub(super) struct ChoiceValues {
    pub(super) taken: f32,
    pub(super) best: f32,
}

struct Choice {
    /// Where its inputs begin among its episode's keys.
    first_key: usize,
    context: Key,
    values: ChoiceValues,
}

/// One player's choices in a game that has not ended.
#[derive(Default)]
struct Episode {
    keys: Vec<Key>,
    choices: Vec<Choice>,
}

pub(crate) struct Student {
    network: RefCell<Network>,
    episodes: RefCell<Vec<Episode>>,
    random: RefCell<Stream>,
    /// From 1 down to 0. As it falls, the student explores less and takes smaller steps.
    pub(super) heat: Cell<f32>,
    /// All that practice has cost, in rows read.
    work: Cell<u64>,
    /// The choices in a recent episode, on average.
    mean_length: Cell<f32>,
}

/// The noise for the options of one choice.
pub(super) struct Exploration<'a> {
    width: f32,
    random: &'a RefCell<Stream>,
}

impl Exploration<'_> {
    #[inline]
    pub(super) fn draw(&self) -> f32 {
        self.width * self.random.borrow_mut().fraction()
    }
}

impl Student {
    pub(super) fn new(network: Network, random: Stream) -> Self {
        Self {
            network: network.into(),
            episodes: RefCell::default(),
            random: random.into(),
            heat: Cell::new(1.0),
            work: Cell::new(0),
            mean_length: Cell::new(CHOICES_AT_HALF_LAMBDA),
        }
    }

    pub(super) fn network(&self) -> Ref<'_, Network> {
        self.network.borrow()
    }

    pub(super) fn into_network(self) -> Network {
        self.network.into_inner()
    }

    pub(super) fn work(&self) -> u64 {
        self.work.get()
    }

    /// Counts work that is done outside the network, in units of a variant's effort.
    pub(crate) fn charge(&self, effort: f64) {
        self.work.set(self.work.get() + (effort * ROWS_IN_AN_EFFORT) as u64);
    }

    #[inline]
    pub(super) fn exploration(&self) -> Exploration<'_> {
        let at_random = self.random.borrow_mut().fraction() < RANDOM_CHOICES;
        let width = if at_random { DROWNING_NOISE } else { self.at_heat(COLD_NOISE, HOT_NOISE) };
        Exploration { width, random: &self.random }
    }

    fn at_heat(&self, cold: f32, hot: f32) -> f32 {
        cold + self.heat.get() * (hot - cold)
    }

    pub(super) fn record(&self, episode: usize, inputs: &Inputs, values: ChoiceValues, rows_read: usize) {
        let mut episodes = self.episodes.borrow_mut();
        if episodes.len() <= episode {
            episodes.resize_with(episode + 1, Episode::default);
        }
        let Episode { keys, choices } = &mut episodes[episode];
        choices.push(Choice { first_key: keys.len(), context: inputs.context, values });
        keys.extend_from_slice(inputs.keys());
        self.work.set(self.work.get() + (rows_read + COST_OF_LEARNING * inputs.keys().len()) as u64);
    }

    /// Learns from an episode that has ended, from its last choice back to its first.
    pub(crate) fn finish(&self, episode: usize, won: bool) {
        let mut episodes = self.episodes.borrow_mut();
        let Some(Episode { keys, choices }) = episodes.get_mut(episode).filter(|it| !it.choices.is_empty())
        else {
            return;
        };
        let length = self.mean_length.get();
        self.mean_length.set(length + LENGTH_WEIGHT * (choices.len() as f32 - length));
        let lambda = length / (length + CHOICES_AT_HALF_LAMBDA);
        let (mut network, mut random) = (self.network.borrow_mut(), self.random.borrow_mut());
        let (mut target, pace) = (f32::from(won), self.at_heat(COLD_PACE, 1.0));
        while let Some(Choice { first_key, context, values }) = choices.pop() {
            network.learn(&keys[first_key..], context, target, pace, &mut random);
            keys.truncate(first_key);
            // Starting from the best option keeps the cost of exploring out of the target.
            let taken = chance(values.taken);
            let best = if values.best == values.taken { taken } else { chance(values.best) };
            target = (best + lambda * (target - taken)).clamp(0.0, 1.0);
        }
    }
}
