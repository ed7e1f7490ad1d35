//! What a game says of its playtest log, which has one row for each real game.

use super::metric::Metric;
use super::settings::Settings;
use crate::error::Problem;
use crate::schema::value::Value;
use crate::schema::value_type::ValueType;

pub(crate) struct LogInfo {
    pub(crate) columns: &'static [LogColumn],
    /// The first says whether a game was a success, from a column that is required.
    pub(crate) figures: &'static [LogFigure],
    /// Finds the faults that lie between one row's outcomes.
    pub(crate) check_row: fn(&Outcomes, &Settings) -> Result<(), Problem>,
    /// How to fill it in, in a sentence or two.
    pub(crate) instructions: &'static str,
}

/// Gives the number under a column's name in one row, if there is one.
pub(crate) type Outcomes<'a> = dyn Fn(&str) -> Option<f64> + 'a;

pub(crate) struct LogColumn {
    pub(crate) name: &'static str,
    pub(crate) aliases: &'static [&'static str],
    pub(crate) required: bool,
    pub(crate) holds: Holds,
}

pub(crate) enum Holds {
    /// Who was played, in a game whose characters are played apart.
    Character,
    /// That game's value of the key with the column's name.
    Key,
    /// How the game went, read as the number in the [`Field`](super::game_table::Field) with the column's name.
    Outcome(fn(&str, &Settings) -> Result<f64, Problem>),
}

impl LogColumn {
    pub(crate) const MINUTES: Self = Self::optional(
        "minutes",
        &["mins", "time", "duration"],
        Holds::Outcome(|text, _| read_minutes(text)),
    );

    pub(crate) const fn required(name: &'static str, aliases: &'static [&'static str], holds: Holds) -> Self {
        Self { name, aliases, required: true, holds }
    }

    pub(crate) const fn optional(name: &'static str, aliases: &'static [&'static str], holds: Holds) -> Self {
        Self { name, aliases, required: false, holds }
    }
}

/// A mean over the logged games.
pub(crate) struct LogFigure {
    pub(crate) metric: &'static Metric,
    pub(crate) column: &'static str,
    /// What one game adds, from its number in that column.
    pub(crate) score: fn(f64) -> f64,
}

impl LogFigure {
    /// The plain mean of a column.
    pub(crate) const fn mean(metric: &'static Metric, column: &'static str) -> Self {
        Self { metric, column, score: |number| number }
    }

    /// Playing time rests on a guessed pace, so it says nothing of the strategy or the reading.
    pub(crate) fn is_time(&self) -> bool {
        self.column == LogColumn::MINUTES.name
    }
}

pub(crate) fn read_whole(text: &str, least: i64, most: i64) -> Result<f64, Problem> {
    Ok(ValueType::Int(least, most).read(&text.into())?.as_number().unwrap_or_default())
}

fn read_minutes(text: &str) -> Result<f64, Problem> {
    const A_DAY: f64 = 24.0 * 60.0;
    let lower = text.to_lowercase();
    let bare =
        ["minutes", "mins", "min", "m"].iter().find_map(|unit| lower.strip_suffix(unit)).unwrap_or(text);
    // A comma before three digits might mark thousands.
    let has_decimal_comma = bare.split_once(',').is_some_and(|(_, decimals)| decimals.trim().len() < 3);
    let number = if has_decimal_comma { bare.replace(',', ".") } else { bare.to_owned() };
    match ValueType::Float(0.1, A_DAY).read(&Value::Text(number)) {
        Ok(minutes) => Ok(minutes.as_number().unwrap_or_default()),
        Err(problem) => Err(problem.fix("Write a number of minutes, such as 75, or leave it empty.")),
    }
}
