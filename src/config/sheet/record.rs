//! The table that is looked for, and the rows that are found.

use std::collections::HashMap;
use std::sync::Arc;

use super::grid::{column_letters, row_place};
use crate::error::{Place, Problems};

/// A column that a table may have.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Heading {
    pub(crate) name: &'static str,
    pub(crate) aliases: &'static [&'static str],
    pub(crate) required: bool,
    /// Under any other heading, a cell that a spreadsheet holds as a time has been spoilt.
    pub(crate) holds_durations: bool,
}

impl Heading {
    pub(crate) const fn new(name: &'static str, aliases: &'static [&'static str], required: bool) -> Self {
        Self { name, aliases, required, holds_durations: false }
    }
}

/// The table to look for.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ExpectedTable<'a> {
    /// In the plural. A sheet with this name, or its singular, is this table.
    pub(crate) name: &'static str,
    pub(crate) headings: &'a [Heading],
    /// A column that a sheet's name may stand in for, and its choices: "Rooms" needs no `deck`.
    pub(crate) by_sheet: Option<(&'static str, &'static [&'static str])>,
    /// The other tables that may share the workbook.
    pub(crate) others: &'a [(&'static str, &'a [Heading])],
    /// A table laid over another needs only `id` or `name`.
    pub(crate) partial: bool,
    pub(crate) max_rows: usize,
}

/// One row of the table.
#[derive(Clone, Debug)]
pub(crate) struct Record {
    /// The trimmed text under each heading, or `None` if the sheet has no such column.
    pub(crate) cells: Vec<Option<String>>,
    /// The filled cells of the columns that are ignored.
    pub(in crate::config) ignored: Vec<(u32, String)>,
    pub(in crate::config) source: Arc<SheetSource>,
    /// Counted from 0.
    pub(in crate::config) row: u32,
}

impl Record {
    /// How the sheet spells one of the table's headings, in kebab-case.
    pub(in crate::config) fn title_of(&self, heading: usize) -> Option<&str> {
        self.source.titles.get(&self.source.columns.get(heading)?.1?).map(String::as_str)
    }

    /// Its cell in the first ignored column that has one of these titles.
    pub(in crate::config) fn ignored_under(&self, titles: &[&str]) -> Option<&str> {
        let is_wanted =
            |column| self.source.titles.get(column).is_some_and(|title| titles.contains(&&**title));
        self.ignored.iter().find(|(column, _)| is_wanted(column)).map(|(_, text)| text.as_str())
    }

    /// `deck.xlsx, sheet "Rooms", row 7`.
    pub(crate) fn place(&self) -> Place {
        row_place(&self.source.sheet, self.row)
    }

    /// `deck.xlsx, sheet "Rooms", row 7, column D (effect)`; only the row if there is no such column.
    pub(crate) fn place_of(&self, heading: usize) -> Place {
        let Some(&(name, Some(column))) = self.source.columns.get(heading) else { return self.place() };
        self.place().with(|place| place.column = Some(format!("{} ({name})", column_letters(column))))
    }
}

/// What the records under one header share.
#[derive(Debug)]
pub(in crate::config) struct SheetSource {
    pub(in crate::config) sheet: Place,
    /// Each heading's name, and the column that it stands in.
    pub(in crate::config) columns: Vec<(&'static str, Option<u32>)>,
    /// The header's cells, by their columns.
    pub(in crate::config) titles: HashMap<u32, String>,
}

/// What a file holds.
#[derive(Debug, Default)]
pub(crate) struct Found {
    pub(crate) records: Vec<Record>,
    /// The lines of its receipt, each beginning with the file's name.
    pub(crate) notes: Vec<String>,
    /// Faults of single rows, which are left out of `records`.
    pub(crate) problems: Problems,
}
