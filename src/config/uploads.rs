//! Files that arrive with a request, and stand in for the whole disk while it is answered.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};

use crate::error::{Problem, Problems};

/// Each file's bytes, by its name. JSON holds them in base64.
#[derive(Clone, Default, Deserialize)]
#[serde(try_from = "BTreeMap<String, String>")]
pub(crate) struct Uploads(Arc<BTreeMap<String, Vec<u8>>>);

thread_local! {
    static IN_FORCE: RefCell<Option<Uploads>> = const { RefCell::new(None) };
    /// The files that have been read, while they are being gathered.
    static GATHERED: RefCell<Option<BTreeMap<PathBuf, Vec<u8>>>> = const { RefCell::new(None) };
}

/// The uploads that this thread reads in place of the disk, if any.
pub(super) fn in_force() -> Option<Uploads> {
    IN_FORCE.with_borrow(Clone::clone)
}

/// Is told of each file that is read.
pub(super) fn gather(path: &Path, bytes: &[u8]) {
    GATHERED.with_borrow_mut(|gathered| {
        gathered.as_mut().map(|files| files.insert(path.to_owned(), bytes.to_vec()))
    });
}

impl Uploads {
    /// Does `work`, and returns too the files that it read, as if they had been uploaded.
    pub(crate) fn gathered<T>(work: impl FnOnce() -> Result<T, Problems>) -> Result<(T, Self), Problems> {
        GATHERED.set(Some(BTreeMap::new()));
        let (result, read) = (work(), GATHERED.take().unwrap_or_default());
        let mut files = BTreeMap::new();
        for (path, bytes) in read {
            let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
            if files.insert(name, bytes.clone()).is_some_and(|other| other != bytes) {
                let problem = Problem::new(
                    "these rules use two files of this name, and a page knows files only by name",
                );
                return Err(problem.at(path.display().to_string()).fix("Rename one of them.").into());
            }
        }
        Ok((result?, Self(Arc::new(files))))
    }

    /// From now on this thread reads no file but uploads.
    pub(crate) fn keep_thread_from_disk() {
        IN_FORCE.set(Some(Self::default()));
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (&String, &Vec<u8>)> {
        self.0.iter()
    }

    /// Does `work` with these as the only files that this thread can read.
    pub(crate) fn instead_of_disk<T>(&self, work: impl FnOnce() -> T) -> T {
        let before = IN_FORCE.replace(Some(self.clone()));
        let result = work();
        IN_FORCE.set(before);
        result
    }

    /// A browser tells a file's name but not its folder, so it is the one of that name in the nearest folder above.
    pub(super) fn find(&self, path: &Path) -> Option<&[u8]> {
        let name = path.file_name()?;
        let within = |folder: &Path| self.0.get(&folder.join(name).to_str()?.replace('\\', "/"));
        path.ancestors().skip(1).chain([Path::new("")]).find_map(within).map(Vec::as_slice)
    }
}

impl Serialize for Uploads {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter().map(|(name, bytes)| (name, BASE64_STANDARD.encode(bytes))))
    }
}

impl TryFrom<BTreeMap<String, String>> for Uploads {
    type Error = base64::DecodeError;

    fn try_from(encoded: BTreeMap<String, String>) -> Result<Self, Self::Error> {
        let mut files = BTreeMap::new();
        for (name, text) in encoded {
            files.insert(name, BASE64_STANDARD.decode(text)?);
        }
        Ok(Self(Arc::new(files)))
    }
}
