//! The library against plain implementations of the same rules.

mod ice_lich;
mod tower_fall;
mod tower_fall_checks;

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
fn ice_lich_agrees_with_a_plain_implementation() {
    let (plain, mut rng) = (ice_lich::Game::new(), Xoshiro256PlusPlus::seed_from_u64(1));
    for (character, id) in [(1, "khati"), (5, "mira")] {
        let games: Vec<_> = (0..GAMES).map(|_| plain.play(&mut rng, character)).collect();
        assert!(games.iter().all(|game| game.moves > game.cards_seen));
        let outcome = rules("ice-lich", "").character(id).games(4 * u64::from(GAMES)).run().unwrap();
        for row in outcome.rows().filter(|row| row.subject == id) {
            let by_this = |wound: &&(usize, i32)| Some(plain.id(wound.0)) == row.detail;
            let count = |game: &ice_lich::Outcome| match row.metric {
                "win_rate" => game.won.into(),
                "death_rate" => game.died.into(),
                "madness_rate" => (!game.won && !game.died).into(),
                "survival" => (Some(game.floors_survived) >= row.step).into(),
                "items_found" => game.items_found,
                "luck_spent" => game.luck_spent,
                "cards_seen" => game.cards_seen,
                "killed_by" => (!game.won && game.wounds.last().filter(by_this).is_some()).into(),
                "damage_by" => game.wounds.iter().filter(by_this).map(|wound| wound.1 as u32).sum(),
                _ => 0,
            };
            assert!(check(row, &games, |game| Some((count(game), 1))));
        }
    }
}
