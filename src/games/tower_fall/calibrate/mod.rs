//! `towerlab calibrate`: the collapse model, fitted to a group's own stacking.

mod command;
mod document;
mod fit;
mod regression;
mod stacking_log;
#[cfg(test)]
mod tests;

pub(in crate::games) use self::command::COMMAND;
