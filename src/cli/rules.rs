//! `towerlab rules`.

use super::host::Host;
use super::options::{FormatFlags, MachineFlags, RULES_HELP, RuleFlags};
use super::session::Session;
use crate::analysis::request::{Question, Request};
use crate::error::Result;

/// Which values are in force, and which are printed, assumed or mine?
#[derive(clap::Args)]
#[command(after_help = "Examples:
  towerlab rules tower-fall
  towerlab rules ice-lich --set expansions=doom --format csv")]
pub(super) struct Args {
    #[arg(help = RULES_HELP)]
    rules: String,
    #[command(flatten)]
    changes: RuleFlags,
    #[command(flatten)]
    printed: FormatFlags,
}

impl Args {
    pub(super) fn run(self, host: &Host) -> Result<()> {
        let request = Request::new(Question::Rules, self.changes.of([self.rules]));
        Session::new(host, MachineFlags::default(), self.printed.into())?.ask(&request)
    }
}
