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
use crate::analysis::results::{Results, Run};
use crate::testing::{assigned, changed, seeded, simulate};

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

/// Writes `results.json` with its keys sorted, as a JSON tool may leave it.
fn save_run(run: &Run, folder: &Path) {
    let mut json = Vec::new();
    let results = Results { command: "simulate", seed: 1, runs: vec![run.clone()], receipt: Vec::new() };
    crate::output::data::json(&results, &mut json).unwrap();
    let mut sorted: serde_json::Value = serde_json::from_slice(&json).unwrap();
    sorted.sort_all_objects();
    fs::write(folder.join("results.json"), sorted.to_string()).unwrap();
}

/// Saves a run of `before`, deletes `old.csv`, sets `after` on that run, and reads back the file that is written for it.
fn check_written_over_a_run(game: &str, before: &str, after: &str, tables: [&str; 2]) {
    let folder = TempDir::new().unwrap();
    let folder = folder.path();
    let in_folder = |settings: &str| settings.replace("FOLDER", &folder.display().to_string());
    fs::write(folder.join("old.csv"), tables[0]).unwrap();
    fs::write(folder.join("new.csv"), tables[1]).unwrap();
    save_run(&simulate(&crate::testing::variant(game, &in_folder(before)), 64), folder);
    fs::remove_file(folder.join("old.csv")).unwrap();

    let variant = changed(&load(folder, "results.json"), &in_folder(after));
    let tuned = folder.join("tuned.toml");
    fs::write(&tuned, writer::house_rules(&variant, "", &tuned)).unwrap();
    let again = load(folder, "tuned.toml");
    assert!(again.settings.tables == variant.settings.tables, "{after}");
    assert!(again.settings.values.differences(&variant.settings.values).is_empty(), "{after}");
}

#[test]
fn what_was_cleared_from_a_saved_run_stays_out_of_the_written_file() {
    let cards = [
        "name,deck,set,effect\nMoat,room,core,health -1\n",
        "name,deck,set,effect\nSpa,room,core,health +1\n",
    ];
    let after = "add_cards=[]; add_cards=FOLDER/new.csv; cards.spa.copies=2";
    check_written_over_a_run("ice-lich", "add_cards=FOLDER/old.csv", after, cards);

    let rules = ["id,when,do\nwear,floor-end,gold -2\n", "id,when,do\nrest,floor-end,gold +3\n"];
    let before = "counters.gold=1; add_rules=FOLDER/old.csv; new_classes=monk";
    for after in [
        "add_rules=[]; add_rules=FOLDER/new.csv; rules.tax.when=floor-end; rules.tax.do=gold -1",
        "new_classes=[]; new_classes=druid",
        "add_rules=FOLDER/new.csv; new_classes=druid",
    ] {
        check_written_over_a_run("tower-fall", before, after, rules);
    }
}

fn check(pieces: &Pieces, steps: &[Step]) -> Result<(), TestCaseError> {
    let (files, elsewhere) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    let variant = build(pieces, steps, files.path());
    let run = simulate(&variant, 64);

    let tuned = files.path().join("tuned.toml");
    fs::write(&tuned, writer::house_rules(&variant, "", &tuned)).unwrap();
    prop_assert!(simulate(&load(files.path(), "tuned.toml"), 64).rows == run.rows, "as a house-rule file");

    save_run(&run, elsewhere.path());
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
