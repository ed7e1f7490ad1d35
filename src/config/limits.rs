//! How much one command may be asked to do.

use crate::error::Problem;
use crate::words::thousands;

/// The most games for one variant.
pub(crate) const MAX_GAMES: u64 = 10_000_000_000;
/// The most games in one command.
const MAX_GAMES_IN_ALL: u64 = 1_000_000_000_000;
/// The most variants in one command.
pub(crate) const MAX_VARIANTS: usize = 2000;
/// The most rows of results for a baseline and its variants, which are all held in memory.
const MAX_ROWS: u64 = 10_000_000;
/// The most rows in a file that has one for each game.
const MAX_GAME_ROWS: u64 = 1_000_000_000;

fn check(needed: u128, limit: u64, what: &str, fix: &str) -> Result<(), Problem> {
    if needed <= u128::from(limit) {
        return Ok(());
    }
    let needed = u64::try_from(needed).map_or("far more".to_owned(), thousands);
    let cause = format!("this needs {needed} {what}, and the limit for one command is {}", thousands(limit));
    Err(Problem::new(cause).fix(fix))
}

pub(crate) fn check_variants(count: u128) -> Result<(), Problem> {
    check(count, MAX_VARIANTS as u64, "variants", "Ask for fewer at a time.")
}

pub(crate) fn check_games(games: f64) -> Result<(), Problem> {
    check(games as u128, MAX_GAMES_IN_ALL, "games", "Ask for fewer games, less precision or fewer variants.")
}

pub(crate) fn check_rows(rows_in_each: usize, variants: usize) -> Result<(), Problem> {
    let fix = "Ask for fewer variants at a time, or play fewer characters with --character.";
    check((rows_in_each * variants) as u128, MAX_ROWS, "rows of results", fix)
}

pub(crate) fn check_game_rows(rows: u64) -> Result<(), Problem> {
    check(rows.into(), MAX_GAME_ROWS, "rows", "Ask for fewer games, or less precision.")
        .map_err(|problem| problem.at("--each-game"))
}
