//! CSV and TSV.

use super::cell::{CellType, trim};
use super::grid::{Budget, Grid, cell_place, row_place, too_much};
use super::header::{Names, SEARCHED_ROWS};
use super::record::Heading;
use crate::error::Problem;
use crate::words::quoted;

/// As many as a spreadsheet has.
const MAX_COLUMNS: usize = 16_384;

/// Reads text whose lines end in `\n`.
pub(super) fn read(label: &str, text: &str, headings: &[Heading]) -> Result<Grid, Problem> {
    let separator = likely_separator(text, &Names::new(headings));
    if let Some(row) = text.lines().position(|line| line.split(separator).nth(MAX_COLUMNS).is_some()) {
        return Err(too_much(MAX_COLUMNS as u64, "cells in a row").at(row_place(&label.into(), row as u32)));
    }
    // With a last line end added, every unclosed quote swallows at least one.
    let text = bare_quotes(text, separator) + "\n";
    let mut builder = csv::ReaderBuilder::new();
    builder.has_headers(false).flexible(true).delimiter(separator as u8);
    let mut reader = builder.from_reader(text.as_bytes());
    let (mut grid, mut budget, mut record) = (Grid::default(), Budget::default(), csv::StringRecord::new());
    let mut start = 0;
    while reader.read_record(&mut record).map_err(|error| Problem::new(error.to_string()))? {
        let lines = &text[start..reader.position().byte() as usize];
        let raw = lines.trim_start_matches('\n');
        start += lines.len();
        // The reader skips empty lines, but a spreadsheet numbers them.
        let row = (grid.widths.len() + lines.len() - raw.len()) as u32;
        grid.widths.resize(row as usize + 1, record.len() as u32);
        let spanning = record.iter().position(|field| field.contains('\n'));
        if let Some(column) = spanning.filter(|_| raw.matches('"').count() % 2 == 1) {
            let opening = quoted(&format!("\"{}", record[column].lines().next().unwrap_or_default()));
            return Err(Problem::new(format!("the quotation mark that opens {opening} is never closed"))
                .at(cell_place(&label.into(), row, column as u32))
                .fix("End the cell with another \", or remove this one. Inside quotes, write \" as \"\"."));
        }
        if let Some(column) = split_list(&record, raw).filter(|_| separator == ',') {
            let list = quoted(&format!("{},{}", &record[column], &record[column + 1]));
            return Err(Problem::new(format!("{list} could be one cell or two"))
                .at(cell_place(&label.into(), row, column as u32))
                .fix("Put a list between quotes, or else remove the space after the comma."));
        }
        for (column, field) in (0..).zip(&record).filter(|(_, field)| !field.is_empty()) {
            budget.spend(field, 1)?;
            grid.push(row, column, CellType::Text, field);
        }
    }
    Ok(grid)
}

/// The one that uncovers most headings. Counting separators would be misled by titles and lists.
fn likely_separator(text: &str, names: &Names) -> char {
    let headings = |&separator: &char| {
        let lines = text.lines().filter(|line| line.contains(char::is_alphanumeric)).take(SEARCHED_ROWS);
        lines.map(|line| names.among(line.split(separator).take(MAX_COLUMNS)).len()).max()
    };
    // The last of them wins a tie.
    ['|', '\t', ';', ','].into_iter().max_by_key(headings).unwrap_or(',')
}

/// Drops the space or `=` before a cell's opening quote, which the reader would take for plain text.
fn bare_quotes(text: &str, separator: char) -> String {
    let mut bare = String::with_capacity(text.len());
    let mut inside = false;
    for piece in text.split_inclusive('"') {
        let before = piece.strip_suffix('"').unwrap_or(piece);
        let kept = before.strip_suffix('=').unwrap_or(before).trim_end_matches(' ');
        let opens = kept.ends_with([separator, '\n']) || bare.is_empty() && kept.is_empty();
        if !inside && opens && before.len() < piece.len() {
            bare.extend([kept, "\""]);
            inside = true;
        } else {
            bare.push_str(piece);
            // Straight after a closing quote, another makes a doubled one.
            inside = !inside && before.is_empty();
        }
    }
    bare
}

/// A cell that ends in an amount, then a comma and a space, in a row that has no such space elsewhere.
fn split_list(record: &csv::StringRecord, raw: &str) -> Option<usize> {
    let spaced = record.iter().position(|field| field.starts_with(' ') && !trim(field).is_empty())?;
    let before = record.get(spaced.checked_sub(1).filter(|&column| column > 0)?)?;
    let sign = before.trim_end_matches(|c: char| c.is_ascii_digit());
    let is_amount = sign.len() < before.len() && (sign.ends_with(" +") || sign.ends_with(" -"));
    (is_amount && raw.contains(&format!("{before},{}", &record[spaced]))).then_some(spaced - 1)
}
