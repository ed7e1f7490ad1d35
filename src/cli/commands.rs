//! Every command and its flags. One that does more than ask a question has a file of its own.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{CommandFactory, Subcommand};

use super::host::Host;
use super::options::{
    AcrossFlags, ComparisonArgs, FormatFlags, METRIC_HELP, MachineFlags, OutputFlags, PlayFlags, RULES_HELP,
    RuleFlags,
};
use super::session::Session;
use super::{Cli, calibrate, init, serve, simulate, tune};
use crate::analysis::replay::Find;
use crate::analysis::request::{Question, Request, Rules};
use crate::config::numbers;
use crate::error::Result;

#[derive(Subcommand)]
pub(super) enum Command {
    Serve(serve::Args),

    /// How is it all balanced? Tables, charts and one web page
    ///
    /// It writes into reports/latest unless --out says otherwise.
    #[command(after_help = "Examples:
  towerlab report --open
  towerlab report tower-fall --quick
  towerlab report my-ideas --out verdicts")]
    Report {
        /// Games to report in full, and house-rule files or folders to rank against their games [default: both games]
        rules: Vec<String>,
        /// A first look in a few seconds, with fewer games and no search for fixes
        #[arg(long)]
        quick: bool,
        #[command(flatten)]
        changes: RuleFlags,
        #[command(flatten)]
        play: PlayFlags,
        #[command(flatten)]
        output: OutputFlags,
    },

    Simulate(simulate::Args),

    /// What does my house rule change?
    #[command(after_help = "Examples:
  towerlab compare ice-lich --with lich_health=8
  towerlab compare tower-fall --with strategy=bold --with \"floors=12; players=3\"
  towerlab compare tower-fall --with floors=8 --metric anyone_out
  towerlab compare ice-lich my-ideas --precision 0.2% --out verdicts
  towerlab compare last-week/results.json my-deck/rules.toml --explain
  towerlab compare tower-fall --with floors=8 --across players=3,4")]
    Compare {
        #[command(flatten)]
        comparison: ComparisonArgs,
        /// Also play each differing key, row or rule alone, to tell which edit did what
        #[arg(long)]
        explain: bool,
        #[arg(long, value_name = "NAME", help = METRIC_HELP, conflicts_with = "explain")]
        metric: Option<String>,
        #[command(flatten)]
        across: AcrossFlags,
        #[command(flatten)]
        play: PlayFlags,
        #[command(flatten)]
        output: OutputFlags,
    },

    /// What happens across a range?
    #[command(after_help = "Examples:
  towerlab sweep ice-lich --vary lich_health=4..8
  towerlab sweep ice-lich --vary expansions
  towerlab sweep tower-fall --vary classes
  towerlab sweep tower-fall --vary players=3,4 --vary floors=8..16:2 --out grid")]
    Sweep {
        #[arg(help = RULES_HELP)]
        rules: String,
        /// A key and its values: 4..8, 0.1..0.5:0.1 or a,b,c; with none, every choice. Repeatable
        #[arg(long, value_name = "KEY[=VALUES]", required = true)]
        vary: Vec<String>,
        #[arg(long, value_name = "NAME", help = METRIC_HELP)]
        metric: Option<String>,
        #[command(flatten)]
        changes: RuleFlags,
        #[command(flatten)]
        play: PlayFlags,
        #[command(flatten)]
        output: OutputFlags,
    },

    /// What is each class ability, card, stat point or expansion worth?
    #[command(after_help = "Examples:
  towerlab value tower-fall --strategy expert
  towerlab value tower-fall --only paladin --with abilities.paladin.saves=2
  towerlab value ice-lich --only expansions
  towerlab value ice-lich --only doom
  towerlab value tower-fall --pairs")]
    Value {
        #[arg(help = RULES_HELP)]
        rules: String,
        /// Only this class, card or stat, this set and its cards, or all `expansions`, `stats` or `cards`;
        /// repeatable
        #[arg(long, value_name = "NAME")]
        only: Vec<String>,
        /// Which classes or items belong together: the worth of both, less the worth of each
        #[arg(long)]
        pairs: bool,
        /// Also measure under these changes, as "KEY=VALUE; KEY=VALUE"; repeatable
        #[arg(long, value_name = "SETTINGS")]
        with: Vec<String>,
        #[command(flatten)]
        changes: RuleFlags,
        #[command(flatten)]
        play: PlayFlags,
        #[command(flatten)]
        output: OutputFlags,
    },

    /// What happened in that game, move by move?
    #[command(after_help = "Examples:
  towerlab replay tower-fall --game 7
  towerlab replay ice-lich --character khati --find win
  towerlab replay powers.toml --find rule:second-wind")]
    Replay {
        #[arg(help = RULES_HELP)]
        rules: String,
        /// The game's number, from 1: the very game that other commands count
        #[arg(long, value_name = "N", value_parser = numbers::games, default_value = "1")]
        #[arg(allow_negative_numbers = true)]
        game: u64,
        /// Show the first game of a kind: win, loss, or rule:ID for one in which that own rule fires
        #[arg(long, value_name = "KIND", conflicts_with = "game")]
        #[arg(value_parser = |text: &str| Find::try_from(text.to_owned()))]
        find: Option<Find>,
        #[command(flatten)]
        changes: RuleFlags,
        #[command(flatten)]
        machine: MachineFlags,
        #[command(flatten)]
        printed: FormatFlags,
    },

    /// Which values are in force, and which are printed, assumed or mine?
    #[command(after_help = "Examples:
  towerlab rules tower-fall
  towerlab rules ice-lich --set expansions=doom --format csv")]
    Rules {
        #[arg(help = RULES_HELP)]
        rules: String,
        #[command(flatten)]
        changes: RuleFlags,
        #[command(flatten)]
        printed: FormatFlags,
    },

    Init(init::Args),

    /// Would the answer change if the assumed values are wrong?
    #[command(after_help = "Examples:
  towerlab sensitivity ice-lich --out doubts
  towerlab sensitivity ice-lich --with lich_health=8")]
    Sensitivity {
        #[command(flatten)]
        comparison: ComparisonArgs,
        #[command(flatten)]
        play: PlayFlags,
        #[command(flatten)]
        output: OutputFlags,
    },

    Tune(tune::Args),

    /// Does the model agree with our real games?
    ///
    /// Sets each figure of a log beside the range that the model expects of as many such games, and finds the strategy
    /// and the reading that fit best. `towerlab init` writes an empty log.
    #[command(after_help = "Examples:
  towerlab playtests ice-lich playtests.csv
  towerlab playtests our-hands.toml playtests.xlsx --try bold --out check")]
    Playtests {
        #[arg(help = RULES_HELP)]
        rules: String,
        /// A spreadsheet with a row for each real game
        log: PathBuf,
        /// Other strategies to try; repeatable [default: expert, casual, beginner, then every other shipped one]
        #[arg(long = "try", value_name = "NAME|FILE")]
        strategies: Vec<String>,
        #[command(flatten)]
        changes: RuleFlags,
        /// Games to simulate for each setup and character in the log, or 100 for each logged game if that is more
        /// [default: 1k for experts, 5k for fixed habits]
        #[arg(short = 'n', long, value_name = "N", value_parser = numbers::games)]
        #[arg(allow_hyphen_values = true, help_heading = "Games")]
        games: Option<u64>,
        #[command(flatten)]
        machine: MachineFlags,
        #[command(flatten)]
        output: OutputFlags,
    },

    /// What are the exact odds against the Lich under best play?
    #[command(after_help = "Examples:
  towerlab solve ice-lich
  towerlab solve ice-lich --set lich_health=8 --character mira --out fight")]
    Solve {
        /// ice-lich, or a house-rule file for it
        rules: String,
        #[command(flatten)]
        changes: RuleFlags,
        #[command(flatten)]
        machine: MachineFlags,
        #[command(flatten)]
        output: OutputFlags,
    },

    Calibrate(calibrate::Args),

    /// How do I get tab completion in my shell?
    #[command(after_help = "Example:\n  towerlab completions bash > towerlab.bash")]
    Completions {
        /// The shell to write a completion script for
        shell: clap_complete::Shell,
    },
}

impl Command {
    pub(super) fn run(self, host: &Host) -> Result<ExitCode> {
        let ask = |request: Request, machine, output| Session::new(host, machine, output)?.ask(&request);
        match self {
            Self::Serve(args) => args.run(host)?,
            Self::Simulate(args) => args.run(host)?,
            Self::Init(args) => args.run(host)?,
            Self::Tune(args) => return args.run(host),
            Self::Calibrate(args) => args.run(host)?,
            Self::Report { rules, quick, changes, play, mut output } => {
                output.out.get_or_insert_with(|| Path::new("reports").join("latest"));
                ask(play.request(Question::Report { quick }, changes.of(rules)), play.machine, output)?;
            }
            Self::Compare { comparison, explain, metric, across, play, output } => {
                let question = Question::Compare { explain, across: across.across, metric };
                ask(play.request(question, comparison.rules()), play.machine, output)?;
            }
            Self::Sweep { rules, vary, metric, changes, play, output } => {
                let question = Question::Sweep { vary, metric };
                ask(play.request(question, changes.of([rules])), play.machine, output)?;
            }
            Self::Value { rules, only, pairs, with, changes, play, output } => {
                let rules = Rules { with, ..changes.of([rules]) };
                ask(play.request(Question::Value { only, pairs }, rules), play.machine, output)?;
            }
            Self::Replay { rules, game, find, changes, machine, printed } => {
                let question = Question::Replay { game, find };
                ask(machine.request(question, changes.of([rules])), machine, printed.into())?;
            }
            Self::Rules { rules, changes, printed } => {
                let request = Request::new(Question::Rules, changes.of([rules]));
                ask(request, MachineFlags::default(), printed.into())?;
            }
            Self::Sensitivity { comparison, play, output } => {
                ask(play.request(Question::Sensitivity, comparison.rules()), play.machine, output)?;
            }
            Self::Playtests { rules, log, strategies, changes, games, machine, output } => {
                let question = Question::Playtests { log, strategies, games };
                ask(machine.request(question, changes.of([rules])), machine, output)?;
            }
            Self::Solve { rules, changes, machine, output } => {
                ask(machine.request(Question::Solve, changes.of([rules])), machine, output)?;
            }
            Self::Completions { shell } => {
                // Written to memory first, since clap_complete panics on a closed pipe.
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Cli::command(), "towerlab", &mut script);
                host.print_raw(|out| out.write_all(&script))?;
            }
        }
        Ok(ExitCode::SUCCESS)
    }
}
