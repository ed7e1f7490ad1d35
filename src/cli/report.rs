//! `towerlab report`.

use std::path::Path;

use super::host::Host;
use super::load::Loaded;
use super::options::{OutputFlags, PlayFlags, RuleFlags};
use super::session::Session;
use crate::analysis::balance::measure_balance;
use crate::analysis::balance::stages::Depth;
use crate::config::house_rules;
use crate::config::variant::Variant;
use crate::config::variant_config::VariantConfig;
use crate::engine::info::GameInfo;
use crate::error::Result;
use crate::report;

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
    /// A first look in a few seconds, with fewer games and no expert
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
        let catalog = host.catalog;
        if self.rules.is_empty() {
            self.rules = catalog.ids().into_iter().map(str::to_owned).collect();
        }
        self.output.out.get_or_insert_with(|| Path::new("reports").join("latest"));
        let mut notes = Vec::new();
        let named = house_rules::load_all(catalog, &self.rules, &mut notes)?;
        let is_built_in = |config: &VariantConfig| config.origin == config.info().id;
        let involved: Vec<&GameInfo> =
            catalog.infos().filter(|&info| named.iter().any(|it| it.info() == info)).collect();
        let mut configs: Vec<VariantConfig> =
            involved.iter().filter_map(|info| catalog.game(info.id)).collect();
        configs.extend(named.iter().filter(|it| !is_built_in(it)).cloned());
        self.changes.apply(&mut configs, &mut notes)?;
        let loaded = Loaded::new(configs, notes)?;

        let (mut in_full, mut compared) = (Vec::new(), Vec::new());
        for info in involved {
            // The unmodified game comes first.
            let variants: Vec<Variant> =
                loaded.variants.iter().filter(|it| it.info() == info).cloned().collect();
            if named.iter().any(|it| it.info() == info && is_built_in(it)) {
                in_full.push(variants[0].clone());
            }
            // One house-rule file alone is somebody's own game.
            else if named.len() == 1 {
                in_full.push(variants[1].clone());
            }
            if variants.len() > 1 {
                compared.push(variants);
            }
        }

        let session = Session::playing(host, &self.play, self.output, &loaded.notes())?;
        let runner = session.runner();
        let depth = Depth { length: self.play.length(), quick: self.quick };
        let balance = measure_balance(&runner, &in_full, compared, depth, self.play.matters)?;
        let document = report::balance::document(&session.context(runner), &balance);
        session.finish("report", balance.into_runs(), &document)
    }
}
