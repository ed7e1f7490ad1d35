//! OpenDocument workbooks, straight from their XML.
//!
//! Calamine unfolds repeated rows and columns into a dense range, which a tiny file can make
//! enormous, and it does not tell of merged cells.

use std::borrow::Cow;
use std::collections::HashSet;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion, escape};

use super::cell::{self, CellType};
use super::grid::{Budget, Grid, Merge, damaged};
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
            "style" => style = attribute(&tag, "style:name").unwrap_or_default().into_owned(),
            "table-properties" if attribute(&tag, "table:display").as_deref() == Some("false") => {
                hidden_styles.insert(std::mem::take(&mut style));
            }
            "table" => {
                let style = attribute(&tag, "table:style-name");
                let hidden = style.is_some_and(|style| hidden_styles.contains(&*style));
                let grid = parser.budget.sheet(&attribute(&tag, "table:name").unwrap_or_default(), hidden)?;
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
        let mut row = 0_u32;
        while let Some(tag) = self.next_within("table")? {
            match tag.local_name().as_ref() {
                "table-row" => {
                    let end = row.saturating_add(count(&tag, "table:number-rows-repeated"));
                    self.row(&mut grid, row, end)?;
                    row = end;
                }
                "shapes" => self.skip(&tag)?,
                _ => {}
            }
        }
        Ok(grid.sorted())
    }

    /// Reads a row that stands for all those from `top` up to `end`.
    fn row(&mut self, grid: &mut Grid, top: u32, end: u32) -> Result<(), Problem> {
        let mut next = 0_u32;
        while let Some(tag) = self.next_within("table-row")? {
            let left = next;
            next = left.saturating_add(count(&tag, "table:number-columns-repeated"));
            // What lies under a merged cell is not shown, so it is not read.
            if tag.local_name().as_ref() != "table-cell" {
                self.skip(&tag)?;
                continue;
            }
            let (kind, text) = contents(&tag, self.shown_text()?);
            if kind == CellType::Text && cell::trim(&text).is_empty() || top == end || left == next {
                continue;
            }
            self.budget.spend(&text, u64::from(end - top) * u64::from(next - left))?;
            for row in top..end {
                (left..next).for_each(|column| grid.push(row, column, kind, &text));
            }
            let bottom = top.saturating_add(count(&tag, "table:number-rows-spanned") - 1);
            let right = left.saturating_add(count(&tag, "table:number-columns-spanned") - 1);
            if (bottom, right) != (top, left) {
                grid.merges.push(Merge { rows: top..=bottom, columns: left..=right });
            }
        }
        Ok(())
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
                        "s" => text.extend(std::iter::repeat_n(' ', count(&tag, "text:c").min(16) as usize)),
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
    let value = |name| attribute(tag, name);
    // A formula whose result is empty text has no type either, but it has a paragraph.
    if let (None, None, Some(formula)) = (&shown, value("office:value-type"), value("table:formula")) {
        return (CellType::Formula, formula.trim_start_matches("of:").to_owned());
    }
    let shown = shown.unwrap_or_default();
    if value("calcext:value-type").as_deref() == Some("error") {
        return (CellType::Error, shown);
    }
    match value("office:value-type").as_deref() {
        Some("error") => (CellType::Error, shown),
        Some("date" | "time") => (CellType::Date, shown),
        Some("boolean") => {
            let stored = value("office:boolean-value").unwrap_or_default();
            (CellType::Text, cell::boolean(stored.eq_ignore_ascii_case("true") || stored == "1").to_owned())
        }
        Some("string") => {
            let stored = value("office:string-value").filter(|text| !text.is_empty());
            (CellType::Text, stored.map_or(shown, Cow::into_owned))
        }
        Some(_) => {
            let stored = value("office:value").and_then(|number| number.parse().ok());
            (CellType::Text, stored.map_or(shown, cell::number))
        }
        None => (CellType::Text, shown),
    }
}

fn attribute<'a>(tag: &'a BytesStart, name: &str) -> Option<Cow<'a, str>> {
    tag.try_get_attribute(name).ok()??.normalized_value(XmlVersion::Implicit1_0).ok()
}

/// A number of repeats, which is 1 unless the tag says more.
fn count(tag: &BytesStart, name: &str) -> u32 {
    let number = attribute(tag, name).and_then(|text| text.parse::<u64>().ok());
    number.map_or(1, |number| u32::try_from(number).unwrap_or(u32::MAX).max(1))
}
