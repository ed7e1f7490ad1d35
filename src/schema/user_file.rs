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
    /// Present for a table, once it has been read.
    #[serde(skip)]
    pub(crate) receipt: Option<TableReceipt>,
}

/// What came of reading a table. Each sentence begins with the file's name.
#[derive(Debug)]
pub(crate) struct TableReceipt {
    /// How much it holds.
    pub(crate) contents: String,
    /// What may not be meant as it was read.
    pub(crate) notes: Vec<String>,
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
