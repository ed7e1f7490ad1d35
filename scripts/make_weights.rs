//! Makes the stored weights of Tower Fall's experts again.
//!
//!     cargo run --release --no-default-features --example make_weights [SEED [FILE]]
//!
//! It takes about twelve minutes of processor time, shared among the cores. The same seed gives the same
//! bytes on any machine. The shipped weights are from seed 1.

use std::error::Error;

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use towerlab::Simulation;

const FILE: &str = "src/games/tower_fall/expert/weights.bin";
const BYTES: usize = 5_900_000;
/// For all the experts together, where 1 is about half a microsecond.
const EFFORT: f64 = 1e9;
const SETS_OF_RULES: usize = 600;

/// A key that differs from the built-in game in one set of rules in so many.
struct Varied {
    key: &'static str,
    one_in: u64,
    /// Separated by `|`.
    values: &'static str,
}

const fn varied(key: &'static str, one_in: u64, values: &'static str) -> Varied {
    Varied { key, one_in, values }
}

/// These must span all that `covers` accepts, in `src/games/tower_fall/expert/stored.rs`.
const VARIED: &[Varied] = &[
    varied("first_narrator", 1, "random"),
    varied("players", 3, "3"),
    varied("floors", 2, "8|12|12|14|16|20"),
    varied(
        "dice",
        5,
        "6d6|4d6|2d6,1d8,1d12|2d6,1d8,1d10,1d12|3d6,1d8,1d10|4d6,1d8,1d10,1d12|4d6,2d8,1d10,1d12|\
         1d6,1d8,2d10,1d12,1d20|1d4,3d6,1d8,1d12|3d6,1d8,1d10,1d12,1d20",
    ),
    varied("collapse.base", 3, "0.001|0.002|0.003|0.006|0.008|0.012|0.02|0.03"),
    varied("collapse.lift", 8, "0.2|1|2"),
    varied("collapse.placing.d6", 12, "0.7|1.4"),
    varied("collapse.placing.d8", 12, "1|2.2"),
    varied("collapse.placing.d10", 12, "1.3|2.6"),
    varied("collapse.placing.d12", 12, "0.9|1.7"),
    varied("collapse.beneath.d6", 12, "1.3|1.8"),
    varied("collapse.beneath.d8", 12, "1.6|2.6"),
    varied("collapse.beneath.d10", 12, "1.8|3"),
    varied("collapse.beneath.d12", 12, "1.4|2.2"),
    varied("collapse.clumsiness", 8, "[2,1,1,1]|[0.5,1,2,1]|[2,1,1]|[0.5,1,2]"),
    varied("challenges", 14, "actors"),
    varied("towers_persist", 14, "false"),
    varied("steal_last_die", 14, "false"),
    varied("theft_kills", 14, "false"),
    varied("stolen_dice", 14, "returned"),
    varied("no_die", 14, "overcome"),
    varied("fallen_narrate", 14, "false"),
    varied("lost_dice", 14, "random"),
    varied("ability_limit", 14, "per-class"),
    varied("ability_uses", 10, "0|2|2"),
    varied("abilities.berserker.when", 14, "failure"),
    varied("abilities.berserker.loss", 16, "0|2"),
    varied("abilities.cleric.revives", 16, "2"),
    varied("abilities.paladin.saves", 16, "0|2|2"),
    varied("abilities.bard.max_difficulty", 20, "1|2"),
    varied("abilities.barbarian.enabled", 30, "false"),
    varied("abilities.bard.enabled", 30, "false"),
    varied("abilities.berserker.enabled", 30, "false"),
    varied("abilities.cleric.enabled", 30, "false"),
    varied("abilities.paladin.enabled", 30, "false"),
    varied("abilities.rogue.enabled", 30, "false"),
    varied("abilities.wizard.enabled", 30, "false"),
    varied(
        "strategy.seat-1.abilities",
        6,
        "false|false|barbarian|bard|berserker|cleric|paladin|rogue|wizard",
    ),
];

fn random_rules(random: &mut Xoshiro256PlusPlus) -> Result<Simulation, towerlab::Error> {
    let mut rules = Simulation::new("tower-fall")?;
    for Varied { key, one_in, values } in VARIED {
        let values: Vec<&str> = values.split('|').collect();
        let value = values[(random.next_u64() % values.len() as u64) as usize];
        if random.next_u64().is_multiple_of(*one_in) {
            rules = rules.set(key, value)?;
        }
    }
    Ok(rules)
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let seed = arguments.next().map_or(Ok(1), |seed| seed.parse())?;
    let file = arguments.next().unwrap_or_else(|| FILE.to_owned());

    let (mut random, mut sets) = (Xoshiro256PlusPlus::seed_from_u64(seed), Vec::new());
    while sets.len() < SETS_OF_RULES {
        sets.extend(Some(random_rules(&mut random)?).filter(Simulation::needs_no_practice));
    }
    std::fs::write(&file, towerlab::make_weights(&sets, EFFORT, BYTES, seed)?)?;
    println!("Wrote {file}.");
    Ok(())
}
