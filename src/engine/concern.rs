//! What a designer asks of a game, and which answers are sound.

use super::game::Group;
use super::metric::{Metric, Unit};

/// A line of a report's scorecard.
pub(crate) struct Concern {
    pub(crate) topic: &'static str,
    pub(crate) figure: Figure,
    /// The figure in words, with `{}` for its number and `point|points` for a word that agrees with it.
    /// A rate is so many in 100, and a gap is in points.
    pub(crate) wording: &'static str,
    /// The ends of the range that is sound: a rule of thumb, which the report states.
    pub(crate) low: f64,
    pub(crate) high: f64,
    /// The verdicts on a figure below, within and above that range.
    pub(crate) below: &'static str,
    pub(crate) within: &'static str,
    pub(crate) above: &'static str,
    /// The keys that move the figure, each with values to try, as `--vary` takes them.
    pub(crate) levers: &'static [&'static str],
}

pub(crate) enum Figure {
    /// A metric's row for the headline's subject.
    Row(&'static Metric),
    /// The best win rate in a group, less the worst.
    Gap(Group),
}

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(crate) enum Level {
    Below,
    Within,
    Above,
}

impl Concern {
    /// One for which less is always better.
    pub(crate) const fn at_most(
        high: f64,
        topic: &'static str,
        figure: Figure,
        wording: &'static str,
    ) -> Self {
        Self {
            topic,
            figure,
            wording,
            low: 0.0,
            high,
            below: "",
            within: "fine",
            above: "too high",
            levers: &[],
        }
    }

    pub(crate) const fn called(self, within: &'static str, above: &'static str) -> Self {
        Self { within, above, ..self }
    }

    pub(crate) const fn at_least(self, low: f64, below: &'static str) -> Self {
        Self { low, below, ..self }
    }

    pub(crate) const fn moved_by(self, levers: &'static [&'static str]) -> Self {
        Self { levers, ..self }
    }

    /// Whether its figure is a time, which the pace of play bears on.
    pub(crate) fn is_a_time(&self) -> bool {
        matches!(self.figure, Figure::Row(metric) if metric.unit == Unit::Number)
    }

    pub(crate) fn level(&self, figure: f64) -> Level {
        if figure < self.low {
            Level::Below
        } else if figure > self.high {
            Level::Above
        } else {
            Level::Within
        }
    }

    /// How far a figure lies outside the sound range, in widths of that range.
    pub(crate) fn miss(&self, figure: f64) -> f64 {
        (self.low - figure).max(figure - self.high).max(0.0) / (self.high - self.low)
    }
}

/// A choice between two ways to read the rulebook. The designer knows which they play.
pub(crate) struct ReadingInfo {
    pub(crate) key: &'static str,
    pub(crate) question: &'static str,
    /// Each completes "only if ...".
    pub(crate) by_default: &'static str,
    pub(crate) otherwise: &'static str,
    /// Whether the other way is another game, so that a report says which it has assumed.
    pub(crate) is_major: bool,
}

impl ReadingInfo {
    pub(crate) const fn new(
        key: &'static str,
        question: &'static str,
        by_default: &'static str,
        otherwise: &'static str,
    ) -> Self {
        Self { key, question, by_default, otherwise, is_major: false }
    }

    pub(crate) const fn major(self) -> Self {
        Self { is_major: true, ..self }
    }
}

/// Assumed numbers that nobody knows, and that are found out in the same way.
#[derive(PartialEq)]
pub(crate) struct Unknowns {
    /// What their keys begin with.
    pub(crate) prefix: &'static str,
    /// It completes "depends on ...".
    pub(crate) name: &'static str,
    /// Whether they bear only on how long a game takes.
    pub(crate) is_pace: bool,
    /// What to look up or measure, as a sentence.
    pub(crate) how_to_settle: &'static str,
}
