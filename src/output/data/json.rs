//! JSON, streamed with one variant or row to a line.

use std::io::{self, BufWriter, Write};
use std::sync::Arc;

use serde::ser::{Serialize, SerializeMap, Serializer};
use serde_json::{Map, json};

use super::columns::{Cells, Record, columns, records};
use crate::analysis::results::{Results, Run};
use crate::config::saved::{SCHEMA, SavedRules};
use crate::report::listing::Listing;
use crate::schema::user_file::UserFile;
use crate::schema::value::Value;

/// Browsers and R round a larger number, so a larger seed is written as text.
const MAX_EXACT: u64 = 1 << 53;

/// Writes every row, and the rules behind them, as JSON.
pub(crate) fn json(results: &Results, out: &mut dyn Write) -> io::Result<()> {
    let mut out = BufWriter::new(out);
    begin(&mut out, results.command)?;
    let seed = if results.seed > MAX_EXACT { json!(results.seed.to_string()) } else { json!(results.seed) };
    write!(out, r#","seed":{seed}"#)?;
    let mut files = Vec::new();
    list(&mut out, "receipt", results.receipt.iter())?;
    list(&mut out, "rules", results.runs.iter().map(|run| rules(run, &mut files)))?;
    list(&mut out, "files", files.iter().map(Arc::as_ref))?;
    let columns = columns(results);
    list(&mut out, "results", records(results).map(|record| Object { columns: &columns, record }))?;
    writeln!(out, "}}")?;
    out.flush()
}

/// Opens the object, with the fields that every command has.
pub(super) fn begin(out: &mut impl Write, command: &str) -> io::Result<()> {
    let (version, command) = (json!(env!("CARGO_PKG_VERSION")), json!(command));
    write!(out, r#"{{"schema":{SCHEMA},"version":{version},"command":{command}"#)
}

pub(super) fn list(
    out: &mut impl Write,
    name: &str,
    items: impl Iterator<Item = impl Serialize>,
) -> io::Result<()> {
    write!(out, ",\n\"{name}\":[")?;
    for (at, item) in items.enumerate() {
        out.write_all(if at == 0 { b"\n" } else { b",\n" })?;
        // This conversion hands back the writer's own error, so a closed pipe is still known as one.
        serde_json::to_writer(&mut *out, &item).map_err(io::Error::from)?;
    }
    out.write_all(b"\n]")
}

fn rules(run: &Run, files: &mut Vec<Arc<UserFile>>) -> serde_json::Value {
    let saved = SavedRules::new(run.game, &run.strategy, &run.variant, &run.settings, &run.exact, files);
    let mut rules = json!(saved);
    rules["assumed"] = json!(*run.assumed);
    rules["notes"] = json!(run.notes);
    rules
}

/// A row as an object with a field for every column.
struct Object<'a, 'b> {
    columns: &'b [(String, Cells<'a>)],
    record: Record<'a>,
}

impl Serialize for Object<'_, '_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(Some(self.columns.len()))?;
        for (name, cells) in self.columns {
            match cells {
                Cells::Text(read) => map.serialize_entry(name, &read(self.record)),
                Cells::Whole(read) => map.serialize_entry(name, &read(self.record)),
                Cells::Real(read) => map.serialize_entry(name, &read(self.record)),
                Cells::Flag(read) => map.serialize_entry(name, &read(self.record)),
            }?;
        }
        map.end()
    }
}

/// Writes what is listed and not measured.
pub(crate) fn listing_json(listing: &Listing, mut out: &mut dyn Write) -> io::Result<()> {
    let Listing { command, name, .. } = listing;
    begin(&mut out, command)?;
    let object = |row: &Vec<Value>| -> Map<_, _> {
        listing.columns.iter().zip(row).map(|(&column, value)| (column.to_owned(), json!(value))).collect()
    };
    list(&mut out, name, listing.rows.iter().map(object))?;
    writeln!(out, "}}")
}
