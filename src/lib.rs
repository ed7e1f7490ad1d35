//! Monte Carlo balance analysis for two tabletop games: Tower Fall and The Tower of the Ice Lich.
//!
//! The `towerlab` command does the everyday work. This library is for what a file cannot say: a
//! strategy written in Rust, or an analysis of your own.
//!
//! ```
//! use towerlab::Simulation;
//! use towerlab::ice_lich::{Strategy, View};
//!
//! /// Spends luck on every failure, and otherwise plays as `steady` does.
//! struct Spendthrift;
//!
//! impl Strategy for Spendthrift {
//!     fn reroll(&self, _: &View) -> bool {
//!         true
//!     }
//! }
//!
//! let steady = Simulation::new("ice-lich")?.set("lich_health", "7")?.games(5_000);
//! let outcome = steady.clone().ice_lich_strategy(Spendthrift)?.run_against(&steady)?;
//!
//! let change = outcome.get("win_rate", "all").and_then(|row| row.diff).unwrap();
//! assert!(change.high < 0.0, "luck is better saved");
//! # Ok::<(), towerlab::Error>(())
//! ```
//!
//! Most Ice Lich card numbers and the collapse odds are stand-ins; see [`Outcome::assumed`].

// The command line uses most of the crate.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod analysis;
#[cfg(feature = "cli")]
mod cli;
mod config;
mod engine;
mod error;
mod games;
#[cfg(feature = "cli")]
mod output;
#[cfg(test)]
mod reference;
#[cfg(feature = "cli")]
mod report;
mod schema;
mod simulation;
mod stats;
#[cfg(test)]
mod testing;
#[cfg(feature = "cli")]
mod web;
mod words;

pub use crate::stats::estimate::Estimate;

pub use crate::engine::own_rules::offer::{Choosing, OfferedRule, RuleChoice};
pub use crate::error::{Error, Problems};
pub use crate::games::{ice_lich, tower_fall};
pub use crate::simulation::{Outcome, Row, Simulation, make_weights};

/// The games that this program knows.
static CATALOG: config::catalog::Catalog = config::catalog::Catalog::new(games::GAMES);

/// Runs the `towerlab` command on the process's arguments.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub fn run_command_line() -> std::process::ExitCode {
    cli::main(&cli::host::Host::of_process(&CATALOG))
}
