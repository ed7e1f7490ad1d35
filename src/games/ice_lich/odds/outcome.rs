//! Every kit that can arise, and what each kind of card can do to it.

use super::kit::{Kit, KitMap};
use super::model::Model;
use super::phase::Phase;
use crate::games::ice_lich::cards::{Deck, Face};
use crate::games::ice_lich::effect::{Effect, EffectList};
use crate::games::ice_lich::meters::Meters;
use crate::games::ice_lich::throw::Challenge;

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
    Chance(Box<[Branch]>),
    /// The player chooses.
    Best(Box<[OutcomeTree]>),
}

/// One of the ways in which chance can go.
pub(super) struct Branch {
    pub(super) chance: f64,
    pub(super) outcome: OutcomeTree,
}

/// One kind of card, met with one kit.
pub(super) struct Encounter {
    pub(super) chance: f64,
    pub(super) success: OutcomeTree,
    pub(super) failure: OutcomeTree,
}

/// Drinking one kind of potion from a kit.
pub(in crate::games::ice_lich) struct Drink {
    pub(in crate::games::ice_lich) potion: u16,
    /// The place of the kit that is left.
    pub(super) kit_left: usize,
}

/// The most that a [`Space`] may have of each.
#[derive(Clone, Copy)]
pub(in crate::games::ice_lich) struct Limits {
    pub(in crate::games::ice_lich) kits: usize,
    pub(in crate::games::ice_lich) passes: usize,
}

/// The kits of one phase, and all that can happen to each.
pub(in crate::games::ice_lich) struct Space {
    phase: Phase,
    pub(in crate::games::ice_lich) kits: Vec<Kit>,
    places: KitMap<usize>,
    /// By kind, then by kit; empty for kinds that are not met in this phase.
    pub(super) encounters: Vec<Vec<Encounter>>,
    /// By kit: one for each kind of potion held, in the order that `Choice::Drink` counts in.
    pub(in crate::games::ice_lich) drinks: Vec<Vec<Drink>>,
    /// Places in `kits`, those with fewer items first.
    pub(super) order: Vec<usize>,
    /// The passes over one kit's meters that one card from each deck takes, summed over kits.
    pub(in crate::games::ice_lich) passes: usize,
}

impl Space {
    /// Every kit that can follow from these, or `None` if that passes the limits.
    pub(in crate::games::ice_lich) fn explore(
        model: &Model,
        phase: Phase,
        starts: &[Kit],
        limits: Limits,
    ) -> Option<Self> {
        let met: Vec<usize> =
            (0..model.kinds.len()).filter(|&kind| phase.draws_from(model.kinds[kind].deck)).collect();
        let mut space = Self {
            phase,
            kits: Vec::new(),
            places: KitMap::default(),
            encounters: model.kinds.iter().map(|_| Vec::new()).collect(),
            drinks: Vec::new(),
            order: Vec::new(),
            passes: 0,
        };
        for &kit in starts {
            space.place(kit);
        }
        // A kit has been explored once it has its drinks.
        while let Some(&kit) = space.kits.get(space.drinks.len()) {
            let drinks = space.drinks_from(model, kit);
            for &kind in &met {
                let mut builder = Builder { model, space: &mut space, most_passes: limits.passes };
                let encounter = builder.encounter(kit, &model.kinds[kind].face);
                space.encounters[kind].push(encounter);
                // One pass for the card and one for each drink, both before a throw and after a failure.
                space.passes += 2 * (1 + drinks.len());
                if space.kits.len() > limits.kits || space.passes > limits.passes {
                    return None;
                }
            }
            space.drinks.push(drinks);
        }
        space.order = (0..space.kits.len()).collect();
        space.order.sort_by_key(|&place| space.kits[place]);
        Some(space)
    }

    fn drinks_from(&mut self, model: &Model, kit: Kit) -> Vec<Drink> {
        let mut drinks: Vec<Drink> = Vec::new();
        for (slot, &item) in kit.items().iter().enumerate() {
            if model.item(item).meters != Meters::NONE && drinks.iter().all(|drink| drink.potion != item) {
                drinks.push(Drink { potion: item, kit_left: self.place(kit.without(slot)) });
            }
        }
        drinks
    }

    /// The place of a kit, which is added if it is new.
    fn place(&mut self, kit: Kit) -> usize {
        let kit = self.phase.standard(kit);
        let fingerprint = self.phase.fingerprint(kit.items().iter().copied(), kit.abilities, kit.lich);
        *self.places.entry(fingerprint).or_insert_with(|| {
            self.kits.push(kit);
            self.kits.len() - 1
        })
    }

    /// The place of a kit that has arisen in play.
    pub(in crate::games::ice_lich) fn find(&self, kit: Kit) -> Option<usize> {
        self.find_parts(kit.items().iter().copied(), kit.abilities, kit.lich)
    }

    /// The same, from the kit's parts.
    #[inline(always)]
    pub(in crate::games::ice_lich) fn find_parts(
        &self,
        items: impl Iterator<Item = u16>,
        abilities: [i8; 3],
        lich: i8,
    ) -> Option<usize> {
        self.places.get(&self.phase.fingerprint(items, abilities, lich)).copied()
    }
}

/// Follows the rules for applying a list, in their order.
struct Builder<'a> {
    model: &'a Model,
    space: &'a mut Space,
    most_passes: usize,
}

/// What is still to come of a card's list once its meters, abilities, Lich and lost item are done.
#[derive(Clone, Copy)]
struct Remainder {
    list: EffectList,
    /// What the Lich takes afterwards.
    damage: i8,
}

/// Each different list of an effect, with its chance.
fn lists(effect: &Effect) -> impl Iterator<Item = (&EffectList, f64)> {
    let faces = effect.faces();
    faces.chunk_by(PartialEq::eq).map(|alike| (&alike[0], alike.len() as f64 / faces.len() as f64))
}

fn by_chance(mut branches: Vec<Branch>) -> OutcomeTree {
    if branches.len() == 1 { branches.swap_remove(0).outcome } else { OutcomeTree::Chance(branches.into()) }
}

impl Builder<'_> {
    fn encounter(&mut self, kit: Kit, face: &Face) -> Encounter {
        let mut abilities = kit.abilities.map(i16::from);
        for &item in kit.items() {
            for (ability, bonus) in abilities.iter_mut().zip(self.model.item(item).abilities) {
                *ability += i16::from(bonus);
            }
        }
        Encounter {
            chance: face.challenge(abilities).map_or(1.0, Challenge::chance),
            success: self.apply(kit, &face.effect, self.space.phase.is_fight.into()),
            failure: self.apply(kit, &face.penalty, 0),
        }
    }

    fn apply(&mut self, kit: Kit, effect: &Effect, damage: i8) -> OutcomeTree {
        let mut branches = Vec::new();
        for (&list, chance) in lists(effect) {
            let rest = self.item(self.space.phase.changed(kit, &list), Remainder { list, damage });
            branches.push(Branch { chance, outcome: self.after(list.meters, rest) });
        }
        by_chance(branches)
    }

    fn after(&mut self, change: Meters, rest: OutcomeTree) -> OutcomeTree {
        // One pass to move the meters, and one to weigh the result.
        self.space.passes += 2;
        if change == Meters::NONE { rest } else { OutcomeTree::After(change, Box::new(rest)) }
    }

    /// An item is drawn from those not held.
    fn item(&mut self, kit: Kit, remainder: Remainder) -> OutcomeTree {
        let model = self.model;
        let copies_left = |item: u16| {
            model.kinds[usize::from(item)].copies - kit.items().iter().filter(|&&held| held == item).count()
        };
        let mut drawable = Vec::new();
        if remainder.list.item {
            drawable.extend(model.of(Deck::Item).map(|(item, _)| item).filter(|&item| copies_left(item) > 0));
        }
        if drawable.is_empty() {
            return self.lore(kit, remainder);
        }
        let total: usize = drawable.iter().map(|&item| copies_left(item)).sum();
        let mut branches = Vec::new();
        for item in drawable {
            let mut with_item = kit;
            with_item.add(item);
            let chance = copies_left(item) as f64 / total as f64;
            branches.push(Branch { chance, outcome: self.make_room(with_item, remainder) });
        }
        by_chance(branches)
    }

    /// Over the limit, the player gives up any one item.
    fn make_room(&mut self, kit: Kit, remainder: Remainder) -> OutcomeTree {
        if kit.items().len() <= self.model.carry_limit {
            return self.lore(kit, remainder);
        }
        let mut choices = Vec::new();
        for (slot, &item) in kit.items().iter().enumerate() {
            let rest = self.lore(kit.without(slot), remainder);
            choices.push(self.after(self.model.item(item).meters, rest));
        }
        OutcomeTree::Best(choices.into())
    }

    fn lore(&mut self, kit: Kit, remainder: Remainder) -> OutcomeTree {
        let model = self.model;
        let draws = remainder.list.lore && model.of(Deck::Lore).next().is_some();
        // Past the limit the tree is of no use, so it need not grow.
        if !draws || self.space.passes > self.most_passes {
            return self.onward(kit, remainder);
        }
        let mut cards = Vec::new();
        for (_, lore) in model.of(Deck::Lore) {
            let mut faces = Vec::new();
            for (list, chance) in lists(&lore.face.effect) {
                let rest = self.onward(self.space.phase.changed(kit, list), remainder);
                faces.push(Branch { chance, outcome: self.after(list.meters, rest) });
            }
            cards.push(Branch { chance: lore.share, outcome: by_chance(faces) });
        }
        by_chance(cards)
    }

    fn onward(&mut self, mut kit: Kit, Remainder { list, damage }: Remainder) -> OutcomeTree {
        self.space.passes += 1;
        kit.lich -= damage;
        if kit.lich <= 0 {
            return OutcomeTree::Won;
        }
        let place = self.space.place(kit);
        let onward = OutcomeTree::Then(if list.no_event { Next::PastEvent } else { Next::Onward }, place);
        if list.shortcut {
            OutcomeTree::Best([onward, OutcomeTree::Then(Next::Shortcut, place)].into())
        } else {
            onward
        }
    }
}
