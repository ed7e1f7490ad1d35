//! What to play, and for how long.

use std::sync::Arc;

use crate::config::variant::Variant;
use crate::engine::metric::{RowKey, Unit};
use crate::stats::interval::Z;

/// How long to play.
#[derive(Clone, Copy, Debug, PartialEq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Length {
    Games(u64),
    /// Until the headline, or its difference, is known this closely on each side.
    Precision(f64),
    /// The round number of games, up to a million, at which all the experiments together take about this
    /// much effort.
    Budget(f64),
    /// As a budget. But where experts play, they stop once the headline is known to [`WELL_ENOUGH`].
    Enough(f64),
}

/// Half a point: a quarter of the smallest change that usually matters.
pub(crate) const WELL_ENOUGH: f64 = 0.005;

/// No analysis chooses fewer games than this, and it chooses multiples of it.
pub(super) const MIN_GAMES: u64 = 1000;

/// About ten seconds on two cores.
const USUAL_BUDGET: f64 = 6e7;

impl Length {
    pub(crate) const USUAL: Self = Self::Budget(USUAL_BUDGET);

    /// For a few variants: a million games, unless experts know the answer sooner.
    pub(crate) const GENEROUS: Self = Self::Enough(f64::INFINITY);
    /// For many.
    pub(crate) const MODEST: Self = Self::Enough(USUAL_BUDGET);

    /// A fixed number of games that is enough, for work that cannot stop early.
    pub(crate) fn fixed(self) -> Self {
        let Self::Precision(margin) = self else { return self };
        // A rate's variance is at most a quarter.
        let games = ((Z / margin).powi(2) / 4.0) as u64;
        Self::Games(games.next_multiple_of(MIN_GAMES).max(MIN_GAMES))
    }
}

/// A baseline, and variants to play beside it on the same seeds.
#[derive(Clone)]
pub(crate) struct Experiment {
    pub(crate) baseline: Variant,
    pub(crate) variants: Vec<Variant>,
    pub(crate) length: Length,
    /// `None` for the command's own seed.
    pub(crate) seed: Option<u64>,
    pub(crate) rows: Tallied,
    /// The row that the user has asked about, if not the headline.
    pub(crate) metric: Option<RowKey>,
    /// Whether variants that differ a little from the baseline are played by its plan, which saves making theirs.
    pub(crate) shares_plan: bool,
}

/// Which rows an experiment tallies.
#[derive(Clone)]
pub(crate) enum Tallied {
    All,
    /// Those with one figure for each subject.
    Brief,
    Only(Arc<[RowKey]>),
}

impl Experiment {
    pub(crate) fn new(baseline: &Variant, variants: Vec<Variant>, length: Length) -> Self {
        Self {
            baseline: baseline.clone(),
            variants,
            length,
            seed: None,
            rows: Tallied::All,
            metric: None,
            shares_plan: false,
        }
    }

    /// The first of `variants` is the baseline.
    pub(crate) fn comparing(variants: &[Variant], length: Length) -> Self {
        Self::new(&variants[0], variants[1..].to_vec(), length)
    }

    pub(crate) fn brief(self) -> Self {
        Self { rows: Tallied::Brief, ..self }
    }

    pub(crate) fn only_rows(self, keys: Vec<RowKey>) -> Self {
        Self { rows: Tallied::Only(keys.into()), ..self }
    }

    pub(super) fn tallies(&self, key: &RowKey) -> bool {
        match &self.rows {
            Tallied::All => true,
            Tallied::Brief => key.step.is_none() && key.detail.is_none(),
            Tallied::Only(keys) => keys.contains(key),
        }
    }

    /// The rows whose precision decides when play stops.
    pub(super) fn watched(&self) -> Arc<[RowKey]> {
        match &self.rows {
            Tallied::Only(keys) => keys.clone(),
            _ => {
                // A precision is in points, so it says nothing of a count or a time.
                let rate = self.metric.iter().filter(|key| key.metric.unit == Unit::Rate);
                rate.cloned().chain([self.baseline.info().headline()]).collect()
            }
        }
    }

    pub(super) fn all_variants(&self) -> impl Iterator<Item = &Variant> {
        [&self.baseline].into_iter().chain(&self.variants)
    }
}
