//! The grammar of conditions and effects. It knows no game, so its words mean nothing yet.

use winnow::combinator::{alt, cut_err, delimited, not, opt, preceded, separated, terminated};
use winnow::stream::Location;
use winnow::token::{one_of, take_till, take_while};
use winnow::{LocatingSlice, Parser};

use super::expression::Operator;
use super::mistake::{Mistake, Span};
use crate::words::quoted;

/// The most levels of brackets in a cell.
pub(crate) const MAX_NESTING: usize = 16;

pub(super) const KEYWORDS: [&str; 3] = ["and", "or", "not"];

/// It begins each fact about the other player.
pub(super) const THEIR: &str = "their";

/// What people write between an effect and its condition.
const CONDITION_WORDS: [&str; 3] = ["if", "when", "unless"];

/// Longer spellings come before those that they begin with.
const COMPARISONS: [(&str, Operator); 9] = [
    ("==", Operator::Equal),
    ("!=", Operator::NotEqual),
    ("≠", Operator::NotEqual),
    ("<=", Operator::LessOrEqual),
    ("≤", Operator::LessOrEqual),
    (">=", Operator::GreaterOrEqual),
    ("≥", Operator::GreaterOrEqual),
    ("<", Operator::Less),
    (">", Operator::Greater),
];
const SUMS: [(&str, Operator); 2] = [("+", Operator::Add), ("-", Operator::Subtract)];
const PRODUCTS: [(&str, Operator); 4] = [
    ("*", Operator::Multiply),
    ("×", Operator::Multiply),
    ("/", Operator::Divide),
    ("%", Operator::Remainder),
];

/// Spreadsheets curl single quotes as they are typed.
const QUOTES: [char; 3] = ['\'', '‘', '’'];

pub(super) struct Node {
    pub(super) kind: NodeKind,
    /// It includes any brackets.
    pub(super) span: Span,
    pub(super) is_bracketed: bool,
}

impl Node {
    fn new(kind: NodeKind, span: Span) -> Self {
        Self { kind, span, is_bracketed: false }
    }

    /// Its value, if it is only digits.
    pub(super) fn bare_number(&self) -> Option<i32> {
        if let (NodeKind::Number(number), false) = (&self.kind, self.is_bracketed) { *number } else { None }
    }

    pub(super) fn is_bare_dice(&self) -> bool {
        matches!(self.kind, NodeKind::Dice { .. }) && !self.is_bracketed
    }

    pub(super) fn throws_dice(&self) -> bool {
        match &self.kind {
            NodeKind::Dice { .. } => true,
            NodeKind::Not(inner) | NodeKind::Negate(inner) => inner.throws_dice(),
            NodeKind::Binary(_, left, right) => left.throws_dice() || right.throws_dice(),
            _ => false,
        }
    }
}

impl From<Word> for Node {
    fn from(word: Word) -> Self {
        Self::new(dice_in(&word.text).unwrap_or(NodeKind::Word(word.text)), word.span)
    }
}

pub(super) enum NodeKind {
    /// `None` if it has too many digits to read.
    Number(Option<i32>),
    /// `2d6` or `d6`. Each part is `None` if it has too many digits to read.
    Dice {
        count: Option<u8>,
        sides: Option<u8>,
    },
    /// In lower case.
    Word(String),
    /// Its span holds the name, between its quotes.
    Quoted,
    Not(Box<Node>),
    Negate(Box<Node>),
    Binary(Operator, Box<Node>, Box<Node>),
}

pub(super) struct Word {
    /// In lower case.
    pub(super) text: String,
    pub(super) span: Span,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Sign {
    Plus,
    Minus,
    Equals,
}

/// One effect. Only a vocabulary can tell whether its last word ends its name or is its amount.
pub(super) struct EffectNode {
    /// One or more.
    pub(super) words: Vec<Word>,
    pub(super) sign: Option<Sign>,
    pub(super) amount: Option<Node>,
    pub(super) span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Expected {
    Value,
    ClosingBracket,
    ClosingQuote,
    SecondArgument,
    Effect,
    EndOfCondition,
    EndOfEffect,
}

type Input<'a> = LocatingSlice<&'a str>;
type Failure = winnow::error::ContextError<Expected>;
type Parsed<T> = winnow::ModalResult<T, Failure>;

pub(super) fn parse_condition(text: &str) -> Result<Node, Mistake> {
    parse(text, disjunction, Expected::EndOfCondition)
}

/// The lists among which the player chooses. Most cells have one.
pub(super) fn parse_effects(text: &str) -> Result<Vec<Vec<EffectNode>>, Mistake> {
    parse(text, effect_lists, Expected::EndOfEffect)
}

/// The dice that a word in lower case stands for, if any.
pub(super) fn dice_in(word: &str) -> Option<NodeKind> {
    let (count, sides) = word.split_once('d')?;
    let is_dice = !sides.is_empty() && [count, sides].concat().bytes().all(|it| it.is_ascii_digit());
    let count = if count.is_empty() { Some(1) } else { count.parse().ok() };
    is_dice.then(|| NodeKind::Dice { count, sides: sides.parse().ok() })
}

fn parse<T>(text: &str, whole: fn(&mut Input) -> Parsed<T>, end: Expected) -> Result<T, Mistake> {
    check_nesting(text)?;
    preceded(spaces, whole).parse(LocatingSlice::new(text)).map_err(|error| {
        unexpected(text, error.offset(), error.inner().context().next().copied().unwrap_or(end))
    })
}

fn check_nesting(text: &str) -> Result<(), Mistake> {
    let mut depth = 0usize;
    for (at, letter) in text.char_indices() {
        match letter {
            '(' if depth == MAX_NESTING => {
                let cause = format!("the brackets go deeper than the limit of {MAX_NESTING} levels");
                return Err(Mistake::new(at..at + 1, cause, "Keep a part of it in a counter."));
            }
            '(' => depth += 1,
            ')' => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    Ok(())
}

fn is_word_letter(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

fn spaces(input: &mut Input) -> Parsed<()> {
    take_while(0.., char::is_whitespace).void().parse_next(input)
}

fn symbol<'a>(text: &'static str) -> impl Parser<Input<'a>, Span, winnow::error::ErrMode<Failure>> {
    terminated(text.span(), spaces)
}

fn any_word(input: &mut Input) -> Parsed<Word> {
    let letters = (one_of(char::is_alphabetic), take_while(0.., is_word_letter)).take();
    let (text, span): (&str, _) = terminated(letters.with_span(), spaces).parse_next(input)?;
    Ok(Word { text: text.to_lowercase(), span })
}

/// `their pool` is one word.
fn word(input: &mut Input) -> Parsed<Word> {
    let single = || any_word.verify(|word: &Word| !KEYWORDS.contains(&word.text.as_str()));
    let first = single().parse_next(input)?;
    if first.text == THEIR
        && let Some(Word { text, span }) = opt(single()).parse_next(input)?
    {
        return Ok(Word { text: format!("{THEIR} {text}"), span: first.span.start..span.end });
    }
    Ok(first)
}

fn keyword(input: &mut Input, text: &str) -> Parsed<Option<Word>> {
    opt(any_word.verify(|word: &Word| word.text == text)).parse_next(input)
}

fn operator(input: &mut Input, spellings: &[(&'static str, Operator)]) -> Parsed<Option<Operator>> {
    for &(spelling, operator) in spellings {
        if opt(symbol(spelling)).parse_next(input)?.is_some() {
            return Ok(Some(operator));
        }
    }
    Ok(None)
}

fn binary(operator: Operator, left: Node, right: Node) -> Node {
    let span = left.span.start..right.span.end;
    Node::new(NodeKind::Binary(operator, Box::new(left), Box::new(right)), span)
}

/// Operands with operators of one precedence between them, grouped from the left.
fn chain(
    input: &mut Input,
    operand: fn(&mut Input) -> Parsed<Node>,
    operator: fn(&mut Input) -> Parsed<Option<Operator>>,
) -> Parsed<Node> {
    let mut left = operand(input)?;
    while let Some(operator) = operator(input)? {
        left = binary(operator, left, operand(input)?);
    }
    Ok(left)
}

fn disjunction(input: &mut Input) -> Parsed<Node> {
    chain(input, conjunction, |input| Ok(keyword(input, "or")?.map(|_| Operator::Or)))
}

fn conjunction(input: &mut Input) -> Parsed<Node> {
    chain(input, negation, |input| Ok(keyword(input, "and")?.map(|_| Operator::And)))
}

fn negation(input: &mut Input) -> Parsed<Node> {
    let Some(not) = keyword(input, "not")? else { return comparison(input) };
    let inner = negation(input)?;
    let span = not.span.start..inner.span.end;
    Ok(Node::new(NodeKind::Not(Box::new(inner)), span))
}

fn comparison(input: &mut Input) -> Parsed<Node> {
    let left = sum(input)?;
    match operator(input, &COMPARISONS)? {
        Some(operator) => Ok(binary(operator, left, sum(input)?)),
        None => Ok(left),
    }
}

fn sum(input: &mut Input) -> Parsed<Node> {
    chain(input, product, |input| operator(input, &SUMS))
}

fn product(input: &mut Input) -> Parsed<Node> {
    chain(input, signed, |input| operator(input, &PRODUCTS))
}

fn signed(input: &mut Input) -> Parsed<Node> {
    let start = input.current_token_start();
    let sign = operator(input, &SUMS)?;
    let inner = cut_err(atom.context(Expected::Value)).parse_next(input)?;
    if sign != Some(Operator::Subtract) {
        return Ok(inner);
    }
    let span = start..inner.span.end;
    Ok(Node::new(NodeKind::Negate(Box::new(inner)), span))
}

/// If none begins here, it fails with nothing read.
fn atom(input: &mut Input) -> Parsed<Node> {
    let start = *input;
    let parsed = alt((number, dice, quoted_name, bracketed, call, word.map(Node::from))).parse_next(input);
    if matches!(parsed, Err(winnow::error::ErrMode::Backtrack(_))) {
        *input = start;
    }
    parsed
}

fn number(input: &mut Input) -> Parsed<Node> {
    let digits = terminated(take_while(1.., '0'..='9'), not(one_of(|it| is_word_letter(it) || it == '.')));
    let (digits, span): (&str, _) = terminated(digits.with_span(), spaces).parse_next(input)?;
    Ok(Node::new(NodeKind::Number(digits.parse().ok()), span))
}

fn dice(input: &mut Input) -> Parsed<Node> {
    let dice = take_while(1.., is_word_letter).verify_map(|word: &str| dice_in(&word.to_lowercase()));
    let (kind, span) = terminated(dice.with_span(), spaces).parse_next(input)?;
    Ok(Node::new(kind, span))
}

fn quoted_name(input: &mut Input) -> Parsed<Node> {
    let closing = cut_err(one_of(QUOTES).context(Expected::ClosingQuote));
    let name = delimited(one_of(QUOTES), take_till(0.., QUOTES), closing);
    let span = terminated(name.span(), spaces).parse_next(input)?;
    Ok(Node::new(NodeKind::Quoted, span))
}

fn closing_bracket(input: &mut Input) -> Parsed<Span> {
    cut_err(symbol(")").context(Expected::ClosingBracket)).parse_next(input)
}

fn bracketed(input: &mut Input) -> Parsed<Node> {
    let (opening, inner, closing) = (symbol("("), disjunction, closing_bracket).parse_next(input)?;
    Ok(Node { span: opening.start..closing.end, is_bracketed: true, ..inner })
}

fn function(input: &mut Input) -> Parsed<Operator> {
    let named = |word: Word| match word.text.as_str() {
        "min" => Some(Operator::Min),
        "max" => Some(Operator::Max),
        _ => None,
    };
    terminated(word.verify_map(named), symbol("(")).parse_next(input)
}

fn call(input: &mut Input) -> Parsed<Node> {
    let start = input.current_token_start();
    let comma = cut_err(symbol(",").context(Expected::SecondArgument));
    let (operator, left, _, right, closing) =
        (function, disjunction, comma, disjunction, closing_bracket).parse_next(input)?;
    Ok(Node { span: start..closing.end, ..binary(operator, left, right) })
}

fn effect_lists(input: &mut Input) -> Parsed<Vec<Vec<EffectNode>>> {
    let mut lists = Vec::new();
    while lists.is_empty() || keyword(input, "or")?.is_some() {
        lists.push(separated(1.., cut_err(effect), symbol(",")).parse_next(input)?);
    }
    Ok(lists)
}

fn effect(input: &mut Input) -> Parsed<EffectNode> {
    let mut words = vec![word.context(Expected::Effect).parse_next(input)?];
    let name_or_amount = |word: &Word| !CONDITION_WORDS.contains(&word.text.as_str());
    while let Some(more) = opt(preceded(not(function), word.verify(name_or_amount))).parse_next(input)? {
        words.push(more);
    }
    let signs =
        (symbol("+").value(Sign::Plus), symbol("-").value(Sign::Minus), symbol("=").value(Sign::Equals));
    let sign = opt(alt(signs)).parse_next(input)?;
    let amount = if sign.is_some() {
        Some(signed(input)?)
    } else {
        opt(alt((call, preceded(not(word), atom)))).parse_next(input)?
    };
    let end = amount.as_ref().map_or(words[words.len() - 1].span.end, |amount| amount.span.end);
    Ok(EffectNode { span: words[0].span.start..end, words, sign, amount })
}

/// The word, number or run of signs that `rest` begins with.
fn first_token(rest: &str) -> &str {
    let is_sign = |letter| "=<>!&|".contains(letter);
    let length = match rest.chars().next() {
        Some(first) if is_word_letter(first) => rest.find(|it| !is_word_letter(it) && it != '.'),
        Some(first) if is_sign(first) => rest.find(|it| !is_sign(it)),
        first => first.map(char::len_utf8),
    };
    &rest[..length.unwrap_or(rest.len())]
}

fn unexpected(text: &str, at: usize, expected: Expected) -> Mistake {
    let token = first_token(&text[at..]);
    let wanted = match expected {
        Expected::Value => "a value",
        Expected::ClosingBracket => "a `)`",
        Expected::ClosingQuote => "a closing quote",
        Expected::SecondArgument => "a comma",
        Expected::Effect => "an effect's name",
        Expected::EndOfCondition => "an operator",
        Expected::EndOfEffect => "a comma",
    };
    let cause = match token {
        "" => format!("it ends where {wanted} should be"),
        _ => format!("{} stands where {wanted} should be", quoted(token)),
    };
    let ends_in_percent = match token {
        "%" => matches!(text[at + 1..].trim_start().chars().next(), None | Some(',')),
        _ => text[..at].trim_end().ends_with('%'),
    };
    let fix = match ends_in_percent {
        true => "Leave out the `%`, which means a remainder. Write 25 for 25 percent.",
        false => likely_fix(&token.to_lowercase(), expected),
    };
    Mistake::new(at..at + token.len(), cause, fix)
}

fn likely_fix(token: &str, expected: Expected) -> &'static str {
    let is_among = |spellings: &[(&str, Operator)]| spellings.iter().any(|(spelling, _)| *spelling == token);
    let is_numeral = token.starts_with(|letter: char| letter.is_ascii_digit());
    match (expected, token) {
        (Expected::Effect, _) => "Put the name first, as in `NAME +1`, with one comma between effects.",
        _ if is_numeral && token.contains('.') => "Use whole numbers. For a half, write `/ 2`.",
        (Expected::EndOfEffect, _) if CONDITION_WORDS.contains(&token) => {
            "A condition goes in the `if` column."
        }
        (Expected::EndOfEffect, _) if is_among(&SUMS) || is_among(&PRODUCTS) => {
            "Put a whole calculation in brackets, as in `NAME +(n * 2)`."
        }
        (Expected::EndOfEffect, _) => "Separate effects with commas.",
        (Expected::Value, "=") => {
            "Write `NAME +X`, `NAME -X` or `NAME = X` in an effect, and `==` in a condition."
        }
        (_, "=" | "is") => "Write `==` to compare.",
        (_, "=<") => "Write `<=`.",
        (_, "=>") => "Write `>=`.",
        (_, "&" | "&&") => "Write `and`.",
        (Expected::EndOfCondition, ",") => "Write `and` or `or`.",
        (_, "|" | "||") => "Write `or`.",
        (_, "!") => "Write `not`.",
        (_, "\"" | "“") => "Put a name in single quotes.",
        (Expected::Value, _) => "Write a number, a fact, a counter, a die, or an expression in brackets.",
        _ if is_among(&COMPARISONS) => "Comparisons do not chain. Write `a < b and b < c`.",
        (Expected::SecondArgument, _) | (_, ",") => "`min` and `max` take two values, as in `min(a, b)`.",
        (Expected::ClosingBracket, _) => "Close each bracket that is opened.",
        (Expected::ClosingQuote, _) => "End the name with `'`.",
        (_, ")") => "Take it out, or open the bracket.",
        (_, "(") => "The only functions are `min` and `max`. To multiply, write `*`.",
        _ => "Join the parts with `and`, `or`, a comparison or arithmetic.",
    }
}
