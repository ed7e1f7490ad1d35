//! `towerlab calibrate`.

use std::path::PathBuf;

use super::host::Host;
use super::options::{MachineFlags, OutputFlags, RuleFlags, SaveFlags};
use super::session::{Session, save};
use crate::analysis::answer::Findings;
use crate::analysis::request::{Question, Request};
use crate::config::file::Address;
use crate::config::writer;
use crate::error::{Problem, Result};
use crate::output::folder::check_save;
use crate::report::calibrate::clumsiness_comment;
use crate::words::counted;

/// How steady are our own hands?
///
/// Fits Tower Fall's collapse odds to a log of real stacking. `towerlab init tower-fall DIR` writes an
/// empty log, and says what to stack.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  towerlab calibrate stacking-log.csv --save our-hands.toml")]
pub(super) struct Args {
    /// A spreadsheet with a row for each tower: dice, fell and, if you like, player
    log: PathBuf,
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    save: SaveFlags,
}

impl Args {
    pub(super) fn run(self, host: &Host) -> Result<()> {
        let (SaveFlags { save: path, force }, log) =
            (self.save, Address::of(&self.log).file.canonicalize().ok());
        if log.is_some() && path.as_ref().is_some_and(|path| path.canonicalize().ok() == log) {
            return Err(Problem::new("this is the log itself").at("--save").fix("Name a .toml file.").into());
        }
        path.iter().try_for_each(|path| check_save(path, force))?;
        let request = Request::new(
            Question::Calibrate { log: self.log },
            RuleFlags::default().of(["tower-fall".to_owned()]),
        );
        let session = Session::new(host, MachineFlags::default(), self.output)?;
        let answer = session.answer(&request)?;
        let (Findings::Calibrate(found), Some(path)) = (&answer.findings, path) else {
            return session.show(&request, answer);
        };
        let description = format!("Collapse odds fitted to a log of {}.", counted(found.towers, "tower"));
        let text =
            [writer::house_rules(&found.variant, &description, &path), clumsiness_comment(found)].concat();
        let shown = session.show(&request, answer);
        save(&path, &text, force).and(shown)
    }
}
