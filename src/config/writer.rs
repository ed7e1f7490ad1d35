//! Writes a variant as a house-rule file.

use std::path::Path;

use super::assignment::ADJUST;
use super::file::{Address, real_path};
use super::key_names::RULE_ORDER;
use super::variant::assignments;
use super::variant_config::VariantConfig;
use crate::schema::change::Change;
use crate::schema::language::table::RULES;
use crate::schema::value::Value;

/// A house-rule file, to be kept at `path`, that holds all in which a variant differs from its game.
pub(crate) fn house_rules(config: &VariantConfig, description: &str, path: &Path) -> String {
    // Only a saved run is sure to hold its files as they were.
    let saved = config.saved.as_deref().filter(|saved| saved.changes.iter().any(Change::names_files));
    let parent = saved.map_or_else(|| config.info().id.to_owned(), |it| address(path, &it.address));
    let mut text = format!("extends = {}\ndescription = {}\n\n", quote(&parent), quote(description));
    let held = |change: &Change| saved?.changes.iter().find(|held| held.key == change.key);
    let starts_afresh = |change: &Change| held(change).is_some_and(|held| drops_items(config, change, held));
    // Files under `[adjust]` are read after the cells, which may put their rules in another order.
    let adds_rules_late =
        config.changes.iter().any(|it| it.key == format!("add_{RULES}") && starts_afresh(it));
    let keeps_its_order = keeps_its_order(config) && !adds_rules_late;
    let mut written: Vec<&str> = Vec::new();
    for change in &config.changes {
        // A whole strategy replaces what the saved run laid over the one before.
        let is_replaced = written.iter().any(|outer| change.key.starts_with(&format!("{outer}.")));
        let is_saved = !is_replaced && held(change) == Some(change);
        if is_saved || (change.key == RULE_ORDER && !keeps_its_order) {
            continue;
        }
        written.push(&change.key);
        let mut key: Vec<String> = change.key.split('.').map(key_part).collect();
        let inner = format!("{}.", change.key);
        if config.changes.iter().any(|other| other.key.starts_with(&inner)) {
            key.push("extends".to_owned());
        }
        if starts_afresh(change) {
            text += &format!("{} = []\n", change.key);
            key.insert(0, ADJUST.to_owned());
        }
        let value = if change.names_files() {
            seen_from(path, &new_files(change, held(change)))
        } else {
            change.value.clone()
        };
        text += &format!("{} = {}\n", key.join("."), value.toml());
    }
    if !keeps_its_order {
        text += &format!("{RULE_ORDER} = {}\n", Value::texts(config.rule_order()));
    }
    text
}

/// Whether its changes alone put its own rules in order. Those of two files may have another rule between them.
fn keeps_its_order(config: &VariantConfig) -> bool {
    let mut again = VariantConfig::built_in(config.game, config.all_games);
    again.apply(&assignments(&config.changes)).is_ok() && again.rule_order() == config.rule_order()
}

/// Whether a list that adds no longer begins with the saved run's. Written plainly, it would join that one.
fn drops_items(config: &VariantConfig, change: &Change, held: &Change) -> bool {
    let Value::List(items) = &change.value else { return false };
    if change.names_files() {
        return !change.files.starts_with(&held.files);
    }
    let adds = config.values.find(&change.key).is_some_and(|setting| setting.key.adds);
    adds && !items.is_empty() && !items.starts_with(held.value.items())
}

/// The files that a change names. A list adds to the saved run's, so it leaves out those that the run holds.
fn new_files(change: &Change, held: Option<&Change>) -> Value {
    match held.and_then(|held| change.files.strip_prefix(&held.files[..])) {
        Some(new @ [_, ..]) if matches!(change.value, Value::List(_)) => {
            Value::texts(new.iter().map(|file| &file.path))
        }
        _ => change.value.clone(),
    }
}

fn quote(text: &str) -> String {
    Value::from(text).toml()
}

fn key_part(part: &str) -> String {
    let is_bare = part.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c));
    if is_bare { part.to_owned() } else { quote(part) }
}

/// The names of files, made relative to the folder of `file`.
fn seen_from(file: &Path, names: &Value) -> Value {
    match names {
        Value::List(names) => Value::List(names.iter().map(|name| seen_from(file, name)).collect()),
        name => Value::Text(address(file, &Address::of(Path::new(&name.to_string())))),
    }
}

/// `TARGET` or `TARGET#PART`, as seen from the folder of `file`.
fn address(file: &Path, target: &Address) -> String {
    let path = relative(file, &target.file).unwrap_or_else(|| target.file.display().to_string());
    target.part.as_ref().map_or_else(|| path.clone(), |part| format!("{path}#{part}"))
}

fn relative(file: &Path, target: &Path) -> Option<String> {
    let folder = real_path(&Path::new(".").join(file.parent()?))?;
    let path = pathdiff::diff_paths(real_path(target)?, folder)?;
    Some(path.display().to_string().replace(std::path::MAIN_SEPARATOR, "/"))
}
