//! `towerlab solve`.

use super::document::document;
use super::rows::solve;
use crate::cli::host::{GameCommand, Host};
use crate::cli::options::{MachineFlags, OutputFlags, RuleFlags};
use crate::cli::session::Session;
use crate::error::Result;

pub(in crate::games) const COMMAND: GameCommand = GameCommand {
    name: "solve",
    declare: <Args as clap::Args>::augment_args,
    run: |host, matches| {
        <Args as clap::FromArgMatches>::from_arg_matches(matches)
            .unwrap_or_else(|error| error.exit())
            .run(host)
    },
};

/// What are the exact odds against the Lich under best play?
#[derive(clap::Args)]
#[command(after_help = "Examples:
  towerlab solve ice-lich
  towerlab solve ice-lich --set lich_health=8 --character mira --out fight")]
struct Args {
    /// ice-lich, or a house-rule file for it
    rules: String,
    #[command(flatten)]
    changes: RuleFlags,
    #[command(flatten)]
    machine: MachineFlags,
    #[command(flatten)]
    output: OutputFlags,
}

impl Args {
    fn run(self, host: &Host) -> Result<()> {
        let loaded = self.changes.load(host.catalog, &self.rules)?;
        let session = Session::new(host, self.machine, self.output, &loaded.notes())?;
        let runner = session.runner();
        let solved = solve(runner.job, &loaded.variants[0])?;
        let document = document(&session.context(runner), &solved);
        session.finish("solve", vec![solved.run], &document)
    }
}
