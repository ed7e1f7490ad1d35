//! A variant's own rules, with their owners found among its characters and cards.

mod vocabulary;

use std::ops::{BitAnd, Not};

pub(super) use self::vocabulary::{AFTER_THROWS, Effect, Fact, IceLichRules, Moment};
use self::vocabulary::{AN_ITEM, AT_CARDS, DECKS};
use super::cards::{Card, Character, Deck};
use super::keys::{CARDS, CHARACTERS};
use crate::engine::own_rules::compile::{self, OwnerKind, RuleNames};
use crate::engine::own_rules::rule::{self, RuleSet};
use crate::engine::settings::Settings;
use crate::error::Problems;
use crate::schema::language::check::{IdList, Target};
use crate::schema::language::expression::Operand;
use crate::schema::language::vocabulary::{Form, Moments, Word};

pub(super) type Rule = rule::Rule<IceLichRules>;

/// Under own rules, a card's failure stands after this many re-rolls, so that every game ends.
pub(super) const MAX_REROLLS: i8 = 99;

/// When a rule is tried. Characters and cards are named by their places in the rules.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Owner {
    Everybody,
    Character(usize),
    /// While at least one copy is held.
    Item(u16),
    /// Once a copy has been found.
    Lore(u16),
    /// While it is being resolved.
    Card(u16),
    NotPlayed,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct OwnRules {
    pub(super) set: RuleSet<IceLichRules>,
    /// By rule.
    owners: Vec<Owner>,
    /// Whether any rule is tried while a card is being resolved.
    pub(super) at_cards: bool,
    /// Whether any rule reads which ability a card tests.
    pub(super) reads_roll: bool,
}

impl OwnRules {
    pub(super) fn new(
        settings: &Settings,
        characters: &[Character],
        cards: &[Card],
    ) -> Result<Self, Problems> {
        if settings.own_rules().next().is_none() && settings.counters.is_empty() {
            return Ok(Self::default());
        }
        let set = RuleSet::compile(settings, &names(settings))?;
        let all_characters = settings.tables[CHARACTERS].entries.len();
        let owner = |rule: &Rule| match rule.owner {
            None => Owner::Everybody,
            Some(index) if index < characters.len() => Owner::Character(index),
            Some(index) => {
                index.checked_sub(all_characters).map_or(Owner::NotPlayed, |card| card_owner(cards, card))
            }
        };
        Ok(Self {
            owners: set.rules.iter().map(owner).collect(),
            at_cards: set.rules.iter().any(|rule| AT_CARDS.contains(rule.moment.name())),
            reads_roll: set.rules.iter().any(|rule| reads(rule, Fact::Roll)),
            set,
        })
    }

    #[inline(always)]
    pub(super) fn owner(&self, rule: &Rule) -> Owner {
        self.owners[rule.index]
    }
}

impl Moment {
    pub(super) fn name(self) -> &'static str {
        Self::DECLARATIONS[self.index()].name
    }

    /// Whether its next rule is tried, in one game or in each of a block.
    #[inline(always)]
    pub(super) fn goes_on<T: Not<Output = T> + BitAnd<Output = T>>(self, alive: T, skipped: T) -> T {
        match self {
            Self::Losing => !alive,
            Self::Card => alive & !skipped,
            _ => alive,
        }
    }
}

fn card_owner(cards: &[Card], index: usize) -> Owner {
    match cards.get(index).map(|card| card.deck) {
        None => Owner::NotPlayed,
        Some(Deck::Item) => Owner::Item(index as u16),
        Some(Deck::Lore) => Owner::Lore(index as u16),
        Some(_) => Owner::Card(index as u16),
    }
}

static CHARACTER: OwnerKind = OwnerKind { noun: "a character", moments: Moments::All, presence: None };
static ITEM: OwnerKind = OwnerKind { noun: AN_ITEM, moments: Moments::All, presence: Some("{} is held") };
static LORE: OwnerKind =
    OwnerKind { noun: "lore", moments: Moments::All, presence: Some("{} has been found") };
static OTHER_CARD: OwnerKind =
    OwnerKind { noun: "a card", moments: AT_CARDS, presence: Some("the card is {}") };

/// Every character, then every card. Of each, those in play come first, so that their indices are their
/// places in the rules.
pub(super) fn names(settings: &Settings) -> RuleNames<IceLichRules> {
    let unknown_owner = "Name a character or a card by its id. `towerlab rules ice-lich` lists them.";
    let mut names = RuleNames { owners: Vec::new(), ids: Vec::new(), unknown_owner };
    for (place, fact) in [(CHARACTERS, Fact::Character), (CARDS, Fact::Card)] {
        let table = &settings.tables[place];
        let mut entries: Vec<_> = table.entries.iter().collect();
        entries.sort_by_key(|entry| !settings.plays(table, entry));
        for entry in &entries {
            let kind = match fact {
                Fact::Character => &CHARACTER,
                _ if entry.cells.is("deck", Deck::Item.id()) => &ITEM,
                _ if entry.cells.is("deck", Deck::Lore.id()) => &LORE,
                _ => &OTHER_CARD,
            };
            names.owners.push(compile::Owner { id: entry.id.clone(), name: entry.name().to_owned(), kind });
        }
        names.ids.push(IdList { fact, ids: entries.iter().map(|entry| entry.id.clone()).collect() });
    }
    names
}

pub(super) fn reads(rule: &Rule, fact: Fact) -> bool {
    rule.operands().any(|operand| operand == Operand::Fact(fact))
}

/// Whether a rule might take health or sanity to 0.
pub(super) fn can_kill(rule: &Rule) -> bool {
    rule.all_actions().any(|action| {
        let least_harmless = if action.form == Form::Set { 1 } else { 0 };
        matches!(action.target, Target::Effect(Effect::Health | Effect::Sanity))
            && action.amount.fixed().is_none_or(|amount| amount < least_harmless)
    })
}

pub(super) fn can_raise_luck(rule: &Rule) -> bool {
    rule.all_actions().any(|action| {
        action.target == Target::Effect(Effect::Luck) && action.amount.fixed().is_none_or(|amount| amount > 0)
    })
}

/// The value of the fact `deck`. Items and lore are never the card that a rule sees.
pub(super) fn deck_index(deck: Deck) -> i8 {
    DECKS.iter().position(|&name| name == deck.id()).map_or(-1, |index| index as i8)
}
