//! `towerlab simulate`.

use super::options::{Changes, Output, Play, RULES_HELP};
use super::session::Session;
use crate::analysis::lab::Job;
use crate::error::Result;
use crate::story;

/// Who wins, how often, and where do they fall?
#[derive(clap::Args)]
#[command(after_help = "Examples:
  towerlab simulate ice-lich --set expansions=doom
  towerlab simulate tower-fall --set players=3 --out three-players")]
pub(super) struct Args {
    #[arg(help = RULES_HELP)]
    rules: String,
    #[command(flatten)]
    changes: Changes,
    #[command(flatten)]
    play: Play,
    #[command(flatten)]
    output: Output,
}

impl Args {
    pub(super) fn run(self) -> Result<()> {
        let loaded = self.changes.draft(&self.rules)?;
        let session = Session::playing(&self.play, self.output, &loaded.notes())?;
        let lab = session.lab();
        let runs = lab.play(Job::new(&loaded.drafts[0], Vec::new(), self.play.or_a_million()))?;
        let document = story::simulate::document(&session.telling(lab), &runs[0]);
        session.finish("simulate", runs, &document)
    }
}
