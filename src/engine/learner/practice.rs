//! A network in practice: it explores, remembers its choices, and learns from each game when that ends.

use std::cell::RefCell;

use super::inputs::{Candidate, Inputs, Key, WholeKey};
use super::luck::{Gamble, Luck};
use super::network::{Network, chance};
use super::weights::Weights;
use crate::engine::streams::Stream;

/// Lambda is how much of a later surprise reaches back to the choice before. It is a half where the mean episode
/// has this many choices, and higher in longer ones, whose endings would otherwise be slow to tell.
const CHOICES_AT_HALF_LAMBDA: f32 = 18.0;
/// The share of the mean length that each new episode makes up.
const LENGTH_WEIGHT: f32 = 0.001;

/// The widest noise that is added to an option's log-odds: at a temperature of 1, and of 0.
const HOT_NOISE: f32 = 0.8;
const COLD_NOISE: f32 = 0.1;
/// The share of a full step that is taken at a temperature of 0.
const COLD_PACE: f32 = 0.05;
/// This share of choices gets noise that drowns any preference.
const RANDOM_CHOICES: f32 = 0.01;
const DROWNING_NOISE: f32 = 100.0;

/// What a choice costs, counted in rows read: for each row that it learns, and for each of its options.
const COST_OF_LEARNING: usize = 3;
const COST_OF_AN_OPTION: usize = 12;
/// The rows that can be read in one unit of a variant's effort.
const ROWS_IN_AN_EFFORT: f64 = 90.0;

/// A choice that is yet to be learned from.
struct Choice {
    /// Where its keys begin among its episode's.
    first_key: usize,
    /// Where the gambles that follow it begin.
    first_gamble: usize,
    context: Key,
    prior: f32,
    whole: Option<WholeKey>,
    /// The log-odds of the option that was taken, and of the best one.
    taken: f32,
    best: f32,
}

/// One player's choices in a game that has not ended.
#[derive(Default)]
struct Episode {
    keys: Vec<Key>,
    choices: Vec<Choice>,
}

struct LearnerState {
    network: Network,
    episodes: Vec<Episode>,
    /// `None` in a training so long that the dice even out.
    luck: Option<Luck>,
    /// The log-odds of the options in hand.
    values: Vec<f32>,
    random: Stream,
    /// From 1 down to 0. As it falls, the learner explores less and takes smaller steps.
    temperature: f32,
    /// All that practice has cost, in units of a variant's effort.
    effort: f64,
    /// The choices in a recent episode, on average.
    mean_length: f32,
}

impl LearnerState {
    fn between(&self, cold: f32, hot: f32) -> f32 {
        cold + self.temperature * (hot - cold)
    }
}

/// Strategies choose through a shared reference, so its state is in a cell.
pub(crate) struct Learner(RefCell<LearnerState>);

impl Learner {
    pub(super) fn new(network: Network, luck: Option<Luck>, random: Stream) -> Self {
        Self(RefCell::new(LearnerState {
            network,
            episodes: Vec::new(),
            luck,
            values: Vec::new(),
            random,
            temperature: 1.0,
            effort: 0.0,
            mean_length: CHOICES_AT_HALF_LAMBDA,
        }))
    }

    pub(super) fn into_weights(self) -> Weights {
        self.0.into_inner().network.into_weights()
    }

    pub(super) fn effort(&self) -> f64 {
        self.0.borrow().effort
    }

    pub(super) fn set_temperature(&self, temperature: f32) {
        self.0.borrow_mut().temperature = temperature;
    }

    /// Counts work that is done outside the network.
    pub(crate) fn charge(&self, effort: f64) {
        self.0.borrow_mut().effort += effort;
    }

    /// Forgets the gambles of the last game.
    pub(crate) fn begin_game(&self) {
        self.0.borrow_mut().luck.iter_mut().for_each(|luck| luck.gambles.clear());
    }

    pub(crate) fn see(&self, gamble: Gamble) {
        self.0.borrow_mut().luck.iter_mut().for_each(|luck| luck.gambles.push(gamble));
    }

    /// The place of the option to try.
    pub(super) fn pick(&self, episode: usize, inputs: &Inputs) -> usize {
        let state = &mut *self.0.borrow_mut();
        state.values.clear();
        state.network.weigh(inputs, &mut state.values);
        let at_random = state.random.fraction() < RANDOM_CHOICES;
        let noise = if at_random { DROWNING_NOISE } else { state.between(COLD_NOISE, HOT_NOISE) };
        let (mut chosen, mut top_score, mut best) = (0, f32::MIN, f32::MIN);
        for (place, &value) in state.values.iter().enumerate() {
            let score = value + noise * state.random.fraction();
            if score > top_score {
                (chosen, top_score) = (place, score);
            }
            best = if value > best { value } else { best };
        }

        if state.episodes.len() <= episode {
            state.episodes.resize_with(episode + 1, Episode::default);
        }
        let Episode { keys, choices } = &mut state.episodes[episode];
        let option = inputs.candidates().nth(chosen).expect("a choice has options");
        let Candidate { context, prior, whole, .. } = option;
        let first_gamble = state.luck.as_ref().map_or(0, |luck| luck.gambles.len());
        choices.push(Choice {
            first_key: keys.len(),
            first_gamble,
            context,
            prior,
            whole,
            taken: state.values[chosen],
            best,
        });
        keys.extend_from_slice(inputs.shared());
        keys.extend_from_slice(option.keys);
        let learned = inputs.shared().len() + option.keys.len();
        let rows = inputs.keys().len() + COST_OF_LEARNING * learned + COST_OF_AN_OPTION * state.values.len();
        state.effort += rows as f64 / ROWS_IN_AN_EFFORT;
        chosen
    }

    /// Learns from an episode that has ended, from its last choice back to its first. `reward` runs from 0 to 1.
    pub(crate) fn finish(&self, episode: usize, reward: f32) {
        let state = &mut *self.0.borrow_mut();
        let pace = state.between(COLD_PACE, 1.0);
        let Some(Episode { keys, choices }) =
            state.episodes.get_mut(episode).filter(|it| !it.choices.is_empty())
        else {
            return;
        };
        let lambda = state.mean_length / (state.mean_length + CHOICES_AT_HALF_LAMBDA);
        state.mean_length += LENGTH_WEIGHT * (choices.len() as f32 - state.mean_length);
        let (mut target, mut luck_in_target, mut next_chance) = (reward, 0.0, reward);
        let mut last_gamble = state.luck.as_ref().map_or(0, |luck| luck.gambles.len());
        while let Some(Choice { first_key, first_gamble, context, prior, whole, taken, best }) = choices.pop()
        {
            let taken_chance = chance(taken);
            if let Some(luck) = &mut state.luck {
                luck_in_target +=
                    luck.part_of(next_chance - taken_chance, first_gamble..last_gamble, episode, taken);
            }
            let position = Candidate { keys: &keys[first_key..], context, prior, whole };
            state.network.learn(position, target - luck_in_target, pace, &mut state.random);
            keys.truncate(first_key);
            // Starting from the best option keeps the cost of exploring out of the target.
            next_chance = if best == taken { taken_chance } else { chance(best) };
            target = (next_chance + lambda * (target - taken_chance)).clamp(0.0, 1.0);
            (luck_in_target, last_gamble) = (lambda * luck_in_target, first_gamble);
        }
    }
}
