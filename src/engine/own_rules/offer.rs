//! What a strategy is asked about own rules.

use super::rule::{Branch, Rule};
use crate::engine::settings::Settings;
use crate::schema::language::vocabulary::Language;

/// An optional own rule whose `if` holds, and which the player may take or leave.
#[derive(Clone, Copy, Debug)]
pub struct OfferedRule<'a> {
    id: &'a str,
    /// Its place among the variant's enabled rules.
    pub(crate) index: usize,
    advised: bool,
}

impl<'a> OfferedRule<'a> {
    #[inline]
    pub(crate) fn new<L: Language>(rule: &'a Rule<L>, advised: bool) -> Self {
        Self { id: &rule.label.id, index: rule.index, advised }
    }

    /// The `ID` of its `[rules.ID]`.
    pub fn id(self) -> &'a str {
        self.id
    }

    /// Whether its `use_if` holds, so that a fixed strategy would take it.
    #[inline]
    pub fn advised(self) -> bool {
        self.advised
    }
}

/// What a rule lets the player choose.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Choosing {
    /// One of the lists of effects that `or` separates, in the order in which they are written.
    Effects,
    /// In Ice Lich: the item to keep, among [`View::drawn`](crate::ice_lich::View::drawn).
    Item,
    /// In Tower Fall: the other player, among [`View::others`](crate::tower_fall::View::others).
    Player,
}

impl Choosing {
    /// As scripts have them, in order.
    const NAMES: [&str; 3] = ["effects", "item", "player"];

    pub(crate) fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    pub(crate) fn names(_: &Settings) -> Vec<String> {
        Self::NAMES.map(str::to_owned).into()
    }
}

/// A choice that an own rule gives, among two or more things. They are numbered from 0.
#[derive(Clone, Copy, Debug)]
pub struct RuleChoice<'a> {
    id: &'a str,
    /// The rule's place among the variant's enabled rules.
    pub(crate) index: usize,
    pub(crate) branch: Branch,
    kind: Choosing,
    count: usize,
    pub(crate) advised: usize,
}

impl<'a> RuleChoice<'a> {
    #[inline]
    pub(crate) fn new<L: Language>(rule: &'a Rule<L>, branch: Branch, kind: Choosing, count: usize) -> Self {
        Self { id: &rule.label.id, index: rule.index, branch, kind, count, advised: 0 }
    }

    /// The `ID` of the rule's `[rules.ID]`.
    pub fn id(self) -> &'a str {
        self.id
    }

    /// What is being chosen.
    pub fn kind(self) -> Choosing {
        self.kind
    }

    /// How many things there are to choose from.
    pub fn count(self) -> usize {
        self.count
    }

    /// The one that a fixed strategy takes: the first or, of players, the first for whom `use_if` holds.
    pub fn advised(self) -> usize {
        self.advised
    }
}
