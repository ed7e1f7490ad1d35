//! Spellings that arithmetic reads in one way and people in another. They are refused, with the spelling to use.

use super::expression::Operator;
use super::mistake::{Mistake, Span};
use super::syntax::{Node, NodeKind, Sign, parse_condition, parse_effects};
use super::vocabulary::{FactKind, Vocabulary};
use crate::words::{plain_signs, quoted};

/// One part of `a and b or c`, with the word before it.
pub(super) struct Link<'a> {
    pub(super) joint: Option<Operator>,
    pub(super) node: &'a Node,
}

/// The parts that `and` and `or` join, as they are written. A part in brackets stays whole.
pub(super) fn links(node: &Node) -> Vec<Link<'_>> {
    let NodeKind::Binary(joint @ (Operator::And | Operator::Or), left, right) = &node.kind else {
        return vec![Link { joint: None, node }];
    };
    let [mut all, mut rest] = [left, right]
        .map(|side| if side.is_bracketed { vec![Link { joint: None, node: side }] } else { links(side) });
    rest[0].joint = Some(*joint);
    all.append(&mut rest);
    all
}

/// Whether it is true or false, and not a number. `switches` are the counters that are only ever 0 or 1.
pub(super) fn is_statement(node: &Node, vocabulary: &Vocabulary, switches: &[&str]) -> bool {
    match &node.kind {
        NodeKind::Not(_) => true,
        NodeKind::Binary(operator, ..) => operator.gives_truth(),
        NodeKind::Word(word) => {
            ["true", "false"].contains(&word.as_str())
                || switches.contains(&word.as_str())
                || vocabulary.fact(word).is_some_and(|fact| fact.kind == FactKind::Flag)
        }
        _ => false,
    }
}

/// Whether these effects can take a counter to anything but 0 or 1.
pub(crate) fn counts_with(counter: &str, effects: &str, vocabulary: &Vocabulary) -> bool {
    let is_truth = |amount: &Node| {
        matches!(amount.kind, NodeKind::Number(Some(0 | 1))) || is_statement(amount, vocabulary, &[])
    };
    parse_effects(effects).iter().flatten().flatten().any(|effect| {
        let switches = effect.sign == Some(Sign::Equals) && effect.amount.as_ref().is_some_and(is_truth);
        effect.words[0].text == counter && !switches
    })
}

/// Whether it only joins single words, as `in_fight and luck` does. No number there can be part of a comparison.
pub(super) fn only_joins_words(node: &Node) -> bool {
    match &node.kind {
        NodeKind::Word(_) => true,
        NodeKind::Not(inner) => only_joins_words(inner),
        NodeKind::Binary(Operator::And | Operator::Or, left, right) => {
            only_joins_words(left) && only_joins_words(right)
        }
        _ => false,
    }
}

/// The number at `links[place]` stands where a statement should be, as `health` in `health or sanity <= 1`.
pub(super) fn loose_number(links: &[Link], place: usize, text: &str) -> Mistake {
    let number = links[place].node;
    let written = &text[number.span.clone()];
    let cause =
        format!("{} is a number, but each side of `and` and `or` must be true or false", quoted(written));
    let is_literal = |node: &Node| matches!(node.kind, NodeKind::Number(_));
    let mut nearest_first = links[place + 1..].iter().chain(links[..place].iter().rev());
    let comparison = nearest_first.find_map(|link| match &link.node.kind {
        NodeKind::Binary(operator, left, right) if operator.compares() => Some((left, right)),
        _ => None,
    });
    let Some((left, right)) = comparison else {
        let fix = "Compare each number by itself, as in `a <= 1 or b <= 1`.";
        return Mistake::new(number.span.clone(), cause, fix);
    };
    let shares_left = number.span.start > left.span.start && (is_literal(number) || !is_literal(right));
    let (shared, in_full) = match shares_left {
        true => (left, [&text[left.span.start..right.span.start], written].concat()),
        false => (right, [written, &text[left.span.end..right.span.end]].concat()),
    };
    let mut fix = if shared.throws_dice() {
        "A die is thrown each time that it is named, so use one comparison, as in `d6 <= 2`.".to_owned()
    } else {
        format!("Write each comparison in full: {} in place of {}.", quoted(&in_full), quoted(written))
    };
    if !is_literal(number) {
        fix += &format!(" To ask whether there is any, write {}.", quoted(&format!("{written} != 0")));
    }
    Mistake::new(number.span.clone(), cause, fix)
}

/// A word that is never meant as a whole condition: a die, which never shows 0, or a fact that is also a name.
pub(super) fn lone_word(node: &Node, vocabulary: &Vocabulary) -> Option<Mistake> {
    let fix = match &node.kind {
        NodeKind::Dice { .. } => "Say what the throw must show, as in `d6 >= 4`.".to_owned(),
        NodeKind::Word(word) if vocabulary.fact(word).is_some() => {
            let mut facts = vocabulary.facts.iter();
            let named =
                facts.find(|it| matches!(it.kind, FactKind::Choice(names) if names.contains(&&**word)))?;
            format!("Write `{} == {word}`, or compare the number, as in `{word} > 0`.", named.name)
        }
        _ => return None,
    };
    Some(Mistake::new(node.span.clone(), "this is a number, and not true or false", fix))
}

/// Arithmetic that looks like a percentage, a range or a fraction.
pub(super) struct Lookalike {
    pub(super) mistake: Mistake,
    /// Brackets round this part make it plain arithmetic.
    to_bracket: Span,
}

pub(super) fn lookalike(node: &Node, text: &str) -> Option<Lookalike> {
    let NodeKind::Binary(operator, left, right) = &node.kind else { return None };
    if *operator == Operator::Remainder {
        let percent = left.span.end + text[left.span.end..].find('%')?;
        let fix = "Leave out the `%`, which means a remainder. Write 25 for 25 percent.";
        return text[percent + 1..].trim_start().starts_with(['+', '-']).then(|| Lookalike {
            mistake: Mistake::new(percent..percent + 1, "this `%` is not read as percent", fix),
            to_bracket: percent + 1..right.span.end,
        });
    }
    let (first, second) = (left.bare_number()?, right.bare_number()?);
    let (cause, fix) = match operator {
        Operator::Subtract if first < second => (
            "this is a subtraction, and not a range",
            format!(
                "For a range, write `a >= {first} and a <= {second}`. For a die, use one comparison, as in `d6 <= 3`."
            ),
        ),
        Operator::Divide if second != 0 && first % second != 0 => (
            "this fraction would be rounded down to a whole number",
            format!(
                "Multiply first, as in `a * {first} / {second}`. For a chance, throw a die: `d{second} <= {first}`."
            ),
        ),
        _ => return None,
    };
    let mistake = Mistake::new(left.span.start..right.span.end, cause, fix);
    Some(Lookalike { mistake, to_bracket: left.span.clone() })
}

/// A rule's cell from a release that read every spelling as arithmetic, rewritten to say what it meant there.
/// `None` if it says so already.
pub(crate) fn with_old_meaning(vocabulary: &Vocabulary, column: &str, cell: &str) -> Option<String> {
    let mut text = plain_signs(cell).replace(char::is_control, " ");
    let mut rewriter = Rewriter { vocabulary, text: &text, insertions: Vec::new() };
    match column {
        "if" | "use_if" => {
            parse_condition(&text).iter().for_each(|node| rewriter.visit(node, Role::Statement))
        }
        "do" | "else" => {
            for effect in parse_effects(&text).iter().flatten().flatten() {
                effect.amount.iter().for_each(|amount| rewriter.visit(amount, Role::Number));
            }
        }
        _ => {}
    }
    let mut insertions = rewriter.insertions;
    if insertions.is_empty() {
        return None;
    }
    insertions.sort_by_key(|&(at, _)| at);
    for (at, more) in insertions.into_iter().rev() {
        text.insert_str(at, more);
    }
    Some(text)
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Number,
    /// A whole condition, or what follows `not`.
    Statement,
    /// A side of `and` or `or`.
    Joined,
}

struct Rewriter<'a> {
    vocabulary: &'a Vocabulary,
    text: &'a str,
    /// Each with its place in the text. At one place, inner parts come first.
    insertions: Vec<(usize, &'static str)>,
}

impl Rewriter<'_> {
    fn visit(&mut self, node: &Node, role: Role) {
        match &node.kind {
            NodeKind::Not(inner) => self.visit(inner, Role::Statement),
            NodeKind::Negate(inner) => self.visit(inner, Role::Number),
            NodeKind::Binary(operator, left, right) => {
                let joins = matches!(operator, Operator::And | Operator::Or);
                let role = if joins { Role::Joined } else { Role::Number };
                self.visit(left, role);
                self.visit(right, role);
            }
            _ => {}
        }
        if let Some(Lookalike { to_bracket, .. }) = lookalike(node, self.text) {
            self.insertions.extend([(to_bracket.start, "("), (to_bracket.end, ")")]);
        }
        let needs_comparison = match role {
            Role::Number => false,
            Role::Statement => lone_word(node, self.vocabulary).is_some(),
            Role::Joined => !is_statement(node, self.vocabulary, &[]),
        };
        if needs_comparison {
            self.insertions.push((node.span.end, " != 0"));
        }
    }
}
