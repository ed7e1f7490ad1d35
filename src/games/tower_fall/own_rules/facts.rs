//! The value of each fact.

use super::vocabulary::Fact;
use crate::games::tower_fall::pieces::Seat;
use crate::games::tower_fall::rules::Rules;
use crate::games::tower_fall::state::State;

impl Fact {
    /// As it is for the player in this seat.
    #[inline]
    pub(super) fn read(self, seat: Seat, state: &State, rules: &Rules) -> i32 {
        let player = &state[seat];
        let still_in = state.still_in.iter().map(|seat| &state[seat]);
        match self {
            Self::Floor => state.floor.into(),
            Self::Floors => rules.floors.into(),
            Self::Players => rules.players.into(),
            Self::Alive => state.still_in.len() as i32,
            Self::Lost => state.lost.len().into(),
            Self::SmallestPool => still_in.map(|player| player.pool()).min().unwrap_or(0).into(),
            Self::LargestPool => still_in.map(|player| player.pool()).max().unwrap_or(0).into(),
            Self::Tallest => still_in.map(|player| player.tower.height()).max().unwrap_or(0).into(),
            Self::Open => state.open.iter().count() as i32,
            Self::Pool => player.pool().into(),
            Self::Hand => player.hand.len().into(),
            Self::Height => player.tower.height().into(),
            Self::Seat => seat.number() as i32,
            Self::Narrating => (seat == state.narrator).into(),
            Self::Toppled => player.toppled.into(),
            Self::Class => player.class.index() as i32,
            Self::Uses => player.uses_left(rules).into(),
            Self::Odds => player.odds_percent.into(),
            Self::Difficulty => state.turn.difficulty.into(),
            Self::Failures => state.turn.failures.into(),
            Self::Risk => (100.0 * player.risk(state.turn.difficulty, &rules.collapse)) as i32,
            Self::Mine => (seat == state.actor).into(),
            Self::Robbed => state.robbed.contains(seat).into(),
            Self::Loss => state.turn.loss.into(),
        }
    }
}
