//! What a game says of its playtest log, which has one row for each real game.

use super::metric::Metric;
use super::settings::Settings;
use crate::error::Problem;
use crate::schema::parse::read_number;
use crate::schema::value_type::ValueType;
use crate::words::quoted;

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
    /// Given the column's title and its filled cells, refuses one that likely holds something else.
    pub(crate) check_meaning: fn(&str, &[&str]) -> Result<(), Problem>,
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
    pub(crate) const MINUTES: Self = Self {
        check_meaning: refuse_times_of_day,
        ..Self::optional(
            "minutes",
            &["mins", "time", "duration"],
            Holds::Outcome(|text, _| read_minutes(text)),
        )
    };

    pub(crate) const fn required(name: &'static str, aliases: &'static [&'static str], holds: Holds) -> Self {
        Self { name, aliases, required: true, holds, check_meaning: |_, _| Ok(()) }
    }

    pub(crate) const fn optional(name: &'static str, aliases: &'static [&'static str], holds: Holds) -> Self {
        Self { required: false, ..Self::required(name, aliases, holds) }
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

/// A column headed `time` may say when each game began: `19.30`, which a spreadsheet makes 19.3, or `19:30`.
fn refuse_times_of_day(title: &str, cells: &[&str]) -> Result<(), Problem> {
    let is_on_a_clock = |cell: &&str| {
        let mut parts = cell.split(['.', ',', ':', 'h']);
        let hour = parts.next().and_then(|hour| hour.parse::<u8>().ok());
        matches!(hour, Some(7..=23)) && parts.all(|part| part.len() <= 2 && part < "6")
    };
    let with_minutes = cells.iter().find(|cell| cell.parse::<u8>().is_err());
    match with_minutes.filter(|_| title == "time" && cells.iter().all(is_on_a_clock)) {
        Some(cell) => {
            Err(Problem::new(format!("`time` holds {}, which could be a time of day", quoted(cell)))
                .fix("If the column says how long a game took, head it `minutes`. If not, head it `start`."))
        }
        None => Ok(()),
    }
}

/// `75`, `11,5`, `75 min`, `1h 15m` or `1:15:00`.
fn read_minutes(text: &str) -> Result<f64, Problem> {
    const A_DAY: f64 = 24.0 * 60.0;
    /// No game takes so long, but a spreadsheet stores a typed `9:30` as `9:30:00`.
    const DOUBTFUL_HOURS: f64 = 5.0;
    let wrong = |cause: &str, fix: &str| Err(Problem::new(format!("is {}, {cause}", quoted(text))).fix(fix));
    let parts: Option<Vec<f64>> = text.split(':').map(decimal).collect();
    let minutes = match parts.as_deref() {
        Some(&[minutes]) => Some(minutes),
        Some(&[hours, minutes, seconds]) if hours < DOUBTFUL_HOURS => {
            Some(hours * 60.0 + minutes + seconds / 60.0)
        }
        Some(&[first, second] | &[first, second, _]) => {
            let fix =
                format!("Write a number of minutes, or 0:{first:02}:{second:02} for minutes and seconds.");
            return wrong("which could be hours and minutes, or minutes and seconds", &fix);
        }
        _ => with_units(&text.to_lowercase()),
    };
    match minutes {
        Some(minutes) if (0.1..=A_DAY).contains(&minutes) => Ok(minutes),
        _ => wrong("which is no playing time", "Write a number of minutes, such as 75, or leave it empty."),
    }
}

/// Numbers that each have a unit. A last one with none is in minutes, as in `1h15`.
fn with_units(text: &str) -> Option<f64> {
    let (mut rest, mut minutes, mut last_size) = (text, 0.0, f64::INFINITY);
    while !rest.is_empty() {
        let (number, after) = rest.split_at(rest.find(char::is_alphabetic).unwrap_or(rest.len()));
        let (unit, after) = after.split_at(after.find(|c: char| c.is_ascii_digit()).unwrap_or(after.len()));
        let size = match unit.trim_end_matches([' ', '.', ',']) {
            "h" | "hr" | "hrs" | "hour" | "hours" => 60.0,
            "" | "m" | "min" | "mins" | "minute" | "minutes" => 1.0,
            "s" | "sec" | "secs" | "second" | "seconds" => 1.0 / 60.0,
            _ => return None,
        };
        minutes += decimal(number).filter(|_| size < last_size)? * size;
        (rest, last_size) = (after, size);
    }
    Some(minutes)
}

/// A comma before three digits might mark thousands, so only another is a decimal comma.
fn decimal(text: &str) -> Option<f64> {
    let has_decimal_comma = text.split_once(',').is_some_and(|(_, decimals)| decimals.trim().len() < 3);
    read_number(if has_decimal_comma { text.replace(',', ".") } else { text.to_owned() }.trim())
        .filter(|it| *it >= 0.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_playing_time_is_read_in_every_clear_form() {
        for text in ["9.5", "9,5", "9.5E+00", "9.5 min", "0:09:30", "00:09:30.000", "9m 30s", "9 Min. 30 sec"]
        {
            assert_eq!(read_minutes(text), Ok(9.5), "{text}");
        }
        for text in ["75", "75m", "1:15:00", "1h15", "1 hour, 15 minutes", "1.25 h"] {
            assert_eq!(read_minutes(text), Ok(75.0), "{text}");
        }
        for text in
            ["9:30", "9:30:00", "9m30", "1,000", "0", "-5", "1h -5m", "9 30", "long", "25h", "1:2:3:4"]
        {
            assert!(read_minutes(text).is_err(), "{text}");
        }
    }

    #[test]
    fn only_a_column_that_could_be_times_of_day_is_doubted() {
        for cells in [["19.30", "20.15"], ["19.3", "20"], ["19:30:00", "9:05:00"], ["19h30", "20h"]] {
            assert!(refuse_times_of_day("time", &cells).is_err(), "{cells:?}");
            assert!(refuse_times_of_day("minutes", &cells).is_ok());
        }
        for cells in
            [["19", "20"], ["19.5", "45"], ["12.75", "9.5"], ["0:09:30", "0:14:10"], ["12 min", "9 min"]]
        {
            assert!(refuse_times_of_day("time", &cells).is_ok(), "{cells:?}");
        }
    }
}
