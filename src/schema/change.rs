//! A key with a new value.

use std::fmt;
use std::sync::Arc;

use super::user_file::UserFile;
use super::value::Value;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Change {
    pub(crate) key: String,
    pub(crate) value: Value,
    /// What the files that the value names held, and any that they name in turn.
    pub(crate) files: Vec<Arc<UserFile>>,
}

impl Change {
    pub(crate) fn new(key: impl Into<String>, value: Value) -> Self {
        Self { key: key.into(), value, files: Vec::new() }
    }

    pub(crate) fn names_files(&self) -> bool {
        !self.files.is_empty()
    }

    /// Whether it takes the place of another value that `earlier` gave its key. A list of files adds to that one.
    pub(crate) fn overrides(&self, earlier: &Self) -> bool {
        let adds_files = matches!(self.value, Value::List(_)) && self.names_files();
        self.key == earlier.key && self.value != earlier.value && !adds_files
    }

    /// One that names the first of `files`.
    pub(crate) fn file(key: &str, files: Vec<Arc<UserFile>>) -> Self {
        Self { key: key.to_owned(), value: files[0].path.as_str().into(), files }
    }

    /// One that lists all of `files`.
    pub(crate) fn files(key: &str, files: Vec<Arc<UserFile>>) -> Self {
        let value = Value::texts(files.iter().map(|file| &file.path));
        Self { key: key.to_owned(), value, files }
    }
}

/// As `--with` takes it.
impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.value {
            // A bare `;` would end the setting.
            Value::Text(text) if text.contains(';') => write!(f, "{}={}", self.key, self.value.toml()),
            value => write!(f, "{}={value}", self.key),
        }
    }
}

/// `floors=8; players=3`.
pub(crate) fn joined<'a>(changes: impl IntoIterator<Item = &'a Change>) -> String {
    changes.into_iter().map(Change::to_string).collect::<Vec<_>>().join("; ")
}
