//! `towerlab replay`.

use std::process::ExitCode;

use clap::ValueEnum;

use super::host::Host;
use super::options::{FormatFlags, MachineFlags, OutputFlags, RULES_HELP, RuleFlags};
use super::session::Session;
use crate::analysis::replay::{MAX_SEARCHED, find};
use crate::analysis::results::Run;
use crate::config::numbers;
use crate::engine::metric::WIN_RATE;
use crate::error::Result;
use crate::report;
use crate::report::receipt::Receipt;
use crate::words::thousands;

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
    pub(super) fn run(self, host: &Host) -> Result<ExitCode> {
        let loaded = self.changes.load(host.catalog, &self.rules)?;
        let session = Session::new(
            host,
            self.machine,
            OutputFlags { printed: self.printed, ..OutputFlags::default() },
            &loaded.notes(),
        )?;
        let mut variant = loaded.variants[0].clone();
        let (first, mut key) = (variant.subjects[0].id.clone(), variant.info().headline());
        if variant.info().plays_characters_apart() {
            key = WIN_RATE.of(&first);
            if variant.only.is_empty() && variant.subjects.len() > 1 {
                variant = variant.only_character(&first)?;
                session.note(&format!("This is {first}'s game. --character picks another."));
            }
        }
        let runner = session.runner();
        let (rules, run) = (runner.prepare(&variant), Run::new(&variant));
        let game = match self.find {
            Some(wanted) => find(&runner, &*rules, &key, wanted == Find::Win)?,
            None => Some(self.game),
        };
        let Some(game) = game else {
            session.note(&format!(
                "No game ends so within the limit of {} that are searched.",
                thousands(MAX_SEARCHED)
            ));
            return Ok(ExitCode::FAILURE);
        };
        let replays = rules.replay(runner.seed, game)?;
        let document = report::replay::document(&session.context(runner), &run, game, &replays);
        let document = Receipt::new(&variant.changes, &loaded.notes()).added_to(&document);
        session.list(&report::replay::listing(game, &replays), &document)?;
        Ok(ExitCode::SUCCESS)
    }
}
