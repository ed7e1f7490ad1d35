//! `towerlab sensitivity`.

use super::options::{Output, Play, Rivals};
use super::session::Session;
use crate::analysis::lab::Length;
use crate::analysis::sensitivity::sensitivity;
use crate::error::Result;
use crate::story;

/// Would the answer change if the assumed values are wrong?
#[derive(clap::Args)]
#[command(after_help = "Examples:
  towerlab sensitivity ice-lich --out doubts
  towerlab sensitivity ice-lich --with lich_health=8")]
pub(super) struct Args {
    #[command(flatten)]
    rivals: Rivals,
    #[command(flatten)]
    play: Play,
    #[command(flatten)]
    output: Output,
}

impl Args {
    pub(super) fn run(self) -> Result<()> {
        let loaded = self.rivals.load()?;
        let session = Session::playing(&self.play, self.output, &loaded.notes())?;
        let lab = session.lab();
        let found = sensitivity(
            &lab,
            &loaded.drafts,
            self.play.length().unwrap_or(Length::USUAL),
            self.play.matters,
        )?;
        let document = story::sensitivity::document(&session.telling(lab), &found);
        session.finish("sensitivity", found.runs, &document)
    }
}
