//! Every row of the results, as CSV, Parquet or JSON.

mod columns;
mod frames;
mod json;
mod listing;
#[cfg(test)]
mod tests;

pub(crate) use frames::csv;
pub(super) use frames::parquet;
pub(crate) use json::json;
pub(crate) use listing::{listing_csv, listing_json};
