//! One game, in the order of the rulebook. A step gives `None` if it loses the game.

use std::collections::VecDeque;

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::Rng;

use super::cards::{Card, Character, List};
use super::{Ending, Game, Outcome, Wound};

pub(super) const HEALTH: usize = 0;
pub(super) const SANITY: usize = 1;
const LUCK: usize = 2;

/// The card being resolved, and what has come of it.
#[derive(Clone, Copy, Default)]
pub(super) struct Attempt<'a> {
    pub(super) card: Option<&'a Card>,
    pub(super) tested: Option<usize>,
    pub(super) target: i32,
    pub(super) bonus: i32,
    pub(super) dice: [i32; 2],
    pub(super) margin: i32,
    pub(super) rerolls: i32,
    pub(super) harm: i32,
    pub(super) skip: bool,
    pub(super) no_penalty: bool,
    pub(super) shortcut: bool,
    pub(super) no_event: bool,
}

pub(super) struct Hero<'a, 'r> {
    pub(super) game: &'a Game,
    rng: &'r mut Xoshiro256PlusPlus,
    pub(super) id: &'a str,
    pub(super) meters: [i32; 3],
    pub(super) abilities: [i32; 3],
    pub(super) lich: i32,
    pub(super) least_lich: i32,
    pub(super) floor: usize,
    pub(super) rooms_seen: i32,
    pub(super) rooms_left: i32,
    pub(super) held: Vec<&'a Card>,
    pub(super) lore_found: Vec<&'a Card>,
    pub(super) items: VecDeque<&'a Card>,
    lore: Vec<&'a Card>,
    events: Vec<&'a Card>,
    pub(super) attempt: Attempt<'a>,
    /// By rule: the firings that count against its limit.
    pub(super) uses: Vec<u32>,
    pub(super) outcome: Outcome<'a>,
}

impl<'a, 'r> Hero<'a, 'r> {
    pub(super) fn new(game: &'a Game, character: &'a Character, rng: &'r mut Xoshiro256PlusPlus) -> Self {
        let counters = game.counters.iter().map(|(id, &start)| (id.as_str(), start)).collect();
        Self {
            game,
            rng,
            id: &character.id,
            meters: character.meters,
            abilities: character.abilities,
            lich: game.lich_health,
            least_lich: 1,
            floor: 0,
            rooms_seen: 0,
            rooms_left: 0,
            held: Vec::new(),
            lore_found: Vec::new(),
            items: VecDeque::new(),
            lore: Vec::new(),
            events: Vec::new(),
            attempt: Attempt::default(),
            uses: vec![0; game.rules.len()],
            outcome: Outcome { firings: vec![0; game.rules.len()], counters, ..Outcome::default() },
        }
    }

    pub(super) fn play(mut self) -> Outcome<'a> {
        self.items = self.shuffled(&["item"]).into();
        self.lore = self.shuffled(&["lore"]);
        let ending = match self.climb().and_then(|()| self.fight()) {
            Some(ending) => ending,
            None if self.meters[HEALTH] == 0 => Ending::Death,
            None => Ending::Madness,
        };
        let killer = if self.is_alive() { None } else { self.outcome.killer };
        let left =
            if ending == Ending::Win { self.meters[HEALTH].min(self.meters[SANITY]) } else { self.lich };
        let close_fight = self.in_fight().then_some(left <= 1);
        Outcome { ending, killer, close_fight, lore_found: self.lore_found.len() as u32, ..self.outcome }
    }

    pub(super) fn is_alive(&self) -> bool {
        self.meters[HEALTH] > 0 && self.meters[SANITY] > 0
    }

    pub(super) fn in_fight(&self) -> bool {
        self.floor > self.game.floors
    }

    pub(super) fn below(&mut self, count: usize) -> usize {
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
        self.outcome.meters.push(self.meters);
        self.moment("game-start")?;
        for floor in 1..=self.game.floors {
            let mut cards = rooms.split_off(rooms.len() - self.game.rooms_per_floor);
            if floor < self.game.floors
                && let Some(card) = stairs.pop()
            {
                cards.insert(self.below(cards.len() + 1), card);
            }
            self.rooms_left = cards.len() as i32;
            self.begin_floor("floor-start")?;
            for card in cards {
                self.rooms_seen += 1;
                self.rooms_left -= 1;
                if self.ends_floor(card)? || !self.attempt.no_event && self.event_ends_floor()? {
                    break;
                }
            }
            self.rooms_left = 0;
            self.moment("floor-end")?;
            self.outcome.floors_survived += 1;
            self.outcome.meters.push(self.meters);
        }
        Some(())
    }

    fn begin_floor(&mut self, moment: &str) -> Option<()> {
        self.floor += 1;
        for (uses, rule) in self.uses.iter_mut().zip(&self.game.rules) {
            if rule.per_floor {
                *uses = 0;
            }
        }
        self.moment(moment)
    }

    /// Resolves a card of the climb, and says whether a shortcut is taken.
    fn ends_floor(&mut self, card: &'a Card) -> Option<bool> {
        self.resolve(card)?;
        self.outcome.moves += u32::from(self.attempt.shortcut);
        if !self.attempt.shortcut || !self.game.shortcuts {
            return Some(false);
        }
        self.moment("shortcut").map(|()| true)
    }

    fn event_ends_floor(&mut self) -> Option<bool> {
        if self.events.is_empty() {
            self.events = self.shuffled(&["event"]);
        }
        self.events.pop().map_or(Some(false), |card| self.ends_floor(card))
    }

    fn fight(&mut self) -> Option<Ending> {
        self.begin_floor("fight-start")?;
        self.least_lich = 0;
        let mut attacks = Vec::new();
        for _ in 0..1000 {
            if attacks.is_empty() {
                attacks = self.shuffled(&["lich"]);
            }
            let drawn = self.below(attacks.len());
            let attack = if self.game.lich_cards_run_out { attacks.remove(drawn) } else { attacks[drawn] };
            if self.resolve(attack)? {
                self.lich = (self.lich - 1).max(0);
            }
            if self.lich == 0 {
                self.moment("lich-falls")?;
            }
            if self.lich == 0 {
                return Some(Ending::Win);
            }
        }
        Some(Ending::Stalemate)
    }

    /// Says whether the card had its effect.
    fn resolve(&mut self, card: &'a Card) -> Option<bool> {
        self.outcome.cards_seen += 1;
        self.outcome.moves += 1 + u32::from(card.optional);
        let tested = card.roll.iter().copied().min_by_key(|&ability| -self.ability(ability));
        let bonus = tested.map_or(0, |ability| self.ability(ability));
        self.attempt = Attempt { card: Some(card), tested, bonus, target: card.target, ..Attempt::default() };
        self.moment("card")?;
        if self.attempt.skip {
            return Some(false);
        }
        self.offer_potions(card);
        if card.optional && self.staked(card, HEALTH).min(self.staked(card, SANITY)) < self.game.margin {
            return self.moment("decline").map(|()| false);
        }
        while tested.is_some() && !self.throw()? {
            self.offer_potions(card);
            self.outcome.moves += u32::from(self.meters[LUCK] > 0);
            if self.meters[LUCK] == 0 || self.attempt.rerolls == 99 || !self.wants_reroll(card) {
                self.moment("failure")?;
                if !self.attempt.no_penalty {
                    self.apply(card, &card.penalty, self.attempt.harm)?;
                }
                return Some(false);
            }
            self.meters[LUCK] -= 1;
            self.attempt.rerolls += 1;
            self.outcome.luck_spent += 1;
        }
        if tested.is_some() {
            self.moment("success")?;
        }
        self.apply(card, &card.effect, 0).map(|()| true)
    }

    pub(super) fn ability(&self, ability: usize) -> i32 {
        self.abilities[ability] + self.held.iter().map(|item| item.effect[0].abilities[ability]).sum::<i32>()
    }

    /// Says whether it succeeds.
    fn throw(&mut self) -> Option<bool> {
        self.outcome.throws += 1;
        self.outcome.moves += 1;
        let dice = [(); 2].map(|()| self.below(6) as i32 + 1);
        self.attempt.dice = dice;
        self.attempt.margin =
            (dice[0] + dice[1] + self.attempt.bonus - self.attempt.target).clamp(-30_000, 30_000);
        self.moment("throw").map(|()| self.attempt.margin >= 0)
    }

    fn staked(&self, card: &Card, meter: usize) -> i32 {
        (self.meters[meter] + card.stake[meter]).clamp(0, self.game.meter_cap)
    }

    fn wants_reroll(&self, card: &Card) -> bool {
        let fatal = self.staked(card, HEALTH) == 0 || self.staked(card, SANITY) == 0;
        self.game.reroll && (self.in_fight() || fatal || self.meters[LUCK] > self.game.keep_luck)
    }

    fn apply(&mut self, card: &'a Card, lists: &[List], harm: i32) -> Option<()> {
        let mut list = lists[self.below(lists.len())];
        for meter in [HEALTH, SANITY] {
            if list.meters[meter] < 0 {
                list.meters[meter] = (list.meters[meter] - harm).min(0);
            }
        }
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
        self.lich = (self.lich + list.lich).clamp(self.least_lich, 30);
        if !self.is_alive() {
            self.outcome.killer = Some(&card.id);
            self.moment("losing")?;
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
            self.lore_found.push(lore);
            self.apply(lore, &lore.effect, 0)?;
        }
        self.attempt.shortcut |= list.shortcut;
        self.attempt.no_event |= list.no_event;
        Some(())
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

    pub(super) fn draw_item(&mut self) {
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
