//! Checked rules with a strategy in each seat, ready for the runner.

use std::any::Any;
use std::sync::Arc;

use super::events::Observer;
use super::expert::Expert;
use super::options::Options;
use super::pieces::{Class, Classes, Seats};
use super::play::Board;
use super::replay::Narrator;
use super::rules::{Rules, classes};
use super::safe_attempt::SafeAttemptBound;
use super::script::Scripted;
use super::strategy::{Steady, Strategy};
use super::tally::{self, Scorer};
use crate::engine::controller::Controller;
use crate::engine::game::{self, Group, Replay, Simulator, StrategyFault, Subject};
use crate::engine::measure::Measure;
use crate::engine::policy_cache::PolicyCache;
use crate::engine::scores::{Column, Scorecard};
use crate::engine::script::{ScriptRunner, blame};
use crate::engine::settings::{PlayerStrategy, Settings, StrategyConfig};
use crate::engine::streams::Streams;
use crate::error::{Problem, Problems};
use crate::words::capital;

pub(super) struct Compiled {
    pub(super) rules: Rules,
    /// By seat; all eight, so that a seat needs no check.
    players: [Controller<Options, dyn Strategy + Send + Sync>; 8],
    expert: Option<Arc<Expert>>,
}

impl Compiled {
    pub(super) fn new(settings: &Settings) -> Result<Self, Problems> {
        let count = usize::from(settings.values.int::<u8>("players"));
        if let Some(PlayerStrategy { number, place, .. }) =
            settings.player_strategies.iter().find(|it| it.number > count)
        {
            let cause = format!("there is no seat {number} in a game of {count} players");
            return Err(Problem::new(cause)
                .at(place.clone())
                .fix("Name a lower seat, or raise `players`.")
                .into());
        }
        let strategies: [&StrategyConfig; 8] =
            std::array::from_fn(|index| settings.strategy_of(count.min(index + 1)));
        let allowed = strategies.map(|strategy| match strategy.options.get("abilities") {
            all if all.is_true() => Classes::ALL,
            some => Classes::of(classes(some)),
        });
        let players = strategies.map(|strategy| Controller::new(strategy, Options::new(&strategy.options)));
        Ok(Self { rules: Rules::new(&settings.values, allowed)?, players, expert: None })
    }

    /// Each seat's strategy, less its script.
    fn strategies(&self) -> [&dyn Strategy; 8] {
        self.players.each_ref().map(|player| match (&player.plugged_in, &self.expert) {
            (Some(own), _) => &**own as &dyn Strategy,
            (_, Some(expert)) if player.expert => &**expert,
            _ => &player.options,
        })
    }

    pub(super) fn mixed(&self) -> Mixed<'_> {
        let strategies = self.strategies();
        let scripts = std::array::from_fn(|index| {
            let script = self.players[index].script.as_ref()?;
            Some(Scripted { runner: ScriptRunner::new(script), rest: strategies[index] })
        });
        Mixed { rules: &self.rules, table: Board::new(), strategies, scripts }
    }
}

impl game::CompiledVariant for Compiled {
    fn same_as(&self, other: &dyn game::CompiledVariant) -> bool {
        let other = (other as &dyn Any).downcast_ref::<Self>();
        other.is_some_and(|other| self.rules == other.rules && self.players == other.players)
    }

    fn subjects(&self) -> Vec<Subject> {
        let classes = Class::ALL.map(|class| (class.id().to_owned(), Group::Characters, class as usize));
        let seats = Seats::first(self.rules.players)
            .iter()
            .map(|it| (tally::seat_id(it), Group::Players, it.index()));
        let subject = |(id, group, place): (String, _, _)| Subject {
            name: capital(&id.replace('-', " ")),
            id,
            group,
            place,
        };
        classes.into_iter().chain(seats).map(subject).collect()
    }

    fn games_per_number(&self) -> u64 {
        1
    }

    fn effort(&self) -> f64 {
        let experts = self.players[..self.rules.players.into()].iter().filter(|player| player.expert).count();
        f64::from(self.rules.players) + 14.0 * experts as f64
    }

    fn cells(&self) -> usize {
        tally::cells(&self.rules)
    }

    fn measures(&self) -> Vec<Measure> {
        tally::measures(&self.rules)
    }

    fn is_plain(&self) -> bool {
        self.players.iter().all(Controller::is_plain)
    }

    fn has_expert(&self) -> bool {
        self.players.iter().any(|player| player.expert)
    }

    fn prepare(&mut self, cache: &PolicyCache, advance: &(dyn Fn(f64) + Sync)) -> Vec<String> {
        if self.has_expert() {
            let practice = Expert::practice_rules(&self.rules);
            self.expert = Some(cache.fetch(practice, |rules| Expert::prepare(rules, advance)));
        }
        let note = "The expert found a better style for these rules. A style is partly chance, so \
            differences between variants may be less sure than their intervals.";
        self.expert.iter().filter(|expert| expert.has_adapted()).map(|_| note.to_owned()).collect()
    }

    fn simulator(&self) -> Box<dyn Simulator + '_> {
        if !self.is_plain() {
            return Box::new(self.mixed());
        }
        let (rules, mut table, options) =
            (self.rules.clone(), Board::new(), self.players.each_ref().map(|it| it.options));
        table.safe_bounds = SafeAttemptBound::of_seats(&rules, &options);
        if options == [Options::STEADY; 8] {
            return Box::new(Plain { rules, table, strategies: [Steady; 8] });
        }
        Box::new(Plain { rules, table, strategies: options })
    }

    fn replay(&self, seed: u64, game: u64) -> Result<Vec<Replay>, StrategyFault> {
        let (mut mixed, mut narrator) = (self.mixed(), Narrator::new(&self.rules));
        mixed.watch(seed, game, &mut narrator)?;
        Ok(vec![narrator.finish(&mixed.table.state)])
    }
}

/// Plays when every seat follows options alone, which the compiler can then see through.
struct Plain<S> {
    rules: Rules,
    table: Board,
    strategies: [S; 8],
}

impl<S: Strategy> Simulator for Plain<S> {
    fn play(
        &mut self,
        seed: u64,
        first: u64,
        games: usize,
        cells: &mut [Column],
    ) -> Result<(), StrategyFault> {
        let (seats, mut placed) = (self.strategies.each_ref(), [0; 256]);
        for (lane, game) in (first..).take(games).enumerate() {
            let mut scorer = Scorer::new(Scorecard::new(cells, lane), &mut placed);
            let played = self.table.play(&self.rules, &seats, Streams::new(seed, game), &mut scorer);
            played.map_err(|(_, choice)| StrategyFault { game, problem: blame(None, choice.explain()) })?;
            scorer.finish(&self.table.state, &self.rules);
        }
        Ok(())
    }
}

/// Plays with any strategies.
pub(super) struct Mixed<'a> {
    rules: &'a Rules,
    pub(super) table: Board,
    strategies: [&'a dyn Strategy; 8],
    scripts: [Option<Scripted<'a>>; 8],
}

impl Mixed<'_> {
    pub(super) fn watch(
        &mut self,
        seed: u64,
        game: u64,
        observer: &mut impl Observer,
    ) -> Result<(), StrategyFault> {
        let seats = std::array::from_fn(|index| match &self.scripts[index] {
            Some(scripted) => scripted,
            None => self.strategies[index],
        });
        let illegal = self.table.play(self.rules, &seats, Streams::new(seed, game), observer).err();
        let failed = self.scripts.iter().flatten().find_map(|scripted| scripted.runner.take_fault());
        let problem = failed.or(illegal.map(|(seat, choice)| {
            blame(self.scripts[seat.index()].as_ref().map(|it| it.runner.script()), choice.explain())
        }));
        problem.map_or(Ok(()), |problem| Err(StrategyFault { game, problem }))
    }
}

impl Simulator for Mixed<'_> {
    fn play(
        &mut self,
        seed: u64,
        first: u64,
        games: usize,
        cells: &mut [Column],
    ) -> Result<(), StrategyFault> {
        let mut placed = [0; 256];
        for (lane, game) in (first..).take(games).enumerate() {
            let mut scorer = Scorer::new(Scorecard::new(cells, lane), &mut placed);
            self.watch(seed, game, &mut scorer)?;
            scorer.finish(&self.table.state, self.rules);
        }
        Ok(())
    }
}
