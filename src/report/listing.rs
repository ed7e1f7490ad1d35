//! Rows for CSV and JSON, from a command that lists things and measures nothing.

use crate::schema::value::Value;

pub(crate) struct Listing {
    pub(crate) command: &'static str,
    /// What JSON calls the rows.
    pub(crate) name: &'static str,
    pub(crate) columns: Vec<&'static str>,
    pub(crate) rows: Vec<Vec<Value>>,
}
