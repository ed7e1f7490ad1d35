//! Conditions: what may stand beside `and` and `or`.
//!
//! Each side must be true or false. After `fact == a`, further names or numbers continue that comparison.

use super::ambiguity::{Link, is_statement, links, lone_word, loose_number, only_joins_words};
use super::check::Checker;
use super::english::Said;
use super::expression::{Condition, Operator, Tree};
use super::mistake::Mistake;
use super::syntax::{Node, NodeKind, parse_condition};
use super::vocabulary::Language;
use crate::words::kebab;

impl<L: Language> Checker<'_, L> {
    /// An empty cell always holds.
    pub(crate) fn condition(&mut self, text: &str) -> Result<Said<Condition<L::Fact>>, Mistake> {
        let mut tree = Tree::number(1);
        if !text.is_empty() {
            let node = parse_condition(text)?;
            self.joins_numbers = only_joins_words(&node);
            tree = self.statement(&node, text)?;
        }
        Ok(Said { checked: tree.condition(), words: self.scope.condition_in_words(&tree) })
    }

    /// A value that is taken as true unless it is 0.
    pub(super) fn statement(&mut self, node: &Node, text: &str) -> Result<Tree<L::Fact>, Mistake> {
        let tree = self.value(node, text)?;
        lone_word(node, L::VOCABULARY).map_or(Ok(tree), Err)
    }

    /// `a and b or c`, where `and` binds more tightly.
    pub(super) fn joined(&mut self, node: &Node, text: &str) -> Result<Tree<L::Fact>, Mistake> {
        let links = links(node);
        let (mut alternatives, mut place) = (Vec::new(), 0);
        while let Some(link) = links.get(place) {
            let listed = links[place + 1..].iter().take_while(|next| self.continues(link.node, next, text));
            let listed: Vec<&Node> = listed.map(|next| next.node).collect();
            let mut tree = self.with_list(link.node, &listed, text)?;
            if !is_statement(link.node, L::VOCABULARY, self.scope.switches) {
                if !self.joins_numbers {
                    return Err(loose_number(&links, place, text));
                }
                tree = self.statement(link.node, text)?;
            }
            if let Some(earlier) = alternatives.pop_if(|_| link.joint == Some(Operator::And)) {
                tree = Tree::join(Operator::And, earlier, tree);
            }
            alternatives.push(tree);
            place += 1 + listed.len();
        }
        let any = alternatives.into_iter().reduce(|any, next| Tree::join(Operator::Or, any, next));
        Ok(any.expect("there are two links or more"))
    }

    /// Whether `next` is one more value for a comparison, as `dex` is in `roll == str or dex`.
    fn continues(&self, comparison: &Node, next: &Link, text: &str) -> bool {
        if comparison.is_bracketed || next.node.is_bracketed {
            return false;
        }
        let subject = match &comparison.kind {
            NodeKind::Not(inner) => return self.continues(inner, next, text),
            NodeKind::Binary(Operator::Equal, subject, _) if next.joint == Some(Operator::Or) => subject,
            NodeKind::Binary(Operator::NotEqual, subject, _) => subject,
            _ => return false,
        };
        match (self.name_fact(subject), &next.node.kind) {
            (Ok(Some(_)), NodeKind::Quoted) => true,
            (Ok(Some(fact)), NodeKind::Word(word)) => {
                self.scope.counter(word).is_none() && self.scope.names(fact).contains(&&*kebab(word))
            }
            // A name with a hyphen, whose missing quotes are then pointed out.
            (Ok(Some(fact)), _) => self.scope.names(fact).contains(&&text[next.node.span.clone()]),
            (_, NodeKind::Number(_)) => matches!(subject.kind, NodeKind::Word(_)),
            (_, NodeKind::Dice { .. }) => self.is_sides(subject),
            _ => false,
        }
    }

    /// A node, with any further values of its comparison: one of them after `==`, and none of them after `!=`.
    fn with_list(&mut self, node: &Node, listed: &[&Node], text: &str) -> Result<Tree<L::Fact>, Mistake> {
        match &node.kind {
            NodeKind::Not(inner) if !listed.is_empty() => Ok(self.with_list(inner, listed, text)?.negated()),
            NodeKind::Binary(operator, subject, _) if !listed.is_empty() => {
                let joint = if *operator == Operator::Equal { Operator::Or } else { Operator::And };
                let mut tree = self.value(node, text)?;
                for value in listed {
                    tree = Tree::join(joint, tree, self.binary(*operator, subject, value, text)?);
                }
                Ok(tree)
            }
            _ => self.value(node, text),
        }
    }
}
