//! A player that learns any game by playing it.
//!
//! A game describes the position that each option of a choice leads to, as small groups of facts. A network
//! estimates the chance of winning from there, and the best option is taken. Practice improves the estimates
//! by temporal differences, TD(lambda).
//!
//! Two networks that learn apart play a little differently. So [`experts::Experts`] holds several, which take
//! turns, and intervals allow for their disagreement.

pub(crate) mod agent;
pub(crate) mod experts;
pub(crate) mod inputs;
pub(crate) mod luck;
mod network;
pub(crate) mod practice;
#[cfg(test)]
mod tests;
pub(crate) mod training;
pub(crate) mod weights;
