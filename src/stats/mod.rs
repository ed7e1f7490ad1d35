//! Statistics: estimates, intervals and verdicts.

pub(crate) mod agreement;
pub(crate) mod estimate;
pub(crate) mod interval;
pub(crate) mod spread;
pub(crate) mod verdict;
