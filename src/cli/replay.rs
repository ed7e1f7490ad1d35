//! `towerlab replay`.

use std::process::ExitCode;

use clap::ValueEnum;

use super::options::{FormatFlags, MachineFlags, OutputFlags, RULES_HELP, RuleFlags};
use super::session::Session;
use crate::analysis::replay::{MAX_SEARCHED, find};
use crate::config::numbers;
use crate::engine::metric::WIN_RATE;
use crate::error::Result;
use crate::report::listing::{replay_document, replay_listing};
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
    /// Show the first game that ends so (Tower Fall: a win is an escape)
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
    pub(super) fn run(self) -> Result<ExitCode> {
        let mut loaded = self.changes.draft(&self.rules)?;
        let session = Session::new(
            self.machine,
            OutputFlags { printed: self.printed, ..OutputFlags::default() },
            &loaded.notes(),
        )?;
        let draft = &mut loaded.drafts[0];
        let subjects = draft.check()?.rules.subjects();
        let solo = draft.info().seats == 0;
        if solo && draft.only.is_empty() && subjects.len() > 1 {
            draft.only.push(subjects[0].id.clone());
            session.note(&format!("This is {}'s game. --character picks another.", subjects[0].id));
        }
        let runner = session.runner();
        let (rules, run) = runner.prepare(draft)?;
        let key = if solo { WIN_RATE.of(&subjects[0].id) } else { draft.info().headline() };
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
        session.list(
            &replay_listing(game, &replays),
            &replay_document(&session.context(runner), &run, game, &replays),
        )?;
        Ok(ExitCode::SUCCESS)
    }
}
