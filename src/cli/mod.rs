//! The command line: arguments, progress and exit status, with one file for each command.

mod calibrate;
mod compare;
mod init;
mod options;
mod progress;
mod replay;
mod report;
mod rules;
mod sensitivity;
mod session;
mod simulate;
mod solve;
mod sweep;
mod tune;
mod value;

use std::io::{self, Write};
use std::process::ExitCode;

use anstyle::AnsiColor;
use clap::{CommandFactory, Parser, Subcommand};

use crate::error::{Error, Result};

const BEGIN: &str = "\
Where to begin:
  towerlab report --open          everything about both games, as one page
  towerlab simulate ice-lich      who wins, and how often
  towerlab compare ice-lich --with lich_health=8
                                  what a house rule changes
  towerlab init ice-lich my-deck  files for your own cards

RULES is tower-fall, ice-lich or a house-rule file.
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
    Solve(solve::Args),
    Sensitivity(sensitivity::Args),
    Tune(tune::Args),
    Calibrate(calibrate::Args),
    /// How do I get tab completion in my shell?
    #[command(after_help = "Example:\n  towerlab completions bash > towerlab.bash")]
    Completions {
        /// The shell to write a completion script for
        shell: clap_complete::Shell,
    },
}

const BAD_INPUT: u8 = 2;

/// Runs the `towerlab` command on the process's arguments.
pub fn main() -> ExitCode {
    let outcome = match Cli::parse().command {
        Some(command) => run(command),
        None => {
            print(|out| write!(out, "{}", Cli::command().render_help().ansi())).map(|()| ExitCode::SUCCESS)
        }
    };
    outcome.unwrap_or_else(|error| {
        progress::say("error", AnsiColor::Red, &error.to_string());
        if matches!(error, Error::Io { .. }) { ExitCode::FAILURE } else { ExitCode::from(BAD_INPUT) }
    })
}

fn run(command: Command) -> Result<ExitCode> {
    match command {
        Command::Report(args) => args.run(),
        Command::Simulate(args) => args.run(),
        Command::Compare(args) => args.run(),
        Command::Sweep(args) => args.run(),
        Command::Value(args) => args.run(),
        Command::Replay(args) => return args.run(),
        Command::Rules(args) => args.run(),
        Command::Init(args) => args.run(),
        Command::Solve(args) => args.run(),
        Command::Sensitivity(args) => args.run(),
        Command::Tune(args) => return args.run(),
        Command::Calibrate(args) => args.run(),
        Command::Completions { shell } => {
            // Written to memory first, since clap_complete panics on a closed pipe.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "towerlab", &mut script);
            print(|out| out.write_all(&script))
        }
    }
    .map(|()| ExitCode::SUCCESS)
}

/// Writes to standard output, with colour only where it is wanted. A closed pipe is no failure.
fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    print_to(&mut anstream::stdout().lock(), write)
}

fn print_to(stream: &mut dyn Write, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut out = io::BufWriter::new(stream);
    match write(&mut out).and_then(|()| out.flush()) {
        Err(source) if source.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::Io { action: "write to", path: "standard output".into(), source })
        }
        _ => Ok(()),
    }
}
