//! Files that appear whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::TempPath;

use crate::error::{Error, Problem, Result};

const PREFIX: &str = ".towerlab-";
const RANDOM_LETTERS: usize = 10;
const SUFFIX: &str = ".tmp";

/// Every temporary file that this process has made.
static TEMPORARIES: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn temporaries() -> MutexGuard<'static, Vec<PathBuf>> {
    TEMPORARIES.lock().unwrap_or_else(PoisonError::into_inner)
}

/// For a process that is about to die: removes its temporary files, and stops any thread that would make another.
pub(crate) fn abandon_files() {
    let paths = temporaries();
    paths.iter().for_each(|path| _ = fs::remove_file(path));
    std::mem::forget(paths);
}

/// A file that is safely on disk under a temporary name, and is removed if dropped.
pub(super) struct Staged {
    temporary: TempPath,
    target: PathBuf,
}

impl Staged {
    pub(super) fn new(target: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<Self> {
        let stage = || {
            let (file, temporary) = temporary_in(parent(target))?;
            let mut out = BufWriter::new(&file);
            fill(&mut out)?;
            out.flush()?;
            file.sync_all()?;
            Ok(Self { temporary, target: target.to_owned() })
        };
        stage().map_err(failed("write", target))
    }

    /// Where it is until it is put in place.
    pub(super) fn path(&self) -> &Path {
        &self.temporary
    }

    /// Puts it in place of any file that is there.
    pub(super) fn replace(self) -> Result<()> {
        self.temporary.persist(&self.target).map_err(|it| failed("replace", &self.target)(it.error))
    }

    /// Puts it in place, unless a file is there.
    pub(super) fn create(self) -> Result<()> {
        self.temporary.persist_noclobber(&self.target).map_err(|it| failed("create", &self.target)(it.error))
    }
}

pub(super) fn failed(action: &'static str, path: &Path) -> impl FnOnce(io::Error) -> Error {
    move |source| {
        // A failure that comes of `abandon_files` waits here, so that the process dies of its signal.
        drop(temporaries());
        Error::Io { action, path: path.to_owned(), source }
    }
}

/// A place that cannot be written to is bad input, unless it only lacks room.
pub(super) fn refused(path: &Path, fix: &'static str) -> impl FnOnce(io::Error) -> Error {
    move |reason| match reason.kind() {
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded | ErrorKind::FileTooLarge => {
            failed("write", path)(reason)
        }
        _ => Problem::new(format!("cannot write here: {reason}."))
            .at(path.display().to_string())
            .fix(fix)
            .into(),
    }
}

/// The folder that holds `path`, which is `.` for a bare name.
pub(super) fn parent(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn temporary_in(folder: &Path) -> io::Result<(File, TempPath)> {
    let mut builder = tempfile::Builder::new();
    builder.prefix(PREFIX).rand_bytes(RANDOM_LETTERS).suffix(SUFFIX);
    let mut made = temporaries();
    // Left to itself, tempfile makes files that only their owner can read.
    let file = builder.make_in(folder, |path| File::create_new(path))?;
    made.push(file.path().to_owned());
    Ok(file.into_parts())
}

/// Proves that a file can be written in `folder`, and leaves none.
pub(super) fn probe(folder: &Path) -> io::Result<()> {
    let (mut file, _temporary) = temporary_in(folder)?;
    file.write_all(b"\n")
}

/// Removes the temporary files of a run that was killed. One that will not go does no harm.
pub(super) fn sweep(folder: &Path) {
    let is_temporary = |name: &str| {
        let middle = name.strip_prefix(PREFIX).and_then(|rest| rest.strip_suffix(SUFFIX));
        middle.is_some_and(|it| it.len() == RANDOM_LETTERS && it.bytes().all(|c| c.is_ascii_alphanumeric()))
    };
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_name().to_str().is_some_and(is_temporary) {
            let _ = fs::remove_file(entry.path());
        }
    }
}
