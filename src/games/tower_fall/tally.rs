//! Tower Fall's metrics, and how each row follows from a game's scorecard.

use super::class::Class;
use super::events::Cause;
use super::pieces::Seats;
use super::rules::Rules;
use super::scorecard::{Cells, Layout, SECONDS_IN_A_MINUTE};
use crate::engine::game_table::{Field, GameTable};
use crate::engine::measure::{Measure, Per, Term};
use crate::engine::metric::{ALL, Metric, RowKey, SURVIVAL, Unit, WIN_RATE};

pub(crate) const PARTY: &str = "party";

pub(super) static SURVIVAL_RATE: Metric = Metric::new("survival_rate", "survival rate", Unit::Rate);
pub(super) static ESCAPE_RATE: Metric = Metric::new("escape_rate", "escape rate", Unit::Rate);
pub(super) static SURVIVORS: Metric = Metric::new("survivors", "survivors", Unit::Number);
pub(super) static FLOORS_CLEARED: Metric = Metric::new("floors_cleared", "floors cleared", Unit::Number);
pub(super) static COLLAPSES: Metric = Metric::new("collapses", "collapses", Unit::Number);
pub(super) static STEALS: Metric = Metric::new("steals", "steals", Unit::Number);
pub(super) static DICE_STACKED: Metric = Metric::new("dice_stacked", "dice stacked", Unit::Number);
pub(super) static STILL_PLAYING: Metric = Metric::new("still_playing", "floor cleared", Unit::Rate);
pub(super) static FIRST_OUT: Metric = Metric::new("first_out", "first player out", Unit::Rate);
pub(super) static FLOORS_OUT: Metric = Metric::new("floors_out", "floors watching", Unit::Number);
pub(super) static ABILITY_USE: Metric = Metric::new("ability_use", "ability used", Unit::Rate);
pub(crate) static COLLAPSE_RATE: Metric = Metric::new("collapse_rate", "collapse chance", Unit::Rate);
pub(super) static FELL_BY: Metric = Metric::new("fell_by", "players out", Unit::Number);
pub(super) static ANYONE_OUT: Metric = Metric::new("anyone_out", "somebody out", Unit::Rate);
pub(super) static MINUTES: Metric = Metric::new("minutes", "minutes of play", Unit::Number);
pub(super) static MINUTES_OUT: Metric =
    Metric::new("minutes_out", "minutes watching, once out", Unit::Number);
pub(super) static FLOORS_OUT_IF_OUT: Metric =
    Metric::new("floors_out_if_out", "floors watching, once out", Unit::Number);
pub(super) static COLLAPSES_ON_FLOOR: Metric =
    Metric::new("collapses_on_floor", "collapses on the floor", Unit::Number);
pub(super) static STEALS_ON_FLOOR: Metric =
    Metric::new("steals_on_floor", "steals on the floor", Unit::Number);
pub(super) static COMEBACK_RATE: Metric = Metric::new("comeback_rate", "comeback rate", Unit::Rate);

/// The subject for a place in turn order, where the first narrator's index is 0.
pub(super) fn turn_id(index: usize) -> String {
    format!("turn-{}", index + 1)
}

impl Layout {
    pub(super) fn measures(&self, rules: &Rules) -> Vec<Measure> {
        let last = u16::from(rules.floors);
        let survivors = Measure::mean(SURVIVAL_RATE.of(PARTY), Term::Cell(self.survivors));
        let mut rows = vec![
            Measure { per: Per::Game(rules.players.into()), ..survivors },
            Measure::mean(ESCAPE_RATE.of(PARTY), Term::Is(self.cleared, last)),
            Measure::mean(SURVIVORS.of(PARTY), Term::Cell(self.survivors)).at_most(rules.players),
            Measure::mean(FLOORS_CLEARED.of(PARTY), Term::Cell(self.cleared)).at_most(rules.floors),
            Measure::mean(COLLAPSES.of(PARTY), Term::Cell(self.collapses)),
            Measure::mean(STEALS.of(PARTY), Term::Cell(self.steals)),
            Measure::mean(DICE_STACKED.of(PARTY), Term::Cell(self.stacked)),
        ];
        for floor in 1..=last {
            let cleared = Term::Above(self.cleared, floor - 1);
            rows.push(Measure::mean(STILL_PLAYING.of(PARTY).step(floor.into()), cleared));
        }
        for floor in 1..=last {
            let fell = Term::Is(self.first_fall, floor);
            rows.push(Measure::mean(FIRST_OUT.of(PARTY).step(floor.into()), fell));
        }
        for seat in Seats::first(rules.players).iter() {
            let floors_out = self.floors_out.term(seat.index());
            rows.push(Measure::mean(FLOORS_OUT.of(&seat.id()), floors_out).at_most(rules.floors));
        }
        rows.extend(match rules.win_by {
            Some(_) => self.shares_above(0, self.class_won, self.seat_won, &WIN_RATE.of(ALL), rules),
            None => self.shares_above(last, self.class_fell, self.seat_fell, &WIN_RATE.of(ALL), rules),
        });
        for floor in 0..=last {
            let all = SURVIVAL.of(ALL).step(floor.into());
            rows.extend(self.shares_above(floor, self.class_fell, self.seat_fell, &all, rules));
        }
        for &class in rules.roster.list() {
            let used = Term::Above(self.ability_used.at(class.index()), 0);
            rows.push(Measure::ratio(ABILITY_USE.of(rules.roster.id(class)), used, self.in_party(class)));
        }
        for beneath in 0..self.placed.count {
            let key = COLLAPSE_RATE.of(PARTY).step(beneath as u32 + 1);
            rows.push(Measure::ratio(key, self.collapsed.term(beneath), self.placed.term(beneath)));
        }
        rows.push(Measure::mean(ANYONE_OUT.of(PARTY), Term::Above(self.first_fall, 0)));
        for &cause in Cause::ALL {
            let key = FELL_BY.of(PARTY).detail(cause.id());
            rows.push(Measure::mean(key, self.fell_by.term(cause as usize)).at_most(rules.players));
        }
        rows.extend(self.feel(rules));
        rows.extend(rules.own.measures(PARTY, self.own_rules.first, rules.players.into()));
        rows
    }

    /// How long a game takes, where its tension lies, and what chance those who trail or start late have.
    fn feel(&self, rules: &Rules) -> Vec<Measure> {
        let mean_seconds = Measure::mean(MINUTES.of(PARTY), Term::Cell(self.seconds));
        let (came_back, trailed) = (Term::Above(self.came_back, 0), Term::Above(self.trailed, 0));
        let mut rows = vec![
            Measure { per: Per::Game(SECONDS_IN_A_MINUTE.into()), ..mean_seconds },
            total_over(MINUTES_OUT.of(PARTY), self.seconds_out, self.sixty_for_each_out),
            total_over(FLOORS_OUT_IF_OUT.of(PARTY), self.floors_out, self.players_out),
            Measure::ratio(COMEBACK_RATE.of(PARTY), came_back, trailed),
        ];
        for (metric, by_floor) in
            [(&COLLAPSES_ON_FLOOR, self.collapses_on_floor), (&STEALS_ON_FLOOR, self.steals_on_floor)]
        {
            for earlier in 0..by_floor.count {
                let key = metric.of(PARTY).step(earlier as u32 + 1);
                let begun = Term::Above(self.floors_begun, earlier as u16);
                rows.push(Measure::ratio(key, by_floor.term(earlier), begun));
            }
        }
        for turn in 0..rules.players.into() {
            rows.push(Measure::mean(WIN_RATE.of(&turn_id(turn)), Term::Above(self.turn_won.at(turn), 0)));
        }
        rows
    }

    /// A row for each game.
    pub(super) fn game_table(&self, rules: &Rules) -> GameTable {
        let last = u16::from(rules.floors);
        let mut fields = vec![
            Field::flag("escaped", Term::Is(self.cleared, last)),
            Field::count(SURVIVORS.name, self.survivors),
            Field::count(FLOORS_CLEARED.name, self.cleared),
            Field::count(COLLAPSES.name, self.collapses),
            Field::count(STEALS.name, self.steals),
            Field::count(DICE_STACKED.name, self.stacked),
            Field::fraction(MINUTES.name, self.seconds, SECONDS_IN_A_MINUTE.into()),
            Field::count(FIRST_OUT.name, self.first_fall).only_if(self.first_fall, 1..=last),
        ];
        for &cause in Cause::ALL {
            fields.push(Field::count(&format!("fell_by_{}", cause.id()), self.fell_by.at(cause as usize)));
        }
        let won = |id: &str, index: usize, won: Cells, fell: Cells| {
            let term = match rules.win_by {
                Some(_) => Term::Above(won.at(index), 0),
                None => Term::Above(fell.at(index), last),
            };
            Field::flag(&format!("won_{id}"), term)
        };
        for seat in Seats::first(rules.players).iter() {
            let fell = self.seat_fell.at(seat.index());
            fields.push(won(&seat.id(), seat.index(), self.seat_won, self.seat_fell));
            fields.push(Field::count(&format!("out_{}", seat.id()), fell).only_if(fell, 0..=last));
        }
        for turn in 0..rules.players.into() {
            fields
                .push(Field::flag(&format!("won_{}", turn_id(turn)), Term::Above(self.turn_won.at(turn), 0)));
        }
        for &class in rules.roster.list() {
            let (id, index) = (rules.roster.id(class), class.index());
            let used = Field::flag(&format!("used_{id}"), Term::Above(self.ability_used.at(index), 0));
            for field in [won(id, index, self.class_won, self.class_fell), used] {
                fields.push(field.only_if(self.class_fell.at(index), 1..=u16::MAX));
            }
        }
        let own_rules = rules.own.measures(PARTY, self.own_rules.first, rules.players.into());
        fields.extend(own_rules.iter().map(Field::behind));
        GameTable { fields, rows_per_game: 1, cells_per_row: self.cells }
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

/// The total of several cells over that of one.
fn total_over(key: RowKey, cells: Cells, over: usize) -> Measure {
    let terms = (0..cells.count).map(|index| cells.term(index)).collect();
    Measure { per: Per::Totals(vec![Term::Cell(over)]), ..Measure::average(key, terms) }
}
