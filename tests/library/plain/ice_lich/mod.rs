//! Ice Lich under any options and own rules, one game at a time, written plainly and sharing no code with the library.

mod cards;
mod hero;
mod moments;
mod rules;

use std::collections::HashMap;

use rand_xoshiro::Xoshiro256PlusPlus;

use self::cards::{Card, Character, rows};
use self::hero::Hero;
use self::rules::Rule;

pub(crate) const CARDS: &str = include_str!("../../../../rules/built-in/ice-lich/cards.csv");
pub(crate) const CHARACTERS: &str = include_str!("../../../../rules/built-in/ice-lich/characters.csv");

pub(crate) struct Game {
    /// One for each copy in play.
    cards: Vec<Card>,
    characters: Vec<Character>,
    floors: usize,
    rooms_per_floor: usize,
    meter_cap: i32,
    carry_limit: usize,
    lich_health: i32,
    stairs_shuffled_in: bool,
    lich_cards_run_out: bool,
    rules: Vec<Rule>,
    counters: HashMap<String, i32>,
    reroll: bool,
    keep_luck: i32,
    margin: i32,
    shortcuts: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Ending {
    Win,
    Death,
    Madness,
    #[default]
    Stalemate,
}

/// A loss of health or sanity.
pub(crate) struct Wound<'a> {
    pub(crate) card: &'a str,
    pub(crate) amount: u32,
}

#[derive(Default)]
pub(crate) struct Outcome<'a> {
    pub(crate) ending: Ending,
    pub(crate) killer: Option<&'a str>,
    pub(crate) floors_survived: u32,
    /// At the start, and after each floor survived.
    pub(crate) meters: Vec<[i32; 3]>,
    /// `None` if there was no fight.
    pub(crate) close_fight: Option<bool>,
    pub(crate) throws: u32,
    pub(crate) items_found: u32,
    pub(crate) lore_found: u32,
    pub(crate) luck_spent: u32,
    pub(crate) cards_seen: u32,
    pub(crate) wounds: Vec<Wound<'a>>,
    /// By rule.
    pub(crate) firings: Vec<u32>,
    pub(crate) counters: HashMap<&'a str, i32>,
    /// Decisions, draws and throws.
    pub(crate) moves: u32,
}

impl Game {
    /// The tables are CSV, and `settings` is `KEY=VALUE; ...`.
    pub(crate) fn new(cards: &str, characters: &str, settings: &str) -> Self {
        let in_order: Vec<(&str, &str)> = settings.split("; ").filter_map(|it| it.split_once('=')).collect();
        let settings: HashMap<&str, &str> = in_order.iter().copied().collect();
        let number = |key: &str, usual: i32| settings.get(key).map_or(usual, |value| value.parse().unwrap());
        let is = |key: &str, value: &str| settings.get(key) == Some(&value);
        let (mut rules, mut counters) = (Vec::new(), HashMap::new());
        for &(key, value) in &in_order {
            if let Some(id) = key.strip_prefix("rules.").and_then(|rest| rest.strip_suffix(".when")) {
                rules.push(Rule::new(id, &settings));
            } else if let Some(id) = key.strip_prefix("counters.") {
                counters.insert(id.to_owned(), value.parse().unwrap());
            }
        }
        let mut in_play = Vec::new();
        for row in rows(cards) {
            if row["set"] == "core"
                || settings.get("expansions").is_some_and(|sets| sets.contains(&row["set"]))
            {
                in_play.extend(vec![Card::new(&row, number("target", 9)); row["copies"].parse().unwrap()]);
            }
        }
        Self {
            cards: in_play,
            characters: rows(characters).iter().map(Character::new).collect(),
            floors: number("floors", 5) as usize,
            rooms_per_floor: number("rooms_per_floor", 3) as usize,
            meter_cap: number("meter_cap", 6),
            carry_limit: number("carry_limit", 3) as usize,
            lich_health: number("lich_health", 6),
            stairs_shuffled_in: is("stairs", "shuffled-in"),
            lich_cards_run_out: is("lich_cards", "run-out"),
            rules,
            counters,
            reroll: !is("strategy.reroll", "false"),
            keep_luck: number("strategy.keep_luck", 6),
            margin: number("strategy.margin", 1),
            shortcuts: !is("strategy.shortcuts", "false"),
        }
    }

    /// The place of a rule among an outcome's firings.
    pub(crate) fn rule_place(&self, id: &str) -> Option<usize> {
        self.rules.iter().position(|rule| rule.id == id)
    }

    pub(crate) fn character_id(&self, character: usize) -> &str {
        &self.characters[character].id
    }

    /// `character` is a row of the table of characters, from 0.
    pub(crate) fn play(&self, rng: &mut Xoshiro256PlusPlus, character: usize) -> Outcome<'_> {
        Hero::new(self, &self.characters[character], rng).play()
    }
}
