//! What each effect does.

use super::vocabulary::{Effect, Whom};
use crate::games::tower_fall::choices::Transform;
use crate::games::tower_fall::events::{Event, Observer};
use crate::games::tower_fall::pieces::{Challenges, Die, MAX_DICE, MAX_HEIGHT, MAX_PLAYERS, Seat, Seats};
use crate::games::tower_fall::play::{Flow, Play};
use crate::games::tower_fall::strategy::Strategy;
use crate::schema::language::vocabulary::Form;

const MAX_ODDS_PERCENT: i32 = 10_000;

/// The difficulty of an open challenge.
fn open_difficulty(wanted: i32) -> u8 {
    wanted.clamp(1, MAX_DICE as i32) as u8
}

/// A turn's difficulty or loss.
fn changed_count(present: u8, form: Form, amount: i32) -> u8 {
    form.changed(present.into(), amount).clamp(0, MAX_DICE as i32) as u8
}

/// The challenges, with one of this difficulty made harder.
fn with_one_changed(open: Challenges, difficulty: Option<u8>, by: i32) -> Challenges {
    let Some(difficulty) = difficulty else { return open };
    open.without(difficulty).map_or(open, |rest| rest.with(open_difficulty(i32::from(difficulty) + by)))
}

impl<S: Strategy + ?Sized, O: Observer, const OWN_RULES: bool> Play<'_, S, O, OWN_RULES> {
    /// Applies an effect for a player. Returns those whom it made lose a die.
    pub(super) fn apply(&mut self, seat: Seat, effect: Effect, form: Form, amount: i32) -> Flow<Seats> {
        let (state, rules) = (&mut self.table.state, self.rules);
        let dice = amount.clamp(0, MAX_HEIGHT as i32) as u8;
        let other = state.others.one().unwrap_or(seat);
        let other_or =
            |usual: Whom| if other == seat { usual.seats(seat, state) } else { Seats::NONE.with(other) };
        let mut losers = Seats::NONE;
        match effect {
            Effect::Hardest => state.open = with_one_changed(state.open, state.open.hardest(), amount),
            Effect::Easiest => state.open = with_one_changed(state.open, state.open.easiest(), amount),
            Effect::Each => {
                for difficulty in std::mem::take(&mut state.open).iter() {
                    state.open = state.open.with(open_difficulty(i32::from(difficulty) + amount));
                }
            }
            Effect::AddChallenge => {
                if state.open.iter().count() < MAX_PLAYERS {
                    state.open = state.open.with(open_difficulty(amount));
                }
            }
            Effect::Difficulty => {
                state.turn.difficulty = changed_count(state.turn.difficulty, form, amount);
                state.turn.needed = state.turn.difficulty;
            }
            Effect::Overcome => state.turn.waived = true,
            Effect::Pickpocket => state.turn.pickpocket = true,
            Effect::Loss => state.turn.loss = changed_count(state.turn.loss, form, amount),
            Effect::Revive => self.revive(seat, dice)?,
            Effect::Gain => self.gain(seat, dice),
            Effect::Lose => {
                return Ok(if self.lose(seat, dice)? > 0 { Seats::NONE.with(seat) } else { Seats::NONE });
            }
            Effect::Give => {
                for taker in other_or(Whom::Poorest).iter() {
                    self.hand_over(seat, taker, dice);
                }
            }
            Effect::Seize => {
                for giver in other_or(Whom::Richest).iter() {
                    self.hand_over(giver, seat, dice);
                }
            }
            Effect::Transform => self.make_steadiest(seat, dice),
            Effect::TakeDown => self.take_down(seat),
            Effect::Footing => {
                if state[seat].tower.height() == 0 {
                    state[seat].tower.give_footing();
                }
            }
            Effect::Odds => {
                let percent =
                    form.changed(state[seat].odds_percent.into(), amount).clamp(0, MAX_ODDS_PERCENT);
                state.set_odds(seat, percent as u16, rules);
            }
            Effect::Recharge => state.recharge(seat, rules),
            Effect::TheyLose if other == state.actor && state.carried.is_some() => {}
            Effect::TheyLose => return self.apply(other, Effect::Lose, form, amount),
            Effect::TheyRevive => return self.apply(other, Effect::Revive, form, amount),
            Effect::TheyTakeDown => return self.apply(other, Effect::TakeDown, form, amount),
            Effect::SwapTowers => {
                let builders = Seats::NONE.with(seat).with(other);
                losers = builders.keep(|builder| rules.theft_kills && state[builder].tower.height() > 0);
                state.swap_towers(seat, other);
            }
        }
        self.tell(Event::Applied(seat, effect));
        Ok(losers)
    }

    fn gain(&mut self, seat: Seat, count: u8) {
        let die = self.rules.dice.steadiest().unwrap_or(Die::STEADIEST);
        let state = &self.table.state;
        let in_game = state.lost.len() + state.still_in.iter().map(|seat| state[seat].pool()).sum::<u8>();
        for _ in 0..count.min(MAX_HEIGHT as u8 - in_game) {
            self.table.state[seat].hand = self.table.state[seat].hand.with(die);
            self.tell(Event::Gained(seat, die));
        }
    }

    /// The steadiest dice in one hand pass to another, but never the last of a pool.
    fn hand_over(&mut self, from: Seat, to: Seat, count: u8) {
        let state = &self.table.state;
        let loose = match state.carried {
            Some(die) if from == state.actor => state[from].hand.less(die),
            _ => state[from].hand,
        };
        for die in loose.iter().take(count.min(state[from].pool().saturating_sub(1)).into()) {
            let state = &mut self.table.state;
            state[from].hand = state[from].hand.less(die);
            state[to].hand = state[to].hand.with(die);
            self.tell(Event::Given { from, to, die });
        }
    }

    fn make_steadiest(&mut self, seat: Seat, count: u8) {
        for _ in 0..count {
            let hand = &mut self.table.state[seat].hand;
            let Some(die) = hand.shakiest().filter(|&die| die != Die::STEADIEST) else { break };
            *hand = hand.less(die).with(Die::STEADIEST);
            self.tell(Event::Transformed(Transform::new(seat, die, Die::STEADIEST)));
        }
    }
}
