//! Gives the words of a cell their meanings, at one moment of one game.

use std::ops::RangeInclusive;

use super::ambiguity::lookalike;
use super::english::Said;
use super::expression::{Expression, MAX_VALUE, Operand, Operator, Tree};
use super::mistake::{Mistake, Span};
use super::syntax::{EffectNode, KEYWORDS, Node, NodeKind, Sign, THEIR, dice_in, parse_effects};
use super::table::MAX_CHOICES;
use super::vocabulary::{
    FactKind, Form, Language, Moments, RuleEffect, RuleMoment, THAT_PLAYER, Vocabulary, Word,
};
use crate::words::{kebab, listed, nearest, quoted, suggest, thousands};

pub(crate) const DIE_SIDES: RangeInclusive<u8> = 2..=100;
const DICE_AT_ONCE: RangeInclusive<u8> = 1..=20;

/// The rule's own number, and the column that holds it.
pub(crate) const N: &str = "n";

/// One effect of a rule. `NAME -X` adds the negative of `X`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Action<L: Language> {
    pub(crate) target: Target<L::Effect>,
    pub(crate) form: Form,
    pub(crate) amount: Expression<L::Fact>,
}

/// Effects that are applied together.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ActionList<L: Language> {
    pub(crate) actions: Vec<Action<L>>,
    /// Each in words, with a regular verb first.
    pub(crate) deeds: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Target<E> {
    Effect(E),
    /// The player's counter with this index.
    Counter(u8),
}

/// The names that a fact of [`FactKind::Id`] may have in one variant.
pub(crate) struct IdList<F> {
    pub(crate) fact: F,
    pub(crate) ids: Vec<String>,
}

/// The names that one variant gives its rules.
pub(crate) struct Scope<'a, L: Language> {
    pub(crate) ids: &'a [IdList<L::Fact>],
    pub(crate) counters: &'a [&'a str],
    /// The counters that are only ever 0 or 1.
    pub(crate) switches: &'a [&'a str],
}

impl<L: Language> Scope<'_, L> {
    pub(super) fn counter(&self, name: &str) -> Option<u8> {
        self.counters.iter().position(|&counter| counter == name).map(|index| index as u8)
    }

    pub(super) fn names(&self, fact: L::Fact) -> Vec<&str> {
        if let FactKind::Choice(choices) = L::VOCABULARY.facts[fact.index()].kind {
            return choices.to_vec();
        }
        let lists = self.ids.iter().filter(|list| list.fact == fact);
        lists.flat_map(|list| &list.ids).map(String::as_str).collect()
    }
}

/// Checks the cells of one rule. It goes on in `conditions.rs`.
pub(crate) struct Checker<'a, L: Language> {
    moment: &'static RuleMoment,
    pub(super) scope: &'a Scope<'a, L>,
    n: Option<i32>,
    /// The kind of the rule's owner, if it has one.
    pub(crate) owned_by: Option<&'static str>,
    pub(crate) has_whom: bool,
    /// Whether a cell so far has named `n`, or the other player.
    pub(crate) names_n: bool,
    pub(crate) names_other: bool,
    /// An effect so far such as `gain d6`, which reads as one die but throws for the number of dice.
    pub(crate) throws_for_dice: Option<&'static str>,
    /// Whether a number beside `and` or `or` can mean only "is not 0" in the cell at hand.
    pub(super) joins_numbers: bool,
}

/// Whether a word already means something in a game's rules, so that no counter may have it.
pub(crate) fn is_reserved(vocabulary: &Vocabulary, word: &str) -> bool {
    // Users' counters had these names before the games did. A counter hides the game's word.
    if ["top", "discard"].contains(&word) {
        return false;
    }
    KEYWORDS.contains(&word)
        || [N, "min", "max", "true", "false"].contains(&word)
        || dice_in(word).is_some()
        || vocabulary.fact(word).is_some()
        || vocabulary.effects.iter().any(|effect| effect.name == word)
}

/// A sentence on where something may stand, which begins with `start`.
pub(crate) fn only_at(start: &str, vocabulary: &Vocabulary, moments: Moments) -> String {
    let names: Vec<String> = vocabulary.moment_names(moments).into_iter().map(quoted).collect();
    format!("{start} only at {}.", listed(&names, "and"))
}

impl<'a, L: Language> Checker<'a, L> {
    pub(crate) fn new(moment: L::Moment, scope: &'a Scope<'a, L>, n: Option<i32>) -> Self {
        Self {
            moment: &L::VOCABULARY.moments[moment.index()],
            scope,
            n,
            owned_by: None,
            has_whom: false,
            names_n: false,
            names_other: false,
            throws_for_dice: None,
            joins_numbers: false,
        }
    }

    /// The lists among which the player chooses; none for an empty cell.
    pub(crate) fn actions(&mut self, text: &str) -> Result<Box<[ActionList<L>]>, Mistake> {
        self.joins_numbers = false;
        let mut lists = Vec::new();
        for effects in if text.is_empty() { Vec::new() } else { parse_effects(text)? } {
            let span = effects[0].span.clone();
            if !lists.is_empty() && self.moment.for_table {
                let cause = format!("this is a choice, but nobody chooses at `{}`", self.moment.name);
                return Err(Mistake::new(span, cause, "Keep one list, or use a moment of each player's."));
            }
            if lists.len() == MAX_CHOICES {
                let cause = format!("this is past the limit of {MAX_CHOICES} choices");
                return Err(Mistake::new(span, cause, "Take one out."));
            }
            let mut list = ActionList { actions: Vec::new(), deeds: Vec::new() };
            for effect in effects {
                let action = self.action(effect, text)?;
                list.actions.push(action.checked);
                list.deeds.push(action.words);
            }
            lists.push(list);
        }
        Ok(lists.into())
    }

    fn action(&mut self, effect: EffectNode, text: &str) -> Result<Said<Action<L>>, Mistake> {
        let EffectNode { mut words, sign, mut amount, span } = effect;
        let name_of = |count: usize| words[..count].iter().map(|it| &*it.text).collect::<Vec<_>>().join(" ");
        let is_known = |name: &str| {
            L::VOCABULARY.effects.iter().any(|effect| effect.name == name)
                || self.scope.counter(name).is_some()
        };
        let (mut name, all_but_last) = (name_of(words.len()), name_of(words.len() - 1));
        if amount.is_none() && !is_known(&name) && is_known(&all_but_last) {
            (name, amount) = (all_but_last, words.pop().map(Node::from));
        }
        let name_span = span.start..words[words.len() - 1].span.end;
        let (target, forms) = self.target(&name, name_span)?;
        let form = match sign {
            Some(Sign::Plus | Sign::Minus) => Form::Add,
            Some(Sign::Equals) => Form::Set,
            None if amount.is_some() => Form::Amount,
            None => Form::Bare,
        };
        if !forms.contains(&form) {
            let fix = format!("Write {}.", listed(&Form::usages(&name, forms), "or"));
            return Err(Mistake::new(span, format!("`{name}` is not written this way"), fix));
        }
        let mut usual_other = None;
        if let Target::Effect(effect) = target {
            let effect = &L::VOCABULARY.effects[effect.index()];
            self.check_needs(effect, span)?;
            usual_other = effect.usual_other.filter(|_| !self.has_whom);
            if effect.words.contains("die|dice") && amount.as_ref().is_some_and(Node::is_bare_dice) {
                self.throws_for_dice = Some(effect.name);
            }
        }
        let mut amount = amount.map_or(Ok(Tree::number(1)), |amount| self.value(&amount, text))?;
        if let Some(Sign::Minus) = sign {
            amount = Tree::join(Operator::Subtract, Tree::number(0), amount);
        }
        let words = self
            .scope
            .action_in_words(target, form, &amount)
            .replace(THAT_PLAYER, usual_other.unwrap_or(THAT_PLAYER));
        Ok(Said { checked: Action { target, form, amount: amount.expression() }, words })
    }

    fn target(&self, name: &str, span: Span) -> Result<(Target<L::Effect>, &'static [Form]), Mistake> {
        if let Some(counter) = self.scope.counter(name) {
            return Ok((Target::Counter(counter), Form::ADD_OR_SET));
        }
        let effects = L::VOCABULARY.effects;
        let is_fact = L::VOCABULARY.fact(name).is_some();
        let Some(index) = effects.iter().position(|effect| effect.name == name) else {
            let here = effects.iter().filter(|effect| effect.moments.contains(self.moment.name));
            let known = self.with_counters(here.map(|effect| effect.name));
            let fix = match is_fact {
                true => format!("It can only be read. The effects here are {}.", listed(&known, "and")),
                false => fix_for_unknown(name, &known, effects.iter().map(|effect| effect.name)),
            };
            return Err(Mistake::new(span, format!("{} is not an effect", quoted(name)), fix));
        };
        let moments = effects[index].moments;
        if is_fact && !moments.contains(self.moment.name) {
            let cause = format!("`{name}` cannot be changed at `{}`", self.moment.name);
            let fix = only_at(&format!("`{name}` can be changed"), L::VOCABULARY, moments);
            return Err(Mistake::new(span, cause, fix));
        }
        self.check_moment(name, moments, span)?;
        Ok((Target::Effect(L::Effect::ALL[index]), effects[index].forms))
    }

    /// Some effects need an owner of one kind, or another player.
    fn check_needs(&mut self, effect: &RuleEffect, span: Span) -> Result<(), Mistake> {
        if let Some(kind) = effect.owned_by.filter(|&kind| self.owned_by != Some(kind)) {
            let cause = format!("`{}` stands only in a rule that {kind} owns", effect.name);
            return Err(Mistake::new(span, cause, format!("Name {kind} in `owner`.")));
        }
        self.names_other |= effect.usual_other.is_some();
        if effect.words.contains(THAT_PLAYER) && effect.usual_other.is_none() {
            self.name_other(span)?;
        }
        Ok(())
    }

    fn name_other(&mut self, span: Span) -> Result<(), Mistake> {
        self.names_other = true;
        if self.has_whom {
            return Ok(());
        }
        let others: Vec<&str> = L::VOCABULARY.others.iter().map(|other| other.name).collect();
        let fix = format!("Set `whom` to {}.", listed(&others, "or"));
        Err(Mistake::new(span, "this concerns another player, but the rule does not say which", fix))
    }

    fn check_moment(&self, name: &str, moments: Moments, span: Span) -> Result<(), Mistake> {
        if moments.contains(self.moment.name) {
            return Ok(());
        }
        let fix = only_at(&format!("`{name}` exists"), L::VOCABULARY, moments);
        Err(Mistake::new(span, format!("there is no `{name}` at `{}`", self.moment.name), fix))
    }

    pub(super) fn value(&mut self, node: &Node, text: &str) -> Result<Tree<L::Fact>, Mistake> {
        if let Some(lookalike) = lookalike(node, text) {
            return Err(lookalike.mistake);
        }
        let span = node.span.clone();
        match &node.kind {
            NodeKind::Number(Some(number @ ..=MAX_VALUE)) => Ok(Tree::number(*number)),
            NodeKind::Number(_) => {
                let cause = format!("this is past the limit of {}", thousands(MAX_VALUE as u64));
                Err(Mistake::new(span, cause, "Use a smaller number."))
            }
            &NodeKind::Dice { count, sides } => dice(count, sides, span),
            NodeKind::Word(word) => self.word(word, span),
            NodeKind::Quoted => {
                let names = L::VOCABULARY.facts.iter().filter(|fact| fact.is_name());
                let names: Vec<String> = names.map(|fact| quoted(fact.name)).collect();
                let fix =
                    format!("A name can only be compared, by `==` or `!=`, with {}.", listed(&names, "or"));
                Err(Mistake::new(span, "a name stands where a number should be", fix))
            }
            NodeKind::Not(inner) => Ok(self.statement(inner, text)?.negated()),
            NodeKind::Negate(inner) => {
                Ok(Tree::join(Operator::Subtract, Tree::number(0), self.value(inner, text)?))
            }
            NodeKind::Binary(Operator::And | Operator::Or, ..) => self.joined(node, text),
            NodeKind::Binary(operator, left, right) => self.binary(*operator, left, right, text),
        }
    }

    pub(super) fn binary(
        &mut self,
        operator: Operator,
        left: &Node,
        right: &Node,
        text: &str,
    ) -> Result<Tree<L::Fact>, Mistake> {
        if matches!(operator, Operator::Equal | Operator::NotEqual) {
            for (one, other) in [(left, right), (right, left)] {
                if let Some(fact) = self.name_fact(one)? {
                    let name = Tree::number(self.name_index(fact, other, text)? as i32);
                    return Ok(Tree::join(operator, Tree::Leaf(Operand::Fact(fact)), name));
                }
            }
        }
        let mut side = |node: &Node, other: &Node| match node.kind {
            NodeKind::Dice { count: Some(1), sides: Some(sides) }
                if operator.compares() && !node.is_bracketed && self.is_sides(other) =>
            {
                Ok(Tree::number(sides.into()))
            }
            _ => self.value(node, text),
        };
        Ok(Tree::join(operator, side(left, right)?, side(right, left)?))
    }

    /// Whether a node names a fact that is a die's number of sides.
    pub(super) fn is_sides(&self, node: &Node) -> bool {
        let NodeKind::Word(word) = &node.kind else { return false };
        self.scope.counter(word).is_none() && L::VOCABULARY.fact(word).is_some_and(|it| it.is_sides)
    }

    /// The fact that a node names, if its values are names.
    pub(super) fn name_fact(&self, node: &Node) -> Result<Option<L::Fact>, Mistake> {
        let NodeKind::Word(word) = &node.kind else { return Ok(None) };
        let facts = L::VOCABULARY.facts;
        let Some(index) = facts.iter().position(|fact| fact.name == word && fact.is_name()) else {
            return Ok(None);
        };
        self.check_moment(word, facts[index].moments, node.span.clone())?;
        Ok(Some(L::Fact::ALL[index]))
    }

    fn name_index(&self, fact: L::Fact, node: &Node, text: &str) -> Result<usize, Mistake> {
        let (names, fact_name) = (self.scope.names(fact), L::VOCABULARY.facts[fact.index()].name);
        let written = &text[node.span.clone()];
        let id = kebab(written);
        let index = names.iter().position(|&name| name == id);
        let is_name = matches!(node.kind, NodeKind::Word(_) | NodeKind::Dice { .. } | NodeKind::Quoted);
        let fix = match index {
            Some(index) if is_name => return Ok(index),
            Some(_) => format!("Put it in single quotes: `'{id}'`."),
            None => suggest(&id, &names),
        };
        let cause = match is_name {
            true => format!("`{fact_name}` is never {}", quoted(written)),
            false => format!("`{fact_name}` is a name, and {} is read as a number", quoted(written)),
        };
        Err(Mistake::new(node.span.clone(), cause, fix))
    }

    fn word(&mut self, word: &str, span: Span) -> Result<Tree<L::Fact>, Mistake> {
        if let Some(counter) = self.scope.counter(word) {
            return Ok(Tree::Leaf(Operand::Counter(counter)));
        }
        let facts = L::VOCABULARY.facts;
        if let Some(index) = facts.iter().position(|fact| fact.name == word) {
            self.check_moment(word, facts[index].moments, span.clone())?;
            if word.starts_with(THEIR) {
                self.name_other(span.clone())?;
            }
            let fact = L::Fact::ALL[index];
            if facts[index].is_name() {
                let example = self.scope.names(fact).first().copied().unwrap_or_default();
                let fix = format!("Compare it by `==` or `!=`, as in `{word} == '{example}'`.");
                return Err(Mistake::new(span, format!("`{word}` is a name, not a number"), fix));
            }
            return Ok(Tree::Leaf(Operand::Fact(fact)));
        }
        match word {
            "true" => Ok(Tree::number(1)),
            "false" => Ok(Tree::number(0)),
            N => {
                self.names_n = true;
                let lacking = Mistake::new(span, "this rule has no `n`", "Give it one, as in `n = 2`.");
                self.n.map(Tree::number).ok_or(lacking)
            }
            _ => {
                let cause = format!("{} is not a fact or a counter", quoted(word));
                Err(Mistake::new(span, cause, self.fix_for(word)))
            }
        }
    }

    fn fix_for(&self, word: &str) -> String {
        let facts = L::VOCABULARY.facts;
        if ["min", "max"].contains(&word) {
            return format!("Write `{word}(a, b)`.");
        }
        for (declared, &fact) in facts.iter().zip(L::Fact::ALL) {
            if self.scope.names(fact).contains(&word) {
                return format!("It is a name. Write `{} == {word}`.", declared.name);
            }
        }
        let here = facts.iter().filter(|fact| fact.moments.contains(self.moment.name));
        let known = self.with_counters(here.map(|fact| fact.name));
        fix_for_unknown(word, &known, facts.iter().map(|fact| fact.name))
    }

    fn with_counters(&self, names: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
        names.chain(self.scope.counters.iter().copied()).collect()
    }
}

/// `known` are the names that may stand at this moment, and `all` those of every moment.
fn fix_for_unknown<'a>(word: &str, known: &[&'a str], all: impl Iterator<Item = &'a str>) -> String {
    match nearest(word, known.iter().copied().chain(all)) {
        Some(likely) => format!("Did you mean `{likely}`?"),
        None => format!("Use {}, or declare it under [counters].", known.join(", ")),
    }
}

/// That many dice, added.
fn dice<F: Copy>(count: Option<u8>, sides: Option<u8>, span: Span) -> Result<Tree<F>, Mistake> {
    let Some(sides) = sides.filter(|sides| DIE_SIDES.contains(sides)) else {
        let fix = format!("Dice run from d{} to d{}.", DIE_SIDES.start(), DIE_SIDES.end());
        return Err(Mistake::new(span, "there is no such die", fix));
    };
    let Some(count) = count.filter(|count| DICE_AT_ONCE.contains(count)) else {
        let fix = format!("Throw from {} to {} dice at once.", DICE_AT_ONCE.start(), DICE_AT_ONCE.end());
        return Err(Mistake::new(span, "this number of dice is outside the limits", fix));
    };
    let die = || Tree::Leaf(Operand::Die(sides));
    Ok((1..count).fold(die(), |sum, _| Tree::join(Operator::Add, sum, die())))
}
