//! `towerlab calibrate`.

use std::path::PathBuf;

use super::options::{MachineFlags, OutputFlags, SaveFlags};
use super::session::{Session, save};
use crate::analysis::calibrate::calibrate;
use crate::config::assignment::stem;
use crate::config::{house_rules, stacking_log};
use crate::error::{Problem, Result};
use crate::output::folder::check_save;
use crate::report;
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
    pub(super) fn run(self) -> Result<()> {
        let (log, SaveFlags { save: path, force }) = (stacking_log::read(&self.log)?, self.save);
        if path.as_ref().is_some_and(|path| path.canonicalize().ok() == self.log.canonicalize().ok()) {
            return Err(Problem::new("this is the log itself").at("--save").fix("Name a .toml file.").into());
        }
        path.iter().try_for_each(|path| check_save(path, force))?;
        let session = Session::new(MachineFlags::default(), self.output, &log.notes)?;
        let runner = session.runner();
        let found = calibrate(&runner, &log, &stem(&self.log))?;
        let document = report::calibrate::document(&session.context(runner), &found);
        let finished = session.finish("calibrate", vec![found.run.clone()], &document);
        if let Some(path) = path {
            let description = format!("Collapse odds fitted to a log of {}.", counted(found.towers, "tower"));
            let text = [
                house_rules::write(&found.draft, &description, &path),
                report::calibrate::clumsiness_comment(&found),
            ];
            save(&path, &text.concat(), force)?;
        }
        finished
    }
}
