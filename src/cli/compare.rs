//! `towerlab compare`.

use super::host::Host;
use super::options::{ComparisonArgs, OutputFlags, PlayFlags};
use super::session::Session;
use crate::analysis::experiment::{Experiment, Length};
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
    comparison: ComparisonArgs,
    #[command(flatten)]
    play: PlayFlags,
    #[command(flatten)]
    output: OutputFlags,
}

impl Args {
    pub(super) fn run(self, host: &Host) -> Result<()> {
        let loaded = self.comparison.load(host.catalog)?;
        let variants = &loaded.variants;
        if let [only] = &variants[..] {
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
        let session = Session::playing(host, &self.play, self.output, &loaded.notes())?;
        let length = if variants.len() <= FEW {
            self.play.or_a_million()
        } else {
            self.play.length().unwrap_or(Length::USUAL)
        };
        let runner = session.runner();
        let runs = runner.play(Experiment::comparing(variants, length))?;
        let document = report::compare::document(&session.context(runner), variants, &runs);
        session.finish("compare", runs, &document)
    }
}
