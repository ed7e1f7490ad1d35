//! What is listed and not measured, as CSV or JSON.

use std::io::{self, Write};

use serde_json::{Map, json};

use super::frames::defused;
use super::json::{begin, list};
use crate::report::listing::Listing;
use crate::schema::value::Value;

pub(crate) fn listing_csv(listing: &Listing, out: &mut dyn Write) -> io::Result<()> {
    let cell = |value: &Value| match value {
        Value::Text(text) => defused(text.into()).into_owned(),
        other => other.to_string(),
    };
    // Written to memory first, so that a closed pipe is still known as one.
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(&listing.columns)?;
    listing.rows.iter().try_for_each(|row| writer.write_record(row.iter().map(cell)))?;
    out.write_all(&writer.into_inner().map_err(csv::IntoInnerError::into_error)?)
}

pub(crate) fn listing_json(listing: &Listing, mut out: &mut dyn Write) -> io::Result<()> {
    let Listing { command, name, .. } = listing;
    begin(&mut out, command)?;
    let object = |row: &Vec<Value>| -> Map<_, _> {
        listing.columns.iter().zip(row).map(|(&column, value)| (column.to_owned(), json!(value))).collect()
    };
    list(&mut out, name, listing.rows.iter().map(object))?;
    writeln!(out, "}}")
}
