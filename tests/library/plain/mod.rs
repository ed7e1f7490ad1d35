//! The library against plain implementations of the same rules.

mod ice_lich;
mod ice_lich_decks;
mod ice_lich_rules;
mod tower_fall;

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::SeedableRng;
use towerlab::Row;

use crate::{assert_agrees, rules, standard_error};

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

#[test]
fn tower_fall_agrees_with_a_plain_implementation() {
    let (plain, mut rng) = (tower_fall::Game::new(), Xoshiro256PlusPlus::seed_from_u64(1));
    let games: Vec<_> = (0..GAMES).map(|_| plain.play(&mut rng)).collect();
    assert!(games.iter().all(|game| game.moves as usize >= 2 * game.placements.len()));
    let outcome = rules("tower-fall", "").games(4 * u64::from(GAMES)).run().unwrap();
    let checked = outcome.rows().filter(|&row| {
        let seat = row.subject.strip_prefix("seat-").map(|number| number.parse::<usize>().unwrap() - 1);
        let step = row.step.unwrap_or(10);
        check(row, &games, |game| {
            let count = match row.metric {
                "escape_rate" | "still_playing" => (game.floors_cleared >= step).into(),
                "floors_cleared" => game.floors_cleared,
                "survivors" => 4 - game.out_on.iter().flatten().count() as u32,
                "collapses" => game.collapses,
                "steals" => game.steals,
                "dice_stacked" => game.placements.len() as u32,
                "first_out" => (game.out_on.iter().flatten().min() == Some(&step)).into(),
                "floors_out" => game.out_on[seat?].map_or(0, |floor| game.floors_begun - floor),
                "win_rate" | "survival" => game.out_on[seat?].is_none_or(|floor| floor > step).into(),
                "collapse_rate" => {
                    let placed = game.placements.iter().filter(|it| it.0 == step as usize);
                    return Some(placed.fold((0, 0), |(fell, all), it| (fell + u32::from(it.1), all + 1)));
                }
                _ => return None,
            };
            Some((count, 1))
        })
    });
    assert!(checked.count() >= 85);
}
