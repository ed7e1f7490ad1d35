//! Rules in, results out.

pub(crate) mod interval;
pub(crate) mod lab;
pub(crate) mod results;
pub(crate) mod verdict;
