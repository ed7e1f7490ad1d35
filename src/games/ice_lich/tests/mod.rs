//! Ice Lich against its rules: small decks whose course is certain or whose odds are known, and random ones.

mod best_play;
mod effects;
mod invariants;
mod options;
mod rules;

use super::events::{Ending, Event, Observer};
use super::state::State;
use super::variant::Compiled;
use crate::config::variant::Variant;
use crate::stats::estimate::Estimate;
use crate::testing::{CardRow, assert_near, fails, figure, gives, passes, simulate, small_deck, two_dice};

const HALE: [u8; 3] = [6, 6, 0];

fn compiled(variant: &Variant) -> Compiled {
    Compiled::new(&variant.settings).unwrap()
}

/// One whole game.
struct Game {
    ending: Ending,
    state: State,
    events: Vec<Event>,
    /// The ids of the cards turned up.
    cards: Vec<String>,
}

impl Game {
    fn meters(&self) -> [i8; 3] {
        self.state.meters.meters().each()
    }

    fn count(&self, test: fn(&Event) -> bool) -> usize {
        self.events.iter().filter(|event| test(event)).count()
    }

    fn declined(&self) -> bool {
        self.events.contains(&Event::Declined)
    }
}

impl Observer for Vec<(Event, u16)> {
    const EVERY_MOVE: bool = true;

    fn see(&mut self, event: Event, state: &State) {
        self.push((event, state.card));
    }
}

/// The cards, with a Lich that is always hit if they have none.
fn with_lich(cards: &[CardRow]) -> Vec<CardRow> {
    let lich = cards.iter().all(|card| card.deck != "lich").then(|| passes("lich", ""));
    cards.iter().cloned().chain(lich).collect()
}

fn games(cards: &[CardRow], meters: [u8; 3], settings: &str, count: u64) -> Vec<Game> {
    let compiled = compiled(&small_deck(&with_lich(cards), meters, settings).0);
    let mut worker = compiled.mixed();
    let play = |game| {
        let mut seen = Vec::new();
        worker.deal(1, game);
        let ending = worker.watch(game, 0, &mut seen).unwrap();
        let turned = seen.iter().filter(|(event, _)| *event == Event::TurnedUp);
        let cards = turned.map(|&(_, card)| compiled.rules.card(card).id().to_owned()).collect();
        Game {
            ending,
            state: worker.table.state.clone(),
            events: seen.iter().map(|it| it.0).collect(),
            cards,
        }
    };
    (1..=count).map(play).collect()
}

fn game(cards: &[CardRow], meters: [u8; 3], settings: &str) -> Game {
    games(cards, meters, settings, 1).remove(0)
}

fn measured(cards: &[CardRow], meters: [u8; 3], settings: &str, metric: &str) -> Estimate {
    figure(&simulate(&small_deck(&with_lich(cards), meters, settings).0, 20_000), metric, "hero")
}
