//! The `towerlab` command, run as a designer runs it.

mod analyses;
mod decks;
mod input;
mod limits;
mod misleading;
mod output;
mod release;
mod report;
mod scratch;
mod stored;
mod tables;
