//! The training of one network: a fixed amount of work, on one thread, so that it comes out the same on any machine.

use super::agent::Agent;
use super::luck::Luck;
use super::network::Network;
use super::practice::Learner;
use super::weights::Weights;
use crate::engine::game::{CompiledVariant, StrategyFault};
use crate::engine::lanes::{Level, chosen_level};
use crate::engine::streams::{Streams, fresh_seed};

/// The share of its evidence that a network keeps when it practises further.
const EVIDENCE_KEPT: f32 = 0.05;
/// The effort between two reports of progress: about a fiftieth of a second.
const EFFORT_IN_A_REPORT: f64 = 4e4;

/// A table of one variant, at which a learner plays every expert's part.
pub(crate) trait PracticeTable {
    /// Plays a game or a few, charges the learner for them, and finishes each of its episodes. `round` counts
    /// this table's calls from 0.
    fn play(&mut self, learner: &Learner, seed: u64, round: u64) -> Result<(), StrategyFault>;
}

#[derive(Clone, Copy)]
pub(crate) struct TrainingRun<'a> {
    /// `None` starts from nothing.
    pub(crate) start: Option<&'a Weights>,
    pub(crate) effort: f64,
    /// How boldly it begins, up to 1. It falls to 0 by the end.
    pub(crate) temperature: f32,
    pub(crate) seed: u64,
}

impl TrainingRun<'_> {
    /// Plays the variants in turn, so that one network serves them all. `advance` is told of the effort spent as it
    /// goes, and stops the run by failing.
    pub(crate) fn train<E: From<StrategyFault>>(
        self,
        variants: &[Box<dyn CompiledVariant>],
        advance: &dyn Fn(f64) -> Result<(), E>,
    ) -> Result<Weights, E> {
        let learner = self.learner(chosen_level());
        let tables = variants.iter().filter_map(|it| it.practice_table(Agent::learning(&learner))).collect();
        self.practise(&learner, tables, advance)?;
        Ok(learner.into_weights())
    }

    pub(super) fn learner(self, level: Level) -> Learner {
        let network = match self.start {
            Some(start) => Network::from_weights(start, EVIDENCE_KEPT, level),
            None => Network::new(level),
        };
        Learner::new(network, self.start.map(|_| Luck::new()), Streams::new(self.seed, 0).open(0))
    }

    pub(super) fn practise<E: From<StrategyFault>>(
        self,
        learner: &Learner,
        mut tables: Vec<Box<dyn PracticeTable + '_>>,
        advance: &dyn Fn(f64) -> Result<(), E>,
    ) -> Result<(), E> {
        let (mut calls, mut reported) = (0, 0.0);
        while learner.effort() < self.effort {
            learner.set_temperature(self.temperature * (1.0 - learner.effort() / self.effort) as f32);
            let (table, round) = (calls % tables.len(), calls / tables.len());
            tables[table].play(learner, fresh_seed(self.seed, table as u64), round as u64)?;
            calls += 1;
            if learner.effort() > reported + EFFORT_IN_A_REPORT {
                advance(learner.effort() - reported)?;
                reported = learner.effort();
            }
        }
        advance((self.effort - reported).max(0.0))
    }
}
