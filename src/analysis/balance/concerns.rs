//! A game's concerns, read from a run.

use crate::analysis::compare::group_gap;
use crate::analysis::results::Run;
use crate::engine::concern::{Concern, Figure, Level};
use crate::stats::estimate::Estimate;

impl Concern {
    pub(crate) fn read(&self, run: &Run) -> Option<Estimate> {
        match self.figure {
            Figure::Row(metric) => run.estimate(&metric.of(run.game.headline.subject)),
            Figure::Gap(group) => group_gap(run, group),
        }
    }

    pub(crate) fn level_in(&self, run: &Run) -> Option<Level> {
        Some(self.level(self.read(run)?.value))
    }

    /// `None` if luck alone could put it on the other side of a line.
    pub(crate) fn sure_level(&self, figure: Estimate) -> Option<Level> {
        Some(self.level(figure.value))
            .filter(|&level| [figure.low.max(0.0), figure.high].iter().all(|&end| self.level(end) == level))
    }

    /// Whether a short run gives the verdict of a long one. It must be off by half its margin to give another.
    pub(crate) fn agrees(&self, short: &Run, long: &Run) -> bool {
        let (Some(figure), Some(level)) = (self.read(short), self.level_in(long)) else {
            return self.level_in(short) == self.level_in(long);
        };
        let reach = figure.margin() / 2.0;
        (self.level((figure.value - reach).max(0.0))..=self.level(figure.value + reach)).contains(&level)
    }

    pub(super) fn miss_in(&self, run: &Run) -> f64 {
        self.read(run).map_or(0.0, |figure| self.miss(figure.value))
    }
}
