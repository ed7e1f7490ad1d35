//! `towerlab rules`.

use super::host::Host;
use super::options::{FormatFlags, MachineFlags, OutputFlags, RULES_HELP, RuleFlags};
use super::session::Session;
use crate::error::Result;
use crate::report;
use crate::report::receipt::Receipt;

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
        let loaded = self.changes.load(host.catalog, &self.rules)?;
        let session = Session::new(
            host,
            MachineFlags::default(),
            OutputFlags { printed: self.printed, ..OutputFlags::default() },
            &loaded.notes(),
        )?;
        let (variant, context) = (&loaded.variants[0], session.context(session.runner()));
        let document = report::rules::document(&context, variant);
        let document = Receipt::new(&variant.changes, &loaded.notes()).added_to(&document);
        session.list(&report::rules::listing(variant), &document)
    }
}
