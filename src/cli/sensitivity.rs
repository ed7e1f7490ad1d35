//! `towerlab sensitivity`.

use super::host::Host;
use super::options::{ComparisonArgs, OutputFlags, PlayFlags};
use super::session::Session;
use crate::analysis::experiment::Length;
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
    comparison: ComparisonArgs,
    #[command(flatten)]
    play: PlayFlags,
    #[command(flatten)]
    output: OutputFlags,
}

impl Args {
    pub(super) fn run(self, host: &Host) -> Result<()> {
        let loaded = self.comparison.load(host.catalog)?;
        let session = Session::playing(host, &self.play, self.output, &loaded.notes())?;
        let runner = session.runner();
        let found = sensitivity(
            &runner,
            &loaded.variants,
            self.play.length().unwrap_or(Length::USUAL),
            self.play.matters,
        )?;
        let document = report::sensitivity::document(&session.context(runner), &found);
        session.finish("sensitivity", found.runs, &document)
    }
}
