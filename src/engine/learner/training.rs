//! Practice: a fixed amount of work, on one thread, so that it comes out the same on any machine.

use super::agent::Agent;
use super::network::Network;
use super::student::{ROWS_IN_AN_EFFORT, Student};
use crate::engine::game::StrategyFault;
use crate::engine::lanes::{Level, chosen_level};
use crate::engine::settings::PRACTICE;
use crate::engine::streams::{Streams, fresh_seed};
use crate::schema::keys::Key;
use crate::schema::value_type::ValueType;

/// About what one full practice takes on a recent processor.
pub(crate) const SECONDS_IN_A_PRACTICE: f64 = 20.0;
/// The same, in units of a variant's effort.
pub(crate) const EFFORT_IN_A_PRACTICE: f64 = 4e7;

/// The option that a game whose expert learns must declare.
pub(crate) const PRACTICE_OPTION: Key = Key::new(
    PRACTICE,
    ValueType::Float(0.001, 100.0),
    "How long an expert that learns practises; more is slower and stronger",
);

/// The share of its evidence that a network keeps when it practises further.
const EVIDENCE_KEPT: f32 = 0.25;
/// How often progress is reported.
const REPORTS: u64 = 50;

/// What is known of a variant's learning experts before they practise.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Learning {
    /// The `practice` option.
    pub(crate) practice: f64,
    pub(crate) players: usize,
    /// A bit for each player who is an expert, from the lowest. If all are, it is [`Self::EVERYBODY`].
    pub(crate) experts: u64,
}

impl Learning {
    pub(crate) const EVERYBODY: u64 = u64::MAX;

    pub(crate) fn is_self_play(self) -> bool {
        self.experts == Self::EVERYBODY
    }
}

/// A variant whose experts learn.
pub(crate) trait Learner: Sync {
    fn learning(&self) -> Learning;

    /// A table of this variant, with its other players' strategies.
    fn practice_table<'a>(&'a self, pupils: Pupils<'a>) -> Box<dyn PracticeTable + 'a>;
}

/// Who plays the experts at a practice table.
#[derive(Clone, Copy)]
pub(crate) struct Pupils<'a> {
    pub(crate) student: &'a Student,
    /// If present, only the first player practises, and the other experts play by this.
    pub(crate) rivals: Option<&'a Network>,
}

impl<'a> Pupils<'a> {
    /// The agent of a player, counted from 0.
    pub(crate) fn agent(self, player: usize) -> Agent<'a> {
        self.rivals.filter(|_| player > 0).map_or(Agent::Practising(self.student), Agent::Trained)
    }
}

pub(crate) trait PracticeTable {
    /// Plays a game or a few, charges the student for them, and finishes each of its episodes. `round` counts
    /// this table's calls from 0.
    fn play(&mut self, seed: u64, round: u64) -> Result<(), StrategyFault>;
}

/// One stretch of practice.
pub(crate) struct Course<'a> {
    /// They are played in turn, so that one network serves them all.
    pub(crate) variants: Vec<&'a dyn Learner>,
    /// `None` starts from nothing.
    pub(crate) start: Option<&'a Network>,
    /// See [`Pupils::rivals`].
    pub(crate) rivals: Option<&'a Network>,
    /// 1 is a full practice.
    pub(crate) amount: f64,
    /// How boldly it begins, up to 1. See [`Student::heat`].
    pub(crate) heat: f32,
    pub(crate) seed: u64,
}

pub(crate) struct Trained {
    pub(crate) network: Network,
    /// Another player's mistake, which ended the practice early.
    pub(crate) fault: Option<StrategyFault>,
}

impl Course<'_> {
    /// `advance` is told of the effort spent as it goes.
    pub(crate) fn train(&self, advance: &dyn Fn(f64)) -> Trained {
        self.train_at(chosen_level(), advance)
    }

    pub(super) fn train_at(&self, level: Level, advance: &dyn Fn(f64)) -> Trained {
        let network = self.start.map_or_else(|| Network::new(level), |start| start.reopened(EVIDENCE_KEPT));
        let student = Student::new(network, Streams::new(self.seed, 0).open(0));
        let fault = self.practise(&student, advance).err();
        Trained { network: student.into_network(), fault }
    }

    fn practise(&self, student: &Student, advance: &dyn Fn(f64)) -> Result<(), StrategyFault> {
        let pupils = Pupils { student, rivals: self.rivals };
        let mut tables: Vec<_> = self.variants.iter().map(|variant| variant.practice_table(pupils)).collect();
        let effort = self.amount * EFFORT_IN_A_PRACTICE;
        let work = (effort * ROWS_IN_AN_EFFORT) as u64;

        let mut calls = 0;
        for report in 1..=REPORTS {
            while student.work() < work * report / REPORTS {
                student.heat.set(self.heat * (1.0 - student.work() as f32 / work as f32));
                let (table, round) = (calls % tables.len(), calls / tables.len());
                tables[table].play(fresh_seed(self.seed, table as u64), round as u64)?;
                calls += 1;
            }
            advance(effort / REPORTS as f64);
        }

        Ok(())
    }
}
