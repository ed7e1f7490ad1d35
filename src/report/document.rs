//! Results as words, tables and charts, in no particular format.
//!
//! All text here is plain and may be a user's; each format escapes it in its own way.

use super::chart::Chart;

/// What one command has to say.
#[derive(Clone, Debug, Default)]
pub(crate) struct Document {
    pub(crate) title: String,
    /// The command line that reproduces the whole.
    pub(crate) command: String,
    /// The answer and what backs it, in about one screen. A terminal shows only this.
    pub(crate) summary: Vec<Block>,
    pub(crate) sections: Vec<Section>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Section {
    pub(crate) title: String,
    /// The command line that reproduces this section.
    pub(crate) command: String,
    pub(crate) blocks: Vec<Block>,
}

#[derive(Clone, Debug)]
#[expect(clippy::large_enum_variant, reason = "a document has few blocks")]
pub(crate) enum Block {
    /// The answer to the question, stressed.
    Answer(String),
    /// A small heading over the blocks that follow.
    Heading(String),
    Text(String),
    /// A game's moves, one a line. Those that begin with a space belong to the one before.
    Moves(Vec<String>),
    Findings(Vec<Finding>),
    Table(Table),
    Chart(Chart),
    /// Small print: what is assumed, and what intervals cover.
    Note(String),
}

/// One thing learnt, in a sentence or two.
#[derive(Clone, Debug)]
pub(crate) struct Finding {
    pub(crate) text: String,
    pub(crate) mark: Option<Mark>,
}

/// Whether a finding survives other plausible values for the stand-ins.
#[derive(Clone, Debug)]
pub(crate) struct Mark {
    pub(crate) robust: bool,
    /// Such as `holds in 38 of 40 plausible decks`.
    pub(crate) evidence: String,
}

impl Mark {
    pub(crate) fn label(&self) -> &'static str {
        if self.robust { "robust" } else { "rests on stand-ins" }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Table {
    pub(crate) headers: Vec<String>,
    pub(crate) rows: Vec<Vec<Cell>>,
}

impl Table {
    pub(crate) fn new<S: Into<String>>(
        headers: impl IntoIterator<Item = S>,
        rows: impl IntoIterator<Item = Vec<Cell>>,
    ) -> Self {
        Self { headers: headers.into_iter().map(Into::into).collect(), rows: rows.into_iter().collect() }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Cell {
    pub(crate) text: String,
    /// What a figure sorts by. Figures are aligned to the right and never wrapped.
    pub(crate) number: Option<f64>,
}

impl Cell {
    pub(crate) fn figure(text: String, number: f64) -> Self {
        Self { text, number: Some(number) }
    }
}

impl From<String> for Cell {
    fn from(text: String) -> Self {
        Self { text, number: None }
    }
}

impl From<&str> for Cell {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}
