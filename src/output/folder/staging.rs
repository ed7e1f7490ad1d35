//! Files that appear whole or not at all.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::TempDir;

use crate::error::{Error, Problem, Result};

const PREFIX: &str = ".towerlab-";
const SUFFIX: &str = ".tmp";
const LOCK: &str = "lock";
const NEW: &str = "new";
const OLD: &str = "old";
/// Without it, Excel reads a CSV file in the system's old encoding, and garbles accents.
const BYTE_ORDER_MARK: &str = "\u{feff}";

/// The temporary folders that are in use. A thread holds this while it adds to one, or moves files into place.
static TEMPORARIES: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn temporaries() -> MutexGuard<'static, Vec<PathBuf>> {
    TEMPORARIES.lock().unwrap_or_else(PoisonError::into_inner)
}

/// For a process that is about to die: removes its temporary files, and stops any thread that would make another.
pub(super) fn abandon_files() {
    let paths = temporaries();
    paths.iter().for_each(|path| _ = fs::remove_dir_all(path));
    std::mem::forget(paths);
}

/// New files for a folder. They wait in a temporary folder inside it, which is removed when this is dropped.
pub(super) struct Staging {
    folder: PathBuf,
    /// Tells other runs that this one is alive. The system lets go of it however the process ends.
    _lock: File,
    temporary: TempDir,
}

impl Staging {
    /// Proves that `folder` can be written to, and removes what a killed run left there.
    pub(super) fn new(folder: &Path) -> io::Result<Self> {
        sweep(folder);
        let mut in_use = temporaries();
        let temporary = tempfile::Builder::new().prefix(PREFIX).suffix(SUFFIX).tempdir_in(folder)?;
        fs::create_dir(temporary.path().join(NEW))?;
        fs::create_dir(temporary.path().join(OLD))?;
        let mut lock = File::create_new(temporary.path().join(LOCK))?;
        // Some file systems have no locks, and there nothing is swept.
        let _ = lock.lock();
        lock.write_all(b"\n")?;
        in_use.push(temporary.path().to_owned());
        Ok(Self { folder: folder.to_owned(), _lock: lock, temporary })
    }

    /// Where a new file is until it is put in place.
    pub(super) fn path(&self, name: impl AsRef<OsStr>) -> PathBuf {
        self.temporary.path().join(NEW).join(name.as_ref())
    }

    /// A place for a file that is to go, from which it can still be put back.
    pub(super) fn old_path(&self, name: &str) -> PathBuf {
        self.temporary.path().join(OLD).join(name)
    }

    pub(super) fn write(
        &self,
        name: impl AsRef<OsStr>,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<()> {
        let target = self.folder.join(name.as_ref());
        let write = || {
            let file = {
                let _in_use = temporaries();
                File::create_new(self.path(&name))?
            };
            let mut out = BufWriter::new(&file);
            if target.extension().is_some_and(|it| it.eq_ignore_ascii_case("csv")) {
                out.write_all(BYTE_ORDER_MARK.as_bytes())?;
            }
            fill(&mut out)?;
            out.flush()?;
            file.sync_all()
        };
        write().map_err(failed("write", &target))
    }

    /// Makes every move, or else none. A move replaces no file.
    pub(super) fn move_all(&self, moves: &[Move]) -> Result<()> {
        let in_use = temporaries();
        for (done, Move { from, to }) in moves.iter().enumerate() {
            if let Err(reason) = move_to_free_name(from, to) {
                moves[..done].iter().rev().for_each(|it| _ = fs::rename(&it.to, &it.from));
                drop(in_use);
                let is_new = from.starts_with(self.temporary.path());
                return Err(if is_new { failed("create", to)(reason) } else { not_replaced(from, reason) });
            }
        }
        Ok(())
    }

    /// The move that puts a new file in place.
    pub(super) fn arrival(&self, name: impl AsRef<OsStr>) -> Move {
        Move { from: self.path(&name), to: self.folder.join(name.as_ref()) }
    }
}

impl Drop for Staging {
    fn drop(&mut self) {
        let mut in_use = temporaries();
        let _ = fs::remove_dir_all(self.temporary.path());
        in_use.retain(|path| path != self.temporary.path());
    }
}

pub(super) struct Move {
    pub(super) from: PathBuf,
    pub(super) to: PathBuf,
}

/// Creating the name first keeps another program from taking it meanwhile.
fn move_to_free_name(from: &Path, to: &Path) -> io::Result<()> {
    File::create_new(to)?;
    fs::rename(from, to).inspect_err(|_| _ = fs::remove_file(to))
}

pub(super) fn failed(action: &'static str, path: &Path) -> impl FnOnce(io::Error) -> Error {
    move |source| {
        // A failure that comes of `abandon_files` waits here, so that the process dies of its signal.
        drop(temporaries());
        Error::Io { action, path: path.to_owned(), source }
    }
}

pub(super) fn not_replaced(path: &Path, reason: io::Error) -> Error {
    let advice = "Nothing was changed. If the file is open in a spreadsheet, close it and try again.";
    failed("replace", path)(io::Error::new(reason.kind(), format!("{reason}\n  {advice}")))
}

/// Finds out before any work is done whether a program such as Excel keeps a file from being replaced.
pub(super) fn check_not_held(path: &Path) -> Result<()> {
    const SHARING_VIOLATION: i32 = 32;
    if cfg!(windows)
        && let Err(reason) = File::options().write(true).open(path)
        && reason.raw_os_error() == Some(SHARING_VIOLATION)
    {
        return Err(not_replaced(path, reason));
    }
    Ok(())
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

/// Removes the temporary folders whose lock nobody holds. An empty lock file may be about to be locked.
fn sweep(folder: &Path) {
    let is_abandoned = |lock: PathBuf| {
        lock.symlink_metadata().is_ok_and(|it| it.is_file() && it.len() == 1)
            && File::options().write(true).open(lock).is_ok_and(|file| file.try_lock().is_ok())
    };
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let is_temporary =
            entry.file_name().to_str().is_some_and(|it| it.starts_with(PREFIX) && it.ends_with(SUFFIX));
        if is_temporary && is_abandoned(entry.path().join(LOCK)) {
            let _ = fs::remove_dir_all(entry.path());
        }
    }
}
