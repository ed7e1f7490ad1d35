//! Results told for a designer: the answer first, in words, then the tables and charts behind it.

pub(crate) mod answer;
pub(crate) mod balance;
pub(crate) mod calibrate;
pub(crate) mod chart;
mod chart_finding;
pub(crate) mod command_line;
pub(crate) mod compare;
pub(crate) mod context;
pub(crate) mod document;
mod feel;
pub(crate) mod figures;
pub(crate) mod listing;
mod own_rules;
mod part_groups;
pub(crate) mod phrases;
pub(crate) mod playtests;
pub(crate) mod plots;
pub(crate) mod receipt;
pub(crate) mod replay;
pub(crate) mod rules;
mod run_charts;
pub(crate) mod sensitivity;
pub(crate) mod simulate;
mod solve;
pub(crate) mod sweep;
pub(crate) mod tune;
pub(crate) mod value;
