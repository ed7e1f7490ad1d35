//! The value of a key or of a table's cell.

use std::fmt;

/// A value as TOML has them, less dates and tables.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
#[serde(untagged)]
pub(crate) enum Value {
    Bool(bool),
    Int(i64),
    Float(f64),
    Text(String),
    List(Vec<Value>),
}

impl Value {
    /// An empty cell.
    pub(crate) const BLANK: Self = Self::Text(String::new());

    pub(crate) fn texts<S: AsRef<str>>(items: impl IntoIterator<Item = S>) -> Self {
        Self::List(items.into_iter().map(|item| item.as_ref().into()).collect())
    }

    pub(crate) fn is_blank(&self) -> bool {
        *self == Self::BLANK
    }

    pub(crate) fn is_true(&self) -> bool {
        *self == Self::Bool(true)
    }

    pub(crate) fn number(&self) -> Option<f64> {
        match *self {
            Self::Int(whole) => Some(whole as f64),
            Self::Float(number) => Some(number),
            _ => None,
        }
    }

    /// The number in a value that was checked against its key; 0 for a blank.
    pub(crate) fn int(&self) -> i64 {
        self.float() as i64
    }

    /// As [`Self::int`], with its fraction.
    pub(crate) fn float(&self) -> f64 {
        self.number().unwrap_or_default()
    }

    /// The text in it; empty for any other type.
    pub(crate) fn text(&self) -> &str {
        if let Self::Text(text) = self { text } else { "" }
    }

    /// A list's items, or any other value as a list of one.
    pub(crate) fn items(&self) -> &[Self] {
        if let Self::List(items) = self { items } else { std::slice::from_ref(self) }
    }

    /// As a TOML file holds it.
    pub(crate) fn toml(&self) -> String {
        match self {
            Self::Text(text) => toml::Value::from(text.as_str()).to_string(),
            Self::Float(number) if number.abs() >= 1e15 => format!("{number:e}"),
            other => other.to_string(),
        }
    }
}

/// As it is typed after `--set KEY=`.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bool(yes) => yes.fmt(f),
            Self::Int(whole) => whole.fmt(f),
            Self::Float(number) => number.fmt(f),
            Self::Text(text) => f.write_str(text),
            Self::List(items) => {
                write!(f, "[{}]", items.iter().map(Self::toml).collect::<Vec<_>>().join(","))
            }
        }
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}
