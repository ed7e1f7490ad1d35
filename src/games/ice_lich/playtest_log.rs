//! What a log of real games of Ice Lich holds.

use super::state::Ending;
use super::tally::{DEATH_RATE, MADNESS_RATE, MINUTES};
use crate::engine::log_info::{Holds, LogColumn, LogFigure, LogInfo, read_whole};
use crate::engine::metric::{Metric, Unit, WIN_RATE};
use crate::engine::settings::Settings;
use crate::error::Problem;
use crate::words::{kebab, quoted};

static FLOOR: Metric = Metric::new("floor", "floor of a loss", Unit::Number);

pub(super) static LOG: LogInfo = LogInfo {
    columns: &[
        LogColumn::required("character", &["hero"], Holds::Character),
        LogColumn::required("result", &["outcome", "ending"], Holds::Outcome(read_result)),
        LogColumn::optional("floor", &["floor reached"], Holds::Outcome(read_floor)),
        LogColumn::optional("expansions", &["expansion", "sets"], Holds::Key),
        LogColumn::MINUTES,
    ],
    figures: &[
        LogFigure { metric: &WIN_RATE, column: "result", score: |result| is(result, Ending::Win) },
        LogFigure { metric: &DEATH_RATE, column: "result", score: |result| is(result, Ending::Death) },
        LogFigure { metric: &MADNESS_RATE, column: "result", score: |result| is(result, Ending::Madness) },
        LogFigure::mean(&FLOOR, "floor"),
        LogFigure::mean(&MINUTES, "minutes"),
    ],
    check_row: |_, _| Ok(()),
    instructions: "Give each game a row, with its `character` and its `result`: won, died or mad. \
        `floor` is where a game was lost; for the last fight write lich, which counts as one past the top floor.",
};

fn number(ending: Ending) -> f64 {
    f64::from(ending as u8)
}

fn is(result: f64, ending: Ending) -> f64 {
    f64::from(result == number(ending))
}

fn read_result(text: &str, _: &Settings) -> Result<f64, Problem> {
    let ending = match kebab(text).as_str() {
        "won" | "win" | "victory" => Ending::Win,
        "died" | "dead" | "death" => Ending::Death,
        "mad" | "went-mad" | "madness" | "insane" => Ending::Madness,
        "stalemate" => Ending::Stalemate,
        _ => {
            let fix = "Write won, died (no health left) or mad (no sanity left).";
            return Err(Problem::new(format!("is {}", quoted(text))).fix(fix));
        }
    };
    Ok(number(ending))
}

fn read_floor(text: &str, settings: &Settings) -> Result<f64, Problem> {
    let lich = settings.values.int::<i64>("floors") + 1;
    if matches!(kebab(text).as_str(), "lich" | "the-lich" | "ice-lich") {
        return Ok(lich as f64);
    }
    let fix = format!("Count from 1, and write lich or {lich} for the last fight.");
    read_whole(text, 1, lich).map_err(|problem| problem.fix(fix))
}
