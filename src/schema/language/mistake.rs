//! A fault in a cell's text, shown with a mark under it.

use std::ops::Range;

use textwrap::core::display_width;

use crate::error::Problem;
use crate::words::shorten;

/// The characters shown on each side of a mark, and the most that are marked.
const CONTEXT: usize = 36;

/// Bytes of a cell's text.
pub(crate) type Span = Range<usize>;

#[derive(Debug)]
pub(crate) struct Mistake {
    span: Span,
    cause: String,
    fix: String,
}

impl Mistake {
    pub(crate) fn new(span: Span, cause: impl Into<String>, fix: impl Into<String>) -> Self {
        Self { span, cause: cause.into(), fix: fix.into() }
    }

    /// `cell` says which cell holds `text`.
    pub(crate) fn explain(self, cell: &str, text: &str) -> Problem {
        let start = text[..self.span.start].char_indices().nth_back(CONTEXT).map_or(0, |(at, _)| at);
        let before = format!("{}{}", if start > 0 { "…" } else { "" }, &text[start..self.span.start]);
        let marked: String = text[self.span.clone()].chars().take(CONTEXT).collect();
        let after = shorten(&text[self.span.start + marked.len()..], CONTEXT);
        let mark = [" ".repeat(display_width(&before)), "^".repeat(display_width(&marked).max(1))].concat();
        Problem::new(format!("{cell}: {}\n    {before}{marked}{after}\n    {mark}", self.cause)).fix(self.fix)
    }
}
