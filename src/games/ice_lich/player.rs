//! Who answers each question on one thread, and the first mistake that they have made.

use std::sync::Arc;

use super::expert::ExpertPlayer;
use super::options::Options;
use super::script::Scripted;
use super::strategy::{Question, Strategy};
use super::view::{View, Views};
use crate::engine::lanes::LaneSet;
use crate::engine::script::{Script, ScriptRunner, blame};
use crate::error::Problem;

/// A mistake in one game of a block.
pub(super) struct Fault {
    pub(super) lane: usize,
    pub(super) problem: Problem,
}

/// Who answers what a script leaves.
pub(super) enum Chooser<'a> {
    Options,
    Expert(Box<ExpertPlayer<'a>>),
    /// A user's Rust strategy.
    Own(&'a dyn Strategy),
}

pub(super) struct Player<'a> {
    pub(super) options: &'a Options,
    chooser: Chooser<'a>,
    script: Option<ScriptRunner>,
    /// By question: whether the options alone answer it.
    by_options: [bool; Question::COUNT],
    /// The first mistake in the lowest lane that has had one.
    fault: Option<Fault>,
}

impl<'a> Player<'a> {
    pub(super) fn new(options: &'a Options, chooser: Chooser<'a>, script: Option<&Arc<Script>>) -> Self {
        let is_scripted = |question| script.is_some_and(|it| it.defines(question));
        let by_options = std::array::from_fn(|it| matches!(chooser, Chooser::Options) && !is_scripted(it));
        Self { options, chooser, script: script.map(ScriptRunner::new), by_options, fault: None }
    }

    /// Whether the options alone answer this, which they can do for a whole block at once.
    #[inline(always)]
    pub(super) fn follows_options(&self, question: Question) -> bool {
        self.by_options[question as usize]
    }

    /// `game` is the number of one of them.
    pub(super) fn begin_games(&mut self, game: u64) {
        if let Chooser::Expert(expert) = &mut self.chooser {
            expert.begin_games(game);
        }
    }

    /// Those of these games that reach the Lich all but lost. Only the expert knows; others name none.
    pub(super) fn doomed(&self, arrivals: Views) -> LaneSet {
        match &self.chooser {
            Chooser::Expert(player) => player.expert.doomed(arrivals),
            Chooser::Options | Chooser::Own(_) => LaneSet::EMPTY,
        }
    }

    /// These games are about to be asked about their cards.
    #[inline(always)]
    pub(super) fn prepare_for(&mut self, games: Views) {
        if let Chooser::Expert(expert) = &mut self.chooser {
            expert.look_up(games);
        }
    }

    /// Puts a question about one game. After a mistake only earlier games still matter, since one of
    /// them may yet have a mistake too. So nothing more is asked about the rest, and `None` is returned.
    #[inline(always)]
    pub(super) fn ask<T>(&mut self, view: &View, question: impl Fn(&dyn Strategy, &View) -> T) -> Option<T> {
        if self.fault.as_ref().is_some_and(|fault| fault.lane <= view.lane()) {
            return None;
        }
        let rest: &dyn Strategy = match &self.chooser {
            Chooser::Options => self.options,
            Chooser::Expert(expert) => expert.strategy(),
            Chooser::Own(strategy) => *strategy,
        };
        let Some(runner) = &self.script else { return Some(question(rest, view)) };
        let answer = question(&Scripted { runner, rest }, view);
        if runner.has_fault()
            && let Some(problem) = runner.take_fault()
        {
            self.record(view, problem);
            return None;
        }
        Some(answer)
    }

    /// Records that the answer just given to this decision was not allowed, and what was wrong with it.
    #[cold]
    pub(super) fn refuse(&mut self, view: &View, decision: &str, mistake: &str) {
        let problem = blame(self.script.as_ref().map(ScriptRunner::script), decision, mistake);
        self.record(view, problem);
    }

    #[cold]
    fn record(&mut self, view: &View, mut problem: Problem) {
        if self.script.is_some() {
            problem.cause = format!("playing {}, {}", view.character(), problem.cause);
        }
        self.fault = Some(Fault { lane: view.lane(), problem });
    }

    pub(super) fn take_fault(&mut self) -> Option<Fault> {
        self.fault.take()
    }
}
