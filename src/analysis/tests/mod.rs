//! The statistics and the analyses, against exact answers and direct computation.

mod calibration;
mod coverage;
mod decisions;
mod pairing;
mod tallies;

use tempfile::TempDir;

use super::results::{Estimate, Run};
use super::runner::{Experiment, Length, Runner};
use crate::config::variant_config::VariantConfig;
use crate::engine::metric::{ALL, WIN_RATE};
use crate::testing::{changed, draft, fails, small_deck, two_dice};

/// One throw of 2d6 + STR against 9 decides the game.
fn one_throw(settings: &str) -> (VariantConfig, TempDir) {
    small_deck(&[fails("lich", "health -6").roll("str", 9)], [6, 6, 0], &format!("floors=0; {settings}"))
}

/// The keys that add a character with this STR.
fn character(id: &str, strength: u8) -> String {
    let cells = format!("name={id} str={strength} dex=0 int=0 health=6 sanity=6 luck=0");
    cells.split(' ').map(|cell| format!("characters.{id}.{cell}")).collect::<Vec<_>>().join("; ")
}

/// The baseline's run, then the variant's.
fn paired(seed: u64, baseline: &VariantConfig, change: &str, length: Length) -> Vec<Run> {
    Runner::new(seed, &())
        .play(Experiment::new(baseline, vec![changed(baseline, change)], length).brief())
        .unwrap()
}

fn covers(estimate: Estimate, exact: f64) -> bool {
    (estimate.low..=estimate.high).contains(&exact)
}

/// The share of trials that cover is `expected`, give or take 3.5 standard errors.
#[track_caller]
fn assert_coverage(what: &str, expected: std::ops::RangeInclusive<f64>, trials: impl Iterator<Item = bool>) {
    let (covered, count) =
        trials.fold((0.0, 0.0), |(yes, all), it| (yes + f64::from(u8::from(it)), all + 1.0));
    let (share, slack): (f64, f64) = (covered / count, 3.5 * f64::sqrt(0.95 * 0.05 / count));
    println!("{what}: {share:.3} of {count}");
    assert!((expected.start() - slack..=expected.end() + slack).contains(&share), "{what}: {share}");
}
