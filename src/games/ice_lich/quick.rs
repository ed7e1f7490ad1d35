//! The quick way through a throw that gives nothing, and can only cost meters.
//!
//! Whether a roll succeeds cannot be predicted, so this takes no branch on it. It gives way to the
//! general rules in `resolve.rs` whenever the player might do something or the game might end, and a test
//! holds both to the same games.

use std::hint::select_unpredictable;

use super::cards::Card;
use super::effect::Effect;
use super::events::Observer;
use super::meters::{GUARDS, Meters, Packed};
use super::roll::{Bonuses, Lane};
use super::state::State;

/// More health than anybody has: a cost that sends a throw to the general rules.
const TOO_MUCH: u32 = 0x40;
/// The same for sanity. It marks a failure on an optional card, which a known player may wave through.
const OPTIONAL: u32 = 0x40_00;

/// A card as it is turned up, with its first throw.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(align(16))]
pub(super) struct Turn {
    /// What a failure costs each meter and, in the top byte, health and sanity together.
    on_failure: u32,
    on_success: u16,
    /// The dice less the target.
    margin: i16,
    pub(super) dice: i16,
    pub(super) card: u16,
    pub(super) harm_slot: u16,
    lane: Lane,
}

impl Turn {
    /// It is no card, and nothing comes of it.
    pub(super) const BLANK: Self =
        Self { on_failure: 0, on_success: 0, margin: 0, dice: 0, card: 0, harm_slot: 0, lane: Lane::NoRoll };
    /// The quick way never gets past it.
    pub(super) const STOP: Self = Self { on_success: TOO_MUCH as u16, ..Self::BLANK };

    /// With no dice thrown yet.
    pub(super) fn new(index: u16, card: &Card) -> Self {
        let (face, stop) = (&card.face, Self { card: index, harm_slot: card.harm_slot, ..Self::STOP });
        let only_costs = matches!(&face.penalty, Effect::Fixed(change)
            if change.only_meters() && change.meters.each().iter().all(|&amount| amount <= 0));
        let Some(lane) = face.roll.lane().filter(|_| only_costs) else { return stop };
        let loss = Meters::of(face.penalty.worst().each().map(|amount| -amount));
        let harm = (loss.health + loss.sanity) as u32;
        Self {
            on_failure: Packed::new(loss).0 | harm << 24 | if face.optional { OPTIONAL } else { 0 },
            on_success: if face.effect.is_nothing() && !face.optional { 0 } else { stop.on_success },
            margin: -i16::from(face.target),
            lane,
            ..stop
        }
    }

    #[inline]
    pub(super) fn thrown(self, dice: i16) -> Self {
        Self { margin: self.margin + dice, dice, ..self }
    }

    /// The most that the quick way can take from one meter.
    pub(super) fn worst_loss(&self) -> i8 {
        Packed(self.on_failure & !OPTIONAL).meters().each().into_iter().fold(0, i8::max)
    }
}

/// What a strategy is known to do, so that it need not be asked.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Habits {
    /// It drinks potions as the options do.
    pub(super) drinks_by_rule: bool,
    /// It takes on every optional card whose penalty would not end the game.
    pub(super) takes_on: bool,
    /// On the climb, with no more luck than this, it lets a failure stand unless that ends the game.
    pub(super) keeps_luck: i8,
    /// Against the Lich: whether it re-rolls every failure, or none. `None` if it must be asked.
    pub(super) rerolls_in_fight: Option<bool>,
}

impl Habits {
    pub(super) const UNKNOWN: Self =
        Self { drinks_by_rule: false, takes_on: false, keeps_luck: 0, rerolls_in_fight: None };
}

/// A run of quick throws. While it lasts, it holds the meters in place of the state.
#[derive(Clone, Copy)]
pub(super) struct Stretch {
    /// Below this the game is lost, or the player may want a potion.
    floor: u32,
    /// The meters less `floor`, under [`GUARDS`].
    slack: u32,
    /// [`TOO_MUCH`] if the player must be asked about any failure.
    alarm: u32,
    /// Clears [`OPTIONAL`] if the player need not be asked about it.
    heeded: u32,
    /// Luck that is spent on any failure without asking.
    spendable: i8,
}

#[derive(Clone, Copy)]
pub(super) struct Throw {
    pub(super) failed: bool,
    pub(super) rerolled: bool,
    cost: u32,
}

impl Stretch {
    #[inline]
    fn new(state: &State, habits: Habits, asks: bool, spendable: i8) -> Self {
        let any_potion = select_unpredictable(state.pack.has_potion(), TOO_MUCH / 2, 0);
        let thirst = if habits.drinks_by_rule { state.pack.thirst().0 } else { any_potion };
        // A level of 0 becomes 1 for health and sanity; any other stays.
        let floor = thirst | !((thirst + 0x7f_7f) >> 7) & Packed::ALIVE.0;
        let heeded = if habits.takes_on { !OPTIONAL } else { !0 };
        Self {
            floor,
            slack: (state.meters.0 | GUARDS) - floor,
            alarm: select_unpredictable(asks, TOO_MUCH, 0),
            heeded,
            spendable,
        }
    }

    #[inline]
    pub(super) fn on_climb(state: &State, habits: Habits) -> Self {
        Self::new(state, habits, state.meters.meters().luck > habits.keeps_luck, 0)
    }

    #[inline]
    pub(super) fn in_fight(state: &State, habits: Habits) -> Self {
        let luck = state.meters.meters().luck;
        let spendable = if habits.rerolls_in_fight == Some(true) { luck } else { 0 };
        Self::new(state, habits, habits.rerolls_in_fight.is_none() & (luck > 0), spendable)
    }

    /// How a throw would go.
    #[inline(always)]
    pub(super) fn throw<const FIGHT: bool>(&self, turn: &Turn, bonuses: &Bonuses) -> Throw {
        let failed = turn.margin + bonuses.at(turn.lane) < 0;
        let has_luck = FIGHT && self.spendable > 0;
        let penalty = if FIGHT { turn.on_failure } else { turn.on_failure & self.heeded };
        let on_failure =
            select_unpredictable(has_luck, Packed::ONE_LUCK.0 | penalty & OPTIONAL, penalty | self.alarm);
        Throw {
            failed,
            rerolled: failed & has_luck,
            cost: select_unpredictable(failed, on_failure, turn.on_success.into()),
        }
    }

    /// Whether a throw can be played here. If not, the general rules must play it.
    #[inline(always)]
    pub(super) fn bears(&self, throw: Throw) -> bool {
        self.slack.wrapping_sub(throw.cost) & GUARDS == GUARDS
    }

    /// Returns the health and sanity lost.
    #[inline(always)]
    pub(super) fn pay(&mut self, throw: Throw) -> u8 {
        self.slack = self.slack.wrapping_sub(throw.cost);
        self.spendable -= i8::from(throw.rerolled);
        (throw.cost >> 24) as u8
    }

    /// Plays the climb from the card at `next`, turn about with `waiting`, up to the first card that the
    /// general rules must resolve. Returns the two places as they are then.
    #[inline(always)]
    pub(super) fn climb(
        mut self,
        turns: &[Turn],
        (mut next, mut waiting): (usize, usize),
        state: &mut State,
        observer: &mut impl Observer,
    ) -> (usize, usize) {
        loop {
            let turn = &turns[next];
            let throw = self.throw::<false>(turn, &state.bonuses);
            if !self.bears(throw) {
                break;
            }
            observer.harm(turn.harm_slot, self.pay(throw));
            (next, waiting) = (waiting, next + 1);
        }
        state.meters = self.meters();
        (next, waiting)
    }

    #[inline]
    pub(super) fn meters(&self) -> Packed {
        Packed(self.slack.wrapping_add(self.floor) & 0x7f_7f_7f)
    }
}
