//! Makes a record of each row under a header.

use std::sync::Arc;

use indexmap::IndexMap;

use super::cell::{self, CellType};
use super::choose;
use super::grid::{Grid, RawCell, column_letters, row_place, too_much};
use super::header::{self, Names};
use super::record::{ExpectedTable, Found, Heading, Record, SheetSource};
use crate::error::{Problem, Problems};
use crate::words::{kebab, quoted, some_of};

const TOTALS: [&str; 6] = ["total", "totals", "subtotal", "grand total", "sum", "average"];

/// The rows of one table, from all its sheets.
pub(super) fn read(file: &str, grids: &[&Grid], shape: &ExpectedTable) -> Result<Found, Problems> {
    let (found, remarks) = (Found::default(), Remarks::default());
    let mut rows = Rows { file, shape, has_several_sheets: grids.len() > 1, found, remarks, count: 0 };
    let mut faults = Problems::default();
    for grid in grids {
        faults.keep(rows.read_sheet(grid));
    }
    if !faults.is_empty() {
        faults.keep(rows.found.problems.or(()));
        return Err(faults);
    }
    Ok(Found { notes: rows.remarks.notes(file), ..rows.found })
}

/// The rows of one table, as they are gathered from its sheets.
struct Rows<'a> {
    file: &'a str,
    shape: &'a ExpectedTable<'a>,
    has_several_sheets: bool,
    found: Found,
    remarks: Remarks,
    /// Rows met so far, faulty ones included.
    count: usize,
}

/// A header, matched to the table's headings.
struct Header<'g> {
    headings: &'g [Heading],
    grid: &'g Grid,
    cells: &'g [RawCell],
    source: Arc<SheetSource>,
    implied: Option<(usize, &'static str)>,
    /// In a text file, whether every row but the header ends with a separator, as some programs write them.
    rows_are_wider: bool,
}

impl<'a> Rows<'a> {
    /// Reads a sheet from its first header down. A later header governs the rows below it.
    fn read_sheet(&mut self, grid: &Grid) -> Result<(), Problems> {
        let (shape, names, sheet) = (self.shape, Names::new(self.shape.headings), grid.place(self.file));
        let first = names.header(grid).ok_or_else(|| header::not_found(&sheet, grid, shape))?;
        let mut header = self.header(grid, first)?;
        let width = |row: &[RawCell]| grid.widths.get(row[0].row as usize);
        let below = || grid.rows().filter(|row| row[0].row > first[0].row);
        header.rows_are_wider = below().count() > 1 && below().all(|row| width(row) > width(first));
        let mut has_begun = false;
        for row in grid.rows() {
            let mut present = names.among(grid.texts(row));
            let is_header = present.len() > 1 && {
                present.extend(header.implied.map(|(heading, _)| heading));
                header::missing(shape, &present).is_empty()
            };
            has_begun |= is_header || row[0].row == first[0].row;
            if !has_begun {
                if header.used(row).flatten().filter(|cell| cell.kind == CellType::Text).count() > 1 {
                    self.remark(Remark::AboveHeader, &header, row, "");
                }
            } else if grid.texts(row).eq(grid.texts(header.cells)) && row[0].column == header.cells[0].column
            {
                continue;
            } else if is_header {
                header = Header { rows_are_wider: header.rows_are_wider, ..self.header(grid, row)? };
            } else if is_total(grid, row) {
                self.remark(Remark::Total, &header, row, "");
            } else {
                self.read_row(&header, row);
            }
            if self.count > shape.max_rows {
                return Err(too_much(shape.max_rows as u64, "rows").at(row_place(&sheet, row[0].row)).into());
            }
        }
        Ok(())
    }

    fn header<'g>(&mut self, grid: &'g Grid, cells: &'g [RawCell]) -> Result<Header<'g>, Problems>
    where
        'a: 'g,
    {
        let (sheet, implied) = (grid.place(self.file), choose::implied(grid, self.shape));
        let implied_heading = implied.map(|(heading, _)| heading);
        let columns = header::bind(&sheet, grid, cells, self.shape, implied_heading)?;
        for cell in
            cells.iter().filter(|it| it.kind != CellType::Merged && !columns.contains(&Some(it.column)))
        {
            self.remarks.add(Remark::IgnoredColumn, quoted(grid.text(cell)));
        }
        for (index, heading) in self.shape.headings.iter().enumerate() {
            let has_default = !matches!(heading.name, "id" | "name" | "assumed");
            if has_default && columns[index].is_none() && implied_heading != Some(index) {
                self.remarks.add(Remark::AbsentColumn, quoted(heading.name));
            }
        }
        let columns = self.shape.headings.iter().map(|heading| heading.name).zip(columns).collect();
        let titles = cells.iter().map(|cell| (cell.column, kebab(grid.text(cell)))).collect();
        Ok(Header {
            headings: self.shape.headings,
            grid,
            cells,
            source: Arc::new(SheetSource { sheet, columns, titles }),
            implied,
            rows_are_wider: false,
        })
    }

    fn read_row(&mut self, header: &Header, row: &[RawCell]) {
        let grid = header.grid;
        for cell in row.iter().filter(|cell| cell.kind != CellType::Merged) {
            if cell_in(header.cells, cell.column).is_none_or(|title| title.kind == CellType::Merged) {
                self.remarks
                    .add(Remark::IgnoredColumn, format!("{} (no heading)", column_letters(cell.column)));
            }
            if cell.spans_lines {
                let more = grid.text(cell).split_once('\n').map_or(grid.text(cell), |(_, more)| more);
                self.remark(Remark::SpansLines, header, row, &format!(" goes on with {}", quoted(more)));
            }
        }
        if header.used(row).flatten().all(|cell| cell::is_filler(cell.kind, grid.text(cell))) {
            return;
        }
        if grid.hidden_rows.binary_search(&row[0].row).is_ok() {
            self.remark(Remark::Hidden, header, row, "");
        }
        self.count += 1;
        self.found.records.extend(self.found.problems.keep(header.record(row)));
    }

    /// Notes a row by its number and its name, or else its first cell.
    fn remark(&mut self, remark: Remark, header: &Header, row: &[RawCell], more: &str) {
        let named = header.source.columns.iter().find(|(name, _)| *name == "name");
        let name = named.and_then(|&(_, column)| cell_in(row, column?)).unwrap_or(&row[0]);
        let sheet =
            if self.has_several_sheets { format!(" of \"{}\"", header.grid.title()) } else { String::new() };
        let (name, number) = (quoted(header.grid.text(name)), u64::from(row[0].row) + 1);
        self.remarks.add(remark, format!("{name} (row {number}{sheet}){more}"));
    }
}

impl Header<'_> {
    /// The filled cell under each heading.
    fn used<'r>(&self, row: &'r [RawCell]) -> impl Iterator<Item = Option<&'r RawCell>> {
        self.source.columns.iter().map(|&(_, column)| cell_in(row, column?))
    }

    fn record(&self, row: &[RawCell]) -> Result<Record, Problems> {
        let is_read = |cell: &RawCell| self.source.columns.iter().any(|it| it.1 == Some(cell.column));
        let ignored =
            row.iter().filter(|it| !is_read(it)).map(|it| (it.column, self.grid.text(it).to_owned()));
        let mut record = Record {
            cells: Vec::new(),
            ignored: ignored.collect(),
            source: Arc::clone(&self.source),
            row: row[0].row,
        };
        // Even a blank cell too many may mean that the others have moved along by one.
        let (width, last) = (|row: u32| self.grid.widths.get(row as usize).copied(), &row[row.len() - 1]);
        if let (Some(cells), Some(titles)) = (width(record.row), width(self.cells[0].row))
            && (cells > titles + u32::from(self.rows_are_wider) || last.column >= titles)
        {
            let ending = quoted(self.grid.text(last));
            let cause =
                format!("the row that ends in {ending} has {cells} cells, but the header has {titles}");
            let fix =
                "Put a list between quotes, as in \"health -2, sanity -2\", or remove the extra separator.";
            return Err(Problem::new(cause).at(record.place()).fix(fix).into());
        }
        // A title that is merged across the table is one mistake, and not one for each column.
        let covered = self.used(row).flatten().filter(|cell| cell.kind == CellType::Merged).count();
        if covered > 1 && self.grid.texts(row).count() == 1 {
            let problem =
                Problem::new(format!("{} is merged across the row", quoted(self.grid.text(&row[0]))));
            return Err(problem.at(record.place()).fix("Delete a title's row, or unmerge its cells.").into());
        }
        let mut problems = Problems::default();
        for (index, cell) in self.used(row).enumerate() {
            let value = cell.map(|cell| cell::value(cell.kind, self.grid.text(cell), &self.headings[index]));
            let text = value.and_then(|it| problems.keep(it.map_err(|why| why.at(record.place_of(index)))));
            let implied = self.implied.filter(|&(heading, _)| heading == index).map(|(_, text)| text);
            let blank = self.source.columns[index].1.map(|_| "");
            record.cells.push(text.or(implied.or(blank).map(str::to_owned)));
        }
        problems.or(record)
    }
}

fn cell_in(row: &[RawCell], column: u32) -> Option<&RawCell> {
    row.binary_search_by_key(&column, |cell| cell.column).ok().map(|index| &row[index])
}

/// On a deck's own sheet, `Total, 40` would otherwise be forty copies of a card.
fn is_total(grid: &Grid, row: &[RawCell]) -> bool {
    let label = grid.text(&row[0]).trim_end_matches(':');
    let is_number = |text: &str| text.chars().all(|c| c.is_ascii_digit() || "-.,".contains(c));
    TOTALS.iter().any(|word| label.eq_ignore_ascii_case(word)) && grid.texts(&row[1..]).all(is_number)
}

/// What the reader met that the user should judge. Each kind is said once, however many rows it is in.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Remark {
    AboveHeader,
    Total,
    Hidden,
    SpansLines,
    IgnoredColumn,
    /// Said only beside an ignored column, which may have been meant for it.
    AbsentColumn,
}

/// Each remark with a row or column that it is about, in the order in which they were met.
/// The key has that in lower case.
#[derive(Default)]
struct Remarks(IndexMap<(Remark, String), String>);

impl Remarks {
    fn add(&mut self, remark: Remark, about: String) {
        self.0.entry((remark, about.to_lowercase())).or_insert(about);
    }

    fn notes(&self, file: &str) -> Vec<String> {
        let list = |remark: Remark| {
            let items: Vec<&String> =
                self.0.iter().filter(|((kind, _), _)| *kind == remark).map(|it| it.1).collect();
            (!items.is_empty()).then(|| some_of(&items, "and"))
        };
        let defaults = list(Remark::AbsentColumn)
            .map(|it| format!(" Left at their defaults, for want of a column: {it}."));
        let kinds = [
            (Remark::AboveHeader, "ignored above the header", ""),
            (Remark::Total, "ignored as totals", ""),
            (Remark::Hidden, "hidden, but read", " Delete any row that should not count."),
            (
                Remark::SpansLines,
                "a cell spans lines",
                " In a CSV file, a stray \" can swallow the rows below it.",
            ),
            (Remark::IgnoredColumn, "ignored columns", &defaults.unwrap_or_default()),
        ];
        let note = |&(remark, what, advice): &(Remark, &str, &str)| {
            Some(format!("{file}: {what}: {}.{advice}", list(remark)?))
        };
        kinds.iter().filter_map(note).collect()
    }
}
