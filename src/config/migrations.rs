//! All that is done so that a run saved by an earlier release plays as it did then.
//!
//! Each step restates the run in today's settings, so nothing else need know how old it is.
//! The tests are in `tests/cli/stored.rs`, on files that those releases wrote.

use serde::Deserialize;

use super::variant_config::VariantConfig;
use crate::engine::own_rules::metrics::{RULE_USE, RULE_VALUE};
use crate::error::{Place, Problems};
use crate::schema::language::ambiguity::with_old_meaning;
use crate::schema::language::table::RULES;
use crate::schema::value::Value;

/// What releases 7b401fa and 3e526f9 played wherever no strategy was named.
pub(super) const DEFAULT_STRATEGY: &str = "steady";

/// `config` holds the settings of the variant called `variant` in the run whose text is `json`.
pub(super) fn upgrade(
    config: &mut VariantConfig,
    json: &str,
    variant: &str,
    place: &Place,
) -> Result<(), Problems> {
    // A strategy file with no `extends` built on `steady`.
    config.default_to_steady();
    if config.rule_order().len() > 1 {
        config.put_rules_first(&rule_order(json, variant));
    }
    spell_out_rules(config, place)
}

/// Release 3e526f9 read `roll == str or dex` and the like as arithmetic.
fn spell_out_rules(config: &mut VariantConfig, place: &Place) -> Result<(), Problems> {
    let Some(vocabulary) = config.info().vocabulary() else { return Ok(()) };
    for rule in config.settings(&mut Vec::new())?.own_rules() {
        for cell in &rule.cells.0 {
            let old = cell.value.as_text().unwrap_or_default();
            if let Some(new) = with_old_meaning(vocabulary, cell.key.name, old) {
                config.set(&format!("{RULES}.{}.{}", rule.id, cell.key.name), Value::Text(new), place)?;
            }
        }
    }
    Ok(())
}

#[derive(Deserialize)]
struct Results {
    results: Vec<Row>,
}

#[derive(Deserialize)]
struct Row {
    variant: String,
    metric: String,
    detail: Option<String>,
}

/// Release 3e526f9 did not store the order of own rules, but wrote their rows of results in that order.
fn rule_order(json: &str, variant: &str) -> Vec<String> {
    let mut rows = serde_json::from_str(json).map_or(Vec::new(), |it: Results| it.results);
    rows.retain(|row| row.variant == variant && [RULE_USE.name, RULE_VALUE.name].contains(&&*row.metric));
    rows.into_iter().filter_map(|row| row.detail).collect()
}
