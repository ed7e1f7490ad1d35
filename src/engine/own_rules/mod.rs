//! House rules that are sentences: checked rules, their interpreter, and what is measured of them.

pub(crate) mod block;
pub(crate) mod compile;
pub(crate) mod interpreter;
pub(crate) mod metrics;
pub(crate) mod offer;
#[cfg(test)]
pub(crate) mod random;
pub(crate) mod rule;
mod sentence;
mod slips;
#[cfg(test)]
mod tests;
