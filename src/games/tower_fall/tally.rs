//! Tower Fall's metrics: what each game writes on its scorecard, and the rows that follow.

use super::events::{Event, Failure, Observer};
use super::pieces::{Class, Seat, Seats};
use super::rules::Rules;
use super::state::State;
use crate::engine::measure::{Measure, Term};
use crate::engine::metric::{ALL, Metric, RowKey, SURVIVAL, Unit, WIN_RATE};
use crate::engine::scores::Scorecard;

pub(super) const PARTY: &str = "party";

pub(super) static ESCAPE_RATE: Metric = Metric::new("escape_rate", "escape rate", Unit::Rate);
pub(super) static SURVIVORS: Metric = Metric::new("survivors", "survivors", Unit::Number);
pub(super) static FLOORS_CLEARED: Metric = Metric::new("floors_cleared", "floors cleared", Unit::Number);
pub(super) static COLLAPSES: Metric = Metric::new("collapses", "collapses", Unit::Number);
pub(super) static STEALS: Metric = Metric::new("steals", "steals", Unit::Number);
pub(super) static DICE_STACKED: Metric = Metric::new("dice_stacked", "dice stacked", Unit::Number);
pub(super) static STILL_PLAYING: Metric = Metric::new("still_playing", "floor cleared", Unit::Rate);
pub(super) static FIRST_OUT: Metric = Metric::new("first_out", "first fall", Unit::Rate);
pub(super) static FLOORS_OUT: Metric = Metric::new("floors_out", "floors watching", Unit::Number);
pub(super) static ABILITY_USE: Metric = Metric::new("ability_use", "ability used", Unit::Rate);
pub(super) static COLLAPSE_RATE: Metric = Metric::new("collapse_rate", "collapse chance", Unit::Rate);

/// The scorecard's cells.
mod cell {
    pub(super) const SURVIVORS: usize = 0;
    pub(super) const CLEARED: usize = 1;
    pub(super) const COLLAPSES: usize = 2;
    pub(super) const STEALS: usize = 3;
    pub(super) const STACKED: usize = 4;
    pub(super) const FIRST_FALL: usize = 5;
    /// By class, then by seat: the floor of the fall, `NEVER`, or 0 for a class not in the party.
    pub(super) const CLASS_FELL: usize = 6;
    pub(super) const SEAT_FELL: usize = 13;
    pub(super) const ABILITY_USED: usize = 20;
    pub(super) const FLOORS_OUT: usize = 27;

    pub(super) const fn placed(height: u8) -> usize {
        32 + 2 * height as usize
    }

    pub(super) const fn collapsed(height: u8) -> usize {
        placed(height) + 1
    }
}

/// Past any floor.
const NEVER: u16 = 255;

fn tallest(rules: &Rules) -> u8 {
    rules.players * rules.dice.len()
}

pub(super) fn cells(rules: &Rules) -> usize {
    cell::collapsed(tallest(rules)) + 1
}

pub(super) fn seat_id(seat: Seat) -> String {
    format!("seat-{}", seat.number())
}

pub(super) fn measures(rules: &Rules) -> Vec<Measure> {
    let last = u16::from(rules.floors);
    let party = |metric: &'static Metric, term| Measure::mean(metric.of(PARTY), term);
    let mut rows = vec![
        party(&ESCAPE_RATE, Term::Is(cell::CLEARED, last)),
        party(&SURVIVORS, Term::Cell(cell::SURVIVORS)),
        party(&FLOORS_CLEARED, Term::Cell(cell::CLEARED)),
        party(&COLLAPSES, Term::Cell(cell::COLLAPSES)),
        party(&STEALS, Term::Cell(cell::STEALS)),
        party(&DICE_STACKED, Term::Cell(cell::STACKED)),
    ];
    let by_floor = |metric: &'static Metric, term: fn(u16) -> Term| {
        (1..=last).map(move |floor| Measure::mean(metric.of(PARTY).step(floor.into()), term(floor)))
    };
    rows.extend(by_floor(&STILL_PLAYING, |floor| Term::Above(cell::CLEARED, floor - 1)));
    rows.extend(by_floor(&FIRST_OUT, |floor| Term::Is(cell::FIRST_FALL, floor)));

    let seats = || Seats::first(rules.players).iter();
    let watching =
        |seat| Measure::mean(FLOORS_OUT.of(&seat_id(seat)), Term::Cell(cell::FLOORS_OUT + seat.index()));
    rows.extend(seats().map(watching));
    let class_alive = |class: Class, floor| Term::Above(cell::CLASS_FELL + class as usize, floor);
    let seat_in = |seat: Seat, floor| Term::Above(cell::SEAT_FELL + seat.index(), floor);
    let steps = (0..=last).map(|floor| (&SURVIVAL, floor, Some(u32::from(floor))));
    for (metric, floor, step) in [(&WIN_RATE, last, None)].into_iter().chain(steps) {
        let key = |subject: &str| RowKey { step, ..metric.of(subject) };
        let of_class =
            |class: Class| Measure::ratio(key(class.id()), class_alive(class, floor), class_alive(class, 0));
        rows.extend(Class::ALL.map(of_class));
        rows.extend(seats().map(|seat| Measure::mean(key(&seat_id(seat)), seat_in(seat, floor))));
        rows.push(Measure::average(key(ALL), seats().map(|seat| seat_in(seat, floor)).collect()));
    }
    rows.extend(Class::ALL.map(|class| {
        let used = Term::Above(cell::ABILITY_USED + class as usize, 0);
        Measure::ratio(ABILITY_USE.of(class.id()), used, class_alive(class, 0))
    }));
    rows.extend((1..=tallest(rules)).map(|height| {
        let key = COLLAPSE_RATE.of(PARTY).step(height.into());
        Measure::ratio(key, Term::Cell(cell::collapsed(height)), Term::Cell(cell::placed(height)))
    }));
    rows
}

/// Fills in one game's scorecard. What is counted at nearly every move is kept here until the end.
pub(super) struct Scorer<'a> {
    card: Scorecard<'a>,
    /// By seat.
    fell: [u16; 8],
    /// By height.
    placed: &'a mut [u16; 256],
    steals: u16,
}

impl<'a> Scorer<'a> {
    /// `placed` must hold only zeros, and is left so.
    #[inline]
    pub(super) fn new(card: Scorecard<'a>, placed: &'a mut [u16; 256]) -> Self {
        Self { card, fell: [NEVER; 8], placed, steals: 0 }
    }

    #[inline]
    pub(super) fn finish(mut self, state: &State, rules: &Rules) {
        let fell = &self.fell[..rules.players.into()];
        for (seat, &floor) in fell.iter().enumerate() {
            self.card.set(cell::SEAT_FELL + seat, floor);
            self.card.set(cell::FLOORS_OUT + seat, u16::from(state.floor).saturating_sub(floor));
        }
        let mut stacked = 0;
        for (height, placed) in (1..).zip(&mut self.placed[1..]).take_while(|(_, placed)| **placed > 0) {
            stacked += *placed;
            self.card.set(cell::placed(height), std::mem::take(placed));
        }
        let survivors = state.still_in.len() as u16;
        self.card.set(cell::FIRST_FALL, fell.iter().fold(NEVER, |first, &floor| first.min(floor)));
        self.card.set(cell::SURVIVORS, survivors);
        self.card.set(cell::CLEARED, u16::from(state.floor) - u16::from(survivors <= 1));
        self.card.set(cell::STEALS, self.steals);
        self.card.set(cell::STACKED, stacked);
    }
}

impl Observer for Scorer<'_> {
    #[inline(always)]
    fn see(&mut self, event: Event, state: &State) {
        match event {
            Event::Begun => {
                state
                    .living
                    .list()
                    .iter()
                    .for_each(|&class| self.card.set(cell::CLASS_FELL + class as usize, NEVER));
            }
            Event::AbilityUsed(_, class) => self.card.set(cell::ABILITY_USED + class as usize, 1),
            Event::Stolen { .. } => self.steals += 1,
            Event::Placed { height, .. } => self.placed[usize::from(height)] += 1,
            Event::Failed(failure) => {
                self.card.add(cell::COLLAPSES, 1);
                if let Failure::Collapse { height } = failure {
                    self.card.add(cell::collapsed(height), 1);
                }
            }
            Event::Fell(seat) => {
                self.fell[seat.index()] = state.floor.into();
                self.card.set(cell::CLASS_FELL + state[seat].class as usize, state.floor.into());
            }
            _ => {}
        }
    }
}
