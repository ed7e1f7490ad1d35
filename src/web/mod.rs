//! The workbench: a page on the user's own machine that builds requests and shows answers.
//!
//! The page keeps the designer's work, and sends its files with every request. The server keeps only the
//! last few answers, for their downloads.

mod command;
mod form;
mod queue;
mod routes;
pub(crate) mod server;
mod shown;
#[cfg(test)]
pub(crate) mod tests;
