//! What can be set, declared once: keys, their types and values, and tables of them.

pub(crate) mod change;
pub(crate) mod keys;
pub(crate) mod language;
pub(crate) mod parse;
pub(crate) mod tables;
pub(crate) mod user_file;
pub(crate) mod value;
pub(crate) mod value_type;
pub(crate) mod values;
