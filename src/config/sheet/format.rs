//! Judges a file by its content, and keeps a workbook within the limits before it is parsed.

use std::io::{Cursor, Read};
use std::panic;

use zip::ZipArchive;
use zip::result::ZipError;

use super::grid::{Grid, damaged};
use super::record::MAX_MIB;
use super::{ods, xlsx};
use crate::config::file;
use crate::error::Problem;
use crate::words::{shorten, thousands};

const SAVE_AS: &str = "Open it in a spreadsheet and save it as XLSX, ODS or CSV.";
const USE_THE_SOURCE: &str = "Save the spreadsheet that holds the table as XLSX, ODS or CSV, and name that.";

/// The start of an XLS file, and of the wrapping of an XLSX file that has a password.
const COMPOUND_FILE: &[u8] = b"\xd0\xcf\x11\xe0";

/// Three times what Excel allows. Each takes a hundred times more memory than it does text.
const MAX_FORMATS: usize = 200_000;

pub(super) enum Content {
    Text(String),
    Sheets(Vec<Grid>),
}

pub(super) fn open(bytes: &[u8]) -> Result<Content, Problem> {
    if matches!(bytes, [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..]) {
        // A parser that trips over a damaged file must not end the program.
        let sheets = panic::catch_unwind(|| workbook(bytes));
        return sheets.unwrap_or_else(|_| Err(damaged("its contents make no sense"))).map(Content::Sheets);
    }
    if bytes.starts_with(COMPOUND_FILE) {
        let marker: Vec<u8> = "EncryptedPackage".encode_utf16().flat_map(u16::to_le_bytes).collect();
        let locked = contains(bytes, &marker);
        return Err(if locked { encrypted() } else { foreign("an old Excel workbook (.xls)", SAVE_AS) });
    }
    if bytes.starts_with(b"%PDF") {
        return Err(foreign("a PDF", USE_THE_SOURCE));
    }
    let text = file::decode(bytes)
        .ok_or_else(|| Problem::new("this is neither text nor a workbook").fix(USE_THE_SOURCE))?;
    let start = shorten(text.trim_start(), 20).to_lowercase();
    if ["<?xml", "<!doctype", "<html", "<table"].iter().any(|tag| start.starts_with(tag)) {
        return Err(foreign("a web page or an XML file", SAVE_AS));
    }
    Ok(Content::Text(text))
}

fn workbook(bytes: &[u8]) -> Result<Vec<Grid>, Problem> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut room = MAX_MIB << 20;
    let mut verdict = None;
    let (mut is_xlsx, mut content) = (false, None);
    // Every part is unzipped to measure it, since the sizes that a zip declares may be false.
    for index in 0..archive.len() {
        let entry = archive.by_index(index).map_err(|error| match error {
            ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED) => encrypted(),
            error => damaged(error),
        })?;
        let name = String::from_utf8_lossy(entry.name_raw()).to_lowercase();
        let mut part = Vec::new();
        entry.take(room + 1).read_to_end(&mut part).map_err(damaged)?;
        room = room.checked_sub(part.len() as u64).ok_or_else(|| {
            Problem::new(format!(
                "unzipped, the workbook is larger than {MAX_MIB} MiB, the limit for a table"
            ))
            .fix("Save a copy without its pictures and unused sheets, or save the table as CSV.")
        })?;
        verdict = verdict.or_else(|| refusal(&name, &part));
        is_xlsx |= name.ends_with("workbook.xml");
        if name == "content.xml" {
            content = Some(part);
        }
    }
    match (verdict, content) {
        (Some(problem), _) => Err(problem),
        (None, Some(content)) => ods::read(str::from_utf8(&content).map_err(damaged)?),
        (None, None) if is_xlsx => xlsx::read(bytes),
        (None, None) => Err(Problem::new("this is a zip archive or a document, not a workbook")
            .fix("If the table is inside it, unzip it first. Tables are read from XLSX, ODS and CSV files.")),
    }
}

/// Why a workbook with this part cannot be read.
fn refusal(name: &str, part: &[u8]) -> Option<Problem> {
    let formats = || part.windows(3).filter(|tag| matches!(tag, [b'<' | b':', b'x', b'f'])).count();
    if name.ends_with(".iwa") {
        Some(foreign(
            "a Numbers document",
            "In Numbers, choose File > Export To > Excel, and name that file.",
        ))
    } else if name.ends_with("workbook.bin") {
        Some(foreign("a binary Excel workbook (.xlsb)", SAVE_AS))
    } else if name == "mimetype" && !contains(part, b"spreadsheet") {
        Some(foreign("a document", USE_THE_SOURCE))
    } else if name == "meta-inf/manifest.xml" && contains(part, b"encryption-data") {
        Some(encrypted())
    } else if name.ends_with("styles.xml") && formats() > MAX_FORMATS {
        let limit = thousands(MAX_FORMATS as u64);
        let cause = format!("the workbook has more than {limit} cell formats, the limit for a table");
        Some(Problem::new(cause).fix("Save the table as CSV."))
    } else {
        None
    }
}

fn contains(bytes: &[u8], part: &[u8]) -> bool {
    bytes.windows(part.len()).any(|window| window == part)
}

fn foreign(what: &str, fix: &str) -> Problem {
    Problem::new(format!("this is {what}, which cannot be read as a table")).fix(fix)
}

fn encrypted() -> Problem {
    Problem::new("the workbook is locked with a password").fix("Save a copy without the password.")
}
