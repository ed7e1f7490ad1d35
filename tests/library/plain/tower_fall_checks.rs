//! Tower Fall's rows against the plain version, under each reading and with own rules.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::SeedableRng;
use towerlab::{Row, Simulation};

use super::tower_fall::{Game, Outcome};
use super::{GAMES, check};
use crate::rules;

/// What one game adds to the top and the bottom of a row, if the plain version measures it.
fn parts(row: Row, game: &Outcome) -> Option<(u32, u32)> {
    // Seat 1 narrates first, so a seat is also a place in turn order.
    let number = row.subject.strip_prefix("seat-").or(row.subject.strip_prefix("turn-"));
    let seat = number.map(|number| number.parse::<usize>().unwrap() - 1);
    let step = row.step.unwrap_or(10);
    let falls = game.falls.iter().flatten();
    let count = match row.metric {
        "escape_rate" | "still_playing" => (game.floors_cleared >= step).into(),
        "floors_cleared" => game.floors_cleared,
        "survivors" => 4 - falls.count() as u32,
        "anyone_out" => (falls.count() > 0).into(),
        "fell_by" => falls.filter(|fall| Some(fall.cause) == row.detail).count() as u32,
        "collapses" => game.collapses,
        "steals" => game.steals,
        "dice_stacked" => game.placements.len() as u32,
        "counter" => game.favours,
        "first_out" => (falls.map(|fall| fall.floor).min() == Some(step)).into(),
        "floors_out" => game.falls[seat?].map_or(0, |fall| game.floors_begun - fall.floor),
        "win_rate" | "survival" => game.falls[seat?].is_none_or(|fall| fall.floor > step).into(),
        "minutes" => return Some((game.seconds, 60)),
        "minutes_out" => {
            return Some((
                falls.clone().map(|fall| game.seconds - fall.second).sum(),
                60 * falls.count() as u32,
            ));
        }
        "floors_out_if_out" => {
            return Some((
                falls.clone().map(|fall| game.floors_begun - fall.floor).sum(),
                falls.count() as u32,
            ));
        }
        "collapses_on_floor" => {
            return Some((game.collapses_by_floor[step as usize - 1], (game.floors_begun >= step).into()));
        }
        "steals_on_floor" => {
            return Some((game.steals_by_floor[step as usize - 1], (game.floors_begun >= step).into()));
        }
        "comeback_rate" => {
            return Some(game.trailing.map_or((0, 0), |seat| (game.falls[seat].is_none().into(), 1)));
        }
        "collapse_rate" => {
            let placed = game.placements.iter().filter(|it| it.height == step as usize);
            return Some((placed.clone().filter(|it| it.collapsed).count() as u32, placed.count() as u32));
        }
        _ => return None,
    };
    Some((count, 1))
}

#[track_caller]
fn assert_same_game(simulation: Simulation, plain: Game) {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let games: Vec<Outcome> = (0..GAMES).map(|_| plain.play(&mut rng)).collect();
    assert!(games.iter().all(|game| game.moves as usize >= 2 * game.placements.len()));
    let outcome = simulation.games(4 * u64::from(GAMES)).run().unwrap();
    let checked = outcome.rows().filter(|&row| check(row, &games, |game| parts(row, game)));
    assert!(checked.count() >= 120);
}

#[test]
fn the_default_rules_agree() {
    assert_same_game(rules("tower-fall", ""), Game::default());
}

#[test]
fn the_other_readings_agree() {
    assert_same_game(
        rules("tower-fall", "theft_kills=false"),
        Game { theft_spares: true, ..Game::default() },
    );
    assert_same_game(
        rules("tower-fall", "stolen_dice=returned"),
        Game { dice_return: true, ..Game::default() },
    );
    assert_same_game(
        rules("tower-fall", "no_die=overcome; abilities.berserker.when=failure"),
        Game { no_die_overcomes: true, berserker_at_failure: true, ..Game::default() },
    );
}

#[test]
fn own_rules_agree_with_the_same_rules_in_rust() {
    let ideas = crate::steady(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/ten-ideas.toml"));
    assert_same_game(ideas, Game { ten_ideas: true, ..Game::default() });
}
