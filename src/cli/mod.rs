//! The command line: arguments, progress and exit status, with one file for each command.

mod calibrate;
mod compare;
pub(crate) mod host;
mod init;
mod options;
mod playtests;
mod progress;
mod replay;
mod report;
mod rules;
mod sensitivity;
mod serve;
mod session;
mod simulate;
mod solve;
mod sweep;
mod tune;
mod value;

use std::ffi::OsString;
use std::process::ExitCode;

use anstyle::AnsiColor;
use clap::{CommandFactory, Parser, Subcommand};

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

#[derive(Subcommand)]
enum Command {
    Serve(serve::Args),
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
    Solve(solve::Args),
    Calibrate(calibrate::Args),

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
        if let Error::NotFound(what) = &error {
            progress::say("note", AnsiColor::Cyan, what);
            return ExitCode::FAILURE;
        }
        progress::say("error", AnsiColor::Red, &error.to_string());
        if matches!(error, Error::Io { .. }) { ExitCode::FAILURE } else { ExitCode::from(BAD_INPUT) }
    })
}

fn run(host: &Host) -> Result<ExitCode> {
    let Some(command) = Cli::parse_from([OsString::from("towerlab")].iter().chain(&host.arguments)).command
    else {
        return host
            .print(|out| write!(out, "{}", Cli::command().render_help().ansi()))
            .map(|()| ExitCode::SUCCESS);
    };
    match command {
        Command::Serve(args) => args.run(host)?,
        Command::Report(args) => args.run(host)?,
        Command::Simulate(args) => args.run(host)?,
        Command::Compare(args) => args.run(host)?,
        Command::Sweep(args) => args.run(host)?,
        Command::Value(args) => args.run(host)?,
        Command::Replay(args) => args.run(host)?,
        Command::Rules(args) => args.run(host)?,
        Command::Init(args) => args.run(host)?,
        Command::Sensitivity(args) => args.run(host)?,
        Command::Tune(args) => return args.run(host),
        Command::Playtests(args) => args.run(host)?,
        Command::Solve(args) => args.run(host)?,
        Command::Calibrate(args) => args.run(host)?,
        Command::Completions { shell } => {
            // Written to memory first, since clap_complete panics on a closed pipe.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "towerlab", &mut script);
            host.print_raw(|out| out.write_all(&script))?;
        }
    }
    Ok(ExitCode::SUCCESS)
}
