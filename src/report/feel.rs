//! How a game feels: its length, its waiting and its tension.

use super::document::{Block, Table, named_row};
use super::figures::cell;
use super::plots::Series;
use crate::analysis::results::{Row, Run};
use crate::engine::metric::RowKey;
use crate::words::capital;

pub(super) struct FeelRow {
    pub(super) name: String,
    pub(super) key: RowKey,
}

/// The rows of the game's metrics of feel. Details that never came about are left out.
pub(super) fn feel_rows(run: &Run) -> Vec<FeelRow> {
    let mut rows = Vec::new();
    for &metric in run.game.outline.feel {
        for Row { key, .. } in run
            .rows
            .iter()
            .filter(|row| row.key.metric == metric && row.key.subject == run.game.headline.subject)
        {
            let name = match &key.detail {
                None => capital(metric.label),
                Some(_) if run.value_or_zero(key) == 0.0 => continue,
                Some(detail) => format!("{}: {}", capital(metric.label), detail.replace('-', " ")),
            };
            rows.push(FeelRow { name, key: RowKey::clone(key) });
        }
    }
    rows
}

/// A column for each run. The first says which rows there are.
pub(super) fn feel_table(series: &[Series]) -> Option<Block> {
    let mut table = Table::new(["How it feels"], []);
    table.headers.extend(series.iter().map(|it| capital(&it.label)));
    for FeelRow { name, key } in feel_rows(series[0].run) {
        table
            .rows
            .push(named_row(&name, series.iter().map(|it| cell(it.run.estimate(&key), key.metric.unit))));
    }
    (!table.rows.is_empty()).then(|| table.into())
}
