//! Fitting the collapse model to logs that were generated from known factors.

use super::stacking_log::{Log, Tower};
use super::{Calibration, Evidence, calibrate};
use crate::engine::streams::Streams;
use crate::stats::estimate::Estimate;
use crate::testing::{assert_coverage, covers, variant};

/// By size, d4 to d20. The logs hold neither of those two.
const PLACING: [f64; 6] = [0.0, 1.0, 2.0, 1.4, 0.8, 0.0];
const BENEATH: [f64; 6] = [0.0, 1.3, 2.4, 1.9, 1.6, 0.0];
const BASE: f64 = 0.01;
const CLUMSINESS: [f64; 2] = [2.0, 0.5];

/// Random dice are stacked until they fall, or `tallest` stand.
fn fitted(seed: u64, towers: usize, base: f64, tallest: usize) -> Calibration {
    let mut stream = Streams::new(seed, 0).open(0);
    let tower = |number: usize| {
        let (mut dice, mut fell, mut odds) = (Vec::new(), false, base * CLUMSINESS[number % 2]);
        while !fell && dice.len() < tallest {
            let die = 1 + stream.below(4);
            let chance = 1.0 - 1.0 / (1.0 + odds * PLACING[die]);
            fell = !dice.is_empty() && (stream.below(1 << 24) as f64) < chance * f64::from(1 << 24);
            odds *= BENEATH[die];
            dice.push(die as u8);
        }
        Tower { dice, fell, player: Some(number % 2) }
    };
    let log = Log {
        towers: (0..towers).map(tower).collect(),
        players: vec!["A".into(), "B".into()],
        notes: Vec::new(),
    };
    calibrate(&variant("tower-fall", ""), &log, "ours").unwrap()
}

#[test]
fn known_factors_are_recovered_with_intervals_that_cover_them() {
    let truth = [&[BASE][..], &PLACING, &BENEATH, &CLUMSINESS].concat();
    let mut covered = Vec::new();
    for seed in 0..40 {
        for (factor, &truth) in fitted(seed, 600, BASE, 12).factors.iter().zip(&truth) {
            assert_eq!(factor.evidence == Evidence::Nothing, truth == 0.0, "{}", factor.key);
            if factor.evidence == Evidence::Measured {
                assert!(factor.fitted.high / factor.fitted.low < 3.0, "{}", factor.key);
                covered.push(covers(factor.fitted, truth));
            }
        }
    }
    assert_eq!(covered.len(), 40 * 10);
    assert_coverage("fitted factors", 0.95..=0.95, covered.into_iter());
}

#[test]
fn twenty_towers_or_none_that_fell_give_a_sane_fit() {
    let (few, standing) = (fitted(1, 20, BASE, 12), fitted(1, 20, 0.0, 6));
    for factor in few.factors.iter().chain(&standing.factors) {
        let Estimate { value, low, high } = factor.fitted;
        assert!(0.0 < low && low <= value && value <= high, "{}", factor.key);
        assert!((0.1..10.0).contains(&(value / factor.stand_in)), "{}", factor.key);
    }
    assert!(standing.collapses == 0 && standing.factors[0].fitted.value < standing.factors[0].stand_in);
}

#[test]
fn the_saved_model_is_the_fitted_one_even_at_the_limit_of_a_factor() {
    let fell = || Tower { dice: vec![0, 1], fell: true, player: None };
    let log = Log { towers: (0..2000).map(|_| fell()).collect(), ..Log::default() };
    let found = calibrate(&variant("tower-fall", ""), &log, "ours").unwrap();
    let saved = |key| found.variant.settings.values.number(key);
    let odds = saved("collapse.base") * saved("collapse.beneath.d4") * saved("collapse.placing.d6");
    let fitted = found.run.value_or_zero(&super::FITTED.of("party").step(2));
    assert_eq!(saved("collapse.beneath.d4"), 1000.0);
    assert!(fitted > 0.995 && (odds / (1.0 + odds) - fitted).abs() < 1e-4, "{odds} against {fitted}");
}
