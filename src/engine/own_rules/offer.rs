//! What a strategy is told about an optional rule.

use super::rule::{Rule, RuleLabel};
use crate::schema::language::vocabulary::Language;

/// An optional own rule that the player may use now.
#[derive(Clone, Copy, Debug)]
pub struct RuleOffer<'a> {
    label: &'a RuleLabel,
    advised: bool,
    uses_left: Option<u8>,
}

impl<'a> RuleOffer<'a> {
    pub(crate) fn new<L: Language>(rule: &'a Rule<L>, advised: bool, uses_left: Option<u8>) -> Self {
        Self { label: &rule.label, advised, uses_left }
    }

    /// The rule's id, as in `[rules.ID]`.
    pub fn id(&self) -> &'a str {
        &self.label.id
    }

    /// Whether its `use_if` holds, which is the answer that a strategy of options gives.
    pub fn is_advised(&self) -> bool {
        self.advised
    }

    /// The uses that its `limit` still allows, this one included. `None` if it has no limit.
    pub fn uses_left(&self) -> Option<u8> {
        self.uses_left
    }
}
