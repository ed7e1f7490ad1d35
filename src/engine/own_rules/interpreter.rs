//! Plays own rules in one game, without allocating. The game says when, and for whom.

use super::rule::{Branch, Rule, RuleSet};
use crate::engine::streams::Streams;
use crate::schema::language::check::Target;
use crate::schema::language::expression::{Condition, Inputs};
use crate::schema::language::table::{COUNTER_BOUND, MAX_COUNTERS, MAX_RULES};
use crate::schema::language::vocabulary::{Form, Language, Word};

/// The most players that a game may have.
pub(crate) const PLAYER_SLOTS: usize = 8;

/// What rules remember in one game.
#[derive(Clone, Copy)]
pub(crate) struct RuleState {
    streams: Streams,
    counters: [[i8; MAX_COUNTERS]; PLAYER_SLOTS],
    /// By rule and player: the firings that count against a limit.
    uses: [[u8; PLAYER_SLOTS]; MAX_RULES],
    firings: [u16; MAX_RULES],
    /// By rule: the dice that it has thrown.
    throws: [u32; MAX_RULES],
}

impl RuleState {
    pub(crate) fn new() -> Self {
        Self {
            streams: Streams::new(0, 0),
            counters: [[0; MAX_COUNTERS]; PLAYER_SLOTS],
            uses: [[0; PLAYER_SLOTS]; MAX_RULES],
            firings: [0; MAX_RULES],
            throws: [0; MAX_RULES],
        }
    }

    #[inline]
    pub(crate) fn start_game<L: Language>(&mut self, rules: &RuleSet<L>, streams: Streams) {
        self.streams = streams;
        for (index, counter) in rules.counters.iter().enumerate() {
            self.counters.iter_mut().for_each(|counters| counters[index] = counter.start);
        }
        let count = rules.rules.len();
        self.uses[..count].fill([0; PLAYER_SLOTS]);
        self.firings[..count].fill(0);
        self.throws[..count].fill(0);
    }

    /// Renews the limits that are counted by round.
    #[inline]
    pub(crate) fn start_round<L: Language>(&mut self, rules: &RuleSet<L>) {
        for rule in &rules.rules {
            if rule.renews_each_round() {
                self.uses[rule.index] = [0; PLAYER_SLOTS];
            }
        }
    }

    pub(crate) fn counter(&self, player: usize, counter: usize) -> i8 {
        self.counters[player][counter]
    }

    /// How often a rule's `do` has run in this game, for all players together.
    pub(crate) fn firings(&self, rule: usize) -> u16 {
        self.firings[rule]
    }

    /// How many dice a rule has thrown. After setting it back, the same dice come again.
    pub(crate) fn dice_thrown(&mut self, rule: usize) -> &mut u32 {
        &mut self.throws[rule]
    }

    /// `None` if the rule has no limit.
    #[inline]
    pub(crate) fn uses_left<L: Language>(&self, rule: &Rule<L>, player: usize) -> Option<u8> {
        rule.limit.map(|limit| limit.times - self.uses[rule.index][player])
    }
}

/// A game in progress, as rules see it. Players are counted from 0.
pub(crate) trait RuleHost<L: Language> {
    fn rule_state(&mut self) -> &mut RuleState;

    fn fact(&self, player: usize, fact: L::Fact) -> i32;

    /// Whether the player takes an optional rule that could fire. `advised` is what its `use_if` says.
    fn accepts(&mut self, player: usize, rule: &Rule<L>, advised: bool) -> bool;

    /// A list of effects is about to be applied.
    fn announce(&mut self, _player: usize, _rule: &Rule<L>, _branch: Branch) {}

    /// The place of the list that the player takes, where there are several.
    fn choose(&mut self, player: usize, rule: &Rule<L>, branch: Branch) -> usize;

    /// The game keeps the result within its own bounds.
    fn apply(&mut self, player: usize, effect: L::Effect, form: Form, amount: i32);
}

impl<L: Language> Rule<L> {
    /// Tries the limit, the condition and then the player's choice, and returns the list that was applied.
    /// The game has checked the owner. At a moment for the whole table, the player is 0.
    #[inline]
    pub(crate) fn try_for(&self, player: usize, host: &mut impl RuleHost<L>) -> Option<Branch> {
        if host.rule_state().uses_left(self, player) == Some(0) {
            return None;
        }
        let holds = self.holds(&self.condition, player, host);
        if holds || !self.else_lists.is_empty() { self.follow(holds, player, host) } else { None }
    }

    /// Whether one of its conditions holds.
    #[inline(always)]
    pub(crate) fn holds(
        &self,
        condition: &Condition<L::Fact>,
        player: usize,
        host: &mut impl RuleHost<L>,
    ) -> bool {
        condition.holds(&mut HostInputs { rule: self, player, host })
    }

    /// The rest of [`Self::try_for`]. It stands apart, since most tries come to nothing.
    #[inline(never)]
    fn follow(&self, holds: bool, player: usize, host: &mut impl RuleHost<L>) -> Option<Branch> {
        if holds && self.optional {
            let advised = self.holds(&self.use_if, player, host);
            if !host.accepts(player, self, advised) {
                return None;
            }
        }
        let branch = if holds { Branch::Do } else { Branch::Else };
        self.perform(branch, player, host);
        Some(branch)
    }

    /// Applies a list, whatever the condition says. A `do` is counted, and its limit must have a use left.
    #[inline(never)]
    pub(crate) fn perform(&self, branch: Branch, player: usize, host: &mut impl RuleHost<L>) {
        if branch == Branch::Do {
            let state = host.rule_state();
            state.firings[self.index] = state.firings[self.index].saturating_add(1);
            state.uses[self.index][player] += u8::from(self.limit.is_some());
        }
        host.announce(player, self, branch);
        let list = match self.lists(branch) {
            [only] => only,
            lists => &lists[host.choose(player, self, branch)],
        };
        let for_table = L::VOCABULARY.moments[self.moment.index()].for_table;
        for action in &list.actions {
            let amount = action.amount.evaluate(&mut HostInputs { rule: self, player, host });
            match action.target {
                Target::Effect(effect) => host.apply(player, effect, action.form, amount),
                Target::Counter(counter) => {
                    let players = if for_table { 0..PLAYER_SLOTS } else { player..player + 1 };
                    for counters in &mut host.rule_state().counters[players] {
                        let value = &mut counters[usize::from(counter)];
                        let bound = i32::from(COUNTER_BOUND);
                        *value = action.form.changed((*value).into(), amount).clamp(-bound, bound) as i8;
                    }
                }
            }
        }
    }
}

struct HostInputs<'a, L: Language, H> {
    rule: &'a Rule<L>,
    player: usize,
    host: &'a mut H,
}

impl<L: Language, H: RuleHost<L>> Inputs<L::Fact> for HostInputs<'_, L, H> {
    #[inline(always)]
    fn fact(&mut self, fact: L::Fact) -> i32 {
        self.host.fact(self.player, fact)
    }

    #[inline(always)]
    fn counter(&mut self, counter: usize) -> i32 {
        self.host.rule_state().counter(self.player, counter).into()
    }

    #[inline]
    fn throw(&mut self, sides: u8) -> i32 {
        let state = self.host.rule_state();
        let earlier = state.throws[self.rule.index];
        state.throws[self.rule.index] = earlier.wrapping_add(1);
        state.streams.named_die(self.rule.stream, earlier, sides).into()
    }
}
