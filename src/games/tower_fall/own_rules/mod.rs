//! Tower Fall's side of own rules: the words that it offers, and what they do in play.

mod effects;
mod facts;
mod moments;
pub(super) mod others;
pub(super) mod owners;
pub(super) mod vocabulary;
