//! Checks each row under one header, and makes a record of it.

use std::sync::Arc;

use super::cell;
use super::grid::{Grid, Merge, RawCell, column_letters};
use super::header::Header;
use super::record::{ExpectedTable, Record, SheetSource, cell_place, row_place};
use crate::error::{Problem, Problems};
use crate::words::quoted;

/// The rows under one header.
pub(super) struct Region<'g> {
    grid: &'g Grid,
    header: Header<'g>,
    source: Arc<SheetSource>,
    implied: Option<(usize, &'static str)>,
    /// The merges that begin below the last row read.
    merges: &'g [Merge],
    /// The latest merge in each heading's column.
    merged: Vec<Option<&'g Merge>>,
    /// The merges that spread one of the table's headings over several columns.
    spread: Vec<&'g Merge>,
    /// In a text file, the most cells that a row may have.
    width: Option<u32>,
}

impl<'g> Region<'g> {
    pub(super) fn new(
        sheet: &str,
        grid: &'g Grid,
        shape: &ExpectedTable,
        header: Header<'g>,
        implied: Option<(usize, &'static str)>,
    ) -> Self {
        let top = header.cells[0].row;
        let names = shape.headings.iter().map(|heading| heading.name);
        let columns = names.zip(header.columns.iter().copied()).collect();
        let source = Arc::new(SheetSource { sheet: sheet.to_owned(), columns });
        // Some programs end every row but the header with a separator.
        let below = &grid.widths[grid.widths.partition_point(|&(row, _)| row <= top)..];
        let width = grid
            .width(top)
            .map(|width| width + u32::from(below.len() > 1 && below.iter().all(|&(_, cells)| cells > width)));
        let merged = vec![None; header.columns.len()];
        let from = |row| &grid.merges[grid.merges.partition_point(|merge| *merge.rows.start() < row)..];
        let on_header = || from(top).iter().take_while(|merge| *merge.rows.start() == top);
        let starting = |&column| on_header().find(|merge| *merge.columns.start() == column);
        let spread = header.columns.iter().flatten().filter_map(starting).collect();
        let merges = from(top.saturating_add(1));
        Self { grid, header, source, implied, merges, merged, spread, width }
    }

    /// The filled cell under each heading.
    fn used<'r>(&self, row: &'r [RawCell]) -> impl Iterator<Item = Option<&'r RawCell>> {
        self.header.columns.iter().map(|&column| cell_in(row, column?))
    }

    pub(super) fn untitled<'r>(&self, row: &'r [RawCell]) -> impl Iterator<Item = &'r RawCell> {
        let width = self.grid.width(self.header.cells[0].row).unwrap_or(u32::MAX);
        row.iter()
            .filter(move |cell| cell.column < width && cell_in(self.header.cells, cell.column).is_none())
    }

    /// As when a sheet was sorted with its header among the rows.
    pub(super) fn looks_like_data(&self, row: &[RawCell]) -> bool {
        let filled = self.used(row).flatten().count();
        filled > 1 && filled * 3 > self.header.columns.iter().flatten().count()
    }

    pub(super) fn repeats_header(&self, row: &[RawCell]) -> bool {
        let same =
            |(a, b): (&RawCell, &RawCell)| a.column == b.column && self.grid.text(a) == self.grid.text(b);
        row.len() == self.header.cells.len() && row.iter().zip(self.header.cells).all(same)
    }

    /// `None` for a row with nothing under the table's headings.
    pub(super) fn record(&mut self, row: &[RawCell]) -> Result<Option<Record>, Problems> {
        self.check_width(row)?;
        self.check_spread(row)?;
        if self.used(row).flatten().all(|cell| cell::is_filler(cell.kind, self.grid.text(cell))) {
            return Ok(None);
        }
        self.check_merges(row[0].row)?;
        let cells = Vec::with_capacity(self.header.columns.len());
        let mut record = Record { cells, source: Arc::clone(&self.source), row: row[0].row };
        let mut problems = Problems::default();
        for (index, cell) in self.used(row).enumerate() {
            let value = cell.map(|cell| cell::value(cell.kind, self.grid.text(cell))).transpose();
            let text = problems.keep(value.map_err(|problem| problem.at(record.place_of(index)))).flatten();
            let implied =
                self.implied.filter(|&(heading, _)| heading == index).map(|(_, text)| text.to_owned());
            record.cells.push(text.or(implied).or_else(|| self.header.columns[index].map(|_| String::new())));
        }
        problems.or(Some(record))
    }

    /// Even a blank cell too many may mean that the others have moved along by one.
    fn check_width(&self, row: &[RawCell]) -> Result<(), Problem> {
        let widths = (self.grid.width(row[0].row), self.grid.width(self.header.cells[0].row), self.width);
        let (Some(cells), Some(titles), Some(most)) = widths else { return Ok(()) };
        let last = &row[row.len() - 1];
        if cells <= most && last.column < titles {
            return Ok(());
        }
        let ending = quoted(self.grid.text(last));
        Err(Problem::new(format!(
            "the row that ends in {ending} has {cells} cells, but the header has {titles}"
        ))
        .at(row_place(&self.source.sheet, last.row))
        .fix("Put a list between quotes, as in \"health -2, sanity -2\", or remove the extra separator."))
    }

    /// A heading merged across columns seems to cover them all, but only the first is read.
    fn check_spread(&self, row: &[RawCell]) -> Result<(), Problem> {
        let lost = self.spread.iter().find_map(|merge| {
            let beside = |cell: &&RawCell| {
                cell.column > *merge.columns.start() && merge.columns.contains(&cell.column)
            };
            Some((row.iter().find(beside)?, self.grid.first_of(merge)?))
        });
        let Some((cell, heading)) = lost else { return Ok(()) };
        let (text, title) = (quoted(self.grid.text(cell)), quoted(self.grid.text(heading)));
        Err(Problem::new(format!("{text} is under {title}, a heading merged across several columns"))
            .at(cell_place(&self.source.sheet, cell.row, cell.column))
            .fix(format!("Move it into column {}, or unmerge the heading.", column_letters(heading.column))))
    }

    /// A merged cell seems to fill every row and column that it covers, but fills only the first.
    fn check_merges(&mut self, row: u32) -> Result<(), Problem> {
        let (begun, later) =
            self.merges.split_at(self.merges.partition_point(|merge| *merge.rows.start() <= row));
        self.merges = later;
        for merge in begun.iter().filter(|merge| merge.rows.contains(&row)) {
            for (latest, column) in self.merged.iter_mut().zip(&self.header.columns) {
                if column.is_some_and(|column| merge.columns.contains(&column)) {
                    *latest = Some(merge);
                }
            }
        }
        let misleading = self.merged.iter().zip(&self.header.columns).find_map(|(merge, &column)| {
            let merge = merge.filter(|merge| merge.rows.contains(&row))?;
            let first = self.grid.first_of(merge)?;
            (first.row != row || Some(first.column) != column).then_some((merge, first))
        });
        let Some((merge, first)) = misleading else { return Ok(()) };
        let last = format!("{}{}", column_letters(*merge.columns.end()), u64::from(*merge.rows.end()) + 1);
        Err(Problem::new(format!("{} is merged with the cells up to {last}", quoted(self.grid.text(first))))
            .at(cell_place(&self.source.sheet, first.row, first.column))
            .fix("Unmerge them and give each its own value. If this is only a title, delete its row."))
    }
}

fn cell_in(row: &[RawCell], column: u32) -> Option<&RawCell> {
    row.binary_search_by_key(&column, |cell| cell.column).ok().map(|index| &row[index])
}
