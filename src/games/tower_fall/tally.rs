//! Tower Fall's metrics: what each game writes on its scorecard, and the rows that follow.

use super::class::Class;
use super::collapse::LEVELS;
use super::events::{Cause, Event, Failure, Observer};
use super::own_rules::vocabulary::Effect;
use super::pieces::{BySeat, MAX_HEIGHT, Seats};
use super::rules::Rules;
use super::state::State;
use crate::engine::measure::{Measure, Term};
use crate::engine::metric::{ALL, Metric, RowKey, SURVIVAL, Unit, WIN_RATE};
use crate::engine::scores::Scorecard;
use crate::schema::language::check::Target;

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
pub(super) static FELL_BY: Metric = Metric::new("fell_by", "players out", Unit::Number);
pub(super) static ANYONE_OUT: Metric = Metric::new("anyone_out", "somebody out", Unit::Rate);

/// The floor of a fall that never came: past any floor.
const NEVER: u16 = u8::MAX as u16;

/// A run of cells, one for each of several things.
#[derive(Clone, Copy)]
struct Cells {
    first: usize,
    count: usize,
}

impl Cells {
    #[inline]
    fn at(self, index: usize) -> usize {
        debug_assert!(index < self.count);
        self.first + index
    }
}

/// Hands out a scorecard's cells in turn.
struct CellCounter(usize);

impl CellCounter {
    fn many(&mut self, count: usize) -> Cells {
        self.0 += count;
        Cells { first: self.0 - count, count }
    }

    fn one(&mut self) -> usize {
        self.many(1).first
    }
}

/// Where each count stands on one variant's scorecard.
#[derive(Clone)]
pub(super) struct Layout {
    survivors: usize,
    cleared: usize,
    collapses: usize,
    steals: usize,
    stacked: usize,
    /// The floor of the first fall, or 0 if there was none.
    first_fall: usize,
    /// By class: the floor of its fall, [`NEVER`], or 0 if it is not in the party.
    class_fell: Cells,
    ability_used: Cells,
    /// By seat: the floor on which the player went out, or [`NEVER`].
    seat_fell: Cells,
    floors_out: Cells,
    /// Under `win_by`: 1 for each class and each seat that won.
    class_won: Cells,
    seat_won: Cells,
    /// By cause.
    fell_by: Cells,
    /// By the number of dice beneath.
    placed: Cells,
    collapsed: Cells,
    own_rules: Cells,
    pub(super) cells: usize,
}

impl Layout {
    pub(super) fn new(rules: &Rules) -> Self {
        let (classes, seats) = (rules.roster.list().len(), usize::from(rules.players));
        let gains_dice = rules
            .own
            .rules
            .iter()
            .flat_map(|rule| rule.targets())
            .any(|target| target == Target::Effect(Effect::Gain));
        let tallest = if gains_dice { MAX_HEIGHT } else { seats * usize::from(rules.dice.len()) };
        let mut next = CellCounter(0);
        Self {
            survivors: next.one(),
            cleared: next.one(),
            collapses: next.one(),
            steals: next.one(),
            stacked: next.one(),
            first_fall: next.one(),
            class_fell: next.many(classes),
            ability_used: next.many(classes),
            seat_fell: next.many(seats),
            floors_out: next.many(seats),
            class_won: next.many(rules.win_by.map_or(0, |_| classes)),
            seat_won: next.many(rules.win_by.map_or(0, |_| seats)),
            fell_by: next.many(Cause::ALL.len()),
            placed: next.many(tallest),
            collapsed: next.many(tallest),
            own_rules: next.many(rules.own.cells()),
            cells: next.0,
        }
    }

    pub(super) fn measures(&self, rules: &Rules) -> Vec<Measure> {
        let last = u16::from(rules.floors);
        let mut rows = vec![
            Measure::mean(ESCAPE_RATE.of(PARTY), Term::Is(self.cleared, last)),
            Measure::mean(SURVIVORS.of(PARTY), Term::Cell(self.survivors)),
            Measure::mean(FLOORS_CLEARED.of(PARTY), Term::Cell(self.cleared)),
            Measure::mean(COLLAPSES.of(PARTY), Term::Cell(self.collapses)),
            Measure::mean(STEALS.of(PARTY), Term::Cell(self.steals)),
            Measure::mean(DICE_STACKED.of(PARTY), Term::Cell(self.stacked)),
        ];
        for floor in 1..=last {
            rows.push(Measure::mean(
                STILL_PLAYING.of(PARTY).step(floor.into()),
                Term::Above(self.cleared, floor - 1),
            ));
        }
        for floor in 1..=last {
            rows.push(Measure::mean(
                FIRST_OUT.of(PARTY).step(floor.into()),
                Term::Is(self.first_fall, floor),
            ));
        }
        for seat in Seats::first(rules.players).iter() {
            rows.push(Measure::mean(FLOORS_OUT.of(&seat.id()), Term::Cell(self.floors_out.at(seat.index()))));
        }
        rows.extend(match rules.win_by {
            Some(_) => self.shares_above(0, self.class_won, self.seat_won, &WIN_RATE.of(ALL), rules),
            None => self.shares_above(last, self.class_fell, self.seat_fell, &WIN_RATE.of(ALL), rules),
        });
        for floor in 0..=last {
            rows.extend(self.shares_above(
                floor,
                self.class_fell,
                self.seat_fell,
                &SURVIVAL.of(ALL).step(floor.into()),
                rules,
            ));
        }
        for &class in rules.roster.list() {
            let used = Term::Above(self.ability_used.at(class.index()), 0);
            rows.push(Measure::ratio(ABILITY_USE.of(rules.roster.id(class)), used, self.in_party(class)));
        }
        for beneath in 0..self.placed.count {
            let key = COLLAPSE_RATE.of(PARTY).step(beneath as u32 + 1);
            rows.push(Measure::ratio(
                key,
                Term::Cell(self.collapsed.at(beneath)),
                Term::Cell(self.placed.at(beneath)),
            ));
        }
        rows.push(Measure::mean(ANYONE_OUT.of(PARTY), Term::Above(self.first_fall, 0)));
        for &cause in Cause::ALL {
            rows.push(Measure::mean(
                FELL_BY.of(PARTY).detail(cause.id()),
                Term::Cell(self.fell_by.at(cause as usize)),
            ));
        }
        rows.extend(rules.own.measures(PARTY, self.own_rules.first, rules.players.into()));
        rows
    }

    fn in_party(&self, class: Class) -> Term {
        Term::Above(self.class_fell.at(class.index()), 0)
    }

    /// How often a cell is above `bar`: a row like `all` for each class and each seat, and then `all`.
    fn shares_above(
        &self,
        bar: u16,
        by_class: Cells,
        by_seat: Cells,
        all: &RowKey,
        rules: &Rules,
    ) -> Vec<Measure> {
        let key = |subject: &str| RowKey { subject: subject.to_owned(), ..all.clone() };
        let (mut rows, mut seats) = (Vec::new(), Vec::new());
        for &class in rules.roster.list() {
            let above = Term::Above(by_class.at(class.index()), bar);
            rows.push(Measure::ratio(key(rules.roster.id(class)), above, self.in_party(class)));
        }
        for seat in Seats::first(rules.players).iter() {
            let above = Term::Above(by_seat.at(seat.index()), bar);
            rows.push(Measure::mean(key(&seat.id()), above));
            seats.push(above);
        }
        rows.push(Measure::average(all.clone(), seats));
        rows
    }
}

/// A game's placements by the height that they made. Between games all are 0.
pub(super) struct Placements([u32; LEVELS]);

impl Placements {
    pub(super) const NONE: Self = Self([0; _]);
}

/// A count as a cell holds it. Only own rules can make a game long enough to pass a cell's limit.
#[inline]
fn capped(count: u32) -> u16 {
    count.min(u16::MAX.into()) as u16
}

/// Fills in one game's scorecard. What is counted at nearly every move is kept here until the end.
pub(super) struct Scorer<'a> {
    card: Scorecard<'a>,
    layout: &'a Layout,
    fell: BySeat<u16>,
    placements: &'a mut Placements,
    steals: u32,
}

impl<'a> Scorer<'a> {
    #[inline]
    pub(super) fn new(card: Scorecard<'a>, layout: &'a Layout, placements: &'a mut Placements) -> Self {
        Self { card, layout, fell: [NEVER; _], placements, steals: 0 }
    }

    #[inline]
    pub(super) fn finish(self, state: &State, rules: &Rules) {
        let Self { mut card, layout, fell, placements, steals } = self;
        let mut first_fall = NEVER;
        for (seat, &floor) in fell[..rules.players.into()].iter().enumerate() {
            card.set(layout.seat_fell.at(seat), floor);
            card.set(layout.floors_out.at(seat), u16::from(state.floor).saturating_sub(floor));
            first_fall = first_fall.min(floor);
        }
        let mut stacked = 0;
        for (beneath, count) in placements.0[1..].iter_mut().enumerate() {
            if *count == 0 {
                break;
            }
            stacked += *count;
            card.set(layout.placed.at(beneath), capped(std::mem::take(count)));
        }
        let survivors = state.still_in.len() as u16;
        card.set(layout.first_fall, if first_fall == NEVER { 0 } else { first_fall });
        card.set(layout.survivors, survivors);
        card.set(layout.cleared, u16::from(state.floor) - u16::from(survivors <= 1));
        card.set(layout.steals, capped(steals));
        card.set(layout.stacked, capped(stacked));
        if rules.win_by.is_some() {
            for seat in state.winners(rules).iter() {
                card.set(layout.seat_won.at(seat.index()), 1);
                card.set(layout.class_won.at(state[seat].class.index()), 1);
            }
        }
        rules.own.score(&state.own, rules.players.into(), &mut card, layout.own_rules.first);
    }
}

impl Observer for Scorer<'_> {
    #[inline(always)]
    fn see(&mut self, event: Event, state: &State) {
        let Self { card, layout, .. } = self;
        match event {
            Event::Begun => {
                for class in state.party.list() {
                    card.set(layout.class_fell.at(class.index()), NEVER);
                }
            }
            Event::AbilityUsed(_, class) | Event::RuleFired { ability: Some(class), .. } => {
                card.set(layout.ability_used.at(class.index()), 1);
            }
            Event::Stolen { .. } => self.steals += 1,
            Event::Placed { height, .. } => self.placements.0[usize::from(height)] += 1,
            Event::Failed(failure) => {
                card.add(layout.collapses, 1);
                if let Failure::Collapse { height } = failure {
                    card.add(layout.collapsed.at(usize::from(height) - 1), 1);
                }
            }
            Event::Fell(seat, cause) => {
                self.fell[seat.index()] = state.floor.into();
                card.set(layout.class_fell.at(state[seat].class.index()), state.floor.into());
                card.add(layout.fell_by.at(cause as usize), 1);
            }
            _ => {}
        }
    }
}
