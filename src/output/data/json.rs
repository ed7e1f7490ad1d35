//! JSON, streamed with one variant or row to a line.

use std::io::{self, BufWriter, Write};
use std::sync::Arc;

use serde::ser::{Serialize, SerializeMap, Serializer};
use serde_json::json;

use super::columns::{Cells, Record, columns, records};
use crate::analysis::results::{Results, Run};
pub(super) use crate::config::saved::SCHEMA;
use crate::schema::user_file::UserFile;

/// Writes every row, and the rules behind them, as JSON.
pub(crate) fn json(results: &Results, out: &mut dyn Write) -> io::Result<()> {
    let mut out = BufWriter::new(out);
    let (version, command) = (json!(env!("CARGO_PKG_VERSION")), json!(results.command));
    write!(out, r#"{{"schema":{SCHEMA},"version":{version},"command":{command},"seed":{}"#, results.seed)?;
    let mut files = Vec::new();
    list(&mut out, "receipt", results.receipt.iter())?;
    list(&mut out, "rules", results.runs.iter().map(|run| rules(run, &mut files)))?;
    list(&mut out, "files", files.iter().map(Arc::as_ref))?;
    let columns = columns(results);
    list(&mut out, "results", records(results).map(|record| Object { columns: &columns, record }))?;
    writeln!(out, "}}")?;
    out.flush()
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

/// Each file that the rules need is put in `files` once, and is named by its place there.
fn rules(run: &Run, files: &mut Vec<Arc<UserFile>>) -> serde_json::Value {
    let settings = run.settings.iter().map(|change| (change.key.clone(), json!(change.value)));
    let mut rules = json!({
        "game": run.game.id,
        "strategy": run.strategy,
        "variant": run.variant,
        "settings": settings.collect::<serde_json::Map<_, _>>(),
        "assumed": *run.assumed,
        "notes": run.notes,
    });
    for change in run.settings.iter().filter(|change| !change.files.is_empty()) {
        let mut places = Vec::new();
        for file in &change.files {
            let place = files.iter().position(|known| known == file).unwrap_or(files.len());
            if place == files.len() {
                files.push(file.clone());
            }
            places.push(place);
        }
        rules["files"][&change.key] = json!(places);
    }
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
