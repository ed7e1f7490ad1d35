//! The value of each fact.

use super::vocabulary::Fact;
use crate::games::tower_fall::pieces::Seat;
use crate::games::tower_fall::rules::Rules;
use crate::games::tower_fall::state::{Player, State};

impl Fact {
    /// As it is for the player in this seat.
    #[inline(always)]
    pub(super) fn read(self, seat: Seat, state: &State, rules: &Rules) -> i32 {
        let player = &state[seat];
        let other = || &state[state.others.one().unwrap_or(seat)];
        match self {
            Self::Floor => state.floor.into(),
            Self::Floors => rules.floors.into(),
            Self::Players => rules.players.into(),
            Self::Alive => state.still_in.len() as i32,
            Self::Lost => state.lost.len().into(),
            Self::SmallestPool => smallest_pool(state).into(),
            Self::LargestPool => largest(state, Player::pool).into(),
            Self::Tallest => largest(state, |player| player.tower.height()).into(),
            Self::Open => state.open.iter().count() as i32,
            Self::Pool => player.pool().into(),
            Self::Hand => player.hand.len().into(),
            Self::Height => player.tower.height().into(),
            Self::Top => {
                player.tower.dice().next_back().map_or(0, |die| rules.collapse.sides[die.rank()].into())
            }
            Self::TheirPool => other().pool().into(),
            Self::TheirHand => other().hand.len().into(),
            Self::TheirHeight => other().tower.height().into(),
            Self::Seat => seat.number() as i32,
            Self::Narrating => (seat == state.narrator).into(),
            Self::Toppled => player.toppled.into(),
            Self::Class => player.class.index() as i32,
            Self::Uses => player.uses_left(rules).into(),
            Self::Odds => player.odds_percent.into(),
            Self::Difficulty => state.turn.difficulty.into(),
            Self::Failures => state.turn.failures.into(),
            Self::Risk => risk_percent(player, state.turn.difficulty, rules),
            Self::Mine => (seat == state.actor).into(),
            Self::Robbed => state.robbed.contains(seat).into(),
            Self::Loss => state.turn.loss.into(),
        }
    }
}

// These stand apart, so that reading a simple fact stays a few instructions.

#[inline(never)]
fn smallest_pool(state: &State) -> u8 {
    state.still_in.iter().map(|seat| state[seat].pool()).min().unwrap_or(0)
}

#[inline(never)]
fn largest(state: &State, count: impl Fn(&Player) -> u8) -> u8 {
    state.still_in.iter().map(|seat| count(&state[seat])).max().unwrap_or(0)
}

#[inline(never)]
fn risk_percent(player: &Player, difficulty: u8, rules: &Rules) -> i32 {
    (100.0 * player.risk(difficulty, &rules.collapse)) as i32
}
