//! `towerlab compare`.

use super::options::{ComparisonArgs, OutputFlags, PlayFlags};
use super::session::Session;
use crate::analysis::runner::{Experiment, Length};
use crate::error::{Problem, Result};
use crate::report;

/// Up to this many variants, each plays a million games by default.
const FEW: usize = 16;

/// What does my house rule change?
#[derive(clap::Args)]
#[command(after_help = "Examples:
  towerlab compare ice-lich --with lich_health=8
  towerlab compare tower-fall --with strategy=bold --with 'floors=12; players=3'
  towerlab compare ice-lich my-ideas --precision 0.2% --out verdicts")]
pub(super) struct Args {
    #[command(flatten)]
    rivals: ComparisonArgs,
    #[command(flatten)]
    play: PlayFlags,
    #[command(flatten)]
    output: OutputFlags,
}

impl Args {
    pub(super) fn run(self) -> Result<()> {
        let loaded = self.rivals.load()?;
        let drafts = &loaded.drafts;
        if let [only] = &drafts[..] {
            let game = only.info().id;
            let fix = match only.origin == game {
                true => {
                    "Name a house-rule file after it, or add a variant such as --with floors=8.".to_owned()
                }
                false => format!("Name the baseline first: towerlab compare {game} {}", only.origin),
            };
            return Err(Problem::new(format!("there is nothing to compare {} with", only.origin))
                .fix(fix)
                .into());
        }
        let session = Session::playing(&self.play, self.output, &loaded.notes())?;
        let length = if drafts.len() <= FEW {
            self.play.or_a_million()
        } else {
            self.play.length().unwrap_or(Length::USUAL)
        };
        let runner = session.runner();
        let runs = runner.play(Experiment::new(&drafts[0], drafts[1..].to_vec(), length))?;
        let document = report::compare::document(&session.context(runner), drafts, &runs);
        session.finish("compare", runs, &document)
    }
}
