//! The `towerlab` command, run as a designer runs it.

mod analyses;
mod decks;
mod input;
mod limits;
mod output;
mod report;
mod scratch;
mod stored;
