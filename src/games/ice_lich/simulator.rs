//! Plays numbered games on one thread. A game's number fixes its block and its lane in that block.

use std::ops::Range;

use super::cards::Deck;
use super::deal::{Supply, Tower};
use super::events::Observer;
use super::pack::ReturnedItems;
use super::play::Play;
use super::player::Player;
use super::rule_state::RuleLog;
use super::rules::Rules;
use super::state::{Ending, State};
use super::tally::{self, Scorer};
use crate::engine::game::{Simulator, StrategyFault};
use crate::engine::lanes::{BlockRandom, LaneSet, Lanes, Level, dispatch};
use crate::engine::learner::practice::Learner;
use crate::engine::learner::training::PracticeTable;
use crate::engine::scores::{BLOCK, BlockScorecard, Column};
use crate::schema::language::expression::REGISTERS;

/// Consecutive games within one block.
struct Span {
    block: u64,
    lanes: Range<usize>,
}

impl Span {
    /// Up to `games` games from number `first`, as far as the end of its block. Numbers start at 1.
    fn new(first: u64, games: usize) -> Self {
        let before = first.wrapping_sub(1);
        let lane = (before % BLOCK as u64) as usize;
        Self { block: before / BLOCK as u64, lanes: lane..BLOCK.min(lane + games) }
    }

    fn game_in(&self, lane: usize) -> u64 {
        (self.block * BLOCK as u64 + lane as u64).wrapping_add(1)
    }
}

pub(super) struct BlockSimulator<'a> {
    rules: &'a Rules,
    player: Player<'a>,
    level: Level,
    tower: Tower<'a>,
    supply: Supply,
    returned_items: ReturnedItems,
    /// Memory for each state's own, which is lent to it.
    rule_logs: Vec<RuleLog>,
}

impl<'a> BlockSimulator<'a> {
    pub(super) fn new(rules: &'a Rules, player: Player<'a>, level: Level) -> Self {
        Self {
            rules,
            player,
            level,
            tower: Tower::new(rules),
            supply: Supply::new(rules, BlockRandom::new(0, 0, level)),
            returned_items: ReturnedItems::new(rules.deck(Deck::Item).len()),
            rule_logs: Vec::with_capacity(rules.own.set.rules.len()),
        }
    }

    /// Plays one game as one character, and shows the observer every move.
    pub(super) fn watch(
        &mut self,
        seed: u64,
        game: u64,
        character: usize,
        observer: &mut dyn Observer,
    ) -> Result<Ending, StrategyFault> {
        let span = Span::new(game, 1);
        let mut cells = vec![[0; BLOCK]; tally::cells(self.rules)];
        let scorecard = BlockScorecard::new(&mut cells, span.lanes.clone(), 0);
        self.deal(seed, span.block);
        let mut ending = Ending::Stalemate;
        self.play_as(character, &span, scorecard, Some(observer), &mut |end| {
            ending = end.ending(span.lanes.start)
        });
        self.check_player(&span)?;
        Ok(ending)
    }

    fn deal(&mut self, seed: u64, block: u64) {
        self.supply.reset(BlockRandom::new(seed, block, self.level));
        dispatch!(self.level, simd => self.tower.deal(simd, &mut self.supply));
    }

    /// Plays some of the games that were dealt, as one character. `see_end` is shown them as they ended.
    fn play_as(
        &mut self,
        character: usize,
        span: &Span,
        scorecard: BlockScorecard,
        observer: Option<&mut dyn Observer>,
        see_end: &mut dyn FnMut(&State),
    ) {
        self.returned_items.clear();
        self.player.begin_games(span.game_in(0));
        let mut play = Play {
            rules: self.rules,
            player: &mut self.player,
            state: State::new(self.rules, character, self.supply.random, std::mem::take(&mut self.rule_logs)),
            supply: &mut self.supply,
            returned_items: &mut self.returned_items,
            registers: [Lanes::all(0); REGISTERS],
            scorer: Scorer::new(self.rules, scorecard),
            observer: observer.map(|observer| observer as &mut dyn Observer),
        };
        let lanes = LaneSet::of(span.lanes.clone());
        dispatch!(self.level, simd => play.game(lanes.mask(simd), &self.tower));
        play.scorer.finish(self.rules, &play.state);
        self.rule_logs = std::mem::take(&mut play.state.rule_logs);
        see_end(&play.state);
    }

    fn check_player(&mut self, span: &Span) -> Result<(), StrategyFault> {
        match self.player.take_fault() {
            Some(fault) => Err(StrategyFault { game: span.game_in(fault.lane), problem: fault.problem }),
            None => Ok(()),
        }
    }
}

impl Simulator for BlockSimulator<'_> {
    fn play(&mut self, seed: u64, games: Range<u64>, cells: &mut [Column]) -> Result<(), StrategyFault> {
        let (mut played, count) = (0, (games.end - games.start) as usize);
        while played < count {
            let span = Span::new(games.start + played as u64, count - played);
            self.deal(seed, span.block);
            for (character, cells) in cells.chunks_mut(tally::cells(self.rules)).enumerate() {
                let scorecard = BlockScorecard::new(cells, span.lanes.clone(), played);
                self.play_as(character, &span, scorecard, None, &mut |_| ());
            }
            self.check_player(&span)?;
            played += span.lanes.len();
        }
        Ok(())
    }
}

/// The effort of one card and of looking it up in the plan.
const CARD_EFFORT: f64 = 0.5;

/// Where the expert practises: a block of games at a time, as each character in turn.
pub(super) struct Practice<'a> {
    simulator: BlockSimulator<'a>,
    /// What play writes, and nothing reads.
    cells: Vec<Column>,
}

impl<'a> Practice<'a> {
    pub(super) fn new(simulator: BlockSimulator<'a>) -> Self {
        Self { cells: vec![[0; BLOCK]; tally::cells(simulator.rules)], simulator }
    }
}

impl PracticeTable for Practice<'_> {
    fn play(&mut self, learner: &Learner, seed: u64, round: u64) -> Result<(), StrategyFault> {
        let span = Span { block: round, lanes: 0..BLOCK };
        let character = round as usize % self.simulator.rules.characters.len();
        self.cells.fill([0; BLOCK]);
        self.simulator.deal(seed, span.block);
        let scorecard = BlockScorecard::new(&mut self.cells, span.lanes.clone(), 0);
        self.simulator.play_as(character, &span, scorecard, None, &mut |end| {
            for lane in 0..BLOCK {
                learner.charge(CARD_EFFORT * (1.0 + f64::from(end.cards_seen[lane])));
                learner.finish(lane, f32::from(end.ending(lane) == Ending::Win));
            }
        });
        self.simulator.check_player(&span)
    }
}
