//! `towerlab replay`.

use super::host::Host;
use super::options::{FormatFlags, MachineFlags, RULES_HELP, RuleFlags};
use super::session::Session;
use crate::analysis::replay::Find;
use crate::analysis::request::Question;
use crate::config::numbers;
use crate::error::Result;

/// What happened in that game, move by move?
#[derive(clap::Args)]
#[command(after_help = "Examples:
  towerlab replay tower-fall --game 7
  towerlab replay ice-lich --character khati --find win
  towerlab replay powers.toml --find rule:second-wind")]
pub(super) struct Args {
    #[arg(help = RULES_HELP)]
    rules: String,
    /// The game's number, from 1: the very game that other commands count
    #[arg(long, value_name = "N", value_parser = numbers::games, default_value = "1")]
    #[arg(allow_negative_numbers = true)]
    game: u64,
    /// Show the first game of a kind: win, loss, or rule:ID for one in which that own rule fires
    #[arg(long, value_name = "KIND", conflicts_with = "game")]
    #[arg(value_parser = |text: &str| Find::try_from(text.to_owned()))]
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
        let request = self
            .machine
            .request(Question::Replay { game: self.game, find: self.find }, self.changes.of([self.rules]));
        Session::new(host, self.machine, self.printed.into())?.ask(&request)
    }
}
