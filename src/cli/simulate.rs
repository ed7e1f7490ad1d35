//! `towerlab simulate`.

use super::host::Host;
use super::options::{OutputFlags, PlayFlags, RULES_HELP, RuleFlags};
use super::session::Session;
use crate::analysis::experiment::Experiment;
use crate::error::Result;
use crate::report;

/// Who wins, how often, and where do they fall?
#[derive(clap::Args)]
#[command(after_help = "Examples:
  towerlab simulate ice-lich --set expansions=doom
  towerlab simulate tower-fall --set players=3 --out three-players")]
pub(super) struct Args {
    #[arg(help = RULES_HELP)]
    rules: String,
    #[command(flatten)]
    changes: RuleFlags,
    #[command(flatten)]
    play: PlayFlags,
    #[command(flatten)]
    output: OutputFlags,
}

impl Args {
    pub(super) fn run(self, host: &Host) -> Result<()> {
        let loaded = self.changes.load(host.catalog, &self.rules)?;
        let session = Session::playing(host, &self.play, self.output, &loaded.notes())?;
        let runner = session.runner();
        let runs = runner.play(Experiment::new(&loaded.variants[0], Vec::new(), self.play.or_a_million()))?;
        let document = report::simulate::document(&session.context(runner), &runs[0]);
        session.finish("simulate", runs, &document)
    }
}
