//! An optional rule, as a strategy is asked about it.

use super::rule::Rule;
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

    /// Whether its `use_if` holds, so that a strategy of options would take it.
    #[inline]
    pub fn advised(self) -> bool {
        self.advised
    }
}
