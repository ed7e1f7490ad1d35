//! `towerlab calibrate`.

use std::path::PathBuf;

use super::document::{clumsiness_comment, document};
use super::fit::calibrate;
use super::stacking_log;
use crate::cli::host::{GameCommand, Host};
use crate::cli::options::{MachineFlags, OutputFlags, SaveFlags};
use crate::cli::session::{Session, save};
use crate::config::assignment::stem;
use crate::config::file::Address;
use crate::config::variant::Variant;
use crate::config::writer;
use crate::engine::game::Game;
use crate::error::{Problem, Result};
use crate::games::tower_fall::TowerFall;
use crate::output::folder::check_save;
use crate::words::counted;

pub(in crate::games) const COMMAND: GameCommand = GameCommand {
    name: "calibrate",
    declare: <Args as clap::Args>::augment_args,
    run: |host, matches| {
        <Args as clap::FromArgMatches>::from_arg_matches(matches)
            .unwrap_or_else(|error| error.exit())
            .run(host)
    },
};

/// How steady are our own hands?
///
/// Fits Tower Fall's collapse odds to a log of real stacking. `towerlab init tower-fall DIR` writes an
/// empty log, and says what to stack.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  towerlab calibrate stacking-log.csv --save our-hands.toml")]
struct Args {
    /// A spreadsheet with a row for each tower: dice, fell and, if you like, player
    log: PathBuf,
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    save: SaveFlags,
}

impl Args {
    fn run(self, host: &Host) -> Result<()> {
        let (log, SaveFlags { save: path, force }) = (stacking_log::read(&self.log)?, self.save);
        if path
            .as_ref()
            .is_some_and(|path| path.canonicalize().ok() == Address::of(&self.log).file.canonicalize().ok())
        {
            return Err(Problem::new("this is the log itself").at("--save").fix("Name a .toml file.").into());
        }
        path.iter().try_for_each(|path| check_save(path, force))?;
        let session = Session::new(host, MachineFlags::default(), self.output, &log.notes)?;
        let game =
            Variant::new(host.catalog.game(TowerFall.info().id).expect("its command is registered with it"))?;
        let found = calibrate(&game, &log, &stem(&self.log))?;
        let document = document(&session.context(session.runner()), &found);
        let finished = session.finish("calibrate", vec![found.run.clone()], &document);
        if let Some(path) = path {
            let description = format!("Collapse odds fitted to a log of {}.", counted(found.towers, "tower"));
            let text = [writer::house_rules(&found.variant, &description, &path), clumsiness_comment(&found)];
            save(&path, &text.concat(), force)?;
        }
        finished
    }
}
