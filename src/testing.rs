//! What the unit tests share.

use proptest::test_runner::{Config, RngSeed};

use crate::config::assignment::Assignment;
use crate::config::draft::Draft;

/// Property tests that try the same cases every time.
pub(crate) fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// A game with some `KEY=VALUE; ...` set.
pub(crate) fn draft(game: &str, settings: &str) -> Draft {
    let mut draft = Draft::game(game).unwrap();
    if !settings.is_empty() {
        draft.apply(&Assignment::parse_all("test", settings).unwrap()).unwrap();
    }
    draft
}
