//! The record of which files in a folder are the tool's own.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, BufReader, Read, Write};
use std::path::Path;

use super::FIXED_NAMES;

pub(super) const NAME: &str = ".towerlab-files";
const HEADER: &str = "# The files that towerlab wrote here. It replaces or removes no others.";

/// Names with checksums. A name may have two: that of the last report, and that of the one before.
#[derive(Clone, Default)]
pub(super) struct Manifest(BTreeSet<(String, u64)>);

impl Manifest {
    /// Only the files that are as the tool wrote them. What cannot be read is left out, so it is kept.
    pub(super) fn read(folder: &Path) -> Self {
        let path = folder.join(NAME);
        let bytes = if path.is_file() { fs::read(path).unwrap_or_default() } else { Vec::new() };
        let entry = |line: &str| {
            let (sum, name) = line.split_once(' ').filter(|(_, name)| is_plain(name))?;
            let (sum, path) = (u64::from_str_radix(sum, 16).ok()?, folder.join(name));
            (path.symlink_metadata().ok()?.is_file() && checksum(&path).ok()? == sum)
                .then(|| (name.to_owned(), sum))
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

    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(name, _)| name.as_str())
    }

    /// Whether a file of this name can be written with nothing of the user's lost.
    pub(super) fn is_free(&self, folder: &Path, name: &str) -> bool {
        folder.join(name).symlink_metadata().is_err() || self.names().any(|own| own == name)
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
    let mut sum = 0xcbf2_9ce4_8422_2325_u64;
    for byte in BufReader::new(File::open(path)?).bytes() {
        match byte? {
            b'\r' => {}
            byte => sum = (sum ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3),
        }
    }
    Ok(sum)
}
