//! Figures from other programs.

use std::collections::HashMap;

use crate::{assert_agrees, rules};

#[test]
fn every_known_answer_is_matched() {
    let mut table = csv::Reader::from_reader(include_str!("../samples/known-answers.csv").as_bytes());
    let mut outcomes = HashMap::new();
    for answer in table.deserialize::<(String, String, String, String, f64, f64)>() {
        let (game, settings, metric, subject, value, error) = answer.unwrap();
        let outcome = outcomes
            .entry((game, settings))
            .or_insert_with_key(|(game, settings)| rules(game, settings).games(100_000).run().unwrap());
        assert_agrees(outcome.get(&metric, &subject).unwrap(), value, error);
    }
    assert!(outcomes.len() >= 5);
}

#[test]
fn the_fight_alone_has_its_exact_odds() {
    let outcome = rules("ice-lich", "floors=0").games(300_000).run().unwrap();
    // From the Storm model checker.
    for (character, exact) in [("eriulf", 0.849054), ("khati", 0.722839), ("mira", 0.864061)] {
        assert_agrees(outcome.get("win_rate", character).unwrap(), exact, 0.0);
    }
}
