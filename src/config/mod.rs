//! Text in, checked variants out: keys, house-rule files, strategies and tables.

pub(crate) mod across;
mod adjust;
pub(crate) mod assignment;
pub(crate) mod catalog;
mod counters;
pub(crate) mod edits;
pub(crate) mod file;
pub(crate) mod goal;
pub(crate) mod house_rules;
pub(crate) mod key_names;
pub(crate) mod limits;
mod migrations;
pub(crate) mod numbers;
pub(crate) mod playtest_log;
pub(crate) mod same_players;
pub(crate) mod saved;
pub(crate) mod sheet;
mod strategies;
pub(crate) mod tables;
pub(crate) mod templates;
#[cfg(all(test, feature = "cli"))]
mod tests;
pub(crate) mod uploads;
pub(crate) mod variant;
pub(crate) mod variant_config;
pub(crate) mod vary;
pub(crate) mod writer;
