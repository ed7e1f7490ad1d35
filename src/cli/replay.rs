//! `towerlab replay`.

use clap::ValueEnum;

use super::host::Host;
use super::options::{FormatFlags, MachineFlags, RULES_HELP, RuleFlags};
use super::session::Session;
use crate::analysis::request::{self, Question};
use crate::config::numbers;
use crate::error::Result;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Find {
    Win,
    Loss,
}

/// What happened in that game, move by move?
#[derive(clap::Args)]
#[command(after_help = "Examples:
  towerlab replay tower-fall --game 7
  towerlab replay ice-lich --character khati --find win")]
pub(super) struct Args {
    #[arg(help = RULES_HELP)]
    rules: String,
    /// The game's number, from 1: the very game that other commands count
    #[arg(long, value_name = "N", value_parser = numbers::games, default_value = "1")]
    #[arg(allow_negative_numbers = true)]
    game: u64,
    /// Show the first game that ends so ; a win is what the game's headline counts
    #[arg(long, value_enum, ignore_case = true, conflicts_with = "game")]
    find: Option<Find>,
    #[command(flatten)]
    changes: RuleFlags,
    #[command(flatten)]
    machine: MachineFlags,
    #[command(flatten)]
    printed: FormatFlags,
}

impl Args {
    pub(super) fn run(self, host: &Host) -> Result<()> {
        let find =
            self.find.map(|find| if find == Find::Win { request::Find::Win } else { request::Find::Loss });
        let request =
            self.machine.request(Question::Replay { game: self.game, find }, self.changes.of([self.rules]));
        Session::new(host, self.machine, self.printed.into())?.ask(&request)
    }
}
