//! What the games share: their traits, random streams, tallies, paired play and scripts.

pub(crate) mod ablation;
pub(crate) mod batch;
pub(crate) mod cache;
mod column_block;
pub(crate) mod concern;
pub(crate) mod controller;
pub(crate) mod game;
pub(crate) mod game_table;
pub(crate) mod info;
pub(crate) mod lanes;
pub(crate) mod learner;
pub(crate) mod log_info;
pub(crate) mod measure;
pub(crate) mod metric;
pub(crate) mod own_rules;
pub(crate) mod scores;
pub(crate) mod script;
pub(crate) mod settings;
pub(crate) mod streams;
pub(crate) mod tally;
