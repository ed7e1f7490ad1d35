//! What one part of a game is worth: the difference between a variant with it and one without.

use super::metric::{Metric, RowKey};
use crate::schema::change::Change;

/// A kind of part, such as cards.
#[derive(Debug, PartialEq)]
pub(crate) struct PartKind {
    pub(crate) singular: &'static str,
    /// `--only` takes this for all such parts.
    pub(crate) plural: &'static str,
}

#[derive(Clone)]
pub(crate) struct Ablation {
    pub(crate) kind: &'static PartKind,
    /// The part's id, as `--only` takes it.
    pub(crate) part: String,
    pub(crate) label: String,
    /// The set that it belongs to, which `--only` may name too.
    pub(crate) set: Option<String>,
    /// If not, it is measured only when `--only` names it.
    pub(crate) in_play: bool,
    pub(crate) with: Vec<Change>,
    pub(crate) without: Vec<Change>,
    pub(crate) readings: Vec<Reading>,
    /// Ablations that give the same row are averaged, so each needs games of its own: a different number
    /// here. 0 plays the command's own seed.
    pub(crate) replicate: u64,
}

impl Ablation {
    /// For a part that is in play. It changes nothing yet.
    pub(crate) fn new(kind: &'static PartKind, part: &str, label: &str, readings: Vec<Reading>) -> Self {
        Self {
            kind,
            part: part.to_owned(),
            label: label.to_owned(),
            set: None,
            in_play: true,
            with: Vec::new(),
            without: Vec::new(),
            readings,
            replicate: 0,
        }
    }

    pub(crate) fn gives(&self, metric: &Metric) -> bool {
        self.readings.iter().any(|reading| reading.value.metric == metric)
    }
}

/// The difference in the row `measured` becomes the row `value`.
#[derive(Clone, PartialEq)]
pub(crate) struct Reading {
    pub(crate) measured: RowKey,
    pub(crate) value: RowKey,
}
