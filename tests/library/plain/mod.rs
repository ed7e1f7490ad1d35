//! The library against plain implementations of the same rules.

mod ice_lich;
mod ice_lich_decks;
mod ice_lich_rules;
mod tower_fall;
mod tower_fall_checks;

use towerlab::Row;

use crate::{assert_agrees, standard_error};

const GAMES: u32 = 30_000;

/// Holds a row to the ratio of two totals over the plain games, if `parts` gives them.
fn check<T>(row: Row, games: &[T], parts: impl Fn(&T) -> Option<(u32, u32)>) -> bool {
    let Some(parts) = games.iter().map(parts).collect::<Option<Vec<_>>>() else { return false };
    let (top, bottom) =
        parts.iter().fold((0.0, 0.0), |sum, &(a, b)| (sum.0 + f64::from(a), sum.1 + f64::from(b)));
    let squares: f64 = parts.iter().map(|&(a, b)| (f64::from(a) - top / bottom * f64::from(b)).powi(2)).sum();
    // Where events are rare, the plain games' own spread says too little.
    let error = (squares.sqrt() / bottom).max(standard_error(row) * 2.0);
    (bottom >= 100.0).then(|| assert_agrees(row, top / bottom, error)).is_some()
}
