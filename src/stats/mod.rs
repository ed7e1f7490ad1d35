//! Statistics: estimates, intervals and verdicts.

pub(crate) mod interval;
pub(crate) mod verdict;
