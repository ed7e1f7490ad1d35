//! The record of which files in a folder are the tool's own.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Write};
use std::path::Path;

use super::names::FIXED_NAMES;

pub(super) const NAME: &str = ".towerlab-files";
const HEADER: &str = "# The files that towerlab wrote here. It replaces or removes no others.";

/// Whose a name in the folder is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Owner {
    Nobody,
    /// The tool wrote it, and it has not changed since.
    Tool,
    /// The tool wrote a file of this name, but not what it now holds.
    Edited,
    User,
}

/// Names with checksums. While a report is being replaced, a name has both its old and its new one.
#[derive(Clone, Default)]
pub(super) struct Manifest(BTreeSet<(String, u64)>);

impl Manifest {
    /// What cannot be read is left out, which errs towards keeping files.
    pub(super) fn read(folder: &Path) -> Self {
        let path = folder.join(NAME);
        let bytes = if path.is_file() { fs::read(path).unwrap_or_default() } else { Vec::new() };
        let entry = |line: &str| {
            let (sum, name) = line.split_once(' ')?;
            Some((is_plain(name).then(|| name.to_owned())?, u64::from_str_radix(sum, 16).ok()?))
        };
        Self(String::from_utf8_lossy(&bytes).lines().filter_map(entry).collect())
    }

    pub(super) fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{HEADER}")?;
        self.0.iter().try_for_each(|(name, sum)| writeln!(out, "{sum:016x} {name}"))
    }

    /// Records that `name` is to hold what the file at `content` holds.
    pub(super) fn add(&mut self, name: &str, content: &Path) -> io::Result<()> {
        self.0.insert((name.to_owned(), checksum(content)?));
        Ok(())
    }

    pub(super) fn union(&self, other: &Self) -> Self {
        Self(&self.0 | &other.0)
    }

    pub(super) fn names(&self) -> BTreeSet<&str> {
        self.0.iter().map(|(name, _)| name.as_str()).collect()
    }

    pub(super) fn owner(&self, folder: &Path, name: &str) -> Owner {
        let path = folder.join(name);
        let Ok(found) = fs::symlink_metadata(&path) else { return Owner::Nobody };
        let mut recorded = self.0.range((name.to_owned(), 0)..=(name.to_owned(), u64::MAX)).peekable();
        if !found.is_file() || recorded.peek().is_none() {
            Owner::User
        } else if checksum(&path).is_ok_and(|now| recorded.any(|(_, sum)| *sum == now)) {
            Owner::Tool
        } else {
            Owner::Edited
        }
    }
}

/// Whether the tool could have chosen this name. No such name leads out of the folder.
fn is_plain(name: &str) -> bool {
    let is_slug = |stem: &str| stem.bytes().all(|c| matches!(c, b'a'..=b'z' | b'0'..=b'9' | b'-'));
    let chart = name.strip_suffix(".svg").or_else(|| name.strip_suffix(".png"));
    FIXED_NAMES.contains(&name) || chart.is_some_and(is_slug)
}

/// FNV-1a, which unlike the standard hasher is the same in every release. It skips carriage
/// returns, since git may add them to a committed report.
fn checksum(path: &Path) -> io::Result<u64> {
    let mut file = BufReader::with_capacity(1 << 16, File::open(path)?);
    let mut sum = 0xcbf2_9ce4_8422_2325_u64;
    loop {
        let bytes = file.fill_buf()?;
        if bytes.is_empty() {
            return Ok(sum);
        }
        for &byte in bytes.iter().filter(|&&byte| byte != b'\r') {
            sum = (sum ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        }
        let read = bytes.len();
        file.consume(read);
    }
}
