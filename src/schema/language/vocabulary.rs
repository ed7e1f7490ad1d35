//! The words that a game offers to own rules. Checking, errors and the manual all read these.

use std::fmt::Debug;

/// Ties a game's [`Vocabulary`] to the enums that it matches on.
pub(crate) trait Language: Clone + Debug + PartialEq + 'static {
    type Moment: Word;
    type Fact: Word;
    type Effect: Word;
    const VOCABULARY: &'static Vocabulary;
}

/// An enum made by [`declare_words`].
pub(crate) trait Word: Copy + Debug + PartialEq + Send + Sync + 'static {
    /// In the order of their declarations.
    const ALL: &'static [Self];

    fn index(self) -> usize;
}

/// Makes an enum and its `DECLARATIONS` from one list of `Variant => declaration`.
macro_rules! declare_words {
    ($(#[$meta:meta])* $vis:vis enum $name:ident: $kind:ty { $($variant:ident => $declaration:expr,)+ }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        $vis enum $name {
            $($variant,)+
        }

        impl $name {
            $vis const DECLARATIONS: &'static [$kind] = &[$($declaration,)+];
        }

        impl $crate::schema::language::vocabulary::Word for $name {
            const ALL: &'static [Self] = &[$(Self::$variant,)+];

            #[inline(always)]
            fn index(self) -> usize {
                self as usize
            }
        }
    };
}
pub(crate) use declare_words;

#[derive(Debug, PartialEq)]
pub(crate) struct Vocabulary {
    pub(crate) moments: &'static [RuleMoment],
    pub(crate) facts: &'static [RuleFact],
    pub(crate) effects: &'static [RuleEffect],
    /// The values of the column `whom`; none in a game for one.
    pub(crate) others: &'static [RuleOther],
    /// What the game calls one round, as in the limit `1 per ROUND`.
    pub(crate) round: &'static str,
    /// Whose a rule with no owner is, as it is read back.
    pub(crate) player: &'static str,
    /// A few rules as TOML, which `init` writes as comments.
    pub(crate) examples: &'static str,
}

impl Vocabulary {
    pub(super) fn fact(&self, name: &str) -> Option<&'static RuleFact> {
        self.facts.iter().find(|fact| fact.name == name)
    }

    pub(crate) fn moment_names(&self, moments: Moments) -> Vec<&'static str> {
        self.moments.iter().map(|moment| moment.name).filter(|name| moments.contains(name)).collect()
    }
}

/// Some of a game's moments, by name.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Moments {
    All,
    Only(&'static [&'static str]),
    Except(&'static [&'static str]),
}

impl Moments {
    pub(crate) fn contains(self, moment: &str) -> bool {
        match self {
            Self::All => true,
            Self::Only(names) => names.contains(&moment),
            Self::Except(names) => !names.contains(&moment),
        }
    }
}

/// A point in the game at which rules are tried.
#[derive(Debug, PartialEq)]
pub(crate) struct RuleMoment {
    pub(crate) name: &'static str,
    pub(crate) help: &'static str,
    /// What follows "when" as a rule is read back. If it comes for one player of several, `{}` is that player.
    pub(crate) words: &'static str,
    /// It comes once for the whole table. Its rules have no owner, read the first player's counters, and
    /// change every player's.
    pub(crate) for_table: bool,
}

impl RuleMoment {
    pub(crate) const fn new(name: &'static str, words: &'static str, help: &'static str) -> Self {
        Self { name, help, words, for_table: false }
    }

    pub(crate) const fn for_table(self) -> Self {
        Self { for_table: true, ..self }
    }
}

/// A way to say which other player a rule concerns.
#[derive(Debug, PartialEq)]
pub(crate) struct RuleOther {
    pub(crate) name: &'static str,
    pub(crate) moments: Moments,
    /// What [`THAT_PLAYER`] is first called as a rule is read back.
    pub(crate) words: &'static str,
    /// Whether the owner decides.
    pub(crate) is_chosen: bool,
    /// As in [`RuleEffect`], if it is the same player for everybody.
    pub(crate) singled_out_by: Option<&'static str>,
}

impl RuleOther {
    pub(crate) const fn new(name: &'static str, moments: Moments, words: &'static str) -> Self {
        Self { name, moments, words, is_chosen: false, singled_out_by: None }
    }
}

/// In the words of a fact or an effect: the player whom `whom` names.
pub(crate) const THAT_PLAYER: &str = "that player";

/// Something that a rule can read.
#[derive(Debug, PartialEq)]
pub(crate) struct RuleFact {
    pub(crate) name: &'static str,
    pub(crate) kind: FactKind,
    pub(crate) moments: Moments,
    pub(crate) help: &'static str,
    /// What it is called as a rule is read back. For a flag: `that it holds / that it does not`.
    pub(crate) words: &'static str,
    /// Whether it is a die's number of sides, so that `d20` beside it means 20 and is not thrown.
    pub(crate) is_sides: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum FactKind {
    Number,
    /// 1 or 0.
    Flag,
    /// One of these names. Its value is the name's index.
    Choice(&'static [&'static str]),
    /// One of the names that each variant lists for it. Its value is the name's index.
    Id,
}

impl RuleFact {
    pub(crate) const fn new(
        name: &'static str,
        kind: FactKind,
        moments: Moments,
        words: &'static str,
        help: &'static str,
    ) -> Self {
        Self { name, kind, moments, help, words, is_sides: false }
    }

    pub(crate) const fn sides(self) -> Self {
        Self { is_sides: true, ..self }
    }

    pub(crate) fn is_name(&self) -> bool {
        matches!(self.kind, FactKind::Choice(_) | FactKind::Id)
    }
}

/// A way to write an effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    /// `NAME`, whose amount is 1.
    Bare,
    /// `NAME X`.
    Amount,
    /// `NAME +X` or `NAME -X`.
    Add,
    /// `NAME = X`.
    Set,
}

impl Form {
    pub(crate) const ADD_OR_SET: &[Self] = &[Self::Add, Self::Set];

    /// A quantity after [`Self::Set`] or [`Self::Add`], before any bound.
    #[inline]
    pub(crate) fn changed(self, present: i32, amount: i32) -> i32 {
        if self == Self::Set { amount } else { present + amount }
    }

    /// An effect in each of these forms, between backticks.
    pub(crate) fn usages(name: &str, forms: &[Self]) -> Vec<String> {
        let mut usages = Vec::new();
        for form in forms {
            let endings: &[&str] = match form {
                Self::Bare => &[""],
                Self::Amount => &[" X"],
                Self::Add => &[" +X", " -X"],
                Self::Set => &[" = X"],
            };
            usages.extend(endings.iter().map(|ending| format!("`{name}{ending}`")));
        }
        usages
    }
}

/// Something that a rule can do.
#[derive(Debug, PartialEq)]
pub(crate) struct RuleEffect {
    /// One word or more.
    pub(crate) name: &'static str,
    pub(crate) forms: &'static [Form],
    pub(crate) moments: Moments,
    pub(crate) help: &'static str,
    /// As a rule is read back: the quantity that it raises, lowers or sets, or else what the player does, with
    /// a regular verb first and `{}` for the amount.
    pub(crate) words: &'static str,
    /// Who [`THAT_PLAYER`] is in a rule with no `whom`, if it can do without.
    pub(crate) usual_other: Option<&'static str>,
    /// The kind of owner that its rule must have, if any.
    pub(crate) owned_by: Option<&'static str>,
    /// If it changes one thing for the whole table, at a moment that comes for each player: the fact
    /// that singles one player out. A rule that would apply it again and again gets a note.
    pub(crate) singled_out_by: Option<&'static str>,
}

impl RuleEffect {
    pub(crate) const fn new(
        name: &'static str,
        forms: &'static [Form],
        moments: Moments,
        words: &'static str,
        help: &'static str,
    ) -> Self {
        Self { name, forms, moments, help, words, usual_other: None, owned_by: None, singled_out_by: None }
    }

    pub(crate) const fn usually_with(self, other: &'static str) -> Self {
        Self { usual_other: Some(other), ..self }
    }

    pub(crate) const fn owned_by(self, owner: &'static str) -> Self {
        Self { owned_by: Some(owner), ..self }
    }

    pub(crate) const fn singled_out_by(self, fact: &'static str) -> Self {
        Self { singled_out_by: Some(fact), ..self }
    }
}
