//! Own rules, shown in the designer's words and not by their cells.

use super::document::{Block, Table};
use super::figures::cell;
use crate::analysis::distinct;
use crate::analysis::results::{PartFigure, Run};
use crate::engine::own_rules::metrics::{COUNTER, RULE_USE};
use crate::engine::own_rules::rule::RuleLabel;
use crate::schema::change::Change;
use crate::schema::language::table::RULES;
use crate::words::capital;

/// The rule that a change writes. Moving its `n` or switching it is no writing, and reads best as a key.
fn rule_written<'a>(run: &'a Run, change: &Change, all: &[&Change]) -> Option<&'a RuleLabel> {
    let (id, _) = change.key.strip_prefix(RULES)?.strip_prefix('.')?.rsplit_once('.')?;
    let is_wording = |key: &str| {
        key.strip_prefix(&format!("{RULES}.{id}.")).is_some_and(|column| !["n", "enabled"].contains(&column))
    };
    run.roster.rules.iter().find(|rule| rule.id == id).filter(|_| all.iter().any(|it| is_wording(&it.key)))
}

/// Each change as a setting, but for each rule's cells, which stand together as its text.
pub(super) fn in_words(run: &Run, changes: &[&Change]) -> Vec<String> {
    distinct(changes.iter().map(|change| match rule_written(run, change, changes) {
        Some(rule) => format!("“{}”", rule.text),
        None => format!("{}={}", change.key, change.value),
    }))
}

/// A variant's name or, if it is named after a rule's cells, that rule's text.
pub(super) fn variant_label(run: &Run) -> String {
    let named: Vec<&Change> =
        run.settings.iter().filter(|change| run.variant.contains(&change.to_string())).collect();
    if named.iter().any(|change| rule_written(run, change, &named).is_some()) {
        in_words(run, &named).join("; ")
    } else {
        run.variant.clone()
    }
}

/// How often each rule fired and where each counter ended; nothing if there are none.
pub(super) fn tables(run: &Run) -> Vec<Block> {
    let subject = run.game.headline.subject;
    let mut rules = Table::new(["own rule", "what it says", RULE_USE.label].map(capital), []);
    for RuleLabel { id, name, text, .. } in &run.roster.rules {
        let firings = cell(run.estimate(&RULE_USE.of(subject).detail(id)), RULE_USE.unit);
        rules.add_row(name, [text.as_str().into(), firings]);
    }
    let mut counters = Table::new(["Counter", "At the end"], []);
    for PartFigure { part, figure } in run.parts_by(&COUNTER) {
        counters.add_row(part, [cell(Some(figure), COUNTER.unit)]);
    }
    [rules, counters].into_iter().filter(|table| !table.rows.is_empty()).map(Block::Table).collect()
}
