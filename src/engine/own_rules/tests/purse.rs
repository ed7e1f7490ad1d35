//! A tiny game with own rules. Two players take three turns each, and the first wins with a coin or more.

use std::any::Any;
use std::ops::Range;

use crate::config::catalog::Catalog;
use crate::engine::game::{CompiledVariant, Game, Replay, Simulator, StrategyFault, Subject};
use crate::engine::info::{GameInfo, Headline, NamedText, Outline, Words};
use crate::engine::measure::{Measure, Term};
use crate::engine::metric::{ALL, WIN_RATE};
use crate::engine::own_rules::compile::{Owner, OwnerKind, RuleNames};
use crate::engine::own_rules::interpreter::{RuleHost, RuleState};
use crate::engine::own_rules::rule::{Branch, Rule, RuleLabel, RuleSet};
use crate::engine::scores::{Column, Scorecard};
use crate::engine::script::ScriptApi;
use crate::engine::settings::Settings;
use crate::engine::streams::Streams;
use crate::error::Problems;
use crate::schema::language::check::IdList;
use crate::schema::language::table::rules_table;
use crate::schema::language::vocabulary::{
    FactKind, Form, Language, Moments, RuleEffect, RuleFact, RuleMoment, Vocabulary, declare_words,
};

const PLAYERS: usize = 2;
const ROUNDS: i32 = 3;
const MAX_COINS: i32 = 1000;
const PLAYER_IDS: [&str; PLAYERS] = ["ann", "bo-jo"];
const AT_TURN: Moments = Moments::Only(&["turn"]);

declare_words! {
    pub(super) enum Moment: RuleMoment {
        RoundStart => RuleMoment::new("round-start", "a round starts", "").for_table(),
        Turn => RuleMoment::new("turn", "a turn comes", ""),
        End => RuleMoment::new("end", "the game ends", ""),
    }
}

declare_words! {
    pub(super) enum Fact: RuleFact {
        Round => RuleFact::new("round", FactKind::Number, Moments::All, "the round", ""),
        Coins => RuleFact::new("coins", FactKind::Number, Moments::Except(&["round-start"]), "coins", ""),
        First => RuleFact::new("first", FactKind::Flag, AT_TURN, "they go first / they go second", ""),
        Parity => RuleFact::new("parity", FactKind::Choice(&["even", "odd"]), Moments::All, "the parity", ""),
        Player => RuleFact::new("player", FactKind::Id, AT_TURN, "the player", ""),
    }
}

declare_words! {
    pub(super) enum Effect: RuleEffect {
        Coins => RuleEffect::new("coins", Form::ADD_OR_SET, Moments::Except(&["round-start"]), "coins", ""),
        Drop => RuleEffect::new("drop", &[Form::Amount], AT_TURN, "drop {} coin|coins", ""),
        DropAll => RuleEffect::new("drop all", &[Form::Bare], AT_TURN, "drop every coin", "").singled_out_by("first"),
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Purse;

impl Language for Purse {
    type Moment = Moment;
    type Fact = Fact;
    type Effect = Effect;
    const VOCABULARY: &'static Vocabulary = &Vocabulary {
        moments: Moment::DECLARATIONS,
        facts: Fact::DECLARATIONS,
        effects: Effect::DECLARATIONS,
        others: &[],
        round: "round",
        player: "a player",
        examples: "[rules.wage]\nwhen = \"turn\"\ndo = \"coins +1\"\n",
    };
}

pub(super) static CATALOG: Catalog = Catalog::new(&[&Purse]);

static INFO: GameInfo = GameInfo {
    id: "purse",
    title: "Purse",
    keys: &[],
    defaults: "",
    tables: &[rules_table(Purse::VOCABULARY)],
    options: &[],
    strategies: &[NamedText { name: "plain", text: "" }],
    expert: None,
    script_api: &ScriptApi { decisions: &[], facts: Vec::new },
    starters: &[],
    first_steps: "",
    multiplayer: None,
    headline: Headline { metric: &WIN_RATE, subject: ALL, progress: None, unfinished: None },
    outline: Outline {
        figures: &[],
        totals: &[],
        feel: &[],
        feel_meanings: "",
        concerns: &[],
        readings: &[],
        unknowns: &[],
        ideas: &[],
        survival: None,
        curves: &[],
        culprits: None,
        values: None,
        editions: None,
    },
    words: Words { successes: "wins", character: "", versions: "", stand_ins: "", choosing_characters: None },
};

static PLAYER: OwnerKind = OwnerKind { noun: "a player", moments: AT_TURN, presence: None };

pub(super) fn names() -> RuleNames<Purse> {
    RuleNames {
        owners: PLAYER_IDS.map(|id| Owner { id: id.to_owned(), name: id.to_owned(), kind: &PLAYER }).into(),
        ids: vec![IdList { fact: Fact::Player, ids: PLAYER_IDS.map(str::to_owned).into() }],
        unknown_owner: "Name a player.",
    }
}

impl Game for Purse {
    fn info(&self) -> &'static GameInfo {
        &INFO
    }

    fn compile(&self, settings: &Settings) -> Result<Box<dyn CompiledVariant>, Problems> {
        Ok(Box::new(RuleSet::compile(settings, &names())?))
    }
}

impl CompiledVariant for RuleSet<Purse> {
    fn same_as(&self, other: &dyn CompiledVariant) -> bool {
        (other as &dyn Any).downcast_ref() == Some(self)
    }

    fn subjects(&self) -> Vec<Subject> {
        Vec::new()
    }

    fn games_per_number(&self) -> u64 {
        1
    }

    fn effort(&self) -> f64 {
        1.0
    }

    fn cells(&self) -> usize {
        1 + self.cells()
    }

    fn measures(&self) -> Vec<Measure> {
        [vec![Measure::mean(WIN_RATE.of(ALL), Term::Above(0, 0))], self.measures(ALL, 1, PLAYERS)].concat()
    }

    fn notes(&self) -> Vec<String> {
        self.slips.clone()
    }

    fn own_rules(&self) -> Vec<RuleLabel> {
        self.labels()
    }

    fn simulator(&self) -> Box<dyn Simulator + '_> {
        Box::new(self)
    }

    fn replay(&self, _: u64, _: u64) -> Result<Vec<Replay>, StrategyFault> {
        Ok(Vec::new())
    }
}

impl Simulator for &RuleSet<Purse> {
    fn play(&mut self, seed: u64, games: Range<u64>, cells: &mut [Column]) -> Result<(), StrategyFault> {
        for (lane, game) in games.enumerate() {
            let (table, mut scorecard) =
                (Table::play(self, Streams::new(seed, game)), Scorecard::new(cells, lane));
            scorecard.set(0, table.coins[0] as u16);
            self.score(&table.state, PLAYERS, &mut scorecard, 1);
        }
        Ok(())
    }
}

pub(super) struct Table {
    round: i32,
    pub(super) coins: [i32; PLAYERS],
    pub(super) state: RuleState,
}

impl Table {
    pub(super) fn play(rules: &RuleSet<Purse>, streams: Streams) -> Self {
        let mut table = Self { round: 0, coins: [0; PLAYERS], state: RuleState::new() };
        table.state.start_game(rules, streams);
        for round in 1..=ROUNDS {
            table.round = round;
            table.state.start_round(rules);
            table.run(rules, Moment::RoundStart, 0);
            (0..PLAYERS).for_each(|player| table.run(rules, Moment::Turn, player));
        }
        (0..PLAYERS).for_each(|player| table.run(rules, Moment::End, player));
        table
    }

    fn run(&mut self, rules: &RuleSet<Purse>, moment: Moment, player: usize) {
        for rule in rules.at(moment).iter().filter(|rule| rule.owner.is_none_or(|owner| owner == player)) {
            rule.try_for(player, self);
        }
    }
}

impl RuleHost<Purse> for Table {
    fn rule_state(&mut self) -> &mut RuleState {
        &mut self.state
    }

    fn fact(&self, player: usize, fact: Fact) -> i32 {
        match fact {
            Fact::Round => self.round,
            Fact::Coins => self.coins[player],
            Fact::First => (player == 0).into(),
            Fact::Parity => self.round % 2,
            Fact::Player => player as i32,
        }
    }

    fn accepts(&mut self, _: usize, _: &Rule<Purse>, advised: bool) -> bool {
        advised
    }

    /// The second player takes the second list.
    fn choose(&mut self, player: usize, _: &Rule<Purse>, _: Branch) -> usize {
        player
    }

    fn apply(&mut self, player: usize, effect: Effect, form: Form, amount: i32) {
        let coins = &mut self.coins[player];
        match effect {
            Effect::Coins => *coins = form.changed(*coins, amount).clamp(0, MAX_COINS),
            Effect::Drop => *coins -= amount.clamp(0, *coins),
            Effect::DropAll => self.coins = [0; PLAYERS],
        }
    }
}
