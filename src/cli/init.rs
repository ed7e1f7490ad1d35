//! `towerlab init`.

use std::path::{MAIN_SEPARATOR, PathBuf};

use super::host::Host;
use crate::config::templates::{self, RULES_FILE};
use crate::config::variant::Variant;
use crate::error::{Problem, Result};
use crate::output::{folder, terminal};
use crate::report::command_line::command_line;
use crate::report::document::{Block, Document};
use crate::words::{listed, quoted, suggest};

/// Which files do I edit to make the game my own?
///
/// Writes a house-rule file, a strategy, and the card tables or a stacking log. It never overwrites.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  towerlab init ice-lich my-deck")]
pub(super) struct Args {
    /// tower-fall or ice-lich
    game: String,
    /// The folder to write them in
    dir: PathBuf,
}

impl Args {
    pub(super) fn run(self, host: &Host) -> Result<()> {
        let unknown = || {
            Problem::new(format!("there is no game {}", quoted(&self.game)))
                .fix(suggest(&self.game, &host.catalog.ids()))
        };
        let game = Variant::new(host.catalog.game(&self.game).ok_or_else(unknown)?)?;
        let files = templates::files(&game);
        let place = self.dir.display().to_string();
        let names = || files.iter().map(|file| file.name.as_str());
        let taken: Vec<&str> =
            names().filter(|name| self.dir.join(name).symlink_metadata().is_ok()).collect();
        if !taken.is_empty() {
            let cause =
                format!("this folder has {} already, and `init` never overwrites", listed(&taken, "and"));
            return Err(Problem::new(cause)
                .at(place)
                .fix("Name another folder. Nothing was written.")
                .into());
        }
        folder::tidy_up_on_signals(|| ());
        folder::create_all(&self.dir, &files)?;
        let folder = format!("{}{MAIN_SEPARATOR}", place.trim_end_matches(['/', MAIN_SEPARATOR]));
        let steps = format!(
            "They run as they are:\ntowerlab simulate {{}}{RULES_FILE}\n\n{}",
            game.info().first_steps
        );
        let steps: Vec<String> = steps.lines().map(|line| in_folder(line, &folder)).collect();
        let summary = vec![
            Block::Answer(format!("Wrote {} in {folder}", listed(&names().collect::<Vec<_>>(), "and"))),
            Block::Text(steps.join("\n")),
        ];
        host.print(|out| terminal::summary(&Document { summary, ..Document::default() }, out))
    }
}

/// A line of advice, with the folder in place of `{}`. A command is quoted and set apart, ready to paste.
fn in_folder(line: &str, folder: &str) -> String {
    let Some(words) = line.strip_prefix("towerlab ") else { return line.replace("{}", folder) };
    let words: Vec<String> = words.split(' ').map(|word| word.replace("{}", folder)).collect();
    format!("{}{}", terminal::VERBATIM, command_line(&words))
}
