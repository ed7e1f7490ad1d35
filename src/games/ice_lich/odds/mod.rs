//! Exact chances under best play, by working backward from the end of the game.
//!
//! A position is a *kit* (items, abilities and the Lich's health) and the three meters. Chances are
//! kept as one array over the meters for each kit, so that each step is a plain pass over arrays.

mod grid;
mod kit;
mod lookahead;
mod model;
mod outcome;
mod phase;
mod sweep;

pub(super) use self::grid::Grid;
pub(super) use self::kit::Kit;
pub(super) use self::lookahead::{CERTAIN, Holding, Lookahead};
pub(super) use self::model::Model;
pub(super) use self::outcome::{Limits, Space};
pub(super) use self::phase::Phase;
pub(super) use self::sweep::{Ahead, Choice, Fight, Iteration, Sweeper};
