//! `towerlab solve`.

use super::options::{Changes, Machine, Output};
use super::session::Session;
use crate::analysis::solve::solve;
use crate::error::Result;
use crate::story;

/// What are the exact odds against the Lich under best play?
#[derive(clap::Args)]
#[command(after_help = "Examples:
  towerlab solve ice-lich
  towerlab solve ice-lich --set lich_health=8 --character mira --out fight")]
pub(super) struct Args {
    /// ice-lich, or a house-rule file for it
    rules: String,
    #[command(flatten)]
    changes: Changes,
    #[command(flatten)]
    machine: Machine,
    #[command(flatten)]
    output: Output,
}

impl Args {
    pub(super) fn run(self) -> Result<()> {
        let loaded = self.changes.draft(&self.rules)?;
        let session = Session::new(self.machine, self.output, &loaded.notes())?;
        let lab = session.lab();
        let solved = solve(&lab, &loaded.drafts[0])?;
        let document = story::solve::document(&session.telling(lab), &solved);
        session.finish("solve", vec![solved.run], &document)
    }
}
