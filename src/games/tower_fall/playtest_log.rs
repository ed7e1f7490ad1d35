//! What a log of real games of Tower Fall holds.

use super::tally::{COLLAPSES, ESCAPE_RATE, FLOORS_CLEARED, MINUTES, SURVIVORS};
use crate::engine::log_info::{Holds, LogColumn, LogFigure, LogInfo, Outcomes, read_whole};
use crate::engine::settings::Settings;
use crate::error::Problem;
use crate::schema::parse::read_bool;

const MAX_COLLAPSES: i64 = 1000;

const OTHER_FLOORS: &str = "If the game had another number of floors, give it in a column headed `floors`.";

pub(super) static LOG: LogInfo = LogInfo {
    columns: &[
        LogColumn::required("players", &["player count"], Holds::Key),
        LogColumn {
            check_meaning: refuse_yes_or_no,
            ..LogColumn::required("survivors", &["survived"], Holds::Outcome(read_survivors))
        },
        LogColumn::optional("floors_cleared", &["cleared"], Holds::Outcome(read_floors_cleared)),
        LogColumn::optional("collapses", &[], Holds::Outcome(|text, _| read_whole(text, 0, MAX_COLLAPSES))),
        LogColumn::MINUTES,
        LogColumn::optional("floors", &[], Holds::Key),
    ],
    figures: &[
        LogFigure { metric: &ESCAPE_RATE, column: "survivors", score: |survivors| escaped(survivors).into() },
        LogFigure::mean(&SURVIVORS, "survivors"),
        LogFigure::mean(&FLOORS_CLEARED, "floors_cleared"),
        LogFigure::mean(&COLLAPSES, "collapses"),
        LogFigure::mean(&MINUTES, "minutes"),
    ],
    check_row,
    instructions: "Give each game a row, with its `players` and the `survivors` who were still in at the end. \
        Two or more survivors are an escape, and `collapses` counts every failed attempt.",
};

/// A game stops as soon as only one player is left.
fn escaped(survivors: f64) -> bool {
    survivors > 1.0
}

/// Under `survived`, a 1 may say that the party got out, while one survivor is a loss.
fn refuse_yes_or_no(title: &str, cells: &[&str]) -> Result<(), Problem> {
    if title == "survived" && cells.iter().all(|cell| read_bool(cell).is_some()) {
        return Err(Problem::new("`survived` holds only yes or no, or 1 or 0, so it may not be a count")
            .fix("Head the column `survivors`, and count in it the players who were still in at the end."));
    }
    Ok(())
}

fn read_survivors(text: &str, settings: &Settings) -> Result<f64, Problem> {
    let fix = "Count the players who were still in at the end.";
    read_whole(text, 0, settings.values.int("players")).map_err(|problem| problem.fix(fix))
}

fn read_floors_cleared(text: &str, settings: &Settings) -> Result<f64, Problem> {
    read_whole(text, 0, settings.values.int("floors")).map_err(|problem| problem.fix(OTHER_FLOORS))
}

fn check_row(outcome: &Outcomes, settings: &Settings) -> Result<(), Problem> {
    let floors = settings.values.number("floors");
    match (outcome("survivors"), outcome("floors_cleared")) {
        (Some(survivors), Some(cleared)) if escaped(survivors) && cleared < floors => {
            let cause = format!(
                "{survivors} players were still in, but only {cleared} of {floors} floors were cleared"
            );
            Err(Problem::new(cause).fix(format!("{OTHER_FLOORS} If it was given up, leave it out.")))
        }
        (Some(survivors), Some(cleared)) if !escaped(survivors) && cleared == floors => {
            let cause = format!("all {floors} floors were cleared, but fewer than two players were still in");
            Err(Problem::new(cause).fix("Do not count the floor on which the game ended by a fall."))
        }
        _ => Ok(()),
    }
}
