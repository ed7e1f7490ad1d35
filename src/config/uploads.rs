//! Files that arrive with a request, and stand in for the whole disk while it is answered.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Deserialize;

/// Each file's bytes, by its name. JSON holds them in base64.
#[derive(Clone, Default, Deserialize)]
#[serde(try_from = "BTreeMap<String, String>")]
pub(crate) struct Uploads(Arc<BTreeMap<String, Vec<u8>>>);

thread_local! {
    static IN_FORCE: RefCell<Option<Uploads>> = const { RefCell::new(None) };
}

/// The uploads that this thread reads in place of the disk, if any.
pub(super) fn in_force() -> Option<Uploads> {
    IN_FORCE.with_borrow(Clone::clone)
}

impl Uploads {
    /// Does `work` with these as the only files that this thread can read.
    pub(crate) fn instead_of_disk<T>(&self, work: impl FnOnce() -> T) -> T {
        let before = IN_FORCE.replace(Some(self.clone()));
        let result = work();
        IN_FORCE.set(before);
        result
    }

    /// A browser tells a file's name but not its folder, so the name alone will do.
    pub(super) fn find(&self, path: &Path) -> Option<&[u8]> {
        let found = self.0.get(path.to_str()?).or_else(|| self.0.get(path.file_name()?.to_str()?));
        found.map(Vec::as_slice)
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
