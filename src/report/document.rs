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

impl Document {
    /// Every chart, in the order in which a page comes to them.
    pub(crate) fn charts(&self) -> Vec<&Chart> {
        let blocks = self.summary.iter().chain(self.sections.iter().flat_map(|it| &it.blocks));
        blocks.filter_map(Block::chart).collect()
    }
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
    /// Begins a game's brief, which runs to the next one or to the end of the summary, and fills one page.
    Brief(String),
    /// Problems in order, each with what to try.
    Advice(Vec<Advice>),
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

impl Block {
    pub(crate) fn chart(&self) -> Option<&Chart> {
        if let Self::Chart(chart) = self { Some(chart) } else { None }
    }
}

impl From<Chart> for Block {
    fn from(chart: Chart) -> Self {
        Self::Chart(chart)
    }
}

impl From<Table> for Block {
    fn from(table: Table) -> Self {
        Self::Table(table)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Advice {
    /// What is wrong, stressed.
    pub(crate) problem: String,
    pub(crate) fix: String,
    /// The command line that tries the fix; empty if there is none.
    pub(crate) command: String,
}

/// One thing learnt, in a sentence or two.
#[derive(Clone, Debug)]
pub(crate) struct Finding {
    pub(crate) text: String,
    pub(crate) mark: Option<Mark>,
}

/// Whether a finding survives other readings, and other plausible values for the unknown numbers.
#[derive(Clone, Debug)]
pub(crate) struct Mark {
    pub(crate) robust: bool,
    /// Such as `holds in 38 of 40 plausible decks`.
    pub(crate) evidence: String,
}

impl Mark {
    pub(crate) fn label(&self) -> &'static str {
        if self.robust { "holds up" } else { "depends on assumptions" }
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

    /// Adds a row that begins with a name.
    pub(crate) fn add_row(&mut self, name: &str, cells: impl IntoIterator<Item = Cell>) {
        self.rows.push(named_row(name, cells));
    }

    /// For each column, whether it holds figures, and so is aligned to the right.
    pub(crate) fn figure_columns(&self) -> Vec<bool> {
        let holds_figures =
            |at: usize| self.rows.iter().any(|row| row.get(at).is_some_and(|it| it.number.is_some()));
        (0..self.headers.len()).map(holds_figures).collect()
    }

    /// For a summary: with its middle left out past `most` rows.
    pub(crate) fn clipped(&self, most: usize) -> Vec<Block> {
        let (count, kept) = (self.rows.len(), most / 2);
        if count <= most {
            return vec![self.clone().into()];
        }
        let mut gap = vec![Cell::default(); self.headers.len()];
        gap[0] = "...".into();
        let rows = [&self.rows[..kept], &[gap], &self.rows[count - kept..]].concat();
        let note =
            format!("{} more rows lie between; --format markdown or --out shows them all.", count - 2 * kept);
        vec![Self { headers: self.headers.clone(), rows }.into(), Block::Note(note)]
    }

    /// For a section: the whole table, if a summary had to clip it.
    pub(crate) fn if_longer_than(self, most: usize) -> Option<Block> {
        (self.rows.len() > most).then(|| self.into())
    }
}

/// A row of a table that begins with a name.
pub(crate) fn named_row(name: &str, cells: impl IntoIterator<Item = Cell>) -> Vec<Cell> {
    std::iter::once(name.into()).chain(cells).collect()
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Cell {
    pub(crate) text: String,
    /// What a figure sorts by. Figures are aligned to the right and never wrapped.
    pub(crate) number: Option<f64>,
    /// Whether it tells of a problem.
    pub(crate) warns: bool,
}

impl Cell {
    pub(crate) fn figure(text: String, number: f64) -> Self {
        Self { text, number: Some(number), warns: false }
    }
}

impl From<String> for Cell {
    fn from(text: String) -> Self {
        Self { text, ..Self::default() }
    }
}

impl From<&str> for Cell {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}
