//! `towerlab rules`.

use super::options::{FormatFlags, MachineFlags, OutputFlags, RULES_HELP, RuleFlags};
use super::session::Session;
use crate::error::Result;
use crate::report::listing::{rules_document, rules_listing};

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
    pub(super) fn run(self) -> Result<()> {
        let loaded = self.changes.draft(&self.rules)?;
        let session = Session::new(
            MachineFlags::default(),
            OutputFlags { printed: self.printed, ..OutputFlags::default() },
            &loaded.notes(),
        )?;
        let (draft, checked) = (&loaded.drafts[0], loaded.drafts[0].check()?);
        session.list(
            &rules_listing(&checked),
            &rules_document(&session.context(session.runner()), draft, &checked),
        )
    }
}
