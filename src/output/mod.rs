//! Results in, files out: the terminal summary, Markdown, data tables, charts and the HTML page.

pub(crate) mod chart;
pub(crate) mod data;
pub(crate) mod folder;
pub(crate) mod html;
pub(crate) mod markdown;
#[cfg(test)]
mod samples;
pub(crate) mod terminal;
mod text;
