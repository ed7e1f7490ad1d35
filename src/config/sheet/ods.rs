//! OpenDocument workbooks, straight from their XML.
//!
//! Calamine unfolds repeated rows and columns into a dense range, which a tiny file can make
//! enormous, and it does not tell of merged cells or hidden rows.

use std::collections::HashSet;

use calamine::Dimensions;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, escape};

use super::cell::{self, CellType};
use super::grid::{Budget, Grid};
use super::workbook::{attribute, damaged};
use crate::error::Problem;

/// Reads `content.xml`.
pub(super) fn read(content: &str) -> Result<Vec<Grid>, Problem> {
    let mut xml = Reader::from_str(content);
    xml.config_mut().expand_empty_elements = true;
    let mut parser = Parser { xml, budget: Budget::default() };
    let mut grids = Vec::new();
    let (mut style, mut hidden_styles) = (String::new(), HashSet::new());
    while let Some(tag) = parser.next_within("document-content")? {
        match tag.local_name().as_ref() {
            "style" => style = attribute(&tag, "name").unwrap_or_default(),
            "table-properties" if attribute(&tag, "display").as_deref() == Some("false") => {
                hidden_styles.insert(std::mem::take(&mut style));
            }
            "table" => {
                let hidden = attribute(&tag, "style-name").is_some_and(|it| hidden_styles.contains(&it));
                let grid = parser.budget.sheet(&attribute(&tag, "name").unwrap_or_default(), hidden)?;
                grids.push(parser.table(grid)?);
            }
            "dde-links" => parser.skip(&tag)?,
            _ => {}
        }
    }
    Ok(grids)
}

struct Parser<'a> {
    xml: Reader<&'a [u8]>,
    budget: Budget,
}

impl<'a> Parser<'a> {
    fn event(&mut self) -> Result<Event<'a>, Problem> {
        match self.xml.read_event().map_err(damaged)? {
            Event::Eof => Err(damaged("it ends too soon")),
            event => Ok(event),
        }
    }

    /// The next opening tag, at any depth, before `parent` closes.
    fn next_within(&mut self, parent: &str) -> Result<Option<BytesStart<'a>>, Problem> {
        loop {
            match self.event()? {
                Event::Start(tag) => return Ok(Some(tag)),
                Event::End(tag) if tag.local_name().as_ref() == parent => return Ok(None),
                _ => {}
            }
        }
    }

    fn skip(&mut self, tag: &BytesStart) -> Result<(), Problem> {
        self.xml.read_to_end(tag.name()).map(drop).map_err(damaged)
    }

    fn table(&mut self, mut grid: Grid) -> Result<Grid, Problem> {
        let (mut rows, mut columns, mut hidden, mut merges) = (0..0_u32, 0..0_u32, false, Vec::new());
        while let Some(tag) = self.next_within("table")? {
            match tag.local_name().as_ref() {
                "table-row" => {
                    rows = rows.end..rows.end.saturating_add(count(&tag, "number-rows-repeated"));
                    hidden = attribute(&tag, "visibility").is_some_and(|it| it != "visible");
                    columns = 0..0;
                }
                "table-cell" | "covered-table-cell" => {
                    columns = columns.end..columns.end.saturating_add(count(&tag, "number-columns-repeated"));
                    let (kind, text) = contents(&tag, self.shown_text()?);
                    let is_blank = kind == CellType::Text && cell::trim(&text).is_empty();
                    // What lies under a merged cell is not shown, so it is not read.
                    if is_blank || columns.is_empty() || tag.local_name().as_ref() != "table-cell" {
                        continue;
                    }
                    for row in rows.clone() {
                        self.budget.spend(&text, columns.len() as u64)?;
                        columns.clone().for_each(|column| grid.push(row, column, kind, &text));
                        grid.hidden_rows.extend(hidden.then_some(row));
                    }
                    let start = (rows.start, columns.start);
                    let bottom = start.0.saturating_add(count(&tag, "number-rows-spanned") - 1);
                    let end = (bottom, start.1.saturating_add(count(&tag, "number-columns-spanned") - 1));
                    merges.extend((end != start).then_some(Dimensions { start, end }));
                }
                "shapes" => self.skip(&tag)?,
                _ => {}
            }
        }
        grid.finish(&merges, &mut self.budget)
    }

    /// The paragraphs of the cell that has just opened, if it has any, without comments and drawings.
    fn shown_text(&mut self) -> Result<Option<String>, Problem> {
        let mut text = String::new();
        let (mut depth, mut any) = (0_usize, false);
        loop {
            match self.event()? {
                Event::Start(tag) if !tag.name().as_ref().starts_with("text:") => self.skip(&tag)?,
                Event::Start(tag) => {
                    (depth, any) = (depth + 1, true);
                    match tag.local_name().as_ref() {
                        "p" | "line-break" if !text.is_empty() => text.push('\n'),
                        "s" => text.extend(std::iter::repeat_n(' ', count(&tag, "c").min(16) as usize)),
                        "tab" => text.push('\t'),
                        _ => {}
                    }
                }
                Event::End(_) if depth == 0 => return Ok(any.then_some(text)),
                Event::End(_) => depth -= 1,
                Event::Text(part) if depth > 0 => text.push_str(&part.xml10_content()),
                Event::CData(part) => text.push_str(&part.xml10_content()),
                Event::GeneralRef(name) => {
                    let entity = format!("&{};", name.xml10_content());
                    text.push_str(&escape::unescape(&entity).map_err(damaged)?);
                }
                _ => {}
            }
        }
    }
}

/// The stored value comes before the shown text, which a number format may have rounded.
fn contents(tag: &BytesStart, shown: Option<String>) -> (CellType, String) {
    let value = |name| attribute(tag, name).filter(|text| !text.is_empty());
    // A formula whose result is empty text has no type either, but it has a paragraph.
    if let (None, None, Some(formula)) = (&shown, value("value-type"), value("formula")) {
        return (CellType::Formula, formula.trim_start_matches("of:").to_owned());
    }
    let shown = shown.unwrap_or_default();
    // LibreOffice marks an error in a second `value-type`, of its own.
    if tag.attributes().flatten().any(|it| it.key.as_ref().ends_with(":value-type") && it.value == "error") {
        return (CellType::Error, shown);
    }
    if let Some(time) = value("time-value") {
        return (CellType::Time, cell::iso_time(&time));
    }
    if matches!(value("value-type").as_deref(), Some("date" | "time")) {
        return (CellType::Date, shown);
    }
    let number = value("value").and_then(|number| number.parse().ok()).map(cell::number);
    let boolean = value("boolean-value").map(|text| text.to_uppercase());
    (CellType::Text, value("string-value").or(boolean).or(number).unwrap_or(shown))
}

/// A number of repeats, which is 1 unless the tag says more.
fn count(tag: &BytesStart, name: &str) -> u32 {
    let number = attribute(tag, name).and_then(|text| text.parse::<u64>().ok());
    number.map_or(1, |number| u32::try_from(number).unwrap_or(u32::MAX).max(1))
}
