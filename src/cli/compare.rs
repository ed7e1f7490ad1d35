//! `towerlab compare`.

use super::host::Host;
use super::options::{AcrossFlags, ComparisonArgs, OutputFlags, PlayFlags};
use super::session::Session;
use crate::analysis::comparison_plan::ComparisonPlan;
use crate::config::across;
use crate::error::{Problem, Result};
use crate::report;

/// What does my house rule change?
#[derive(clap::Args)]
#[command(after_help = "Examples:
  towerlab compare ice-lich --with lich_health=8
  towerlab compare tower-fall --with strategy=bold --with 'floors=12; players=3'
  towerlab compare ice-lich my-ideas --precision 0.2% --out verdicts
  towerlab compare last-week/results.json my-deck/rules.toml --explain
  towerlab compare tower-fall --with floors=8 --across players=3,4")]
pub(super) struct Args {
    #[command(flatten)]
    comparison: ComparisonArgs,
    /// Also play each differing key, row or rule alone, to tell which edit did what
    #[arg(long)]
    explain: bool,
    #[command(flatten)]
    across: AcrossFlags,
    #[command(flatten)]
    play: PlayFlags,
    #[command(flatten)]
    output: OutputFlags,
}

impl Args {
    pub(super) fn run(self, host: &Host) -> Result<()> {
        let mut loaded = self.comparison.load(host.catalog)?;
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
        let edited =
            variants.iter().flat_map(|it| &it.changes).filter(|it| !variants[0].changes.contains(it));
        let edited: Vec<&str> = edited.map(|change| change.key.as_str()).collect();
        let conditions = across::read(&variants[0], &self.across.across, &edited)?;
        let plan = ComparisonPlan::new(variants, &conditions, self.explain, self.play.length())?;
        loaded.will_try(conditions.iter().flat_map(|it| &it.changes).map(|change| &change.value));

        let session = Session::playing(host, &self.play, self.output, &loaded.notes())?;
        let runner = session.runner();
        let played = plan.play(&runner)?;
        let document = report::compare::document(&session.context(runner), &loaded.variants, &played);
        session.finish("compare", played.into_iter().flat_map(|it| it.runs).collect(), &document)
    }
}
