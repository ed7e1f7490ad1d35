//! Own rules as a game plays them.

use crate::engine::streams::named_stream;
use crate::schema::language::check::{Action, ActionList, Target};
use crate::schema::language::expression::{Condition, Operand};
use crate::schema::language::vocabulary::{Language, Word};

/// One variant's enabled rules, and its counters.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct RuleSet<L: Language> {
    /// In the order in which they were first named.
    pub(crate) rules: Vec<Rule<L>>,
    pub(crate) counters: Vec<Counter>,
    /// Notes on what is legal, but likely not meant.
    pub(crate) slips: Vec<String>,
    /// A copy of the rules, grouped by moment.
    by_moment: Vec<Vec<Rule<L>>>,
    /// A bit for each moment that has a rule.
    busy_moments: u64,
}

impl<L: Language> Default for RuleSet<L> {
    fn default() -> Self {
        Self::new(Vec::new(), Vec::new(), Vec::new())
    }
}

impl<L: Language> RuleSet<L> {
    pub(super) fn new(rules: Vec<Rule<L>>, counters: Vec<Counter>, slips: Vec<String>) -> Self {
        let (mut by_moment, mut busy_moments) = (vec![Vec::new(); L::Moment::ALL.len()], 0);
        for rule in &rules {
            by_moment[rule.moment.index()].push(rule.clone());
            busy_moments |= 1 << rule.moment.index();
        }
        Self { rules, counters, slips, by_moment, busy_moments }
    }

    pub(crate) fn labels(&self) -> Vec<RuleLabel> {
        self.rules.iter().map(|rule| rule.label.clone()).collect()
    }

    /// A hash of what each rule says, which tells apart its forms in different variants.
    pub(crate) fn wordings(&self) -> Vec<u64> {
        self.rules.iter().map(|rule| named_stream(&rule.label.meaning)).collect()
    }

    /// Whether there is nothing to play or to count.
    pub(crate) fn is_empty(&self) -> bool {
        self.rules.is_empty() && self.counters.is_empty()
    }

    #[inline(always)]
    pub(crate) fn has(&self, moment: L::Moment) -> bool {
        self.busy_moments >> moment.index() & 1 == 1
    }

    /// The rules of one moment, in the order in which they are tried.
    #[inline(always)]
    pub(crate) fn at(&self, moment: L::Moment) -> &[Rule<L>] {
        &self.by_moment[moment.index()]
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Counter {
    pub(crate) id: String,
    pub(crate) start: i8,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Rule<L: Language> {
    /// Its place in [`RuleSet::rules`].
    pub(crate) index: usize,
    pub(crate) label: RuleLabel,
    /// Selects its dice. It follows from the id alone, so other rules can come and go without moving them.
    pub(crate) stream: u64,
    pub(crate) moment: L::Moment,
    /// An index into the owners that the game listed.
    pub(crate) owner: Option<usize>,
    /// An index into the vocabulary's `others`.
    pub(crate) whom: Option<usize>,
    pub(crate) limit: Option<Limit>,
    pub(crate) condition: Condition<L::Fact>,
    pub(crate) optional: bool,
    /// Evaluated only where the condition holds, and the player has a say.
    pub(crate) use_if: Condition<L::Fact>,
    /// The player chooses one of each. `else` may have none.
    pub(crate) do_lists: Box<[ActionList<L>]>,
    pub(crate) else_lists: Box<[ActionList<L>]>,
}

impl<L: Language> Rule<L> {
    #[inline(always)]
    pub(crate) fn lists(&self, branch: Branch) -> &[ActionList<L>] {
        if branch == Branch::Do { &self.do_lists } else { &self.else_lists }
    }

    #[inline]
    pub(crate) fn renews_each_round(&self) -> bool {
        self.limit.is_some_and(|limit| limit.period == Period::Round)
    }

    /// Those of `do`, then those of `else`.
    pub(crate) fn all_actions(&self) -> impl Iterator<Item = &Action<L>> {
        self.do_lists.iter().chain(&self.else_lists).flat_map(|list| &list.actions)
    }

    /// All that it reads, in any column.
    pub(crate) fn operands(&self) -> impl Iterator<Item = Operand<L::Fact>> + '_ {
        let amounts = self.all_actions().flat_map(|action| action.amount.operands());
        self.condition.operands().chain(self.use_if.operands()).chain(amounts)
    }

    /// All that it may change.
    pub(crate) fn targets(&self) -> impl Iterator<Item = Target<L::Effect>> + '_ {
        self.all_actions().map(|action| action.target)
    }
}

/// One of a rule's two cells of effects.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Branch {
    Do,
    Else,
}

/// How results speak of a rule.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct RuleLabel {
    pub(crate) id: String,
    /// Its id, if it has no other.
    pub(crate) name: String,
    /// The designer's words, or else its meaning.
    pub(crate) text: String,
    /// What its cells were read as, in plain English.
    pub(crate) meaning: String,
}

/// How often a rule may fire, for each player.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Limit {
    pub(crate) times: u8,
    pub(crate) period: Period,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Period {
    Game,
    Round,
}
