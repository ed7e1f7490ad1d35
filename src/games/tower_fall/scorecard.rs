//! The cells in which each game's counts are written.

use super::events::Cause;
use super::own_rules::vocabulary::Effect;
use super::pieces::MAX_HEIGHT;
use super::rules::Rules;
use crate::engine::measure::Term;
use crate::schema::language::check::Target;
use crate::schema::values::Values;

pub(super) const SECONDS_IN_A_MINUTE: u16 = 60;

/// The floor of a fall that never came: past any floor.
pub(super) const NEVER: u16 = u8::MAX as u16;

/// A run of cells, one for each of several things.
#[derive(Clone, Copy)]
pub(super) struct Cells {
    pub(super) first: usize,
    pub(super) count: usize,
}

impl Cells {
    #[inline]
    pub(super) fn at(self, index: usize) -> usize {
        debug_assert!(index < self.count);
        self.first + index
    }

    pub(super) fn term(self, index: usize) -> Term {
        Term::Cell(self.at(index))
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

/// The seconds that each step takes at a real table. It bears on no game, so it is kept apart from the rules.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Pace {
    pub(super) floor: f64,
    pub(super) challenge: f64,
    pub(super) die: f64,
    pub(super) failure: f64,
}

/// Where each count stands on one variant's scorecard, and the pace by which its games are timed.
#[derive(Clone)]
pub(super) struct Layout {
    pub(super) pace: Pace,
    pub(super) survivors: usize,
    pub(super) cleared: usize,
    pub(super) collapses: usize,
    pub(super) steals: usize,
    pub(super) stacked: usize,
    /// The floor of the first fall, or 0 if there was none.
    pub(super) first_fall: usize,
    /// By class: the floor of its fall, [`NEVER`], or 0 if it is not in the party.
    pub(super) class_fell: Cells,
    pub(super) ability_used: Cells,
    /// By seat: the floor on which the player went out, or [`NEVER`].
    pub(super) seat_fell: Cells,
    pub(super) floors_out: Cells,
    /// Under `win_by`: 1 for each class and each seat that won.
    pub(super) class_won: Cells,
    pub(super) seat_won: Cells,
    /// By cause.
    pub(super) fell_by: Cells,
    /// By the number of dice beneath.
    pub(super) placed: Cells,
    pub(super) collapsed: Cells,
    pub(super) seconds: usize,
    /// By seat: the seconds of play after the player went out.
    pub(super) seconds_out: Cells,
    pub(super) players_out: usize,
    /// What turns a total of `seconds_out` into minutes for each player who went out.
    pub(super) sixty_for_each_out: usize,
    pub(super) floors_begun: usize,
    /// By the number of earlier floors.
    pub(super) collapses_on_floor: Cells,
    pub(super) steals_on_floor: Cells,
    /// 1 if one player alone had the smallest pool half way, and 1 if they then won.
    pub(super) trailed: usize,
    pub(super) came_back: usize,
    /// By seats clockwise from the first narrator: 1 if that player won.
    pub(super) turn_won: Cells,
    pub(super) own_rules: Cells,
    pub(super) cells: usize,
}

impl Layout {
    pub(super) fn new(rules: &Rules, values: &Values) -> Self {
        let (classes, seats) = (rules.roster.list().len(), usize::from(rules.players));
        let mut targets = rules.own.rules.iter().flat_map(|rule| rule.targets());
        let gains_dice = targets.any(|target| target == Target::Effect(Effect::Gain));
        let tallest = if gains_dice { MAX_HEIGHT } else { seats * usize::from(rules.dice.len()) };
        let mut next = CellCounter(0);
        Self {
            pace: Pace {
                floor: values.number("seconds.floor"),
                challenge: values.number("seconds.challenge"),
                die: values.number("seconds.die"),
                failure: values.number("seconds.failure"),
            },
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
            seconds: next.one(),
            seconds_out: next.many(seats),
            players_out: next.one(),
            sixty_for_each_out: next.one(),
            floors_begun: next.one(),
            collapses_on_floor: next.many(rules.floors.into()),
            steals_on_floor: next.many(rules.floors.into()),
            trailed: next.one(),
            came_back: next.one(),
            turn_won: next.many(seats),
            own_rules: next.many(rules.own.cells()),
            cells: next.0,
        }
    }
}
