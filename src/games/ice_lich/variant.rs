//! Checked rules with a strategy, ready for the runner.

use std::any::Any;
use std::sync::Arc;

use super::cards::Character;
use super::expert::{Expert, ExpertPlayer, Learned};
use super::options::Options;
use super::pace::Pace;
use super::player::{Chooser, Player};
use super::replay::Narrator;
use super::rules::Rules;
use super::simulator::{BlockSimulator, Practice};
use super::strategy::Strategy;
use super::tally;
use crate::engine::controller::Controller;
use crate::engine::game::{self, Group, Replay, Simulator, StrategyFault, Subject};
use crate::engine::game_table::GameTable;
use crate::engine::lanes::{Level, chosen_level};
use crate::engine::learner::agent::Lineup;
use crate::engine::learner::training::{Learner, Learning, PracticeTable, Pupils};
use crate::engine::measure::Measure;
use crate::engine::own_rules::rule::RuleLabel;
use crate::engine::policy_cache::PolicyCache;
use crate::engine::settings::Settings;
use crate::error::Problems;

/// The effort of one game, by who makes its choices.
const PLAIN_EFFORT: f64 = 0.5;
const PLANNED_EFFORT: f64 = 5.0;
const LEARNED_EFFORT: f64 = 20.0;

const LEARNS_OWN_RULES: &str =
    "The expert cannot plan for own rules, so it learns by practice, which is a little weaker.";

pub(super) struct Compiled {
    pub(super) rules: Rules,
    pub(super) player: Controller<Options, dyn Strategy + Send + Sync>,
    /// The plan, for an expert with no own rules to play by.
    expert: Option<Arc<Expert>>,
    lineup: Option<Lineup>,
}

impl Compiled {
    pub(super) fn new(settings: &Settings) -> Result<Self, Problems> {
        let player = Controller::new(&settings.strategy, Options::new(&settings.strategy.options));
        Ok(Self { rules: Rules::new(settings)?, player, expert: None, lineup: None })
    }

    pub(super) fn simulator_at(&self, level: Level) -> BlockSimulator<'_> {
        self.simulator_with(self.lineup.as_ref().map(|lineup| Learned(lineup.agent(0))), level)
    }

    fn simulator_with<'a>(&'a self, learned: Option<Learned<'a>>, level: Level) -> BlockSimulator<'a> {
        let chooser = match (&self.player.plugged_in, &self.expert) {
            (Some(own), _) => Chooser::Own(&**own),
            (None, Some(expert)) => {
                Chooser::Expert(Box::new(ExpertPlayer::new(expert, learned, &self.player.options)))
            }
            (None, None) => learned.map_or(Chooser::Options, Chooser::Learned),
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
        let each = match (self.needs_practice(), self.has_expert()) {
            (true, _) => LEARNED_EFFORT,
            (_, true) => PLANNED_EFFORT,
            _ => PLAIN_EFFORT,
        };
        self.rules.characters.len() as f64 * each
    }

    fn cells(&self) -> usize {
        tally::cells(&self.rules) * self.rules.characters.len()
    }

    fn measures(&self) -> Vec<Measure> {
        tally::measures(
            &self.rules,
            self.expert.as_ref().is_some_and(|expert| expert.has_solved_fights(&self.rules)),
        )
    }

    fn omit_culprits(&mut self) {
        self.rules.counts_culprits = false;
    }

    fn omit_pace(&mut self) {
        self.rules.pace = Pace::default();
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

    fn is_plain(&self) -> bool {
        self.player.is_plain()
    }

    fn has_expert(&self) -> bool {
        self.player.expert
    }

    fn prepare(&mut self, cache: &PolicyCache, advance: &(dyn Fn(f64) + Sync)) -> Vec<String> {
        let plans = self.player.expert && self.rules.own.set.rules.is_empty();
        self.expert =
            plans.then(|| cache.fetch(self.rules.as_planned(), |rules| Expert::prepare(rules, advance)));
        match &self.expert {
            Some(expert) => expert.notes(&self.rules),
            None if self.player.expert => vec![LEARNS_OWN_RULES.to_owned()],
            None => Vec::new(),
        }
    }

    fn learner(&self) -> Option<&dyn Learner> {
        self.player.expert.then_some(self)
    }

    fn needs_practice(&self) -> bool {
        let lacks_plan = self.expert.as_ref().is_some_and(|expert| !expert.is_complete(&self.rules));
        self.player.expert && (lacks_plan || !self.rules.own.set.rules.is_empty())
    }

    fn adopt(&mut self, lineup: Lineup) {
        self.lineup = Some(lineup);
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

impl Learner for Compiled {
    fn learning(&self) -> Learning {
        let practice = self.player.practice.expect("an expert has this option");
        Learning { practice, players: 1, experts: Learning::EVERYBODY }
    }

    fn practice_table<'a>(&'a self, pupils: Pupils<'a>) -> Box<dyn PracticeTable + 'a> {
        let simulator = self.simulator_with(Some(Learned(pupils.agent(0))), chosen_level());
        Box::new(Practice::new(simulator, pupils.student))
    }
}
