//! Several new files, which appear together or not at all.

use std::fs;
use std::path::Path;

use super::staging::{Staging, refused};
use crate::config::templates::Template;
use crate::error::Result;

/// Creates the folder if need be. On failure nothing is left, not even that.
pub(crate) fn create_all(folder: &Path, files: &[Template]) -> Result<()> {
    let new_folders: Vec<&Path> =
        folder.ancestors().take_while(|it| it.symlink_metadata().is_err()).collect();
    let create = || {
        let staging = fs::create_dir_all(folder).and_then(|()| Staging::new(folder));
        let staging = staging.map_err(refused(folder, "Name another folder."))?;
        for file in files {
            staging.write(&file.name, |out| out.write_all(file.text.as_bytes()))?;
        }
        staging.move_all(&Vec::from_iter(files.iter().map(|file| staging.arrival(&file.name))))
    };
    create().inspect_err(|_| new_folders.iter().for_each(|path| _ = fs::remove_dir(path)))
}
