//! The quick way through an ordinary card: one that is forced, gives nothing, and can only cost meters.
//!
//! Whether a roll succeeds cannot be predicted, so this takes no branch on it. It gives way to the
//! general rules in `play.rs` whenever the player might do something or the game might end, and a test
//! holds both to the same games.

use std::hint::select_unpredictable;

use super::cards::Card;
use super::effect::{Effect, Meters};
use super::roll::Roll;
use super::state::State;

/// Health, sanity and luck, a byte each, so that one subtraction compares all three.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Packed(u32);

/// The top bit of each meter's byte. Set before a subtraction, it stays set where nothing was borrowed.
const GUARDS: u32 = 0x80_80_80;
const ALIVE: u32 = 0x00_01_01;
const ONE_LUCK: u32 = 0x01_00_00;
/// More than any meter holds.
const TOO_MUCH: u32 = 0x40;

impl Packed {
    #[inline]
    pub(super) fn from_bytes(bytes: [u8; 4]) -> Self {
        Self(u32::from_le_bytes(bytes))
    }

    #[inline]
    fn new(meters: Meters) -> Self {
        Self::from_bytes([meters.health as u8, meters.sanity as u8, meters.luck as u8, 0])
    }

    #[inline]
    fn meters(self) -> Meters {
        let [health, sanity, luck, _] = self.0.to_le_bytes();
        Meters::of([health as i8, sanity as i8, luck as i8])
    }
}

/// A card as it is turned up, with its first throw.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Turn {
    /// What a failure costs.
    loss: Packed,
    /// [`GUARDS`] for an ordinary card, else 0.
    ordinary: u32,
    pub(super) card: u16,
    pub(super) harm_slot: u16,
    /// The health and sanity in `loss`.
    harm: u8,
    roll: Roll,
    /// The dice less the target.
    pub(super) margin: i16,
}

impl Turn {
    /// With no dice thrown yet.
    pub(super) fn new(index: u16, card: &Card) -> Self {
        let face = &card.face;
        let only_costs = matches!(&face.penalty, Effect::Fixed(change)
            if change.only_meters() && change.meters.each().iter().all(|&amount| amount <= 0));
        let ordinary = only_costs && !face.optional && face.effect.is_nothing();
        let loss =
            if ordinary { Meters::of(card.stake().each().map(|amount| -amount)) } else { Meters::NONE };
        Self {
            loss: Packed::new(loss),
            ordinary: if ordinary { GUARDS } else { 0 },
            card: index,
            harm_slot: card.harm_slot,
            harm: (loss.health + loss.sanity) as u8,
            roll: face.roll,
            margin: -i16::from(face.target),
        }
    }

    #[inline]
    pub(super) fn thrown(self, total: i8) -> Self {
        Self { margin: self.margin + i16::from(total), ..self }
    }

    #[inline]
    pub(super) fn fails(&self, state: &State) -> bool {
        self.margin + state.bonuses[self.roll.index()] < 0
    }

    /// The most that it takes from one meter, if it is ordinary.
    pub(super) fn worst_loss(&self) -> i8 {
        self.loss.meters().each().into_iter().fold(0, i8::max)
    }
}

/// What a strategy is known to do, so that it need not be asked.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Habits {
    /// It drinks potions as the options do.
    pub(super) drinks_by_rule: bool,
    /// On the climb, with no more luck than this, it lets a failure stand unless that ends the game.
    pub(super) keeps_luck: i8,
    /// Against the Lich: whether it re-rolls every failure, or none. `None` if it must be asked.
    pub(super) rerolls_in_fight: Option<bool>,
}

impl Habits {
    pub(super) const UNKNOWN: Self = Self { drinks_by_rule: false, keeps_luck: 0, rerolls_in_fight: None };
}

/// A run of ordinary cards. While it lasts, it holds the meters in place of the state.
pub(super) struct Stretch {
    meters: u32,
    /// Below this, the player may want a potion.
    thirst: u32,
    /// [`TOO_MUCH`] if the player must be asked about any failure.
    alarm: u32,
    /// Luck that is spent on any failure without asking: all of its bits, or none.
    spendable: u32,
}

/// How an ordinary throw went.
pub(super) struct Throw {
    pub(super) failed: bool,
    pub(super) rerolled: bool,
    /// Health and sanity lost.
    pub(super) harm: u8,
}

impl Stretch {
    #[inline]
    fn new(state: &State, habits: Habits, asks: bool, spends: bool) -> Self {
        let unknown = select_unpredictable(state.pack.potions != 0, TOO_MUCH, 0);
        Self {
            meters: Packed::new(state.meters).0 | GUARDS,
            thirst: if habits.drinks_by_rule { state.pack.thirst().0 } else { unknown },
            alarm: select_unpredictable(asks, TOO_MUCH, 0),
            spendable: if spends { 0x7f * ONE_LUCK } else { 0 },
        }
    }

    #[inline]
    pub(super) fn on_climb(state: &State, habits: Habits) -> Self {
        Self::new(state, habits, state.meters.luck > habits.keeps_luck, false)
    }

    #[inline]
    pub(super) fn in_fight(state: &State, habits: Habits) -> Self {
        let asks = habits.rerolls_in_fight.is_none() & (state.meters.luck > 0);
        Self::new(state, habits, asks, habits.rerolls_in_fight == Some(true))
    }

    /// Plays one throw, or changes nothing and returns `None` if the general rules must.
    #[inline(always)]
    pub(super) fn throw<const FIGHT: bool>(&mut self, turn: &Turn, state: &State) -> Option<Throw> {
        let failed = turn.fails(state);
        let has_luck = FIGHT && self.meters & self.spendable != 0;
        let (cost, harm) =
            select_unpredictable(has_luck, (ONE_LUCK, 0), (turn.loss.0 | self.alarm, turn.harm));
        let on_failure = u32::from(failed).wrapping_neg();
        let left = self.meters - (cost & on_failure);
        if (left - ALIVE) & (self.meters - self.thirst) & turn.ordinary != GUARDS {
            return None;
        }
        self.meters = left;
        Some(Throw { failed, rerolled: failed & has_luck, harm: harm & on_failure as u8 })
    }

    #[inline]
    pub(super) fn meters(&self) -> Meters {
        Packed(self.meters & !GUARDS).meters()
    }
}
