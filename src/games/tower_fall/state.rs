//! Everything on the table during a game.

use super::class::{Class, Classes};
use super::collapse::{Collapse, Load, OwnedDie, Tower};
use super::own_rules::others::Others;
use super::pieces::{BySeat, Challenges, Dice, Die, SEAT_SLOTS, Seat, Seats};
use super::rules::Rules;
use crate::engine::own_rules::interpreter::{PLAYER_SLOTS, RuleState};

const _: () = assert!(SEAT_SLOTS == PLAYER_SLOTS);

/// A player's `odds_percent` until a rule changes it.
pub(super) const USUAL_ODDS: u16 = 100;

#[derive(Clone, Debug)]
pub(super) struct Player {
    pub(super) hand: Dice,
    /// The character that they picked last; the narrator has the one that nobody picked. Until they have had
    /// one, it is a class that is not in the party.
    pub(super) class: Class,
    /// The classes whose ability they may still use.
    pub(super) ready: Classes,
    /// Their character's class, if its printed ability is among those.
    pub(super) ability: Classes,
    /// Uses of abilities so far, by class. If uses are counted for each player, all are in the first.
    uses: [u8; Class::COUNT],
    /// Whether their tower has been brought down in this game.
    pub(super) toppled: bool,
    /// Their odds of collapse on this floor, in percent of the usual.
    pub(super) odds_percent: u16,
    /// What multiplies their odds of collapse in placing a die, and in lifting one, `odds_percent` included.
    pub(super) clumsiness: f64,
    pub(super) lifting: f64,
    pub(super) tower: Tower,
}

impl Player {
    #[inline]
    pub(super) fn play_as(&mut self, class: Class, rules: &Rules) {
        self.class = class;
        self.ability = self.ready.among(rules.printed_abilities).among(Classes::NONE.with(class));
    }

    /// Where the uses of their character's ability are counted.
    fn use_slot(&self, rules: &Rules) -> usize {
        if rules.uses_per_class { self.class.index() } else { 0 }
    }

    pub(super) fn uses_left(&self, rules: &Rules) -> u8 {
        rules.ability_uses - self.uses[self.use_slot(rules)]
    }

    /// Counts one of `ability_uses`.
    pub(super) fn spend_use(&mut self, rules: &Rules) {
        let uses = &mut self.uses[self.use_slot(rules)];
        *uses += 1;
        if *uses == rules.ability_uses {
            self.ready = if rules.uses_per_class { self.ready.without(self.class) } else { Classes::NONE };
            self.ability = Classes::NONE;
        }
    }

    #[inline]
    pub(super) fn pool(&self) -> u8 {
        self.hand.len() + self.tower.height()
    }

    /// Whether they have no tower, and have had one brought down.
    #[inline]
    pub(super) fn may_rebuild(&self) -> bool {
        self.toppled & (self.tower.height() == 0)
    }

    /// The chance that an attempt fails if it is stacked from the hand, steadiest first.
    pub(super) fn risk(&self, difficulty: u8, model: &Collapse) -> f64 {
        1.0 - 1.0 / self.expected_tries(difficulty, model)
    }

    /// One over the chance that it succeeds, which takes no division. With too few dice it is `f64::MAX`.
    #[inline]
    pub(super) fn expected_tries(&self, difficulty: u8, model: &Collapse) -> f64 {
        self.tries_with(self.hand, self.tower.load(), difficulty, model)
    }

    /// The same, with another hand and tower.
    #[inline(always)]
    pub(super) fn tries_with(&self, hand: Dice, mut load: Load, difficulty: u8, model: &Collapse) -> f64 {
        if hand.len() < difficulty {
            return f64::MAX;
        }
        let mut tries = 1.0;
        for die in hand.iter().take(difficulty.into()) {
            tries *= 1.0 + self.clumsiness * load.odds(die, model);
            load = load.under(die, model);
        }
        tries.min(f64::MAX)
    }
}

/// What lasts only while one actor is at one challenge. Between turns it is [`Turn::NONE`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(align(8))]
pub(super) struct Turn {
    pub(super) difficulty: u8,
    /// The dice that this attempt still needs.
    pub(super) needed: u8,
    /// The attempts that have failed.
    pub(super) failures: u8,
    /// The dice that the failure at hand is to cost; during the moment `loss`, what it did cost.
    pub(super) loss: u8,
    /// Whether the actor may take dice from hands, as the Rogue does.
    pub(super) pickpocket: bool,
    /// Whether the challenge has been overcome by other means than stacking all its dice.
    pub(super) waived: bool,
}

impl Turn {
    pub(super) const NONE: Self =
        Self { difficulty: 0, needed: 0, failures: 0, loss: 0, pickpocket: false, waived: false };
}

#[derive(Clone)]
pub(super) struct State {
    pub(super) players: BySeat<Player>,
    pub(super) still_in: Seats,
    /// The seats whose towers hold a die, and the actor's during an attempt.
    pub(super) standing: Seats,
    /// The classes that the game began with.
    pub(super) party: Classes,
    pub(super) living: Classes,
    /// The dice lost from the game.
    pub(super) lost: Dice,
    pub(super) floor: u8,
    pub(super) narrator: Seat,
    /// The open challenges, less the one being attempted.
    pub(super) open: Challenges,
    /// Whose turn it is, to pick a character or to take a challenge.
    pub(super) actor: Seat,
    pub(super) turn: Turn,
    /// The stolen die in the actor's hand, while its last holder is falling. No rule may take it.
    pub(super) carried: Option<Die>,
    /// The victim, during the moment `theft`; and all those of a failed attempt, until it is paid for.
    pub(super) robbed: Seats,
    /// Counters, and how often each own rule has fired.
    pub(super) own: RuleState,
    pub(super) others: Others,
}

impl State {
    /// A table before any game. It is large, so each thread makes one and resets it.
    pub(super) fn empty() -> Self {
        let player = Player {
            hand: Dice::NONE,
            class: Class::ALL[0],
            ready: Classes::NONE,
            ability: Classes::NONE,
            uses: [0; Class::COUNT],
            toppled: false,
            odds_percent: USUAL_ODDS,
            clumsiness: 0.0,
            lifting: 0.0,
            tower: Tower::EMPTY,
        };
        Self {
            players: std::array::from_fn(|_| player.clone()),
            still_in: Seats::NONE,
            standing: Seats::NONE,
            party: Classes::NONE,
            living: Classes::NONE,
            lost: Dice::NONE,
            floor: 0,
            narrator: Seat::at(0),
            open: Challenges::default(),
            actor: Seat::at(0),
            turn: Turn::NONE,
            carried: None,
            robbed: Seats::NONE,
            own: RuleState::new(),
            others: Others::NONE,
        }
    }

    /// Begins a game. Each field is named, so that a new one cannot be left over from the last game.
    #[inline]
    pub(super) fn reset(&mut self, rules: &Rules, classes: Classes, first_narrator: Seat) {
        // `own` and `others` are started apart, and only where there are own rules.
        let Self {
            players,
            still_in,
            standing,
            party,
            living,
            lost,
            floor,
            narrator,
            open,
            actor,
            turn,
            carried,
            robbed,
            own: _,
            others: _,
        } = self;
        let absent = Classes::ALL.less(classes).earliest();
        for (seat, player) in players.iter_mut().enumerate().take(rules.players.into()) {
            let Player {
                hand,
                class,
                ready,
                ability,
                uses,
                toppled,
                odds_percent,
                clumsiness,
                lifting,
                tower,
            } = player;
            *hand = rules.dice;
            *class = absent;
            *ready = rules.ready[seat];
            *ability = Classes::NONE;
            *uses = [0; Class::COUNT];
            *toppled = false;
            *odds_percent = USUAL_ODDS;
            *clumsiness = rules.collapse.clumsiness[seat];
            *lifting = rules.collapse.lifting[seat];
            tower.clear();
        }
        *still_in = Seats::first(rules.players);
        *standing = Seats::NONE;
        *party = classes;
        *living = classes;
        *lost = Dice::NONE;
        *floor = 0;
        *narrator = first_narrator;
        *open = Challenges::default();
        *actor = first_narrator;
        *turn = Turn::NONE;
        *carried = None;
        *robbed = Seats::NONE;
    }

    /// Ends what own rules keep only for a floor.
    #[inline]
    pub(super) fn renew_own_rules(&mut self, rules: &Rules) {
        self.own.start_round(&rules.own);
        for seat in self.still_in.iter() {
            if self[seat].odds_percent != USUAL_ODDS {
                self.set_odds(seat, USUAL_ODDS, rules);
            }
        }
    }

    pub(super) fn set_odds(&mut self, seat: Seat, percent: u16, rules: &Rules) {
        let (player, factor) = (&mut self[seat], f64::from(percent) / f64::from(USUAL_ODDS));
        player.odds_percent = percent;
        player.clumsiness = factor * rules.collapse.clumsiness[seat.index()];
        player.lifting = factor * rules.collapse.lifting[seat.index()];
    }

    /// Gives a player back all their `ability_uses`.
    pub(super) fn recharge(&mut self, seat: Seat, rules: &Rules) {
        let player = &mut self[seat];
        player.uses = [0; Class::COUNT];
        player.ready = rules.ready[seat.index()];
        player.play_as(player.class, rules);
    }

    /// The players still in, other than the narrator.
    #[inline]
    pub(super) fn actors(&self) -> Seats {
        self.still_in.without(self.narrator)
    }

    /// Those who have won, once the game is over.
    #[inline]
    pub(super) fn winners(&self, rules: &Rules) -> Seats {
        let Some(counter) = rules.win_by else { return self.still_in };
        let score = |seat: Seat| self.own.counter(seat.index(), counter);
        let best = self.still_in.iter().map(score).max();
        self.still_in.keep(|seat| Some(score(seat)) == best)
    }

    /// A player's character, once they have had one.
    pub(super) fn character(&self, seat: Seat) -> Option<Class> {
        Some(self[seat].class).filter(|&class| self.party.contains(class))
    }

    /// A player's hand, and the dice in all towers that were theirs before any theft.
    #[cold]
    pub(super) fn dice_owned_by(&self, seat: Seat) -> u8 {
        self[seat].hand.len()
            + self.still_in.iter().map(|holder| self[holder].tower.owned_by(seat)).sum::<u8>()
    }

    /// Those of `seats` whom the actor may rob.
    #[inline]
    fn robbable(&self, seats: Seats, rules: &Rules) -> Seats {
        let others = seats.without(self.actor);
        if rules.steal_last_die { others } else { self.with_dice_to_spare(others) }
    }

    #[cold]
    fn with_dice_to_spare(&self, seats: Seats) -> Seats {
        seats.keep(|seat| self[seat].pool() > 1)
    }

    #[inline]
    pub(super) fn robbable_towers(&self, rules: &Rules) -> Seats {
        self.robbable(self.standing, rules)
    }

    #[cold]
    pub(super) fn robbable_hands(&self, rules: &Rules) -> Seats {
        self.robbable(self.still_in.keep(|seat| !self[seat].hand.is_empty()), rules)
    }

    /// Takes the top die off a tower.
    #[inline]
    pub(super) fn lift(&mut self, seat: Seat) -> OwnedDie {
        let die = self[seat].tower.pop();
        self.note_if_bare(seat);
        die
    }

    /// Two different players exchange their towers.
    pub(super) fn swap_towers(&mut self, one: Seat, other: Seat) {
        if let Ok([first, second]) = self.players.get_disjoint_mut([one.index(), other.index()]) {
            std::mem::swap(&mut first.tower, &mut second.tower);
        }
        self.standing = self.standing.with(one).with(other);
        self.note_if_bare(one);
        self.note_if_bare(other);
    }

    /// Takes a seat out of `standing` if its tower holds no die.
    #[inline]
    pub(super) fn note_if_bare(&mut self, seat: Seat) {
        self.standing = self.standing.without_if(seat, self[seat].tower.height() == 0);
    }
}

impl std::ops::Index<Seat> for State {
    type Output = Player;

    #[inline]
    fn index(&self, seat: Seat) -> &Player {
        &self.players[seat.index()]
    }
}

impl std::ops::IndexMut<Seat> for State {
    #[inline]
    fn index_mut(&mut self, seat: Seat) -> &mut Player {
        &mut self.players[seat.index()]
    }
}
