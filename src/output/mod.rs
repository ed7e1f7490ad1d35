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
