//! The table that is looked for, and the rows that are found.

use std::sync::Arc;

use super::grid::column_letters;
use crate::error::{Place, Problems};

/// The most that a table may take, on disk and once unzipped.
pub(super) const MAX_MIB: u64 = 64;

/// A column that a table may have.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Heading {
    pub(crate) name: &'static str,
    pub(crate) aliases: &'static [&'static str],
    pub(crate) required: bool,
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
    pub(super) source: Arc<SheetSource>,
    pub(super) row: u32,
}

impl Record {
    /// `deck.xlsx, sheet "Rooms", row 7`.
    pub(crate) fn place(&self) -> Place {
        row_place(&self.source.sheet, self.row).into()
    }

    /// `deck.xlsx, sheet "Rooms", row 7, column D (effect)`; only the row if there is no such column.
    pub(crate) fn place_of(&self, heading: usize) -> Place {
        match self.source.columns.get(heading) {
            Some(&(name, Some(column))) => {
                format!("{} ({name})", cell_place(&self.source.sheet, self.row, column)).into()
            }
            _ => self.place(),
        }
    }
}

/// What the records under one header share.
#[derive(Debug)]
pub(super) struct SheetSource {
    pub(super) sheet: String,
    /// Each heading's name, and the column that it stands in.
    pub(super) columns: Vec<(&'static str, Option<u32>)>,
}

/// What a file holds.
#[derive(Debug, Default)]
pub(crate) struct Found {
    pub(crate) records: Vec<Record>,
    /// Sentences on what was ignored, each beginning with the file's name.
    pub(crate) notes: Vec<String>,
    /// Faults of single rows, which are left out of `records`.
    pub(crate) problems: Problems,
}

/// Rows and columns are counted from 0 everywhere but in messages.
pub(super) fn row_place(sheet: &str, row: u32) -> String {
    format!("{sheet}, row {}", u64::from(row) + 1)
}

pub(super) fn cell_place(sheet: &str, row: u32, column: u32) -> String {
    format!("{}, column {}", row_place(sheet, row), column_letters(column))
}
