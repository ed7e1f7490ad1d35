//! One sheet's filled cells. Blank ones take no room, however far apart the rest lie.

use std::ops::Range;

use calamine::Dimensions;

use super::cell::{CellType, trim};
use crate::error::{Place, Problem};
use crate::words::{shorten, thousands};

/// The most that a table may take, on disk and once unzipped.
pub(super) const MAX_MIB: u64 = 64;
const MAX_CELLS: u64 = 10_000_000;
const MAX_SHEETS: usize = 256;

/// A filled cell. Rows and columns are counted from 0 everywhere but in messages.
#[derive(Clone, Debug)]
pub(super) struct RawCell {
    pub(super) row: u32,
    pub(super) column: u32,
    pub(super) kind: CellType,
    /// Whether it held a line end before it was trimmed.
    pub(super) spans_lines: bool,
    text: Range<u32>,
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
        self.spend("", 0)?;
        Ok(Grid { name: Some(shorten(name, 60)), hidden, ..Grid::default() })
    }

    /// Counts `times` cells that each hold `text`.
    pub(super) fn spend(&mut self, text: &str, times: u64) -> Result<(), Problem> {
        self.cells = self.cells.saturating_add(times);
        self.bytes = self.bytes.saturating_add(times.saturating_mul(text.len() as u64));
        match self {
            Self { sheets, .. } if *sheets > MAX_SHEETS => Err(too_much(MAX_SHEETS as u64, "sheets")),
            Self { cells, .. } if *cells > MAX_CELLS => Err(too_much(MAX_CELLS, "cells")),
            Self { bytes, .. } if *bytes > MAX_MIB << 20 => Err(too_much(MAX_MIB, "MiB of text")),
            _ => Ok(()),
        }
    }
}

pub(super) fn too_much(limit: u64, what: &str) -> Problem {
    Problem::new(format!("there are more than {} {what}, the limit for a table", thousands(limit)))
        .fix("Check that it is the right file, and copy only what is needed into a new one.")
}

#[derive(Debug, Default)]
pub(super) struct Grid {
    /// `None` for a text file.
    pub(super) name: Option<String>,
    pub(super) hidden: bool,
    /// In order.
    pub(super) hidden_rows: Vec<u32>,
    /// In a text file, each row's number of cells, blank ones included.
    pub(super) widths: Vec<u32>,
    cells: Vec<RawCell>,
    text: String,
}

impl Grid {
    /// Adds a cell unless it is blank. It must have been counted in the budget.
    pub(super) fn push(&mut self, row: u32, column: u32, kind: CellType, text: &str) {
        let (spans_lines, text, start) = (text.contains('\n'), trim(text), self.text.len() as u32);
        if !text.is_empty() || kind != CellType::Text {
            self.text.push_str(text);
            self.cells.push(RawCell { row, column, kind, spans_lines, text: start..self.text.len() as u32 });
        }
    }

    /// Marks the cells that a filled one is merged over, and puts all in reading order.
    pub(super) fn finish(mut self, merges: &[Dimensions], budget: &mut Budget) -> Result<Self, Problem> {
        self.cells.sort_by_key(|cell| (cell.row, cell.column));
        let filled = self.cells.len();
        for &Dimensions { start, end } in merges {
            let found = self.cells[..filled].binary_search_by_key(&start, |cell| (cell.row, cell.column));
            let Ok(first) = found else { continue };
            let covered =
                (start.0..=end.0).flat_map(|row| (start.1..=end.1).map(move |column| (row, column)));
            for (row, column) in covered.skip(1) {
                budget.spend("", 1)?;
                self.cells.push(RawCell { row, column, kind: CellType::Merged, ..self.cells[first].clone() });
            }
        }
        self.cells.sort_by_key(|cell| (cell.row, cell.column, cell.kind != CellType::Merged));
        self.cells.dedup_by_key(|cell| (cell.row, cell.column));
        self.hidden_rows.sort_unstable();
        Ok(self)
    }

    /// The rows that hold anything; none is empty.
    pub(super) fn rows(&self) -> impl Iterator<Item = &[RawCell]> {
        self.cells.chunk_by(|a, b| a.row == b.row)
    }

    pub(super) fn text(&self, cell: &RawCell) -> &str {
        &self.text[cell.text.start as usize..cell.text.end as usize]
    }

    /// A merged cell's text is given once.
    pub(super) fn texts<'a>(&'a self, row: &'a [RawCell]) -> impl Iterator<Item = &'a str> {
        row.iter().filter(|cell| cell.kind != CellType::Merged).map(|cell| self.text(cell))
    }

    pub(super) fn title(&self) -> &str {
        self.name.as_deref().unwrap_or_default()
    }

    /// `deck.xlsx, sheet "Rooms"`.
    pub(super) fn place(&self, file: &str) -> Place {
        Place::from(file).with(|place| place.sheet.clone_from(&self.name))
    }
}

pub(super) fn row_place(sheet: &Place, row: u32) -> Place {
    sheet.with(|place| place.row = Some(u64::from(row) + 1))
}

pub(super) fn cell_place(sheet: &Place, row: u32, column: u32) -> Place {
    row_place(sheet, row).with(|place| place.column = Some(column_letters(column)))
}

/// `A` for 0, `AA` for 26.
pub(super) fn column_letters(column: u32) -> String {
    let mut letters = (column / 26).checked_sub(1).map(column_letters).unwrap_or_default();
    letters.push(char::from(b'A' + (column % 26) as u8));
    letters
}
