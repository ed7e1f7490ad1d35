//! Turns a CSV, TSV, XLSX or ODS file into rows of text under known column names.
//!
//! Each format is read into sparse grids, one a sheet. Then the sheets that hold the table are
//! chosen, their headers are matched to its headings, and their rows are checked. Nothing here
//! knows a game, or what a cell's text means.

mod block;
mod cell;
mod choose;
mod delimited;
mod format;
mod grid;
mod header;
mod ods;
mod table;
#[cfg(test)]
mod tests;
mod xlsx;

use std::path::Path;
use std::sync::Arc;

use super::file;
use crate::error::{Place, Problems};
use grid::column_letters;
use header::Names;

/// The most that a table may take, on disk and once unzipped.
const MAX_MIB: u64 = 64;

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
    pub(crate) most_rows: usize,
}

/// One row of the table.
#[derive(Clone, Debug)]
pub(crate) struct Record {
    /// The trimmed text under each heading, or `None` if the sheet has no such column.
    pub(crate) cells: Vec<Option<String>>,
    source: Arc<SheetSource>,
    row: u32,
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
struct SheetSource {
    sheet: String,
    /// Each heading's name, and the column that it stands in.
    columns: Vec<(&'static str, Option<u32>)>,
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

/// Reads a table from a file, whose format is judged by its content.
pub(crate) fn read(path: &Path, shape: &ExpectedTable) -> Result<Found, Problems> {
    let bytes = file::read_bytes(path, MAX_MIB, "a table")?;
    read_bytes(&path.display().to_string(), &bytes, shape)
}

/// Reads a table from CSV or TSV text. Messages call it `label`.
pub(crate) fn read_text(label: &str, text: &str, shape: &ExpectedTable) -> Result<Found, Problems> {
    let names = Names::new(shape.headings);
    let grid = delimited::read(label, &file::plain_lines(text), &names).map_err(|found| found.at(label))?;
    table::gather(label, &[grid], shape, &names)
}

fn read_bytes(label: &str, bytes: &[u8], shape: &ExpectedTable) -> Result<Found, Problems> {
    match format::open(bytes).map_err(|problem| problem.at(label))? {
        format::Content::Text(text) => read_text(label, &text, shape),
        format::Content::Sheets(grids) => table::gather(label, &grids, shape, &Names::new(shape.headings)),
    }
}

/// Rows and columns are counted from 0 everywhere but in messages.
fn row_place(sheet: &str, row: u32) -> String {
    format!("{sheet}, row {}", u64::from(row) + 1)
}

fn cell_place(sheet: &str, row: u32, column: u32) -> String {
    format!("{}, column {}", row_place(sheet, row), column_letters(column))
}
