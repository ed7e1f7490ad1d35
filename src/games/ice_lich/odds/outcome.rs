//! Every kit that can arise, and what each kind of card can do to it.

use std::collections::HashMap;

use super::kit::{Kit, Phase};
use crate::games::ice_lich::cards::Deck;
use crate::games::ice_lich::cards::Face;
use crate::games::ice_lich::effect::{Effect, EffectList};
use crate::games::ice_lich::meters::Meters;
use crate::games::ice_lich::roll::{self, Bonuses};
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
    carry_limit: usize,
}

impl Model {
    pub(in crate::games::ice_lich) fn new(rules: &Rules) -> Self {
        let (mut kinds, mut kind_of) = (Vec::<CardKind>::new(), vec![0; rules.cards.len()]);
        for deck in Deck::ALL {
            let (turns, mut known) = (rules.deck(deck), HashMap::new());
            for turn in turns {
                let face = &rules.card(turn.card).face;
                let at = *known.entry(face).or_insert(kinds.len());
                if at == kinds.len() {
                    kinds.push(CardKind { deck, face: face.clone(), copies: 0, share: 0.0 });
                }
                kinds[at].copies += 1;
                kinds[at].share = kinds[at].copies as f64 / turns.len() as f64;
                kind_of[usize::from(turn.card)] = at as u16;
            }
        }
        Self { kinds, kind_of, carry_limit: rules.carry_limit }
    }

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

/// Where play goes on from, once a card is done.
#[derive(Clone, Copy)]
pub(super) enum Next {
    Onward,
    PastEvent,
    Shortcut,
}

/// What follows, as a tree whose leaves are positions.
pub(super) enum OutcomeTree {
    Won,
    /// Play goes on with the kit at this place.
    Then(Next, usize),
    /// The meters change first, which may lose the game.
    After(Meters, Box<OutcomeTree>),
    Chance(Vec<(f64, OutcomeTree)>),
    /// The player chooses.
    Best(Vec<OutcomeTree>),
}

/// One kind of card, met with one kit.
pub(super) struct Encounter {
    pub(super) chance: f64,
    pub(super) success: OutcomeTree,
    pub(super) failure: OutcomeTree,
}

/// The kits of one phase, and all that can happen to each.
pub(in crate::games::ice_lich) struct Space {
    phase: Phase,
    pub(in crate::games::ice_lich) kits: Vec<Kit>,
    places: HashMap<Kit, usize>,
    /// By kind, then by kit; empty for kinds that are not met in this phase.
    pub(super) encounters: Vec<Vec<Encounter>>,
    /// By kit: each kind of potion held, and the kit that is left after drinking one. Their order is
    /// the one that [`Choice::Drink`](super::Choice::Drink) counts in.
    pub(in crate::games::ice_lich) potions: Vec<Vec<(u16, usize)>>,
    /// Places in `kits`, those with fewer items first.
    pub(super) order: Vec<usize>,
    /// The passes over one kit's meters that one card from each deck takes, summed over kits.
    pub(in crate::games::ice_lich) passes: usize,
}

impl Space {
    /// Every kit that can follow from these. `None` if there are more than `most_kits`, or if
    /// `passes` would be more than `most_passes`.
    pub(in crate::games::ice_lich) fn explore(
        model: &Model,
        phase: Phase,
        starts: &[Kit],
        (most_kits, most_passes): (usize, usize),
    ) -> Option<Self> {
        let met = |deck| {
            if phase.is_fight {
                deck == Deck::Lich
            } else {
                matches!(deck, Deck::Room | Deck::Event | Deck::Stairs)
            }
        };
        let met: Vec<usize> = (0..model.kinds.len()).filter(|&kind| met(model.kinds[kind].deck)).collect();
        let encounters = model.kinds.iter().map(|_| Vec::new()).collect();
        let mut space = Self {
            phase,
            kits: Vec::new(),
            places: HashMap::new(),
            encounters,
            potions: Vec::new(),
            order: Vec::new(),
            passes: 0,
        };
        starts.iter().for_each(|&kit| _ = space.place(kit));
        while let Some(&kit) = space.kits.get(space.potions.len()) {
            let mut potions: Vec<(u16, usize)> = Vec::new();
            for (slot, &item) in kit.items().iter().enumerate() {
                if model.item(item).meters != Meters::NONE && potions.iter().all(|&(known, _)| known != item)
                {
                    potions.push((item, space.place(kit.without(slot))));
                }
            }
            for &kind in &met {
                let encounter =
                    Builder { model, space: &mut space, most_passes }.encounter(kit, &model.kinds[kind].face);
                space.encounters[kind].push(encounter);
                space.passes += 2 + 2 * potions.len();
                if space.kits.len() > most_kits || space.passes > most_passes {
                    return None;
                }
            }
            space.potions.push(potions);
        }
        space.order = (0..space.kits.len()).collect();
        space.order.sort_by_key(|&place| space.kits[place]);
        Some(space)
    }

    fn place(&mut self, kit: Kit) -> usize {
        let kit = self.phase.standard(kit);
        *self.places.entry(kit).or_insert_with(|| {
            self.kits.push(kit);
            self.kits.len() - 1
        })
    }

    /// The place of a kit that has arisen in play.
    pub(in crate::games::ice_lich) fn find(&self, kit: Kit) -> Option<usize> {
        self.places.get(&self.phase.standard(kit)).copied()
    }

    /// Frees what only the working out needs.
    pub(in crate::games::ice_lich) fn finished(self) -> Self {
        Self { encounters: Vec::new(), ..self }
    }
}

/// Follows the rules for applying a list, in their order.
struct Builder<'a> {
    model: &'a Model,
    space: &'a mut Space,
    most_passes: usize,
}

impl Builder<'_> {
    fn encounter(&mut self, kit: Kit, face: &Face) -> Encounter {
        let mut bonuses = Bonuses::new(kit.abilities);
        kit.items().iter().for_each(|&item| bonuses.raise(self.model.item(item).abilities.map(i16::from)));
        let damage = i8::from(self.space.phase.is_fight);
        let mut apply =
            |effect, damage| self.apply(kit, effect, &|this, kit, change| this.item(kit, change, damage));
        Encounter {
            chance: roll::chance(i16::from(face.target) - face.roll.bonus(&bonuses)),
            success: apply(&face.effect, damage),
            failure: apply(&face.penalty, 0),
        }
    }

    /// Meters, abilities, the Lich and a lost item, for each face; then whatever `rest` adds.
    fn apply(
        &mut self,
        kit: Kit,
        effect: &Effect,
        rest: &dyn Fn(&mut Self, Kit, &EffectList) -> OutcomeTree,
    ) -> OutcomeTree {
        let faces = effect.faces();
        let outcomes = faces.chunk_by(PartialEq::eq).map(|alike| {
            let rest = rest(self, self.space.phase.changed(kit, &alike[0]), &alike[0]);
            (alike.len() as f64 / faces.len() as f64, self.after(alike[0].meters, rest))
        });
        Self::chance(outcomes.collect())
    }

    fn chance(mut outcomes: Vec<(f64, OutcomeTree)>) -> OutcomeTree {
        if outcomes.len() == 1 { outcomes.swap_remove(0).1 } else { OutcomeTree::Chance(outcomes) }
    }

    fn after(&mut self, change: Meters, rest: OutcomeTree) -> OutcomeTree {
        self.space.passes += 2;
        if change == Meters::NONE { rest } else { OutcomeTree::After(change, Box::new(rest)) }
    }

    /// An item is drawn from those not held, and one is given up if that is too many.
    fn item(&mut self, kit: Kit, change: &EffectList, damage: i8) -> OutcomeTree {
        let model = self.model;
        let left = |(item, kind): (u16, &CardKind)| {
            (item, kind.copies - kit.items().iter().filter(|&&held| held == item).count())
        };
        let draws = model.of(Deck::Item).filter(|_| change.item).map(left).filter(|&(_, copies)| copies > 0);
        let total: usize = draws.clone().map(|(_, copies)| copies).sum();
        if total == 0 {
            return self.lore(kit, change, damage);
        }
        let outcomes = draws.map(|(item, copies)| {
            let kit = kit.with(item);
            let outcome = if kit.items().len() <= model.carry_limit {
                self.lore(kit, change, damage)
            } else {
                let give_up = |(slot, &item): (usize, &u16)| {
                    let rest = self.lore(kit.without(slot), change, damage);
                    self.after(model.item(item).meters, rest)
                };
                OutcomeTree::Best(kit.items().iter().enumerate().map(give_up).collect())
            };
            (copies as f64 / total as f64, outcome)
        });
        Self::chance(outcomes.collect())
    }

    fn lore(&mut self, kit: Kit, change: &EffectList, damage: i8) -> OutcomeTree {
        let draws = self.model.of(Deck::Lore).filter(|_| change.lore);
        // Past the limit the tree is of no use, so it need not grow.
        if draws.clone().next().is_none() || self.space.passes > self.most_passes {
            return self.onward(kit, change, damage);
        }
        let rest = |this: &mut Self, kit, _: &EffectList| this.onward(kit, change, damage);
        Self::chance(draws.map(|(_, lore)| (lore.share, self.apply(kit, &lore.face.effect, &rest))).collect())
    }

    fn onward(&mut self, mut kit: Kit, change: &EffectList, damage: i8) -> OutcomeTree {
        self.space.passes += 1;
        kit.lich -= damage;
        if kit.lich <= 0 {
            return OutcomeTree::Won;
        }
        let place = self.space.place(kit);
        let onward = OutcomeTree::Then(if change.no_event { Next::PastEvent } else { Next::Onward }, place);
        if change.shortcut {
            OutcomeTree::Best(vec![onward, OutcomeTree::Then(Next::Shortcut, place)])
        } else {
            onward
        }
    }
}
