//! The public library, against answers found another way.

mod ice_lich_rules;
mod known_answers;
mod plain;
mod strategies;
mod tower_fall_rules;
mod views;

use towerlab::{Row, Simulation};

/// A game with some `KEY=VALUE; ...` set.
fn rules(game: &str, settings: &str) -> Simulation {
    let settings = settings.split(';').filter_map(|setting| setting.trim().split_once('='));
    settings.fold(steady(game), |rules, (key, value)| rules.set(key, value).unwrap())
}

fn standard_error(row: Row) -> f64 {
    (row.estimate.high - row.estimate.low) / 2.0 / 1.96
}

/// Within 4.5 combined standard errors, which a right answer misses once in 150,000 times.
#[track_caller]
fn assert_agrees(row: Row, other: f64, its_error: f64) {
    let allowed = 4.5 * standard_error(row).hypot(its_error);
    assert!((row.estimate.value - other).abs() <= allowed, "{row:?} is not {other}");
}

/// A game or a house-rule file, played by `steady`.
fn steady(rules: &str) -> Simulation {
    Simulation::new(rules).and_then(|rules| rules.set("strategy", "steady")).unwrap()
}
