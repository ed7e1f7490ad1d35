//! The options that several commands share.

use std::path::PathBuf;

use clap::{Args, ValueEnum};

use crate::analysis::compare::line_up;
use crate::analysis::runner::Length;
use crate::config::assignment::Assignment;
use crate::config::variant_config::{STRATEGY, VariantConfig, has_key};
use crate::config::{house_rules, numbers};
use crate::engine::game::GameInfo;
use crate::error::{Problem, Problems, Result};
use crate::schema::value::Value;
use crate::words::same_name;

pub(super) const RULES_HELP: &str = "tower-fall, ice-lich, or a house-rule file";

/// Changes to the baseline and to every variant.
#[derive(Args, Default)]
#[command(next_help_heading = "Rules")]
pub(super) struct RuleFlags {
    /// Change any key, as in --set floors=8; `towerlab rules` lists them
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// Who plays: a shipped strategy, or a .toml or .rhai file [default: steady]
    #[arg(long, value_name = "NAME|FILE")]
    strategy: Option<String>,
    /// Ice Lich: play only this character; repeatable
    #[arg(long, value_name = "ID", value_delimiter = ',')]
    pub(super) character: Vec<String>,
}

impl RuleFlags {
    /// Each change, with the flag and the value that gave it.
    fn assignments(&self) -> Result<Vec<(Assignment, [String; 2])>, Problem> {
        let strategy = self.strategy.iter().map(|name| {
            let said = Assignment::new(STRATEGY, name.as_str().into(), format!("--strategy {name}"));
            Ok((said, ["--strategy".to_owned(), name.clone()]))
        });
        let sets = self
            .set
            .iter()
            .map(|text| Ok((Assignment::parse("--set", text)?, ["--set".to_owned(), text.clone()])));
        strategy.chain(sets).collect()
    }

    /// Makes the changes to every draft. Among drafts of both games, one that only one game has a use
    /// for goes to that game alone.
    pub(super) fn apply(&self, drafts: &mut [VariantConfig], notes: &mut Vec<String>) -> Result<()> {
        let games: Vec<&GameInfo> = drafts.iter().map(VariantConfig::info).collect();
        let ships = |info: &GameInfo, said: &Assignment| {
            !same_name(&said.key, STRATEGY)
                || info.strategies.iter().any(|(name, _)| same_name(name, said.value.text()))
        };
        let fits = |info: &GameInfo, said: &Assignment| has_key(info, &said.key) && ships(info, said);
        let (all, mut problems) = (self.assignments()?, Problems::default());
        for draft in drafts {
            let info = draft.info();
            let for_another =
                |said: &Assignment| !fits(info, said) && games.iter().any(|other| fits(other, said));
            let (skipped, own): (Vec<_>, Vec<_>) =
                all.iter().cloned().partition(|(said, _)| for_another(said));
            notes.extend(
                skipped.iter().map(|(said, _)| format!("{} does not apply to {}.", said.place, info.title)),
            );
            let (assignments, flags): (Vec<_>, Vec<_>) = own.into_iter().unzip();
            let before = draft.changes.clone();
            let made = problems.keep(draft.apply(&assignments)).unwrap_or_default();
            let overridden =
                made.iter().filter(|it| before.iter().any(|own| own.key == it.key && own.value != it.value));
            notes.extend(
                overridden.map(|it| format!("The command line's {it} overrides what {} sets.", draft.origin)),
            );
            draft.flags = flags.concat();
            if info.seats == 0 || games.iter().all(|other| other.seats > 0) {
                draft.only.clone_from(&self.character);
                draft
                    .flags
                    .extend(self.character.iter().flat_map(|id| ["--character".to_owned(), id.clone()]));
            }
        }
        Ok(problems.or(())?)
    }

    /// A baseline, then other games, files or folders, then a variant of the baseline for each `--with`.
    pub(super) fn drafts(&self, baseline: &str, others: &[String], with: &[String]) -> Result<Loaded> {
        let (mut notes, mut problems) = (Vec::new(), Problems::default());
        let (first, rest) = (
            problems.keep(house_rules::load(baseline)),
            problems.keep(house_rules::load_all(others, &mut notes)),
        );
        let mut drafts =
            problems.or(first.into_iter().chain(rest.into_iter().flatten()).collect::<Vec<_>>())?;
        line_up(&mut drafts)?;
        self.apply(&mut drafts, &mut notes)?;
        house_rules::check_variants((drafts.len() + with.len()) as u128)?;
        for text in with {
            let variant = drafts[0].varied(&Assignment::parse_all("--with", text)?)?;
            drafts.push(variant);
        }
        line_up(&mut drafts)?;
        Loaded::checked(drafts, notes)
    }

    pub(super) fn draft(&self, rules: &str) -> Result<Loaded> {
        self.drafts(rules, &[], &[])
    }
}

/// Drafts that can all be played, and what the user should know about them.
#[derive(Default)]
pub(super) struct Loaded {
    pub(super) drafts: Vec<VariantConfig>,
    notes: Vec<String>,
    unplayed: Vec<(Value, String)>,
}

impl Loaded {
    pub(super) fn checked(drafts: Vec<VariantConfig>, mut notes: Vec<String>) -> Result<Self> {
        let (mut problems, mut unplayed) = (Problems::default(), Vec::new());
        for checked in drafts.iter().filter_map(|draft| problems.keep(draft.check())) {
            notes.extend(checked.notes);
            unplayed.extend(checked.unplayed);
        }
        let mut loaded = Self { drafts: Vec::new(), notes, unplayed };
        // A set that any variant plays is not left out by mistake.
        let changes = drafts.iter().flat_map(|draft| &draft.changes);
        loaded.tries(changes.map(|change| &change.value).filter(|value| matches!(value, Value::List(_))));
        Ok(problems.or(Self { drafts, ..loaded })?)
    }

    /// The command is to try these values, so a set among them is played after all.
    pub(super) fn tries<'a>(&mut self, values: impl Iterator<Item = &'a Value>) {
        for item in values.flat_map(Value::items) {
            self.unplayed.retain(|(set, _)| set != item);
        }
    }

    pub(super) fn notes(&self) -> Vec<String> {
        self.notes.iter().chain(self.unplayed.iter().map(|(_, note)| note)).cloned().collect()
    }
}

#[derive(Args)]
#[command(next_help_heading = "Games")]
pub(super) struct PlayFlags {
    /// Games for each variant (Ice Lich: and each character), such as 50k or 1M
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

impl PlayFlags {
    pub(super) fn length(&self) -> Option<Length> {
        self.games.map(Length::Games).or(self.precision.map(Length::Precision))
    }

    /// The length asked for, or else a million games.
    pub(super) fn or_a_million(&self) -> Length {
        self.length().unwrap_or(Length::Games(1_000_000))
    }
}

#[derive(Args, Clone, Copy)]
#[command(next_help_heading = "Games")]
pub(super) struct MachineFlags {
    /// The same seed gives the same games
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = seed, allow_negative_numbers = true)]
    pub(super) seed: u64,
    /// Threads to play on, which never changes a result [default: all cores]
    #[arg(long, value_name = "N", value_parser = threads, allow_negative_numbers = true)]
    pub(super) threads: Option<usize>,
}

impl Default for MachineFlags {
    fn default() -> Self {
        Self { seed: 1, threads: None }
    }
}

fn seed(text: &str) -> Result<u64, &'static str> {
    text.parse().map_err(|_| "it must be a whole number, from 0 and of up to 19 digits")
}

fn threads(text: &str) -> Result<usize, &'static str> {
    text.parse()
        .ok()
        .filter(|count| (1..=1024).contains(count))
        .ok_or("it must be from 1 to the limit of 1,024")
}

#[derive(Clone, Copy, Default, ValueEnum)]
pub(super) enum Format {
    #[default]
    Table,
    Json,
    Csv,
    #[value(alias = "md")]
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

/// A baseline, and house rules to set beside it.
#[derive(Args)]
pub(super) struct ComparisonArgs {
    /// The baseline: tower-fall, ice-lich, or a house-rule file
    #[arg(value_name = "RULES")]
    baseline: String,
    /// House-rule files, or folders of them, to set against it
    #[arg(value_name = "HOUSE_RULES")]
    others: Vec<String>,
    /// A variant of the baseline, as 'KEY=VALUE; KEY=VALUE'; repeatable
    #[arg(long, value_name = "SETTINGS")]
    with: Vec<String>,
    #[command(flatten)]
    changes: RuleFlags,
}

impl ComparisonArgs {
    pub(super) fn load(&self) -> Result<Loaded> {
        self.changes.drafts(&self.baseline, &self.others, &self.with)
    }
}
