//! Results in, files out: the terminal summary, Markdown, data tables, charts and the HTML page.

mod chart;
pub(crate) mod data;
pub(crate) mod folder;
mod html;
pub(crate) mod markdown;
#[cfg(test)]
mod samples;
pub(crate) mod terminal;
mod text;

use crate::report::document::Table;

/// For each column, whether it holds figures, and so is aligned to the right.
fn figure_columns(table: &Table) -> Vec<bool> {
    let holds_figures =
        |at: usize| table.rows.iter().any(|row| row.get(at).is_some_and(|it| it.number.is_some()));
    (0..table.headers.len()).map(holds_figures).collect()
}
