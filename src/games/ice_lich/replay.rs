//! A game told move by move, in the rulebook's words.

use super::cards::Deck;
use super::effect::EffectList;
use super::events::{Ending, Event, Observer};
use super::meters::Meters;
use super::rules::{MAX_FIGHT_CARDS, Rules};
use super::state::State;
use crate::engine::game::{Part, Replay};
use crate::words::{capital, thousands};

pub(super) struct Narrator<'a> {
    rules: &'a Rules,
    parts: Vec<Part>,
    floor: u8,
}

fn meters(Meters { health, sanity, luck }: Meters) -> String {
    format!("health {health}, sanity {sanity}, luck {luck}")
}

impl<'a> Narrator<'a> {
    pub(super) fn new(rules: &'a Rules, character: usize) -> Self {
        let character = &rules.characters[character];
        let [str, dex, int] = character.abilities;
        let start =
            format!("{}: STR {str}, DEX {dex}, INT {int}; {}.", character.name, meters(character.meters));
        Self { rules, parts: vec![Part { title: "Set-up".to_owned(), moves: vec![start] }], floor: 0 }
    }

    pub(super) fn finish(self, ending: Ending, state: &State) -> Replay {
        let character = &self.rules.characters[state.character];
        let place = match state.spot.floor {
            floor if floor > self.rules.floors => "facing the Lich".to_owned(),
            floor => format!("on floor {floor}"),
        };
        let (name, card) = (&character.name, self.rules.card(state.card).name());
        let sentence = match ending {
            Ending::Win => {
                format!("A win: {name} destroys the Lich, with {} left.", meters(state.meters.meters()))
            }
            Ending::Death => format!("A loss: {name} dies {place}, to {card}."),
            Ending::Madness => format!("A loss: {name} goes mad {place}, to {card}."),
            Ending::Stalemate => {
                format!(
                    "A loss: {name} and the Lich are in a stalemate after {} cards.",
                    thousands(MAX_FIGHT_CARDS as u64)
                )
            }
        };
        Replay {
            subject: character.id.clone(),
            won: ending == Ending::Win,
            ending: sentence,
            parts: self.parts,
        }
    }

    fn sentence(&self, event: Event, state: &State) -> Option<String> {
        let (card, name) = (self.rules.card(state.card), |card| self.rules.card(card).name());
        Some(match event {
            Event::TurnedUp => {
                let roll = if card.has_roll() {
                    format!(", {} roll", card.face.roll).to_uppercase()
                } else {
                    String::new()
                };
                let optional = if card.is_optional() { ", optional" } else { "" };
                format!(
                    "{}: {}{}{optional}.",
                    capital(card.deck.id()),
                    card.name(),
                    roll.replace("ROLL", "roll").replace(" OR ", " or ")
                )
            }
            Event::Declined => "  Leaves it unresolved.".to_owned(),
            Event::Thrown(_) if !card.has_roll() => return None,
            Event::Thrown(dice) => {
                let (target, bonus) = (i16::from(card.face.target), card.face.roll.bonus(&state.bonuses));
                let result = if dice + bonus < target { "a failure" } else { "a success" };
                let sign = if bonus < 0 { '-' } else { '+' };
                format!(
                    "  Rolls {dice} {sign} {} = {} against {target}: {result}.",
                    bonus.abs(),
                    dice + bonus
                )
            }
            Event::LuckSpent => {
                format!("  Spends 1 luck to re-roll, leaving {}.", state.meters.meters().luck)
            }
            Event::DieRolled(face) => format!("  Rolls a d6: {}.", face + 1),
            Event::Changed(EffectList { meters: amounts, abilities, lich, no_event, .. }) => {
                let change =
                    EffectList { meters: amounts, abilities, lich, no_event, ..EffectList::default() };
                let lich = if lich == 0 {
                    String::new()
                } else {
                    format!("; the Lich has {} left", state.lich_health)
                };
                (!change.is_nothing()).then(|| {
                    format!(
                        "  {}. Now {}{lich}.",
                        capital(&change.to_string()),
                        meters(state.meters.meters())
                    )
                })?
            }
            Event::Found(found) if self.rules.card(found).deck == Deck::Lore => {
                format!("  Finds lore: {}.", name(found))
            }
            Event::Found(found) => match &self.rules.card(found).face.effect {
                effect if effect.is_nothing() => format!("  Finds an item: {}.", name(found)),
                effect => format!("  Finds an item: {} ({effect}).", name(found)),
            },
            Event::Drank(potion) => {
                format!("  Drinks {}. Now {}.", name(potion), meters(state.meters.meters()))
            }
            Event::Discarded(item) => format!("  Discards {}.", name(item)),
            Event::Shortcut { taken } => {
                format!("  {} the shortcut.", if taken { "Takes" } else { "Declines" })
            }
            Event::LichDamaged => format!("  The Lich takes 1 damage, and has {} left.", state.lich_health),
        })
    }
}

impl Observer for Narrator<'_> {
    const EVERY_MOVE: bool = true;

    fn see(&mut self, event: Event, state: &State) {
        if std::mem::replace(&mut self.floor, state.spot.floor) != self.floor {
            let title = if self.floor > self.rules.floors {
                "The Lich".to_owned()
            } else {
                format!("Floor {}", self.floor)
            };
            self.parts.push(Part { title, moves: Vec::new() });
        }
        let sentence = self.sentence(event, state);
        if let Some(part) = self.parts.last_mut() {
            part.moves.extend(sentence);
        }
    }
}
