//! Several new files, which appear together or not at all.

use std::fs;
use std::path::Path;

use super::staged::{Staged, probe, refused};
use crate::config::templates::Template;
use crate::error::Result;

/// Creates the folder if need be. On failure nothing is left, not even that.
pub(crate) fn create_all(folder: &Path, files: &[Template]) -> Result<()> {
    let new_folders: Vec<&Path> =
        folder.ancestors().take_while(|it| it.symlink_metadata().is_err()).collect();
    let mut created = Vec::new();
    let mut create = || {
        fs::create_dir_all(folder)
            .and_then(|()| probe(folder))
            .map_err(refused(folder, "Name another folder."))?;
        let mut staged = Vec::new();
        for file in files {
            staged.push(Staged::new(&folder.join(&file.name), |out| out.write_all(file.text.as_bytes()))?);
        }
        for (staged, file) in staged.into_iter().zip(files) {
            staged.create()?;
            created.push(folder.join(&file.name));
        }
        Ok(())
    };
    create().inspect_err(|_| {
        created.iter().for_each(|path| _ = fs::remove_file(path));
        new_folders.iter().for_each(|path| _ = fs::remove_dir(path));
    })
}
