//! A key with a new value.

use std::fmt;
use std::path::{Path, PathBuf};

use super::value::Value;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Change {
    pub(crate) key: String,
    pub(crate) value: Value,
    /// Whether the value names files, as seen from the working folder.
    pub(crate) names_files: bool,
}

impl Change {
    pub(crate) fn new(key: impl Into<String>, value: Value) -> Self {
        Self { key: key.into(), value, names_files: false }
    }

    pub(crate) fn file(key: &str, path: &Path) -> Self {
        Self { names_files: true, ..Self::new(key, Value::Text(path.display().to_string())) }
    }

    pub(crate) fn files(key: &str, paths: &[PathBuf]) -> Self {
        let names = Value::texts(paths.iter().map(|path| path.display().to_string()));
        Self { names_files: true, ..Self::new(key, names) }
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
