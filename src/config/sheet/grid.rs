//! One sheet's filled cells. Blank ones take no room, however far apart the rest lie.

use std::ops::{Range, RangeInclusive};

use super::cell::{CellType, trim};
use super::record::MAX_MIB;
use crate::error::Problem;
use crate::words::{shorten, thousands};
use std::fmt::Display;

const MAX_CELLS: u64 = 10_000_000;
const MAX_SHEETS: usize = 256;

/// A filled cell.
#[derive(Clone, Debug)]
pub(super) struct RawCell {
    pub(super) row: u32,
    pub(super) column: u32,
    pub(super) kind: CellType,
    text: Range<u32>,
}

/// Cells shown as one, whose value is stored only in the first.
#[derive(Clone, Debug)]
pub(super) struct Merge {
    pub(super) rows: RangeInclusive<u32>,
    pub(super) columns: RangeInclusive<u32>,
}

/// What a file has unfolded to so far. A small workbook can repeat one cell without end.
#[derive(Default)]
pub(super) struct Budget {
    sheets: usize,
    cells: u64,
    bytes: u64,
}

impl Budget {
    pub(super) fn sheet(&mut self, name: &str, hidden: bool) -> Result<Grid, Problem> {
        self.sheets += 1;
        if self.sheets > MAX_SHEETS {
            return Err(too_much(&format!("{MAX_SHEETS} sheets")));
        }
        Ok(Grid { name: Some(shorten(name, 60)), hidden, ..Grid::default() })
    }

    /// Counts `times` cells that each hold `text`.
    pub(super) fn spend(&mut self, text: &str, times: u64) -> Result<(), Problem> {
        self.cells = self.cells.saturating_add(times);
        self.bytes = self.bytes.saturating_add(times.saturating_mul(text.len() as u64));
        if self.cells > MAX_CELLS {
            return Err(too_much(&format!("{} cells", thousands(MAX_CELLS))));
        }
        if self.bytes > MAX_MIB << 20 {
            return Err(too_much(&format!("{MAX_MIB} MiB of text")));
        }
        Ok(())
    }
}

fn too_much(limit: &str) -> Problem {
    Problem::new(format!("the file holds more than {limit}, the limit for a table"))
        .fix("Copy only the table into a new file.")
}

#[derive(Debug, Default)]
pub(super) struct Grid {
    /// `None` for a text file.
    pub(super) name: Option<String>,
    pub(super) hidden: bool,
    pub(super) merges: Vec<Merge>,
    /// In a text file, each filled row and its number of cells, blank ones included.
    pub(super) widths: Vec<(u32, u32)>,
    cells: Vec<RawCell>,
    text: String,
}

impl Grid {
    /// Adds a cell unless it is blank. It must have been counted in the budget.
    pub(super) fn push(&mut self, row: u32, column: u32, kind: CellType, text: &str) {
        let text = trim(text);
        if text.is_empty() && kind == CellType::Text {
            return;
        }
        let start = self.text.len() as u32;
        self.text.push_str(text);
        self.cells.push(RawCell { row, column, kind, text: start..self.text.len() as u32 });
    }

    /// Puts cells and merges in reading order, which a workbook need not keep.
    pub(super) fn sorted(mut self) -> Self {
        self.cells.sort_by_key(|cell| (cell.row, cell.column));
        self.merges.sort_by_key(|merge| *merge.rows.start());
        self
    }

    /// The rows that hold anything; none is empty.
    pub(super) fn rows(&self) -> impl Iterator<Item = &[RawCell]> + Clone {
        self.cells.chunk_by(|a, b| a.row == b.row)
    }

    pub(super) fn text(&self, cell: &RawCell) -> &str {
        &self.text[cell.text.start as usize..cell.text.end as usize]
    }

    pub(super) fn texts<'a>(&'a self, row: &'a [RawCell]) -> impl Iterator<Item = &'a str> {
        row.iter().map(|cell| self.text(cell))
    }

    /// The cell that holds a merge's value, unless that is blank.
    pub(super) fn first_of(&self, merge: &Merge) -> Option<&RawCell> {
        let corner = (*merge.rows.start(), *merge.columns.start());
        let index = self.cells.binary_search_by_key(&corner, |cell| (cell.row, cell.column));
        index.ok().map(|index| &self.cells[index])
    }

    pub(super) fn width(&self, row: u32) -> Option<u32> {
        self.widths.binary_search_by_key(&row, |&(row, _)| row).ok().map(|index| self.widths[index].1)
    }

    /// `deck.xlsx, sheet "Rooms"`.
    pub(super) fn place(&self, file: &str) -> String {
        self.name.as_ref().map_or_else(|| file.to_owned(), |name| format!("{file}, sheet \"{name}\""))
    }
}

/// `A` for 0, `AA` for 26.
pub(super) fn column_letters(column: u32) -> String {
    let mut letters = (column / 26).checked_sub(1).map(column_letters).unwrap_or_default();
    letters.push(char::from(b'A' + (column % 26) as u8));
    letters
}

/// Why a workbook could not be read into grids.
pub(super) fn damaged(reason: impl Display) -> Problem {
    Problem::new(format!("the workbook is damaged or cut short ({})", shorten(&reason.to_string(), 80)))
        .fix("Copy or download it again, or open it in a spreadsheet and save it anew.")
}
