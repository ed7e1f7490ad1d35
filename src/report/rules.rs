//! The rules in force, and where each value comes from.

use super::context::ReportContext;
use super::document::{Block, Cell, Document, Table, named_row};
use super::figures::label;
use super::listing::Listing;
use crate::config::variant::Variant;
use crate::engine::own_rules::rule::RuleLabel;
use crate::engine::settings::{NamedSetting, PlayerStrategy, STRATEGY, Settings};
use crate::schema::keys::Source;
use crate::schema::language::table::RULES;
use crate::schema::tables::{DataTable, Entry, LABEL_COLUMNS};
use crate::schema::value::Value;
use crate::schema::values::Setting;
use crate::words::{capital, counted};

/// The game's keys and counters, less its tables' cells.
fn own_keys(settings: &Settings) -> Vec<NamedSetting<'_>> {
    settings.in_play(|_| true).into_iter().filter(|it| it.entry.is_none()).collect()
}

/// The common strategy's options, then those in which a player differs.
fn options(variant: &Variant) -> Vec<NamedSetting<'_>> {
    let (common, mut all) = (&variant.settings.strategy.options, Vec::new());
    for setting in &common.0 {
        all.push(NamedSetting { key: format!("{STRATEGY}.{}", setting.key.name), setting, entry: None });
    }
    let Some(multiplayer) = &variant.info().multiplayer else { return all };
    for PlayerStrategy { number, strategy, .. } in &variant.settings.player_strategies {
        for setting in strategy.options.0.iter().filter(|it| it.value != *common.get(it.key.name)) {
            all.push(NamedSetting {
                key: format!("{STRATEGY}.{}.{}", multiplayer.id(*number), setting.key.name),
                setting,
                entry: None,
            });
        }
    }
    all
}

/// Every setting in force. Cells of rows that are not played are left out.
fn in_force(variant: &Variant) -> Vec<NamedSetting<'_>> {
    let (mut all, after_keys) = (variant.settings.in_play(|_| true), variant.settings.values.0.len());
    all.splice(after_keys..after_keys, options(variant));
    all
}

pub(crate) fn listing(variant: &Variant) -> Listing {
    let mut rows = Vec::new();
    for NamedSetting { key, setting, .. } in in_force(variant) {
        let (source, help) = (setting.source.label().into(), setting.key.help.into());
        let allowed = Value::Text(setting.key.value_type.describe());
        rows.push(vec![Value::Text(key), setting.value.clone(), source, allowed, help]);
    }
    for rule in &*variant.own_rules {
        let key = Value::Text(format!("{RULES}.{}", rule.id));
        let (source, meaning) = (Source::User.label().into(), Value::Text(rule.meaning.clone()));
        rows.push(vec![key, Value::BLANK, source, Value::BLANK, meaning]);
    }
    Listing {
        command: "rules",
        name: "keys",
        columns: vec!["key", "value", "source", "allowed", "meaning"],
        rows,
    }
}

/// A whole table, as `cards_file` and its like read it back.
pub(crate) fn table_listing(DataTable { keys, entries }: &DataTable) -> Listing {
    let mut rows = Vec::new();
    for Entry { id, cells } in entries.iter().map(AsRef::as_ref) {
        let assumed: Vec<&str> =
            cells.0.iter().filter(|it| it.source == Source::Assumed).map(|it| it.key.name).collect();
        let values = cells.0.iter().map(|it| it.value.clone());
        rows.push(
            [id.as_str().into()].into_iter().chain(values).chain([Value::Text(assumed.join(" "))]).collect(),
        );
    }
    let columns =
        ["id"].into_iter().chain(keys.columns.iter().map(|it| it.key.name)).chain(["assumed"]).collect();
    Listing { command: "rules", name: keys.name, columns, rows }
}

pub(crate) fn document(context: &ReportContext, variant: &Variant) -> Document {
    let (info, settings, all) = (variant.info(), &variant.settings, in_force(variant));
    let title = if variant.name == info.id {
        info.title.to_owned()
    } else {
        format!("{}, {}", info.title, variant.name)
    };
    let assumed =
        counted(all.iter().filter(|it| it.setting.source == Source::Assumed).count(), "assumed value");
    let own =
        all.iter().filter(|it| it.setting.source == Source::User && !it.setting.value.is_blank()).count();
    let described = |text: &String| (!text.is_empty()).then(|| Block::Text(text.clone()));

    let mut summary = vec![Block::Answer(format!("{title}: {assumed} in force, and {own} of your own."))];
    summary.extend(described(&variant.description));
    summary.extend(own_rules(&variant.own_rules));
    summary.push(keys_table(own_keys(settings)).into());
    summary.push(Block::Heading(format!("Strategy: {}", variant.strategy_name())));
    summary.extend(described(&settings.strategy.description));
    if let Some(script) = &settings.strategy.script {
        summary.push(Block::Text(format!("The script {} is asked first.", script.path)));
    }
    summary.push(keys_table(options(variant)).into());
    for table in settings.tables.iter().rev().filter(|table| table.keys.vocabulary().is_none()) {
        let name = capital(table.keys.name);
        summary.push(Block::Heading(format!("{name} in play: ? marks an assumed value, and * one of yours")));
        summary.push(entries_table(settings, table).into());
    }
    context.document(format!("{title}: the rules in force"), summary, Vec::new())
}

/// Each rule as it was read, beside the designer's own words for it.
fn own_rules(rules: &[RuleLabel]) -> Vec<Block> {
    if rules.is_empty() {
        return Vec::new();
    }
    let mut table = Table::new(["Rule", "How it is played", "Your words"], []);
    for RuleLabel { id, text, meaning, .. } in rules {
        let written = if text == meaning { "" } else { text };
        table.add_row(id, [meaning.as_str().into(), written.into()]);
    }
    let heading = |text: &str| Block::Heading(text.to_owned());
    vec![heading("Own rules, in the order in which they are tried"), table.into(), heading("Keys")]
}

fn keys_table(keys: Vec<NamedSetting>) -> Table {
    let mut table = Table::new(["Key", "Value", "Source", "Meaning"], []);
    for NamedSetting { key, setting, .. } in keys {
        let value = setting.value.to_string();
        table.add_row(&key, [value.as_str(), setting.source.label(), setting.key.help].map(Cell::from));
    }
    table
}

/// The rows in play, less any column that is empty in all of them.
fn entries_table(settings: &Settings, table: &DataTable) -> Table {
    let says_something = |cell: &Setting| cell.source != Source::Printed || !cell.value.is_blank();
    let is_shown = |&at: &usize| settings.played(table).any(|entry| says_something(&entry.cells.0[at]));
    let columns: Vec<usize> = (LABEL_COLUMNS..table.keys.columns.len()).filter(is_shown).collect();
    let row = |entry: &Entry| named_row(&entry.id, columns.iter().map(|&at| marked(&entry.cells.0[at])));
    let headers = columns.iter().map(|&at| table.keys.columns[at].key.name);
    Table::new(["id"].into_iter().chain(headers), settings.played(table).map(row))
}

/// A cell with the mark of its source. One that says no or nothing is left empty, unless that is assumed.
fn marked(cell: &Setting) -> Cell {
    if cell.source != Source::Assumed && (cell.value.is_blank() || cell.value == Value::Bool(false)) {
        return Cell::default();
    }
    let text = match &cell.value {
        Value::Bool(true) => "yes".to_owned(),
        Value::Bool(false) => "no".to_owned(),
        value => label(value),
    };
    let mark = match cell.source {
        Source::Assumed => "?",
        Source::User => "*",
        Source::Printed | Source::Default => "",
    };
    format!("{text}{mark}").into()
}
