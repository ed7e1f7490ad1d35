//! What a row of results measures.

/// How a figure reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Unit {
    /// From 0 to 1, shown in percent; its differences are shown in points.
    Rate,
    /// A difference between two rates, shown in points with a sign.
    Points,
    /// Anything else, such as a mean for each game.
    Number,
}

/// A metric, declared once in its game's folder.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(crate) struct Metric {
    /// As the `metric` column has it.
    pub(crate) name: &'static str,
    /// As a sentence or an axis has it.
    pub(crate) label: &'static str,
    pub(crate) unit: Unit,
}

impl Metric {
    pub(crate) const fn new(name: &'static str, label: &'static str, unit: Unit) -> Self {
        Self { name, label, unit }
    }

    /// This metric's row for one subject.
    pub(crate) fn of(&'static self, subject: &str) -> RowKey {
        RowKey { metric: self, subject: subject.to_owned(), detail: None, step: None }
    }
}

/// Names one row. Rows of two variants match when their keys are equal.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct RowKey {
    pub(crate) metric: &'static Metric,
    pub(crate) subject: String,
    pub(crate) detail: Option<String>,
    pub(crate) step: Option<u32>,
}

impl RowKey {
    pub(crate) fn detail(self, detail: &str) -> Self {
        Self { detail: Some(detail.to_owned()), ..self }
    }

    pub(crate) fn step(self, step: u32) -> Self {
        Self { step: Some(step), ..self }
    }
}

/// The subject that stands for every character.
pub(crate) const ALL: &str = "all";

/// The chance of being alive at the end. Every game has it, for [`ALL`] and for each character.
pub(crate) static WIN_RATE: Metric = Metric::new("win_rate", "win rate", Unit::Rate);

/// The share still alive after each step. A game that has steps gives it for the subjects of [`WIN_RATE`].
pub(crate) static SURVIVAL: Metric = Metric::new("survival", "survival", Unit::Rate);
