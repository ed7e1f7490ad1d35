//! Tables as CSV.

use std::borrow::Cow;
use std::io::{self, Write};

use super::columns::{Cells, columns, records};
use crate::analysis::results::Results;
use crate::report::listing::Listing;
use crate::schema::value::Value;

/// Text that a spreadsheet would run as a formula gets a leading `'`.
pub(super) fn defused(text: Cow<str>) -> Cow<str> {
    if text.starts_with(['=', '+', '-', '@', '\t', '\r']) { format!("'{text}").into() } else { text }
}

/// The system's own error, so that a closed pipe is still known as one.
fn cause(error: csv::Error) -> io::Error {
    match error.into_kind() {
        csv::ErrorKind::Io(error) => error,
        other => io::Error::other(format!("{other:?}")),
    }
}

/// Writes every row of the results.
pub(crate) fn csv(results: &Results, out: &mut dyn Write) -> io::Result<()> {
    let (columns, mut writer) = (columns(results), csv::Writer::from_writer(out));
    writer.write_record(columns.iter().map(|(name, _)| name)).map_err(cause)?;
    for record in records(results) {
        let texts = columns.iter().map(|(_, cells)| match cells {
            Cells::Text(read) => read(record).map(|text| defused(text).into_owned()),
            Cells::Whole(read) => read(record).map(|whole| whole.to_string()),
            // The decimal point tells a reader that later rows have fractions.
            Cells::Real(read) => read(record).map(|number| format!("{number:?}")),
            Cells::Flag(read) => read(record).map(|flag| flag.to_string()),
        });
        writer.write_record(texts.map(Option::unwrap_or_default)).map_err(cause)?;
    }
    writer.flush()
}

/// Writes what is listed and not measured.
pub(crate) fn listing_csv(listing: &Listing, out: &mut dyn Write) -> io::Result<()> {
    let cell = |value: &Value| match value {
        Value::Text(text) => defused(text.into()).into_owned(),
        other => other.to_string(),
    };
    let mut writer = csv::Writer::from_writer(out);
    writer.write_record(&listing.columns).map_err(cause)?;
    for row in &listing.rows {
        writer.write_record(row.iter().map(cell)).map_err(cause)?;
    }
    writer.flush()
}
