//! The `towerlab` command, run as a designer runs it.

mod analyses;
mod decks;
mod input;
mod limits;
mod output;
mod release;
mod report;
mod scratch;
mod stored;
