//! `towerlab value`.

use super::host::Host;
use super::options::{OutputFlags, PlayFlags, RULES_HELP, RuleFlags};
use super::session::Session;
use crate::analysis::precision::{play_to_precision, widest_margin};
use crate::analysis::value;
use crate::error::Result;
use crate::report;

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
        let mut loaded = self.changes.load_all(host.catalog, &self.rules, &[], &self.with)?;
        let select = if self.pairs { value::select_pairs } else { value::select };
        let planned = select(&loaded.variants, &self.only)?;
        let changes = planned.iter().flat_map(|it| &it.ablations).flat_map(|ablation| &ablation.with);
        loaded.will_try(changes.map(|change| &change.value));
        let session = Session::playing(host, &self.play, self.output, &loaded.notes())?;
        let runner = session.runner();
        let compare = |length| value::compare_values(&runner, &planned, length);
        let runs = match self.play.length() {
            // Differences of values need every variant to have played the same games.
            Some(length) if planned.len() > 1 => {
                play_to_precision(length, |length| compare(Some(length)), widest_margin)?
            }
            length => compare(length)?,
        };
        let ablations: Vec<_> = planned.into_iter().flat_map(|it| it.ablations).collect();
        let context = session.context(runner);
        let document = match self.pairs {
            true => report::value::pairs::document(&context, &runs, &ablations),
            false => report::value::document(&context, &loaded.variants[0], &runs, &ablations),
        };
        session.finish("value", runs, &document)
    }
}
