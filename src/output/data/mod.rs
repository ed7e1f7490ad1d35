//! Every row of the results, as CSV, Parquet or JSON.

mod columns;
mod csv;
mod each_game;
mod json;
mod parquet;
#[cfg(test)]
mod tests;

pub(crate) use self::csv::{csv, listing_csv};
pub(super) use self::parquet::parquet;
pub(crate) use each_game::GameFormat;
pub(crate) use json::{json, listing_json};
