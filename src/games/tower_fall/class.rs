//! The classes. All that is known of a printed one is declared here, but for its effect in `abilities.rs`.

use std::sync::LazyLock;

/// Makes [`Class`], its ids and its `enabled` keys from one entry for each printed class.
macro_rules! declare {
    ($($(#[$doc:meta])* $class:ident, $id:literal, $ability:expr;)*) => {
        /// A character's class. Those of `new_classes` have no name here: see
        /// [`View::id_of`](super::View::id_of).
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Class {
            $($(#[$doc])* $class,)*
            #[doc(hidden)] New1, #[doc(hidden)] New2, #[doc(hidden)] New3, #[doc(hidden)] New4,
            #[doc(hidden)] New5, #[doc(hidden)] New6, #[doc(hidden)] New7, #[doc(hidden)] New8,
        }

        impl Class {
            pub(super) const PRINTED: &[Self] = &[$(Self::$class),*];
            /// The printed classes, then the places that `new_classes` fills in order.
            pub(super) const ALL: &[Self] = &[
                $(Self::$class,)*
                Self::New1, Self::New2, Self::New3, Self::New4, Self::New5, Self::New6, Self::New7, Self::New8,
            ];
        }

        const IDS: [&str; Class::COUNT] =
            [$($id,)* "new-1", "new-2", "new-3", "new-4", "new-5", "new-6", "new-7", "new-8"];
        const ABILITIES: &[Ability] = &[$($ability),*];

        /// What a key that takes a class allows.
        pub(super) const ANY_CLASS: &str = concat!($($id, ", ",)* "or one of `new_classes`");
        /// By printed class: the key that switches its ability off.
        pub(super) const ENABLED_KEYS: &[&str] = &[$(concat!("abilities.", $id, ".enabled")),*];
        /// The defaults of those keys, then of all others.
        pub(super) const DEFAULTS: &str = concat!(
            $("abilities.", $id, ".enabled = true\n",)*
            include_str!("../../../rules/built-in/tower-fall/rules.toml"),
        );
    };
}

declare! {
    /// Takes dice from other players' hands.
    Rogue, "rogue", Ability {
        offered: &[Timing::EmptyHand],
        needs: Need::RobbableHand,
        used: Use::AtFirstChance,
        told: "dice may be taken from other hands for this challenge",
    };
    /// Rebuilds on two dice.
    Barbarian, "barbarian", Ability {
        offered: &[Timing::BeforeAttempt],
        needs: Need::FallenTower,
        used: Use::AtFirstChance,
        told: "the tower's first two dice both stand on the table",
    };
    /// Revives lost dice.
    Cleric, "cleric", Ability {
        offered: &[Timing::BeforeAttempt, Timing::Falling],
        needs: Need::LostDie,
        used: Use::WhenShort,
        told: "lost dice may return",
    };
    /// Reduces a loss.
    Paladin, "paladin", Ability {
        offered: &[Timing::AnyFailure],
        needs: Need::Nothing,
        used: Use::AtFirstChance,
        told: "the failure costs fewer dice",
    };
    /// Overcomes a challenge by bringing every tower down.
    Berserker, "berserker", Ability {
        // `abilities.berserker.when` keeps one of the two.
        offered: &[Timing::BeforeAttempt, Timing::OwnFailure],
        needs: Need::Nothing,
        used: Use::AtRisk,
        told: "every tower comes down",
    };
    /// Changes the size of a die.
    Wizard, "wizard", Ability {
        offered: &[Timing::BeforeAttempt],
        needs: Need::UnstackedDie,
        used: Use::AtRisk,
        told: "a die changes size",
    };
    /// Evades a challenge.
    Bard, "bard", Ability {
        offered: &[Timing::BeforeAttempt],
        needs: Need::EvadableChallenge,
        used: Use::AtRisk,
        told: "the challenge is evaded",
    };
}

/// A printed ability.
pub(super) struct Ability {
    offered: &'static [Timing],
    needs: Need,
    used: Use,
    /// What a replay says of it.
    pub(super) told: &'static str,
}

/// When an ability is offered.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Timing {
    BeforeAttempt,
    /// The actor needs a die, and their hand is empty.
    EmptyHand,
    /// The player's own attempt has failed, and no dice have been lost yet.
    OwnFailure,
    /// Next after that, whoever has failed.
    AnyFailure,
    /// The player's own failure has emptied their pool.
    Falling,
}

/// What must hold for an ability to be offered.
#[derive(Clone, Copy)]
pub(super) enum Need {
    Nothing,
    /// A hand can be robbed, and the actor may not do so yet.
    RobbableHand,
    /// The player has no tower, and has had one brought down.
    FallenTower,
    LostDie,
    /// In anybody's hand.
    UnstackedDie,
    /// It is no harder than `abilities.bard.max_difficulty`.
    EvadableChallenge,
}

/// When a fixed strategy uses an ability before an attempt.
#[derive(Clone, Copy)]
pub(super) enum Use {
    AtFirstChance,
    /// The hand holds too few dice.
    WhenShort,
    /// The risk is at least `ability_risk`.
    AtRisk,
}

impl Class {
    pub(super) const COUNT: usize = Self::ALL.len();
    /// The most that `new_classes` may add.
    pub(super) const MAX_NEW: usize = Self::COUNT - Self::PRINTED.len();

    /// Its name in keys and results, such as `bard`. For the classes of `new_classes` it is `new-1`
    /// and so on, and [`View::id_of`](super::View::id_of) has the designer's names.
    pub fn id(self) -> &'static str {
        IDS[self.index()]
    }

    /// Its place in [`Self::ALL`].
    #[inline]
    pub(super) const fn index(self) -> usize {
        self as usize
    }

    /// `None` for a new class.
    pub(super) fn ability(self) -> Option<&'static Ability> {
        ABILITIES.get(self.index())
    }
}

/// A set of classes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Classes(u32);

/// A set's classes in order. Looking one up is quicker than counting bits.
#[derive(Clone, Copy)]
struct List {
    classes: [Class; Class::COUNT],
    len: u8,
}

impl List {
    const fn of(set: usize) -> Self {
        let mut list = Self { classes: [Class::ALL[0]; Class::COUNT], len: 0 };
        let mut index = 0;
        while index < Class::COUNT {
            if set >> index & 1 == 1 {
                list.classes[list.len as usize] = Class::ALL[index];
                list.len += 1;
            }
            index += 1;
        }
        list
    }
}

/// For each set of printed classes.
static PRINTED_LISTS: [List; 1 << Class::PRINTED.len()] = {
    let mut lists = [List::of(0); _];
    let mut set = 0;
    while set < lists.len() {
        lists[set] = List::of(set);
        set += 1;
    }
    lists
};

/// For every set. It is large, so it is made only once a new class is played.
static ALL_LISTS: LazyLock<Vec<List>> = LazyLock::new(|| (0..1 << Class::COUNT).map(List::of).collect());

/// The printed classes whose ability passes a test, as a constant expression.
macro_rules! classes_where {
    (|$ability:ident| $test:expr) => {{
        let (mut classes, mut index) = (Classes::NONE, 0);
        while index < ABILITIES.len() {
            let $ability = &ABILITIES[index];
            classes = classes.with_if(Class::ALL[index], $test);
            index += 1;
        }
        classes
    }};
}

impl Ability {
    const fn is_offered(&self, timing: Timing) -> bool {
        let mut index = 0;
        while index < self.offered.len() && self.offered[index] as u8 != timing as u8 {
            index += 1;
        }
        index < self.offered.len()
    }
}

impl Classes {
    pub(super) const NONE: Self = Self(0);
    pub(super) const ALL: Self = Self::first(Class::COUNT);

    /// The first so many of [`Class::ALL`].
    pub(super) const fn first(count: usize) -> Self {
        Self((1 << count) - 1)
    }

    pub(super) const fn offered(timing: Timing) -> Self {
        classes_where!(|ability| ability.is_offered(timing))
    }

    pub(super) const fn needing(need: Need) -> Self {
        classes_where!(|ability| ability.needs as u8 == need as u8)
    }

    pub(super) const fn used(when: Use) -> Self {
        classes_where!(|ability| ability.used as u8 == when as u8)
    }

    /// Whether this class is one of them.
    #[inline]
    pub fn contains(self, class: Class) -> bool {
        self.0 >> class.index() & 1 == 1
    }

    /// Each of them, in the rulebook's order and then in that of `new_classes`.
    #[inline]
    pub fn list(self) -> &'static [Class] {
        let list = match PRINTED_LISTS.get(self.0 as usize) {
            Some(list) => list,
            None => self.list_with_new_classes(),
        };
        &list.classes[..usize::from(list.len)]
    }

    #[cold]
    #[inline(never)]
    fn list_with_new_classes(self) -> &'static List {
        &ALL_LISTS[self.0 as usize]
    }

    #[inline]
    pub(super) const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The first of them. There must be one.
    #[inline]
    pub(super) fn earliest(self) -> Class {
        Class::ALL[self.0.trailing_zeros() as usize]
    }

    /// A number that tells it from every other set.
    pub(super) fn bits(self) -> u32 {
        self.0
    }

    #[inline]
    pub(super) const fn with(self, class: Class) -> Self {
        self.with_if(class, true)
    }

    #[inline]
    pub(super) const fn with_if(self, class: Class, joins: bool) -> Self {
        Self(self.0 | (joins as u32) << class.index())
    }

    #[inline]
    pub(super) const fn without(self, class: Class) -> Self {
        Self(self.0 & !(1 << class.index()))
    }

    #[inline]
    pub(super) const fn and(self, others: Self) -> Self {
        Self(self.0 | others.0)
    }

    #[inline]
    pub(super) const fn among(self, others: Self) -> Self {
        Self(self.0 & others.0)
    }

    #[inline]
    pub(super) const fn less(self, others: Self) -> Self {
        self.less_if(others, true)
    }

    #[inline]
    pub(super) const fn less_if(self, others: Self, leave: bool) -> Self {
        Self(self.0 & !(others.0 * leave as u32))
    }

    pub(super) fn of(classes: impl IntoIterator<Item = Class>) -> Self {
        classes.into_iter().fold(Self::NONE, Self::with)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_set_lists_its_classes_in_order() {
        for set in (0..=Classes::ALL.0).map(Classes) {
            assert!(set.list().iter().eq(Class::ALL.iter().filter(|&&class| set.contains(class))));
        }
        assert!(Class::ALL.iter().enumerate().all(|(place, class)| class.index() == place));
    }
}
