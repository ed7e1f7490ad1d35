//! Holds the manual's reference tables to the declarations.
//!
//! `TOWERLAB_REWRITE_DOCS=1 cargo test` rewrites what lies between their marks.

use std::fmt::Write;
use std::path::Path;

use crate::config::variant_config::VariantConfig;
use crate::engine::settings::Values;
use crate::games;
use crate::schema::keys::Key;
use crate::words::capital;

fn table(headers: &[&str], rows: impl Iterator<Item = Vec<String>>) -> String {
    let mut text = format!("| {} |\n|{}\n", headers.join(" | "), " --- |".repeat(headers.len()));
    rows.for_each(|row| writeln!(text, "| {} |", row.join(" | ")).unwrap());
    text
}

fn explained(key: &Key) -> [String; 2] {
    [key.help.to_owned(), key.value_type.describe()]
}

fn keys(values: &Values, with_source: bool) -> String {
    let headers = ["Key", "Default", "Meaning", "Allowed", "Source"];
    let rows = values.0.iter().map(|it| {
        let names = [format!("`{}`", it.key.name), format!("`{}`", it.value.toml())];
        [&names[..], &explained(it.key), &[it.key.source.label().to_owned()][..usize::from(with_source)]]
            .concat()
    });
    table(&headers[..4 + usize::from(with_source)], rows)
}

/// Each table's page, mark and text.
fn tables() -> Vec<(&'static str, String, String)> {
    let mut all = Vec::new();
    for id in games::ids() {
        let (info, settings) = (games::info(id), VariantConfig::game(id).unwrap().check().unwrap().settings);
        all.push(("keys.md", format!("{id} keys"), keys(&settings.values, true)));
        all.push(("keys.md", format!("{id} options"), keys(&settings.tactics.options, false)));
        for declared in info.tables {
            let rows = declared.columns.iter().map(|column| {
                let blank = column
                    .blank
                    .map_or("required".to_owned(), |it| if it.is_empty() { "none" } else { it }.to_owned());
                [
                    &[format!("`{}`", column.key.name), blank][..],
                    &explained(&column.key),
                    &[column.aliases.join(", ")],
                ]
                .concat()
            });
            let text = table(&["Column", "If empty", "Meaning", "Allowed", "Other headers"], rows);
            all.push(("keys.md", format!("{id} {}", declared.name), text));
        }
        let decisions =
            info.script_api.decisions.iter().map(|it| vec![format!("`{}(s)`", it.name), capital(it.returns)]);
        all.push(("scripts.md", format!("{id} decisions"), table(&["Function", "Returns"], decisions)));
        let facts = (info.script_api.facts)()
            .into_iter()
            .map(|(name, help)| vec![format!("`s.{name}`"), help.to_owned()]);
        all.push(("scripts.md", format!("{id} facts"), table(&["Fact", "Meaning"], facts)));
    }
    all
}

#[test]
fn the_reference_tables_match_the_declarations() {
    for (page, mark, expected) in tables() {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs").join(page);
        let text = std::fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
        let opening = format!("<!-- {mark} -->\n");
        let start = text.find(&opening).unwrap_or_else(|| panic!("{page} lacks {opening}")) + opening.len();
        let end = start + text[start..].find("<!-- end -->").unwrap();
        if std::env::var_os("TOWERLAB_REWRITE_DOCS").is_some() {
            std::fs::write(&path, [&text[..start], &expected, &text[end..]].concat()).unwrap();
        } else {
            assert_eq!(text[start..end], expected, "{page} is out of date for {mark}");
        }
    }
}
