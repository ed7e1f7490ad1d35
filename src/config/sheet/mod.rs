//! Turns a CSV, TSV, XLSX or ODS file into rows of text under known column names.
//!
//! Each format is read into sparse grids, one a sheet. Then the sheets that hold the table are chosen, and
//! their rows are read under their headers. What is doubtful goes on a receipt for the user to judge.
//! Nothing here knows a game, or what a cell's text means.

mod cell;
mod choose;
mod delimited;
mod grid;
mod header;
mod ods;
pub(crate) mod record;
mod rows;
#[cfg(test)]
mod tests;
mod workbook;
mod xlsx;

use std::path::Path;

use self::grid::{Grid, MAX_MIB};
use self::record::{ExpectedTable, Found};
use super::file::{self, Address};
use crate::error::{Problem, Problems};
use crate::words::counted;

/// Reads a table from `FILE` or `FILE#SHEET,SHEET`. Its notes are its whole receipt.
pub(crate) fn read(path: &Path, shape: &ExpectedTable) -> Result<Found, Problems> {
    let (source, mut found) = open(path, shape)?;
    found.notes.insert(0, format!("{source}: read {}.", counted(found.records.len(), "row")));
    Ok(found)
}

/// As [`read`], for a caller that sums the rows up itself. Also gives the file and the sheets that were read.
pub(super) fn open(path: &Path, shape: &ExpectedTable) -> Result<(String, Found), Problems> {
    let Address { file, part } = Address::of(path);
    let bytes = file::read_bytes(&file, MAX_MIB, "a table")?;
    read_bytes(&file.display().to_string(), &bytes, part.as_deref(), shape)
}

/// Reads these `sheets` of a file, or else all that hold the table. Messages call the file `label`.
pub(super) fn read_bytes(
    label: &str,
    bytes: &[u8],
    sheets: Option<&str>,
    shape: &ExpectedTable,
) -> Result<(String, Found), Problems> {
    let grids = grids(label, bytes, shape).map_err(|problem| problem.at(label))?;
    let choice = choose::sheets(label, &grids, sheets, shape).map_err(|problem| problem.at(label))?;
    let mut found = rows::read(label, &choice.read, shape)?;
    found.notes.splice(0..0, choice.note(label));
    Ok((choice.source(label), found))
}

/// The format is judged by the content, and not by the file's name.
fn grids(label: &str, bytes: &[u8], shape: &ExpectedTable) -> Result<Vec<Grid>, Problem> {
    let other = match bytes {
        [b'P', b'K', 3 | 5, ..] => return workbook::read(bytes),
        [0xd0, 0xcf, 0x11, 0xe0, ..] => "an old Excel workbook (.xls), or one locked with a password",
        [b'%', b'P', b'D', b'F', ..] => "a PDF",
        [b'<', b'?' | b'!' | b'h' | b't', ..] => "a web page or an XML file",
        _ => return Ok(vec![delimited::read(label, &file::decode(bytes)?, shape.headings)?]),
    };
    Err(Problem::new(format!("this is {other}, which cannot be read as a table")).fix(workbook::SAVE_AS))
}
