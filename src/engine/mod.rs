//! What the games share: key declarations, random streams, tallies and the parallel runner.

pub(crate) mod batch;
pub(crate) mod game;
pub(crate) mod measure;
pub(crate) mod metric;
pub(crate) mod player;
pub(crate) mod policy_cache;
pub(crate) mod scores;
pub(crate) mod script;
pub(crate) mod settings;
pub(crate) mod streams;
pub(crate) mod tally;
