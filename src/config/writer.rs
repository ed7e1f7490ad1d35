//! Writes a variant as a house-rule file.

use std::path::Path;

use super::variant_config::VariantConfig;
use crate::schema::value::Value;

/// A house-rule file, to be kept at `path`, that holds all in which a variant differs from its game.
pub(crate) fn house_rules(config: &VariantConfig, description: &str, path: &Path) -> String {
    let mut text = format!("extends = {}\ndescription = {}\n\n", quote(config.info().id), quote(description));
    for change in &config.changes {
        let mut key: Vec<String> = change.key.split('.').map(key_part).collect();
        let inner = format!("{}.", change.key);
        if config.changes.iter().any(|other| other.key.starts_with(&inner)) {
            key.push("extends".to_owned());
        }
        let value = if change.names_files { seen_from(path, &change.value) } else { change.value.clone() };
        text += &format!("{} = {}\n", key.join("."), value.toml());
    }
    text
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
        name => relative(file, Path::new(&name.to_string())).map_or_else(|| name.clone(), Value::Text),
    }
}

fn relative(file: &Path, target: &Path) -> Option<String> {
    let folder = Path::new(".").join(file.parent()?).canonicalize().ok()?;
    let path = pathdiff::diff_paths(target.canonicalize().ok()?, folder)?;
    Some(path.display().to_string().replace(std::path::MAIN_SEPARATOR, "/"))
}
