//! The record of which files in a folder are the tool's own.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, BufReader, Read, Seek, Write};
use std::path::Path;

use super::FIXED_NAMES;

pub(super) const NAME: &str = ".towerlab-files";
const HEADER: &str = "# The files that towerlab wrote here. It replaces or removes no others.";

/// A file's name and its checksum.
pub(super) type Entry = (String, u64);

/// The record, locked, so that two runs into one folder take turns.
pub(super) struct Manifest {
    file: File,
    /// Only the files that are as the tool wrote them. What cannot be read is left out, so it is kept.
    pub(super) names: BTreeSet<String>,
}

impl Manifest {
    /// Waits for its turn. An empty record is made if there is none.
    pub(super) fn open(folder: &Path) -> io::Result<Self> {
        let path = folder.join(NAME);
        if path.symlink_metadata().is_ok_and(|it| !it.is_file()) {
            return Err(io::Error::other("this is not an ordinary file"));
        }
        let mut file = File::options().read(true).write(true).create(true).truncate(false).open(path)?;
        // Some file systems have no locks.
        let _ = file.lock();
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes)?;
        let name = |line: &str| {
            let (sum, name) = line.split_once(' ').filter(|(_, name)| is_plain(name))?;
            let (sum, path) = (u64::from_str_radix(sum, 16).ok()?, folder.join(name));
            (path.symlink_metadata().ok()?.is_file() && checksum(&path).ok()? == sum).then(|| name.to_owned())
        };
        Ok(Self { file, names: String::from_utf8_lossy(&bytes).lines().filter_map(name).collect() })
    }

    /// Lists these files after those that are listed.
    pub(super) fn add(&mut self, entries: &[Entry]) -> io::Result<()> {
        let lines: String = entries.iter().map(|(name, sum)| format!("{sum:016x} {name}\n")).collect();
        self.file.write_all(format!("{HEADER}\n{lines}").as_bytes())?;
        self.file.sync_all()
    }

    /// Lists only these files.
    pub(super) fn replace(&mut self, entries: &[Entry]) -> io::Result<()> {
        self.file.rewind()?;
        self.add(entries)?;
        let end = self.file.stream_position()?;
        self.file.set_len(end)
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
pub(super) fn checksum(path: &Path) -> io::Result<u64> {
    let mut sum = 0xcbf2_9ce4_8422_2325_u64;
    for byte in BufReader::new(File::open(path)?).bytes() {
        match byte? {
            b'\r' => {}
            byte => sum = (sum ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3),
        }
    }
    Ok(sum)
}
