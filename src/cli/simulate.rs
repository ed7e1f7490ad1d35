//! `towerlab simulate`.

use std::io;
use std::path::{Path, PathBuf};

use super::host::Host;
use super::options::{OutputFlags, PlayFlags, RULES_HELP, RuleFlags};
use super::session::Session;
use crate::analysis::experiment::{Experiment, Length};
use crate::analysis::request::Question;
use crate::analysis::results::Run;
use crate::analysis::runner::Runner;
use crate::config::limits::check_game_rows;
use crate::error::{Error, Problem, Result};
use crate::output::data::GameFormat;
use crate::output::folder::save_with;

/// Who wins, how often, and where do they fall?
#[derive(clap::Args)]
#[command(after_help = "Examples:
  towerlab simulate ice-lich --set expansions=doom
  towerlab simulate tower-fall --set players=3 --out three-players
  towerlab simulate ice-lich -n 50k --each-game games.parquet")]
pub(super) struct Args {
    #[arg(help = RULES_HELP)]
    rules: String,
    #[command(flatten)]
    changes: RuleFlags,
    #[command(flatten)]
    play: PlayFlags,
    #[command(flatten)]
    output: OutputFlags,
    /// Also write one row for each game, to a .parquet or .csv file
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    each_game: Option<PathBuf>,
    /// Let --each-game replace a file that exists
    #[arg(long, requires = "each_game", help_heading = "Output")]
    force: bool,
}

impl Args {
    pub(super) fn run(self, host: &Host) -> Result<()> {
        let request = self.play.request(Question::Simulate, self.changes.of([self.rules]));
        let mut session = Session::new(host, self.play.machine, self.output)?;
        session.each_game = self.each_game.map(|path| EachGame { path, force: self.force });
        session.ask(&request)
    }
}

/// Where each game's own row goes.
pub(super) struct EachGame {
    pub(super) path: PathBuf,
    force: bool,
}

/// The folder of `--out` has results of its own, in both formats.
fn check_name_is_free(path: &Path, out: Option<&Path>) -> Result<(), Problem> {
    let Some(out) = out else { return Ok(()) };
    let is_inside = path.with_file_name(".").canonicalize().ok() == out.canonicalize().ok();
    if is_inside && path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("results")) {
        let problem =
            Problem::new("--out writes a file of this name").at(format!("--each-game {}", path.display()));
        return Err(problem.fix("Choose another name, such as games.parquet."));
    }
    Ok(())
}

/// Returns the run, and the number of rows written. The file appears only once every game is in it.
pub(super) fn play_to_file(
    runner: &Runner,
    experiment: Experiment,
    file: &EachGame,
    out: Option<&Path>,
) -> Result<(Run, usize)> {
    let (path, force) = (file.path.as_path(), file.force);
    check_name_is_free(path, out)?;
    let (format, table) = (GameFormat::of(path)?, experiment.baseline.compile().game_table());
    if let Length::Games(games) = experiment.length.fixed() {
        check_game_rows(games * table.rows_per_game as u64)?;
    }
    let (mut played, mut count) = (None, 0);
    let saved = save_with(path, force, |out| {
        let mut writer = format.writer(&table, out)?;
        let run = runner.play_keeping_games(experiment, &mut |rows| {
            count += rows.len();
            writer.write(rows).map_err(|source| Error::Io { action: "write", path: path.to_owned(), source })
        });
        if played.insert(run).is_ok() { writer.finish() } else { Err(io::Error::other("play stopped")) }
    });
    // What stopped play says more than the failure to save that follows from it.
    let run = played.transpose()?;
    saved?;
    Ok((run.expect("a file is saved only after play"), count))
}
