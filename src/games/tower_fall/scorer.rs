//! Watches a game, and fills in its scorecard.

use super::collapse::LEVELS;
use super::events::{Cause, Event, Failure, Observer};
use super::pieces::{BySeat, Seat};
use super::rules::Rules;
use super::scorecard::{Layout, NEVER, SECONDS_IN_A_MINUTE};
use super::state::State;
use crate::engine::scores::Scorecard;

/// A game's placements by the height that they made. Between games all are 0.
pub(super) struct Placements([u32; LEVELS]);

impl Placements {
    pub(super) const NONE: Self = Self([0; _]);
}

/// A count as a cell holds it.
#[inline]
fn capped(count: u32) -> u16 {
    count.min(u16::MAX.into()) as u16
}

/// When a player went out.
#[derive(Clone, Copy)]
struct Fall {
    floor: u16,
    second: u32,
}

/// What is counted at nearly every move is kept here until the floor or the game ends.
pub(super) struct Scorer<'a> {
    card: Scorecard<'a>,
    layout: &'a Layout,
    placements: &'a mut Placements,
    falls: BySeat<Fall>,
    challenges: u32,
    failures: u32,
    steals: u32,
    steals_before_floor: u32,
    first_narrator: Seat,
    /// The one player still in whose pool was smallest half way, if there was one.
    trailing: Option<Seat>,
}

impl<'a> Scorer<'a> {
    #[inline]
    pub(super) fn new(card: Scorecard<'a>, layout: &'a Layout, placements: &'a mut Placements) -> Self {
        Self {
            card,
            layout,
            placements,
            falls: [Fall { floor: NEVER, second: u32::MAX }; _],
            challenges: 0,
            failures: 0,
            steals: 0,
            steals_before_floor: 0,
            first_narrator: Seat::at(0),
            trailing: None,
        }
    }

    /// How long the game has taken so far, to the nearest second.
    #[inline(always)]
    fn seconds(&self, dice: u32, state: &State) -> u32 {
        let pace = &self.layout.pace;
        let exact = pace.floor * f64::from(state.floor)
            + pace.challenge * f64::from(self.challenges)
            + pace.die * f64::from(dice)
            + pace.failure * f64::from(self.failures);
        (exact + 0.5) as u32
    }

    #[inline(always)]
    fn note_fall(&mut self, seat: Seat, cause: Cause, state: &State) {
        let dice = self.placements.0[1..].iter().take_while(|&&count| count > 0).sum();
        let floor = state.floor.into();
        self.falls[seat.index()] = Fall { floor, second: self.seconds(dice, state) };
        self.card.set(self.layout.class_fell.at(state[seat].class.index()), floor);
        self.card.add(self.layout.fell_by.at(cause as usize), 1);
    }

    #[inline(always)]
    fn close_floor(&mut self, state: &State) {
        let cell = self.layout.steals_on_floor.at(usize::from(state.floor) - 1);
        self.card.set(cell, capped(self.steals - self.steals_before_floor));
        self.steals_before_floor = self.steals;
    }

    #[inline]
    pub(super) fn finish(mut self, state: &State, rules: &Rules) {
        let layout = self.layout;
        let survivors = state.still_in.len() as u16;
        if survivors <= 1 {
            self.close_floor(state);
        }
        let mut stacked = 0;
        for (beneath, count) in self.placements.0[1..].iter_mut().enumerate() {
            if *count == 0 {
                break;
            }
            stacked += *count;
            self.card.set(layout.placed.at(beneath), capped(std::mem::take(count)));
        }
        let seconds = self.seconds(stacked, state);
        let players_out = u16::from(rules.players) - survivors;
        self.card.set(layout.survivors, survivors);
        self.card.set(layout.players_out, players_out);
        self.card.set(layout.sixty_for_each_out, SECONDS_IN_A_MINUTE * players_out);
        self.card.set(layout.floors_begun, state.floor.into());
        self.card.set(layout.cleared, u16::from(state.floor) - u16::from(survivors <= 1));
        self.card.set(layout.collapses, capped(self.failures));
        self.card.set(layout.steals, capped(self.steals));
        self.card.set(layout.stacked, capped(stacked));
        self.card.set(layout.seconds, capped(seconds));
        self.write_falls(seconds, state, rules);
        self.write_wins(state, rules);
        rules.own.score(&state.own, rules.players.into(), &mut self.card, layout.own_rules.first);
    }

    #[inline(always)]
    fn write_falls(&mut self, seconds: u32, state: &State, rules: &Rules) {
        let (layout, mut first_fall) = (self.layout, NEVER);
        for (seat, fall) in self.falls[..rules.players.into()].iter().enumerate() {
            self.card.set(layout.seat_fell.at(seat), fall.floor);
            self.card.set(layout.floors_out.at(seat), u16::from(state.floor).saturating_sub(fall.floor));
            self.card.set(layout.seconds_out.at(seat), capped(seconds.saturating_sub(fall.second)));
            first_fall = first_fall.min(fall.floor);
        }
        self.card.set(layout.first_fall, if first_fall == NEVER { 0 } else { first_fall });
    }

    #[inline(always)]
    fn write_wins(&mut self, state: &State, rules: &Rules) {
        let (layout, winners, players) = (self.layout, state.winners(rules), usize::from(rules.players));
        for turn in 0..players {
            let index = self.first_narrator.index() + turn;
            let seat = Seat::at(if index < players { index } else { index - players });
            self.card.set(layout.turn_won.at(turn), winners.contains(seat).into());
        }
        self.card.set(layout.trailed, self.trailing.is_some().into());
        self.card.set(layout.came_back, self.trailing.is_some_and(|seat| winners.contains(seat)).into());
        if rules.win_by.is_some() {
            for seat in winners.iter() {
                self.card.set(layout.seat_won.at(seat.index()), 1);
                self.card.set(layout.class_won.at(state[seat].class.index()), 1);
            }
        }
    }
}

/// The player still in whose pool is smaller than every other's.
#[inline]
fn poorest_alone(state: &State) -> Option<Seat> {
    let (mut smallest, mut poorest) = (u8::MAX, None);
    for seat in state.still_in.iter() {
        let pool = state[seat].pool();
        poorest = if pool < smallest { Some(seat) } else { poorest.filter(|_| pool > smallest) };
        smallest = smallest.min(pool);
    }
    poorest
}

impl Observer for Scorer<'_> {
    #[inline(always)]
    fn see(&mut self, event: Event, state: &State) {
        let layout = self.layout;
        match event {
            Event::Begun => {
                self.first_narrator = state.narrator;
                for class in state.party.list() {
                    self.card.set(layout.class_fell.at(class.index()), NEVER);
                }
            }
            Event::ChallengeTaken => self.challenges += 1,
            Event::AbilityUsed(_, class) | Event::RuleFired { ability: Some(class), .. } => {
                self.card.set(layout.ability_used.at(class.index()), 1);
            }
            Event::Stolen { .. } => self.steals += 1,
            Event::Placed { height, .. } => self.placements.0[usize::from(height)] += 1,
            Event::Failed(failure) => {
                self.failures += 1;
                self.card.add(layout.collapses_on_floor.at(usize::from(state.floor) - 1), 1);
                if let Failure::Collapse { height } = failure {
                    self.card.add(layout.collapsed.at(usize::from(height) - 1), 1);
                }
            }
            Event::Fell(seat, cause) => self.note_fall(seat, cause, state),
            Event::FloorCleared => {
                self.close_floor(state);
                if usize::from(state.floor) == layout.steals_on_floor.count / 2 {
                    self.trailing = poorest_alone(state);
                }
            }
            _ => {}
        }
    }
}
