//! What the reader of a table met that the user should judge. Each kind is said once, however many rows it is in.

use std::collections::HashSet;

use crate::words::some_of;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Remark {
    AboveHeader,
    Total,
    Hidden,
    SpansLines,
    IgnoredColumn,
    /// Said only beside an ignored column, which may have been meant for it.
    AbsentColumn,
}

/// Each remark with a row or column that it is about, in the order in which they were met.
#[derive(Default)]
pub(super) struct Remarks {
    all: Vec<(Remark, String)>,
    seen: HashSet<(Remark, String)>,
}

impl Remarks {
    pub(super) fn add(&mut self, remark: Remark, about: String) {
        if self.seen.insert((remark, about.to_lowercase())) {
            self.all.push((remark, about));
        }
    }

    pub(super) fn notes(&self, file: &str) -> Vec<String> {
        let list = |remark: Remark| {
            let items: Vec<&String> = self.all.iter().filter(|it| it.0 == remark).map(|it| &it.1).collect();
            (!items.is_empty()).then(|| some_of(&items, "and"))
        };
        let defaults = list(Remark::AbsentColumn)
            .map(|it| format!(" Left at their defaults, for want of a column: {it}."));
        let kinds = [
            (Remark::AboveHeader, "ignored above the header", ""),
            (Remark::Total, "ignored as totals", ""),
            (Remark::Hidden, "hidden, but read", " Delete any row that should not count."),
            (
                Remark::SpansLines,
                "a cell spans lines",
                " In a CSV file, a stray \" can swallow the rows below it.",
            ),
            (Remark::IgnoredColumn, "ignored columns", &defaults.unwrap_or_default()),
        ];
        let note = |&(remark, what, advice): &(Remark, &str, &str)| {
            Some(format!("{file}: {what}: {}.{advice}", list(remark)?))
        };
        kinds.iter().filter_map(note).collect()
    }
}
