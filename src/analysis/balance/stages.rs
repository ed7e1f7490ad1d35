//! The stages of a report: how long each plays, and its share of the progress bar.

use crate::analysis::experiment::Length;
use crate::analysis::runner::Runner;

/// The plausible versions behind each claim.
pub(super) const VERSIONS: usize = 20;
/// A report of fewer games than this checks its doubts as briefly, and its experts practise less in proportion.
const FEW_GAMES: u64 = 10_000;
/// The share of each stage's effort that a quick report spends.
const QUICK: f64 = 0.1;
/// The share of their usual practice that a report's supporting experts have, since it needs a dozen of them.
const PRACTICE: f64 = 0.3;

/// Each stage's effort, in millions, unless the user has asked for a number of games.
pub(super) mod effort {
    pub(crate) const HOUSE_RULES: f64 = 40.0;
    pub(crate) const HOUSE_RULES_IN_VERSIONS: f64 = 20.0;
    pub(crate) const WHO_WINS: f64 = 24.0;
    pub(crate) const VALUES: f64 = 8.0;
    pub(crate) const EXPERT_VALUES: f64 = 60.0;
    pub(crate) const TACTICS: f64 = 8.0;
    pub(crate) const OF_AN_EDITION: f64 = WHO_WINS + VALUES + EXPERT_VALUES + TACTICS;

    pub(crate) const LEAD_PRACTICE: f64 = 60.0;
    pub(crate) const SETS: f64 = 6.0;
    pub(crate) const MAJOR_READINGS: f64 = 9.0;
    pub(crate) const WHO_WINS_IN_DOUBT: f64 = 30.0;
    pub(crate) const CASUAL_IN_DOUBT: f64 = 3.0;
    pub(crate) const SECOND_EXPERT: f64 = 3.0;
    pub(crate) const VALUES_IN_DOUBT: f64 = 6.0;
    pub(crate) const TACTICS_IN_DOUBT: f64 = 4.0;
    pub(crate) const ONE_AT_A_TIME: f64 = 12.0;
    pub(crate) const SCREENING: f64 = 14.0;
    pub(crate) const CONFIRMING: f64 = 21.0;
    pub(crate) const FURTHER_GAIN: f64 = 9.0;
    /// Besides its editions.
    pub(crate) const OF_A_GAME: f64 = LEAD_PRACTICE
        + SETS
        + MAJOR_READINGS
        + WHO_WINS_IN_DOUBT
        + CASUAL_IN_DOUBT
        + SECOND_EXPERT
        + VALUES_IN_DOUBT
        + TACTICS_IN_DOUBT
        + ONE_AT_A_TIME
        + SCREENING
        + CONFIRMING
        + FURTHER_GAIN;
}

/// How thorough the user wants a report to be.
#[derive(Clone, Copy)]
pub(crate) struct Depth {
    pub(crate) length: Option<Length>,
    /// A first look, with fewer games and no expert.
    pub(crate) quick: bool,
}

impl Depth {
    fn budget(self, millions: f64) -> Length {
        Length::Budget(millions * 1e6 * if self.quick { QUICK } else { 1.0 })
    }

    fn few_games(self) -> Option<u64> {
        if let Some(Length::Games(games @ ..FEW_GAMES)) = self.length { Some(games) } else { None }
    }

    /// For a figure that the report shows.
    pub(super) fn or(self, millions: f64) -> Length {
        self.length.unwrap_or(self.budget(millions))
    }

    /// For a check or a search, which a long report does not make longer.
    pub(super) fn at_most(self, millions: f64) -> Length {
        self.few_games().map_or(self.budget(millions), Length::Games)
    }

    /// The share of its usual practice that the expert behind the main figures has. After much less, a table of
    /// experts can show gaps between its players that better play closes.
    pub(crate) fn lead_practice(self) -> f64 {
        self.few_games().map_or(1.0, |games| games as f64 / FEW_GAMES as f64)
    }

    /// The same for all other practice.
    pub(crate) fn practice(self) -> f64 {
        PRACTICE * self.lead_practice()
    }
}

/// Shares the progress bar among a report's stages, by effort.
pub(super) struct Stages<'a> {
    pub(super) runner: &'a Runner<'a>,
    pub(super) depth: Depth,
    /// Of the part at hand.
    pub(super) title: String,
    /// The effort of all that is left of the whole report.
    pub(super) left: f64,
}

impl Stages<'_> {
    pub(super) fn next(&mut self, label: &str, effort: f64) {
        self.runner.job.stage(&format!("{}: {label}", self.title), (effort / self.left.max(effort)).min(1.0));
        self.left -= effort;
    }
}
