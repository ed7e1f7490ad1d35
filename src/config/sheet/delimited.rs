//! CSV and TSV.

use std::borrow::Cow;
use std::io::Read;

use super::cell::{CellType, trim};
use super::grid::{Budget, Grid};
use super::header::{Names, SEARCHED_ROWS};
use super::record::{cell_place, row_place};
use crate::error::Problem;
use crate::words::{quoted, thousands};

const SEPARATORS: [char; 4] = [',', ';', '\t', '|'];

/// As many as a spreadsheet has.
const MAX_COLUMNS: usize = 16_384;

/// Reads text whose lines end in `\n`.
pub(super) fn read(label: &str, text: &str, names: &Names) -> Result<Grid, Problem> {
    let (separator, text) = declared(text).unwrap_or_else(|| (likely_separator(text, names), text));
    let text = without_blank_end(text, separator);
    check_widths(label, text, separator)?;
    let text = bare_quotes(text, separator);
    // With a last line end added, every unclosed quote swallows at least one.
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(separator as u8)
        .terminator(csv::Terminator::Any(b'\n'))
        .from_reader(text.as_bytes().chain(&b"\n"[..]));
    let (mut grid, mut budget) = (Grid::default(), Budget::default());
    let (mut record, mut row, mut start) = (csv::StringRecord::new(), 0, 0);
    while reader.read_record(&mut record).map_err(|error| Problem::new(error.to_string()))? {
        let end = text.len().min(reader.position().byte() as usize);
        let lines = text.get(start..end).unwrap_or_default();
        let raw = lines.trim_start_matches('\n');
        // The reader skips empty lines, but a spreadsheet numbers them.
        row += (lines.len() - raw.len()) as u32;
        if let Some((column, swallowed)) = unclosed_quote(&record, raw, separator) {
            let opening = quoted(&format!("\"{}", swallowed.lines().next().unwrap_or_default()));
            return Err(Problem::new(format!("the quotation mark that opens {opening} is never closed"))
                .at(cell_place(label, row, column as u32))
                .fix("End the cell with another \", or remove this one. Inside quotes, write \" as \"\"."));
        }
        if let Some(column) = split_list(&record, raw).filter(|_| separator == ',') {
            let list = quoted(&format!("{},{}", &record[column], &record[column + 1]));
            return Err(Problem::new(format!("{list} could be one cell or two"))
                .at(cell_place(label, row, column as u32))
                .fix("Put a list between quotes, or else remove the space after the comma."));
        }
        if trim(record.as_slice()).is_empty() {
            budget.spend("", 1)?;
        } else {
            grid.widths.push((row, record.len() as u32));
            for (column, field) in (0..).zip(&record).filter(|(_, field)| !field.is_empty()) {
                budget.spend(field, 1)?;
                grid.push(row, column, CellType::Text, field);
            }
        }
        (row, start) = (row + 1, end);
    }
    Ok(grid)
}

/// The separator named by a first line such as `sep=;`, and the rest. Excel does not number that line.
fn declared(text: &str) -> Option<(char, &str)> {
    let (line, rest) = text.split_once('\n')?;
    let (key, value) = line.trim_start_matches('"').split_once('=')?;
    let separator = value.chars().next().filter(|c| SEPARATORS.contains(c) || *c == ':')?;
    key.eq_ignore_ascii_case("sep").then_some((separator, rest))
}

/// The one that uncovers most headings. Counting separators would be misled by titles and lists.
fn likely_separator(text: &str, names: &Names) -> char {
    let filled = text.lines().filter(|line| line.contains(char::is_alphanumeric));
    let mut best = ((0, 0), ',');
    for line in filled.take(SEARCHED_ROWS) {
        for separator in SEPARATORS {
            let cells = || line.split(separator).take(MAX_COLUMNS);
            let fit = names.fit(cells());
            if fit.all_required && fit.headings > 1 {
                return separator;
            }
            // Where no heading is known, the message should still list the cells one by one.
            let score = (fit.headings, if fit.headings == 0 { cells().count() } else { 0 });
            if score > best.0 {
                best = (score, separator);
            }
        }
    }
    best.1
}

/// An export may end in a million rows of nothing but separators.
fn without_blank_end(text: &str, separator: char) -> &str {
    let filled = text.trim_end_matches([separator, '\n', ' ']).len();
    text[filled..].find('\n').map_or(text, |rest| &text[..filled + rest])
}

/// Checked beforehand, because the reader keeps a number for each cell of a row.
fn check_widths(label: &str, text: &str, separator: char) -> Result<(), Problem> {
    let too_wide =
        |line: &str| line.len() >= MAX_COLUMNS && line.matches(separator).nth(MAX_COLUMNS - 1).is_some();
    text.lines().position(too_wide).map_or(Ok(()), |row| {
        let limit = thousands(MAX_COLUMNS as u64);
        Err(Problem::new(format!("the row has more than {limit} cells, the limit for a table"))
            .at(row_place(label, row as u32))
            .fix("Check that it is the right file, with each row on a line of its own."))
    })
}

/// Drops the space or `=` before a cell's opening quote, which the reader would take for plain text.
fn bare_quotes(text: &str, separator: char) -> Cow<'_, str> {
    if !text.contains(" \"") && !text.contains("=\"") {
        return text.into();
    }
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
    bare.into()
}

/// A cell that ends in an amount, then a comma and a space, in a row that has no such space elsewhere.
fn split_list(record: &csv::StringRecord, raw: &str) -> Option<usize> {
    let spaced = record.iter().position(|field| field.starts_with(' ') && !trim(field).is_empty())?;
    let before = record.get(spaced.checked_sub(1).filter(|&column| column > 0)?)?;
    let sign = before.trim_end_matches(|c: char| c.is_ascii_digit());
    let is_amount = sign.len() < before.len() && (sign.ends_with(" +") || sign.ends_with(" -"));
    (is_amount && raw.contains(&format!("{before},{}", &record[spaced]))).then_some(spaced - 1)
}

/// The first cell of several lines that was not written as a whole quoted cell in `raw`.
fn unclosed_quote<'a>(
    record: &'a csv::StringRecord,
    mut raw: &str,
    separator: char,
) -> Option<(usize, &'a str)> {
    if !record.as_slice().contains('\n') {
        return None;
    }
    record.iter().enumerate().filter(|(_, field)| field.contains('\n')).find(|(_, field)| {
        let written = format!("\"{}\"", field.trim_end_matches(' ').replace('"', "\"\""));
        let padded = format!("\"{}\"", field.replace('"', "\"\""));
        let Some((_, rest)) = raw.split_once(&padded).or_else(|| raw.split_once(&written)) else {
            return true;
        };
        raw = rest.trim_start_matches(' ');
        !raw.is_empty() && !raw.starts_with([separator, '\n'])
    })
}
