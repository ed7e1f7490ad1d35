//! Whether figures meet a goal.

use crate::config::goal::Goal;
use crate::engine::metric::Unit;
use crate::stats::estimate::Estimate;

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
        let open_top = self.key.metric.unit == Unit::Rate && self.high == 1.0;
        let low = if self.low == 0.0 { self.low } else { self.low + room };
        Self { key: self.key.clone(), low, high: if open_top { self.high } else { self.high - room } }
    }

    /// How far outside a figure lies, in widths of the goal; negative inside.
    pub(super) fn miss(&self, figure: f64) -> f64 {
        (self.low - figure).max(figure - self.high) / (self.high - self.low)
    }
}
