//! `towerlab playtests`.

use std::path::PathBuf;

use super::host::Host;
use super::options::{MachineFlags, OutputFlags, RULES_HELP, RuleFlags};
use super::session::Session;
use crate::analysis::playtests::{assess, candidates};
use crate::config::{numbers, playtest_log};
use crate::error::{Problem, Result};
use crate::report;
use crate::words::thousands;

/// The simulated games of one strategy and reading are all held in memory.
const MAX_GAMES_HELD: u64 = 10_000_000;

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
    /// Other strategies to try; repeatable [default: every shipped one]
    #[arg(long = "try", value_name = "NAME|FILE")]
    strategies: Vec<String>,
    #[command(flatten)]
    changes: RuleFlags,
    /// Games to simulate for each setup and character in the log, or 100 for each logged game if that is more
    #[arg(short = 'n', long, value_name = "N", value_parser = numbers::games, default_value = "5k")]
    #[arg(allow_hyphen_values = true, help_heading = "Games")]
    games: u64,
    #[command(flatten)]
    machine: MachineFlags,
    #[command(flatten)]
    output: OutputFlags,
}

impl Args {
    pub(super) fn run(mut self, host: &Host) -> Result<()> {
        let mut loaded = self.changes.load(host.catalog, &self.rules)?;
        let rules = loaded.variants[0].clone();
        let log = playtest_log::read(&self.log, &rules)?;
        check_games_held(self.games * log.groups.len() as u64)?;
        if self.strategies.is_empty() {
            self.strategies.extend(rules.info().strategy_names().into_iter().map(str::to_owned));
        }
        let candidates = candidates(&rules, &log, &self.strategies)?;
        loaded
            .will_try(log.groups.iter().flat_map(|group| &group.variant.changes).map(|change| &change.value));
        let session =
            Session::new(host, self.machine, self.output, &[loaded.notes(), log.notes.clone()].concat())?;
        let runner = session.runner();
        let fits = assess(&runner, &log, candidates, self.games)?;
        for note in fits.iter().flat_map(|fit| &fit.run.notes) {
            session.note(note);
        }
        let document = report::playtests::document(&session.context(runner), &log, &fits);
        session.finish("playtests", fits.into_iter().map(|fit| fit.run).collect(), &document)
    }
}

fn check_games_held(games: u64) -> Result<(), Problem> {
    if games <= MAX_GAMES_HELD {
        return Ok(());
    }
    let cause = format!(
        "this log needs {} games at once, and the limit is {}",
        thousands(games),
        thousands(MAX_GAMES_HELD)
    );
    Err(Problem::new(cause).at("--games").fix("Ask for fewer. It is more real games that narrow the ranges."))
}
