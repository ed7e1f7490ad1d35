//! The options that several commands share.

use std::path::PathBuf;

use clap::{Args, ValueEnum};

use crate::analysis::experiment::Length;
use crate::analysis::request::{Question, Request, Rules, USUAL_SEED};
use crate::config::numbers;
use crate::error::Result;

pub(super) const RULES_HELP: &str = "tower-fall, ice-lich, a house-rule file, or a saved results.json";
pub(super) const METRIC_HELP: &str =
    "Judge by this figure and not by the headline, such as minutes or win_rate:bard";

/// Changes to the baseline and to every variant.
#[derive(Args, Default)]
#[command(next_help_heading = "Rules")]
pub(super) struct RuleFlags {
    /// Change any key, as in --set floors=8; `towerlab rules` lists them
    #[arg(long, value_name = "KEY=VALUE")]
    pub(super) set: Vec<String>,
    /// Who plays: a shipped strategy, or a .toml or .rhai file [default: expert]
    #[arg(long, value_name = "NAME|FILE")]
    pub(super) strategy: Option<String>,
    /// Play only this character, where each plays games of their own; repeatable
    #[arg(long, value_name = "ID", value_delimiter = ',')]
    pub(super) character: Vec<String>,
}

impl RuleFlags {
    pub(super) fn of(self, names: impl Into<Vec<String>>) -> Rules {
        let Self { set, strategy, character } = self;
        Rules { names: names.into(), with: Vec::new(), set, strategy, characters: character }
    }
}

#[derive(Args)]
#[command(next_help_heading = "Games")]
pub(super) struct PlayFlags {
    /// Games for each variant (and each character played apart), such as 50k or 1M
    #[arg(short = 'n', long, value_name = "N", value_parser = numbers::games, allow_hyphen_values = true)]
    games: Option<u64>,
    /// Instead of --games: play until the headline is known to this many points each side, such as 0.1%
    #[arg(long, value_name = "POINTS", value_parser = numbers::precision, conflicts_with = "games")]
    #[arg(allow_hyphen_values = true)]
    precision: Option<f64>,
    /// The smallest difference that a verdict calls a change
    #[arg(long, value_name = "POINTS", value_parser = numbers::points, default_value = "2%")]
    #[arg(allow_hyphen_values = true)]
    pub(super) matters: f64,
    #[command(flatten)]
    pub(super) machine: MachineFlags,
}

const MAX_THREADS: usize = 1024;

impl PlayFlags {
    pub(super) fn request(&self, question: Question, rules: Rules) -> Request {
        let length = self.games.map(Length::Games).or(self.precision.map(Length::Precision));
        Request { length, matters: self.matters, ..self.machine.request(question, rules) }
    }
}

#[derive(Args, Clone, Copy)]
#[command(next_help_heading = "Games")]
pub(super) struct MachineFlags {
    /// The same seed gives the same games
    #[arg(long, value_name = "N", default_value_t = USUAL_SEED, value_parser = seed, allow_negative_numbers = true)]
    pub(super) seed: u64,
    /// Threads to play on, which never changes a result [default: all cores]
    #[arg(long, value_name = "N", value_parser = threads, allow_negative_numbers = true)]
    pub(super) threads: Option<usize>,
}

impl MachineFlags {
    pub(super) fn request(self, question: Question, rules: Rules) -> Request {
        Request { seed: self.seed, ..Request::new(question, rules) }
    }
}

impl Default for MachineFlags {
    fn default() -> Self {
        Self { seed: USUAL_SEED, threads: None }
    }
}

fn seed(text: &str) -> Result<u64, &'static str> {
    text.parse().map_err(|_| "it must be a whole number, from 0 and of up to 19 digits")
}

pub(super) fn threads(text: &str) -> Result<usize, &'static str> {
    text.parse()
        .ok()
        .filter(|count| (1..=MAX_THREADS).contains(count))
        .ok_or("it must be from 1 to the limit of 1,024")
}

#[derive(Clone, Copy, Default, ValueEnum)]
pub(super) enum Format {
    #[default]
    Table,
    Json,
    Csv,
    Markdown,
}

#[derive(Args, Default)]
#[command(next_help_heading = "Output")]
pub(super) struct FormatFlags {
    /// What goes to standard output: table is a summary, and json and csv hold every row
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    pub(super) format: Format,
}

#[derive(Args, Default)]
#[command(next_help_heading = "Output")]
pub(super) struct OutputFlags {
    #[command(flatten)]
    pub(super) printed: FormatFlags,
    /// Also write a web page, charts and every row into this folder
    #[arg(long, value_name = "DIR")]
    pub(super) out: Option<PathBuf>,
    /// Open the web page when it is written
    #[arg(long)]
    pub(super) open: bool,
}

impl From<FormatFlags> for OutputFlags {
    fn from(printed: FormatFlags) -> Self {
        Self { printed, ..Self::default() }
    }
}

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub(super) struct SaveFlags {
    /// Write the result as a house-rule file
    #[arg(long, value_name = "FILE")]
    pub(super) save: Option<PathBuf>,
    /// Let --save replace a file that exists
    #[arg(long, requires = "save")]
    pub(super) force: bool,
}

#[derive(Args)]
#[command(next_help_heading = "Rules")]
pub(super) struct AcrossFlags {
    /// Play each of these too, as in players=3,4 or strategy=steady,expert; repeat for every combination
    #[arg(long, value_name = "KEY=VALUES")]
    pub(super) across: Vec<String>,
}

/// A baseline, and house rules to set beside it.
#[derive(Args)]
pub(super) struct ComparisonArgs {
    /// The baseline: tower-fall, ice-lich, or a house-rule file
    #[arg(value_name = "RULES")]
    pub(super) baseline: String,
    /// House-rule files, or folders of them, to set against it
    #[arg(value_name = "HOUSE_RULES")]
    pub(super) others: Vec<String>,
    /// A variant of the baseline, as "KEY=VALUE; KEY=VALUE"; repeatable
    #[arg(long, value_name = "SETTINGS")]
    pub(super) with: Vec<String>,
    #[command(flatten)]
    pub(super) changes: RuleFlags,
}

impl ComparisonArgs {
    pub(super) fn rules(self) -> Rules {
        Rules { with: self.with, ..self.changes.of([vec![self.baseline], self.others].concat()) }
    }
}
