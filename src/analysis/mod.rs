//! Rules in, results out.

pub(crate) mod balance;
pub(crate) mod calibrate;
pub(crate) mod compare;
pub(crate) mod plausible;
pub(crate) mod replay;
pub(crate) mod results;
pub(crate) mod runner;
pub(crate) mod sensitivity;
pub(crate) mod solve;
pub(crate) mod sweep;
#[cfg(test)]
mod tests;
pub(crate) mod tune;
pub(crate) mod value;
