//! What a key's values may be. `parse.rs` reads them.

use super::value::Value;
use crate::error::Problem;
use crate::words::listed;

/// The most characters in a name or an id.
pub(crate) const MAX_NAME_LENGTH: usize = 200;
/// The widest range of whole numbers that [`ValueType::choices`] lists.
const MAX_LISTED_RANGE: i64 = 100;

/// The type and limits of a key's values.
#[derive(Clone, Copy, Debug)]
pub(crate) enum ValueType {
    Bool,
    Int(i64, i64),
    Float(f64, f64),
    Choice(&'static [&'static str]),
    /// Free text of limited length.
    Name,
    /// A name in kebab-case.
    Id,
    /// Text that is kept as it was typed.
    Text {
        most: usize,
        about: &'static str,
    },
    /// Text with a grammar of its own, which `read` rewrites in its one standard form.
    Phrase {
        read: fn(&str) -> Result<String, Problem>,
        about: &'static str,
    },
    /// Names may not repeat in a list; numbers may.
    List {
        of: &'static ValueType,
        least: usize,
        most: usize,
    },
    /// One plain value, or else a list.
    OneOr(&'static ValueType, &'static ValueType),
}

impl ValueType {
    /// What is allowed, as in `a whole number from 1 to 30`.
    pub(crate) fn describe(&self) -> String {
        match *self {
            Self::Bool => "true or false".to_owned(),
            Self::Int(least, most) => format!("a whole number from {least} to {most}"),
            Self::Float(least, most) => format!("a number from {least} to {most}"),
            Self::Choice(choices) => listed(choices, "or"),
            Self::Name | Self::Id => "a name".to_owned(),
            Self::Text { about, .. } | Self::Phrase { about, .. } => about.to_owned(),
            Self::List { of, least: 0, most } => format!("a list of up to {most}, each {}", of.describe()),
            Self::List { of, least, most } => format!("a list of {least} to {most}, each {}", of.describe()),
            Self::OneOr(one, list) => format!("{}, or {}", one.describe(), list.describe()),
        }
    }

    /// Every value, where they are few enough to name; otherwise none.
    pub(crate) fn choices(&self) -> Vec<Value> {
        match *self {
            Self::Bool => vec![Value::Bool(false), Value::Bool(true)],
            Self::Int(least, most) if most - least <= MAX_LISTED_RANGE => {
                (least..=most).map(Value::Int).collect()
            }
            Self::Choice(choices) => choices.iter().map(|&choice| choice.into()).collect(),
            Self::OneOr(one, _) => one.choices(),
            _ => Vec::new(),
        }
    }
}
