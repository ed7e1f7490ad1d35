//! `towerlab sweep`.

use super::host::Host;
use super::options::{METRIC_HELP, OutputFlags, PlayFlags, RULES_HELP, RuleFlags};
use super::session::Session;
use crate::analysis::request::Question;
use crate::error::Result;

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
    #[arg(long, value_name = "KEY[=VALUES]", required = true)]
    vary: Vec<String>,
    #[arg(long, value_name = "NAME", help = METRIC_HELP)]
    metric: Option<String>,
    #[command(flatten)]
    changes: RuleFlags,
    #[command(flatten)]
    play: PlayFlags,
    #[command(flatten)]
    output: OutputFlags,
}

impl Args {
    pub(super) fn run(self, host: &Host) -> Result<()> {
        let request = self
            .play
            .request(Question::Sweep { vary: self.vary, metric: self.metric }, self.changes.of([self.rules]));
        Session::new(host, self.play.machine, self.output)?.ask(&request)
    }
}
