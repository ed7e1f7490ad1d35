//! What own rules keep for each game of a block.

use crate::engine::lanes::{LaneSet, Lanes};
use crate::engine::own_rules::offer::Choosing;
use crate::engine::own_rules::rule::Branch;
use crate::schema::language::table::MAX_CHOICES;

/// The card being resolved, as rules see and change it. It is kept only if some rule is tried at cards.
#[derive(Clone, Default)]
pub(super) struct Attempt {
    pub(super) target: Lanes<i16>,
    pub(super) bonus: Lanes<i16>,
    /// The value of the fact `roll`, if any rule reads it.
    pub(super) tested: Lanes<i16>,
    /// Of the last throw.
    pub(super) dice: [Lanes<i8>; 2],
    pub(super) margin: Lanes<i16>,
    pub(super) rerolls: Lanes<i8>,
    pub(super) harm: Lanes<i16>,
    /// The games in which some rule has applied a list since the last throw.
    pub(super) touched: LaneSet,

    // The games in which a rule has had the effect of this name.
    pub(super) skip: LaneSet,
    pub(super) no_penalty: LaneSet,
    pub(super) shortcut: LaneSet,
    pub(super) no_event: LaneSet,
}

/// What one rule has done so far.
#[derive(Clone, Default)]
pub(super) struct RuleLog {
    pub(super) firings: Lanes<u16>,
    /// The firings that count against its limit.
    pub(super) uses: Lanes<i8>,
    pub(super) dice_thrown: Lanes<u32>,
}

/// A rule that some games are being asked about.
#[derive(Clone, Copy)]
pub(super) struct Offer {
    /// Its index.
    pub(super) rule: usize,
    /// The games in which its `use_if` holds.
    pub(super) advised: LaneSet,
    /// `None` if they are asked whether to use it.
    pub(super) choice: Option<Alternatives>,
}

/// What a rule lets a player choose from.
#[derive(Clone, Copy)]
pub(super) struct Alternatives {
    pub(super) kind: Choosing,
    pub(super) branch: Branch,
    pub(super) count: usize,
    /// For a choice of items: their places in the rules' cards.
    pub(super) items: [u16; MAX_CHOICES],
}

impl Alternatives {
    pub(super) fn new(kind: Choosing, branch: Branch, count: usize) -> Self {
        Self { kind, branch, count, items: [0; MAX_CHOICES] }
    }
}
