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

#[derive(Clone)]
pub(crate) struct Experts {
    /// There are [`EXPERTS`] of them.
    pub(crate) networks: Arc<[Weights]>,
    /// How many judge each choice: the one whose turn it is, and those after it. Their errors partly cancel.
    pub(crate) committee: usize,
}

impl Experts {
    /// Reads what [`Weights::to_bytes`] wrote for each expert in turn, with one size for all.
    pub(crate) fn from_bytes(bytes: &[u8]) -> Self {
        Self {
            networks: bytes.chunks_exact(bytes.len() / EXPERTS).map(Weights::from_bytes).collect(),
            committee: 1,
        }
    }

    #[inline(always)]
    pub(super) fn playing(&self, game: u64) -> impl Iterator<Item = &Weights> {
        (0..self.committee).map(move |member| &self.networks[(expert_of(game) + member) % EXPERTS])
    }
}

/// What multiplies the variance between turns, to give that of training afresh. Committees that share members
/// differ less than separate ones would; this is the factor of the jackknife that keeps `committee` of them.
pub(crate) fn overlap(committee: usize) -> f64 {
    (committee * (EXPERTS - 1)) as f64 / (EXPERTS - committee) as f64
}
