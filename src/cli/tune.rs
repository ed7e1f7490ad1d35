//! `towerlab tune`.

use std::process::ExitCode;

use super::host::Host;
use super::options::{OutputFlags, PlayFlags, RULES_HELP, RuleFlags, SaveFlags};
use super::session::{Session, save};
use crate::analysis::experiment::Length;
use crate::analysis::tune::{TuneRequest, tune};
use crate::config::{goal, vary, writer};
use crate::error::Result;
use crate::output::folder::check_save;
use crate::report;
use crate::words::listed;

/// How long the proposals are played on fresh seeds, unless the user says.
const CONFIRMATION: Length = Length::Budget(3e7);

/// What is the smallest change that balances it?
///
/// Exits with 1 if nothing meets the goals.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  towerlab tune tower-fall --goal escape_rate=45%..55% --vary floors=5..30
  towerlab tune ice-lich --goal win_rate=45%..55% --save fair.toml \\
    --vary 'characters.*.health=2..6' --vary 'characters.*.luck=0..6'")]
pub(super) struct Args {
    #[arg(help = RULES_HELP)]
    rules: String,
    /// A range to reach; with no subject, for every character or class. Repeatable
    #[arg(long, value_name = "METRIC[:SUBJECT]=LOW..HIGH", required = true)]
    goal: Vec<String>,
    /// A key that may change, and its values; * stands for every id. Repeatable
    #[arg(long, value_name = "KEY[=VALUES]", required = true)]
    vary: Vec<String>,
    #[command(flatten)]
    changes: RuleFlags,
    #[command(flatten)]
    play: PlayFlags,
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    save: SaveFlags,
}

impl Args {
    pub(super) fn run(self, host: &Host) -> Result<ExitCode> {
        let mut loaded = self.changes.load(host.catalog, &self.rules)?;
        let axes = vary::read_all(&loaded.variants[0], &self.vary)?;
        loaded.will_try(axes.iter().flat_map(|axis| &axis.values));
        let (variant, SaveFlags { save: path, force }) = (&loaded.variants[0], self.save);
        let rules = variant.compile();
        let goals =
            self.goal.iter().map(|text| goal::read(text, &*rules)).collect::<Result<Vec<_>, _>>()?.concat();
        path.iter().try_for_each(|path| check_save(path, force))?;
        let session = Session::playing(host, &self.play, self.output, &loaded.notes())?;
        let runner = session.runner();
        let length = self.play.length().unwrap_or(CONFIRMATION);
        let tuning = tune(&runner, &TuneRequest { variant, axes: &axes, goals: &goals, length })?;
        let document = report::tune::document(&session.context(runner), &tuning, &axes, &goals);
        let best = &tuning.proposals[0];
        let runs =
            [&tuning.before].into_iter().chain(tuning.proposals.iter().map(|it| &it.run)).cloned().collect();
        let finished = session.finish("tune", runs, &document);
        match path {
            Some(path) if best.met => {
                let mut description = format!("Tuned to meet {}.", self.goal.join(" and "));
                if !variant.only.is_empty() {
                    description += &format!(" The search played only {}.", listed(&variant.only, "and"));
                }
                save(&path, &writer::house_rules(&best.variant, &description, &path), force)?;
            }
            Some(path) => {
                session.note(&format!("{} was not written, since the goals are not met.", path.display()))
            }
            None => {}
        }
        finished.map(|()| if best.met { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }
}
