//! Ice Lich against its rules: small decks whose course is certain or whose odds are known, and random ones.

mod any_rules;
mod best_play;
mod blocks;
mod copies;
mod effects;
mod feel;
mod invariants;
mod options;
mod own_rules;
mod rule_choices;
mod rules;
mod solving_rules;

use super::events::{Event, Observer};
use super::state::Ending;
use super::variant::Compiled;
use super::view::View;
use crate::config::variant::Variant;
use crate::engine::lanes::chosen_level;
use crate::stats::estimate::Estimate;
use crate::testing::{
    CardRow, assert_near, fails, figure, gives, passes, simulate, small_deck, two_dice, variant,
};

const HALE: [u8; 3] = [6, 6, 0];

fn compiled(variant: &Variant) -> Compiled {
    Compiled::new(&variant.settings).unwrap()
}

/// A game just after one of its events.
#[derive(Default)]
struct Snapshot {
    meters: [i8; 3],
    abilities: [i8; 3],
    items: Vec<u16>,
    lich_health: i8,
    cards_seen: u16,
    items_found: u16,
    lore_found: u16,
    luck_spent: u16,
}

/// One whole game.
struct Game {
    ending: Ending,
    state: Snapshot,
    events: Vec<Event>,
    /// The ids of the cards turned up.
    cards: Vec<String>,
}

impl Game {
    fn watched(compiled: &Compiled, number: u64) -> Self {
        let mut game = Self {
            ending: Ending::Stalemate,
            state: Snapshot::default(),
            events: Vec::new(),
            cards: Vec::new(),
        };
        game.ending = compiled.simulator_at(chosen_level()).watch(1, number, 0, &mut game).unwrap();
        game
    }

    fn meters(&self) -> [i8; 3] {
        self.state.meters
    }

    fn count(&self, test: fn(&Event) -> bool) -> usize {
        self.events.iter().filter(|event| test(event)).count()
    }

    fn declined(&self) -> bool {
        self.events.contains(&Event::Declined)
    }
}

impl Observer for Game {
    fn see(&mut self, event: Event, view: &View) {
        let (state, lane) = (view.state, view.lane());
        self.events.push(event);
        if event == Event::TurnedUp {
            self.cards.push(view.card().id().to_owned());
        }
        self.state = Snapshot {
            meters: view.meters().each(),
            abilities: view.own_abilities(),
            items: view.item_indices().collect(),
            lich_health: view.lich_health(),
            cards_seen: state.cards_seen[lane],
            items_found: state.items_found()[lane],
            lore_found: state.lore_found[lane],
            luck_spent: state.luck_spent[lane],
        };
    }
}

/// The cards, with a Lich that is always hit if they have none.
fn with_lich(cards: &[CardRow]) -> Vec<CardRow> {
    let lich = cards.iter().all(|card| card.deck != "lich").then(|| passes("lich", ""));
    cards.iter().cloned().chain(lich).collect()
}

fn games(cards: &[CardRow], meters: [u8; 3], settings: &str, count: u64) -> Vec<Game> {
    let compiled = compiled(&small_deck(&with_lich(cards), meters, settings).0);
    (1..=count).map(|number| Game::watched(&compiled, number)).collect()
}

fn game(cards: &[CardRow], meters: [u8; 3], settings: &str) -> Game {
    games(cards, meters, settings, 1).remove(0)
}

fn measured(cards: &[CardRow], meters: [u8; 3], settings: &str, metric: &str) -> Estimate {
    figure(&simulate(&small_deck(&with_lich(cards), meters, settings).0, 20_000), metric, "hero")
}
