//! Holds the tables of `docs/reference.md` to the declarations.
//!
//! `TOWERLAB_REWRITE_DOCS=1 cargo test` rewrites what lies between their marks.

use std::fmt::Write;
use std::path::Path;

use crate::CATALOG;
use crate::schema::keys::Key;
use crate::schema::language::table::COLUMNS;
use crate::schema::language::vocabulary::{FactKind, Form, Moments, RuleEffect, RuleFact, Vocabulary};
use crate::schema::tables::TableColumn;
use crate::schema::values::{Setting, Values};
use crate::testing::variant;
use crate::words::{capital, listed, quoted};

fn table(headers: &[&str], rows: impl Iterator<Item = Vec<String>>) -> String {
    let mut text = format!("| {} |\n|{}\n", headers.join(" | "), " --- |".repeat(headers.len()));
    let mut above = Vec::new();
    for row in rows {
        for (place, cell) in row.iter().enumerate() {
            let is_long_repeat = cell.len() > 20 && above.get(place) == Some(cell);
            write!(text, "| {} ", if is_long_repeat { "as above" } else { cell }).unwrap();
        }
        text.push_str("|\n");
        above = row;
    }
    text
}

fn explained(key: &Key) -> [String; 2] {
    [key.help.to_owned(), key.value_type.describe()]
}

/// Keys that differ only in one part of their names, and in their defaults, share a row.
fn keys(values: &Values, with_source: bool) -> String {
    let headers = ["Key", "Default", "Meaning", "Allowed", "Source"];
    let is_alike = |a: &Setting, b: &Setting| a.key.help == b.key.help && a.key.source == b.key.source;
    let row = |alike: &[Setting]| {
        let (first, last) = (alike[0].key, alike[alike.len() - 1].key);
        let mut defaults: Vec<String> = alike.iter().map(|it| quoted(&it.value.toml())).collect();
        let mut name = quoted(first.name);
        if let Some(place) = first.name.split('.').zip(last.name.split('.')).position(|(a, b)| a != b) {
            let others = alike[1..].iter().filter_map(|it| it.key.name.split('.').nth(place));
            name += &format!(", and likewise {}", Vec::from_iter(others).join(", "));
        }
        if defaults.iter().all(|it| *it == defaults[0]) {
            defaults.truncate(1);
        }
        let source = [first.source.label().to_owned()];
        [&[name, defaults.join(", ")][..], &explained(first), &source[..usize::from(with_source)]].concat()
    };
    table(&headers[..4 + usize::from(with_source)], values.0.chunk_by(is_alike).map(row))
}

/// A table, and the mark that it follows.
struct Reference {
    mark: String,
    text: String,
}

fn columns(columns: &[TableColumn]) -> String {
    let row = |column: &TableColumn| {
        let blank = match column.blank {
            None => "required",
            Some("") => "none",
            Some(default) => default,
        };
        let [meaning, allowed] = explained(&column.key);
        vec![format!("`{}`", column.key.name), blank.to_owned(), meaning, allowed, column.aliases.join(", ")]
    };
    table(&["Column", "If empty", "Meaning", "Allowed", "Other headers"], columns.iter().map(row))
}

fn moments(vocabulary: &Vocabulary) -> String {
    table(&["Moment", "When"], vocabulary.moments.iter().map(|it| vec![quoted(it.name), it.help.to_owned()]))
}

fn availability(vocabulary: &Vocabulary, moments: Moments) -> String {
    let list = |names: &[&str]| {
        let known = vocabulary.moment_names(Moments::All);
        assert!(names.iter().all(|name| known.contains(name)), "{names:?} are not all moments");
        names.iter().map(|name| quoted(name)).collect::<Vec<_>>().join(", ")
    };
    match moments {
        Moments::All => "all".to_owned(),
        Moments::Only(names) => list(names),
        Moments::Except(names) => format!("all but {}", list(names)),
    }
}

fn rule_facts(vocabulary: &Vocabulary) -> String {
    let row = |fact: &RuleFact| {
        let kind = match fact.kind {
            FactKind::Number => "number".to_owned(),
            FactKind::Flag => "true or false".to_owned(),
            FactKind::Choice(names) => {
                listed(&names.iter().map(|name| quoted(name)).collect::<Vec<_>>(), "or")
            }
            FactKind::Id => "name".to_owned(),
        };
        vec![quoted(fact.name), kind, fact.help.to_owned(), availability(vocabulary, fact.moments)]
    };
    table(&["Fact", "Values", "Meaning", "Moments"], vocabulary.facts.iter().map(row))
}

fn effects(vocabulary: &Vocabulary) -> String {
    let row = |effect: &RuleEffect| {
        let usages = Form::usages(effect.name, effect.forms).join(", ");
        vec![usages, effect.help.to_owned(), availability(vocabulary, effect.moments)]
    };
    table(&["Effect", "Meaning", "Moments"], vocabulary.effects.iter().map(row))
}

fn references() -> Vec<Reference> {
    let mut all = vec![Reference { mark: "columns".to_owned(), text: columns(COLUMNS) }];
    for info in CATALOG.infos() {
        let mut add = |what: &str, text| all.push(Reference { mark: format!("{} {what}", info.id), text });
        let settings = variant(info.id, "").settings;
        add("keys", keys(&settings.values, true));
        add("options", keys(&settings.strategy.options, false));
        for declared in info.tables.iter().filter(|table| table.vocabulary().is_none()) {
            add(declared.name, columns(declared.columns));
        }
        if let Some(vocabulary) = info.vocabulary() {
            add("moments", moments(vocabulary));
            add("facts", rule_facts(vocabulary));
            add("effects", effects(vocabulary));
        }
        let decisions =
            info.script_api.decisions.iter().map(|it| vec![format!("`{}(s)`", it.name), capital(it.returns)]);
        add("decisions", table(&["Function", "Returns"], decisions));
        let facts = (info.script_api.facts)()
            .into_iter()
            .map(|it| vec![format!("`s.{}`", it.name), it.help.to_owned()]);
        add("script facts", table(&["Fact", "Meaning"], facts));
    }
    all
}

#[test]
fn the_reference_tables_match_the_declarations() {
    for Reference { mark, text: expected } in references() {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/reference.md");
        let text = std::fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
        let opening = format!("<!-- {mark} -->\n");
        let start =
            text.find(&opening).unwrap_or_else(|| panic!("the reference lacks {opening}")) + opening.len();
        let end = start + text[start..].find("<!-- end -->").unwrap();
        if std::env::var_os("TOWERLAB_REWRITE_DOCS").is_some() {
            std::fs::write(&path, [&text[..start], &expected, &text[end..]].concat()).unwrap();
        } else {
            assert_eq!(text[start..end], expected, "the reference is out of date for {mark}");
        }
    }
}
