//! Settings that depend on the others: `+=`, `-=`, `[adjust]` and `*`. Each is restated as plain settings.

use super::assignment::{Assignment, Operator};
use super::key_names::{expand, find, has_key, is_pattern, unknown_key};
use super::variant_config::VariantConfig;
use crate::engine::settings::Settings;
use crate::error::{Problem, Problems};
use crate::schema::parse::{read_number, tidy};
use crate::schema::value::Value;
use crate::schema::value_type::ValueType;
use crate::schema::values::Setting;
use crate::words::{plain_signs, quoted};

/// A plain assignment for each key that `said` names, given the rules as they stand.
pub(super) fn restate(config: &mut VariantConfig, said: &Assignment) -> Result<Vec<Assignment>, Problems> {
    let (info, settings) = (config.info(), config.settings(&mut Vec::new())?);
    let mut keys = vec![said.key.clone()];
    if is_pattern(&said.key) {
        keys = expand(info, &settings, &said.key, |_, _| true).map_err(|it| it.at(said.place.clone()))?;
        // A card with no target of its own has none to add to.
        let is_blank =
            |key: &String| find(info, &settings, key).is_some_and(|it| it.setting.value.is_blank());
        if said.operator != Operator::Set && !keys.iter().all(is_blank) {
            keys.retain(|key| !is_blank(key));
        }
    }
    let mut plain = Vec::new();
    for key in keys {
        let mut one = Assignment { key, ..said.clone() };
        if said.operator != Operator::Set {
            let setting = present(config, &settings, &one)?;
            one.value = adjusted(setting, &one).map_err(|it| one.wrong(it))?;
            if let Some(name) = setting.key.ceiling
                && let ceiling = settings.values.get(name)
                && one.value.as_number() > ceiling.as_number()
            {
                config.notes.push(format!("`{}` stops at the `{name}` of {ceiling}.", one.key));
                one.value = ceiling.clone();
            }
            one.operator = Operator::Set;
        }
        plain.push(one);
    }
    Ok(plain)
}

fn present<'a>(
    config: &VariantConfig,
    settings: &'a Settings,
    said: &Assignment,
) -> Result<&'a Setting, Problem> {
    let info = config.info();
    match find(info, settings, &said.key) {
        Some(found) => Ok(found.setting),
        None if has_key(info, &said.key) => {
            let fix = format!("Set it with `=`, or check its spelling with `towerlab rules {}`.", info.id);
            Err(said.wrong(Problem::new("has no value to add to or take from").fix(fix)))
        }
        None => Err(unknown_key(info, config.all_games, &said.key).at(said.place.clone())),
    }
}

/// Numbers move, each by the same amount. A list of names gains or loses those that are given.
fn adjusted(present: &Setting, said: &Assignment) -> Result<Value, Problem> {
    let Setting { key, value, .. } = present;
    if !value.items().is_empty() && value.items().iter().all(|item| item.as_number().is_some()) {
        let moved = moved(value, said)?;
        return key.value_type.read(&moved).map_err(|_| {
            let cause =
                format!("would go from {value} to {moved}, and must be {}", key.value_type.describe());
            Problem::new(cause).fix("Change it by another amount.")
        });
    }
    if !matches!(key.value_type, ValueType::List { .. }) {
        let now = if value.is_blank() { "empty".to_owned() } else { quoted(&value.to_string()) };
        return Err(Problem::new(format!("is {now}, which is not a number or a list"))
            .fix("Give its whole new value with `=`."));
    }
    let (mut names, given) = (value.items().to_vec(), key.value_type.read(&said.value)?);
    if said.operator == Operator::Add {
        names.extend(given.items().iter().filter(|name| !value.items().contains(name)).cloned());
    } else if let Some(absent) = given.items().iter().find(|name| !names.contains(name)) {
        return Err(Problem::new(format!("does not list `{absent}`")).fix(format!("It is {value}.")));
    } else {
        names.retain(|name| !given.items().contains(name));
    }
    Ok(Value::List(names))
}

fn moved(value: &Value, said: &Assignment) -> Result<Value, Problem> {
    if let Value::List(items) = value {
        return items.iter().map(|item| moved(item, said)).collect::<Result<_, _>>().map(Value::List);
    }
    let written = said.value.to_string();
    let amount = read_number(&plain_signs(&written)).ok_or_else(|| {
        Problem::new(format!("can change only by a number, not by {}", quoted(&written)))
            .fix("Write one number in digits, such as 2 or 0.5.")
    })?;
    let sign = if said.operator == Operator::Subtract { -1.0 } else { 1.0 };
    Ok(Value::Float(tidy(value.as_number().unwrap_or_default() + sign * amount)))
}
