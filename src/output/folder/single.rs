//! Saving one file that the user named.

use std::fs;
use std::path::Path;

use super::staging::{Staging, check_not_held, not_replaced, refused};
use crate::error::{Problem, Result};

/// Finds out, before any work is done, whether [`save`] would be refused.
pub(crate) fn check_save(path: &Path, overwrite: bool) -> Result<()> {
    let refuse =
        |cause: &str, fix: &str| Err(Problem::new(cause).at(path.display().to_string()).fix(fix).into());
    let ends_as_folder = path.to_string_lossy().ends_with(std::path::is_separator);
    if ends_as_folder || path.file_name().is_none() || fs::metadata(path).is_ok_and(|it| !it.is_file()) {
        return refuse("this is not the name of an ordinary file.", "Name a file, such as `my-rules.toml`.");
    }
    if !overwrite && fs::symlink_metadata(path).is_ok() {
        return refuse("this file exists already.", "Choose another name, or add --force to replace it.");
    }
    let folder = parent(path);
    if !folder.is_dir() {
        let cause = format!("there is no folder {}.", folder.display());
        return refuse(&cause, "Create the folder first, or save somewhere else.");
    }
    check_not_held(path)?;
    stage_beside(path).map(drop)
}

/// The folder that holds `path`, which is `.` for a bare name.
fn parent(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn stage_beside(path: &Path) -> Result<Staging> {
    Staging::new(parent(path)).map_err(refused(path, "Save somewhere that you may write."))
}

/// Writes a file whole or not at all. One that exists is replaced only if `overwrite` is set.
pub(crate) fn save(path: &Path, bytes: &[u8], overwrite: bool) -> Result<()> {
    save_with(path, overwrite, |out| out.write_all(bytes))
}

/// As [`save`], for a file that is too large to hold in memory.
pub(crate) fn save_with(
    path: &Path,
    overwrite: bool,
    fill: impl FnOnce(&mut dyn std::io::Write) -> std::io::Result<()>,
) -> Result<()> {
    check_save(path, overwrite)?;
    // A link goes on pointing at the file, and the file keeps its permissions.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let (staging, name) = (stage_beside(&path)?, path.file_name().unwrap_or_default());
    staging.write(name, fill)?;
    if !overwrite {
        return staging.move_all(&[staging.arrival(name)]);
    }
    if let Ok(old) = fs::metadata(&path) {
        // Some file systems have no permissions to set.
        let _ = fs::set_permissions(staging.path(name), old.permissions());
    }
    fs::rename(staging.path(name), &path).map_err(|reason| not_replaced(&path, reason))
}
