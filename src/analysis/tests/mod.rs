//! The statistics and the analyses, against exact answers and direct computation.

mod balance;
mod coverage;
mod decisions;
mod edits;
mod experts;
mod goals;
mod pairing;
mod requests;
mod tallies;

use tempfile::TempDir;

use super::experiment::{Experiment, Length};
use super::results::Run;
use super::runner::Runner;
use crate::config::variant::Variant;
use crate::engine::metric::{ALL, WIN_RATE};
use crate::testing::{changed, fails, small_deck, two_dice, variant};

/// One throw of 2d6 + STR against 9 decides the game.
fn one_throw(settings: &str) -> (Variant, TempDir) {
    small_deck(&[fails("lich", "health -6").roll("str", 9)], [6, 6, 0], &format!("floors=0; {settings}"))
}

/// The keys that add a character with this STR.
fn character(id: &str, strength: u8) -> String {
    let cells = format!("name={id} str={strength} dex=0 int=0 health=6 sanity=6 luck=0");
    cells.split(' ').map(|cell| format!("characters.{id}.{cell}")).collect::<Vec<_>>().join("; ")
}

/// The baseline's run, then the variant's.
fn paired(seed: u64, baseline: &Variant, change: &str, length: Length) -> Vec<Run> {
    Runner::new(seed, &())
        .play(Experiment::new(baseline, vec![changed(baseline, change)], length).brief())
        .unwrap()
}
