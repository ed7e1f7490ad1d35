//! `towerlab tune`.

use std::process::ExitCode;

use super::host::Host;
use super::options::{AcrossFlags, OutputFlags, PlayFlags, RULES_HELP, RuleFlags, SaveFlags};
use super::session::{Session, save};
use crate::analysis::experiment::Length;
use crate::analysis::tune::{Proposal, TuneRequest, read_targets, tune};
use crate::config::{across, vary, writer};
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
    --vary 'characters.*.health=2..6' --vary 'characters.*.luck=0..6'
  towerlab tune tower-fall --goal 'gap:win_rate:seat-*=0%..4%' \\
    --goal minutes=20..40 --across players=3,4 \\
    --vary floors=6..12 --vary steal_last_die")]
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
        let mut loaded = self.changes.load(host.catalog, &self.rules)?;
        let axes = vary::read_all(&loaded.variants[0], &self.vary)?;
        loaded.will_try(axes.iter().flat_map(|axis| &axis.values));
        let (variant, SaveFlags { save: path, force }) = (&loaded.variants[0], self.save);
        let varied: Vec<&str> = axes.iter().map(|axis| axis.key.as_str()).collect();
        let conditions = across::read(variant, &self.across.across, &varied)?;
        let targets = read_targets(&self.goal, variant, &conditions)?;
        path.iter().try_for_each(|path| check_save(path, force))?;
        loaded.will_try(conditions.iter().flat_map(|it| &it.changes).map(|change| &change.value));

        let session = Session::playing(host, &self.play, self.output, &loaded.notes())?;
        let runner = session.runner();
        let length = self.play.length().unwrap_or(CONFIRMATION);
        let request = TuneRequest {
            variant: &loaded.variants[0],
            axes: &axes,
            conditions: &conditions,
            targets: &targets,
            length,
        };
        let tuning = tune(&runner, &request)?;
        let document = report::tune::document(&session.context(runner), &request, &tuning);
        let best = &tuning.proposals[0];
        let runs =
            tuning.before.iter().chain(tuning.proposals.iter().flat_map(|it| &it.runs)).cloned().collect();
        let finished = session.finish("tune", runs, &document);
        match path {
            Some(path) if best.met || self.nearest => {
                let description = description(best, &self.goal, &self.across.across);
                save(&path, &writer::house_rules(&best.variant, &description, &path), force)?;
            }
            Some(path) => session.note(&format!(
                "{} was not written, since the goals are not met. --nearest would save the nearest change.",
                path.display()
            )),
            None => {}
        }
        finished.map(|()| if best.met { ExitCode::SUCCESS } else { ExitCode::FAILURE })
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
