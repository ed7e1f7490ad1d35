//! Every row of the results, as CSV, Parquet or JSON.

mod columns;
mod each_game;
mod frames;
mod game_pages;
mod json;
mod listing;
#[cfg(test)]
mod tests;

pub(crate) use each_game::GameFormat;
pub(crate) use frames::csv;
pub(super) use frames::parquet;
pub(crate) use json::json;
pub(crate) use listing::{listing_csv, listing_json};
