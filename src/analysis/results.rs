//! The tidy table that every analysis returns.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::engine::game::{GameInfo, Group, Subject};
use crate::engine::metric::{RowKey, WIN_RATE};
use crate::schema::value::Value;

/// An estimate and its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The figure itself.
    pub value: f64,
    /// The lower end of its interval.
    pub low: f64,
    /// The upper end of its interval.
    pub high: f64,
}

impl Estimate {
    pub(crate) fn exact(value: f64) -> Self {
        Self::around(value, 0.0)
    }

    pub(crate) fn around(value: f64, margin: f64) -> Self {
        Self { value, low: value - margin, high: value + margin }
    }

    /// The farther that the interval reaches to either side.
    pub(crate) fn margin(self) -> f64 {
        (self.high - self.value).max(self.value - self.low)
    }

    pub(crate) fn negated(self) -> Self {
        Self { value: 0.0 - self.value, low: 0.0 - self.high, high: 0.0 - self.low }
    }
}

/// One row, less the columns that its [`Run`] holds.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Row {
    pub(crate) key: Arc<RowKey>,
    /// `None` for what cannot be estimated.
    pub(crate) estimate: Option<Estimate>,
    /// `None` for an exact figure.
    pub(crate) games: Option<u64>,
    /// This variant less the baseline.
    pub(crate) diff: Option<Estimate>,
}

impl Row {
    pub(crate) fn new(key: RowKey, estimate: Estimate, games: Option<u64>) -> Self {
        Self { key: Arc::new(key), estimate: Some(estimate), games, diff: None }
    }
}

/// The rows of one variant, with what it takes to reproduce them.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Run {
    pub(crate) game: &'static str,
    pub(crate) strategy: String,
    pub(crate) variant: String,
    /// The variant that each `diff` is taken against.
    pub(crate) baseline: Option<String>,
    /// In a sweep, the value of each varied key.
    pub(crate) varied: Vec<(String, Value)>,
    /// Every key that differs from the built-in game.
    pub(crate) settings: Vec<(String, Value)>,
    /// The keys whose values are still stand-ins.
    pub(crate) assumed: Arc<[String]>,
    pub(crate) roster: Arc<Roster>,
    pub(crate) rows: Vec<Row>,
}

/// What a run's ids stand for.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Roster {
    pub(crate) subjects: Vec<Subject>,
    /// The name of each card and character, by id.
    pub(crate) names: BTreeMap<String, String>,
    /// A sentence on how the strategy plays.
    pub(crate) manner: String,
}

impl Run {
    pub(crate) fn row(&self, key: &RowKey) -> Option<&Row> {
        self.rows.iter().find(|row| *row.key == *key)
    }

    pub(crate) fn estimate(&self, key: &RowKey) -> Option<Estimate> {
        self.row(key)?.estimate
    }

    pub(crate) fn diff(&self, key: &RowKey) -> Option<Estimate> {
        self.row(key)?.diff
    }

    pub(crate) fn info(&self) -> &'static GameInfo {
        crate::games::info(self.game)
    }

    /// The most games behind any row.
    pub(crate) fn games(&self) -> u64 {
        self.rows.iter().filter_map(|row| row.games).max().unwrap_or(0)
    }

    /// The subjects of one group that took part, with their win rates, the best off first.
    pub(crate) fn ranking(&self, group: Group) -> Vec<(&Subject, Estimate)> {
        let subjects = self.roster.subjects.iter().filter(|subject| subject.group == group);
        let mut ranking: Vec<_> =
            subjects.filter_map(|it| Some((it, self.estimate(&WIN_RATE.of(&it.id))?))).collect();
        ranking.sort_by(|a, b| b.1.value.total_cmp(&a.1.value));
        ranking
    }

    /// The ids of the best and the worst off in a group of two or more.
    pub(crate) fn extremes(&self, group: Group) -> Option<[&str; 2]> {
        match self.ranking(group)[..] {
            [(best, _), .., (worst, _)] => Some([&best.id, &worst.id]),
            _ => None,
        }
    }
}

/// All that one command measured.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Results {
    /// The command's name, such as `compare`.
    pub(crate) command: &'static str,
    pub(crate) seed: u64,
    pub(crate) runs: Vec<Run>,
}
