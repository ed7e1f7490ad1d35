//! One game, in the order of the rulebook. A step gives `None` if it loses the game.

use std::collections::VecDeque;

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::Rng;

use super::cards::{Card, Character, List};
use super::{Ending, Game, Outcome, Wound};

const HEALTH: usize = 0;
const SANITY: usize = 1;
const LUCK: usize = 2;

/// What came of a card.
#[derive(Default)]
struct Resolution {
    succeeded: bool,
    took_shortcut: bool,
    no_event: bool,
}

pub(super) struct Hero<'a, 'r> {
    game: &'a Game,
    rng: &'r mut Xoshiro256PlusPlus,
    meters: [i32; 3],
    abilities: [i32; 3],
    lich: i32,
    in_fight: bool,
    held: Vec<&'a Card>,
    items: VecDeque<&'a Card>,
    lore: Vec<&'a Card>,
    events: Vec<&'a Card>,
    outcome: Outcome<'a>,
}

impl<'a, 'r> Hero<'a, 'r> {
    pub(super) fn new(game: &'a Game, character: &Character, rng: &'r mut Xoshiro256PlusPlus) -> Self {
        Self {
            game,
            rng,
            meters: character.meters,
            abilities: character.abilities,
            lich: game.lich_health,
            in_fight: false,
            held: Vec::new(),
            items: VecDeque::new(),
            lore: Vec::new(),
            events: Vec::new(),
            outcome: Outcome::default(),
        }
    }

    pub(super) fn play(mut self) -> Outcome<'a> {
        self.items = self.shuffled(&["item"]).into();
        self.lore = self.shuffled(&["lore"]);
        self.outcome.ending = match self.climb().and_then(|()| self.fight()) {
            Some(ending) => ending,
            None if self.meters[HEALTH] == 0 => Ending::Death,
            None => Ending::Madness,
        };
        self.outcome
    }

    fn below(&mut self, count: usize) -> usize {
        (self.rng.next_u64() % count as u64) as usize
    }

    fn shuffled(&mut self, decks: &[&str]) -> Vec<&'a Card> {
        let mut pile: Vec<&Card> =
            self.game.cards.iter().filter(|card| decks.contains(&&*card.deck)).collect();
        for last in (1..pile.len()).rev() {
            pile.swap(last, self.below(last + 1));
        }
        pile
    }

    fn climb(&mut self) -> Option<()> {
        let (mut rooms, mut stairs) = if self.game.stairs_shuffled_in {
            (self.shuffled(&["room", "stairs"]), Vec::new())
        } else {
            (self.shuffled(&["room"]), self.shuffled(&["stairs"]))
        };
        for floor in 1..=self.game.floors {
            let mut cards = rooms.split_off(rooms.len() - self.game.rooms_per_floor);
            if floor < self.game.floors
                && let Some(card) = stairs.pop()
            {
                cards.insert(self.below(cards.len() + 1), card);
            }
            for card in cards {
                let room = self.resolve(card)?;
                if room.took_shortcut || !room.no_event && self.event()?.took_shortcut {
                    break;
                }
            }
            self.outcome.floors_survived += 1;
        }
        Some(())
    }

    fn event(&mut self) -> Option<Resolution> {
        if self.events.is_empty() {
            self.events = self.shuffled(&["event"]);
        }
        match self.events.pop() {
            Some(card) => self.resolve(card),
            None => Some(Resolution::default()),
        }
    }

    fn fight(&mut self) -> Option<Ending> {
        self.in_fight = true;
        let attacks = self.shuffled(&["lich"]);
        for _ in 0..1000 {
            let attack = attacks[self.below(attacks.len())];
            if self.resolve(attack)?.succeeded {
                self.lich -= 1;
            }
            if self.lich <= 0 {
                return Some(Ending::Win);
            }
        }
        Some(Ending::Stalemate)
    }

    fn resolve(&mut self, card: &'a Card) -> Option<Resolution> {
        self.outcome.cards_seen += 1;
        self.outcome.moves += 1 + u32::from(card.optional);
        self.offer_potions(card);
        if card.optional && self.staked(card, HEALTH).min(self.staked(card, SANITY)) < self.game.margin {
            return Some(Resolution::default());
        }
        while !card.roll.is_empty() && !self.throw(card) {
            self.offer_potions(card);
            self.outcome.moves += u32::from(self.meters[LUCK] > 0);
            if self.meters[LUCK] == 0 || !self.wants_reroll(card) {
                return self.apply(card, &card.penalty);
            }
            self.meters[LUCK] -= 1;
            self.outcome.luck_spent += 1;
        }
        Some(Resolution { succeeded: true, ..self.apply(card, &card.effect)? })
    }

    fn ability(&self, ability: usize) -> i32 {
        self.abilities[ability] + self.held.iter().map(|item| item.effect[0].abilities[ability]).sum::<i32>()
    }

    fn throw(&mut self, card: &Card) -> bool {
        self.outcome.moves += 1;
        let bonus = card.roll.iter().map(|&ability| self.ability(ability)).max().unwrap();
        (self.below(6) + self.below(6) + 2) as i32 + bonus >= card.target
    }

    fn staked(&self, card: &Card, meter: usize) -> i32 {
        (self.meters[meter] + card.stake[meter]).clamp(0, self.game.meter_cap)
    }

    fn wants_reroll(&self, card: &Card) -> bool {
        let fatal = self.staked(card, HEALTH) == 0 || self.staked(card, SANITY) == 0;
        self.game.reroll && (self.in_fight || fatal || self.meters[LUCK] > self.game.keep_luck)
    }

    fn apply(&mut self, card: &'a Card, lists: &[List]) -> Option<Resolution> {
        let list = lists[self.below(lists.len())];
        let before = self.meters;
        self.change_meters(list.meters);
        let amount =
            (before[HEALTH] - self.meters[HEALTH]).max(0) + (before[SANITY] - self.meters[SANITY]).max(0);
        if amount > 0 {
            self.outcome.wounds.push(Wound { card: &card.id, amount: amount as u32 });
        }
        for (ability, change) in self.abilities.iter_mut().zip(list.abilities) {
            *ability = (*ability + change).clamp(-60, 60);
        }
        self.lich = (self.lich + list.lich).clamp(if self.in_fight { 0 } else { 1 }, 30);
        if self.meters[HEALTH] == 0 || self.meters[SANITY] == 0 {
            self.outcome.killer = Some(&card.id);
            return None;
        }
        if list.lose_item {
            self.items.extend(self.held.pop());
        }
        if list.item {
            self.draw_item();
        }
        if list.lore
            && let Some(lore) = self.lore.pop()
        {
            self.outcome.lore_found += 1;
            self.apply(lore, &lore.effect)?;
        }
        self.outcome.moves += u32::from(list.shortcut);
        let took_shortcut = list.shortcut && self.game.shortcuts;
        Some(Resolution { succeeded: false, took_shortcut, no_event: list.no_event })
    }

    fn change_meters(&mut self, changes: [i32; 3]) {
        for (meter, change) in self.meters.iter_mut().zip(changes) {
            *meter = (*meter + change).clamp(0, self.game.meter_cap);
        }
    }

    fn oldest_potion(&self) -> Option<usize> {
        self.held.iter().position(|item| item.stake != [0; 3])
    }

    fn offer_potions(&mut self, card: &Card) {
        self.outcome.moves += u32::from(self.oldest_potion().is_some());
        let mut slot = 0;
        while slot < self.held.len() {
            let gain = self.held[slot].stake;
            let fits = (0..3).all(|meter| self.meters[meter] + gain[meter] <= self.game.meter_cap);
            let saves =
                [HEALTH, SANITY].iter().any(|&meter| gain[meter] > 0 && self.staked(card, meter) == 0);
            if gain != [0; 3] && (fits || saves) {
                self.give_up(slot);
            } else {
                slot += 1;
            }
        }
    }

    fn give_up(&mut self, slot: usize) {
        let item = self.held.remove(slot);
        self.change_meters(item.stake);
        self.items.push_back(item);
    }

    fn draw_item(&mut self) {
        let Some(new) = self.items.pop_front() else { return };
        self.outcome.items_found += 1;
        self.outcome.moves += 1;
        self.held.push(new);
        if self.held.len() > self.game.carry_limit {
            self.outcome.moves += 1;
            self.give_up(self.oldest_potion().unwrap_or(self.held.len() - 1));
        }
    }
}
