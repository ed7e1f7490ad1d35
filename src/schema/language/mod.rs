//! The language of own rules. A cell's text is parsed, checked against a game's vocabulary, and flattened.

pub(crate) mod check;
pub(crate) mod expression;
pub(crate) mod mistake;
pub(crate) mod syntax;
pub(crate) mod table;
pub(crate) mod vocabulary;
