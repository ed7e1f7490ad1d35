//! Gives the words of a cell their meanings, at one moment of one game.

use std::ops::RangeInclusive;

use super::expression::{Condition, Expression, MAX_VALUE, Operand, Operator, Tree};
use super::mistake::{Mistake, Span};
use super::syntax::{EffectNode, KEYWORDS, Node, NodeKind, Sign, parse_condition, parse_effects};
use super::vocabulary::{FactKind, Form, Language, Moments, Vocabulary, Word};
use crate::words::{kebab, listed, nearest, quoted, suggest, thousands};

pub(crate) const DIE_SIDES: RangeInclusive<u8> = 2..=100;

/// The rule's own number, and the column that holds it.
pub(crate) const N: &str = "n";

/// One effect of a rule. `NAME -X` adds the negative of `X`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Action<L: Language> {
    pub(crate) target: Target<L::Effect>,
    pub(crate) form: Form,
    pub(crate) amount: Expression<L::Fact>,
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

/// Checks the cells of one rule.
pub(crate) struct Checker<'a, L: Language> {
    moment: &'static str,
    ids: &'a [IdList<L::Fact>],
    counters: &'a [&'a str],
    n: Option<i32>,
    /// Whether a cell so far has named `n`.
    pub(crate) names_n: bool,
    /// Whether a cell so far has a bare number beside `and` or `or`, as in `a == 1 or 2`.
    pub(crate) has_loose_number: bool,
}

/// Whether a word already means something in a game's rules, so that no counter may have it.
pub(crate) fn is_reserved(vocabulary: &Vocabulary, word: &str) -> bool {
    KEYWORDS.contains(&word)
        || [N, "min", "max", "true", "false"].contains(&word)
        || die_digits(word).is_some()
        || vocabulary.facts.iter().any(|fact| fact.name == word)
        || vocabulary.effects.iter().any(|effect| effect.name == word)
}

fn die_digits(word: &str) -> Option<&str> {
    word.strip_prefix('d').filter(|digits| !digits.is_empty() && digits.bytes().all(|it| it.is_ascii_digit()))
}

/// A sentence on where something may stand, which begins with `start`.
pub(crate) fn only_at(start: &str, vocabulary: &Vocabulary, moments: Moments) -> String {
    let names: Vec<String> = vocabulary.moment_names(moments).into_iter().map(quoted).collect();
    format!("{start} only at {}.", listed(&names, "and"))
}

impl<'a, L: Language> Checker<'a, L> {
    pub(crate) fn new(
        moment: L::Moment,
        ids: &'a [IdList<L::Fact>],
        counters: &'a [&'a str],
        n: Option<i32>,
    ) -> Self {
        let moment = L::VOCABULARY.moments[moment.index()].name;
        Self { moment, ids, counters, n, names_n: false, has_loose_number: false }
    }

    /// An empty cell always holds.
    pub(crate) fn condition(&mut self, text: &str) -> Result<Condition<L::Fact>, Mistake> {
        if text.is_empty() {
            return Ok(Condition { clauses: Box::default() });
        }
        Ok(self.value(&parse_condition(text)?, text)?.condition())
    }

    pub(crate) fn actions(&mut self, text: &str) -> Result<Box<[Action<L>]>, Mistake> {
        if text.is_empty() {
            return Ok(Box::default());
        }
        parse_effects(text)?.into_iter().map(|effect| self.action(effect, text)).collect()
    }

    fn action(&mut self, effect: EffectNode, text: &str) -> Result<Action<L>, Mistake> {
        let EffectNode { first, second, sign, mut amount, span } = effect;
        let (mut name, mut name_span) = (first.text, first.span);
        if let Some(second) = second {
            let both = format!("{name} {}", second.text);
            let is_declared = |name: &str| L::VOCABULARY.effects.iter().any(|effect| effect.name == name);
            let stands_alone = is_declared(&name) || self.counter(&name).is_some();
            if is_declared(&both) || !stands_alone || amount.is_some() {
                (name, name_span) = (both, name_span.start..second.span.end);
            } else {
                amount = Some(Node { kind: NodeKind::Word(second.text), span: second.span });
            }
        }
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
        let mut amount = amount.map_or(Ok(Tree::number(1)), |amount| self.value(&amount, text))?;
        if let Some(Sign::Minus) = sign {
            amount = Tree::join(Operator::Subtract, Tree::number(0), amount);
        }
        Ok(Action { target, form, amount: amount.expression() })
    }

    fn target(&self, name: &str, span: Span) -> Result<(Target<L::Effect>, &'static [Form]), Mistake> {
        if let Some(counter) = self.counter(name) {
            return Ok((Target::Counter(counter), Form::ADD_OR_SET));
        }
        let effects = L::VOCABULARY.effects;
        let Some(index) = effects.iter().position(|effect| effect.name == name) else {
            let here = effects.iter().filter(|effect| effect.moments.contains(self.moment));
            let known: Vec<&str> =
                here.map(|effect| effect.name).chain(self.counters.iter().copied()).collect();
            let is_fact = L::VOCABULARY.facts.iter().any(|fact| fact.name == name);
            let fix =
                match nearest(name, known.iter().copied().chain(effects.iter().map(|effect| effect.name))) {
                    _ if is_fact => {
                        format!("It can only be read. The effects here are {}.", listed(&known, "and"))
                    }
                    Some(likely) => format!("Did you mean `{likely}`?"),
                    None => format!("Use {}, or declare it under [counters].", known.join(", ")),
                };
            return Err(Mistake::new(span, format!("{} is not an effect", quoted(name)), fix));
        };
        let moments = effects[index].moments;
        if !moments.contains(self.moment) && L::VOCABULARY.facts.iter().any(|fact| fact.name == name) {
            let fix = only_at(&format!("`{name}` can be changed"), L::VOCABULARY, moments);
            return Err(Mistake::new(span, format!("`{name}` cannot be changed at `{}`", self.moment), fix));
        }
        self.check_moment(name, moments, span)?;
        Ok((Target::Effect(L::Effect::ALL[index]), effects[index].forms))
    }

    fn check_moment(&self, name: &str, moments: Moments, span: Span) -> Result<(), Mistake> {
        if moments.contains(self.moment) {
            return Ok(());
        }
        let fix = only_at(&format!("`{name}` exists"), L::VOCABULARY, moments);
        Err(Mistake::new(span, format!("there is no `{name}` at `{}`", self.moment), fix))
    }

    fn counter(&self, name: &str) -> Option<u8> {
        self.counters.iter().position(|&counter| counter == name).map(|index| index as u8)
    }

    fn value(&mut self, node: &Node, text: &str) -> Result<Tree<L::Fact>, Mistake> {
        let span = node.span.clone();
        match &node.kind {
            NodeKind::Number(Some(number @ ..=MAX_VALUE)) => Ok(Tree::number(*number)),
            NodeKind::Number(_) => {
                let cause = format!("this is past the limit of {}", thousands(MAX_VALUE as u64));
                Err(Mistake::new(span, cause, "Use a smaller number."))
            }
            NodeKind::Word(word) => self.word(word, span),
            NodeKind::Quoted => {
                let names = L::VOCABULARY.facts.iter().filter(|fact| fact.is_name());
                let names: Vec<String> = names.map(|fact| quoted(fact.name)).collect();
                let fix =
                    format!("A name can only be compared, by `==` or `!=`, with {}.", listed(&names, "or"));
                Err(Mistake::new(span, "a name stands where a number should be", fix))
            }
            NodeKind::Not(inner) => {
                Ok(Tree::join(Operator::Equal, self.value(inner, text)?, Tree::number(0)))
            }
            NodeKind::Negate(inner) => {
                Ok(Tree::join(Operator::Subtract, Tree::number(0), self.value(inner, text)?))
            }
            NodeKind::Binary(operator, left, right) => self.binary(*operator, left, right, text),
        }
    }

    fn binary(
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
        if matches!(operator, Operator::And | Operator::Or) {
            self.has_loose_number |=
                [left, right].iter().any(|side| matches!(side.kind, NodeKind::Number(_)));
        }
        Ok(Tree::join(operator, self.value(left, text)?, self.value(right, text)?))
    }

    /// The fact that a node names, if its values are names.
    fn name_fact(&self, node: &Node) -> Result<Option<L::Fact>, Mistake> {
        let NodeKind::Word(word) = &node.kind else { return Ok(None) };
        let facts = L::VOCABULARY.facts;
        let Some(index) = facts.iter().position(|fact| fact.name == word && fact.is_name()) else {
            return Ok(None);
        };
        self.check_moment(word, facts[index].moments, node.span.clone())?;
        Ok(Some(L::Fact::ALL[index]))
    }

    fn names(&self, fact: L::Fact) -> Vec<&str> {
        if let FactKind::Choice(choices) = L::VOCABULARY.facts[fact.index()].kind {
            return choices.to_vec();
        }
        self.ids
            .iter()
            .filter(|list| list.fact == fact)
            .flat_map(|list| &list.ids)
            .map(String::as_str)
            .collect()
    }

    fn name_index(&self, fact: L::Fact, node: &Node, text: &str) -> Result<usize, Mistake> {
        let (names, fact_name) = (self.names(fact), L::VOCABULARY.facts[fact.index()].name);
        let written = &text[node.span.clone()];
        let id = kebab(written);
        let index = names.iter().position(|&name| name == id);
        let is_name = matches!(node.kind, NodeKind::Word(_) | NodeKind::Quoted);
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
        let facts = L::VOCABULARY.facts;
        if let Some(index) = facts.iter().position(|fact| fact.name == word) {
            self.check_moment(word, facts[index].moments, span.clone())?;
            let fact = L::Fact::ALL[index];
            if facts[index].is_name() {
                let example = self.names(fact).first().copied().unwrap_or_default();
                let fix = format!("Compare it by `==` or `!=`, as in `{word} == '{example}'`.");
                return Err(Mistake::new(span, format!("`{word}` is a name, not a number"), fix));
            }
            return Ok(Tree::Leaf(Operand::Fact(fact)));
        }
        if let Some(counter) = self.counter(word) {
            return Ok(Tree::Leaf(Operand::Counter(counter)));
        }
        if let Some(digits) = die_digits(word) {
            let sides = digits.parse().ok().filter(|sides| DIE_SIDES.contains(sides));
            let fix = format!("Dice run from d{} to d{}.", DIE_SIDES.start(), DIE_SIDES.end());
            return sides.map(|sides| Tree::Leaf(Operand::Die(sides))).ok_or(Mistake::new(
                span,
                "there is no such die",
                fix,
            ));
        }
        match word {
            "true" => Ok(Tree::number(1)),
            "false" => Ok(Tree::number(0)),
            N => {
                self.names_n = true;
                self.n.map(Tree::number).ok_or(Mistake::new(
                    span,
                    "this rule has no `n`",
                    "Give it one, as in `n = 2`.",
                ))
            }
            _ => Err(Mistake::new(
                span,
                format!("{} is not a fact or a counter", quoted(word)),
                self.fix_for(word),
            )),
        }
    }

    fn fix_for(&self, word: &str) -> String {
        let facts = L::VOCABULARY.facts;
        if ["min", "max"].contains(&word) {
            return format!("Write `{word}(a, b)`.");
        }
        for (declared, &fact) in facts.iter().zip(L::Fact::ALL) {
            if self.names(fact).contains(&word) {
                return format!("It is a name. Write `{} == {word}`.", declared.name);
            }
        }
        let here = facts.iter().filter(|fact| fact.moments.contains(self.moment));
        let known: Vec<&str> = here.map(|fact| fact.name).chain(self.counters.iter().copied()).collect();
        match nearest(word, known.iter().copied().chain(facts.iter().map(|fact| fact.name))) {
            Some(likely) => format!("Did you mean `{likely}`?"),
            None => format!("Use {}, or declare it under [counters].", known.join(", ")),
        }
    }
}
