//! Play allocates nothing: a long run makes exactly as many allocations as a short one.

use towerlab::{Simulation, ice_lich, tower_fall};

fn assert_flat(simulation: Simulation) {
    // The counter sees only its own thread.
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let count = |games| {
        let simulation = simulation.clone().games(games);
        pool.install(|| allocation_counter::measure(|| drop(simulation.run().unwrap())).count_total)
    };
    // The first run also sets up what later ones share.
    count(1);
    let (short, long) = (count(3_000), count(12_000));
    assert!(short > 0);
    assert_eq!(short, long);
}

/// With three floors, and towers never taller than four, a short run already has every row of results.
fn tower_fall(strategy: &str) -> Simulation {
    let small = Simulation::new("tower-fall")
        .and_then(|it| it.set("players", "2")?.set("dice", "1d6, 1d10")?.set("floors", "3"));
    small
        .and_then(|it| it.set("difficulties", "[1]")?.set("collapse.base", "0.1")?.set("strategy", strategy))
        .unwrap()
}

fn ice_lich(strategy: &str) -> Simulation {
    let all_sets = Simulation::new("ice-lich").and_then(|it| it.set("expansions", "stairs,ancient-dead"));
    all_sets.and_then(|it| it.set("strategy", strategy)).unwrap().character("khati")
}

#[test]
fn options_allocate_nothing() {
    ["steady", "novice"].map(ice_lich).into_iter().for_each(assert_flat);
    ["steady", "random"].map(tower_fall).into_iter().for_each(assert_flat);
}

/// A longer run meets taller towers, and each new height is a row of results.
#[test]
fn the_default_game_of_tower_fall_allocates_nothing() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let run = |games| {
        Simulation::new("tower-fall").unwrap().set("strategy", "steady").unwrap().games(games).run().unwrap()
    };
    let heights = |games| run(games).rows().filter(|row| row.metric == "collapse_rate").count();
    let count = |games| pool.install(|| allocation_counter::measure(|| drop(run(games))).count_total);
    // Two lengths, one twice the other, that reach the same height.
    let short =
        (1..).map(|thousands| 1000 * thousands).find(|&games| heights(games) == heights(2 * games)).unwrap();
    count(1);
    assert_eq!(count(short), count(2 * short));
}

#[test]
fn own_rules_of_tower_fall_allocate_nothing() {
    let mut monk =
        tower_fall("steady").set("new_classes", "monk").unwrap().set("counters.calm", "0").unwrap();
    let cells = [
        ("owner", "monk"),
        ("when", "attempt"),
        ("if", "d6 > calm"),
        ("do", "take down, calm +1"),
        ("optional", "yes"),
    ];
    for (column, cell) in cells {
        monk = monk.set(&format!("rules.stillness.{column}"), cell).unwrap();
    }
    // The first game with a new class makes a table that all later ones share.
    monk.clone().games(100).run().unwrap();
    assert_flat(monk);
}

struct Defaults;

impl ice_lich::Strategy for Defaults {}
impl tower_fall::Strategy for Defaults {}

#[test]
fn rust_strategies_allocate_nothing() {
    assert_flat(ice_lich("steady").ice_lich_strategy(Defaults).unwrap());
    assert_flat(tower_fall("steady").tower_fall_strategy(Defaults).unwrap());
}

#[test]
fn own_rules_of_ice_lich_allocate_nothing() {
    for file in ["angry-lich", "hero-powers", "momentum", "rising-target"] {
        let rules =
            Simulation::new(&format!("{}/rules/ice-lich/{file}.toml", env!("CARGO_MANIFEST_DIR"))).unwrap();
        assert_flat(rules.clone().set("strategy", "steady").unwrap());
        assert_flat(rules.ice_lich_strategy(Defaults).unwrap());
    }
}

#[test]
fn experts_allocate_nothing() {
    for strategy in ["expert", "casual"] {
        assert_flat(ice_lich(strategy).set("floors", "1").unwrap());
        assert_flat(tower_fall(strategy).set("strategy.practice", "0.001").unwrap());
    }
}
