//! The command line: arguments, progress and exit status.

mod calibrate;
mod commands;
pub(crate) mod host;
mod init;
mod options;
mod progress;
mod serve;
mod session;
mod simulate;
mod tune;

use std::ffi::OsString;
use std::process::ExitCode;

use anstyle::AnsiColor;
use clap::{CommandFactory, Parser};

use self::commands::Command;
use self::host::Host;
use crate::error::{Error, Result};

const BEGIN: &str = "\
Where to begin:
  towerlab serve --open           change a number, and watch the game change
  towerlab report --open          everything about both games, as one page
  towerlab simulate ice-lich      who wins, and how often
  towerlab compare ice-lich --with lich_health=8
                                  what a house rule changes
  towerlab init ice-lich my-deck  files for your own cards

RULES is tower-fall, ice-lich, a house-rule file or a saved results.json.
Each command explains itself: towerlab compare --help";

/// How are Tower Fall and The Tower of the Ice Lich balanced?
#[derive(Parser)]
#[command(name = "towerlab", bin_name = "towerlab", version, after_help = BEGIN, max_term_width = 80)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

const BAD_INPUT: u8 = 2;

/// Runs the `towerlab` command.
pub(crate) fn main(host: &Host) -> ExitCode {
    run(host).unwrap_or_else(|error| {
        if let Error::NotFound(what) = &error {
            progress::say("note", AnsiColor::Cyan, what);
            return ExitCode::FAILURE;
        }
        progress::say("error", AnsiColor::Red, &error.to_string());
        if matches!(error, Error::Io { .. }) { ExitCode::FAILURE } else { ExitCode::from(BAD_INPUT) }
    })
}

fn run(host: &Host) -> Result<ExitCode> {
    let cli = Cli::parse_from([OsString::from("towerlab")].iter().chain(&host.arguments));
    if let Some(command) = cli.command {
        return command.run(host);
    }
    host.print(|out| write!(out, "{}", Cli::command().render_help().ansi()))?;
    Ok(ExitCode::SUCCESS)
}
