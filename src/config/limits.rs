//! How much one command may be asked to do.

use crate::error::Problem;
use crate::words::thousands;

/// The most games for one variant.
pub(crate) const MAX_GAMES: u64 = 10_000_000_000;
/// The most games in one command.
const MAX_GAMES_IN_ALL: f64 = 1e12;
/// The most variants in one command.
pub(crate) const MAX_VARIANTS: usize = 2000;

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
