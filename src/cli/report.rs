//! `towerlab report`.

use std::path::Path;

use super::options::{Loaded, OutputFlags, PlayFlags, RuleFlags};
use super::session::Session;
use crate::analysis::balance::report;
use crate::config::house_rules;
use crate::config::variant_config::VariantConfig;
use crate::error::Result;
use crate::{games, report};

/// How is it all balanced? Tables, charts and one web page
///
/// It writes into reports/latest unless --out says otherwise.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  towerlab report --open
  towerlab report my-ideas --out verdicts")]
pub(super) struct Args {
    /// Games to report in full, and house-rule files or folders to rank against their games [default: both games]
    rules: Vec<String>,
    #[command(flatten)]
    changes: RuleFlags,
    #[command(flatten)]
    play: PlayFlags,
    #[command(flatten)]
    output: OutputFlags,
}

impl Args {
    pub(super) fn run(mut self) -> Result<()> {
        if self.rules.is_empty() {
            self.rules = games::ids().map(str::to_owned).into();
        }
        self.output.out.get_or_insert_with(|| Path::new("reports").join("latest"));
        let mut notes = Vec::new();
        let named = house_rules::load_all(&self.rules, &mut notes)?;
        let is_game = |draft: &VariantConfig| draft.origin == draft.info().id;
        let of = |id: &'static str| move |draft: &&VariantConfig| draft.info().id == id;
        let involved =
            games::ids().into_iter().filter_map(|id| Some(named.iter().find(of(id))?.unmodified()));
        let mut drafts: Vec<VariantConfig> =
            involved.chain(named.iter().filter(|draft| !is_game(draft)).cloned()).collect();
        self.changes.apply(&mut drafts, &mut notes)?;
        let loaded = Loaded::checked(drafts, notes)?;

        // Each list begins with its unmodified game.
        let by_game = games::ids().map(|id| loaded.drafts.iter().filter(of(id)).cloned().collect::<Vec<_>>());
        let alone = |list: &&Vec<VariantConfig>| list.len() == 2 && named.len() == 1;
        let asked_for = |draft: &&VariantConfig| named.iter().filter(of(draft.info().id)).any(is_game);
        // One house-rule file alone is somebody's own game, and is reported in full as well.
        let full = by_game
            .iter()
            .filter_map(|list| list.first().filter(asked_for))
            .chain(by_game.iter().filter(alone).map(|it| &it[1]));
        let full: Vec<VariantConfig> = full.cloned().collect();

        let session = Session::playing(&self.play, self.output, &loaded.notes())?;
        let runner = session.runner();
        let report = report(
            &runner,
            &full,
            by_game.into_iter().filter(|list| list.len() > 1).collect(),
            self.play.length(),
        )?;
        let document = report::balance::document(&session.context(runner), &report);
        session.finish("report", report.into_runs(), &document)
    }
}
