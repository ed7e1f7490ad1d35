use std::cell::Cell;
use std::fmt::Write;
use std::sync::{Arc, LazyLock};

use rayon::prelude::*;

use super::practice::Course;
use super::weights::Weights;
use super::{Expert, PREPARATION, audition};
use crate::engine::settings::Settings;
use crate::engine::streams::Streams;
use crate::games::tower_fall::class::{Class, Classes};
use crate::games::tower_fall::options::Options;
use crate::games::tower_fall::pieces::Seat;
use crate::games::tower_fall::play::Table;
use crate::games::tower_fall::rules::Rules;
use crate::games::tower_fall::strategy::Strategy;
use crate::testing::variant;

/// A few rounds: enough to run every part of practice.
const BRIEF: Course = Course { work: 600_000, ..PREPARATION };

/// By the number of players.
static FOUR: LazyLock<Expert> = LazyLock::new(|| prepared("players=4"));
static THREE: LazyLock<Expert> = LazyLock::new(|| prepared("players=3"));

fn settings(changes: &str) -> Arc<Settings> {
    variant("tower-fall", changes).settings
}

fn rules(changes: &str) -> Rules {
    Rules::new(&settings(changes)).unwrap()
}

fn plain(strategy: &str) -> Options {
    Options::new(&settings(&format!("strategy={strategy}")).strategy.options, &rules("").roster).unwrap()
}

fn prepared(changes: &str) -> Expert {
    Expert::prepare(&Expert::practice_rules(&rules(changes)), &|_| ())
}

type Player<'a> = &'a (dyn Strategy + Sync);

/// For each game, 1 if `player` wins it from this seat among `rivals`. Any illegal choice panics.
fn wins(rules: &Rules, seat: usize, player: Player, rivals: Player, games: u64) -> Vec<f64> {
    let mut seats = [rivals; 8];
    seats[seat] = player;
    let play = |table: &mut Box<Table>, game| {
        table.play(rules, &seats, Streams::new(seat as u64, game), &mut ()).unwrap();
        f64::from(table.state.still_in.contains(Seat::at(seat)))
    };
    (0..games).into_par_iter().map_init(Table::boxed, play).collect()
}

/// The mean, less and plus three standard errors.
fn bounds(samples: &[f64]) -> (f64, f64) {
    let count = samples.len() as f64;
    let mean = samples.iter().sum::<f64>() / count;
    let margin = 3.0 * samples.iter().map(|sample| (sample - mean).powi(2)).sum::<f64>().sqrt() / count;
    (mean - margin, mean + margin)
}

/// The bounds on how much more is won in the first games than in the second, which share their seeds.
fn gain(first: &[f64], second: &[f64]) -> (f64, f64) {
    bounds(&first.iter().zip(second).map(|(first, second)| first - second).collect::<Vec<_>>())
}

#[test]
fn wins_nine_games_in_ten_among_steady_players() {
    let (low, _) = bounds(&wins(&rules("first_narrator=random"), 0, &*FOUR, &plain("steady"), 5_000));
    assert!(low > 0.9, "{low}");
}

#[test]
fn beats_every_shipped_strategy_at_a_table_of_experts() {
    for (players, expert) in [(4, &*FOUR), (3, &*THREE)] {
        let fixed = (0..players).map(|seat| ("seat-1", seat));
        for (narrator, seat) in fixed.chain([("random", 0)]) {
            let rules = rules(&format!("players={players}; first_narrator={narrator}"));
            let own = wins(&rules, seat, expert, expert, 250);
            for strategy in ["steady", "bold", "loyal", "random"] {
                let (low, _) = gain(&own, &wins(&rules, seat, &plain(strategy), expert, 250));
                assert!(low > 0.0, "{strategy}, seat {seat} of {players}, narrator {narrator}: {low}");
            }
        }
    }
}

#[test]
fn no_ability_harms_its_player_and_the_strong_ones_help() {
    for (players, expert) in [(4, &*FOUR), (3, &*THREE)] {
        for &class in Class::PRINTED {
            let party = rules(&format!("players={players}; classes=[\"{}\"]", class.id()));
            let wins_with = |abilities| {
                let in_seat = |seat: usize| {
                    let mut rules = party.clone();
                    rules.ready[seat] = abilities;
                    wins(&rules, seat, expert, expert, 300)
                };
                (0..players).flat_map(in_seat).collect::<Vec<_>>()
            };
            let (low, high) = gain(&wins_with(party.classes), &wins_with(Classes::NONE));
            let is_strong = matches!(class, Class::Bard | Class::Berserker | Class::Cleric);
            assert!(if is_strong { low > 0.0 } else { high >= 0.0 }, "{class:?}, {players}: {low} to {high}");
        }
    }
}

#[test]
fn the_stored_style_gives_way_only_to_a_clearly_better_one() {
    let (stored, untaught) = (Expert { judge: Weights::primer() }, Expert { judge: Weights::ZERO });
    let printed = Expert::practice_rules(&rules(""));
    assert!(audition::is_better(&stored, &untaught, &printed));
    assert!(!audition::is_better(&untaught, &stored, &printed));
    assert!(!audition::is_better(&stored, &stored, &printed));
    assert!(!FOUR.has_adapted());
    assert!(prepared("collapse.base=0.05").has_adapted());
}

#[test]
fn practice_is_the_same_on_any_number_of_threads() {
    let teach = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| BRIEF.teach(Weights::primer(), &[rules("")], &|_| ()))
    };
    let alone = teach(1);
    assert!(alone == teach(5));
    assert!(alone != Weights::primer());
}

#[test]
fn the_shares_of_the_work_sum_to_one() {
    let done = Cell::new(0.0);
    BRIEF.teach(Weights::primer(), &[rules("")], &|share| done.set(done.get() + share));
    assert!((done.get() - 1.0).abs() < 1e-9);
}

#[test]
fn variants_that_differ_in_abilities_share_their_practice() {
    let variant = rules("classes=[\"bard\"]; abilities.rogue.enabled=false; first_narrator=random");
    assert_eq!(Expert::practice_rules(&variant), Expert::practice_rules(&rules("")));
}

#[test]
fn plays_legally_under_odd_rules() {
    for changes in [
        "players=2; dice=1d4; floors=1",
        "players=7; dice=12d6; floors=100; collapse.base=0",
        "players=7; dice=12d20; difficulties=[12]; collapse.base=0; collapse.beneath.d20=1000",
        "players=7; dice=12d4; difficulties=[12, 1]; collapse.beneath.d4=0; collapse.placing.d4=1000",
        "collapse.base=1000; collapse.lift=1000; collapse.clumsiness=[0, 1000, 1, 0]",
        "ability_uses=9; ability_limit=per-class; abilities.cleric.revives=12; abilities.paladin.saves=12",
        "ability_uses=9; abilities.berserker.loss=12; abilities.paladin.saves=0; collapse.lift=0",
        "ability_uses=9; abilities.berserker.loss=0; abilities.bard.max_difficulty=1; dice=2d4",
        "towers_persist=false; steal_last_die=false; fallen_narrate=false; lost_dice=random; dice=2d8",
        "challenges=actors; ability_uses=0; difficulties=[7, 6, 5, 4, 3, 2, 1]; players=6",
    ] {
        let rules = rules(changes);
        let judge = BRIEF.teach(Weights::primer(), &[Expert::practice_rules(&rules)], &|_| ());
        assert!(judge.all().iter().all(|weight| weight.is_finite()), "{changes}");
        let expert = Expert { judge };
        wins(&rules, 0, &expert, &expert, 30);
        wins(&rules, 1, &expert, &plain("random"), 30);
    }
}

#[test]
fn play_allocates_nothing() {
    let (rules, expert, mut table) = (rules(""), Expert { judge: Weights::primer() }, Table::new());
    let allocations = allocation_counter::measure(|| {
        (0..500).for_each(|game| table.play(&rules, &[&expert; 8], Streams::new(1, game), &mut ()).unwrap());
    });
    assert_eq!(allocations.count_total, 0);
}

#[test]
fn the_primer_holds_every_weight() {
    assert!(primer_text(&Weights::primer()).lines().eq(include_str!("primer.txt").lines()));
}

fn primer_text(weights: &Weights) -> String {
    let mut text = "\
        # The weights that the expert starts from, fitted by long practice under a spread of rules.\n\
        # A block is a decision, a row a part of the situation and a column a trait; see weights.rs.\n\
        # After a change to any of those: cargo test --release --lib -- --ignored fit_the_primer\n"
        .to_owned();
    let decisions = ["character", "challenge", "stack", "steal", "lose", "revive", "transform", "protect"];
    let blocks = weights.all().chunks(weights.all().len() / (decisions.len() + Class::PRINTED.len()));
    for (decision, block) in
        decisions.into_iter().chain(Class::PRINTED.iter().map(|class| class.id())).zip(blocks)
    {
        writeln!(text, "\n# {decision}").unwrap();
        for row in block.chunks(16) {
            row.iter().for_each(|weight| write!(text, "{weight:7.2}").unwrap());
            text.push('\n');
        }
    }
    text
}

#[test]
#[ignore = "rewrites primer.txt, and takes over a minute in a release build"]
fn fit_the_primer() {
    let syllabus = [
        "players=4",
        "players=3",
        "players=4",
        "players=5; floors=20",
        "players=4; towers_persist=false; floors=20",
        "players=4",
        "players=3",
        "players=2",
        "players=4; collapse.base=1000",
        "players=4; ability_uses=2; abilities.paladin.saves=2; abilities.cleric.revives=2",
    ];
    let syllabus = syllabus.map(|changes| Expert::practice_rules(&rules(changes)));
    let weights =
        Course { work: 5_000_000_000, pace: 0.1, curiosity: 0.04 }.teach(Weights::ZERO, &syllabus, &|_| ());
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/src/games/tower_fall/expert/primer.txt");
    std::fs::write(path, primer_text(&weights)).unwrap();
}
