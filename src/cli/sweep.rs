//! `towerlab sweep`.

use super::host::Host;
use super::options::{OutputFlags, PlayFlags, RULES_HELP, RuleFlags};
use super::session::Session;
use crate::analysis::experiment::Length;
use crate::analysis::sweep::sweep;
use crate::config::vary;
use crate::error::Result;
use crate::report;

/// What happens across a range?
#[derive(clap::Args)]
#[command(after_help = "Examples:
  towerlab sweep ice-lich --vary lich_health=4..8
  towerlab sweep ice-lich --vary expansions
  towerlab sweep tower-fall --vary classes
  towerlab sweep tower-fall --vary players=3,4 --vary floors=8..16:2 --out grid")]
pub(super) struct Args {
    #[arg(help = RULES_HELP)]
    rules: String,
    /// A key and its values: 4..8, 0.1..0.5:0.1 or a,b,c; with none, every choice. Repeatable
    #[arg(long, alias = "across", value_name = "KEY[=VALUES]", required = true)]
    vary: Vec<String>,
    #[command(flatten)]
    changes: RuleFlags,
    #[command(flatten)]
    play: PlayFlags,
    #[command(flatten)]
    output: OutputFlags,
}

impl Args {
    pub(super) fn run(self, host: &Host) -> Result<()> {
        let mut loaded = self.changes.load(host.catalog, &self.rules)?;
        let axes = vary::read_all(&loaded.variants[0], &self.vary)?;
        loaded.will_try(axes.iter().flat_map(|axis| &axis.values));
        let session = Session::playing(host, &self.play, self.output, &loaded.notes())?;
        let runner = session.runner();
        let runs = sweep(&runner, &loaded.variants[0], &axes, self.play.length().unwrap_or(Length::USUAL))?;
        let document = report::sweep::document(&session.context(runner), &axes, &runs);
        session.finish("sweep", runs, &document)
    }
}
