//! What the games share: key declarations, random streams, tallies and the parallel runner.

pub(crate) mod game;
pub(crate) mod keys;
pub(crate) mod measure;
pub(crate) mod metric;
pub(crate) mod player;
pub(crate) mod runner;
pub(crate) mod scores;
pub(crate) mod script;
pub(crate) mod settings;
pub(crate) mod shelf;
pub(crate) mod streams;
pub(crate) mod tally;
pub(crate) mod value;
