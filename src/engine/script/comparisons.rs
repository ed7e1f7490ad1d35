//! Finds where a script compares a fact with something, by reading its syntax tree.

use std::collections::HashMap;

use rhai::{AST, ASTFlags, ASTNode, BinaryExpr, Engine, Expr, FnCallExpr, Position, Stmt};

use super::sandbox::from_script;
use super::{FactInfo, FactKind};
use crate::schema::value::Value;

const OPERATORS: [&str; 6] = ["==", "!=", "<", "<=", ">", ">="];
const SEARCHES: [&str; 4] = ["contains", "index_of", "starts_with", "ends_with"];

/// A fact, or one item of a fact that is a list.
#[derive(Clone, Copy)]
pub(super) struct FactUse {
    pub(super) name: &'static str,
    pub(super) kind: FactKind,
    pub(super) is_item: bool,
}

/// What is known of an expression before the script runs.
#[derive(Clone)]
pub(super) enum Operand {
    Fact(FactUse),
    Literal(Value),
}

impl Operand {
    /// Any one of its items, if it is a fact that is a list.
    fn item(&self) -> Option<Self> {
        let Self::Fact(fact) = self else { return None };
        let kind = match fact.kind {
            FactKind::Numbers => FactKind::Number,
            FactKind::Names(choices) => FactKind::Name(choices),
            _ => return None,
        };
        Some(Self::Fact(FactUse { kind, is_item: true, ..*fact }))
    }

    fn is_same_as(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Fact(own), Self::Fact(theirs)) => own.name == theirs.name && own.is_item == theirs.is_item,
            (Self::Literal(own), Self::Literal(theirs)) => own == theirs,
            _ => false,
        }
    }
}

pub(super) struct Comparison {
    pub(super) line: Option<usize>,
    pub(super) fact: FactUse,
    /// An operator, or a method that searches the fact's text.
    pub(super) test: &'static str,
    pub(super) other: Operand,
}

/// In the order of their lines.
pub(super) fn find(engine: &Engine, ast: &AST, source: &str, facts: &[FactInfo]) -> Vec<Comparison> {
    let mut finder = Finder { facts, variables: HashMap::new(), found: Vec::new() };
    each_node(ast, |node| finder.learn_variable(node));
    for parameter in ast.iter_functions().flat_map(|function| function.params) {
        finder.variables.entry(parameter.to_owned()).and_modify(|known| *known = None);
    }
    let mut cases = None;
    each_node(ast, |node| match node {
        ASTNode::Expr(Expr::FnCall(call, at)) | ASTNode::Stmt(Stmt::FnCall(call, at)) => {
            if let [left, right] = &call.args[..] {
                finder.test(&call.name, finder.operand(left), finder.operand(right), *at);
            }
        }
        ASTNode::Expr(Expr::Dot(dot, ..)) => finder.method(dot),
        ASTNode::Stmt(Stmt::Switch(switch, at)) => {
            for Case { hash, text } in cases.get_or_insert_with(|| possible_cases(engine, source)).iter() {
                if switch.1.cases.contains_key(hash) {
                    let case = Operand::Literal(text.as_str().into());
                    finder.test("==", finder.operand(&switch.0), Some(case), *at);
                }
            }
        }
        _ => {}
    });
    finder.found.sort_by_key(|it| it.line);
    finder.found
}

fn each_node(ast: &AST, mut see: impl FnMut(&ASTNode)) {
    ast.walk(&mut |path: &[ASTNode]| {
        path.last().into_iter().for_each(&mut see);
        true
    });
}

struct Case {
    hash: u64,
    text: String,
}

/// Rhai keeps only a hash of each case of a `switch`. This finds the hash of all that stands between quotes.
fn possible_cases(engine: &Engine, source: &str) -> Vec<Case> {
    let mut cases = Vec::new();
    for text in source.split('"') {
        let Ok(probe) = engine.compile(format!("fn probe(it) {{ switch it {{ {text:?} => 1 }} }}")) else {
            continue;
        };
        each_node(&probe, |node| {
            if let ASTNode::Stmt(Stmt::Switch(switch, _)) = node {
                cases.extend(switch.1.cases.keys().map(|&hash| Case { hash, text: text.to_owned() }));
            }
        });
    }
    cases
}

struct Finder<'a> {
    facts: &'a [FactInfo],
    /// What each declared variable holds, if it is the same throughout the script.
    variables: HashMap<String, Option<Operand>>,
    found: Vec<Comparison>,
}

impl Finder<'_> {
    fn learn_variable(&mut self, node: &ASTNode) {
        match node {
            ASTNode::Stmt(Stmt::Var(declared, ..)) => {
                self.declare(&declared.0.name, self.operand(&declared.1))
            }
            ASTNode::Stmt(Stmt::For(header, _)) => {
                self.declare(&header.0.name, self.operand(&header.2.expr).and_then(|list| list.item()));
            }
            ASTNode::Stmt(Stmt::Assignment(assignment)) => match &assignment.1.lhs {
                Expr::Index(indexed, ..) => self.forget(&indexed.lhs),
                target => self.forget(target),
            },
            // A method such as `push` changes its variable.
            ASTNode::Expr(Expr::Dot(dot, ..)) if search(&dot.rhs).is_none() => self.forget(&dot.lhs),
            _ => {}
        }
    }

    fn declare(&mut self, name: &str, holds: Option<Operand>) {
        let known = self.variables.entry(name.to_owned()).or_insert_with(|| holds.clone());
        known.take_if(|known| !holds.is_some_and(|new| new.is_same_as(known)));
    }

    fn forget(&mut self, target: &Expr) {
        if let Expr::Variable(variable, ..) = target
            && let Some(known) = self.variables.get_mut(variable.1.as_str())
        {
            *known = None;
        }
    }

    fn operand(&self, expression: &Expr) -> Option<Operand> {
        // Rhai keeps the rest of a chain, such as `[0].len`, inside the index.
        let ends_chain = |indexed: &BinaryExpr, flags: &ASTFlags| {
            flags.contains(ASTFlags::BREAK) || !matches!(indexed.rhs, Expr::Dot(..) | Expr::Index(..))
        };
        match expression {
            Expr::Variable(variable, ..) => self.variables.get(variable.1.as_str())?.clone(),
            Expr::Index(indexed, flags, _) if ends_chain(indexed, flags) => {
                self.operand(&indexed.lhs)?.item()
            }
            Expr::Dot(dot, ..) => match &dot.rhs {
                Expr::Index(indexed, flags, _) if ends_chain(indexed, flags) => {
                    self.fact(&dot.lhs, &indexed.lhs)?.item()
                }
                property => self.fact(&dot.lhs, property),
            },
            other => {
                let literal = other.get_literal_value(None)?;
                let is_plain = literal.is_string() || literal.is_array() || literal.is_bool();
                (is_plain || literal.is_int() || literal.is_float())
                    .then(|| Operand::Literal(from_script(&literal)))
            }
        }
    }

    /// A parameter's property that has a fact's name is taken to be that fact.
    fn fact(&self, owner: &Expr, property: &Expr) -> Option<Operand> {
        let (Expr::Variable(owner, ..), Expr::Property(property, _)) = (owner, property) else { return None };
        let fact = self.facts.iter().find(|fact| fact.name == property.2.as_str())?;
        let is_parameter = !self.variables.contains_key(owner.1.as_str());
        is_parameter.then_some(Operand::Fact(FactUse { name: fact.name, kind: fact.kind, is_item: false }))
    }

    fn method(&mut self, dot: &BinaryExpr) {
        let (searched, call) = match &dot.rhs {
            Expr::Dot(inner, ..) => (self.fact(&dot.lhs, &inner.lhs), &inner.rhs),
            call => (self.operand(&dot.lhs), call),
        };
        if let Some(method) = search(call) {
            self.test(&method.name, searched, self.operand(&method.args[0]), call.position());
        }
    }

    fn test(&mut self, name: &str, left: Option<Operand>, right: Option<Operand>, at: Position) {
        let Some(test) = OPERATORS.into_iter().chain(SEARCHES).find(|&test| test == name) else { return };
        let (Some(left), Some(right), line) = (left, right, at.line()) else { return };
        let is_search = SEARCHES.contains(&test);
        match (left, right) {
            (Operand::Literal(Value::List(items)), sought) if is_search => {
                for item in items {
                    self.test("==", Some(sought.clone()), Some(Operand::Literal(item)), at);
                }
            }
            (list, sought) if is_search && list.item().is_some() => {
                self.test("==", list.item(), Some(sought), at)
            }
            (Operand::Fact(fact), other) => self.found.push(Comparison { line, fact, test, other }),
            (other, Operand::Fact(fact)) if !is_search => {
                self.found.push(Comparison { line, fact, test: mirrored(test), other });
            }
            _ => {}
        }
    }
}

/// A call of a method that looks for one thing.
fn search(expression: &Expr) -> Option<&FnCallExpr> {
    let Expr::MethodCall(call, _) = expression else { return None };
    (SEARCHES.contains(&call.name.as_str()) && call.args.len() == 1).then_some(call)
}

/// The operator that says the same with its sides swapped.
fn mirrored(operator: &'static str) -> &'static str {
    match operator {
        "<" => ">",
        "<=" => ">=",
        ">" => "<",
        ">=" => "<=",
        same => same,
    }
}
