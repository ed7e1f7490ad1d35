//! The receipt: what came of reading the user's files.

use super::document::{Block, Document, Section};
use crate::analysis::distinct;
use crate::analysis::results::Run;
use crate::schema::change::Change;
use crate::words::counted;

/// The most tables that a summary tells of.
const MAX_IN_SUMMARY: usize = 6;

pub(crate) struct Receipt {
    /// A sentence on what each table holds.
    tables: Vec<String>,
    /// What was said while reading.
    pub(crate) notes: Vec<String>,
}

impl Receipt {
    pub(crate) fn new<'a>(changes: impl IntoIterator<Item = &'a Change>, notes: &[String]) -> Self {
        let files = changes.into_iter().flat_map(|change| &change.files);
        let tables: Vec<_> = files.filter_map(|file| file.receipt.as_ref()).collect();
        Self {
            tables: distinct(tables.iter().map(|table| table.contents.clone())),
            notes: distinct(notes.iter().chain(tables.iter().flat_map(|table| &table.notes)).cloned()),
        }
    }

    /// Where no table was read, a run's own notes are about its player, and belong elsewhere.
    pub(crate) fn of_runs(runs: &[Run], notes: &[String]) -> Self {
        let mut receipt = Self::new(runs.iter().flat_map(|run| &run.settings), notes);
        if receipt.tables.is_empty() {
            receipt.notes.retain(|note| !runs.iter().any(|run| run.notes.contains(note)));
        }
        receipt
    }

    pub(crate) fn lines(&self) -> Vec<String> {
        [&self.tables[..], &self.notes].concat()
    }

    /// The summary ends with the tables. A terminal has shown the notes already, so they go in a section.
    pub(crate) fn added_to(&self, mut document: Document) -> Document {
        let (shown, more) = self.tables.split_at(self.tables.len().min(MAX_IN_SUMMARY));
        let mut sentences: Vec<String> = shown.iter().map(|line| format!("Read {line}")).collect();
        if !more.is_empty() {
            sentences.push(format!("Read {}; --out lists them.", counted(more.len(), "more table")));
        }
        document.summary.extend(sentences.into_iter().map(Block::Note));
        if !self.notes.is_empty() || !more.is_empty() {
            let blocks = self.lines().into_iter().map(Block::Text).collect();
            let section =
                Section { title: "What was read".to_owned(), command: document.command.clone(), blocks };
            document.sections.insert(0, section);
        }
        document
    }
}
