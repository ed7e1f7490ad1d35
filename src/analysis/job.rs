//! What travels beside a request: progress, the rows so far, and a flag that cancels.

use std::sync::{Mutex, MutexGuard, PoisonError};

use super::experiment::Experiment;
use super::results::Run;
use super::runner::Runner;
use crate::error::{Error, Result};

/// Rhai calls nest on a playing thread's stack.
const STACK: usize = 16 << 20;

/// Threads that can play any strategy. `None` gives one for each core.
pub(crate) fn playing_threads(count: Option<usize>) -> rayon::ThreadPoolBuilder {
    rayon::ThreadPoolBuilder::new().num_threads(count.unwrap_or(0)).stack_size(STACK)
}

/// The system would not start them.
pub(crate) fn no_threads(reason: rayon::ThreadPoolBuildError) -> Error {
    Error::Io { action: "start", path: "threads".into(), source: std::io::Error::other(reason) }
}

/// A front end's hold on work in hand.
pub(crate) trait Job: Sync {
    /// All the input has been found right, and play is about to start.
    fn begin(&self) -> Result<()> {
        Ok(())
    }

    /// Plays the one variant of `simulate`. A job may keep each game's own row on the way.
    fn simulate(&self, runner: &Runner, experiment: Experiment) -> Result<Run> {
        Ok(runner.play(experiment)?.swap_remove(0))
    }

    /// Where progress is counted, if anybody looks at it.
    fn progress(&self) -> Option<&Progress> {
        None
    }

    /// What comes next takes this share of the work that is left.
    fn stage(&self, label: &str, share: f64) {
        if let Some(mut state) = self.progress().map(Progress::state) {
            state.done = state.stage_end.unwrap_or(state.done);
            state.stage_end = Some(state.done + share * (1.0 - state.done));
            label.clone_into(&mut state.label);
        }
    }

    /// The stage has this much work still to do.
    fn expect(&self, work: f64) {
        self.progress().inspect(|progress| progress.state().work_left = work);
    }

    /// Some of that turns out not to be needed.
    fn expect_less(&self, work: f64) {
        self.progress().inspect(|progress| progress.state().work_left -= work);
    }

    fn advance(&self, work: f64, games: u64) {
        self.progress().inspect(|progress| progress.state().advance(work, games));
    }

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

/// How far a job has come.
#[derive(Default)]
pub(crate) struct Progress(Mutex<ProgressState>);

/// Shares are of the whole job.
#[derive(Default)]
pub(crate) struct ProgressState {
    pub(crate) label: String,
    pub(crate) done: f64,
    pub(crate) games: u64,
    /// Where this stage ends, and the work that is left before then.
    stage_end: Option<f64>,
    work_left: f64,
}

impl Progress {
    pub(crate) fn state(&self) -> MutexGuard<'_, ProgressState> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl ProgressState {
    pub(crate) fn advance(&mut self, work: f64, games: u64) {
        self.done +=
            (self.stage_end.unwrap_or(1.0) - self.done) * (work / self.work_left.max(work).max(1e-9));
        self.work_left -= work;
        self.games += games;
    }
}
