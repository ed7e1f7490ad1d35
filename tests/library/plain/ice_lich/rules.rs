//! Own rules, kept as words and worked out by recursive descent each time. Words have spaces between them.

use std::collections::HashMap;

const LIMIT: i32 = 30_000;

/// From the loosest binding to the tightest. `not` lies between the second and the third.
const OPERATORS: [&[&str]; 5] =
    [&["or"], &["and"], &["==", "!=", "<", "<=", ">", ">="], &["+", "-"], &["*", "/", "%"]];
const NOT_LEVEL: usize = 2;

pub(super) struct Rule {
    pub(super) id: String,
    pub(super) when: String,
    pub(super) owner: String,
    pub(super) optional: bool,
    pub(super) limit: Option<u32>,
    pub(super) per_floor: bool,
    pub(super) condition: Vec<String>,
    pub(super) use_if: Vec<String>,
    pub(super) effects: Vec<Vec<String>>,
    pub(super) otherwise: Vec<Vec<String>>,
}

fn words(text: &str) -> Vec<String> {
    text.replace('(', " ( ")
        .replace(')', " ) ")
        .replace(',', " , ")
        .split_whitespace()
        .map(String::from)
        .collect()
}

/// The effects of the first list, which a fixed strategy takes. Commas outside brackets separate them.
fn effects(text: &str) -> Vec<Vec<String>> {
    let (mut effects, mut depth) = (vec![Vec::new()], 0);
    for word in words(text) {
        depth += i32::from(word == "(") - i32::from(word == ")");
        if word == "or" && depth == 0 {
            break;
        } else if word == "," && depth == 0 {
            effects.push(Vec::new());
        } else {
            effects.last_mut().unwrap().push(word);
        }
    }
    effects.retain(|effect| !effect.is_empty());
    effects
}

impl Rule {
    pub(super) fn new(id: &str, settings: &HashMap<&str, &str>) -> Self {
        let cell = |column: &str| {
            settings.get(&*format!("rules.{id}.{column}")).map_or("", |it| it.trim_matches('"'))
        };
        let condition = |column| words(if cell(column).is_empty() { "1" } else { cell(column) });
        Self {
            id: id.to_owned(),
            when: cell("when").to_owned(),
            owner: cell("owner").to_owned(),
            optional: cell("optional") == "yes",
            limit: cell("limit").split_once(' ').map(|(times, _)| times.parse().unwrap()),
            per_floor: cell("limit").ends_with("floor"),
            condition: condition("if"),
            use_if: condition("use_if"),
            effects: effects(cell("do")),
            otherwise: effects(cell("else")),
        }
    }
}

pub(super) trait Facts {
    /// A fact, a counter or a die.
    fn number(&mut self, word: &str) -> i32;

    /// `None` unless the fact's value is a name.
    fn name(&self, fact: &str) -> Option<&str>;
}

pub(super) fn value(mut words: &[String], facts: &mut impl Facts) -> i32 {
    expression(&mut words, 0, facts)
}

fn next<'a>(words: &mut &'a [String]) -> &'a str {
    words.split_off_first().unwrap()
}

fn expression(words: &mut &[String], level: usize, facts: &mut impl Facts) -> i32 {
    let Some(operators) = OPERATORS.get(level) else { return atom(words, facts) };
    if level == NOT_LEVEL && words[0] == "not" {
        next(words);
        return (expression(words, level, facts) == 0).into();
    }
    let mut left = expression(words, level + 1, facts);
    while words.first().is_some_and(|word| operators.contains(&word.as_str())) {
        let operator = next(words);
        left = apply(operator, left, expression(words, level + 1, facts)).clamp(-LIMIT, LIMIT);
    }
    left
}

fn apply(operator: &str, left: i32, right: i32) -> i32 {
    let quotient = || (f64::from(left) / f64::from(right)).floor() as i32;
    match operator {
        "+" => left + right,
        "-" => left - right,
        "*" => left * right,
        "/" | "%" if right == 0 => 0,
        "/" => quotient(),
        "%" => left - right * quotient(),
        "or" => (left != 0 || right != 0).into(),
        "and" => (left != 0 && right != 0).into(),
        "==" => (left == right).into(),
        "!=" => (left != right).into(),
        "<" => (left < right).into(),
        "<=" => (left <= right).into(),
        ">" => (left > right).into(),
        _ => (left >= right).into(),
    }
}

fn atom(words: &mut &[String], facts: &mut impl Facts) -> i32 {
    let word = next(words);
    if let Some(name) = facts.name(word) {
        let wants_equal = next(words) == "==";
        return ((next(words).trim_matches('\'') == name) == wants_equal).into();
    }
    match word {
        "(" => {
            let inner = expression(words, 0, facts);
            next(words);
            inner
        }
        "min" | "max" => {
            // Each argument follows a bracket or a comma.
            let [left, right] = [(); 2].map(|()| {
                next(words);
                expression(words, 0, facts)
            });
            next(words);
            if word == "min" { left.min(right) } else { left.max(right) }
        }
        _ => word.parse().unwrap_or_else(|_| facts.number(word)),
    }
}
