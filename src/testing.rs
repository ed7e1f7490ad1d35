//! What the unit tests share.

use std::sync::Mutex;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};
use tempfile::TempDir;

use crate::CATALOG;
use crate::analysis::experiment::{Experiment, Length};
use crate::analysis::job::Job;
use crate::analysis::results::Run;
use crate::analysis::runner::Runner;
use crate::config::assignment::Assignment;
use crate::config::variant::Variant;
use crate::config::variant_config::VariantConfig;
use crate::stats::estimate::Estimate;
use crate::stats::interval::Z;

/// Property tests that try the same cases every time.
pub(crate) fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// A game with some `KEY=VALUE; ...` set. `steady` plays unless they say who does.
pub(crate) fn variant(game: &str, settings: &str) -> Variant {
    Variant::new(assigned(&steady(game), settings)).unwrap()
}

pub(crate) fn steady(game: &str) -> VariantConfig {
    let mut config = CATALOG.game(game).unwrap();
    config.default_to_steady();
    config
}

/// The same rules with more `KEY=VALUE; ...` set.
pub(crate) fn changed(variant: &Variant, settings: &str) -> Variant {
    Variant::new(assigned(variant, settings)).unwrap()
}

/// As [`changed`], for settings that may not fit together.
pub(crate) fn assigned(config: &VariantConfig, settings: &str) -> VariantConfig {
    let mut config = config.clone();
    if !settings.is_empty() {
        config.apply(&Assignment::parse_all("test", settings).unwrap()).unwrap();
    }
    config
}

/// `KEY=VALUE; ...` with one of the values, written `a|b|c`, for each key.
pub(crate) fn any_settings(keys: &[(&'static str, &'static str)]) -> BoxedStrategy<String> {
    let one = |&(key, values): &(&str, &str)| {
        select(values.split('|').map(|value| format!("{key}={value}")).collect::<Vec<_>>())
    };
    keys.iter().map(one).collect::<Vec<_>>().prop_map(|settings| settings.join("; ")).boxed()
}

pub(crate) fn simulate(variant: &Variant, games: u64) -> Run {
    Runner::new(1, &()).play(Experiment::new(variant, Vec::new(), Length::Games(games))).unwrap().remove(0)
}

/// The figure of a row that has no detail or step.
#[track_caller]
pub(crate) fn figure(run: &Run, metric: &str, subject: &str) -> Estimate {
    let mut rows = run.rows.iter().filter(|row| row.key.detail.is_none() && row.key.step.is_none());
    rows.find(|row| row.key.metric.name == metric && row.key.subject == subject).unwrap().estimate.unwrap()
}

/// Within 4.5 standard errors, which a right answer misses once in 150,000 times.
#[track_caller]
pub(crate) fn assert_near(estimate: Estimate, exact: f64) {
    assert!((estimate.value - exact).abs() <= 4.5 * estimate.margin() / Z, "{estimate:?} is not {exact}");
}

/// Keeps the notes meant for the user.
#[derive(Default)]
pub(crate) struct Notes(pub(crate) Mutex<Vec<String>>);

impl Job for Notes {
    fn note(&self, text: &str) {
        self.0.lock().unwrap().push(text.to_owned());
    }
}

/// A row of an Ice Lich table of cards. Its id is its deck and its place, such as `room-0`.
#[derive(Clone, Debug, Default)]
pub(crate) struct CardRow {
    pub(crate) deck: &'static str,
    pub(crate) copies: usize,
    pub(crate) roll: &'static str,
    pub(crate) target: Option<u8>,
    pub(crate) optional: bool,
    pub(crate) effect: &'static str,
    pub(crate) penalty: &'static str,
}

impl CardRow {
    pub(crate) fn copies(self, copies: usize) -> Self {
        Self { copies, ..self }
    }

    pub(crate) fn optional(self) -> Self {
        Self { optional: true, ..self }
    }

    pub(crate) fn roll(self, roll: &'static str, target: u8) -> Self {
        Self { roll, target: Some(target), ..self }
    }

    pub(crate) fn penalty(self, penalty: &'static str) -> Self {
        Self { penalty, ..self }
    }
}

/// A card with no roll.
pub(crate) fn gives(deck: &'static str, effect: &'static str) -> CardRow {
    CardRow { deck, copies: 1, effect, ..CardRow::default() }
}

/// A card whose roll always succeeds.
pub(crate) fn passes(deck: &'static str, effect: &'static str) -> CardRow {
    gives(deck, effect).roll("str", 2)
}

/// A card whose roll always fails.
pub(crate) fn fails(deck: &'static str, penalty: &'static str) -> CardRow {
    gives(deck, "").roll("str", 30).penalty(penalty)
}

/// Ice Lich with only these cards, one room on one floor, a Lich of 1 health, and one character,
/// `hero`, whose abilities are 0. The tables last as long as the folder.
pub(crate) fn small_deck(cards: &[CardRow], meters: [u8; 3], settings: &str) -> (Variant, TempDir) {
    let (config, folder) = unchecked_deck(cards, meters, settings);
    (Variant::new(config).unwrap(), folder)
}

/// As [`small_deck`], for cards and settings that may not fit together.
pub(crate) fn unchecked_deck(
    cards: &[CardRow],
    [health, sanity, luck]: [u8; 3],
    settings: &str,
) -> (VariantConfig, TempDir) {
    let mut table = "name,deck,copies,roll,target,optional,effect,penalty\n".to_owned();
    for (place, CardRow { deck, copies, roll, target, optional, effect, penalty }) in cards.iter().enumerate()
    {
        let target = target.map(|target| target.to_string()).unwrap_or_default();
        table += &format!(
            "{deck}-{place},{deck},{copies},{roll},{target},{optional},\"{effect}\",\"{penalty}\"\n"
        );
    }
    let hero = format!("name,str,dex,int,health,sanity,luck\nhero,0,0,0,{health},{sanity},{luck}\n");
    let folder = TempDir::new().unwrap();
    let file = |key: &str, text: String| {
        let path = folder.path().join(format!("{key}.csv"));
        std::fs::write(&path, text).unwrap();
        format!("{key}_file='{}'", path.display())
    };
    let files = [file("cards", table), file("characters", hero)].join("; ");
    let small =
        assigned(&steady("ice-lich"), &format!("{files}; floors=1; rooms_per_floor=1; lich_health=1"));
    (assigned(&small, settings), folder)
}

/// The chance that 2d6 reach `need`, by counting.
pub(crate) fn two_dice(need: u8) -> f64 {
    (0..36).filter(|throw| throw / 6 + throw % 6 + 2 >= need).count() as f64 / 36.0
}

pub(crate) fn covers(estimate: Estimate, exact: f64) -> bool {
    (estimate.low..=estimate.high).contains(&exact)
}

/// The share of trials that cover is `expected`, give or take 3.5 standard errors.
#[track_caller]
pub(crate) fn assert_coverage(
    what: &str,
    expected: std::ops::RangeInclusive<f64>,
    trials: impl Iterator<Item = bool>,
) {
    let (covered, count) =
        trials.fold((0.0, 0.0), |(yes, all), it| (yes + f64::from(u8::from(it)), all + 1.0));
    let (share, slack): (f64, f64) = (covered / count, 3.5 * f64::sqrt(0.95 * 0.05 / count));
    println!("{what}: {share:.3} of {count}");
    assert!((expected.start() - slack..=expected.end() + slack).contains(&share), "{what}: {share}");
}
