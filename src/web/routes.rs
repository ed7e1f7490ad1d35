//! What the page can fetch and ask.

use std::fmt::Display;
use std::io::{self, Cursor, Write};
use std::path::Path;
use std::sync::Arc;

use axum::body::Body;
use axum::http::StatusCode;
use serde::Deserialize;
use serde_json::{Value, json};
use zip::write::{SimpleFileOptions, ZipWriter};

use super::form;
use super::queue::{Queue, Task};
use super::shown::{Shelf, View};
use crate::analysis::load::Loaded;
use crate::analysis::request::Request;
use crate::config::catalog::Catalog;
use crate::config::house_rules;
use crate::config::uploads::Uploads;
use crate::error::{Error, Problem, Result};
use crate::output::{data, html};
use crate::report::rules::table_listing;

pub(super) const HTML: &str = "text/html; charset=utf-8";
pub(super) const JSON: &str = "application/json";
pub(super) const CSV: &str = "text/csv; charset=utf-8";
/// A byte-order mark, which makes Excel read a CSV file as UTF-8.
pub(super) const FOR_EXCEL: &[u8] = "\u{feff}".as_bytes();
pub(super) const OWN_FAULT: &str = "towerlab has a fault of its own here. The terminal says more";

macro_rules! scripts {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("page/", $name)))),*] };
}

const SCRIPTS: [(&str, &str); 14] = scripts![
    "main.js",
    "api.js",
    "ask.js",
    "controls.js",
    "dom.js",
    "files.js",
    "game.js",
    "grid.js",
    "keys.js",
    "results.js",
    "rules.js",
    "store.js",
    "version.js",
    "versions.js"
];

pub(super) struct Reply {
    pub(super) kind: &'static str,
    pub(super) body: Body,
}

impl Reply {
    pub(super) fn new(kind: &'static str, body: impl Into<Body>) -> Self {
        Self { kind, body: body.into() }
    }

    fn json(value: &Value) -> Self {
        Self::new(JSON, value.to_string())
    }
}

pub(super) struct Refusal {
    pub(super) status: StatusCode,
    error: Error,
}

impl Refusal {
    pub(super) fn new(status: StatusCode, cause: impl Into<String>) -> Self {
        Self { status, error: Problem::new(cause).into() }
    }

    pub(super) fn unreadable(reason: impl Display) -> Self {
        Self::new(StatusCode::BAD_REQUEST, format!("the request cannot be read: {reason}"))
    }

    fn not_found() -> Self {
        Self::new(StatusCode::NOT_FOUND, "there is nothing at this address")
    }

    /// Faults of the input go to the page as fields. Any other refusal may be read in a browser's window.
    pub(super) fn reply(&self) -> Reply {
        match self.status {
            StatusCode::UNPROCESSABLE_ENTITY => Reply::json(&problems(&self.error)),
            _ => Reply::new("text/plain; charset=utf-8", self.error.to_string()),
        }
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self { status: StatusCode::UNPROCESSABLE_ENTITY, error }
    }
}

impl From<io::Error> for Refusal {
    fn from(error: io::Error) -> Self {
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, format!("the file cannot be made: {error}"))
    }
}

/// An error, as the page takes it.
pub(super) fn problems(error: &Error) -> Value {
    match error {
        Error::Input(problems) => json!({ "problems": problems.iter().collect::<Vec<_>>() }),
        other => json!({ "problems": [Problem::new(other.to_string())] }),
    }
}

/// The body of every POST.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Posted {
    request: Request,
    /// Names a place on one page. A run cancels any earlier one for the same place.
    #[serde(default)]
    asker: String,
}

pub(super) struct Workbench {
    pub(super) catalog: &'static Catalog,
    pub(super) shelf: Shelf,
    /// The games, and the rules that were named on the command line.
    start: Value,
    /// Apart, so that a long report never holds up the figures beside the controls.
    live: Arc<Queue>,
    longer: Arc<Queue>,
}

impl Workbench {
    pub(super) fn new(
        catalog: &'static Catalog,
        rules: Option<&str>,
        threads: Option<usize>,
    ) -> Result<Self> {
        let mut opened = Value::Null;
        if let Some(rules) = rules {
            let (config, files) = Uploads::gathered(|| house_rules::load(catalog, rules))?;
            let name = Path::new(&config.origin).file_name().unwrap_or_default().to_string_lossy();
            opened = json!({ "base": name, "files": files });
        }
        let games: Vec<Value> =
            catalog.infos().map(|info| json!({ "id": info.id, "title": info.title })).collect();
        Ok(Self {
            catalog,
            shelf: Shelf::default(),
            start: json!({ "games": games, "opened": opened }),
            live: Queue::new(threads)?,
            longer: Queue::new(threads)?,
        })
    }

    pub(super) fn get(&self, route: &str) -> Result<Reply, Refusal> {
        if let Some((_, script)) = SCRIPTS.iter().find(|(name, _)| *name == route) {
            return Ok(Reply::new("text/javascript; charset=utf-8", *script));
        }
        match route.split('/').collect::<Vec<_>>()[..] {
            [""] => Ok(Reply::new(HTML, include_str!("page/index.html"))),
            // Answers look as they do on a report's page.
            ["style.css"] => {
                let style = format!(".shown {{\n{}}}\n{}", html::STYLE, include_str!("page/style.css"));
                Ok(Reply::new("text/css; charset=utf-8", style))
            }
            ["start"] => Ok(Reply::json(&self.start)),
            ["answers", id, name] => self.shelf.download(id, name)?.ok_or_else(|| {
                Refusal::new(StatusCode::NOT_FOUND, "this answer is no longer kept. Ask for it again")
            }),
            _ => Err(Refusal::not_found()),
        }
    }

    pub(super) fn post(self: &Arc<Self>, route: &str, body: &[u8]) -> Result<Reply, Refusal> {
        let Posted { mut request, asker } = serde_json::from_slice(body).map_err(Refusal::unreadable)?;
        // With uploads, even none, the disk is out of reach.
        let uploads = request.uploads.get_or_insert_default().clone();
        match route.split('/').collect::<Vec<_>>()[..] {
            ["form"] => Ok(Reply::json(&form::controls(self.catalog, &self.load(&request)?)?)),
            ["check"] => Ok(Reply::json(&form::read_back(&self.load(&request)?))),
            ["live"] => self.live.add(self, Task::new(request, asker, View::Glance)),
            ["ask"] => self.longer.add(self, Task::new(request, asker, View::Whole)),
            ["table", name] => {
                let loaded = self.load(&request)?;
                let table = loaded.variants[0].settings.tables.iter().find(|it| it.keys.name == name);
                let mut bytes = FOR_EXCEL.to_vec();
                data::listing_csv(&table_listing(table.ok_or_else(Refusal::not_found)?), &mut bytes)?;
                Ok(Reply::new(CSV, bytes))
            }
            ["zip"] => Ok(Reply::new("application/zip", zipped(&uploads)?)),
            _ => Err(Refusal::not_found()),
        }
    }

    pub(super) fn load(&self, request: &Request) -> Result<Loaded> {
        request.uploads.clone().unwrap_or_default().instead_of_disk(|| request.rules.load(self.catalog))
    }
}

fn zipped(uploads: &Uploads) -> io::Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in uploads.iter() {
        zip.start_file_from_path(name, SimpleFileOptions::default())?;
        zip.write_all(bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}
