//! `towerlab tune`.

use std::process::ExitCode;

use super::options::{OutputFlags, PlayFlags, RULES_HELP, RuleFlags, SaveFlags};
use super::session::{Session, save};
use crate::analysis::runner::Length;
use crate::analysis::tune::tune;
use crate::config::{goal, house_rules, vary};
use crate::error::Result;
use crate::output::folder::check_save;
use crate::report;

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
    pub(super) fn run(self) -> Result<ExitCode> {
        let mut loaded = self.changes.draft(&self.rules)?;
        let axes = vary::read_all(&loaded.drafts[0], &self.vary)?;
        loaded.tries(axes.iter().flat_map(|axis| &axis.values));
        let (draft, SaveFlags { save: path, force }) = (&loaded.drafts[0], self.save);
        let rules = draft.check()?.rules;
        let goals =
            self.goal.iter().map(|text| goal::read(text, &*rules)).collect::<Result<Vec<_>, _>>()?.concat();
        path.iter().try_for_each(|path| check_save(path, force))?;
        let session = Session::playing(&self.play, self.output, &loaded.notes())?;
        let runner = session.runner();
        let tuning = tune(&runner, draft, &axes, &goals, self.play.length().unwrap_or(Length::Budget(3e7)))?;
        let document = report::tune::document(&session.context(runner), &tuning, &axes, &goals);
        let best = &tuning.proposals[0];
        let runs =
            [&tuning.before].into_iter().chain(tuning.proposals.iter().map(|it| &it.run)).cloned().collect();
        let finished = session.finish("tune", runs, &document);
        match path {
            Some(path) if best.met => {
                let description = format!("Tuned to meet {}.", self.goal.join(" and "));
                save(&path, &house_rules::write(&best.draft, &description, &path), force)?;
            }
            Some(path) => {
                session.note(&format!("{} was not written, since the goals are not met.", path.display()))
            }
            None => {}
        }
        finished.map(|()| if best.met { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }
}
