//! The files that every report has.

pub(super) const CSV: &str = "results.csv";
pub(super) const PARQUET: &str = "results.parquet";
pub(super) const JSON: &str = "results.json";
pub(super) const MARKDOWN: &str = "report.md";
pub(super) const PAGE: &str = "index.html";
pub(super) const FIXED_NAMES: [&str; 5] = [CSV, PARQUET, JSON, MARKDOWN, PAGE];
