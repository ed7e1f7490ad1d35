//! `towerlab solve`.

use super::host::Host;
use super::options::{MachineFlags, OutputFlags, RuleFlags};
use super::session::Session;
use crate::analysis::request::Question;
use crate::error::Result;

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
    pub(super) fn run(self, host: &Host) -> Result<()> {
        let request = self.machine.request(Question::Solve, self.changes.of([self.rules]));
        Session::new(host, self.machine, self.output)?.ask(&request)
    }
}
