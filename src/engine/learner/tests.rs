use super::agent::Agent;
use super::network::Network;
use super::training::{Course, Learner, Learning, PracticeTable, Pupils};
use crate::engine::game::StrategyFault;
use crate::engine::lanes::available_levels;
use crate::engine::streams::{Stream, Streams};

/// Nim against a rival who plays at random: take 1 to 3 stones, and win by taking the last. The best play
/// leaves a multiple of 4.
struct Nim {
    /// If so, taking the last stone loses, and the best play leaves one more than a multiple of 4.
    reversed: bool,
}

const MAX_TAKEN: u8 = 3;
const MAX_PILE: u8 = 11;

impl Nim {
    fn choose(agent: Agent, pile: u8) -> u8 {
        let left = agent.choose(
            0,
            pile.saturating_sub(MAX_TAKEN)..pile,
            |_| (),
            |(), left, inputs| inputs.add(0, left.into()),
        );
        left.unwrap()
    }

    fn play(&self, agent: Agent, random: &mut Stream) -> bool {
        let mut pile = 1 + random.below(MAX_PILE.into()) as u8;
        loop {
            pile = Self::choose(agent, pile);
            if pile == 0 {
                return !self.reversed;
            }
            pile -= 1 + random.below(pile.min(MAX_TAKEN).into()) as u8;
            if pile == 0 {
                return self.reversed;
            }
        }
    }

    fn course<'a>(&'a self, start: Option<&'a Network>) -> Course<'a> {
        Course { variants: vec![self], start, rivals: None, amount: 0.002, heat: 1.0, seed: 1 }
    }

    #[track_caller]
    fn assert_best_play(&self, network: &Network) {
        let is_safe = |left: &u8| left % (MAX_TAKEN + 1) == u8::from(self.reversed);
        for pile in 1..=2 * MAX_TAKEN + 1 {
            if let Some(best) = (pile.saturating_sub(MAX_TAKEN)..pile).find(is_safe) {
                assert_eq!(Self::choose(Agent::Trained(network), pile), best, "from {pile}");
            }
        }
    }
}

impl Learner for Nim {
    fn learning(&self) -> Learning {
        Learning { practice: 1.0, players: 2, experts: 1 }
    }

    fn practice_table<'a>(&'a self, pupils: Pupils<'a>) -> Box<dyn PracticeTable + 'a> {
        Box::new(NimTable { rules: self, pupils })
    }
}

struct NimTable<'a> {
    rules: &'a Nim,
    pupils: Pupils<'a>,
}

impl PracticeTable for NimTable<'_> {
    fn play(&mut self, seed: u64, round: u64) -> Result<(), StrategyFault> {
        let won = self.rules.play(self.pupils.agent(0), &mut Streams::new(seed, round).open(0));
        self.pupils.student.charge(1.0);
        self.pupils.student.finish(0, won);
        Ok(())
    }
}

#[test]
fn it_learns_either_kind_of_nim_and_keeps_it_through_further_practice() {
    for nim in [Nim { reversed: false }, Nim { reversed: true }] {
        let network = nim.course(None).train(&|_| ()).network;
        nim.assert_best_play(&network);
        // This is far too short to learn the game from nothing.
        let further = Course { amount: 1e-6, heat: 0.1, ..nim.course(Some(&network)) };
        nim.assert_best_play(&further.train(&|_| ()).network);
    }
}

#[test]
fn every_vector_level_learns_the_same_weights() {
    let course = Course { amount: 0.0002, ..Nim { reversed: false }.course(None) };
    let widest = course.train(&|_| ()).network;
    for level in available_levels() {
        assert!(course.train_at(level.level, &|_| ()).network == widest, "{}", level.name);
    }
    assert!(Course { seed: 2, ..course }.train(&|_| ()).network != widest);
}
