//! Checked rules with a strategy in each seat, ready for the runner.

use std::any::Any;
use std::sync::Arc;

use super::events::Observer;
use super::expert::Expert;
use super::options::Options;
use super::pace::Pace;
use super::pieces::{BySeat, SEAT_SLOTS, Seats};
use super::play::Table;
use super::replay::Narrator;
use super::rules::Rules;
use super::safe_attempt::SafeAttemptBound;
use super::scorecard::Layout;
use super::scorer::{Placements, Scorer};
use super::script::Scripted;
use super::strategy::{Steady, Strategy};
use super::tally::turn_id;
use crate::engine::controller::Controller;
use crate::engine::game::{self, Group, Replay, Simulator, StrategyFault, Subject};
use crate::engine::measure::Measure;
use crate::engine::policy_cache::PolicyCache;
use crate::engine::scores::{Column, Scorecard};
use crate::engine::script::ScriptRunner;
use crate::engine::settings::Settings;
use crate::engine::streams::Streams;
use crate::error::Problems;
use crate::words::capital;

/// What an expert adds to the effort of a game, where a player who follows options adds 1.
const EXPERT_EFFORT: f64 = 14.0;

/// What each own rule adds to a player's effort.
const RULE_EFFORT: f64 = 0.3;

pub(super) struct Compiled {
    pub(super) rules: Rules,
    layout: Layout,
    pace: Pace,
    /// The slots past the last seat repeat it.
    players: BySeat<Controller<Options, dyn Strategy + Send + Sync>>,
    expert: Option<Arc<Expert>>,
}

impl Compiled {
    pub(super) fn new(settings: &Settings) -> Result<Self, Problems> {
        let rules = Rules::new(settings)?;
        let strategy = |index: usize| settings.strategy_of(usize::from(rules.players).min(index + 1));
        let mut options = [Options::STEADY; SEAT_SLOTS];
        for (index, options) in options.iter_mut().enumerate() {
            *options = Options::new(&strategy(index).options, &rules.roster)?;
        }
        let players = std::array::from_fn(|index| Controller::new(strategy(index), options[index]));
        Ok(Self {
            layout: Layout::new(&rules),
            pace: Pace::new(&settings.values),
            rules,
            players,
            expert: None,
        })
    }

    /// Each seat's strategy, less its script.
    fn strategies(&self) -> BySeat<&dyn Strategy> {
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
        Mixed { variant: self, table: Table::new(), strategies, scripts }
    }
}

impl game::CompiledVariant for Compiled {
    fn same_as(&self, other: &dyn game::CompiledVariant) -> bool {
        let other = (other as &dyn Any).downcast_ref::<Self>();
        other.is_some_and(|other| {
            self.rules == other.rules && self.players == other.players && self.pace == other.pace
        })
    }

    fn subjects(&self) -> Vec<Subject> {
        let subject =
            |id: String, group, place| Subject { name: capital(&id.replace('-', " ")), id, group, place };
        let mut subjects = Vec::new();
        for &class in self.rules.roster.list() {
            subjects.push(subject(self.rules.roster.id(class).to_owned(), Group::Characters, class.index()));
        }
        for seat in Seats::first(self.rules.players).iter() {
            subjects.push(subject(seat.id(), Group::Players, seat.index()));
        }
        for turn in 0..self.rules.players.into() {
            subjects.push(subject(turn_id(turn), Group::Turns, turn));
        }
        subjects
    }

    fn games_per_number(&self) -> u64 {
        1
    }

    fn effort(&self) -> f64 {
        let experts = self.players[..self.rules.players.into()].iter().filter(|player| player.expert).count();
        let own_rules = RULE_EFFORT * self.rules.own.rules.len() as f64;
        f64::from(self.rules.players) * (1.0 + own_rules) + EXPERT_EFFORT * experts as f64
    }

    fn cells(&self) -> usize {
        self.layout.cells
    }

    fn measures(&self) -> Vec<Measure> {
        self.layout.measures(&self.rules)
    }

    fn notes(&self) -> Vec<String> {
        let mut notes = self.rules.own.slips.clone();
        if self.has_expert() && (!self.rules.own.rules.is_empty() || self.rules.win_by.is_some()) {
            notes.push(
                "The expert plays to stay in. It does not foresee own rules, and follows each `use_if`."
                    .to_owned(),
            );
        }
        notes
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
        let (rules, layout, pace) = (self.rules.clone(), self.layout.clone(), self.pace);
        let options = self.players.each_ref().map(|player| player.options);
        let mut table = Table::new();
        for (seat, bound) in table.safe_bounds.iter_mut().enumerate() {
            *bound =
                SafeAttemptBound::new(&rules, rules.collapse.clumsiness[seat], options[seat].ability_risk);
        }
        if !rules.own.is_empty() {
            Box::new(Plain::<_, true> { rules, layout, pace, table, strategies: options })
        } else if options == [Options::STEADY; SEAT_SLOTS] {
            Box::new(Plain::<_, false> { rules, layout, pace, table, strategies: [Steady; _] })
        } else {
            Box::new(Plain::<_, false> { rules, layout, pace, table, strategies: options })
        }
    }

    fn replay(&self, seed: u64, game: u64) -> Result<Vec<Replay>, StrategyFault> {
        let (mut mixed, mut narrator) = (self.mixed(), Narrator::new(&self.rules));
        mixed.watch(seed, game, &mut narrator)?;
        Ok(vec![narrator.finish(&mixed.table.state)])
    }
}

/// Plays when every seat follows options alone, which the compiler can then see through.
struct Plain<S, const OWN_RULES: bool> {
    rules: Rules,
    layout: Layout,
    pace: Pace,
    table: Table,
    strategies: BySeat<S>,
}

impl<S: Strategy, const OWN_RULES: bool> Simulator for Plain<S, OWN_RULES> {
    fn play(
        &mut self,
        seed: u64,
        first: u64,
        games: usize,
        cells: &mut [Column],
    ) -> Result<(), StrategyFault> {
        let (strategies, mut placements) = (self.strategies.each_ref(), Placements::NONE);
        for (lane, game) in (first..).take(games).enumerate() {
            let mut scorer =
                Scorer::new(Scorecard::new(cells, lane), &self.layout, &self.pace, &mut placements);
            let played = self.table.play_specialised::<S, OWN_RULES>(
                &self.rules,
                &strategies,
                Streams::new(seed, game),
                &mut scorer,
            );
            played.map_err(|illegal| StrategyFault { game, problem: illegal.problem(None) })?;
            scorer.finish(&self.table.state, &self.rules);
        }
        Ok(())
    }
}

/// Plays with any strategies.
pub(super) struct Mixed<'a> {
    variant: &'a Compiled,
    pub(super) table: Table,
    strategies: BySeat<&'a dyn Strategy>,
    scripts: BySeat<Option<Scripted<'a>>>,
}

impl Mixed<'_> {
    pub(super) fn watch(
        &mut self,
        seed: u64,
        game: u64,
        observer: &mut impl Observer,
    ) -> Result<(), StrategyFault> {
        let strategies = std::array::from_fn(|index| match &self.scripts[index] {
            Some(scripted) => scripted,
            None => self.strategies[index],
        });
        let played = self.table.play(&self.variant.rules, &strategies, Streams::new(seed, game), observer);
        if let Some(problem) = self.scripts.iter().flatten().find_map(|scripted| scripted.runner.take_fault())
        {
            return Err(StrategyFault { game, problem });
        }
        played.map_err(|illegal| {
            let script = self.variant.players[illegal.seat.index()].script.as_deref();
            StrategyFault { game, problem: illegal.problem(script) }
        })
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
        let (variant, mut placements) = (self.variant, Placements::NONE);
        for (lane, game) in (first..).take(games).enumerate() {
            let mut scorer =
                Scorer::new(Scorecard::new(cells, lane), &variant.layout, &variant.pace, &mut placements);
            self.watch(seed, game, &mut scorer)?;
            scorer.finish(&self.table.state, &variant.rules);
        }
        Ok(())
    }
}
