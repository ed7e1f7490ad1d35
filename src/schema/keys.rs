//! Key declarations. Parsing, errors, `rules`, `init`, sweeps and sensitivity all read these.

use super::value::Value;
use crate::engine::settings::Entry;
use crate::error::{Problem, Problems};
use crate::words::{kebab, listed, plain_signs, quoted, same_name, suggest};

/// The most characters in a name or an id.
pub(crate) const MAX_NAME_LENGTH: usize = 200;

/// A rule, a strategy option or a table's column.
#[derive(Debug)]
pub(crate) struct Key {
    pub(crate) name: &'static str,
    pub(crate) value_type: ValueType,
    pub(crate) source: Source,
    pub(crate) uncertainty: Uncertainty,
    pub(crate) help: &'static str,
}

impl Key {
    /// A key that the rulebook leaves to the players.
    pub(crate) const fn new(name: &'static str, value_type: ValueType, help: &'static str) -> Self {
        Self { name, value_type, source: Source::Default, uncertainty: Uncertainty::None, help }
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
    pub(crate) fn alternatives(&self, value: &Value, entry: Option<&Entry>) -> Vec<Value> {
        let guesses = match self.uncertainty {
            Uncertainty::None => Vec::new(),
            Uncertainty::ByOne => vec![Value::Int(value.int() - 1), Value::Int(value.int() + 1)],
            Uncertainty::Switch => self.value_type.choices(),
            Uncertainty::Factor { neutral } => {
                [0.5, 2.0].map(|scale| Value::Float(tidy(neutral + (value.float() - neutral) * scale))).into()
            }
            Uncertainty::Other(guess) => entry.map(guess).unwrap_or_default(),
        };
        guesses.iter().filter_map(|guess| self.value_type.read(guess).ok()).filter(|it| it != value).collect()
    }
}

/// A sum of decimals, less its binary rounding noise.
pub(crate) fn tidy(number: f64) -> f64 {
    format!("{number:.11e}").parse().unwrap_or(number)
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
    /// Any other choice.
    Switch,
    /// Half or twice as far from the value that has no effect.
    Factor {
        neutral: f64,
    },
    /// Depends on the rest of the row.
    Other(fn(&Entry) -> Vec<Value>),
}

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
    /// The value in standard form, however it was typed.
    pub(crate) fn read(&self, raw: &Value) -> Result<Value, Problem> {
        let typed = raw.items().iter().map(Value::to_string).collect::<Vec<_>>().join(", ");
        let text = plain_signs(&typed);
        let wrong = || Problem::new(format!("must be {}, not {}", self.describe(), found(raw)));
        match (*self, raw) {
            (Self::Phrase { read, .. }, _) => read(&text).map(Value::Text),
            (Self::List { of, least, most }, _) => {
                let items = read_list(of, raw, &text)?;
                if (least..=most).contains(&items.len()) { Ok(Value::List(items)) } else { Err(wrong()) }
            }
            (Self::OneOr(_, list), Value::List(_)) => list.read(raw),
            (Self::OneOr(one, list), _) => one.read(raw).or_else(|problem| match one {
                Self::Float(..) if text.matches(',').count() == 1 && !text.contains(['.', ' ']) => {
                    Err(Problem::new(format!("is {}, which could be one number or two", found(raw)))
                        .fix(format!("Write {} or [{text}].", text.replace(',', "."))))
                }
                Self::Float(..) if !text.contains(',') => Err(problem),
                _ => list.read(raw).map_err(|listed| Problem { fix: listed.fix, ..wrong() }),
            }),
            (_, Value::List(_)) => Err(wrong().fix("Give one value, with no brackets.")),
            (Self::Bool, _) => read_bool(&text).map(Value::Bool).ok_or_else(wrong),
            (Self::Int(least, most), _) => match read_number(&text) {
                Some(n) if n.fract() == 0.0 && (least as f64..=most as f64).contains(&n) => {
                    Ok(Value::Int(n as i64))
                }
                near => Err(wrong().fix(number_fix(&text, near.map(f64::round), least as f64, most as f64))),
            },
            (Self::Float(least, most), _) => match read_number(&text) {
                Some(number) if (least..=most).contains(&number) => Ok(Value::Float(number + 0.0)),
                near => Err(wrong().fix(number_fix(&text, near, least, most))),
            },
            (Self::Choice(choices), _) => match choices.iter().find(|choice| same_name(choice, &text)) {
                Some(&choice) => Ok(choice.into()),
                None => Err(wrong().fix(suggest(&text, choices))),
            },
            (Self::Name | Self::Id, _) => {
                let name = if matches!(self, Self::Id) { kebab(&text) } else { typed.trim().to_owned() };
                match name.chars().count() {
                    1..=MAX_NAME_LENGTH => Ok(Value::Text(name)),
                    0 => Err(wrong().fix("Use at least one letter or digit.")),
                    length => {
                        Err(Problem::new(format!("has {length} characters; the limit is {MAX_NAME_LENGTH}"))
                            .fix("Shorten it."))
                    }
                }
            }
        }
    }

    /// What is allowed, as in `a whole number from 1 to 30`.
    pub(crate) fn describe(&self) -> String {
        match *self {
            Self::Bool => "true or false".to_owned(),
            Self::Int(least, most) => format!("a whole number from {least} to {most}"),
            Self::Float(least, most) => format!("a number from {least} to {most}"),
            Self::Choice(choices) => listed(choices, "or"),
            Self::Name | Self::Id => "a name".to_owned(),
            Self::Phrase { about, .. } => about.to_owned(),
            Self::List { of, least: 0, most } => format!("a list of up to {most}, each {}", of.describe()),
            Self::List { of, least, most } => format!("a list of {least} to {most}, each {}", of.describe()),
            Self::OneOr(one, list) => format!("{}, or {}", one.describe(), list.describe()),
        }
    }

    /// Every value, where they are few enough to name; otherwise none.
    pub(crate) fn choices(&self) -> Vec<Value> {
        match *self {
            Self::Bool => vec![Value::Bool(false), Value::Bool(true)],
            Self::Int(least, most) if most - least <= 100 => (least..=most).map(Value::Int).collect(),
            Self::Choice(choices) => choices.iter().map(|&choice| choice.into()).collect(),
            Self::OneOr(one, _) => one.choices(),
            _ => Vec::new(),
        }
    }
}

fn found(raw: &Value) -> String {
    if raw.is_blank() { "empty".to_owned() } else { quoted(&raw.to_string()) }
}

fn read_list(of: &ValueType, raw: &Value, text: &str) -> Result<Vec<Value>, Problem> {
    let bare = text.trim_matches(['[', ']', ' ']);
    let typed = match raw {
        Value::List(items) => items.clone(),
        _ if bare.is_empty() || same_name(bare, "none") => Vec::new(),
        _ => bare.split(',').map(|item| item.trim_matches([' ', '"', '\'']).into()).collect(),
    };
    let mut items = Vec::new();
    // No list may be this long, so the rest need not be read.
    for item in typed.iter().take(100) {
        let item = of.read(item)?;
        if item.number().is_none() && items.contains(&item) {
            return Err(Problem::new(format!("names {} twice", found(&item))).fix("Name it once."));
        }
        items.push(item);
    }
    Ok(items)
}

/// Yes and no, as people and spreadsheets write them.
pub(crate) fn read_bool(text: &str) -> Option<bool> {
    match text.to_lowercase().as_str() {
        "true" | "yes" | "y" | "x" | "1" | "1.0" | "✓" | "✔" => Some(true),
        "false" | "no" | "n" | "0" | "0.0" => Some(false),
        _ => None,
    }
}

/// A finite number. `2,0` can only mean 2; any other comma is left for the user to settle.
pub(crate) fn read_number(text: &str) -> Option<f64> {
    let text = text.strip_suffix(",0").or(text.strip_suffix(",00")).unwrap_or(text);
    text.parse().ok().filter(|number: &f64| number.is_finite())
}

fn number_fix(text: &str, near: Option<f64>, least: f64, most: f64) -> String {
    let percent = text.strip_suffix('%').and_then(read_number);
    match (near, read_number(&text.replace(',', ".")), percent) {
        (Some(near), ..) => format!("The nearest allowed is {}.", near.clamp(least, most)),
        (_, Some(number), _) => format!("If that is a decimal comma, write {number}."),
        (.., Some(percent)) => format!("Write it with no percent sign: {}.", tidy(percent / 100.0)),
        _ if text.contains('=') => "Give one value. In --with, part settings with `;`.".to_owned(),
        _ if text.split_once('-').is_some_and(|(a, b)| read_number(a).and(read_number(b)).is_some()) => {
            format!("Give one number. In --vary, write a range as {}.", text.replace('-', ".."))
        }
        _ => "Write it in digits.".to_owned(),
    }
}

/// A table of cards or characters, whose cells are keys too: `cards.golem.penalty`.
#[derive(Debug)]
pub(crate) struct TableKeys {
    /// The plural, as in `cards`, `cards_file` and `add_cards`.
    pub(crate) name: &'static str,
    pub(crate) noun: &'static str,
    /// All but `id` and `assumed`, which every table has. They begin with `name` and `set`.
    pub(crate) columns: &'static [TableColumn],
    /// The built-in table, as CSV.
    pub(crate) built_in: &'static str,
    pub(crate) most_rows: usize,
    /// The column that a sheet's name may stand in for.
    pub(crate) by_sheet: Option<&'static str>,
    /// The column that counts repeated rows.
    pub(crate) copies: Option<&'static str>,
    /// The key that lists the sets in play. `None` if each row is a subject, played on its own.
    pub(crate) sets_key: Option<&'static str>,
    /// Finds the faults that lie between one row's cells.
    pub(crate) check_row: fn(&Entry) -> Result<(), Problems>,
}

/// The set that is always played.
pub(crate) const CORE: &str = "core";

impl TableKeys {
    pub(crate) fn column(&self, name: &str) -> Option<usize> {
        let named = |column: &TableColumn| {
            same_name(column.key.name, name) || column.aliases.iter().any(|alias| same_name(alias, name))
        };
        self.columns.iter().position(named)
    }
}

#[derive(Debug)]
pub(crate) struct TableColumn {
    pub(crate) key: Key,
    /// Other headers that mean it.
    pub(crate) aliases: &'static [&'static str],
    /// What an empty cell means; `None` if the column is required.
    pub(crate) blank: Option<&'static str>,
}

impl TableColumn {
    /// Whether an empty cell says "nothing" or "no", rather than saying nothing.
    pub(crate) fn empties(&self) -> bool {
        matches!(self.blank, Some("" | "no"))
    }

    /// A cell's value in standard form.
    pub(crate) fn read(&self, raw: &Value) -> Result<Value, Problem> {
        match self.blank.filter(|_| matches!(raw, Value::Text(text) if plain_signs(text).is_empty())) {
            Some("") => Ok(Value::BLANK),
            Some(default) => self.key.value_type.read(&default.into()),
            None => self.key.value_type.read(raw),
        }
    }
}
