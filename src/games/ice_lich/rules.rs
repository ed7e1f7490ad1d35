//! The checked rules, in the form that play reads.

use super::cards::{Card, Character, Deck};
use super::columns::DeckColumns;
use super::keys::{CARDS, CHARACTERS, MAX_IN_A_DECK, MAX_SETS};
use super::own_rules::OwnRules;
use super::pace::Pace;
use crate::engine::settings::Settings;
use crate::error::{Problem, Problems};
use crate::schema::tables::{CORE, DataTable};
use crate::words::{counted, quoted, suggest};

/// A fight that is not over after this many cards is a stalemate.
pub(super) const MAX_FIGHT_CARDS: usize = 1000;
pub(super) const MAX_LICH_HEALTH: i8 = 30;
/// Lasting changes keep an ability within this, either way.
pub(super) const ABILITY_LIMIT: i8 = 60;

/// An ability, without gear, after a lasting change.
#[inline(always)]
pub(super) fn ability_after(ability: i8, change: i16) -> i8 {
    i16::from(ability).saturating_add(change).clamp((-ABILITY_LIMIT).into(), ABILITY_LIMIT.into()) as i8
}

/// The Lich's health after a card's change.
#[inline(always)]
pub(super) fn lich_after(health: i8, change: i8, least: i8) -> i8 {
    (health + change).max(least).min(MAX_LICH_HEALTH)
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Rules {
    pub(super) floors: u8,
    pub(super) rooms_per_floor: u8,
    pub(super) meter_cap: i8,
    pub(super) carry_limit: usize,
    pub(super) lich_health: i8,
    pub(super) lich_cards_run_out: bool,
    /// The floors, from the bottom, that get a stairs card.
    pub(super) floors_with_stairs: u8,
    pub(super) characters: Vec<Character>,
    /// The cards in play, in the order of their table.
    pub(super) cards: Vec<Card>,
    /// How many of them can cost health or sanity.
    pub(super) harmful: usize,
    /// Whether the scorecard tells those cards apart. It bears on no game.
    pub(super) counts_culprits: bool,
    decks: Decks,
    pub(super) columns: Columns,
    pub(super) own: OwnRules,
    pub(super) pace: Pace,
    no_card: Card,
}

/// By [`Deck`]: a place in the cards for every copy, with cards that play alike side by side.
type Decks = [Vec<u16>; Deck::ALL.len()];

/// The decks whose cards are resolved, by columns.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Columns {
    /// The room deck, then the stairs deck.
    pub(super) rooms: DeckColumns,
    pub(super) events: DeckColumns,
    pub(super) lore: DeckColumns,
    pub(super) lich: DeckColumns,
    /// For the moments that have no card.
    pub(super) none: DeckColumns,
}

impl Columns {
    fn new(cards: &[Card], decks: &Decks) -> Self {
        let deck = |deck: Deck| &decks[deck as usize][..];
        Self {
            rooms: DeckColumns::new(cards, &[deck(Deck::Room), deck(Deck::Stairs)].concat()),
            events: DeckColumns::new(cards, deck(Deck::Event)),
            lore: DeckColumns::new(cards, deck(Deck::Lore)),
            lich: DeckColumns::new(cards, deck(Deck::Lich)),
            none: DeckColumns::of_no_card(),
        }
    }
}

impl Rules {
    #[inline]
    pub(super) fn deck(&self, deck: Deck) -> &[u16] {
        &self.decks[deck as usize]
    }

    /// The card at this place, or a blank one for [`NO_CARD`](super::cards::NO_CARD).
    #[inline]
    pub(super) fn card(&self, index: u16) -> &Card {
        self.cards.get(usize::from(index)).unwrap_or(&self.no_card)
    }

    /// The room and stairs cards in the tower.
    pub(super) fn rooms(&self) -> usize {
        usize::from(self.floors) * usize::from(self.rooms_per_floor) + usize::from(self.floors_with_stairs)
    }

    /// The room and stairs cards on one floor, counted from 1.
    pub(super) fn cards_on(&self, floor: u8) -> u8 {
        self.rooms_per_floor + u8::from(floor <= self.floors_with_stairs)
    }

    /// Whether a climb can call for more events than the deck holds.
    #[inline]
    pub(super) fn events_can_run_out(&self) -> bool {
        self.deck(Deck::Event).len() < self.rooms()
    }

    /// All of them that the expert plans for, but for the characters.
    pub(super) fn as_planned(&self) -> Self {
        Self {
            lich_cards_run_out: false,
            counts_culprits: true,
            characters: Vec::new(),
            own: OwnRules::default(),
            pace: Pace::default(),
            ..self.clone()
        }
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
                if let Some(fault) = Character::over_cap(entry, number("meter_cap")) {
                    let place = fault.place.or_else(|| values.setting("meter_cap").place.clone());
                    problems.push(Problem { place, ..fault });
                }
                characters.push(Character::new(entry, place));
            }
        }
        if characters.is_empty() {
            problems.push(Problem::new("there is no character").fix("Add a row to the table of characters."));
        }
        problems.or(())?;

        let decks = decks(&cards, settings)?;
        let floors = values.int::<u8>("floors");
        Ok(Self {
            floors,
            rooms_per_floor: values.int("rooms_per_floor"),
            meter_cap: number("meter_cap"),
            carry_limit: values.int::<u8>("carry_limit").into(),
            lich_health: number("lich_health"),
            floors_with_stairs: decks[Deck::Stairs as usize].len().min(floors.saturating_sub(1).into()) as u8,
            lich_cards_run_out: values.is("lich_cards", "run-out"),
            own: OwnRules::new(settings, &characters, &cards)?,
            pace: Pace::new(values),
            no_card: Card::none(),
            columns: Columns::new(&cards, &decks),
            characters,
            cards,
            harmful,
            counts_culprits: true,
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
    let cause = format!("no card is in a set called {}", quoted(unknown));
    Err(settings.values.clash(&["expansions"], cause).fix(fix))
}

fn decks(cards: &[Card], settings: &Settings) -> Result<Decks, Problems> {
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
    let mut decks = Decks::default();
    for (index, card) in order {
        let joins_rooms = card.deck == Deck::Stairs && values.is("stairs", "shuffled-in");
        let deck = if joins_rooms { Deck::Room } else { card.deck };
        decks[deck as usize].extend(std::iter::repeat_n(index, card.copies));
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
