//! Whether figures meet a goal.

use crate::analysis::results::{Row, Run, max_games};
use crate::config::goal::Goal;
use crate::engine::metric::Unit;
use crate::stats::estimate::Estimate;
use crate::stats::interval::range;

/// A goal under one of the conditions.
#[derive(Clone)]
pub(crate) struct Target {
    pub(crate) condition: usize,
    pub(crate) goal: Goal,
}

impl Target {
    /// `runs` has one for each condition.
    pub(crate) fn estimate(&self, runs: &[Run]) -> Option<Estimate> {
        runs[self.condition].estimate(&self.goal.key)
    }

    pub(crate) fn is_met(&self, runs: &[Run]) -> bool {
        self.goal.is_met(self.estimate(runs))
    }
}

impl Goal {
    /// A goal is met only if the whole interval lies inside it.
    pub(crate) fn is_met(&self, estimate: Option<Estimate>) -> bool {
        estimate.is_some_and(|it| self.low <= it.low && it.high <= self.high)
    }

    /// Whether the interval reaches into it, so that more games might show it to be met.
    pub(crate) fn is_in_reach(&self, estimate: Option<Estimate>) -> bool {
        estimate.is_some_and(|it| self.low < it.high && it.low < self.high)
    }

    /// With room to spare at each end that an interval can cross.
    pub(super) fn narrowed(&self, room: f64) -> Self {
        let open_bottom = self.low == 0.0 && (self.is_gap() || !self.is_value);
        let open_top = self.key.metric.unit == Unit::Rate && self.high == 1.0;
        let low = if open_bottom { self.low } else { self.low + room };
        Self { low, high: if open_top { self.high } else { self.high - room }, ..self.clone() }
    }

    /// How far outside a figure lies, in widths of the goal; negative inside.
    pub(super) fn miss(&self, figure: f64) -> f64 {
        (self.low - figure).max(figure - self.high) / (self.high - self.low)
    }

    /// Its figure, from those of its rows.
    pub(super) fn figure(&self, rows: &[f64]) -> f64 {
        let end = |pick| rows.iter().copied().reduce(pick).unwrap_or(0.0);
        if self.is_gap() { end(f64::max as fn(f64, f64) -> f64) - end(f64::min) } else { rows[0] }
    }

    /// Gives a run the row of a gap, from those that it lies among.
    pub(super) fn add_gap_to(&self, run: &mut Run) {
        let rows: Vec<Row> = self.rows.iter().filter_map(|key| run.row(key)).cloned().collect();
        let estimates: Vec<Estimate> = rows.iter().filter_map(|row| row.estimate).collect();
        if self.is_gap() && estimates.len() > 1 && run.row(&self.key).is_none() {
            run.rows.push(Row::new(self.key.clone(), range(&estimates), Some(max_games(&rows))));
        }
    }
}
