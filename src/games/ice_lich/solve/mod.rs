//! `towerlab solve`: exact odds against the Lich.

mod command;
mod document;
mod rows;

pub(in crate::games) use self::command::COMMAND;
