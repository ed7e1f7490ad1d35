//! The games that towerlab knows. Each keeps all that is particular to it in its own folder.

pub mod ice_lich;
pub mod tower_fall;
#[cfg(all(test, feature = "cli"))]
mod toy;

use crate::config::catalog::Catalog;

pub(crate) static CATALOG: Catalog = Catalog::new(&[&tower_fall::TowerFall, &ice_lich::IceLich]);

/// The commands that only one game has.
#[cfg(feature = "cli")]
pub(crate) static COMMANDS: &[crate::cli::host::GameCommand] =
    &[ice_lich::solve::COMMAND, tower_fall::calibrate::COMMAND];
