//! `towerlab sweep`.

use super::options::{Changes, Output, Play, RULES_HELP};
use super::session::Session;
use crate::analysis::lab::Length;
use crate::analysis::sweep::sweep;
use crate::config::vary;
use crate::error::Result;
use crate::story;

/// What happens across a range?
#[derive(clap::Args)]
#[command(after_help = "Examples:
  towerlab sweep ice-lich --vary lich_health=4..8
  towerlab sweep ice-lich --vary expansions
  towerlab sweep tower-fall --vary players=3,4 --vary floors=8..16:2 --out grid")]
pub(super) struct Args {
    #[arg(help = RULES_HELP)]
    rules: String,
    /// A key and its values: 4..8, 0.1..0.5:0.1 or a,b,c; with none, every choice. Repeatable
    #[arg(long, value_name = "KEY[=VALUES]", required = true)]
    vary: Vec<String>,
    #[command(flatten)]
    changes: Changes,
    #[command(flatten)]
    play: Play,
    #[command(flatten)]
    output: Output,
}

impl Args {
    pub(super) fn run(self) -> Result<()> {
        let mut loaded = self.changes.draft(&self.rules)?;
        let axes = vary::read_all(&loaded.drafts[0], &self.vary)?;
        loaded.tries(axes.iter().flat_map(|axis| &axis.values));
        let session = Session::playing(&self.play, self.output, &loaded.notes())?;
        let lab = session.lab();
        let runs = sweep(&lab, &loaded.drafts[0], &axes, self.play.length().unwrap_or(Length::USUAL))?;
        let document = story::sweep::document(&session.telling(lab), &axes, &runs);
        session.finish("sweep", runs, &document)
    }
}
