//! Checked conditions and effects, read back in plain English. The words come from the vocabulary.

use super::check::{Scope, Target};
use super::expression::{Operand, Operator, Tree};
use super::vocabulary::{FactKind, Form, Language, RuleFact, Word};
use crate::words::with_number;

/// A cell as it is played, and as it is said.
pub(crate) struct Said<T> {
    pub(crate) checked: T,
    pub(crate) words: String,
}

fn declared<L: Language>(fact: L::Fact) -> &'static RuleFact {
    &L::VOCABULARY.facts[fact.index()]
}

/// The comparison that holds when this one does not.
fn opposite(comparison: Operator) -> Operator {
    match comparison {
        Operator::Equal => Operator::NotEqual,
        Operator::NotEqual => Operator::Equal,
        Operator::Less => Operator::GreaterOrEqual,
        Operator::LessOrEqual => Operator::Greater,
        Operator::Greater => Operator::LessOrEqual,
        _ => Operator::Less,
    }
}

/// Some statements, with the word that joins them if there are several.
struct Clauses {
    joint: &'static str,
    parts: Vec<String>,
}

impl Clauses {
    fn one(statement: String) -> Self {
        Self { joint: "", parts: vec![statement] }
    }

    /// As they stand in a list with this joint.
    fn within(self, joint: &str) -> Vec<String> {
        if self.parts.len() == 1 || self.joint == joint {
            return self.parts;
        }
        vec![format!("({})", self.parts.join(self.joint))]
    }
}

impl<L: Language> Scope<'_, L> {
    /// It is empty if the condition always holds, and can follow an "and".
    pub(super) fn condition_in_words(&self, tree: &Tree<L::Fact>) -> String {
        if matches!(tree, Tree::Leaf(Operand::Number(number)) if *number != 0) {
            return String::new();
        }
        let Clauses { joint, parts } = self.statement(tree, true);
        format!("{}{}", if joint == " or " { "either " } else { "" }, parts.join(joint))
    }

    /// That the tree holds or, if `holds` is false, that it does not.
    fn statement(&self, tree: &Tree<L::Fact>, holds: bool) -> Clauses {
        match tree {
            Tree::Branch(operator @ (Operator::And | Operator::Or), left, right) => {
                let joint = if (*operator == Operator::And) == holds { " and " } else { " or " };
                let parts = [left, right].map(|side| self.statement(side, holds).within(joint)).concat();
                Clauses { joint, parts }
            }
            Tree::Branch(Operator::Equal, inner, zero)
                if zero.constant() == Some(0) && self.is_truth(inner) =>
            {
                self.statement(inner, !holds)
            }
            Tree::Branch(operator, left, right) if operator.compares() => {
                let operator = if holds { *operator } else { opposite(*operator) };
                Clauses::one(self.comparison(operator, left, right))
            }
            Tree::Leaf(Operand::Fact(fact)) if self.is_truth(tree) => {
                let (yes, no) = declared::<L>(*fact).words.split_once(" / ").unwrap_or_default();
                Clauses::one(if holds { yes } else { no }.to_owned())
            }
            Tree::Leaf(Operand::Number(number)) => {
                Clauses::one(if (*number != 0) == holds { "(always)" } else { "(never)" }.to_owned())
            }
            _ => Clauses::one(format!("{} is {}0", self.number(tree), if holds { "not " } else { "" })),
        }
    }

    fn is_truth(&self, tree: &Tree<L::Fact>) -> bool {
        match tree {
            Tree::Branch(operator, ..) => operator.gives_truth(),
            Tree::Leaf(Operand::Fact(fact)) => declared::<L>(*fact).kind == FactKind::Flag,
            Tree::Leaf(_) => false,
        }
    }

    fn comparison(&self, operator: Operator, left: &Tree<L::Fact>, right: &Tree<L::Fact>) -> String {
        let other = match (left, right.constant()) {
            (Tree::Leaf(Operand::Fact(fact)), Some(index)) if declared::<L>(*fact).is_name() => {
                format!("`{}`", self.names(*fact)[index as usize])
            }
            _ => self.number(right),
        };
        let relation = match (operator, right.constant()) {
            (Operator::Equal, _) => other,
            (Operator::NotEqual, _) => format!("not {other}"),
            (Operator::Less, _) => format!("less than {other}"),
            (Operator::Greater, _) => format!("more than {other}"),
            (Operator::LessOrEqual, Some(_)) => format!("{other} or less"),
            (Operator::LessOrEqual, None) => format!("at most {other}"),
            (_, Some(_)) => format!("{other} or more"),
            (_, None) => format!("at least {other}"),
        };
        format!("{} is {relation}", self.number(left))
    }

    fn number(&self, tree: &Tree<L::Fact>) -> String {
        if self.is_truth(tree) {
            return format!("(1 if {}, or else 0)", self.condition_in_words(tree));
        }
        if let Some((count, sides)) = like_dice(tree) {
            return format!("a throw of {count}d{sides}");
        }
        let (operator, left, right) = match tree {
            Tree::Branch(operator, left, right) => (*operator, left, right),
            Tree::Leaf(Operand::Fact(fact)) => return declared::<L>(*fact).words.to_owned(),
            Tree::Leaf(Operand::Counter(counter)) => return self.counters[usize::from(*counter)].to_owned(),
            Tree::Leaf(_) => return tree.constant().unwrap_or_default().to_string(),
        };
        let [first, second] = [left, right].map(|side| self.operand(side));
        match operator {
            Operator::Add => format!("{first} plus {second}"),
            Operator::Subtract if left.constant() == Some(0) => format!("minus {second}"),
            Operator::Subtract => format!("{first} minus {second}"),
            Operator::Multiply => format!("{first} times {second}"),
            Operator::Divide => format!("{first} divided by {second} (rounded down)"),
            Operator::Remainder => format!("the remainder of {first} divided by {second}"),
            Operator::Min => format!("the lower of {first} and {second}"),
            _ => format!("the higher of {first} and {second}"),
        }
    }

    /// A calculation within another has brackets.
    fn operand(&self, tree: &Tree<L::Fact>) -> String {
        let is_whole = matches!(tree, Tree::Leaf(_)) || self.is_truth(tree) || like_dice(tree).is_some();
        if is_whole { self.number(tree) } else { format!("({})", self.number(tree)) }
    }

    pub(super) fn action_in_words(
        &self,
        target: Target<L::Effect>,
        form: Form,
        amount: &Tree<L::Fact>,
    ) -> String {
        let words = match target {
            Target::Effect(effect) => L::VOCABULARY.effects[effect.index()].words,
            Target::Counter(counter) => self.counters[usize::from(counter)],
        };
        match (form, amount.constant()) {
            (Form::Bare, _) => words.to_owned(),
            (Form::Amount, Some(count)) => with_number(words, &count.to_string()),
            (Form::Amount, None) => with_number(words, &format!("({})", self.number(amount))),
            (Form::Set, _) => format!("set {words} to {}", self.number(amount)),
            (Form::Add, Some(count)) if !words.contains(' ') => {
                format!("{} {} {words}", if count < 0 { "lose" } else { "gain" }, count.abs())
            }
            (Form::Add, Some(count @ ..0)) => format!("lower {words} by {}", -count),
            (Form::Add, _) => match amount {
                Tree::Branch(Operator::Subtract, zero, taken) if zero.constant() == Some(0) => {
                    format!("lower {words} by {}", self.number(taken))
                }
                _ => format!("raise {words} by {}", self.number(amount)),
            },
        }
    }
}

/// The count and the sides, if it is a sum of dice of one size.
fn like_dice<F>(tree: &Tree<F>) -> Option<(u32, u8)> {
    match tree {
        Tree::Leaf(Operand::Die(sides)) => Some((1, *sides)),
        Tree::Branch(Operator::Add, left, right) => {
            let ((count, sides), (more, other_sides)) = (like_dice(left)?, like_dice(right)?);
            (sides == other_sides).then_some((count + more, sides))
        }
        _ => None,
    }
}
