//! `towerlab solve`.

use super::options::{MachineFlags, OutputFlags, RuleFlags};
use super::session::Session;
use crate::analysis::solve::solve;
use crate::error::Result;
use crate::report;

/// What are the exact odds against the Lich under best play?
#[derive(clap::Args)]
#[command(after_help = "Examples:
  towerlab solve ice-lich
  towerlab solve ice-lich --set lich_health=8 --character mira --out fight")]
pub(super) struct Args {
    /// ice-lich, or a house-rule file for it
    rules: String,
    #[command(flatten)]
    changes: RuleFlags,
    #[command(flatten)]
    machine: MachineFlags,
    #[command(flatten)]
    output: OutputFlags,
}

impl Args {
    pub(super) fn run(self) -> Result<()> {
        let loaded = self.changes.draft(&self.rules)?;
        let session = Session::new(self.machine, self.output, &loaded.notes())?;
        let runner = session.runner();
        let solved = solve(&runner, &loaded.drafts[0])?;
        let document = report::solve::document(&session.context(runner), &solved);
        session.finish("solve", vec![solved.run], &document)
    }
}
