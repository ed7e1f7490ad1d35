//! The language of own rules. A cell's text is parsed, checked against a game's vocabulary, and flattened.

pub(crate) mod ambiguity;
pub(crate) mod check;
mod conditions;
pub(crate) mod english;
pub(crate) mod expression;
pub(crate) mod mistake;
pub(crate) mod syntax;
pub(crate) mod table;
pub(crate) mod vocabulary;
