//! Looking ahead to the end of an attempt.

use super::weights::{Traits, flag};
use crate::games::tower_fall::collapse::Load;
use crate::games::tower_fall::options::safest;
use crate::games::tower_fall::pieces::{Dice, Die, Seat};
use crate::games::tower_fall::view::View;

/// How near a pool is to empty: 1 with a single die, and less with each die more.
#[inline]
pub(super) fn poverty(pool: u8) -> f32 {
    2.0 / (1.0 + f32::from(pool))
}

/// The chance that a move at these odds of collapse succeeds.
#[inline]
pub(super) fn holds(odds: f64) -> f32 {
    1.0 / (1.0 + odds as f32)
}

/// How bad a die is to build on: by default 0 for a d6, 0.6 for a d10 and 3.7 for a d4, and never above 4.
#[inline]
pub(super) fn shakiness(view: &View, die: Die) -> f32 {
    4.0 - 18.0 / (3.0 + view.rules.collapse.beneath[die.rank()] as f32)
}

/// The top die of a player's tower.
#[inline]
pub(super) fn top_die(view: &View, seat: Seat) -> Die {
    view.tower(seat).next_back().unwrap_or(Die::STEADIEST)
}

/// What the chooser can expect once an attempt is over. Each figure is a mean over the ways that it can
/// go, scaled so that options differ by about 1, since practice moves all weights at one pace.
#[derive(Clone, Copy, Default)]
pub(super) struct Outlook {
    /// Whether they are out of the game.
    out: f32,
    /// Whether the attempt failed.
    failed: f32,
    /// Whether it left them too few dice for the retry.
    short: f32,
    pool: f32,
    poverty: f32,
    /// Grows with the hand, ever more slowly. Dice in hand are safe from most thieves.
    cover: f32,
    /// From the chance that one more die would collapse their tower.
    wobble: f32,
    /// Least if their tower is by far the safest to rob, and most if another is.
    guard: f32,
    /// The shakiness of their top die, which a thief would have to build on.
    poison: f32,
}

impl Outlook {
    /// As an option's first nine traits, with up to seven more that the look-ahead does not see.
    #[inline]
    pub(super) fn and<const MORE: usize>(self, more: [f32; MORE]) -> Traits {
        let Self { out, failed, short, pool, poverty, cover, wobble, guard, poison } = self;
        let mut traits = Traits::default();
        traits[..9].copy_from_slice(&[out, failed, short, pool, poverty, cover, wobble, guard, poison]);
        traits[9..9 + MORE].copy_from_slice(&more);
        traits
    }

    /// With another way that the attempt can go, at its chance.
    #[inline]
    pub(super) fn or(self, chance: f32, other: Self) -> Self {
        Self {
            out: self.out + chance * other.out,
            failed: self.failed + chance * other.failed,
            short: self.short + chance * other.short,
            pool: self.pool + chance * other.pool,
            poverty: self.poverty + chance * other.poverty,
            cover: self.cover + chance * other.cover,
            wobble: self.wobble + chance * other.wobble,
            guard: self.guard + chance * other.guard,
            poison: self.poison + chance * other.poison,
        }
    }

    /// With these dice, and a tower that is neither shaky nor guarded.
    #[inline]
    pub(super) fn holding(pool: u8, hand: u8) -> Self {
        Self {
            out: 2.0 * flag(pool == 0),
            pool: f32::from(pool),
            poverty: 3.0 * poverty(pool),
            cover: 3.0 - 6.0 / (2.0 + f32::from(hand)),
            ..Self::default()
        }
    }

    /// After a failure that has left this many dice. The retry is taken to succeed.
    #[inline]
    pub(super) fn retrying(left: u8, difficulty: u8) -> Self {
        let pool = if left == 0 { 0 } else { left.max(difficulty) };
        let hand = left.saturating_sub(difficulty);
        Self { failed: 2.0, short: 2.0 * flag(left < difficulty), ..Self::holding(pool, hand) }
    }
}

/// The dice that could be stolen. Each is taken to be like the one that is safest to lift now.
#[derive(Clone, Copy)]
pub(super) struct Loot {
    pub(super) count: u8,
    die: Die,
    /// The chance that a lift succeeds.
    lifts: f32,
    /// The odds that the safest die had in being placed.
    top_odds: f64,
}

impl Loot {
    #[inline]
    fn of(view: &View) -> Self {
        let towers = view.robbable_towers();
        let victim = safest(view, towers);
        Self {
            count: towers.iter().map(|seat| view.state[seat].tower.height()).sum(),
            die: top_die(view, victim),
            lifts: holds(view.lifting_odds(victim)),
            top_odds: view.state[victim].tower.top_odds(),
        }
    }

    /// With the dice in other players' hands, which the Rogue takes at no risk.
    #[inline]
    pub(super) fn with_hands(self, view: &View) -> Self {
        let hands = view.state.robbable_hands(view.rules).iter().map(|seat| view.hand(seat));
        let dice = hands.fold(Dice::NONE, Dice::and);
        dice.steadiest().map_or(self, |die| Self { count: self.count + dice.len(), die, lifts: 1.0, ..self })
    }
}

/// The actor's dice, as they are or as an option would leave them.
#[derive(Clone, Copy)]
pub(super) struct Position<'a> {
    view: &'a View<'a>,
    pub(super) hand: Dice,
    height: u8,
    pub(super) load: Load,
    top: Die,
    /// The odds that the top die had in being placed.
    top_odds: f64,
    pub(super) loot: Loot,
    /// The chance of getting this far with no collapse.
    chance: f32,
}

impl<'a> Position<'a> {
    /// During a challenge, when the Rogue's ability may be at work.
    #[inline]
    pub(super) fn of(view: &'a View) -> Self {
        let position = Self::before_turn(view);
        if view.state.turn.pickpocket {
            Self { loot: position.loot.with_hands(view), ..position }
        } else {
            position
        }
    }

    /// While a challenge is being chosen, when the last actor's ability is no longer at work.
    #[inline]
    pub(super) fn before_turn(view: &'a View) -> Self {
        let tower = &view.state[view.seat].tower;
        Self {
            view,
            hand: view.hand(view.seat),
            height: tower.height(),
            load: tower.load(),
            top: top_die(view, view.seat),
            top_odds: tower.top_odds(),
            loot: Loot::of(view),
            chance: 1.0,
        }
    }

    #[inline]
    fn pool(&self) -> u8 {
        self.hand.len() + self.height
    }

    /// Places a die, from the hand if one of its size is there.
    #[inline]
    pub(super) fn place(&mut self, die: Die) {
        let model = &self.view.rules.collapse;
        self.hand = self.hand.without(die).unwrap_or(self.hand);
        self.height += 1;
        self.top = die;
        self.top_odds = self.load.odds(die, model);
        self.load = self.load.under(die, model);
        self.chance *= holds(self.view.clumsiness() * self.top_odds);
    }

    /// With a die in hand changed to another size.
    pub(super) fn transformed(self, from: Die, to: Die) -> Self {
        Self { hand: self.hand.without(from).map_or(self.hand, |rest| rest.with(to)), ..self }
    }

    /// If the challenge is overcome with the dice as they stand.
    #[inline]
    pub(super) fn overcome(&self) -> Outlook {
        let next = self.hand.steadiest().unwrap_or(self.loot.die);
        let odds = self.view.clumsiness() * self.load.odds(next, &self.view.rules.collapse);
        Outlook {
            wobble: 2.0 - 2.0 * holds(odds),
            guard: 2.0 * (self.top_odds / (self.top_odds + self.loot.top_odds + 1e-9)) as f32,
            poison: flag(self.height > 0) * shakiness(self.view, self.top),
            ..Outlook::holding(self.pool(), self.hand.len())
        }
    }

    /// If the attempt fails here.
    #[inline]
    pub(super) fn failure(&self, difficulty: u8) -> Outlook {
        Outlook::retrying(self.pool().saturating_sub(difficulty), difficulty)
    }

    /// If the dice still `needed` come from the hand, steadiest first, and then from other players.
    #[inline]
    pub(super) fn attempt(mut self, needed: u8, difficulty: u8) -> Outlook {
        let stolen = needed.saturating_sub(self.hand.len());
        self.hand.iter().take(needed.into()).for_each(|die| self.place(die));
        // A stolen die joins the pool, so the failures before it are reckoned up first.
        let (mut outlook, mut unreckoned) = (Outlook::default(), 1.0);
        for _ in 0..stolen.min(self.loot.count) {
            self.chance *= self.loot.lifts;
            outlook = outlook.or(unreckoned - self.chance, self.failure(difficulty));
            unreckoned = self.chance;
            self.place(self.loot.die);
        }
        let success = self.chance * flag(stolen <= self.loot.count);
        outlook.or(unreckoned - success, self.failure(difficulty)).or(success, self.overcome())
    }
}
