//! What each part of a game is worth: a paired difference between two runs.

mod difference;
mod pairs;
mod plan;
mod select;

pub(crate) use self::difference::compare_values;
pub(crate) use self::pairs::{PAIR_VALUE, select_pairs};
pub(crate) use self::plan::ValuePlan;
pub(crate) use self::select::select;
