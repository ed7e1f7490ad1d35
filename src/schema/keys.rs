//! Key declarations. Parsing, errors, `rules`, `init`, sweeps and sensitivity all read these.

use super::parse::tidy;
use super::value::Value;
use super::value_type::ValueType;

/// A rule, a strategy option or a table's column.
#[derive(Debug)]
pub(crate) struct Key {
    pub(crate) name: &'static str,
    pub(crate) value_type: ValueType,
    pub(crate) source: Source,
    pub(crate) uncertainty: Uncertainty,
    pub(crate) help: &'static str,
    /// Whether a list that is set joins the one before. An empty list still empties it.
    pub(crate) adds: bool,
    /// The key at whose value `+=` stops.
    pub(crate) ceiling: Option<&'static str>,
}

impl Key {
    /// A key that the rulebook leaves to the players.
    pub(crate) const fn new(name: &'static str, value_type: ValueType, help: &'static str) -> Self {
        Self {
            name,
            value_type,
            source: Source::Default,
            uncertainty: Uncertainty::None,
            help,
            adds: false,
            ceiling: None,
        }
    }

    pub(crate) const fn adding(self) -> Self {
        Self { adds: true, ..self }
    }

    pub(crate) const fn printed(self) -> Self {
        Self { source: Source::Printed, ..self }
    }

    pub(crate) const fn assumed(self, uncertainty: Uncertainty) -> Self {
        Self { source: Source::Assumed, uncertainty, ..self }
    }

    /// For a column: its cells are printed unless their row marks them as assumed.
    pub(crate) const fn uncertain(self, uncertainty: Uncertainty) -> Self {
        Self { source: Source::Printed, uncertainty, ..self }
    }

    /// The legal values, other than `value`, that it might plausibly have.
    pub(crate) fn alternatives(&self, value: &Value) -> Vec<Value> {
        let guesses = match (self.uncertainty, value) {
            (Uncertainty::ByOne, Value::Int(whole)) => vec![Value::Int(whole - 1), Value::Int(whole + 1)],
            (Uncertainty::AnyChoice, _) => self.value_type.choices(),
            (Uncertainty::Factor { neutral }, Value::Float(factor)) => {
                [0.5, 2.0].map(|scale| Value::Float(tidy(neutral + (factor - neutral) * scale))).into()
            }
            (Uncertainty::Custom(guess), _) => guess(value),
            _ => Vec::new(),
        };
        let legal = guesses.iter().filter_map(|guess| self.value_type.read(guess).ok());
        legal.filter(|guess| guess != value).collect()
    }
}

/// Where a value comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    Printed,
    Assumed,
    /// Neither: a choice that is left to the players.
    Default,
    User,
}

impl Source {
    pub(crate) fn label(self) -> &'static str {
        match self {
            Self::Printed => "printed",
            Self::Assumed => "assumed",
            Self::Default => "default",
            Self::User => "yours",
        }
    }
}

/// The plausible range of an assumed value.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Uncertainty {
    None,
    ByOne,
    AnyChoice,
    /// Half or twice as far from the value that has no effect.
    Factor {
        neutral: f64,
    },
    /// The game guesses from the present value.
    Custom(fn(&Value) -> Vec<Value>),
}
