//! Excel workbooks, cell by cell: a whole range would take memory for every blank in it.

use std::io::Cursor;

use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx, XlsxFormulaMetadata};
use quick_xml::events::{BytesStart, Event};

use super::cell::{self, CellType};
use super::grid::{Budget, Grid};
use super::workbook::{Parts, attribute, damaged};
use crate::error::Problem;

pub(super) fn read(bytes: &[u8], parts: &Parts) -> Result<Vec<Grid>, Problem> {
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    // A program that cannot work formulas out stores 0 for each, and asks for them to be worked out on opening.
    let has_placeholders = tags(parts, "workbook.xml", "calcPr").any(|tag| is_set(&tag, "fullCalcOnLoad"));
    let (mut budget, mut grids) = (Budget::default(), Vec::new());
    for sheet in workbook.sheets_metadata().to_vec().iter().filter(|it| it.typ == SheetType::WorkSheet) {
        let mut grid = budget.sheet(&sheet.name, sheet.visible != SheetVisible::Visible)?;
        grid.hidden_rows = hidden_rows(parts, &sheet.name).unwrap_or_default();
        let merges = workbook.merge_cells_by_sheet_name(&sheet.name).map_err(damaged)?;
        let mut cells = workbook.worksheet_cells_reader(&sheet.name).map_err(damaged)?;
        while let Some(cell) = cells.next_cell_with_formula_metadata().map_err(damaged)? {
            let (mut kind, mut text) = contents(&cell.value);
            let has_no_result = cell.value == DataRef::Empty || has_placeholders && text == "0";
            if let Some(formula) = cell.formula.as_ref().filter(|_| has_no_result) {
                (kind, text) = (CellType::Formula, formula_text(formula));
            }
            budget.spend(&text, 1)?;
            grid.push(cell.pos.0, cell.pos.1, kind, &text);
        }
        grids.push(grid.finish(&merges, &mut budget)?);
    }
    Ok(grids)
}

fn contents(value: &DataRef) -> (CellType, String) {
    match value {
        DataRef::Empty => (CellType::Text, String::new()),
        DataRef::String(text) => (CellType::Text, text.clone()),
        DataRef::SharedString(text) => (CellType::Text, (*text).to_owned()),
        DataRef::Int(number) => (CellType::Text, number.to_string()),
        DataRef::Float(number) => (CellType::Text, cell::number(*number)),
        DataRef::Bool(value) => (CellType::Text, value.to_string().to_uppercase()),
        // Days up to the year 9999, the last that a spreadsheet shows.
        DataRef::DateTime(date) if date.is_datetime() && (1.0..2_958_466.0).contains(&date.as_f64()) => {
            let (year, month, day, ..) = date.to_ymd_hms_milli();
            (CellType::Date, format!("{year}-{month:02}-{day:02}"))
        }
        DataRef::DateTime(time) => {
            let seconds = (time.as_f64() * 24.0 * 3600.0).round() as i64;
            (CellType::Time, format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60))
        }
        DataRef::DateTimeIso(text) => (CellType::Date, text.clone()),
        DataRef::DurationIso(text) => (CellType::Time, cell::iso_time(text)),
        DataRef::Error(error) => (CellType::Error, error.to_string()),
    }
}

fn formula_text(formula: &XlsxFormulaMetadata) -> String {
    use XlsxFormulaMetadata::{Normal, Shared};
    match formula {
        Normal { formula } | Shared { formula, .. } => format!("={formula}"),
        _ => "=…".into(),
    }
}

/// Calamine does not tell of these.
fn hidden_rows(parts: &Parts, sheet: &str) -> Option<Vec<u32>> {
    let has = |tag: &BytesStart, name, value: &str| attribute(tag, name).as_deref() == Some(value);
    let id = attribute(&tags(parts, "workbook.xml", "sheet").find(|tag| has(tag, "name", sheet))?, "id")?;
    let link = tags(parts, "workbook.xml.rels", "Relationship").find(|tag| has(tag, "Id", &id))?;
    let part = attribute(&link, "Target")?.trim_start_matches('/').to_lowercase();
    let hidden = tags(parts, &part, "row").filter(|tag| is_set(tag, "hidden"));
    Some(hidden.filter_map(|tag| attribute(&tag, "r")?.parse::<u32>().ok()?.checked_sub(1)).collect())
}

/// The opening tags with this name, in the part whose own name ends in `part`.
fn tags<'a>(parts: &'a Parts, part: &str, name: &'a str) -> impl Iterator<Item = BytesStart<'a>> + use<'a> {
    let xml =
        parts.iter().find(|(path, _)| path.ends_with(part)).and_then(|(_, xml)| str::from_utf8(xml).ok());
    let mut reader = quick_xml::Reader::from_str(xml.unwrap_or_default());
    std::iter::from_fn(move || {
        loop {
            match reader.read_event().ok()? {
                Event::Start(tag) | Event::Empty(tag) if tag.local_name().as_ref() == name => {
                    return Some(tag);
                }
                Event::Eof => return None,
                _ => {}
            }
        }
    })
}

fn is_set(tag: &BytesStart, name: &str) -> bool {
    matches!(attribute(tag, name).as_deref(), Some("1" | "true"))
}
