//! Plays one case of Ice Lich on one thread, for `scripts/performance.py` to time.
//!
//! It uses only the public API, so the script can build this same file against an earlier release.
//! Usage: `ice_lich CASE GAMES`. With no case, it times each once by the clock.

use std::hint::black_box;
use std::time::Instant;

use towerlab::{Error, Simulation, ice_lich};

const CASES: [&str; 7] =
    ["steady", "alone", "idle-rules", "example-script", "steady-script", "rust", "expert"];
const DEFAULT_GAMES: u64 = 200_000;

/// Three own rules that never fire, at the three moments that come most often.
const IDLE_RULES: [(&str, &str); 9] = [
    ("rules.first.when", "card"),
    ("rules.first.if", "health > 30"),
    ("rules.first.do", "bonus +1"),
    ("rules.second.when", "throw"),
    ("rules.second.if", "low == 7"),
    ("rules.second.do", "margin +1"),
    ("rules.third.when", "failure"),
    ("rules.third.if", "margin < -50"),
    ("rules.third.do", "harm +1"),
];

/// Plays as `steady` does, but is asked about every decision.
struct Defaults;

impl ice_lich::Strategy for Defaults {}

fn simulation(case: &str) -> Result<Simulation, Error> {
    let rules = Simulation::new("ice-lich")?.set("strategy", "steady")?;
    match case {
        "alone" => Ok(rules.character("eriulf")),
        "example-script" => rules.set("strategy", "strategies/ice-lich/example.rhai"),
        "steady-script" => rules.set("strategy", "tests/samples/steady-ice-lich.rhai"),
        "idle-rules" => IDLE_RULES.iter().try_fold(rules, |rules, (key, value)| rules.set(key, value)),
        "rust" => rules.ice_lich_strategy(Defaults),
        strategy => rules.set("strategy", strategy),
    }
}

fn play(case: &str, games: u64) -> Result<(), Error> {
    let simulation = simulation(case)?.games(games);
    let start = Instant::now();
    black_box(simulation.run()?);
    println!("{case}: {games} game numbers in {:.3} s", start.elapsed().as_secs_f64());
    Ok(())
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    rayon::ThreadPoolBuilder::new().num_threads(1).build_global()?;
    let arguments: Vec<String> = std::env::args().skip(1).filter(|it| !it.starts_with("--")).collect();
    if let [case, games] = &arguments[..] {
        return Ok(play(case, games.parse()?)?);
    }
    for case in CASES {
        play(case, DEFAULT_GAMES)?;
    }
    Ok(())
}
