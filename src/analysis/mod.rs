//! A request in, an answer out. Nothing here prints, reads a clock or touches a file itself.

pub(crate) mod answer;
pub(crate) mod balance;
pub(crate) mod batch_run;
pub(crate) mod calibrate;
pub(crate) mod compare;
pub(crate) mod comparison_plan;
pub(crate) mod concerns;
pub(crate) mod experiment;
pub(crate) mod expert_log;
pub(crate) mod experts;
pub(crate) mod explain;
mod interner;
pub(crate) mod job;
pub(crate) mod load;
pub(crate) mod plausible;
pub(crate) mod playtests;
pub(crate) mod precision;
pub(crate) mod replay;
pub(crate) mod request;
pub(crate) mod results;
pub(crate) mod runner;
mod schedule;
pub(crate) mod sensitivity;
pub(crate) mod solve;
pub(crate) mod sweep;
#[cfg(test)]
mod tests;
pub(crate) mod tune;
pub(crate) mod value;

/// The first of each that are equal, in order.
pub(crate) fn distinct<T: Eq + std::hash::Hash>(all: impl IntoIterator<Item = T>) -> Vec<T> {
    indexmap::IndexSet::<T>::from_iter(all).into_iter().collect()
}
