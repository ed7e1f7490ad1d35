//! Reads values, however people and spreadsheets write them.

use super::value::Value;
use super::value_type::{MAX_NAME_LENGTH, ValueType};
use crate::error::Problem;
use crate::words::{kebab, plain_signs, quoted, same_name, suggest};

/// No list may be this long, so later items need not be read.
const MAX_ITEMS_READ: usize = 100;

/// A number as it was typed, such as `+2`.
pub(crate) struct Signed {
    pub(crate) sign: char,
    pub(crate) digits: String,
}

impl ValueType {
    /// The first number in `raw` that has a sign, if no value of this type is negative.
    pub(crate) fn needless_sign(&self, raw: &Value) -> Option<Signed> {
        match *self {
            Self::List { of, .. } | Self::OneOr(of, _) => return of.needless_sign(raw),
            Self::Int(0.., _) | Self::Float(0.0.., _) => {}
            _ => return None,
        }
        raw.items().iter().find_map(|item| {
            let text = plain_signs(&item.to_string());
            let digits = text.strip_prefix(['+', '-'])?.trim().to_owned();
            let sign = text.chars().next()?;
            read_number(&digits).filter(|&size| size > 0.0 || sign == '+').map(|_| Signed { sign, digits })
        })
    }

    /// The value in standard form, however it was typed.
    pub(crate) fn read(&self, raw: &Value) -> Result<Value, Problem> {
        let typed = raw.items().iter().map(Value::to_string).collect::<Vec<_>>().join(", ");
        let text = plain_signs(&typed);
        let wrong = || Problem::new(format!("must be {}, not {}", self.describe(), found(raw)));
        match (*self, raw) {
            (Self::Phrase { read, .. }, _) => read(&text).map(Value::Text),
            (Self::Text { most, .. }, _) => match typed.trim().chars().count() {
                length if length > most => Err(too_long(length, most)),
                _ => Ok(typed.trim().into()),
            },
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
            (Self::Int(_, 1000..), _) if has_thousands_mark(&text) => Err(Problem::new(format!(
                "is {}, in which a mark may part thousands or decimals",
                found(raw)
            ))
            .fix("Write the number with no point, comma or space.")),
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
                    length => Err(too_long(length, MAX_NAME_LENGTH)),
                }
            }
        }
    }
}

/// A sum of decimals, less its binary rounding noise.
pub(crate) fn tidy(number: f64) -> f64 {
    format!("{number:.11e}").parse().unwrap_or(number)
}

/// `1.000`, `1,000` or `1 000`.
fn has_thousands_mark(text: &str) -> bool {
    let is_group = |part: &str| part.len() == 3 && part.bytes().all(|byte| byte.is_ascii_digit());
    text.split_once(['.', ',', ' '])
        .is_some_and(|(first, rest)| first.parse::<i16>().is_ok() && is_group(rest))
}

fn too_long(length: usize, most: usize) -> Problem {
    Problem::new(format!("has {length} characters; the limit is {most}")).fix("Shorten it.")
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
    for item in typed.iter().take(MAX_ITEMS_READ) {
        let item = of.read(item)?;
        if item.as_number().is_none() && items.contains(&item) {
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
        _ if text.contains('=') => "Give one value. In --with, separate settings with `;`.".to_owned(),
        _ if text.split_once('-').is_some_and(|(a, b)| read_number(a).and(read_number(b)).is_some()) => {
            format!("Give one number. In --vary, write a range as {}.", text.replace('-', ".."))
        }
        _ => "Write only a number, in the digits 0 to 9.".to_owned(),
    }
}
