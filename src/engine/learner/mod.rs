//! A player that learns any game from nothing, by playing it.
//!
//! A game describes the position that each option of a choice leads to, as small groups of facts. A network
//! estimates the chance of winning from there, and the best option is taken. Practice improves the estimates
//! by temporal differences, TD(lambda).

pub(crate) mod agent;
pub(crate) mod inputs;
pub(crate) mod network;
pub(crate) mod student;
#[cfg(test)]
mod tests;
pub(crate) mod training;
