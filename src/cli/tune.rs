//! `towerlab tune`.

use std::process::ExitCode;

use super::host::Host;
use super::options::{AcrossFlags, OutputFlags, PlayFlags, RULES_HELP, RuleFlags, SaveFlags};
use super::session::{Session, save};
use crate::analysis::answer::Findings;
use crate::analysis::job::Job;
use crate::analysis::request::Question;
use crate::analysis::tune::Proposal;
use crate::config::writer;
use crate::error::Result;
use crate::output::folder::check_save;
use crate::words::listed;

/// What is the smallest change that balances it?
///
/// Exits with 1 if nothing meets the goals.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  towerlab tune tower-fall --goal escape_rate=45%..55% --vary floors=5..30
  towerlab tune ice-lich --goal win_rate=45%..55% --vary \"characters.*.luck=0..6\" --save fair.toml
  towerlab tune tower-fall --goal \"gap:win_rate:seat-*=0%..4%\" --across players=3,4 --vary floors=6..12")]
pub(super) struct Args {
    #[arg(help = RULES_HELP)]
    rules: String,
    /// A range for any metric of `simulate` or `value`; with no subject, for every character or class. `gap:`
    /// before it means best less worst. Repeatable
    #[arg(long, value_name = "METRIC[:SUBJECT]=LOW..HIGH", required = true)]
    goal: Vec<String>,
    /// A key that may change, and its values; * stands for every id. Repeatable
    #[arg(long, value_name = "KEY[=VALUES]", required = true)]
    vary: Vec<String>,
    #[command(flatten)]
    changes: RuleFlags,
    #[command(flatten)]
    across: AcrossFlags,
    #[command(flatten)]
    play: PlayFlags,
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    save: SaveFlags,
    /// Let --save write the nearest change when none meets the goals
    #[arg(long, requires = "save", help_heading = "Output")]
    nearest: bool,
}

impl Args {
    pub(super) fn run(self, host: &Host) -> Result<ExitCode> {
        let (SaveFlags { save: path, force }, across) = (self.save, self.across.across);
        path.iter().try_for_each(|path| check_save(path, force))?;
        let question = Question::Tune { goals: self.goal.clone(), vary: self.vary, across: across.clone() };
        let request = self.play.request(question, self.changes.of([self.rules]));
        let session = Session::new(host, self.play.machine, self.output)?;
        let answer = session.answer(&request)?;
        let Findings::Tune(_, tuning) = &answer.findings else { unreachable!("this was the question") };
        let best = &tuning.proposals[0];
        let (met, variant, description) =
            (best.met, best.variant.clone(), description(best, &self.goal, &across));
        let shown = session.show(&request, answer);
        match path {
            Some(path) if met || self.nearest => {
                save(&path, &writer::house_rules(&variant, &description, &path), force)?
            }
            Some(path) => session.note(&format!(
                "{} was not written, since the goals are not met. --nearest would save the nearest change.",
                path.display()
            )),
            None => {}
        }
        shown.map(|()| if met { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }
}

/// What a saved file says of itself.
fn description(best: &Proposal, goals: &[String], across: &[String]) -> String {
    let opening = if best.met { "Tuned to meet" } else { "The nearest found, but not shown to meet," };
    let mut text = format!("{opening} {}", goals.join(" and "));
    if !across.is_empty() {
        text += &format!(", across {}", across.join(" and "));
    }
    text += ".";
    if !best.variant.only.is_empty() {
        text += &format!(" The search played only {}.", listed(&best.variant.only, "and"));
    }
    text
}
