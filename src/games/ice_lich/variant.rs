//! Checked rules with a strategy, ready for the runner.

use std::any::Any;
use std::sync::Arc;

use super::cards::Character;
use super::expert::{Expert, ExpertPlayer};
use super::options::Options;
use super::player::{Chooser, Player};
use super::replay::Narrator;
use super::rules::Rules;
use super::simulator::BlockSimulator;
use super::strategy::Strategy;
use super::tally;
use crate::engine::controller::Controller;
use crate::engine::game::{self, Group, Replay, Simulator, StrategyFault, Subject};
use crate::engine::lanes::{Level, chosen_level};
use crate::engine::measure::Measure;
use crate::engine::policy_cache::PolicyCache;
use crate::engine::settings::Settings;
use crate::error::Problems;

pub(super) struct Compiled {
    pub(super) rules: Rules,
    pub(super) player: Controller<Options, dyn Strategy + Send + Sync>,
    expert: Option<Arc<Expert>>,
}

impl Compiled {
    pub(super) fn new(settings: &Settings) -> Result<Self, Problems> {
        let player = Controller::new(&settings.strategy, Options::new(&settings.strategy.options));
        Ok(Self { rules: Rules::new(settings)?, player, expert: None })
    }

    pub(super) fn simulator_at(&self, level: Level) -> BlockSimulator<'_> {
        let chooser = match (&self.player.plugged_in, &self.expert) {
            (Some(own), _) => Chooser::Own(&**own),
            (None, Some(expert)) => Chooser::Expert(Box::new(ExpertPlayer::new(expert))),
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
        self.rules.characters.len() as f64 * if self.has_expert() { 5.0 } else { 0.5 }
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

    fn notes(&self) -> Vec<String> {
        self.rules.own.set.slips.clone()
    }

    fn is_plain(&self) -> bool {
        self.player.is_plain()
    }

    fn has_expert(&self) -> bool {
        self.player.expert
    }

    fn prepare(&mut self, cache: &PolicyCache, advance: &(dyn Fn(f64) + Sync)) -> Vec<String> {
        let needs = self.player.expert.then(|| (self.rules.as_planned(), self.player.options));
        self.expert = needs
            .map(|needs| cache.fetch(needs, |(rules, options)| Expert::prepare(rules, *options, advance)));
        self.expert.iter().flat_map(|expert| expert.notes(&self.rules)).collect()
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
