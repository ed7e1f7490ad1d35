use std::cell::RefCell;

use super::agent::{Agent, Decider};
use super::experts::{EXPERTS, Experts};
use super::inputs::Outlook;
use super::luck::{Gamble, Luck};
use super::practice::Learner;
use super::training::{PracticeTable, TrainingRun};
use super::weights::Weights;
use crate::engine::game::StrategyFault;
use crate::engine::lanes::{available_levels, chosen_level};
use crate::engine::streams::{Stream, Streams};

/// Nim against a rival who plays at random: take 1 to 3 stones, and win by taking the last. The best play
/// leaves a multiple of 4.
#[derive(Clone, Copy)]
struct Nim {
    /// If so, taking the last stone loses, and the best play leaves one more than a multiple of 4.
    reversed: bool,
}

const MAX_TAKEN: u8 = 3;
const MAX_PILE: u8 = 11;

const RUN: TrainingRun<'static> = TrainingRun { start: None, effort: 6e4, temperature: 1.0, seed: 1 };

fn stones_left(agent: &Agent, pile: u8) -> u8 {
    let decider = Decider { episode: 0, mistakes: 0.0, random: &|_| 0 };
    let describe = |_: &(), left: u8, inputs: &mut super::inputs::Inputs| {
        inputs.add(0, left.into());
        Outlook::default()
    };
    agent.choose(decider, || pile.saturating_sub(MAX_TAKEN)..pile, |_| (), describe).unwrap()
}

impl Nim {
    fn play(self, agent: &Agent, random: &mut Stream) -> bool {
        let mut pile = 1 + random.below(MAX_PILE.into()) as u8;
        loop {
            pile = stones_left(agent, pile);
            if pile == 0 {
                return !self.reversed;
            }
            pile -= 1 + random.below(pile.min(MAX_TAKEN).into()) as u8;
            if pile == 0 {
                return self.reversed;
            }
        }
    }

    fn train_at(self, run: TrainingRun, level: crate::engine::lanes::Level) -> Weights {
        let learner = run.learner(level);
        let table = Box::new(NimTable { rules: self, agent: Agent::learning(&learner) });
        run.practise::<StrategyFault>(&learner, vec![table], &|_| Ok(())).unwrap();
        learner.into_weights()
    }

    #[track_caller]
    fn assert_best_play(self, weights: &Weights) {
        let experts = Experts { networks: vec![weights.clone(); EXPERTS].into(), committee: 2 };
        let mut agent = Agent::playing(Some(&experts));
        agent.begin_game(1);
        let is_safe = |left: &u8| left % (MAX_TAKEN + 1) == u8::from(self.reversed);
        for pile in 1..=2 * MAX_TAKEN + 1 {
            if let Some(best) = (pile.saturating_sub(MAX_TAKEN)..pile).find(is_safe) {
                assert_eq!(stones_left(&agent, pile), best, "from {pile}");
            }
        }
    }
}

struct NimTable<'a> {
    rules: Nim,
    agent: Agent<'a>,
}

impl PracticeTable for NimTable<'_> {
    fn play(&mut self, learner: &Learner, seed: u64, round: u64) -> Result<(), StrategyFault> {
        let won = self.rules.play(&self.agent, &mut Streams::new(seed, round).open(0));
        learner.charge(1.0);
        learner.finish(0, f32::from(won));
        Ok(())
    }
}

#[test]
fn it_learns_either_kind_of_nim_and_keeps_it_through_storing_and_further_practice() {
    for nim in [Nim { reversed: false }, Nim { reversed: true }] {
        let weights = nim.train_at(RUN, chosen_level());
        nim.assert_best_play(&weights);
        let stored = Weights::from_bytes(&weights.to_bytes(1000));
        nim.assert_best_play(&stored);
        // This is far too short to learn the game from nothing.
        let further = TrainingRun { start: Some(&stored), effort: 30.0, temperature: 0.1, ..RUN };
        nim.assert_best_play(&nim.train_at(further, chosen_level()));
    }
}

#[test]
fn every_vector_level_learns_the_same_weights() {
    let (nim, run) = (Nim { reversed: false }, TrainingRun { effort: 6e3, ..RUN });
    let widest = nim.train_at(run, chosen_level());
    for level in available_levels() {
        assert!(nim.train_at(run, level.level) == widest, "{}", level.name);
    }
    assert!(nim.train_at(TrainingRun { seed: 2, ..run }, chosen_level()) != widest);
}

#[test]
fn an_option_is_taken_less_often_the_more_it_costs_and_equal_ones_equally_often() {
    const CHOICES: usize = 40_000;
    let chances = [0.5f32, 0.6, 0.4, 0.6];
    let (agent, random) = (Agent::playing(None), RefCell::new(Streams::new(1, 1).open(0)));
    for mistakes in [0.0, 0.05, 0.3] {
        let decider = Decider { episode: 0, mistakes, random: &|count| random.borrow_mut().below(count) };
        let outlook = |place: usize| Outlook {
            prior: (chances[place] / (1.0 - chances[place])).ln(),
            ..Outlook::default()
        };
        let mut taken = [0.0; 4];
        for _ in 0..CHOICES {
            taken[agent.choose(decider, || 0..4, |_| (), |(), place, _| outlook(place)).unwrap()] += 1.0;
        }
        let weights = chances.map(|chance| f64::from((chance - 0.6) / mistakes.max(1e-6)).exp());
        for (taken, weight) in taken.into_iter().zip(weights) {
            let share = weight / weights.iter().sum::<f64>();
            let error = (CHOICES as f64 * share * (1.0 - share)).sqrt();
            assert!((taken - CHOICES as f64 * share).abs() <= 4.5 * error, "{mistakes}: {taken} for {share}");
        }
    }
}

#[test]
fn the_luck_that_is_taken_out_has_no_bias_and_is_most_of_the_noise() {
    const GAMES: usize = 20_000;
    const RISK: f32 = 0.2;
    let (mut luck, mut random) = (Luck::new(), Streams::new(1, 1).open(0));
    let (mut mean, mut noise_before, mut noise_after) = (0.0, 0.0, 0.0);
    for _ in 0..GAMES {
        let surprise = f32::from(random.fraction() < RISK) - RISK;
        luck.gambles = vec![Gamble { player: 1, facts: [0; 3], surprise }];
        // A mishap costs 30 points, and the choice was worth 5 more than it seemed.
        let due = luck.part_of(0.05 - 0.3 * surprise, 0..1, 0, 0.0);
        mean += due / GAMES as f32;
        noise_before += (0.3 * surprise).powi(2);
        noise_after += (0.3 * surprise + due).powi(2);
    }
    let error = 0.3 * (RISK * (1.0 - RISK) / GAMES as f32).sqrt();
    assert!(mean.abs() < 4.5 * error && noise_after < noise_before / 50.0, "{mean}, {noise_after}");
}
