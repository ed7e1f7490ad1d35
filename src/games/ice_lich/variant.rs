//! Checked rules with a strategy, ready for the runner.

use std::any::Any;

use super::cards::Character;
use super::expert::{Expert, ExpertPlayer};
use super::options::Options;
use super::pace::Pace;
use super::player::{Chooser, Player};
use super::replay::Narrator;
use super::rules::Rules;
use super::simulator::{BlockSimulator, Practice};
use super::strategy::Strategy;
use super::tally;
use crate::engine::controller::Controller;
use crate::engine::game::{
    self, CompiledVariant, ExpertNeeds, Group, PlanProgress, Replay, Simulator, StrategyFault, Subject,
};
use crate::engine::game_table::GameTable;
use crate::engine::lanes::{Level, chosen_level};
use crate::engine::learner::agent::Agent;
use crate::engine::learner::experts::Experts;
use crate::engine::learner::training::PracticeTable;
use crate::engine::measure::Measure;
use crate::engine::own_rules::rule::RuleLabel;
use crate::engine::settings::Settings;
use crate::error::Problems;

/// The effort of one game, by who makes its choices.
const PLAIN_EFFORT: f64 = 0.5;
const PLANNED_EFFORT: f64 = 5.0;
const WEIGHED_EFFORT: f64 = 25.0;

pub(super) struct Compiled {
    pub(super) rules: Rules,
    pub(super) player: Controller<Options, dyn Strategy + Send + Sync>,
    /// The plan, once an expert has made it.
    expert: Option<Expert>,
    experts: Option<Experts>,
}

impl Compiled {
    pub(super) fn new(settings: &Settings) -> Result<Self, Problems> {
        let player = Controller::new(&settings.strategy, Options::new(&settings.strategy.options));
        Ok(Self { rules: Rules::new(settings)?, player, expert: None, experts: None })
    }

    pub(super) fn simulator_at(&self, level: Level) -> BlockSimulator<'_> {
        self.simulator_with(Agent::playing(self.experts.as_ref()), level)
    }

    fn simulator_with<'a>(&'a self, agent: Agent<'a>, level: Level) -> BlockSimulator<'a> {
        let chooser = match (&self.player.plugged_in, &self.expert) {
            (Some(own), _) => Chooser::Own(&**own),
            (None, Some(expert)) => {
                let Controller { mistakes, ref options, .. } = self.player;
                Chooser::Expert(Box::new(ExpertPlayer::new(expert, &self.rules, agent, mistakes, options)))
            }
            (None, None) => Chooser::Options,
        };
        let player = Player::new(&self.player.options, chooser, self.player.script.as_ref());
        BlockSimulator::new(&self.rules, player, level)
    }
}

impl game::CompiledVariant for Compiled {
    fn same_as(&self, other: &dyn game::CompiledVariant) -> bool {
        let other = (other as &dyn Any).downcast_ref::<Self>();
        other.is_some_and(|other| self.rules == other.rules && self.player == other.player)
    }

    fn subjects(&self) -> Vec<Subject> {
        let subject = |it: &Character| Subject {
            id: it.id.clone(),
            name: it.name.clone(),
            group: Group::Characters,
            place: it.place,
        };
        self.rules.characters.iter().map(subject).collect()
    }

    fn games_per_number(&self) -> u64 {
        self.rules.characters.len() as u64
    }

    fn effort(&self) -> f64 {
        let each = match self.expert_needs() {
            None => PLAIN_EFFORT,
            Some(needs) if needs.practice > 0.0 || self.player.mistakes > 0.0 => WEIGHED_EFFORT,
            Some(_) => PLANNED_EFFORT,
        };
        self.rules.characters.len() as f64 * each
    }

    fn cells(&self) -> usize {
        tally::cells(&self.rules) * self.rules.characters.len()
    }

    fn measures(&self) -> Vec<Measure> {
        let fights_solved = self.expert.as_ref().is_some_and(|expert| expert.has_solved_fights(&self.rules));
        tally::measures(&self.rules, fights_solved)
    }

    fn omit_culprits(&mut self) {
        self.rules.counts_culprits = false;
    }

    fn keep_only_what_is_practised(&mut self) {
        (self.rules.pace, self.player.mistakes, self.expert) = (Pace::default(), 0.0, None);
    }

    fn game_table(&self) -> GameTable {
        tally::game_table(&self.rules)
    }

    fn notes(&self) -> Vec<String> {
        self.rules.own.set.slips.clone()
    }

    fn own_rules(&self) -> Vec<RuleLabel> {
        self.rules.own.set.labels()
    }

    fn expert_needs(&self) -> Option<ExpertNeeds> {
        let lacks_plan = self.expert.as_ref().is_some_and(|expert| !expert.is_complete(&self.rules));
        let practice = f64::from(lacks_plan || !self.rules.own.set.rules.is_empty());
        self.player.expert.then_some(ExpertNeeds {
            plan: true,
            practice,
            committee: 1,
            practice_asked: self.player.practice,
        })
    }

    fn plan(&mut self, like: Option<&dyn CompiledVariant>, progress: PlanProgress) -> Vec<String> {
        let like = like.and_then(|like| (like as &dyn Any).downcast_ref::<Self>()).map(|like| &like.rules);
        self.expert = self.player.expert.then(|| Expert::prepare(&self.rules, like, progress));
        self.expert.as_ref().map_or(Vec::new(), |expert| expert.notes(&self.rules))
    }

    fn practice_table<'a>(&'a self, agent: Agent<'a>) -> Option<Box<dyn PracticeTable + 'a>> {
        Some(Box::new(Practice::new(self.simulator_with(agent, chosen_level()))))
    }

    fn adopt(&mut self, experts: Experts) {
        self.experts = Some(experts);
    }

    fn experts(&self) -> Option<&Experts> {
        self.experts.as_ref()
    }

    fn simulator(&self) -> Box<dyn Simulator + '_> {
        Box::new(self.simulator_at(chosen_level()))
    }

    fn replay(&self, seed: u64, game: u64) -> Result<Vec<Replay>, StrategyFault> {
        let mut simulator = self.simulator_at(chosen_level());
        let mut replays = Vec::new();
        for character in 0..self.rules.characters.len() {
            let mut narrator = Narrator::new(&self.rules, character);
            let ending = simulator.watch(seed, game, character, &mut narrator)?;
            replays.push(narrator.finish(ending));
        }
        Ok(replays)
    }
}
