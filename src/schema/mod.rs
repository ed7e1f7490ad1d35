//! What can be set, declared once: keys, their types and values, and tables of them.

pub(crate) mod keys;
pub(crate) mod value;
