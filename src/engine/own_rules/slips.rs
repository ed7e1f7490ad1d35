//! Notes on rules that are legal, but likely not what their writer meant.

use super::rule::{Counter, Rule};
use crate::schema::language::check::{Checker, N, Target};
use crate::schema::language::expression::Operand;
use crate::schema::language::vocabulary::{Language, Word};
use crate::schema::tables::Entry;

/// `checker` has checked all the rule's cells.
pub(super) fn of_rule<L: Language>(rule: &Rule<L>, entry: &Entry, checker: &Checker<L>) -> Vec<String> {
    let is_set = |column| !entry.cells.get(column).is_blank();
    let mut slips = Vec::new();
    let whom = rule.whom.map(|whom| &L::VOCABULARY.others[whom]);
    if is_set("use_if") && !rule.optional && !whom.is_some_and(|whom| whom.is_chosen) {
        slips.push("is not `optional`, so its `use_if` does nothing.".to_owned());
    }
    if is_set("else") && !is_set("if") {
        slips.push("has no `if`, so its `else` does nothing.".to_owned());
    }
    if is_set(N) && !checker.names_n {
        slips.push("has an `n` that none of its columns names, so changing it does nothing.".to_owned());
    }
    if whom.is_some() && !checker.names_other {
        slips.push("has a `whom`, but none of its facts or effects concerns that player.".to_owned());
    }
    if let Some(effect) = checker.throws_for_dice {
        slips.push(format!(
            "throws to find how many dice to `{effect}`. For one die, write `{effect} 1`. If you mean the throw, put it in brackets."
        ));
    }
    slips.extend(repeated_change(rule));
    slips.into_iter().map(|slip| format!("The rule `{}` {slip}", entry.id)).collect()
}

fn repeated_change<L: Language>(rule: &Rule<L>) -> Option<String> {
    if rule.owner.is_some() || rule.limit.is_some() {
        return None;
    }
    let reads = |name: &str| {
        rule.operands()
            .any(|it| matches!(it, Operand::Fact(fact) if L::VOCABULARY.facts[fact.index()].name == name))
    };
    let whom = rule.whom.map(|whom| &L::VOCABULARY.others[whom]);
    if let Some(fact) = whom.and_then(|whom| whom.singled_out_by).filter(|fact| !reads(fact)) {
        return Some(format!("fires once for each player. To fire it once, put `{fact}` in its `if`."));
    }
    for target in rule.targets() {
        let Target::Effect(effect) = target else { continue };
        let effect = &L::VOCABULARY.effects[effect.index()];
        if let Some(fact) = effect.singled_out_by.filter(|fact| !reads(fact)) {
            return Some(format!(
                "changes `{}` once for each player. To change it once, put `{fact}` in its `if`.",
                effect.name
            ));
        }
    }
    None
}

pub(super) fn of_counters<L: Language>(counters: &[Counter], rules: &[Rule<L>]) -> Vec<String> {
    let mut slips = Vec::new();
    for (index, counter) in (0..).zip(counters) {
        let is_read = rules.iter().flat_map(Rule::operands).any(|operand| operand == Operand::Counter(index));
        let is_changed = rules.iter().flat_map(Rule::targets).any(|target| target == Target::Counter(index));
        if !is_read && !is_changed {
            slips.push(format!("No rule names the counter `{}`.", counter.id));
        }
    }
    slips
}
