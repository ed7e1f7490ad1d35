//! `towerlab value`.

use super::host::Host;
use super::options::{OutputFlags, PlayFlags, RULES_HELP, RuleFlags};
use super::session::Session;
use crate::analysis::request::{Question, Rules};
use crate::error::Result;

/// What is each class ability, card, stat point or expansion worth?
#[derive(clap::Args)]
#[command(after_help = "Examples:
  towerlab value tower-fall --strategy expert
  towerlab value tower-fall --only paladin --with abilities.paladin.saves=2
  towerlab value ice-lich --only expansions
  towerlab value ice-lich --only doom
  towerlab value tower-fall --pairs")]
pub(super) struct Args {
    #[arg(help = RULES_HELP)]
    rules: String,
    /// Only this class, card or stat, this set and its cards, or all `expansions`, `stats` or `cards`;
    /// repeatable
    #[arg(long, value_name = "NAME")]
    only: Vec<String>,
    /// Which classes or items belong together: the worth of both, less the worth of each
    #[arg(long)]
    pairs: bool,
    /// Also measure under these changes, as 'KEY=VALUE; KEY=VALUE'; repeatable
    #[arg(long, value_name = "SETTINGS")]
    with: Vec<String>,
    #[command(flatten)]
    changes: RuleFlags,
    #[command(flatten)]
    play: PlayFlags,
    #[command(flatten)]
    output: OutputFlags,
}

impl Args {
    pub(super) fn run(self, host: &Host) -> Result<()> {
        let rules = Rules { with: self.with, ..self.changes.of([self.rules]) };
        let request = self.play.request(Question::Value { only: self.only, pairs: self.pairs }, rules);
        Session::new(host, self.play.machine, self.output)?.ask(&request)
    }
}
