//! How much one command may be asked to do.

use crate::error::Problem;
use crate::words::thousands;

/// The most games for one variant.
pub(crate) const MAX_GAMES: u64 = 10_000_000_000;
/// The most games in one command.
const MAX_GAMES_IN_ALL: f64 = 1e12;
/// The most variants in one command.
pub(crate) const MAX_VARIANTS: usize = 2000;
/// The most rows of results for a baseline and its variants, which are all held in memory.
const MAX_ROWS: usize = 10_000_000;
/// The most rows in a file that has one for each game.
const MAX_GAME_ROWS: u64 = 1_000_000_000;

pub(crate) fn check_variants(count: u128) -> Result<(), Problem> {
    if count <= MAX_VARIANTS as u128 {
        return Ok(());
    }
    let count = u64::try_from(count).map_or("far more".to_owned(), thousands);
    Err(Problem::new(format!("this needs {count} variants, and the limit for one command is 2,000"))
        .fix("Ask for fewer at a time."))
}

pub(crate) fn check_games(games: f64) -> Result<(), Problem> {
    if games <= MAX_GAMES_IN_ALL {
        return Ok(());
    }
    let cause =
        format!("this needs {} games, and the limit for one command is 10^12", thousands(games as u64));
    Err(Problem::new(cause).fix("Ask for fewer games, less precision or fewer variants."))
}

pub(crate) fn check_rows(rows_in_each: usize, variants: usize) -> Result<(), Problem> {
    if rows_in_each * variants <= MAX_ROWS {
        return Ok(());
    }
    let [each, variants, limit] = [rows_in_each, variants, MAX_ROWS].map(|count| thousands(count as u64));
    let cause = format!(
        "this needs {each} rows of results for each of {variants} variants, and the limit is {limit} in all"
    );
    Err(Problem::new(cause)
        .fix("Ask for fewer variants at a time, or play fewer characters with --character."))
}

pub(crate) fn check_game_rows(rows: u64) -> Result<(), Problem> {
    if rows <= MAX_GAME_ROWS {
        return Ok(());
    }
    let cause = format!("this needs {} rows, and the limit is {}", thousands(rows), thousands(MAX_GAME_ROWS));
    Err(Problem::new(cause).at("--each-game").fix("Ask for fewer games, or less precision."))
}
