//! Everything on the table during a game.

use super::collapse::Tower;
use super::pieces::{Challenges, Class, Classes, Dice, Die, Seat, Seats};
use super::rules::Rules;

#[derive(Clone, Debug)]
pub(super) struct Player {
    pub(super) hand: Dice,
    /// This floor's character. The narrator has the one that nobody picked.
    pub(super) class: Class,
    /// The abilities that they may still use.
    pub(super) ready: Classes,
    /// That class, if its ability is among those.
    pub(super) ability: Classes,
    /// Uses so far, by class.
    pub(super) uses: [u8; 8],
    /// Whether their tower has been brought down in this game.
    pub(super) toppled: bool,
    pub(super) tower: Tower,
}

impl Player {
    #[inline]
    pub(super) fn play_as(&mut self, class: Class) {
        (self.class, self.ability) = (class, self.ready.among(Classes::NONE.with(class)));
    }

    #[inline]
    pub(super) fn pool(&self) -> u8 {
        self.hand.len() + self.tower.height()
    }

    /// Whether they have no tower, and have had one brought down: the Barbarian's moment.
    #[inline]
    pub(super) fn may_rebuild(&self) -> bool {
        self.toppled & (self.tower.height() == 0)
    }

    #[inline]
    pub(super) fn take_tower_down(&mut self) {
        self.hand = self.hand.and(self.tower.clear());
    }
}

#[derive(Clone, Debug)]
pub(super) struct State {
    pub(super) players: [Player; 8],
    pub(super) still_in: Seats,
    /// The seats whose towers hold a die, and the actor's during an attempt.
    pub(super) standing: Seats,
    pub(super) living: Classes,
    /// The dice lost from the game.
    pub(super) lost: Dice,
    pub(super) floor: u8,
    pub(super) narrator: Seat,
    /// The open challenges, less the one being attempted.
    pub(super) open: Challenges,
    /// Whose turn it is.
    pub(super) actor: Seat,
    /// Of the challenge being attempted.
    pub(super) difficulty: u8,
    /// The dice that this attempt still needs.
    pub(super) needed: u8,
    /// Whether the actor may take dice from hands, as the Rogue.
    pub(super) pickpocket: bool,
}

impl State {
    /// A table before any game. It is large, so each thread makes one and resets it.
    pub(super) fn empty() -> Self {
        let player = Player {
            hand: Dice::NONE,
            class: Class::Rogue,
            ready: Classes::NONE,
            ability: Classes::NONE,
            uses: [0; 8],
            toppled: false,
            tower: Tower::EMPTY,
        };
        Self {
            players: std::array::from_fn(|_| player.clone()),
            still_in: Seats::NONE,
            standing: Seats::NONE,
            living: Classes::NONE,
            lost: Dice::NONE,
            floor: 0,
            narrator: Seat::at(0),
            open: Challenges::default(),
            actor: Seat::at(0),
            difficulty: 0,
            needed: 0,
            pickpocket: false,
        }
    }

    #[inline]
    pub(super) fn reset(&mut self, rules: &Rules, party: Classes, narrator: Seat) {
        for (player, &abilities) in self.players.iter_mut().zip(&rules.abilities).take(rules.players.into()) {
            player.tower.clear();
            player.hand = rules.dice;
            player.ready = if rules.ability_uses > 0 { abilities } else { Classes::NONE };
            player.uses = [0; 8];
            player.toppled = false;
        }
        self.still_in = Seats::first(rules.players);
        self.standing = Seats::NONE;
        self.living = party;
        self.lost = Dice::NONE;
        self.floor = 0;
        self.narrator = narrator;
        self.pickpocket = false;
    }

    /// The players still in, other than the narrator.
    #[inline]
    pub(super) fn actors(&self) -> Seats {
        self.still_in.without(self.narrator)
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
    pub(super) fn lift(&mut self, seat: Seat) -> Die {
        let die = self[seat].tower.pop();
        self.standing = self.standing.without_if(seat, self[seat].tower.height() == 0);
        die
    }

    /// Returns a tower to its owner's hand, as brought down.
    #[inline]
    pub(super) fn topple(&mut self, seat: Seat) {
        self[seat].take_tower_down();
        self[seat].toppled = true;
        self.standing = self.standing.without(seat);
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
