//! Gathers one table from the sheets of a file, and notes what was left out.

use std::collections::BTreeSet;

use super::block::Region;
use super::choose::{self, SheetRole};
use super::grid::{Grid, RawCell, column_letters};
use super::header::{self, Names};
use super::record::{ExpectedTable, Found, row_place};
use crate::error::{Problem, Problems};
use crate::words::{counted, listed, quoted, thousands};

/// Names in one note before the rest are only counted.
const MAX_NAMED: usize = 12;

const TOTALS: [&str; 6] = ["total", "totals", "subtotal", "grand total", "sum", "average"];

/// The table, from all the sheets of a file that hold it.
pub(super) fn gather(
    file: &str,
    grids: &[Grid],
    shape: &ExpectedTable,
    names: &Names,
) -> Result<Found, Problems> {
    let mut table = Extract { shape, names, found: Found::default(), ignored: Vec::new(), rows: 0 };
    let mut faults = Problems::default();
    let (mut read, mut passed) = (Vec::new(), Vec::new());
    let is_filled = |grid: &Grid| grid.rows().next().is_some() && !grid.hidden;
    let only_one = grids.iter().filter(|grid| is_filled(grid)).count() == 1;
    for grid in grids {
        let sheet = grid.place(file);
        let alone = grids.len() == 1 || only_one && is_filled(grid);
        let title = format!("\"{}\"", grid.name.as_deref().unwrap_or_default());
        match faults.keep(choose::judge(&sheet, grid, (shape, names), alone)) {
            Some(SheetRole::Ours { header, implied }) => {
                faults.keep(table.sheet(&sheet, grid, header, implied));
                read.push(title);
            }
            Some(SheetRole::PassedOver) => passed.push(if grid.hidden { title + " (hidden)" } else { title }),
            Some(SheetRole::Unrelated) | None => {}
        }
        if table.rows > shape.max_rows {
            break;
        }
    }
    let Extract { mut found, ignored, .. } = table;
    if let Err(mut faults) = faults.or(()) {
        faults.keep(found.problems.or(()));
        return Err(faults);
    }
    if read.is_empty() {
        let looked = if passed.is_empty() { String::new() } else { format!(" among {}", some_of(&passed)) };
        let fix = format!("Name the sheet \"{}\". {}", shape.name, header::needs(shape));
        return Err(Problem::new(format!("no sheet of {} was found{looked}", shape.name))
            .at(file)
            .fix(fix)
            .into());
    }
    if read.len() > 1 {
        found.notes.push(format!("{file}: read {} from the {}.", shape.name, named("sheet", &read)));
    }
    if !passed.is_empty() {
        found.notes.push(format!(
            "{file}: looking for {}, passed over the {}.",
            shape.name,
            named("sheet", &passed)
        ));
    }
    let mut seen = BTreeSet::new();
    let ignored: Vec<String> = ignored.into_iter().filter(|text| seen.insert(text.to_lowercase())).collect();
    if !ignored.is_empty() {
        found.notes.push(format!("{file}: ignored the {}.", named("column", &ignored)));
    }
    Ok(found)
}

struct Extract<'a> {
    shape: &'a ExpectedTable<'a>,
    names: &'a Names<'a>,
    found: Found,
    ignored: Vec<String>,
    /// Rows met so far, faulty ones included.
    rows: usize,
}

impl Extract<'_> {
    /// Reads a sheet from its first header down. A later header governs the rows below it.
    fn sheet(
        &mut self,
        sheet: &str,
        grid: &Grid,
        first: &[RawCell],
        implied: Option<(usize, &'static str)>,
    ) -> Result<(), Problems> {
        let (shape, names) = (self.shape, self.names);
        let begin = |cells, ignored: &mut Vec<String>| {
            let header = header::bind(sheet, grid, cells, (shape, names), implied.map(|(index, _)| index))?;
            ignored.extend(header.ignored.iter().map(|text| quoted(text)));
            Ok::<_, Problems>(Region::new(sheet, grid, shape, header, implied))
        };
        let mut block = begin(first, &mut self.ignored)?;
        let above = grid.rows().take_while(|row| row[0].row < first[0].row);
        let stranded = above.filter(|row| block.looks_like_data(row)).count();
        if stranded > 0 {
            let (rows, place) = (counted(stranded, "row"), row_place(sheet, first[0].row));
            self.found.notes.push(format!("{place}: ignored {rows} of data above this header."));
        }
        let (mut untitled, mut totals) = (BTreeSet::new(), Vec::new());
        for row in grid.rows().skip_while(|row| row[0].row <= first[0].row) {
            if block.repeats_header(row) {
                continue;
            }
            if self.is_header(grid, row, implied.map(|(index, _)| index)) {
                block = begin(row, &mut self.ignored)?;
            } else if is_total(grid, row) {
                totals.push((u64::from(row[0].row) + 1).to_string());
            } else {
                untitled.extend(block.untitled(row).map(|cell| cell.column));
                let Some(record) = block.record(row).transpose() else { continue };
                self.found.records.extend(self.found.problems.keep(record));
            }
            self.rows += 1;
            if self.rows > shape.max_rows {
                let limit = thousands(shape.max_rows as u64);
                let cause =
                    format!("there are more than {limit} rows, the limit for a table of {}", shape.name);
                let fix = "Delete the rows that are not needed.";
                return Err(Problem::new(cause).at(row_place(sheet, row[0].row)).fix(fix).into());
            }
        }
        if !totals.is_empty() {
            self.found.notes.push(format!("{sheet}: ignored the totals in {}.", named("row", &totals)));
        }
        if !untitled.is_empty() {
            let columns = named("column", &untitled.into_iter().map(column_letters).collect::<Vec<_>>());
            self.found.notes.push(format!("{sheet}: ignored the cells under no heading in {columns}."));
        }
        Ok(())
    }

    fn is_header(&self, grid: &Grid, row: &[RawCell], implied: Option<usize>) -> bool {
        let found: Vec<usize> = grid.texts(row).filter_map(|text| self.names.find(text)).collect();
        let present = |index| found.contains(&index) || implied == Some(index);
        found.len() > 1 && header::missing(self.shape, present).is_empty()
    }
}

/// On a deck's own sheet, `Total, 40` would otherwise be forty copies of a card.
fn is_total(grid: &Grid, row: &[RawCell]) -> bool {
    let label = grid.text(&row[0]).trim_end_matches(':');
    let is_number = |text: &str| text.chars().all(|c| c.is_ascii_digit() || "-.,".contains(c));
    TOTALS.iter().any(|word| label.eq_ignore_ascii_case(word)) && grid.texts(&row[1..]).all(is_number)
}

/// `column A`, or `columns A and B`.
fn named(noun: &str, names: &[String]) -> String {
    format!("{noun}{} {}", if names.len() == 1 { "" } else { "s" }, some_of(names))
}

fn some_of(names: &[String]) -> String {
    match names.split_at_checked(MAX_NAMED) {
        Some((first, rest)) if !rest.is_empty() => format!("{} and {} more", first.join(", "), rest.len()),
        _ => listed(names, "and"),
    }
}
