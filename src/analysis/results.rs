//! The tidy table that every analysis returns.

use std::sync::Arc;

use crate::engine::metric::RowKey;
use crate::engine::value::Value;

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
    pub(crate) rows: Vec<Row>,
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
}

/// All that one command measured.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Results {
    /// The command's name, such as `compare`.
    pub(crate) command: &'static str,
    pub(crate) seed: u64,
    pub(crate) runs: Vec<Run>,
}
