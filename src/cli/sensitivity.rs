//! `towerlab sensitivity`.

use super::host::Host;
use super::options::{ComparisonArgs, OutputFlags, PlayFlags};
use super::session::Session;
use crate::analysis::request::Question;
use crate::error::Result;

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
        let request = self.play.request(Question::Sensitivity, self.comparison.rules());
        Session::new(host, self.play.machine, self.output)?.ask(&request)
    }
}
