//! `towerlab sensitivity`.

use super::options::{ComparisonArgs, OutputFlags, PlayFlags};
use super::session::Session;
use crate::analysis::runner::Length;
use crate::analysis::sensitivity::sensitivity;
use crate::error::Result;
use crate::report;

/// Would the answer change if the assumed values are wrong?
#[derive(clap::Args)]
#[command(after_help = "Examples:
  towerlab sensitivity ice-lich --out doubts
  towerlab sensitivity ice-lich --with lich_health=8")]
pub(super) struct Args {
    #[command(flatten)]
    rivals: ComparisonArgs,
    #[command(flatten)]
    play: PlayFlags,
    #[command(flatten)]
    output: OutputFlags,
}

impl Args {
    pub(super) fn run(self) -> Result<()> {
        let loaded = self.rivals.load()?;
        let session = Session::playing(&self.play, self.output, &loaded.notes())?;
        let runner = session.runner();
        let found = sensitivity(
            &runner,
            &loaded.drafts,
            self.play.length().unwrap_or(Length::USUAL),
            self.play.matters,
        )?;
        let document = report::sensitivity::document(&session.context(runner), &found);
        session.finish("sensitivity", found.runs, &document)
    }
}
