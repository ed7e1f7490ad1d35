//! What travels beside a request: progress, the rows so far, and a flag that cancels.

use super::results::Run;
use crate::error::{Error, Result};

/// A front end's hold on work in hand.
pub(crate) trait Job: Sync {
    /// What comes next takes this share of the work that is left.
    fn stage(&self, _label: &str, _share: f64) {}

    /// The stage has this much work still to do.
    fn expect(&self, _work: f64) {}

    /// Some of that turns out not to be needed.
    fn expect_less(&self, _work: f64) {}

    fn advance(&self, _work: f64, _games: u64) {}

    /// Something that the user should know.
    fn note(&self, _text: &str) {}

    /// Whether to call [`Self::rows_so_far`]. That changes no figure.
    fn wants_rows(&self) -> bool {
        false
    }

    /// The baseline's run and those being played beside it, at growing numbers of games.
    fn rows_so_far(&self, _runs: Vec<Run>) {}

    /// Once true, it stays true. Every thread asks it every few milliseconds, so it must be cheap.
    fn is_cancelled(&self) -> bool {
        false
    }

    /// Fails once the job is cancelled.
    fn check(&self) -> Result<()> {
        if self.is_cancelled() { Err(Error::Cancelled) } else { Ok(()) }
    }
}

/// Nobody watches it, and it runs to the end.
impl Job for () {}
