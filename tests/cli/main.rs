//! The `towerlab` command, run as a designer runs it.

mod analyses;
mod decks;
mod each_game;
mod editions;
mod folders;
mod input;
mod limits;
mod misleading;
mod moved;
mod output;
mod own_rules;
mod players;
mod playtests;
mod release;
mod report;
mod saved_runs;
mod scratch;
mod scripts;
mod settings;
mod shell;
mod stored;
mod tables;
