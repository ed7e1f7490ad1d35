//! Speed, through the public API. `scripts/performance.py` turns one run into the manual's table.
//!
//! Each benchmark's throughput is the games, or the words, in one iteration.

#[path = "../tests/library/plain/ice_lich/mod.rs"]
#[expect(dead_code, reason = "only the differential test reads most of an outcome")]
mod plain_ice_lich;
#[path = "../tests/library/plain/tower_fall.rs"]
#[expect(dead_code, reason = "only the differential test reads most of an outcome")]
mod plain_tower_fall;

use std::hint::black_box;
use std::time::Duration;

use criterion::{Criterion, SamplingMode, Throughput};
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use towerlab::Simulation;

const CHARACTERS: u64 = 6;

fn measure<T>(
    criterion: &mut Criterion,
    name: &str,
    threads: usize,
    count: u64,
    work: impl Fn() -> T + Sync,
) {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().expect("threads start");
    let mut group = criterion.benchmark_group("games");
    group.throughput(Throughput::Elements(count)).sampling_mode(SamplingMode::Flat);
    group.bench_function(name, |bencher| bencher.iter(|| pool.install(|| _ = black_box(work()))));
    group.finish();
}

fn simulation(game: &str, settings: &[(&str, &str)], numbers: u64) -> Simulation {
    let start =
        Simulation::new(game).and_then(|it| it.set("strategy", "steady")).expect("the game is built in");
    let start = start.games(numbers);
    settings.iter().fold(start, |rules, (key, value)| rules.set(key, value).expect("the setting is legal"))
}

fn words(criterion: &mut Criterion) {
    const WORDS: u64 = 50_000_000;
    measure(criterion, "word", 1, WORDS, || {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(black_box(1));
        (0..black_box(WORDS)).fold(0u64, |sum, _| sum.wrapping_add(rng.next_u64()))
    });
}

/// `each` is the games played for one game number, and `variant` a small house rule.
fn game(criterion: &mut Criterion, game: &str, each: u64, variant: (&str, &str), script: &str) {
    let numbers = if each > 1 { 50_000 } else { 80_000 };
    let mut run = |name: &str, threads, settings: &[(&str, &str)], numbers| {
        let rules = simulation(game, settings, numbers);
        measure(criterion, &format!("{game} {name}"), threads, numbers * each, || {
            rules.run().expect("it plays")
        });
    };
    run("steady", 1, &[], numbers);
    run("two threads", 2, &[], 2 * numbers);
    run("variant", 1, &[variant], numbers);
    run("example script", 1, &[("strategy", &format!("strategies/{game}/example.rhai"))], numbers);
    if !script.is_empty() {
        run("steady as a script", 1, &[("strategy", script)], 4 * numbers);
    }
    // Plans and stored weights are made ready in the first run, and then kept.
    run("expert", 1, &[("strategy", "expert")], numbers / 10);
    run("casual", 1, &[("strategy", "casual")], numbers / 10);

    let (baseline, variant) = (simulation(game, &[], numbers), simulation(game, &[variant], numbers));
    let paired = || variant.run_against(&baseline).expect("it plays");
    measure(criterion, &format!("{game} paired"), 1, numbers * each, paired);
}

/// Three rules that never fire, at the moments that come most often.
fn idle_tower_fall_rules(criterion: &mut Criterion) {
    const GAMES: u64 = 80_000;
    let mut rules = simulation("tower-fall", &[], GAMES);
    for (moment, condition) in
        [("floor-start", "pool > 90"), ("attempt", "height > 90"), ("overcome", "hand > 90")]
    {
        for (column, cell) in [("when", moment), ("if", condition), ("do", "revive 1")] {
            rules = rules.set(&format!("rules.{moment}.{column}"), cell).expect("the rule is legal");
        }
    }
    measure(criterion, "tower-fall idle rules", 1, GAMES, || rules.run().expect("it plays"));
}

fn plain(criterion: &mut Criterion) {
    const GAMES: u64 = 12_000;
    let moves = |play: &dyn Fn(&mut Xoshiro256PlusPlus, u64) -> u32| {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        (0..GAMES).map(|game| u64::from(play(&mut rng, game))).sum::<u64>()
    };
    let ice_lich = plain_ice_lich::Game::new(plain_ice_lich::CARDS, plain_ice_lich::CHARACTERS, "");
    let tower_fall = plain_tower_fall::Game::default();
    let ice_lich = || moves(&|rng, game| ice_lich.play(rng, (game % CHARACTERS) as usize).moves);
    let tower_fall = || moves(&|rng, _| tower_fall.play(rng).moves);
    println!("moves ice-lich {}", ice_lich() as f64 / GAMES as f64);
    println!("moves tower-fall {}", tower_fall() as f64 / GAMES as f64);
    measure(criterion, "ice-lich plain", 1, GAMES, ice_lich);
    measure(criterion, "tower-fall plain", 1, GAMES, tower_fall);
}

fn main() {
    let brief = Criterion::default().sample_size(10).warm_up_time(Duration::from_millis(100));
    let criterion = &mut brief.measurement_time(Duration::from_secs(1)).configure_from_args();
    words(criterion);
    game(criterion, "ice-lich", CHARACTERS, ("lich_health", "7"), "tests/samples/steady-ice-lich.rhai");
    let alone = simulation("ice-lich", &[], 200_000).character("eriulf");
    measure(criterion, "ice-lich one character", 1, 200_000, || alone.run().expect("it plays"));
    game(criterion, "tower-fall", 1, ("collapse.base", "0.005"), "");
    idle_tower_fall_rules(criterion);
    plain(criterion);
    criterion.final_summary();
}
