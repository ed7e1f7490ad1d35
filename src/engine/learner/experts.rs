//! Several networks that have learned apart, and take turns to play.

use std::sync::Arc;

use super::weights::Weights;
use crate::engine::scores::BLOCK;

/// With this many, their spread is known well enough to widen an interval by little more than it must.
pub(crate) const EXPERTS: usize = 8;

/// The expert whose turn it is. Each plays a whole block of games, in every seat that is an expert's.
pub(crate) fn expert_of(game: u64) -> usize {
    (game.wrapping_sub(1) / BLOCK as u64 % EXPERTS as u64) as usize
}

/// There are [`EXPERTS`] of them.
#[derive(Clone)]
pub(crate) struct Experts(pub(crate) Arc<[Weights]>);

impl Experts {
    /// Reads what [`Weights::to_bytes`] wrote for each expert in turn, with one size for all.
    pub(crate) fn from_bytes(bytes: &[u8]) -> Self {
        Self(bytes.chunks_exact(bytes.len() / EXPERTS).map(Weights::from_bytes).collect())
    }
}
