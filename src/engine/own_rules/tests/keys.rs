use std::fs;

use super::purse::CATALOG;
use super::{error, rule_set, variant};
use crate::analysis::results::Run;
use crate::config::variant::Variant;
use crate::config::{house_rules, templates, vary, writer};
use crate::schema::value::Value;
use crate::testing::changed;

fn order(variant: &Variant) -> Vec<String> {
    rule_set(variant).rules.into_iter().map(|rule| rule.label.id).collect()
}

fn load(path: &std::path::Path, text: &str) -> Result<Variant, crate::error::Problems> {
    fs::write(path, text).unwrap();
    Variant::new(house_rules::load(&CATALOG, path.to_str().unwrap())?)
}

#[test]
fn the_order_of_first_naming_survives_sheets_changes_and_saving() {
    let folder = tempfile::tempdir().unwrap();
    let sheet = "Name,When,Do,Text,Notes\nMid Rule,turn,\"coins +1, drop 1\",Easy come — easy go.,\n";
    fs::write(folder.path().join("more.csv"), sheet).unwrap();
    let text = "extends = 'purse'\nrules.z.when = 'turn'\nrules.z.do = ['drop 1', 'drop 2']\n\
        add_rules = 'more.csv'\n[rules.a]\nwhen = 'end'\ndo = 'coins +1'\n";
    let path = folder.path().join("rules.toml");
    let variant = changed(&load(&path, text).unwrap(), "rules.z.when=end; rules.z.do=coins -1");
    assert_eq!(order(&variant), ["z", "mid-rule", "a"]);
    assert_eq!(
        rule_set(&load(&path, &writer::house_rules(&variant, "", &path)).unwrap()),
        rule_set(&variant)
    );

    let texts: Vec<String> = Run::new(&variant).roster.rules.iter().map(|rule| rule.text.clone()).collect();
    assert_eq!(texts[..2], ["When the game ends, a player loses 1 coins.", "Easy come — easy go."]);
}

#[test]
fn a_mistake_in_a_sheet_names_its_cell() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("more.csv"), "id,when,do\nwage,turn,coin +1\n").unwrap();
    let problems =
        load(&folder.path().join("rules.toml"), "extends = 'purse'\nadd_rules = 'more.csv'").err().unwrap();
    assert!(
        problems.to_string().contains("more.csv, row 2, column C (do): in the `do` of the rule `wage`"),
        "{problems}"
    );
}

#[test]
fn numbers_and_counters_can_be_varied() {
    let variant = variant("counters.war_chest=5; when=turn; do=coins +n; n=2");
    let axes = vary::read_all(&variant, &["rules.*.n=1..3".to_owned(), "counters.war-chest=0,1".to_owned()])
        .unwrap();
    let found: Vec<_> = axes.iter().map(|axis| (axis.key.as_str(), axis.present.clone())).collect();
    assert_eq!(found, [("rules.it.n", Some(Value::Int(2))), ("counters.war_chest", Some(Value::Int(5)))]);
}

#[test]
fn limits_are_named() {
    let many = |count, setting: fn(usize) -> String| (0..count).map(setting).collect::<Vec<_>>().join(";");
    let rule = |number| format!("rules.r{number}.when=turn; rules.r{number}.do=drop 1");
    assert_eq!(order(&variant(&many(64, rule))).len(), 64);
    assert!(error(&many(65, rule)).contains("limit of 64 rules"));
    assert!(error(&many(17, |number| format!("counters.c{number}=0"))).contains("limit of 16 counters"));
    assert!(error(&format!("when=turn; do=drop {}", "1".repeat(500))).contains("the limit is 500"));
}

#[test]
fn the_examples_that_init_writes_are_legal_in_every_game() {
    let games = crate::CATALOG.ids().into_iter().map(|id| (&crate::CATALOG, id));
    for (catalog, id) in games.chain([(&CATALOG, "purse")]) {
        let game = Variant::new(catalog.game(id).unwrap()).unwrap();
        let Some(vocabulary) = game.info().vocabulary() else { continue };
        let folder = tempfile::tempdir().unwrap();
        for file in templates::files(&game) {
            fs::write(folder.path().join(file.name), file.text).unwrap();
        }
        let path = folder.path().join(templates::RULES_FILE);
        let text = fs::read_to_string(&path).unwrap();
        let (keys, examples) =
            text.split_at(text.rfind(&format!("# {}", vocabulary.examples.lines().next().unwrap())).unwrap());
        fs::write(&path, [keys, &examples.replace("# ", "")].concat()).unwrap();
        let variant = Variant::new(house_rules::load(catalog, path.to_str().unwrap()).unwrap()).unwrap();
        assert!(variant.settings.own_rules().count() > 0 && variant.notes().is_empty(), "{id}");
    }
}
