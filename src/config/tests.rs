//! Rules that are made of generated files, tables and settings are the same once they have been saved.

use std::fs;
use std::path::Path;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use tempfile::TempDir;

use super::variant::Variant;
use super::variant_config::VariantConfig;
use super::{house_rules, writer};
use crate::CATALOG;
use crate::analysis::results::Results;
use crate::testing::{assigned, seeded, simulate};

/// What house rules of one game are made from. The order of these rules matters, since meters have a ceiling.
struct Pieces {
    game: &'static str,
    when: &'static str,
    /// Each rule's id and its `do`.
    rules: [(&'static str, &'static str); 4],
    /// Settings that may come in any order. Those on one line go together.
    settings: &'static [&'static str],
}

static ICE_LICH: Pieces = Pieces {
    game: "ice-lich",
    when: "floor-end",
    rules: [("wear", "health -2"), ("rest", "health +3"), ("drain", "health = 4"), ("luck", "luck +health")],
    settings: &[
        "lich_health=4",
        "lich_health+=1",
        "characters.*.str+=1",
        "cards.golem.copies=3",
        "cards.z.name=Z; cards.z.deck=room; cards.z.effect=health -1",
        "cards.a.name=A; cards.a.deck=room; cards.a.effect=sanity -1",
        "add_cards=FOLDER/cards.csv",
        "counters.z=1",
        "counters.a=2",
        "strategy=novice",
        "strategy.keep_luck=1",
    ],
};

static TOWER_FALL: Pieces = Pieces {
    game: "tower-fall",
    when: "floor-end",
    rules: [("wear", "gold -2"), ("rest", "gold +3"), ("drain", "gold = 4"), ("luck", "gold +gold")],
    settings: &[
        "floors=9",
        "floors-=1",
        "abilities.*.enabled=false",
        "new_classes=monk",
        "new_classes=druid",
        "counters.a=2",
        "strategy=bold",
        "strategy.steal=richest",
        "strategy.seat-2=loyal",
        "strategy.seat-2.stack=random",
    ],
};

/// One thing that a designer does to the rules so far.
#[derive(Clone, Debug)]
enum Step {
    /// A house-rule file that adds a table of these rules.
    Table(Vec<usize>),
    /// A house-rule file that writes these rules itself.
    File(Vec<usize>),
    DropTables,
    Setting(&'static str),
}

fn steps(pieces: &'static Pieces) -> impl Strategy<Value = Vec<Step>> {
    let rules = || subsequence(vec![0, 1, 2, 3], 1..=3).prop_shuffle();
    let step = prop_oneof![
        3 => rules().prop_map(Step::Table),
        3 => rules().prop_map(Step::File),
        1 => Just(Step::DropTables),
        6 => select(pieces.settings).prop_map(Step::Setting),
    ];
    vec(step, 1..9)
}

/// A chain of files, each of which extends the one before, and then the settings.
fn build(pieces: &Pieces, steps: &[Step], folder: &Path) -> Variant {
    let write = |name: &str, text: String| fs::write(folder.join(name), text).unwrap();
    write("cards.csv", "name,deck,set,effect\nWell,room,core,health +1\n".to_owned());
    write("0.toml", format!("extends = '{}'\nstrategy = 'steady'\ncounters.gold = 1", pieces.game));
    let (mut last, mut settings) = (0, Vec::new());
    for step in steps {
        let (mut text, when) = (format!("extends = '{last}.toml'\n"), pieces.when);
        match step {
            Step::Table(rules) => {
                let rows =
                    rules.iter().map(|&at| format!("{},{when},{}\n", pieces.rules[at].0, pieces.rules[at].1));
                write(&format!("{last}.csv"), format!("id,when,do\n{}", String::from_iter(rows)));
                text += &format!("add_rules = '{last}.csv'");
            }
            Step::File(rules) => {
                for (id, effect) in rules.iter().map(|&at| pieces.rules[at]) {
                    text += &format!("[rules.{id}]\nwhen = '{when}'\ndo = '{effect}'\n");
                }
            }
            Step::DropTables => text += "add_rules = []",
            Step::Setting(setting) => settings.push(setting.replace("FOLDER", &folder.display().to_string())),
        }
        last += 1;
        write(&format!("{last}.toml"), text);
    }
    let config =
        settings.iter().fold(VariantConfig::clone(&load(folder, &format!("{last}.toml"))), |config, it| {
            assigned(&config, it)
        });
    Variant::new(config).unwrap()
}

fn load(folder: &Path, name: &str) -> Variant {
    Variant::new(house_rules::load(&CATALOG, &folder.join(name).display().to_string()).unwrap()).unwrap()
}

fn check(pieces: &Pieces, steps: &[Step]) -> Result<(), TestCaseError> {
    let (files, elsewhere) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    let variant = build(pieces, steps, files.path());
    let run = simulate(&variant, 64);

    let tuned = files.path().join("tuned.toml");
    fs::write(&tuned, writer::house_rules(&variant, "", &tuned)).unwrap();
    prop_assert!(simulate(&load(files.path(), "tuned.toml"), 64).rows == run.rows, "as a house-rule file");

    let mut json = Vec::new();
    let results = Results { command: "simulate", seed: 1, runs: vec![run.clone()], receipt: Vec::new() };
    crate::output::data::json(&results, &mut json).unwrap();
    let mut sorted: serde_json::Value = serde_json::from_slice(&json).unwrap();
    sorted.sort_all_objects();
    fs::write(elsewhere.path().join("results.json"), sorted.to_string()).unwrap();
    drop(files);
    let again = simulate(&load(elsewhere.path(), "results.json"), 64);
    prop_assert_eq!((&again.strategy, &again.exact), (&run.strategy, &run.exact));
    prop_assert!(again.rows == run.rows, "as a saved run");
    Ok(())
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn saved_ice_lich_gives_its_own_figures(steps in steps(&ICE_LICH)) {
        check(&ICE_LICH, &steps)?;
    }

    #[test]
    fn saved_tower_fall_gives_its_own_figures(steps in steps(&TOWER_FALL)) {
        check(&TOWER_FALL, &steps)?;
    }
}
