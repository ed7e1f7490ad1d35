//! `towerlab playtests`.

use std::path::PathBuf;

use super::host::Host;
use super::options::{MachineFlags, OutputFlags, RULES_HELP, RuleFlags};
use super::session::Session;
use crate::analysis::request::Question;
use crate::config::numbers;
use crate::error::Result;

/// Does the model agree with our real games?
///
/// Sets each figure of a log beside the range that the model expects of as many such games, and finds the strategy
/// and the reading that fit best. `towerlab init` writes an empty log.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  towerlab playtests ice-lich playtests.csv
  towerlab playtests our-hands.toml playtests.xlsx --try bold --out check")]
pub(super) struct Args {
    #[arg(help = RULES_HELP)]
    rules: String,
    /// A spreadsheet with a row for each real game
    log: PathBuf,
    /// Other strategies to try; repeatable [default: expert, casual, beginner, then every other shipped one]
    #[arg(long = "try", value_name = "NAME|FILE")]
    strategies: Vec<String>,
    #[command(flatten)]
    changes: RuleFlags,
    /// Games to simulate for each setup and character in the log, or 100 for each logged game if that is more
    /// [default: 1k for experts, 5k for fixed habits]
    #[arg(short = 'n', long, value_name = "N", value_parser = numbers::games)]
    #[arg(allow_hyphen_values = true, help_heading = "Games")]
    games: Option<u64>,
    #[command(flatten)]
    machine: MachineFlags,
    #[command(flatten)]
    output: OutputFlags,
}

impl Args {
    pub(super) fn run(self, host: &Host) -> Result<()> {
        let question = Question::Playtests { log: self.log, strategies: self.strategies, games: self.games };
        let request = self.machine.request(question, self.changes.of([self.rules]));
        Session::new(host, self.machine, self.output)?.ask(&request)
    }
}
