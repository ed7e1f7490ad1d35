//! What was read from one of the user's files, kept so that a run can be repeated without it.

use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};

use serde::{Deserialize, Serialize};

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct UserFile {
    /// As seen from the working folder when it was read.
    pub(crate) path: String,
    #[serde(flatten)]
    pub(crate) content: Content,
    /// For a table that has been read, a sentence on what it holds.
    #[serde(skip)]
    pub(crate) receipt: Option<String>,
}

#[derive(Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Content {
    /// A strategy or a script.
    Text(String),
    /// A table's cells, by the names of their columns.
    Rows(Vec<BTreeMap<String, String>>),
}

impl PartialEq for UserFile {
    fn eq(&self, other: &Self) -> bool {
        self.path == other.path && self.content == other.content
    }
}

impl Eq for UserFile {}

/// The content is left out, since it may be long.
impl Hash for UserFile {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.path.hash(state);
    }
}
