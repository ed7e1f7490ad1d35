//! Plugs a strategy written in Rust into each game, and measures it against `steady`.
//!
//! Run it with `cargo run --release --example own_strategy`.

use towerlab::{Error, Outcome, Simulation, ice_lich, tower_fall};

/// Against the Lich, keeps luck for the throws that are likely or that matter.
struct Thrifty;

impl ice_lich::Strategy for Thrifty {
    fn reroll(&self, view: &ice_lich::View) -> bool {
        let stake = view.card().stake();
        view.stake_is_fatal() || view.in_fight() && (view.chance() > 0.5 || stake.health + stake.sanity < -1)
    }
}

/// Takes the hardest challenge that is fairly safe, or else the easiest.
struct Measured;

impl tower_fall::Strategy for Measured {
    fn challenge(&self, view: &tower_fall::View) -> u8 {
        let safe = view.open().iter().filter(|&difficulty| view.risk(difficulty) < 0.1).max();
        safe.or(view.open().easiest()).unwrap_or(1)
    }
}

fn show(name: &str, outcome: &Outcome, subject: &str) {
    if let Some(diff) = outcome.get("win_rate", subject).and_then(|row| row.diff) {
        let [value, low, high] = [diff.value, diff.low, diff.high].map(|share| share * 100.0);
        println!("{name} gains {value:+.1} points on steady ({low:+.1} to {high:+.1}).");
    }
}

fn main() -> Result<(), Error> {
    let steady = Simulation::new("ice-lich")?.games(100_000);
    show("Thrifty", &steady.clone().ice_lich_strategy(Thrifty)?.run_against(&steady)?, "all");

    let steady = Simulation::new("tower-fall")?.set("first_narrator", "random")?.games(100_000);
    show("Measured", &steady.clone().tower_fall_seat(1, Measured)?.run_against(&steady)?, "seat-1");
    Ok(())
}
