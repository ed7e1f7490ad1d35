//! The strategy that the options of a strategy file describe.

use std::hint::select_unpredictable;

use super::choices::{Moment, Steal, Transform};
use super::class::{Class, Classes, Use};
use super::pieces::{Die, Seat, Seats};
use super::roster::Roster;
use super::strategy::Strategy;
use super::view::View;
use crate::error::Problem;
use crate::schema::values::Values;

/// Which of several things to take.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Pick {
    /// The easiest challenge, the steadiest die or the safest tower.
    Careful,
    /// The hardest challenge, the shakiest die or the richest player.
    Greedy,
    Random,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Options {
    /// In order of preference.
    character: [Option<Class>; Class::COUNT],
    challenge: Pick,
    stack: Pick,
    steal: Pick,
    pub(super) ability_risk: f64,
    protect_anyone: bool,
}

/// Odds closer than this many steps of `f64`, about one part in a billion, are a tie.
const ROUNDING: u64 = 1 << 22;

impl Options {
    /// The defaults of the `Strategy` trait. A test holds them to `steady.toml`.
    pub(super) const STEADY: Self = Self {
        character: [None; Class::COUNT],
        challenge: Pick::Careful,
        stack: Pick::Careful,
        steal: Pick::Careful,
        ability_risk: 0.25,
        protect_anyone: false,
    };

    pub(super) fn new(options: &Values, roster: &Roster) -> Result<Self, Problem> {
        let pick = |option| match options.text(option) {
            "easiest" | "steadiest" | "safest" => Pick::Careful,
            "random" => Pick::Random,
            _ => Pick::Greedy,
        };
        let mut preferred = roster.listed(options, "character")?.into_iter();
        Ok(Self {
            character: std::array::from_fn(|_| preferred.next()),
            challenge: pick("challenge"),
            stack: pick("stack"),
            steal: pick("steal"),
            ability_risk: options.number("ability_risk"),
            protect_anyone: options.is("protect", "anyone"),
        })
    }

    /// Whether risk is at least `ability_risk`, with no division.
    #[inline(always)]
    fn at_risk(&self, view: &View) -> bool {
        let tries = view.expected_tries(view.difficulty());
        (tries == f64::MAX) | (tries * (1.0 - self.ability_risk) >= 1.0)
    }
}

/// The seat with the least `cost`; of those within `tie`, the first clockwise from the chooser.
#[inline]
fn least(view: &View, seats: Seats, tie: u64, cost: impl Fn(Seat) -> u64) -> Seat {
    let (mut least, mut best) = (u64::MAX, view.seat());
    for seat in seats.after(view.seat()) {
        let cost = cost(seat);
        (least, best) = select_unpredictable(cost + tie < least, (cost, seat), (least, best));
    }
    best
}

/// The tower with the lowest odds of lifting.
#[inline(always)]
pub(super) fn safest(view: &View, towers: Seats) -> Seat {
    // The thief scales all odds alike. The bits of numbers that are not negative are in the same order as the numbers.
    let any_odds = if view.state[view.seat].lifting > 0.0 { u64::MAX } else { 0 };
    least(view, towers, ROUNDING, |seat| view.state[seat].tower.top_odds().to_bits() & any_odds)
}

/// The seat with the most dice, by some count.
#[inline]
fn most(view: &View, seats: Seats, dice: impl Fn(Seat) -> u8) -> Seat {
    least(view, seats, 0, |seat| u64::from(!dice(seat)))
}

// The game asks only when there is something to choose from, so no `unwrap_or` below takes effect.
impl Strategy for Options {
    #[inline(always)]
    fn character(&self, view: &View, free: Classes) -> Class {
        for &class in self.character.iter().map_while(Option::as_ref) {
            if free.contains(class) {
                return class;
            }
        }
        let free = free.list();
        free[view.random(free.len())]
    }

    #[inline(always)]
    fn challenge(&self, view: &View) -> u8 {
        let open = view.open();
        let chosen = match self.challenge {
            Pick::Careful => open.easiest(),
            Pick::Greedy => open.hardest(),
            Pick::Random => open.iter().nth(view.random(open.iter().count())),
        };
        chosen.unwrap_or(0)
    }

    #[inline(always)]
    fn use_ability(&self, view: &View, moment: Moment) -> bool {
        let class = view.class();
        let hand = view.hand(view.seat());
        let berserker_loss = view.rules.berserker_loss;
        match moment {
            Moment::Failure if class == Class::Berserker => {
                view.dice_once_towers_fall() > berserker_loss && berserker_loss <= view.loss()
            }
            Moment::Failure => self.protect_anyone || view.actor() == view.seat(),
            Moment::EmptyHand | Moment::Falling => true,
            Moment::BeforeAttempt if const { Classes::used(Use::AtFirstChance) }.contains(class) => true,
            Moment::BeforeAttempt if const { Classes::used(Use::WhenShort) }.contains(class) => {
                hand.len() < view.difficulty()
            }
            Moment::BeforeAttempt => {
                let ruinous = (class == Class::Berserker) & (view.dice_once_towers_fall() <= berserker_loss);
                let useless = (class == Class::Wizard) & (hand.len() == hand.count(Die::STEADIEST));
                self.at_risk(view) & !ruinous & !useless
            }
        }
    }

    #[inline(always)]
    fn stack(&self, view: &View) -> Die {
        let hand = view.hand(view.seat());
        let chosen = match self.stack {
            Pick::Careful => hand.steadiest(),
            Pick::Greedy => hand.shakiest(),
            Pick::Random => hand.iter().nth(view.random(hand.len().into())),
        };
        chosen.unwrap_or(Die::STEADIEST)
    }

    #[inline(always)]
    fn steal(&self, view: &View) -> Steal {
        let hands = view.robbable_hands();
        if !hands.is_empty() {
            let victim = most(view, hands, |seat| view.hand(seat).len());
            return Steal::Hand(victim, view.hand(victim).steadiest().unwrap_or(Die::STEADIEST));
        }
        let towers = view.robbable_towers();
        Steal::Tower(match self.steal {
            Pick::Careful => safest(view, towers),
            Pick::Greedy => most(view, towers, |seat| view.pool(seat)),
            Pick::Random => towers.after(view.seat()).nth(view.random(towers.len())).unwrap_or(view.seat()),
        })
    }

    #[inline]
    fn lose(&self, view: &View) -> Die {
        view.hand(view.seat()).shakiest().unwrap_or(Die::STEADIEST)
    }

    #[inline]
    fn revive(&self, view: &View) -> Option<Die> {
        view.lost().steadiest()
    }

    /// Their own shakiest die becomes the steadiest size. If a script or a Rust strategy has called on
    /// the Wizard with no such die, the next hand's steadiest die becomes as shaky as it can.
    fn transform(&self, view: &View) -> Transform {
        if let Some(die) = view.hand(view.seat()).shakiest().filter(|&die| die != Die::STEADIEST) {
            return Transform::new(view.seat(), die, Die::STEADIEST);
        }
        let mut hands = view.still_in().after(view.seat());
        let found = hands.find_map(|seat| Some((seat, view.hand(seat).steadiest()?)));
        let (owner, from) = found.unwrap_or((view.seat(), Die::STEADIEST));
        Transform::new(owner, from, Die::all().rfind(|&die| die != from).unwrap_or(from))
    }
}
