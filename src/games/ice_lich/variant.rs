//! Checked rules with a strategy, ready for the runner.

use std::any::Any;
use std::sync::Arc;

use super::cards::Character;
use super::events::{Ending, Observer};
use super::expert::Expert;
use super::play::Board;
use super::quick::Habits;
use super::replay::Narrator;
use super::rules::Rules;
use super::script::Scripted;
use super::strategy::{Options, Strategy};
use super::tally::{self, Scorer};
use crate::engine::controller::Controller;
use crate::engine::game::{self, Group, Replay, Simulator, StrategyFault, Subject};
use crate::engine::measure::Measure;
use crate::engine::policy_cache::PolicyCache;
use crate::engine::scores::{Column, Scorecard};
use crate::engine::script::{ScriptRunner, blame};
use crate::engine::settings::Settings;
use crate::engine::streams::Streams;
use crate::error::{Problem, Problems};

pub(super) struct Compiled {
    pub(super) rules: Rules,
    player: Controller<Options, dyn Strategy + Send + Sync>,
    expert: Option<Arc<Expert>>,
}

impl Compiled {
    pub(super) fn new(settings: &Settings) -> Result<Self, Problems> {
        let player = Controller::new(&settings.strategy, Options::new(&settings.strategy.options));
        Ok(Self { rules: Rules::new(settings)?, player, expert: None })
    }

    /// Plays with any strategy.
    pub(super) fn mixed(&self) -> Worker<'_, dyn Strategy + '_> {
        let (rest, habits): (&dyn Strategy, _) = match (&self.player.plugged_in, &self.expert) {
            (Some(own), _) => (&**own, Habits::UNKNOWN),
            (_, Some(expert)) => (&**expert, Habits::UNKNOWN),
            _ => (&self.player.options, self.player.options.habits()),
        };
        let script =
            self.player.script.as_ref().map(|script| Scripted { runner: ScriptRunner::new(script), rest });
        let habits = script.as_ref().map_or(habits, |script| script.habits(habits));
        Worker { rules: &self.rules, table: Board::new(&self.rules), strategy: rest, habits, script }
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
        self.rules.characters.len() as f64 * if self.has_expert() { 10.0 } else { 1.0 }
    }

    fn cells(&self) -> usize {
        tally::cells(&self.rules) * self.rules.characters.len()
    }

    fn measures(&self) -> Vec<Measure> {
        tally::measures(&self.rules)
    }

    fn is_plain(&self) -> bool {
        self.player.is_plain()
    }

    fn has_expert(&self) -> bool {
        self.player.expert
    }

    fn prepare(&mut self, cache: &PolicyCache, advance: &(dyn Fn(f64) + Sync)) -> Vec<String> {
        let needs = self.player.expert.then(|| (self.rules.clone(), self.player.options));
        self.expert = needs
            .map(|needs| cache.fetch(needs, |(rules, options)| Expert::prepare(rules, *options, advance)));
        self.expert.iter().flat_map(|expert| expert.notes(&self.rules)).collect()
    }

    fn simulator(&self) -> Box<dyn Simulator + '_> {
        if !self.is_plain() {
            return Box::new(self.mixed());
        }
        let (rules, strategy) = (&self.rules, &self.player.options);
        Box::new(Worker {
            rules,
            table: Board::new(rules),
            strategy,
            habits: strategy.habits(),
            script: None,
        })
    }

    fn replay(&self, seed: u64, game: u64) -> Result<Vec<Replay>, StrategyFault> {
        let mut worker = self.mixed();
        worker.deal(seed, game);
        let tell = |character| {
            let mut narrator = Narrator::new(&self.rules, character);
            let ending = worker.watch(game, character, &mut narrator)?;
            Ok(narrator.finish(ending, &worker.table.state))
        };
        (0..self.rules.characters.len()).map(tell).collect()
    }
}

/// One thread's table and player. Where `S` is the options, the compiler can see through every choice.
pub(super) struct Worker<'a, S: ?Sized> {
    rules: &'a Rules,
    pub(super) table: Board,
    strategy: &'a S,
    habits: Habits,
    script: Option<Scripted<'a>>,
}

impl<S: Strategy + ?Sized> Worker<'_, S> {
    #[inline]
    pub(super) fn deal(&mut self, seed: u64, game: u64) {
        self.table.deal(self.rules, Streams::new(seed, game));
    }

    /// Plays the game that was dealt, as one character.
    #[inline]
    pub(super) fn watch(
        &mut self,
        game: u64,
        character: usize,
        observer: &mut impl Observer,
    ) -> Result<Ending, StrategyFault> {
        let fault = |problem| StrategyFault { game, problem };
        let Some(scripted) = &self.script else {
            let played = self.table.play(self.rules, character, (self.strategy, self.habits), observer);
            return played.map_err(|choice| fault(blame(None, choice.explain())));
        };
        let played = self.table.play(self.rules, character, (scripted, self.habits), observer);
        let played = played.map_err(|choice| blame(Some(scripted.runner.script()), choice.explain()));
        let id = &self.rules.characters[character].id;
        let played = scripted.runner.take_fault().map_or(played, Err);
        played.map_err(|it| fault(Problem { cause: format!("playing {id}, {}", it.cause), ..it }))
    }
}

impl<S: Strategy + ?Sized> Simulator for Worker<'_, S> {
    fn play(
        &mut self,
        seed: u64,
        first: u64,
        games: usize,
        cells: &mut [Column],
    ) -> Result<(), StrategyFault> {
        for (lane, game) in (first..).take(games).enumerate() {
            self.deal(seed, game);
            for (character, cells) in cells.chunks_mut(tally::cells(self.rules)).enumerate() {
                let mut scorer = Scorer(Scorecard::new(cells, lane));
                let ending = self.watch(game, character, &mut scorer)?;
                scorer.finish(ending, &self.table.state, self.rules);
            }
        }
        Ok(())
    }
}
