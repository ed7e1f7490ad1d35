//! A game's declarations and the values in force, from which the page makes its controls.
//!
//! `page/types.d.ts` names the same fields.

use serde_json::{Value, json};

use crate::analysis::concerns::gap_detail;
use crate::analysis::load::Loaded;
use crate::config::assignment::Assignment;
use crate::config::catalog::Catalog;
use crate::config::house_rules;
use crate::config::variant::Variant;
use crate::config::variant_config::VariantConfig;
use crate::engine::concern::{Concern, Figure};
use crate::engine::metric::Unit;
use crate::engine::settings::STRATEGY;
use crate::error::Result;
use crate::schema::keys::Key;
use crate::schema::language::table::{COUNTER_START, COUNTERS};
use crate::schema::language::vocabulary::{FactKind, Form, Vocabulary};
use crate::schema::parse::tidy;
use crate::schema::tables::{DataTable, Entry, RowUse, TableColumn};
use crate::schema::value_type::ValueType;
use crate::schema::values::Setting;

fn each<T>(items: impl IntoIterator<Item = T>, describe: impl FnMut(T) -> Value) -> Value {
    items.into_iter().map(describe).collect()
}

/// Everything that can be set in the first variant.
pub(super) fn controls(catalog: &Catalog, loaded: &Loaded) -> Result<Value> {
    let variant = &loaded.variants[0];
    let built_in = Variant::new(catalog.game(variant.info().id).expect("its game is in the catalog"))?;
    let (info, settings) = (variant.info(), &variant.settings);
    let within = |outer: &str, inner: &str| format!("{outer}.{inner}");
    Ok(json!({
        "game": info.id,
        "title": info.title,
        "strategy": variant.strategy_name(),
        "strategies": each(info.strategy_names(), |name| strategy(variant, name)),
        "keys": each(&settings.values.0, |it| setting(it.key.name, it)),
        "options": each(&settings.strategy.options.0, |it| setting(&within(STRATEGY, it.key.name), it)),
        "counters": each(&settings.counters, |it| setting(&within(COUNTERS, &it.id), &it.start)),
        "newCounter": key("", &COUNTER_START),
        "edition": info.outline.editions.as_ref().map(|it| it.key),
        "readings": each(info.outline.readings, |it| json!({
            "key": it.key, "question": it.question, "usual": it.by_default, "otherwise": it.otherwise,
            "usualValue": built_in.settings.values.get(it.key),
        })),
        "tables": each(settings.tables.iter().zip(&built_in.settings.tables), |(own, usual)| table(variant, own, usual)),
        "vocabulary": info.vocabulary().map(vocabulary),
        "goals": each(info.outline.concerns, |it| goal(variant, it)),
        "valued": info.outline.values.is_some(),
        "ideas": each(info.outline.ideas.iter().filter_map(|text| house_rules::idea(variant, text)), |it| {
            json!({ "text": it.description, "changes": each(&it.changes, |change| json!([change.key, change.value])) })
        }),
    }))
}

/// Each own rule of the first variant, in plain English.
pub(super) fn read_back(loaded: &Loaded) -> Value {
    json!({ "meanings": each(loaded.variants[0].own_rules.iter(), |rule| json!([rule.id, rule.meaning])) })
}

fn strategy(variant: &Variant, name: &str) -> Value {
    let mut config = VariantConfig::clone(variant);
    let chosen =
        config.apply(&[Assignment::new(STRATEGY, name.into(), name)]).and_then(|_| Variant::new(config));
    json!({ "name": name, "help": chosen.map(|it| it.settings.strategy.description.clone()).unwrap_or_default() })
}

fn key(name: &str, key: &Key) -> Value {
    let mut described = match key.value_type {
        ValueType::Bool => json!({ "kind": "flag" }),
        ValueType::Int(least, most) => json!({ "kind": "whole", "least": least, "most": most }),
        ValueType::Float(least, most) => json!({ "kind": "number", "least": least, "most": most }),
        ValueType::Choice(choices) => json!({ "kind": "choice", "choices": choices }),
        _ => json!({ "kind": "text" }),
    };
    described["key"] = name.into();
    described["help"] = key.help.into();
    described["allowed"] = key.value_type.describe().into();
    described
}

fn setting(name: &str, setting: &Setting) -> Value {
    let mut described = key(name, setting.key);
    described["value"] = json!(setting.value);
    described["source"] = setting.source.label().into();
    described
}

fn table(variant: &Variant, table: &DataTable, built_in: &DataTable) -> Value {
    let DataTable { keys, entries } = table;
    let added = variant.changes.iter().find(|change| change.key == format!("add_{}", keys.name));
    let column = |column: &TableColumn| {
        let mut described = key(column.key.name, &column.key);
        described["blank"] = column.blank.into();
        described["aliases"] = column.aliases.into();
        described
    };
    let row = |Entry { id, cells }: &Entry| json!({ "id": id, "values": each(&cells.0, |it| json!(it.value)), "sources": each(&cells.0, |it| it.source.label().into()) });
    json!({
        "name": keys.name,
        "noun": keys.noun,
        "holdsRules": matches!(keys.rows, RowUse::Rules(_)),
        "setsKey": keys.sets_key(),
        "sets": table.expansions(),
        "builtInSets": built_in.expansions(),
        "added": added.map_or(json!([]), |change| json!(change.value)),
        "columns": each(keys.columns, column),
        "rows": each(entries, |entry| row(entry)),
    })
}

fn vocabulary(words: &Vocabulary) -> Value {
    json!({
        "moments": each(words.moments, |it| json!({ "name": it.name, "help": it.help })),
        "facts": each(words.facts, |it| {
            let (kind, choices) = match it.kind {
                FactKind::Number => ("number", &[][..]),
                FactKind::Flag => ("flag", &[][..]),
                FactKind::Choice(choices) => ("name", choices),
                FactKind::Id => ("name", &[][..]),
            };
            json!({ "name": it.name, "help": it.help, "kind": kind, "choices": choices, "moments": words.moment_names(it.moments) })
        }),
        "effects": each(words.effects, |it| {
            let usages = each(Form::usages(it.name, it.forms), |usage| usage.trim_matches('`').into());
            json!({ "name": it.name, "help": it.help, "usages": usages, "moments": words.moment_names(it.moments) })
        }),
    })
}

/// A line of the report's scorecard, as `tune` takes it.
fn goal(variant: &Variant, concern: &Concern) -> Value {
    let info = variant.info();
    let (figure, label, unit) = match concern.figure {
        Figure::Row(metric) => {
            (format!("{}:{}", metric.name, info.headline.subject), metric.label.to_owned(), metric.unit)
        }
        Figure::Gap(group) => {
            let label = format!("gap from the best {} to the worst", group.noun(info));
            (format!("gap:{}", gap_detail(group, info)), label, Unit::Rate)
        }
    };
    let (scale, sign) = if unit == Unit::Number { (1.0, "") } else { (100.0, "%") };
    json!({
        "topic": concern.topic, "figure": figure, "label": label, "sign": sign, "levers": concern.levers,
        "low": tidy(concern.low * scale), "high": tidy(concern.high * scale),
    })
}
