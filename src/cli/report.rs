//! `towerlab report`.

use std::path::Path;

use super::host::Host;
use super::options::{OutputFlags, PlayFlags, RuleFlags};
use super::session::Session;
use crate::analysis::request::Question;
use crate::error::Result;

/// How is it all balanced? Tables, charts and one web page
///
/// It writes into reports/latest unless --out says otherwise.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  towerlab report --open
  towerlab report tower-fall --quick
  towerlab report my-ideas --out verdicts")]
pub(super) struct Args {
    /// Games to report in full, and house-rule files or folders to rank against their games [default: both games]
    rules: Vec<String>,
    /// A first look in a few seconds, with fewer games and no search for fixes
    #[arg(long)]
    quick: bool,
    #[command(flatten)]
    changes: RuleFlags,
    #[command(flatten)]
    play: PlayFlags,
    #[command(flatten)]
    output: OutputFlags,
}

impl Args {
    pub(super) fn run(mut self, host: &Host) -> Result<()> {
        self.output.out.get_or_insert_with(|| Path::new("reports").join("latest"));
        let request = self.play.request(Question::Report { quick: self.quick }, self.changes.of(self.rules));
        Session::new(host, self.play.machine, self.output)?.ask(&request)
    }
}
