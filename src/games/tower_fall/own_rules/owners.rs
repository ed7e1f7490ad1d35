//! Whose a rule may be: a class's or a seat's.

use super::vocabulary::{FOR_PLAYER, Fact, TowerFallWords, WITH_CHARACTER};
use crate::engine::own_rules::compile::{Owner, OwnerKind, RuleNames};
use crate::engine::own_rules::rule::Rule;
use crate::games::tower_fall::class::{Class, Classes};
use crate::games::tower_fall::pieces::{MAX_PLAYERS, Seat};
use crate::games::tower_fall::roster::{Roster, title};
use crate::schema::language::check::IdList;

pub(in crate::games::tower_fall) type OwnRule = Rule<TowerFallWords>;

static SEAT: OwnerKind = OwnerKind { noun: "a seat", moments: FOR_PLAYER, presence: None };
static CLASS: OwnerKind = OwnerKind { noun: "a class", moments: WITH_CHARACTER, presence: None };

/// The owners are every seat, played or not, and then the classes.
pub(in crate::games::tower_fall) fn names(roster: &Roster) -> RuleNames<TowerFallWords> {
    let classes: Vec<String> = roster.list().iter().map(|&class| roster.id(class).to_owned()).collect();
    let mut owners = Vec::new();
    for seat in (0..MAX_PLAYERS).map(Seat::at) {
        owners.push(Owner { id: seat.id(), name: format!("seat {}", seat.number()), kind: &SEAT });
    }
    for id in &classes {
        owners.push(Owner { id: id.clone(), name: format!("the {}", title(id)), kind: &CLASS });
    }
    RuleNames {
        owners,
        ids: vec![IdList { fact: Fact::Class, ids: classes }],
        unknown_owner: "Name a class, or a seat such as `seat-2`. List a class of your own in `new_classes`.",
    }
}

/// A note for each rule that competes for uses with a printed ability, which it was likely meant to replace.
pub(in crate::games::tower_fall) fn second_abilities(rules: &[OwnRule], printed: Classes) -> Vec<String> {
    let mut notes = Vec::new();
    for rule in rules.iter().filter(|rule| rule.limit.is_none()) {
        if let Some(class) = rule.ability_of().filter(|&class| printed.contains(class)) {
            notes.push(format!(
                "The rule `{}` shares its uses with the printed ability. To replace that, set `abilities.{}.enabled = false`.",
                rule.label.id,
                class.id()
            ));
        }
    }
    notes
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Holder {
    Everybody,
    Seat(Seat),
    Class(Class),
}

impl OwnRule {
    #[inline]
    pub(super) fn holder(&self) -> Holder {
        match self.owner {
            None => Holder::Everybody,
            Some(index) if index < MAX_PLAYERS => Holder::Seat(Seat::at(index)),
            Some(index) => Holder::Class(Class::ALL[index - MAX_PLAYERS]),
        }
    }

    /// The class whose ability it is, as an optional rule of that class.
    #[inline]
    pub(in crate::games::tower_fall) fn ability_of(&self) -> Option<Class> {
        match self.holder() {
            Holder::Class(class) if self.optional => Some(class),
            _ => None,
        }
    }
}
