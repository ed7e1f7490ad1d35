//! The `towerlab` command, run as a designer runs it.

mod analyses;
mod decks;
mod editions;
mod input;
mod limits;
mod misleading;
mod output;
mod own_rules;
mod release;
mod report;
mod scratch;
mod stored;
