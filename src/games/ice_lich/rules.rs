//! The checked rules, in the form that play reads.

use super::cards::{Card, Character, Deck};
use super::keys::{CARDS, CHARACTERS, MAX_IN_A_DECK, MAX_SETS};
use super::meters::Packed;
use super::pack::Item;
use super::quick::Turn;
use crate::engine::settings::Settings;
use crate::error::{Problem, Problems};
use crate::schema::tables::{CORE, DataTable};
use crate::words::{counted, quoted, suggest};

/// A fight that is not over after this many cards is a stalemate.
pub(super) const MAX_FIGHT_CARDS: usize = 1000;
pub(super) const MAX_LICH_HEALTH: i8 = 30;
/// Lasting changes keep an ability within this, either way.
pub(super) const ABILITY_LIMIT: i8 = 60;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Rules {
    pub(super) floors: u8,
    pub(super) rooms_per_floor: u8,
    pub(super) meter_cap: i8,
    /// The same, for each meter.
    pub(super) caps: Packed,
    pub(super) carry_limit: usize,
    pub(super) lich_health: i8,
    /// The floors, from the bottom, that get a stairs card.
    pub(super) floors_with_stairs: u8,
    pub(super) characters: Vec<Character>,
    /// The cards in play, in the order of their table.
    pub(super) cards: Vec<Card>,
    /// How many of them can cost health or sanity.
    pub(super) harmful: usize,
    /// By [`Deck`]: every copy, with cards that play alike side by side.
    decks: [Vec<Turn>; 6],
    /// The same for the item deck, as it is held.
    pub(super) items: Vec<Item>,
}

impl Rules {
    #[inline]
    pub(super) fn deck(&self, deck: Deck) -> &[Turn] {
        &self.decks[deck as usize]
    }

    #[inline]
    pub(super) fn card(&self, index: u16) -> &Card {
        &self.cards[usize::from(index)]
    }

    /// The room and stairs cards in the tower.
    pub(super) fn rooms(&self) -> usize {
        usize::from(self.floors) * usize::from(self.rooms_per_floor) + usize::from(self.floors_with_stairs)
    }

    pub(super) fn new(settings: &Settings) -> Result<Self, Problems> {
        let (values, mut problems) = (&settings.values, Problems::default());
        let number = |name| values.int::<i8>(name);
        let (card_table, character_table) = (&settings.tables[CARDS], &settings.tables[CHARACTERS]);
        problems.keep(check_sets(settings));

        let mut cards = Vec::new();
        for entry in &card_table.entries {
            let card = problems.keep(Card::new(entry, number("target")));
            cards.extend(card.filter(|_| settings.plays(card_table, entry)));
        }
        let harmful = cards.iter().filter(|card| card.can_harm()).count();
        let mut slots = 0..;
        for card in &mut cards {
            card.harm_slot = if card.can_harm() { slots.next().unwrap_or_default() } else { harmful as u16 };
        }

        let mut characters = Vec::new();
        for (place, entry) in character_table.entries.iter().enumerate() {
            if settings.plays(character_table, entry) {
                let fault = Character::over_cap(entry, number("meter_cap"));
                let place_of_cap = values.setting("meter_cap").place.clone();
                fault
                    .into_iter()
                    .for_each(|it| problems.push(Problem { place: it.place.or(place_of_cap.clone()), ..it }));
                characters.push(Character::new(entry, place));
            }
        }
        if characters.is_empty() {
            problems.push(Problem::new("there is no character").fix("Add a row to the table of characters."));
        }
        problems.or(())?;

        let decks = decks(&cards, settings)?;
        let floors = values.int::<u8>("floors");
        let worst = decks.iter().flatten().map(Turn::worst_loss).max().unwrap_or(0);
        let item =
            |turn: &Turn| Item::new(turn.card, &cards[usize::from(turn.card)], number("meter_cap"), worst);
        Ok(Self {
            floors,
            rooms_per_floor: values.int("rooms_per_floor"),
            meter_cap: number("meter_cap"),
            caps: Packed::all(number("meter_cap")),
            carry_limit: values.int::<u8>("carry_limit").into(),
            lich_health: number("lich_health"),
            floors_with_stairs: decks[Deck::Stairs as usize].len().min(floors.saturating_sub(1).into()) as u8,
            items: decks[Deck::Item as usize].iter().map(item).collect(),
            characters,
            cards,
            harmful,
            decks,
        })
    }
}

fn check_sets(settings: &Settings) -> Result<(), Problem> {
    let mut sets: Vec<&str> = settings.tables.iter().flat_map(DataTable::expansions).collect();
    sets.sort_unstable();
    sets.dedup();
    if sets.len() >= MAX_SETS {
        let cause = format!("the tables have {} sets with core, and the limit is {MAX_SETS}", sets.len() + 1);
        return Err(Problem::new(cause).fix("Check the `set` column for slips, or merge some sets."));
    }
    let chosen = settings.values.get("expansions").names();
    let Some(unknown) = chosen.into_iter().find(|set| *set != CORE && !sets.contains(set)) else {
        return Ok(());
    };
    let fix =
        if sets.is_empty() { "Every card is in the core set.".to_owned() } else { suggest(unknown, &sets) };
    Err(settings
        .values
        .clash(&["expansions"], format!("no card is in a set called {}", quoted(unknown)))
        .fix(fix))
}

fn decks(cards: &[Card], settings: &Settings) -> Result<[Vec<Turn>; 6], Problems> {
    let (values, mut problems) = (&settings.values, Problems::default());
    for deck in Deck::ALL {
        let size: usize = cards.iter().filter(|card| card.deck == deck).map(|card| card.copies).sum();
        if size > MAX_IN_A_DECK {
            let cause =
                format!("the {} deck has {}, and the limit is 1,000", deck.id(), counted(size, "card"));
            return Err(Problem::new(cause).fix("Lower some cards' `copies`.").into());
        }
    }
    let mut order: Vec<(u16, &Card)> = (0..).zip(cards).collect();
    order.sort_by_cached_key(|(_, card)| card.likeness());
    let mut decks: [Vec<Turn>; 6] = Default::default();
    for (index, card) in order {
        let joins_rooms = card.deck == Deck::Stairs && values.is("stairs", "shuffled-in");
        let deck = if joins_rooms { Deck::Room } else { card.deck };
        decks[deck as usize].extend(std::iter::repeat_n(Turn::new(index, card), card.copies));
    }
    let (floors, each) = (values.int::<u8>("floors"), values.int::<u8>("rooms_per_floor"));
    let (needed, rooms) = (usize::from(floors) * usize::from(each), decks[Deck::Room as usize].len());
    if needed > rooms {
        let cause = format!(
            "{} of {each} rooms need {needed} room cards, but {rooms} are in play",
            counted(floors.into(), "floor")
        );
        let fix = "Lower `floors` or `rooms_per_floor`, or add room cards or an expansion.";
        problems.push(values.clash(&["floors", "rooms_per_floor"], cause).fix(fix));
    }
    if decks[Deck::Lich as usize].is_empty() {
        problems.push(
            Problem::new("no Lich card is in play").fix("Add a card whose deck is `lich`, in the core set."),
        );
    }
    problems.or(decks)
}
