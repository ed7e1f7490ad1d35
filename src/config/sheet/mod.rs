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
pub(crate) mod record;
mod table;
#[cfg(test)]
mod tests;
mod xlsx;

use std::path::Path;

use header::Names;

use self::record::{ExpectedTable, Found, MAX_MIB};
use super::file;
use crate::error::Problems;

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
