//! Ice Lich's default rules under `steady`, written plainly and sharing no code with the library.

use std::collections::{HashMap, VecDeque};

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::Rng;

const STATS: [&str; 6] = ["str", "dex", "int", "health", "sanity", "luck"];
const HEALTH: usize = 3;
const SANITY: usize = 4;
const LUCK: usize = 5;
const CAP: i32 = 6;

type Stats = [i32; 6];

struct Card {
    id: String,
    deck: String,
    roll: Option<usize>,
    optional: bool,
    /// `item`, `shortcut`, or an item's own effect.
    effect: String,
    gain: Stats,
    penalty: Stats,
}

pub(crate) struct Game {
    cards: Vec<Card>,
    characters: Vec<Stats>,
}

#[derive(Default)]
pub(crate) struct Outcome {
    pub(crate) won: bool,
    pub(crate) died: bool,
    pub(crate) floors_survived: u32,
    pub(crate) items_found: u32,
    pub(crate) luck_spent: u32,
    pub(crate) cards_seen: u32,
    /// Each loss of health or sanity, as a card's place for [`Game::id`] and an amount.
    pub(crate) wounds: Vec<(usize, i32)>,
    /// Decisions, draws and throws.
    pub(crate) moves: u32,
}

fn rows(table: &str) -> Vec<HashMap<String, String>> {
    csv::Reader::from_reader(table.as_bytes()).deserialize().map(Result::unwrap).collect()
}

/// A list of one change, such as `health -2`.
fn change(text: &str) -> Stats {
    STATS.map(|stat| text.strip_prefix(stat).map_or(0, |amount| amount.trim().parse().unwrap()))
}

fn below(rng: &mut Xoshiro256PlusPlus, count: usize) -> usize {
    (rng.next_u64() % count as u64) as usize
}

impl Game {
    pub(crate) fn new() -> Self {
        let mut cards = Vec::new();
        for row in rows(include_str!("../../../rules/built-in/ice-lich/cards.csv")) {
            let copies = if row["set"] == "core" { row["copies"].parse().unwrap() } else { 0 };
            cards.extend((0..copies).map(|_| Card {
                id: row["id"].clone(),
                deck: row["deck"].clone(),
                roll: STATS.iter().position(|stat| *stat == row["roll"]),
                optional: row["optional"] == "yes",
                effect: row["effect"].clone(),
                gain: change(&row["effect"]),
                penalty: change(&row["penalty"]),
            }));
        }
        let characters = rows(include_str!("../../../rules/built-in/ice-lich/characters.csv"));
        let characters = characters.iter().map(|row| STATS.map(|stat| row[stat].parse().unwrap())).collect();
        Self { cards, characters }
    }

    pub(crate) fn id(&self, card: usize) -> &str {
        &self.cards[card].id
    }

    fn shuffled(&self, deck: &str, rng: &mut Xoshiro256PlusPlus) -> Vec<usize> {
        let mut pile: Vec<usize> = (0..self.cards.len()).filter(|&at| self.cards[at].deck == deck).collect();
        for last in (1..pile.len()).rev() {
            pile.swap(last, below(rng, last + 1));
        }
        pile
    }

    /// `character` is a row of the table of characters, from 0.
    pub(crate) fn play(&self, rng: &mut Xoshiro256PlusPlus, character: usize) -> Outcome {
        let [rooms, events, items, lich] = ["room", "event", "item", "lich"].map(|it| self.shuffled(it, rng));
        let (stats, outcome) = (self.characters[character], Outcome::default());
        let mut hero =
            Hero { cards: &self.cards, rng, stats, held: Vec::new(), items: items.into(), outcome };
        hero.outcome.won = hero.adventure(&rooms, events, &lich).is_some();
        Outcome { died: hero.stats[HEALTH] == 0, ..hero.outcome }
    }
}

struct Hero<'a> {
    cards: &'a [Card],
    rng: &'a mut Xoshiro256PlusPlus,
    stats: Stats,
    held: Vec<usize>,
    items: VecDeque<usize>,
    outcome: Outcome,
}

impl Hero<'_> {
    /// `None` if the game is lost. The event deck is too large to run out.
    fn adventure(&mut self, rooms: &[usize], mut events: Vec<usize>, lich: &[usize]) -> Option<()> {
        for floor in rooms.chunks(3).take(5) {
            for &room in floor {
                if self.finds_shortcut(room)? || self.finds_shortcut(events.pop().unwrap())? {
                    break;
                }
            }
            self.outcome.floors_survived += 1;
        }
        let mut damage = 0;
        while damage < 6 {
            let attack = lich[below(self.rng, lich.len())];
            damage += u32::from(self.resolve(attack)?);
        }
        Some(())
    }

    fn finds_shortcut(&mut self, card: usize) -> Option<bool> {
        let found = self.resolve(card)? && self.cards[card].effect == "shortcut";
        self.outcome.moves += u32::from(found);
        Some(found)
    }

    /// Whether the card's effect was won.
    fn resolve(&mut self, place: usize) -> Option<bool> {
        let card = &self.cards[place];
        self.outcome.cards_seen += 1;
        self.outcome.moves += 1 + u32::from(card.optional);
        self.offer_potions(card);
        if card.optional && self.is_fatal(card) {
            return Some(false);
        }
        while card.roll.is_some_and(|ability| !self.throw(ability)) {
            self.offer_potions(card);
            self.outcome.moves += u32::from(self.stats[LUCK] > 0);
            if self.stats[LUCK] == 0 || !(card.deck == "lich" || self.is_fatal(card)) {
                let before = self.stats[HEALTH] + self.stats[SANITY];
                self.apply(card.penalty);
                self.outcome.wounds.push((place, before - self.stats[HEALTH] - self.stats[SANITY]));
                return (self.stats[HEALTH] > 0 && self.stats[SANITY] > 0).then_some(false);
            }
            self.stats[LUCK] -= 1;
            self.outcome.luck_spent += 1;
        }
        if card.effect == "item" {
            self.draw_item();
        }
        Some(true)
    }

    fn throw(&mut self, ability: usize) -> bool {
        self.outcome.moves += 1;
        let gear: i32 = self.held.iter().map(|&item| self.cards[item].gain[ability]).sum();
        (below(self.rng, 6) + below(self.rng, 6) + 2) as i32 + self.stats[ability] + gear >= 9
    }

    fn is_fatal(&self, card: &Card) -> bool {
        [HEALTH, SANITY].iter().any(|&meter| self.stats[meter] + card.penalty[meter] <= 0)
    }

    fn apply(&mut self, change: Stats) {
        for meter in [HEALTH, SANITY, LUCK] {
            self.stats[meter] = (self.stats[meter] + change[meter]).clamp(0, CAP);
        }
    }

    fn restores(&self, item: usize) -> Option<usize> {
        [HEALTH, SANITY, LUCK].into_iter().find(|&meter| self.cards[item].gain[meter] > 0)
    }

    fn offer_potions(&mut self, card: &Card) {
        self.outcome.moves += u32::from(self.held.iter().any(|&item| self.restores(item).is_some()));
        for item in self.held.clone() {
            let Some(meter) = self.restores(item) else { continue };
            let saves = meter != LUCK && self.stats[meter] + card.penalty[meter] <= 0;
            if saves || self.stats[meter] + self.cards[item].gain[meter] <= CAP {
                self.give_up(item);
            }
        }
    }

    fn give_up(&mut self, item: usize) {
        self.held.retain(|&other| other != item);
        self.apply(self.cards[item].gain);
        self.items.push_back(item);
    }

    fn draw_item(&mut self) {
        let Some(new) = self.items.pop_front() else { return };
        self.outcome.items_found += 1;
        self.outcome.moves += 1;
        self.held.push(new);
        if self.held.len() > 3 {
            self.outcome.moves += 1;
            self.give_up(
                self.held.iter().copied().find(|&item| self.restores(item).is_some()).unwrap_or(new),
            );
        }
    }
}
