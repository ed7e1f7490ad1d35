//! The command line: arguments, progress and exit status, with one file for each command.

mod compare;
pub(crate) mod host;
mod init;
pub(crate) mod load;
pub(crate) mod options;
mod playtests;
mod progress;
mod replay;
mod report;
mod rules;
mod sensitivity;
pub(crate) mod session;
mod simulate;

mod sweep;
mod tune;
mod value;

use std::ffi::OsString;
use std::process::ExitCode;

use anstyle::AnsiColor;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use self::host::Host;
use crate::error::{Error, Result};

const BEGIN: &str = "\
Where to begin:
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

#[derive(Subcommand)]
enum Command {
    Report(report::Args),
    Simulate(simulate::Args),
    Compare(compare::Args),
    Sweep(sweep::Args),
    Value(value::Args),
    Replay(replay::Args),
    Rules(rules::Args),
    Init(init::Args),

    Sensitivity(sensitivity::Args),
    Tune(tune::Args),
    Playtests(playtests::Args),

    /// How do I get tab completion in my shell?
    #[command(after_help = "Example:\n  towerlab completions bash > towerlab.bash")]
    Completions {
        /// The shell to write a completion script for
        shell: clap_complete::Shell,
    },
}

const BAD_INPUT: u8 = 2;

/// Runs the `towerlab` command.
pub(crate) fn main(host: &Host) -> ExitCode {
    run(host).unwrap_or_else(|error| {
        progress::say("error", AnsiColor::Red, &error.to_string());
        if matches!(error, Error::Io { .. }) { ExitCode::FAILURE } else { ExitCode::from(BAD_INPUT) }
    })
}

/// Every command, with the games' own.
fn declare(host: &Host) -> clap::Command {
    Cli::command()
        .subcommands(host.commands.iter().map(|command| (command.declare)(clap::Command::new(command.name))))
}

fn run(host: &Host) -> Result<ExitCode> {
    let matches = declare(host).get_matches_from([OsString::from("towerlab")].iter().chain(&host.arguments));
    let Some((name, arguments)) = matches.subcommand() else {
        return host
            .print(|out| write!(out, "{}", declare(host).render_help().ansi()))
            .map(|()| ExitCode::SUCCESS);
    };
    if let Some(command) = host.commands.iter().find(|command| command.name == name) {
        return (command.run)(host, arguments).map(|()| ExitCode::SUCCESS);
    }
    match Command::from_arg_matches(&matches).unwrap_or_else(|error| error.exit()) {
        Command::Report(args) => args.run(host)?,
        Command::Simulate(args) => args.run(host)?,
        Command::Compare(args) => args.run(host)?,
        Command::Sweep(args) => args.run(host)?,
        Command::Value(args) => args.run(host)?,
        Command::Replay(args) => return args.run(host),
        Command::Rules(args) => args.run(host)?,
        Command::Init(args) => args.run(host)?,
        Command::Sensitivity(args) => args.run(host)?,
        Command::Tune(args) => return args.run(host),
        Command::Playtests(args) => args.run(host)?,
        Command::Completions { shell } => {
            // Written to memory first, since clap_complete panics on a closed pipe.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut declare(host), "towerlab", &mut script);
            host.print_raw(|out| out.write_all(&script))?;
        }
    }
    Ok(ExitCode::SUCCESS)
}
