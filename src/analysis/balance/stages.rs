//! The stages of a report: how long each plays, and its share of the progress bar.

use crate::analysis::experiment::Length;
use crate::analysis::progress::Progress;

/// The plausible versions behind each mark of "robust".
pub(super) const VERSIONS: usize = 40;
/// A report of fewer games than this is a quick look, and checks the stand-ins as briefly.
const FEW_GAMES: u64 = 10_000;

/// Each stage's effort, in millions, unless the user has asked for a number of games.
pub(super) mod effort {
    pub(crate) const HOUSE_RULES: f64 = 60.0;
    pub(crate) const HOUSE_RULES_IN_VERSIONS: f64 = 30.0;
    pub(crate) const WHO_WINS: f64 = 8.0;
    pub(crate) const SETS: f64 = 13.0;
    pub(crate) const VALUES: f64 = 14.0;
    pub(crate) const EXPERT_VALUES: f64 = 45.0;
    pub(crate) const WHO_WINS_IN_VERSIONS: f64 = 8.0;
    pub(crate) const VALUES_IN_VERSIONS: f64 = 6.0;
    pub(crate) const STRATEGIES: f64 = 10.0;
    pub(crate) const TACTICS: f64 = 12.0;
    pub(crate) const TACTICS_IN_VERSIONS: f64 = 4.0;
    /// The stages that every edition has.
    pub(crate) const OF_ANY_EDITION: f64 = WHO_WINS
        + VALUES
        + WHO_WINS_IN_VERSIONS
        + VALUES_IN_VERSIONS
        + STRATEGIES
        + TACTICS
        + TACTICS_IN_VERSIONS;
}

/// The length that the user has asked for, if any.
#[derive(Clone, Copy)]
pub(super) struct Lengths(pub(super) Option<Length>);

impl Lengths {
    pub(super) fn or(self, millions: f64) -> Length {
        self.0.unwrap_or(Length::Budget(millions * 1e6))
    }

    /// For the check on stand-ins, which a long report does not make longer.
    pub(super) fn in_versions(self, millions: f64) -> Length {
        match self.0 {
            Some(Length::Games(games)) if games < FEW_GAMES => Length::Games(games),
            _ => Length::Budget(millions * 1e6),
        }
    }
}

/// Shares one part of the progress bar among its stages, by effort.
pub(super) struct Stages<'a> {
    progress: &'a dyn Progress,
    title: String,
    /// The effort of all that is left of the whole report.
    left: f64,
}

impl<'a> Stages<'a> {
    /// This part takes `effort`, and is this `share` of what is left.
    pub(super) fn new(progress: &'a dyn Progress, title: &str, share: f64, effort: f64) -> Self {
        Self { progress, title: title.to_owned(), left: effort / share }
    }

    pub(super) fn next(&mut self, label: &str, effort: f64) {
        self.progress.stage(&format!("{}: {label}", self.title), (effort / self.left).min(1.0));
        self.left -= effort;
    }
}
