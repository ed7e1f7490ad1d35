//! A deck by columns, and the card that each game of a block has turned up from it.

use super::cards::{Card, NO_CARD};
use super::effect::{Effect, EffectList};
use super::meters::{Meters, PerMeter};
use super::own_rules::deck_index;
use crate::engine::lanes::{ByteTable, Bytes, Lanes, Simd, TableIndex, Wide, simd};

/// What a list does besides changing meters, as flags in a byte.
pub(super) mod flag {
    /// It is a d6 table, and the face rolled has flags of its own.
    pub(in crate::games::ice_lich) const DIE: i8 = 1;
    /// It changes an ability or the Lich.
    pub(in crate::games::ice_lich) const LASTING: i8 = 1 << 1;
    pub(in crate::games::ice_lich) const LOSE_ITEM: i8 = 1 << 2;
    pub(in crate::games::ice_lich) const ITEM: i8 = 1 << 3;
    pub(in crate::games::ice_lich) const LORE: i8 = 1 << 4;
    pub(in crate::games::ice_lich) const SHORTCUT: i8 = 1 << 5;
    pub(in crate::games::ice_lich) const NO_EVENT: i8 = 1 << 6;
}

pub(super) fn flags_of(list: &EffectList) -> i8 {
    let flag_if = |condition: bool, flag: i8| if condition { flag } else { 0 };
    flag_if(list.abilities != [0; 3] || list.lich != 0, flag::LASTING)
        | flag_if(list.lose_item, flag::LOSE_ITEM)
        | flag_if(list.item, flag::ITEM)
        | flag_if(list.lore, flag::LORE)
        | flag_if(list.shortcut, flag::SHORTCUT)
        | flag_if(list.no_event, flag::NO_EVENT)
}

/// An effect or a penalty. A d6 table changes no meter until its die is rolled.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct ListColumns<T> {
    pub(super) meters: PerMeter<T>,
    pub(super) flags: T,
}

/// All about a card that play reads for every game at once.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct CardColumns<T> {
    /// See [`Roll::bits`](super::roll::Roll::bits).
    pub(super) roll: T,
    pub(super) target: T,
    /// 1 or 0.
    pub(super) optional: T,
    pub(super) stake: PerMeter<T>,
    pub(super) effect: ListColumns<T>,
    pub(super) penalty: ListColumns<T>,
}

/// A deck, with an entry for each copy of a card.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct DeckColumns {
    /// Places in the rules' cards.
    cards: Vec<u16>,
    harm_slots: Vec<u16>,
    tables: CardColumns<ByteTable>,
    /// For own rules: the two bytes of each of `cards`, and the value of the fact `deck`.
    low_bytes: ByteTable,
    high_bytes: ByteTable,
    decks: ByteTable,
}

impl DeckColumns {
    /// `deck` holds places in `cards`.
    pub(super) fn new(cards: &[Card], deck: &[u16]) -> Self {
        let copies: Vec<&Card> = deck.iter().map(|&card| &cards[usize::from(card)]).collect();
        let tables = CardColumns {
            roll: table(&copies, |card| card.face.roll.bits()),
            target: table(&copies, |card| card.face.target),
            optional: table(&copies, |card| card.face.optional.into()),
            stake: meter_tables(&copies, Card::stake),
            effect: list_tables(&copies, |card| &card.face.effect),
            penalty: list_tables(&copies, |card| &card.face.penalty),
        };
        Self {
            cards: deck.to_vec(),
            harm_slots: copies.iter().map(|card| card.harm_slot).collect(),
            tables,
            low_bytes: ByteTable::new(deck.iter().map(|&card| card as i8).collect()),
            high_bytes: ByteTable::new(deck.iter().map(|&card| (card >> u8::BITS) as i8).collect()),
            decks: table(&copies, |card| deck_index(card.deck)),
        }
    }

    pub(super) fn of_no_card() -> Self {
        Self { cards: vec![NO_CARD], ..Self::new(&[], &[]) }
    }

    /// By place in the deck.
    #[inline(always)]
    pub(super) fn harm_slots(&self) -> &[u16] {
        &self.harm_slots
    }
}

fn table(copies: &[&Card], entry: impl Fn(&Card) -> i8) -> ByteTable {
    ByteTable::new(copies.iter().map(|card| entry(card)).collect())
}

fn meter_tables(copies: &[&Card], meters: impl Fn(&Card) -> Meters) -> PerMeter<ByteTable> {
    PerMeter {
        health: table(copies, |card| meters(card).health),
        sanity: table(copies, |card| meters(card).sanity),
        luck: table(copies, |card| meters(card).luck),
    }
}

fn list_tables(copies: &[&Card], effect: fn(&Card) -> &Effect) -> ListColumns<ByteTable> {
    let meters = meter_tables(copies, |card| match effect(card) {
        Effect::Fixed(list) => list.meters,
        Effect::Die(_) => Meters::NONE,
    });
    let flags = table(copies, |card| match effect(card) {
        Effect::Fixed(list) => flags_of(list),
        Effect::Die(_) => flag::DIE,
    });
    ListColumns { meters, flags }
}

/// One card for each game, all from the same deck.
#[derive(Clone)]
pub(super) struct FaceUp<'a> {
    pub(super) deck: &'a DeckColumns,
    /// Each card's place in that deck. After changing them, call [`Self::read_cards`].
    pub(super) places: Lanes<u16>,
    pub(super) columns: CardColumns<Lanes<i8>>,
}

impl<'a> FaceUp<'a> {
    /// With no card read yet.
    pub(super) fn new(deck: &'a DeckColumns) -> Self {
        Self { deck, places: Lanes::all(0), columns: CardColumns::default() }
    }

    /// Fills the columns from the cards at `places`.
    #[simd]
    pub(super) fn read_cards<S: Simd>(&mut self, simd: S) {
        let (tables, found) = (&self.deck.tables, &mut self.columns);
        let index = TableIndex::new(simd, &self.places);
        tables.roll.read(index, &mut found.roll);
        tables.target.read(index, &mut found.target);
        tables.optional.read(index, &mut found.optional);
        read_meters(&tables.stake, index, &mut found.stake);
        read_meters(&tables.effect.meters, index, &mut found.effect.meters);
        tables.effect.flags.read(index, &mut found.effect.flags);
        read_meters(&tables.penalty.meters, index, &mut found.penalty.meters);
        tables.penalty.flags.read(index, &mut found.penalty.flags);
    }

    /// Each game's card, as its place in the rules' cards.
    #[inline(always)]
    pub(super) fn cards<S: Simd>(&self, simd: S) -> Wide<S> {
        Wide::from_parts(self.read(simd, &self.deck.low_bytes), self.read(simd, &self.deck.high_bytes))
    }

    /// The value of the fact `deck` in each game.
    #[inline(always)]
    pub(super) fn decks<S: Simd>(&self, simd: S) -> Bytes<S> {
        self.read(simd, &self.deck.decks)
    }

    #[inline(always)]
    fn read<S: Simd>(&self, simd: S, table: &ByteTable) -> Bytes<S> {
        let mut found = Lanes::all(0);
        table.read(TableIndex::new(simd, &self.places), &mut found);
        found.load(simd)
    }

    /// One game's card, as its place in the rules' cards.
    #[inline(always)]
    pub(super) fn card(&self, lane: usize) -> u16 {
        self.deck.cards[usize::from(self.places[lane])]
    }
}

#[inline(always)]
fn read_meters<S: Simd>(tables: &PerMeter<ByteTable>, index: TableIndex<S>, found: &mut PerMeter<Lanes<i8>>) {
    tables.health.read(index, &mut found.health);
    tables.sanity.read(index, &mut found.sanity);
    tables.luck.read(index, &mut found.luck);
}
