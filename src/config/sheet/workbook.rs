//! Unzips a workbook within the limits, and hands it to the reader for its format.

use std::collections::HashMap;
use std::fmt::Display;
use std::io::{Cursor, Read};

use quick_xml::XmlVersion;
use quick_xml::events::BytesStart;
use zip::ZipArchive;

use super::grid::{Grid, MAX_MIB, too_much};
use super::{ods, xlsx};
use crate::error::Problem;
use crate::words::shorten;

pub(super) const SAVE_AS: &str =
    "Open it in a spreadsheet, and save it as XLSX, ODS or CSV with no password.";

/// Three times what Excel allows. Each takes a hundred times more memory than it does text.
const MAX_FORMATS: usize = 200_000;

/// A workbook's files, by their names in lower case.
pub(super) type Parts = HashMap<String, Vec<u8>>;

pub(super) fn read(bytes: &[u8]) -> Result<Vec<Grid>, Problem> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let (mut room, mut parts) = (MAX_MIB << 20, Parts::new());
    // Every part is unzipped to measure it, since the sizes that a zip declares may be false.
    for index in 0..archive.len() {
        let (entry, mut part) = (archive.by_index(index).map_err(damaged)?, Vec::new());
        let name = String::from_utf8_lossy(entry.name_raw()).to_lowercase().replace('\\', "/");
        entry.take(room + 1).read_to_end(&mut part).map_err(damaged)?;
        room = room.checked_sub(part.len() as u64).ok_or_else(|| too_much(MAX_MIB, "MiB once unzipped"))?;
        let formats = part.windows(3).filter(|tag| matches!(tag, [b'<' | b':', b'x', b'f']));
        if name.ends_with("styles.xml") && formats.count() > MAX_FORMATS {
            return Err(too_much(MAX_FORMATS as u64, "cell formats"));
        }
        parts.insert(name, part);
    }
    if let Some(content) = parts.get("content.xml") {
        return ods::read(str::from_utf8(content).map_err(damaged)?);
    }
    if !parts.keys().any(|name| name.ends_with("workbook.xml")) {
        return Err(Problem::new("this is a zip archive, a Numbers file or the like, and not XLSX or ODS")
            .fix("Unzip it, or export the table from its program as XLSX, ODS or CSV."));
    }
    // A parser that trips over a damaged file must not end the program.
    std::panic::catch_unwind(|| xlsx::read(bytes, &parts)).map_err(|_| damaged("it makes no sense"))?
}

/// An attribute of an XML tag, whatever its prefix.
pub(super) fn attribute(tag: &BytesStart, name: &str) -> Option<String> {
    let found = tag.attributes().flatten().find(|it| it.key.local_name().as_ref() == name)?;
    Some(found.normalized_value(XmlVersion::Implicit1_0).ok()?.into_owned())
}

pub(super) fn damaged(reason: impl Display) -> Problem {
    let reason = shorten(&reason.to_string(), 80);
    Problem::new(format!("the workbook is damaged, cut short or locked ({reason})")).fix(SAVE_AS)
}
