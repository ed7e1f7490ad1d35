//! `towerlab compare`.

use super::host::Host;
use super::options::{AcrossFlags, ComparisonArgs, METRIC_HELP, OutputFlags, PlayFlags};
use super::session::Session;
use crate::analysis::request::Question;
use crate::error::Result;

/// What does my house rule change?
#[derive(clap::Args)]
#[command(after_help = "Examples:
  towerlab compare ice-lich --with lich_health=8
  towerlab compare tower-fall --with strategy=bold --with \"floors=12; players=3\"
  towerlab compare tower-fall --with floors=8 --metric anyone_out
  towerlab compare ice-lich my-ideas --precision 0.2% --out verdicts
  towerlab compare last-week/results.json my-deck/rules.toml --explain
  towerlab compare tower-fall --with floors=8 --across players=3,4")]
pub(super) struct Args {
    #[command(flatten)]
    comparison: ComparisonArgs,
    /// Also play each differing key, row or rule alone, to tell which edit did what
    #[arg(long)]
    explain: bool,
    #[arg(long, value_name = "NAME", help = METRIC_HELP, conflicts_with = "explain")]
    metric: Option<String>,
    #[command(flatten)]
    across: AcrossFlags,
    #[command(flatten)]
    play: PlayFlags,
    #[command(flatten)]
    output: OutputFlags,
}

impl Args {
    pub(super) fn run(self, host: &Host) -> Result<()> {
        let question =
            Question::Compare { explain: self.explain, across: self.across.across, metric: self.metric };
        let request = self.play.request(question, self.comparison.rules());
        Session::new(host, self.play.machine, self.output)?.ask(&request)
    }
}
