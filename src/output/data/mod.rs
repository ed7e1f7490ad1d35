//! Every row of the results, as CSV, Parquet or JSON.

mod columns;
mod frames;
mod json;
#[cfg(test)]
mod tests;

pub(crate) use frames::csv;
pub(super) use frames::parquet;
pub(crate) use json::json;
