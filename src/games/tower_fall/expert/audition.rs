//! Whether practice has done any good.
//!
//! Practice is chaotic: rules that hardly differ can lead it to styles that differ a lot, and that would
//! pass for an effect of the rules. So the stored weights stay unless the practised ones clearly beat them.

use rayon::prelude::*;

use super::Expert;
use super::practice::{Bold, SEED, Work};
use crate::engine::streams::{Streams, fresh_seed};
use crate::games::tower_fall::pieces::Seat;
use crate::games::tower_fall::play::Table;
use crate::games::tower_fall::rules::Rules;
use crate::games::tower_fall::strategy::{Steady, Strategy};

/// The work at each of four tables: about 3,000 pairs of games of the printed rules.
const WORK_AT_A_TABLE: u64 = 6_000_000;

/// The gain in win rate that must be left after taking off three standard errors.
const WORTHWHILE: f64 = 0.015;

/// Both take the same seat in the same games, among `steady`, `bold` and `stored` players.
pub(super) fn is_better(practised: &Expert, stored: &Expert, rules: &Rules) -> bool {
    let rivals: [&(dyn Strategy + Sync); 4] = [&Steady, stored, &Bold, stored];
    let play = |(place, &rival): (usize, &&(dyn Strategy + Sync))| {
        let (mut table, mut work, mut gains) = (Table::boxed(), Work(0), Vec::new());
        while work.0 < WORK_AT_A_TABLE {
            let streams = Streams::new(fresh_seed(!SEED, place as u64), gains.len() as u64);
            let [before, after] = [stored, practised].map(|own| {
                let mut seats: [&dyn Strategy; 8] = [rival; 8];
                let seat = Seat::at(gains.len() % usize::from(rules.players));
                seats[seat.index()] = own;
                let played = table.play(rules, &seats, streams, &mut work);
                i8::from(played.is_ok() && table.state.still_in.contains(seat))
            });
            gains.push(f64::from(after - before));
        }
        gains
    };
    let gains: Vec<f64> = rivals.par_iter().enumerate().flat_map_iter(play).collect();
    let (sum, squares) = (gains.iter().sum::<f64>(), gains.iter().map(|gain| gain * gain).sum::<f64>());
    (sum - 3.0 * squares.sqrt()) / gains.len() as f64 > WORTHWHILE
}
