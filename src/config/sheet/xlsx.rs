//! Excel workbooks, cell by cell: a whole range would take memory for every blank in it.

use std::borrow::Cow;
use std::io::Cursor;

use calamine::{DataRef, ExcelDateTime, Reader, SheetType, SheetVisible, Xlsx, XlsxFormulaMetadata};

use super::cell::{self, CellType};
use super::grid::{Budget, Grid, Merge, damaged};
use crate::error::Problem;

pub(super) fn read(bytes: &[u8]) -> Result<Vec<Grid>, Problem> {
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut sheets = workbook.sheets_metadata().to_vec();
    sheets.retain(|sheet| sheet.typ == SheetType::WorkSheet);
    let mut budget = Budget::default();
    let mut grids = Vec::new();
    for sheet in sheets {
        let mut grid = budget.sheet(&sheet.name, sheet.visible != SheetVisible::Visible)?;
        let merges = workbook.merge_cells_by_sheet_name(&sheet.name).map_err(damaged)?;
        budget.spend("", merges.len() as u64)?;
        let merge = |area: calamine::Dimensions| Merge {
            rows: area.start.0..=area.end.0,
            columns: area.start.1..=area.end.1,
        };
        grid.merges = merges.into_iter().map(merge).collect();
        let mut cells = workbook.worksheet_cells_reader(&sheet.name).map_err(damaged)?;
        while let Some(cell) = cells.next_cell_with_formula_metadata().map_err(damaged)? {
            let (kind, text) = contents(&cell.value, cell.formula.as_ref());
            budget.spend(&text, 1)?;
            grid.push(cell.pos.0, cell.pos.1, kind, &text);
        }
        grids.push(grid.sorted());
    }
    Ok(grids)
}

fn contents<'a>(value: &'a DataRef, formula: Option<&XlsxFormulaMetadata>) -> (CellType, Cow<'a, str>) {
    use XlsxFormulaMetadata::{Normal, Shared};
    match value {
        DataRef::String(text) => (CellType::Text, text.into()),
        DataRef::SharedString(text) => (CellType::Text, (*text).into()),
        DataRef::Int(number) => (CellType::Text, number.to_string().into()),
        DataRef::Float(number) => (CellType::Text, cell::number(*number).into()),
        DataRef::Bool(value) => (CellType::Text, cell::boolean(*value).into()),
        DataRef::DateTime(date) => (CellType::Date, date_text(date).into()),
        DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => (CellType::Date, text.into()),
        DataRef::Error(error) => (CellType::Error, error.to_string().into()),
        DataRef::Empty => match formula {
            Some(Normal { formula } | Shared { formula, .. }) => {
                (CellType::Formula, format!("={formula}").into())
            }
            Some(_) => (CellType::Formula, "=…".into()),
            None => (CellType::Text, "".into()),
        },
    }
}

fn date_text(date: &ExcelDateTime) -> String {
    // Days up to the year 9999, the last that a spreadsheet shows.
    if !(0.0..2_958_466.0).contains(&date.as_f64()) {
        return "###".to_owned();
    }
    let (year, month, day, hour, minute, ..) = date.to_ymd_hms_milli();
    if date.is_duration() || date.as_f64() < 1.0 {
        format!("{hour:02}:{minute:02}")
    } else {
        format!("{year}-{month:02}-{day:02}")
    }
}
