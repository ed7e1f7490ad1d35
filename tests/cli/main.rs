//! The `towerlab` command, run as a designer runs it.

mod analyses;
mod decks;
mod each_game;
mod editions;
mod input;
mod limits;
mod misleading;
mod output;
mod playtests;
mod release;
mod report;
mod scratch;
mod scripts;
mod shell;
mod stored;
