//! Charts of a table's rows, such as cards: grouped by deck, with alike ones merged and copies marked.

use super::chart::RangeRow;
use super::phrases::name_of;
use crate::analysis::distinct;
use crate::analysis::results::Run;
use crate::engine::metric::Metric;
use crate::engine::own_rules::metrics::{COUNTER, RULE_USE, RULE_VALUE};
use crate::schema::language::table::RULES;
use crate::schema::tables::{DataTable, Entry, TableKeys};
use crate::words::capital;

/// A part's row in a chart.
pub(crate) struct PartRow<'a> {
    pub(crate) id: &'a str,
    pub(crate) row: RangeRow,
}

/// The name of the part in a row's detail. A rule, a card, a counter and a character may all have one id.
pub(crate) fn part_name<'a>(run: &'a Run, metric: &Metric, id: &'a str) -> &'a str {
    let rule = |id: &str| run.roster.rules.iter().find(|rule| rule.id == id).map(|rule| rule.name.as_str());
    let card = || {
        let decks = run.roster.tables.iter().filter(|table| table.keys.sets_key().is_some());
        decks.flat_map(|table| &table.entries).find(|entry| entry.id == id).map(|entry| entry.name())
    };
    let name = if *metric == COUNTER {
        None
    } else if *metric == RULE_USE || *metric == RULE_VALUE {
        rule(id)
    } else if run.game.outline.culprits.as_ref().is_some_and(|it| it.killed_by == metric) {
        card().or_else(|| rule(id.strip_prefix(&format!("{RULES}.")).unwrap_or(id)))
    } else {
        Some(card().unwrap_or_else(|| name_of(run, id)))
    };
    name.unwrap_or(id)
}

/// Parts that play alike, in the order of the chart.
struct Alike<'a> {
    entry: &'a Entry,
    rows: Vec<RangeRow>,
}

/// The table whose rows have this noun, if they come in groups.
fn table_of<'a>(run: &'a Run, noun: &str) -> Option<&'a DataTable> {
    run.roster.tables.iter().find(|table| table.keys.noun == noun && table.keys.by_sheet.is_some())
}

/// The group of a table's row, such as a card's deck.
pub(super) fn group_of<'a>(run: &'a Run, noun: &str, id: &str) -> Option<&'a str> {
    let table = table_of(run, noun)?;
    Some(table.entries.iter().find(|entry| entry.id == id)?.cells.text(table.keys.by_sheet?))
}

/// At most `most` rows, under a heading for each group. Rows stay as they are if no table has this noun.
pub(crate) fn grouped(run: &Run, noun: &str, parts: Vec<PartRow>, most: usize) -> Vec<RangeRow> {
    let Some(table) = table_of(run, noun) else {
        return parts.into_iter().take(most).map(|part| part.row).collect();
    };
    let mut kinds: Vec<Alike> = Vec::new();
    let mut others = Vec::new();
    for PartRow { id, row } in parts {
        let Some(entry) = table.entries.iter().find(|entry| entry.id == id) else {
            others.push(row);
            continue;
        };
        match kinds.iter_mut().find(|kind| kind.entry.plays_like(entry)) {
            Some(kind) => kind.rows.push(row),
            None => kinds.push(Alike { entry, rows: vec![row] }),
        }
    }
    kinds.truncate(most);

    let group_of = |kind: &Alike| group_of(run, noun, &kind.entry.id).unwrap_or_default();
    let mut rows = Vec::new();
    for group in distinct(kinds.iter().map(group_of)) {
        rows.push(RangeRow::heading(&format!("{} {}", capital(group), table.keys.name)));
        rows.extend(kinds.iter().filter(|kind| group_of(kind) == group).map(|kind| merged(kind, table.keys)));
    }
    if !others.is_empty() {
        rows.push(RangeRow::heading("Others"));
    }
    rows.extend(others);
    rows
}

/// Alike parts differ only by luck, so the middle one stands for each of them.
fn merged(Alike { entry, rows }: &Alike, keys: &TableKeys) -> RangeRow {
    let mut row = rows[rows.len() / 2].clone();
    if let Some(copies @ 2..) = keys.copies.map(|column| entry.cells.int::<i64>(column)) {
        row.label += &format!(" ×{copies}");
    }
    if rows.len() > 1 {
        row.label += &format!(" (each of {} alike)", rows.len());
    }
    row
}
