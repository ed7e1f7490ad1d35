//! Checked rules with a strategy in each seat, ready for the runner.

use std::any::Any;
use std::ops::Range;

use super::events::{Cause, Event, Observer};
use super::expert::{self, Expert, RuleInputs};
use super::options::Options;
use super::pieces::{BySeat, SEAT_SLOTS, Seats};
use super::play::Table;
use super::replay::Narrator;
use super::roster::title;
use super::rules::Rules;
use super::safe_attempt::SafeAttemptBound;
use super::scorecard::{Layout, Pace};
use super::scorer::{Placements, Scorer};
use super::script::Scripted;
use super::state::State;
use super::strategy::{Steady, Strategy};
use super::tally::turn_id;
use crate::engine::controller::Controller;
use crate::engine::game::{self, ExpertNeeds, Group, Replay, Simulator, StrategyFault, Subject};
use crate::engine::game_table::GameTable;
use crate::engine::learner::agent::Agent;
use crate::engine::learner::experts::Experts;
use crate::engine::learner::luck::Gamble;
use crate::engine::learner::practice::Learner;
use crate::engine::learner::training::PracticeTable;
use crate::engine::measure::Measure;
use crate::engine::own_rules::rule::RuleLabel;
use crate::engine::scores::{Column, Scorecard};
use crate::engine::script::ScriptRunner;
use crate::engine::settings::Settings;
use crate::engine::streams::Streams;
use crate::error::Problems;

/// What an expert adds to the effort of a game, where a player who follows options adds 1.
const EXPERT_EFFORT: f64 = 24.0;

/// The share of a short practice that experts get if nothing is new to them but own rules.
const PRACTICE_FOR_OWN_RULES: f64 = 0.6;
/// The short practices that an expert needs among rivals who are not experts, and whose habits it must learn.
const PRACTICE_AMONG_OTHERS: f64 = 4.0;
/// One network is still some points short of best play after that, so several judge together.
const COMMITTEE_AMONG_OTHERS: usize = 4;

/// What each own rule adds to a player's effort.
const RULE_EFFORT: f64 = 0.3;

pub(super) struct Compiled {
    pub(super) rules: Rules,
    layout: Layout,
    /// The slots past the last seat repeat it.
    players: BySeat<Controller<Options, dyn Strategy + Send + Sync>>,
    experts: Option<Experts>,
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
        Ok(Self { layout: Layout::new(&rules, &settings.values), rules, players, experts: None })
    }

    pub(super) fn mixed(&self) -> Mixed<'_> {
        self.mixed_with(Agent::playing(self.experts.as_ref()))
    }

    fn mixed_with<'a>(&'a self, agent: Agent<'a>) -> Mixed<'a> {
        let scripts = self.players.each_ref().map(|player| player.script.as_ref().map(ScriptRunner::new));
        let rule_inputs = RuleInputs::new(&self.rules, self.others());
        Mixed { variant: self, table: Table::new(), agent, rule_inputs, scripts }
    }

    /// The players who are not experts, or not in every choice.
    fn others(&self) -> u8 {
        self.seated().iter().filter(|player| !player.expert || player.script.is_some()).count() as u8
    }

    fn seated(&self) -> &[Controller<Options, dyn Strategy + Send + Sync>] {
        &self.players[..self.rules.players.into()]
    }
}

impl game::CompiledVariant for Compiled {
    fn same_as(&self, other: &dyn game::CompiledVariant) -> bool {
        let other = (other as &dyn Any).downcast_ref::<Self>();
        other.is_some_and(|other| {
            self.rules == other.rules
                && self.players == other.players
                && self.layout.pace == other.layout.pace
        })
    }

    fn keep_only_what_is_practised(&mut self) {
        self.layout.pace = Pace::default();
        self.players.iter_mut().for_each(|player| player.mistakes = 0.0);
    }

    fn subjects(&self) -> Vec<Subject> {
        let subject = |id: String, group, place| Subject { name: title(&id), id, group, place };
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
        let experts = self.seated().iter().filter(|player| player.expert).count();
        let own_rules = RULE_EFFORT * self.rules.own.rules.len() as f64;
        f64::from(self.rules.players) * (1.0 + own_rules) + EXPERT_EFFORT * experts as f64
    }

    fn cells(&self) -> usize {
        self.layout.cells
    }

    fn measures(&self) -> Vec<Measure> {
        self.layout.measures(&self.rules)
    }

    fn game_table(&self) -> GameTable {
        self.layout.game_table(&self.rules)
    }

    fn notes(&self) -> Vec<String> {
        self.rules.own.slips.clone()
    }

    fn own_rules(&self) -> Vec<RuleLabel> {
        self.rules.own.labels()
    }

    fn expert_needs(&self) -> Option<ExpertNeeds> {
        let players = self.seated();
        players.iter().any(|player| player.expert).then(|| ExpertNeeds {
            plan: false,
            committee: if self.others() > 0 { COMMITTEE_AMONG_OTHERS } else { 1 },
            practice: if self.others() > 0 {
                PRACTICE_AMONG_OTHERS
            } else if !expert::covers(&self.rules) {
                1.0
            } else if !self.rules.own.is_empty() {
                PRACTICE_FOR_OWN_RULES
            } else {
                0.0
            },
            practice_asked: players.iter().filter_map(|player| player.practice).reduce(f64::max),
        })
    }

    fn stored_experts(&self) -> Option<&'static Experts> {
        Some(&expert::STORED)
    }

    fn practice_table<'a>(&'a self, agent: Agent<'a>) -> Option<Box<dyn PracticeTable + 'a>> {
        Some(Box::new(self.mixed_with(agent)))
    }

    fn adopt(&mut self, experts: Experts) {
        self.experts = Some(experts);
    }

    fn experts(&self) -> Option<&Experts> {
        self.experts.as_ref()
    }

    fn simulator(&self) -> Box<dyn Simulator + '_> {
        if !self.players.iter().all(Controller::is_plain) {
            return Box::new(self.mixed());
        }
        let (rules, layout) = (self.rules.clone(), self.layout.clone());
        let options = self.players.each_ref().map(|player| player.options);
        let mut table = Table::new();
        for (seat, bound) in table.safe_bounds.iter_mut().enumerate() {
            *bound =
                SafeAttemptBound::new(&rules, rules.collapse.clumsiness[seat], options[seat].ability_risk);
        }
        let steady = [Steady; _];
        match (options == [Options::STEADY; SEAT_SLOTS], rules.own.is_empty()) {
            (true, true) => Box::new(Plain::<_, false> { rules, layout, table, strategies: steady }),
            (true, false) => Box::new(Plain::<_, true> { rules, layout, table, strategies: steady }),
            (false, true) => Box::new(Plain::<_, false> { rules, layout, table, strategies: options }),
            (false, false) => Box::new(Plain::<_, true> { rules, layout, table, strategies: options }),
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
    table: Table,
    strategies: BySeat<S>,
}

impl<S: Strategy, const OWN_RULES: bool> Simulator for Plain<S, OWN_RULES> {
    fn play(&mut self, seed: u64, games: Range<u64>, cells: &mut [Column]) -> Result<(), StrategyFault> {
        let (strategies, mut placements) = (self.strategies.each_ref(), Placements::NONE);
        for (lane, game) in games.enumerate() {
            let mut scorer = Scorer::new(Scorecard::new(cells, lane), &self.layout, &mut placements);
            let streams = Streams::new(seed, game);
            let played = self.table.play::<S, OWN_RULES>(&self.rules, &strategies, streams, &mut scorer);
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
    agent: Agent<'a>,
    rule_inputs: RuleInputs,
    scripts: BySeat<Option<ScriptRunner>>,
}

impl Mixed<'_> {
    pub(super) fn watch(
        &mut self,
        seed: u64,
        game: u64,
        observer: &mut impl Observer,
    ) -> Result<(), StrategyFault> {
        self.agent.begin_game(game);
        let experts = self.variant.players.each_ref().map(|player| Expert {
            agent: &self.agent,
            rule_inputs: &self.rule_inputs,
            mistakes: player.mistakes,
        });
        let unscripted: BySeat<&dyn Strategy> = std::array::from_fn(|index| {
            let player = &self.variant.players[index];
            match &player.plugged_in {
                Some(own) => &**own as &dyn Strategy,
                None if player.expert => &experts[index],
                None => &player.options,
            }
        });
        let scripted: BySeat<Option<Scripted>> = std::array::from_fn(|index| {
            Some(Scripted { runner: self.scripts[index].as_ref()?, rest: unscripted[index] })
        });
        let strategies = std::array::from_fn(|index| match &scripted[index] {
            Some(scripted) => scripted,
            None => unscripted[index],
        });
        let streams = Streams::new(seed, game);
        let played = self.table.play::<_, true>(&self.variant.rules, &strategies, streams, observer);
        if let Some(problem) = self.scripts.iter().flatten().find_map(ScriptRunner::take_fault) {
            return Err(StrategyFault { game, problem });
        }
        played.map_err(|illegal| {
            let script = self.variant.players[illegal.seat.index()].script.as_deref();
            StrategyFault { game, problem: illegal.problem(script) }
        })
    }
}

impl Simulator for Mixed<'_> {
    fn play(&mut self, seed: u64, games: Range<u64>, cells: &mut [Column]) -> Result<(), StrategyFault> {
        let (variant, mut placements) = (self.variant, Placements::NONE);
        for (lane, game) in games.enumerate() {
            let mut scorer = Scorer::new(Scorecard::new(cells, lane), &variant.layout, &mut placements);
            self.watch(seed, game, &mut scorer)?;
            scorer.finish(&self.table.state, &variant.rules);
        }
        Ok(())
    }
}

/// Tells a learner of a game's luck, and counts its events, which measure what it costs to play.
struct PracticeObserver<'a> {
    learner: &'a Learner,
    events: u32,
}

impl Observer for PracticeObserver<'_> {
    fn see(&mut self, _: Event, _: &State) {
        self.events += 1;
    }

    fn see_risk(&mut self, cause: Cause, odds: f64, falls: bool, state: &State) {
        // A die on the table is safe, and odds without end leave no doubt either.
        if odds == 0.0 || odds.is_infinite() {
            return;
        }
        self.learner.see(Gamble {
            player: state.actor.index(),
            facts: [cause as u8, state[state.actor].pool(), state.turn.difficulty],
            surprise: f32::from(falls) - (odds / (1.0 + odds)) as f32,
        });
    }
}

/// The effort of one event, besides the experts' choices.
const EVENT_EFFORT: f64 = 0.04;

impl PracticeTable for Mixed<'_> {
    fn play(&mut self, learner: &Learner, seed: u64, round: u64) -> Result<(), StrategyFault> {
        let mut observer = PracticeObserver { learner, events: 0 };
        learner.begin_game();
        self.watch(seed, round + 1, &mut observer)?;
        learner.charge(EVENT_EFFORT * f64::from(observer.events));
        let (rules, among_others) = (&self.variant.rules, self.variant.others() > 0);
        for seat in Seats::first(rules.players).iter() {
            learner.finish(seat.index(), expert::reward(&self.table.state, rules, seat, among_others));
        }
        Ok(())
    }
}
