//! The decks as the odds see them, with cards that play alike counted together.

use std::collections::HashMap;

use crate::games::ice_lich::cards::{Deck, Face};
use crate::games::ice_lich::effect::EffectList;
use crate::games::ice_lich::rules::Rules;

/// Cards that play alike.
pub(in crate::games::ice_lich) struct CardKind {
    pub(in crate::games::ice_lich) deck: Deck,
    pub(in crate::games::ice_lich) face: Face,
    pub(super) copies: usize,
    /// Of a draw from its whole deck.
    pub(super) share: f64,
}

/// The decks, by kinds of card.
pub(in crate::games::ice_lich) struct Model {
    pub(in crate::games::ice_lich) kinds: Vec<CardKind>,
    /// By card.
    pub(in crate::games::ice_lich) kind_of: Vec<u16>,
    pub(super) carry_limit: usize,
}

impl Model {
    pub(in crate::games::ice_lich) fn new(rules: &Rules) -> Self {
        let (mut kinds, mut kind_of) = (Vec::<CardKind>::new(), vec![0; rules.cards.len()]);
        for deck in Deck::ALL {
            let (cards, mut known) = (rules.deck(deck), HashMap::new());
            for &card in cards {
                let face = &rules.card(card).face;
                let at = *known.entry(face).or_insert(kinds.len());
                if at == kinds.len() {
                    kinds.push(CardKind { deck, face: face.clone(), copies: 0, share: 0.0 });
                }
                kinds[at].copies += 1;
                kinds[at].share = kinds[at].copies as f64 / cards.len() as f64;
                kind_of[usize::from(card)] = at as u16;
            }
        }
        Self { kinds, kind_of, carry_limit: rules.carry_limit }
    }

    /// A deck's kinds, each with its place in `kinds`.
    pub(in crate::games::ice_lich) fn of(
        &self,
        deck: Deck,
    ) -> impl Iterator<Item = (u16, &CardKind)> + Clone {
        (0..).zip(&self.kinds).filter(move |(_, kind)| kind.deck == deck)
    }

    /// What an item restores or adds.
    pub(in crate::games::ice_lich) fn item(&self, kind: u16) -> &EffectList {
        &self.kinds[usize::from(kind)].face.effect.faces()[0]
    }
}
