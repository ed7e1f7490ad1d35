//! The runner's sums of products, against the textbook formulas on each game's own values.

use super::*;
use crate::config::variant::Variant;
use crate::engine::batch::{Batch, Sample};
use crate::engine::game::CompiledVariant;
use crate::engine::measure::{Measure, Per, Term};
use crate::engine::scores::BLOCK;
use crate::testing::{figure, simulate};

const GAMES: u64 = 150;

/// Each game's scorecard, played alone.
fn scorecards(rules: &dyn CompiledVariant) -> Vec<Vec<u16>> {
    let mut simulator = rules.simulator();
    let card = |game| {
        let mut cells = vec![[0; BLOCK]; rules.cells()];
        simulator.play(3, game..game + 1, &mut cells).unwrap();
        cells.iter().map(|column| column[0]).collect()
    };
    (1..=GAMES).map(card).collect()
}

/// A row's value, and what each game adds to its error.
fn direct(measure: &Measure, cards: &[Vec<u16>]) -> (f64, Vec<f64>) {
    let count = |term: Term, card: &[u16]| match term {
        Term::Cell(cell) => f64::from(card[cell]),
        Term::Above(cell, bar) => f64::from(u8::from(card[cell] > bar)),
        Term::Is(cell, wanted) => f64::from(u8::from(card[cell] == wanted)),
    };
    let top = |card: &Vec<u16>| measure.terms.iter().map(|&term| count(term, card)).sum::<f64>();
    let bottom = |card: &Vec<u16>| match measure.per {
        Per::Game(times) => times as f64,
        Per::Totals(ref terms) => terms.iter().map(|&term| count(term, card)).sum(),
    };
    let trials: f64 = cards.iter().map(bottom).sum();
    let value = cards.iter().map(top).sum::<f64>() / trials;
    (value, cards.iter().map(|card| (top(card) - value * bottom(card)) / trials).collect())
}

fn assert_tallied(baseline: &Variant, change: &str) {
    let [before, after] = [baseline, &changed(baseline, change)].map(|it| it.compile());
    let mut batch = Batch::new(&*before, &[&*after], &|_| true, 3);
    // In two goes, neither a whole number of blocks.
    [70, GAMES].into_iter().for_each(|last| batch.play(last, &|_| ()).unwrap());
    let (cards, measures) = ([&before, &after].map(|rules| scorecards(&**rules)), before.measures());
    for reading in batch.read(1) {
        let key = &reading.measure.key;
        let check = |sample: Sample, value: f64, errors: &[f64]| {
            let variance: f64 = errors.iter().map(|error| error * error).sum();
            let near = |a: f64, b: f64| (a - b).abs() <= 1e-6 * (1e-3 + b.abs());
            assert!(
                near(sample.value, value) && near(sample.variance, variance),
                "{key:?}: {sample:?}, not {value}"
            );
        };
        let (value, errors) = direct(reading.measure, &cards[1]);
        check(reading.own, value, &errors);
        if let Some(diff) = reading.diff {
            let (base, theirs) = direct(measures.iter().find(|it| it.key == *key).unwrap(), &cards[0]);
            check(diff, value - base, &errors.iter().zip(theirs).map(|(a, b)| a - b).collect::<Vec<_>>());
        }
    }
}

#[test]
fn tallies_match_a_direct_computation() {
    assert_tallied(&variant("ice-lich", ""), "target=10");
    assert_tallied(&variant("tower-fall", "floors=100"), "collapse.base=0.001");
}

/// A long fight in which every card burns 30 luck and gives it back.
const LUCK_BURNS: &str = "meter_cap=30; lich_health=2; cards.lich-0.target=30; cards.lich-0.penalty=luck +30";

#[test]
fn counts_whose_squares_pass_16_bits_are_tallied_exactly() {
    let (rules, _folder) = one_throw("lich_health=30; cards.lich-0.penalty=luck +1; cards.lich-0.target=12");
    assert_tallied(&rules, "characters.hero.str=1");
}

#[test]
fn counts_whose_sum_over_characters_passes_16_bits_are_tallied_exactly() {
    let (rules, _folder) =
        one_throw(&[LUCK_BURNS, &character("second", 0), &character("third", 0)].join("; "));
    // Each spends 30 on every card but the first.
    let spent = figure(&simulate(&rules, 2), "luck_spent", ALL);
    assert_eq!(spent.value, 999.0 * 30.0);
}
