//! The `owner` of an own rule may be written as an id, as a name, or as `all`. Games see only ids.

use std::sync::Arc;

use crate::engine::settings::Settings;
use crate::error::{Problem, Problems};
use crate::schema::tables::{DataTable, Entry, called};
use crate::schema::value::Value;
use crate::words::{listed, quoted};

const EVERYBODY: [&str; 3] = ["all", "everybody", "everyone"];

/// An owner that is like no row is left as it is, since the game may know it as a class or a seat.
pub(super) fn name_by_id(settings: &mut Settings, notes: &mut Vec<String>) -> Result<(), Problems> {
    let Some((rules, others)) = settings.tables.split_last_mut() else { return Ok(()) };
    let Some(column) = rules.keys.vocabulary().and(rules.keys.column("owner")) else { return Ok(()) };
    let (others, mut problems) = (Vec::<&DataTable>::from_iter(others.iter()), Problems::default());
    let is_listed =
        |name: &str| settings.values.0.iter().any(|it| it.key.adds && it.value.names().any(|it| it == name));
    for rule in rules.entries.iter_mut().filter(|rule| !rule.cells.0[column].value.is_blank()) {
        let written = rule.cells.text("owner");
        let id = match called(&others, written)[..] {
            [] if EVERYBODY.contains(&written) && !is_listed(written) => "",
            [] => continue,
            [only] => &only.id,
            [first, ..] if first.id == written => {
                notes.push(format!(
                    "The owner `{written}` of the rule `{}` is both a character and a card. The rule is the character's. \
                     To give it to the card, give the card another id.",
                    rule.id
                ));
                continue;
            }
            ref namesakes => {
                problems.push(several(rule, namesakes));
                continue;
            }
        };
        if id != written {
            Arc::make_mut(rule).cells.0[column].value = Value::from(id);
        }
    }
    problems.or(())
}

fn several(rule: &Entry, namesakes: &[&Entry]) -> Problem {
    let ids: Vec<String> = namesakes.iter().map(|entry| quoted(&entry.id)).collect();
    let cause = format!("the owner of the rule `{}` could be {}", rule.id, listed(&ids, "or"));
    rule.cells.clash(&["owner"], cause).fix("They have one name, so give the id of the one that you mean.")
}
