//! Says which of a script's comparisons always come out the same way. Rhai runs them without a word.

use super::FactKind;
use super::comparisons::{Comparison, FactUse, Operand};
use crate::engine::settings::Settings;
use crate::schema::value::Value;
use crate::words::{quoted, suggest};

const NUMBER: &str = "a number";
const TRUTH: &str = "true or false";
const TEXT: &str = "text";
const LIST: &str = "a list";

impl FactUse {
    fn sort(self) -> &'static str {
        match self.kind {
            FactKind::Number | FactKind::Chance => NUMBER,
            FactKind::Bool => TRUTH,
            FactKind::Name(_) => TEXT,
            FactKind::Numbers | FactKind::Names(_) => LIST,
        }
    }

    fn in_words(self) -> String {
        format!("{}`s.{}`", if self.is_item { "an item of " } else { "" }, self.name)
    }
}

impl Operand {
    fn sort(&self) -> &'static str {
        match self {
            Self::Fact(fact) => fact.sort(),
            Self::Literal(Value::Int(_) | Value::Float(_)) => NUMBER,
            Self::Literal(Value::Bool(_)) => TRUTH,
            Self::Literal(Value::Text(_)) => TEXT,
            Self::Literal(Value::List(_)) => LIST,
        }
    }

    fn in_words(&self) -> String {
        match self {
            Self::Fact(fact) => fact.in_words(),
            Self::Literal(value) => quoted(&value.toml()),
        }
    }
}

impl Comparison {
    /// What is wrong with it under these rules, if anything.
    pub(super) fn slip(&self, settings: &Settings) -> Option<String> {
        let (fact, other) = (self.fact.in_words(), self.other.in_words());
        let told = |is_true: bool, why: String| {
            let how_often = if is_true { "always" } else { "never" };
            Some(format!("comparing {fact} with {other} is {how_often} true, since {why}"))
        };
        if self.fact.sort() != self.other.sort() {
            let fix = match (self.fact.sort(), &self.other) {
                (LIST, _) => " Pick one item, as in `[0]`, or use `in`.",
                (NUMBER | TRUTH, Operand::Literal(Value::Text(_))) => " Leave out the quotes.",
                _ => "",
            };
            let why = format!("one is {} and the other is {}.{fix}", self.fact.sort(), self.other.sort());
            return told(self.test == "!=", why);
        }
        match (self.fact.kind, &self.other) {
            (FactKind::Chance, Operand::Literal(value)) => {
                let bar = value.as_number().filter(|bar| !(0.0..=1.0).contains(bar))?;
                let is_true = self.test == "!=" || self.test.starts_with(if bar > 1.0 { '<' } else { '>' });
                told(is_true, "a chance runs from 0.0 to 1.0. For 50%, write 0.5.".to_owned())
            }
            // A name is empty whenever there is nothing to name.
            (FactKind::Name(choices), Operand::Literal(Value::Text(text))) if !text.is_empty() => {
                let choices = choices(settings);
                let could_match = |choice: &String| match self.test {
                    "==" | "!=" => choice == text,
                    "starts_with" => choice.starts_with(text),
                    "ends_with" => choice.ends_with(text),
                    "contains" | "index_of" => choice.contains(text),
                    _ => true,
                };
                if choices.is_empty() || choices.iter().any(could_match) {
                    return None;
                }
                told(
                    self.test == "!=",
                    format!("nothing in these rules is spelt so. {}", suggest(text, &choices)),
                )
            }
            _ => None,
        }
    }
}
